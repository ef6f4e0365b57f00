//! What the sound grid reports about ears, and about sounds that it refuses.

use noisebox_grid::Condition;
use noisebox_scenario::limits;
use serde::Serialize;

/// How well a thing's ears work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum EarState {
    /// In a change of state, this means that the ears have recovered.
    Normal,
    Dulled,
    /// Temporary.
    Deaf,
    /// Permanent.
    Burst,
}

impl From<Condition> for EarState {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Normal => Self::Normal,
            Condition::Dulled => Self::Dulled,
            Condition::Deaf => Self::Deaf,
            Condition::Burst => Self::Burst,
        }
    }
}

/// Why a sound did not enter the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum Unheard {
    #[error("there is no open square within its reach")]
    NoAir,
    #[error("{} sounds are live already, which is the limit", limits::MAX_SOUNDS)]
    TooManySounds,
}
