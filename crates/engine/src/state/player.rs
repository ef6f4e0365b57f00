//! The player, apart from its thing.

use std::sync::Arc;

use noisebox_events::EventId;
use noisebox_map::{Fixed, Point, ThingId};
use noisebox_rules::{StateId, Weapon, WeaponSlot};

use super::Inventory;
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
    /// The slot of a weapon to change to.
    pub weapon: Option<u8>,
}

/// One of the two animations of the player's weapon: the weapon itself, or its flash.
#[derive(Clone, Copy, Default)]
pub struct WeaponLayer {
    pub state: StateId,
    pub tics: i32,
}

/// Doom's weapon in hand, on its state tables.
#[derive(Clone)]
pub struct Hands {
    pub ready: WeaponSlot,
    pub pending: Option<WeaponSlot>,
    pub layers: [WeaponLayer; 2],
    /// How far down the screen the weapon is, which decides how long lowering it takes.
    pub drop: Fixed,
    /// How many attacks have followed one another with fire held.
    pub refires: u32,
    /// Fire has been held since the weapon last accepted it.
    pub is_attack_held: bool,
    /// The attack is over, and the weapon has yet to reach its ready state.
    pub is_recovering: bool,
    /// The attack in progress.
    pub attack: Option<EventId>,
    /// Tics since the weapon last fired or changed.
    pub idle_tics: u32,
}

/// The engines' `player_t`.
#[derive(Clone)]
pub struct Player {
    pub id: Option<ThingId>,
    /// The script's controls, which apply to every tic until they are replaced.
    pub input: TicCommand,
    /// This tic's, from the demo or else from those.
    pub command: TicCommand,
    /// Tics for which movement is ignored, after a teleport.
    pub reaction_time: u32,
    /// The first tic in which it may jump again.
    pub next_jump: u32,
    /// Strife's slime in ZDoom: the dose that it has taken, which falls by 1 in each tic.
    pub poison: u32,
    pub view_z: Fixed,
    /// The use key was down in the last tic.
    pub use_down: bool,
    pub weapon: Arc<Weapon>,
    pub weapon_timer: WeaponTimer,
    pub hands: Hands,
    pub inventory: Inventory,
    /// The eye's height above the feet, which dips after a step or a fall, and its speed.
    pub view_height: Fixed,
    pub view_speed: Fixed,
    pub bob: Fixed,
    /// MBF: the momentum that the player's own input gave it.
    pub bob_momentum: Point,
    /// Whether it stood on its floor when it last could move.
    pub is_on_ground: bool,
    pub is_dead: bool,
    /// It is dead and has pressed use, on which the game starts the level again.
    pub wants_restart: bool,
    /// Who hurt it last.
    pub attacker: Option<ThingId>,
    /// The demo's next command; `None` once the demo is over or has been taken over.
    pub next_command: Option<usize>,
}

pub const VIEW_HEIGHT: Fixed = Fixed::units(41);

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
            input: TicCommand::default(),
            command: TicCommand::default(),
            reaction_time: 0,
            next_jump: 0,
            poison: 0,
            view_z: Fixed::ZERO,
            use_down: data.demo.is_some(),
            weapon: configured(weapon, data),
            weapon_timer: WeaponTimer::default(),
            hands: Hands {
                ready: weapon.slot.unwrap_or(WeaponSlot::Pistol),
                pending: None,
                layers: Default::default(),
                drop: Fixed::ZERO,
                refires: 0,
                is_attack_held: data.demo.is_some(),
                is_recovering: false,
                attack: None,
                idle_tics: 0,
            },
            inventory: Inventory::new(
                &info.amounts,
                data.settings.inventory && info.rules.has_state_tables(),
            ),
            view_height: VIEW_HEIGHT,
            view_speed: Fixed::ZERO,
            bob: Fixed::ZERO,
            bob_momentum: Point::ZERO,
            is_on_ground: false,
            is_dead: false,
            wants_restart: false,
            attacker: None,
            next_command: data.demo.as_ref().map(|_| 0),
        }
    }

    /// Changes weapon at once, dropping any attack in progress.
    pub fn select_weapon(&mut self, weapon: &Weapon, data: &LevelData) {
        if weapon.name != self.weapon.name {
            self.weapon = configured(weapon, data);
            let timer = &mut self.weapon_timer;
            (timer.attack, timer.ready_tics, timer.held_since_change) = (None, 0, self.input.attack);
        }
    }

    pub fn is_walking(&self) -> bool {
        self.command.forward_move != 0 || self.command.side_move != 0
    }

    pub(super) fn digest(&self, feed: &mut dyn FnMut(u32)) {
        feed(self.reaction_time);
        feed(self.weapon_timer.attack.map_or(0, |attack| attack.tic + 1));
        if self.weapon.slot.is_some() {
            let Inventory { health, armour, ammo, .. } = self.inventory;
            [health, armour].into_iter().chain(ammo).for_each(|count| feed(count as u32));
            feed(self.hands.layers[0].state.0);
        }
    }
}
