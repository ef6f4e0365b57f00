//! The switches of the play simulation.

use noisebox_map::options;
use noisebox_rules::CustomWeapon;
use serde::{Deserialize, Serialize};

options! {
    /// How things behave.
    pub struct Settings {
        /// From 1 to 5. It decides which things appear; 5 is nightmare.
        skill: u8 = 4,
        wake_by: WakeBy = WakeBy::Flood,
        /// Whether woken monsters walk toward their target.
        chase: bool = false,
        /// Whether woken monsters attack.
        attack: bool = false,
        /// Under Doom's rules: whether attacks, blasts, crushers and floors take health and throw things.
        damage: bool = false,
        /// Under Doom's rules: whether the player has only the weapons, ammunition and keys that it picks up.
        inventory: bool = false,
        /// The proposed repair of the trigger bug: no missile sets off a walk-over line.
        refuse_missiles: bool = false,
        /// The weapon that the player starts with. Empty: the rule set's usual one.
        weapon: String = String::new(),
        /// The weapon named `custom`.
        custom_weapon: CustomWeapon = CustomWeapon::default(),
    }
}

impl Settings {
    /// Turns every part of the game that has a switch on or off.
    pub fn play_whole_game(&mut self, on: bool) {
        (self.chase, self.attack, self.damage, self.inventory) = (on, on, on, on);
    }
}

/// Which model of sound wakes monsters. Sight wakes them under both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum WakeBy {
    /// Doom's noise alert, from sector to sector.
    Flood,
    /// The level of the grid square that the monster stands in.
    Grid,
}
