//! Weapons, by name.

use crate::table::same_name;
use crate::{GameInfo, Weapon};

impl GameInfo {
    /// The game's weapons. The last is the custom one, with its default values.
    pub fn weapons(&self) -> &[Weapon] {
        &self.weapons
    }

    /// The named weapon; the default one for an empty name.
    pub fn weapon(&self, name: &str) -> Option<&Weapon> {
        let name = if name.is_empty() { self.rules.default_weapon } else { name };
        self.weapons().iter().find(|weapon| same_name(name, weapon.name))
    }
}
