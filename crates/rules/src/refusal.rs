//! Why a line did nothing.

use crate::RuleSet;

/// Why a special line did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refusal {
    NotSimulated,
    AlreadyUsedUp,
    /// The missile is on this game's list of those that set off nothing.
    Excluded(RuleSet),
    /// The scenario's switch that refuses every missile.
    Repaired,
    /// Strife refuses them all.
    MissileOrCorpse,
    NoClip,
    PlayersOnly,
    MonstersOnly,
    MissilesOnly,
    /// Hexen: the thing lacks the flag for this activation.
    NotFlagged,
    /// Monsters leave a line that is flagged secret alone.
    Secret,
    WrongSide,
    NeedsKey,
    /// A dead player cannot leave the level, by one of MBF's options.
    Dead,
    /// It stops movers, and none with its tag is moving.
    NothingToStop,
    NoTag,
    NoSector,
    Busy,
    MissilesNeverTeleport,
    NoDestination,
    /// ZDoom: no thing or line has the id in its arguments.
    NoSuchId,
    DestinationOccupied,
    /// Strife: the player does not meet an alarm's condition.
    AlarmCondition,
}

impl Refusal {
    /// A clause, given the label of the thing that was refused.
    pub fn describe(self, kind: &str) -> String {
        match self {
            Self::Excluded(game) => return format!("the {kind} is on {}'s exclusion list", game.label()),
            Self::NotFlagged => return format!("the {kind} is not flagged to set off such a line"),
            Self::NotSimulated => "its type is not simulated in this game",
            Self::AlreadyUsedUp => "it is used up",
            Self::Repaired => "the repair that refuses every missile is switched on",
            Self::MissileOrCorpse => "this game refuses missiles and corpses",
            Self::NoClip => "a no-clip thing sets off nothing",
            Self::PlayersOnly => "it is for players only",
            Self::MonstersOnly => "it is for monsters only",
            Self::MissilesOnly => "it is for projectiles only",
            Self::Secret => "monsters leave a secret line alone",
            Self::WrongSide => "it works only from the front",
            Self::NeedsKey => "the player lacks its key",
            Self::Dead => "a dead player cannot leave",
            Self::NothingToStop => "nothing with its tag is moving",
            Self::NoTag => "it has no tag",
            Self::NoSector => "it has no sector to move",
            Self::Busy => "its sector is already moving",
            Self::MissilesNeverTeleport => "missiles never teleport",
            Self::NoDestination => "it has no destination",
            Self::NoSuchId => "nothing has the id that it names",
            Self::DestinationOccupied => "something stands on its destination",
            Self::AlarmCondition => "the player does not meet the alarm's condition",
        }
        .into()
    }
}
