//! Weapons, by name.

use crate::table::same_name;
use crate::{Rules, Weapon};

impl Rules {
    /// The game's weapons. The last is the custom one, with its default figures.
    pub fn weapons(&self) -> &'static [Weapon] {
        &self.cast.weapons
    }

    /// The named weapon; the usual one for an empty name.
    pub fn weapon(&self, name: &str) -> Option<&'static Weapon> {
        let name = if name.is_empty() { self.usual_weapon } else { name };
        self.weapons().iter().find(|weapon| same_name(name, weapon.name))
    }
}
