//! The player, apart from its thing.

use std::sync::Arc;

use noisebox_map::{Fixed, ThingId};
use noisebox_rules::Weapon;

use super::simplified::WeaponTimer;
use crate::data::LevelData;

/// The player's input for a tic, in the units and ranges of the engines' `ticcmd_t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TicCommand {
    pub forward_move: i8,
    /// Positive is to the right.
    pub side_move: i8,
    /// In 65536ths of a turn, anticlockwise.
    pub angle_turn: i16,
    pub attack: bool,
    pub use_lines: bool,
    pub jump: bool,
}

/// The engines' `player_t`.
#[derive(Clone)]
pub struct Player {
    pub id: Option<ThingId>,
    /// It applies to every tic until it is replaced.
    pub command: TicCommand,
    /// Tics for which movement is ignored, after a teleport.
    pub reaction_time: u32,
    pub view_z: Fixed,
    /// The use key was down in the last tic.
    pub use_down: bool,
    pub weapon: Arc<Weapon>,
    pub weapon_timer: WeaponTimer,
}

/// The table's custom weapon is only a template for the one in the settings.
fn configured(weapon: &Weapon, data: &LevelData) -> Arc<Weapon> {
    Arc::new(if weapon.name == Weapon::CUSTOM {
        Weapon::custom(&data.settings.custom_weapon, &data.info)
    } else {
        weapon.clone()
    })
}

impl Player {
    pub(super) fn new(data: &LevelData) -> Self {
        let info = &data.info;
        let weapon = info.weapon(&data.settings.weapon).or(info.weapon("")).unwrap_or(&info.weapons()[0]);
        Self {
            id: None,
            command: TicCommand::default(),
            reaction_time: 0,
            view_z: Fixed::ZERO,
            use_down: false,
            weapon: configured(weapon, data),
            weapon_timer: WeaponTimer::default(),
        }
    }

    /// Changes weapon at once, dropping any attack in progress.
    pub fn select_weapon(&mut self, weapon: &Weapon, data: &LevelData) {
        if weapon.name != self.weapon.name {
            self.weapon = configured(weapon, data);
            let timer = &mut self.weapon_timer;
            (timer.attack, timer.ready_tics, timer.held_since_change) = (None, 0, self.command.attack);
        }
    }

    pub fn is_walking(&self) -> bool {
        self.command.forward_move != 0 || self.command.side_move != 0
    }

    pub(super) fn digest(&self, feed: &mut dyn FnMut(u32)) {
        feed(self.reaction_time);
        feed(self.weapon_timer.attack.map_or(0, |attack| attack.tic + 1));
    }
}
