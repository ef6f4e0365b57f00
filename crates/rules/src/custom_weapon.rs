//! The weapon that a scenario defines for itself.

use noisebox_map::options;

use crate::{GameInfo, Weapon};

options! {
    /// A weapon of the user's own, in any rule set.
    pub struct CustomWeapon {
        /// Whether firing it raises no alert.
        silent: bool = false,
        /// Its volume on the grid, from 0 to 20.
        volume: u8 = 12,
        /// Tics from the press to the shot.
        wind_up: u16 = 4,
        /// Tics between attacks while fire is held.
        repeat: u16 = 14,
        /// The projectile that it fires. Empty: a hitscan.
        missile: String = String::new(),
    }
}

impl Weapon {
    /// The user's own weapon. One whose missile the game lacks is a hitscan.
    pub fn custom(custom: &CustomWeapon, info: &GameInfo) -> Self {
        let missile = info.missile(&custom.missile).filter(|_| !custom.missile.is_empty());
        let mut weapon = info.weapons()[info.weapons().len() - 1].clone();
        weapon.alerts = !custom.silent;
        weapon.volume = custom.volume.min(20);
        weapon.shots = vec![custom.wind_up.into()];
        // An attack that began again before its shot would never fire.
        weapon.repeat = u32::from(custom.repeat).max(u32::from(custom.wind_up) + 1);
        weapon.hitscans = missile.is_none().into();
        weapon.missiles = missile.iter().map(|kind| kind.name).collect();
        weapon
    }
}
