//! Lines and their sides.

use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{Extra, SectorId, VertexId};
use crate::is_default;

/// A wall, or the border between two sectors.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Line {
    pub from: VertexId,
    pub to: VertexId,
    /// The sector on the right, going from `from` to `to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub front: SectorId,
    /// The sector on the left. A line without one is a wall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub back: Option<SectorId>,
    /// The two-sided flag, given only where it disagrees with `back`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub two_sided: Option<bool>,
    #[serde(default, skip_serializing_if = "is_default")]
    #[cfg_attr(feature = "ts", tsify(type = "LineFlag[]"))]
    #[cfg_attr(feature = "schema", schemars(with = "Vec<LineFlag>"))]
    pub flags: EnumSet<LineFlag>,
    /// The line type, in the game's numbering. With `activation` it is a Hexen special.
    #[serde(default, skip_serializing_if = "is_default")]
    pub special: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: i32,
    /// What sets off a Hexen special. Doom-style line types have none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub activation: Option<Activation>,
    /// A Hexen special's arguments.
    #[serde(default, skip_serializing_if = "is_default")]
    pub args: [i32; 5],
    /// What the wall is made of, for the sound grid. Empty: as its sector's walls.
    #[serde(default, skip_serializing_if = "is_default")]
    pub material: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub front_side: Arc<Side>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub back_side: Arc<Side>,
    /// Imported fields that the simulation ignores.
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra: Extra,
}

impl Line {
    /// Whether it has the two-sided flag, which the engines test apart from having a back side.
    pub fn is_two_sided(&self) -> bool {
        self.two_sided.unwrap_or(self.back.is_some())
    }

    /// The front sector, then the back one if there is one.
    pub fn sectors(&self) -> impl Iterator<Item = SectorId> + use<> {
        [Some(self.front), self.back].into_iter().flatten()
    }
}

/// A line flag, by its meaning: the games give the same bit different ones.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[enumset(serialize_repr = "list")]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LineFlag {
    Impassable,
    BlockMonsters,
    BlockSound,
    UpperUnpegged,
    LowerUnpegged,
    Secret,
    NeverOnAutomap,
    AlwaysOnAutomap,
    /// Boom: the use key goes on to the lines behind.
    PassUse,
    /// Hexen: the special is not used up.
    Repeatable,
    /// Strife: impassable only within 32 units of the floor.
    Railing,
    /// Strife: stops floating monsters.
    BlockFloaters,
    /// A runner can climb it.
    Ladder,
    /// MBF21: stops monsters that do not float.
    BlockLandMonsters,
    /// MBF21: stops players and voodoo dolls.
    BlockPlayers,
}

/// What sets off a Hexen special.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Activation {
    PlayerCross,
    Use,
    MonsterCross,
    Impact,
    Push,
    ProjectileCross,
    /// Nothing that the original game knows: a later port's kind, or none at all.
    Other,
}

crate::options! {
    /// How one side of a line looks. An empty texture name is none.
    pub struct Side {
        upper: String = String::new(),
        middle: String = String::new(),
        lower: String = String::new(),
        offset: [i32; 2] = [0, 0],
        /// Imported fields that the simulation ignores.
        extra: Extra = Extra::default(),
    }
}
