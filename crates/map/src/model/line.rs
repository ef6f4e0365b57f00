//! Lines and their sides.

use std::sync::Arc;

use enumset::{EnumSet, EnumSetType, enum_set};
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
    /// Other imported fields. Of those, ZDoom's `locknumber` and `moreids` count in play.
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

    /// Every way of setting off a Hexen special: its `activation`, and those among its flags.
    pub fn activations(&self) -> EnumSet<LineFlag> {
        let first = self.activation.and_then(Activation::flag);
        first.into_iter().fold(self.flags & LineFlag::ACTIVATIONS, |all, flag| all | flag)
    }

    /// The numbers by which other lines name it. Hexen's format has no tag, so some specials give their line one.
    pub fn ids(&self) -> impl Iterator<Item = i32> {
        let given = match self.special {
            _ if self.tag != 0 || self.activation.is_none() => self.tag,
            121 => self.args[0].saturating_add(self.args[4].saturating_mul(256)),
            208 | 215 | 222 => self.args[0],
            156 => self.args[1],
            _ => 0,
        };
        [given].into_iter().chain(self.extra.more_ids()).filter(|&id| id != 0)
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
    /// ZDoom: stops all things, hitscans, the use key and sight, but not sound.
    BlockEverything,
    /// ZDoom.
    BlockProjectiles,
    /// ZDoom.
    BlockHitscan,
    /// ZDoom: the use key reaches nothing behind it.
    BlockUse,
    /// ZDoom.
    BlockSight,
    /// ZDoom: this and the next nine are ways of setting a special off, beside the line's `activation`.
    PlayerCross,
    PlayerUse,
    MonsterCross,
    Impact,
    PlayerPush,
    ProjectileCross,
    PlayerUseBack,
    MonsterUse,
    MonsterPush,
    /// Crossing by anything but a projectile.
    AnyCross,
    /// ZDoom: monsters may do whatever sets the special off for a player.
    MonsterActivate,
    /// ZDoom: the special works only from the front.
    FirstSideOnly,
}

impl LineFlag {
    /// The flags that are ways of setting a special off.
    pub const ACTIVATIONS: EnumSet<Self> = enum_set!(
        Self::PlayerCross
            | Self::PlayerUse
            | Self::MonsterCross
            | Self::Impact
            | Self::PlayerPush
            | Self::ProjectileCross
            | Self::PlayerUseBack
            | Self::MonsterUse
            | Self::MonsterPush
            | Self::AnyCross
    );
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
    /// None of Hexen's kinds. The line's flags may give one of ZDoom's.
    Other,
}

impl Activation {
    /// The flag that means the same.
    pub fn flag(self) -> Option<LineFlag> {
        use LineFlag::{Impact, MonsterCross, PlayerCross, PlayerPush, PlayerUse, ProjectileCross};
        [PlayerCross, PlayerUse, MonsterCross, Impact, PlayerPush, ProjectileCross]
            .get(self as usize)
            .copied()
    }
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
