//! Rule sets: every difference between the games, as data.

mod differences;
mod games;
mod kinds;
mod line_types;
mod meaning;
mod recipes;
mod sectors;
mod special;
mod table;
mod weapons;

pub use differences::{Difference, differences};
pub use games::Rules;
pub(crate) use games::{Ice, MissileImpacts, Sight, Stomping};
pub use kinds::{Category, Kind, Trait};
pub(crate) use kinds::{Frames, TELEPORT_DESTINATION};
pub use meaning::{Notice, without_meaning};
pub use recipes::{CarrierRecipe, CarrierStyle, LineRecipe, Purpose};
pub use sectors::{PUSH_FLAG, SectorEffect};
pub use special::*;
pub use weapons::Weapon;

use serde::{Deserialize, Serialize};

/// A game, at one version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub enum RuleSet {
    #[serde(rename = "doom-1.2")]
    Doom12,
    #[serde(rename = "doom-1.3")]
    Doom13,
    #[serde(rename = "doom-1.4")]
    Doom14,
    #[serde(rename = "doom-1.666")]
    Doom1666,
    #[default]
    #[serde(rename = "doom-1.9")]
    Doom19,
    #[serde(rename = "boom")]
    Boom,
    #[serde(rename = "mbf")]
    Mbf,
    #[serde(rename = "heretic")]
    Heretic,
    #[serde(rename = "hexen")]
    Hexen,
    #[serde(rename = "strife")]
    Strife,
}

impl RuleSet {
    #[doc(hidden)]
    pub const ALL: [Self; 10] = [
        Self::Doom12,
        Self::Doom13,
        Self::Doom14,
        Self::Doom1666,
        Self::Doom19,
        Self::Boom,
        Self::Mbf,
        Self::Heretic,
        Self::Hexen,
        Self::Strife,
    ];

    #[doc(hidden)]
    pub fn rules(self) -> &'static Rules {
        &games::GAMES[self as usize]
    }

    /// What files and the command line call it, such as `doom-1.9`.
    pub fn name(self) -> &'static str {
        self.rules().name
    }

    /// What people call it, such as "Doom 1.9".
    pub fn label(self) -> &'static str {
        self.rules().label
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|set| table::same_name(name, set.name()))
    }
}
