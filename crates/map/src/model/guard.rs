//! A guard's name, round and temper.

use serde::{Deserialize, Serialize};

use crate::{Point, Time};

crate::options! {
    /// Makes a creature a guard, which walks a round and answers the sounds that it notices.
    pub struct Guard {
        /// What events and tables call it. Empty: its number.
        name: String = String::new(),
        /// The places that it walks to in turn, before it returns to its start. Without any it stands.
        patrol: Vec<Point> = Vec::new(),
        /// In map units a second, from 1 to 1000.
        speed: u16 = 128,
        reaction: Reaction = Reaction::Look,
        /// Seconds of quiet, once it has turned or arrived, until it goes back to its round.
        calms_after: Time = Time(3 * Time::SECOND.0),
    }
}

/// What a guard does about a sound that it notices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    Ignore,
    /// It stops, and faces the way that the sound came from.
    Turn,
    /// It walks to where the sound was made.
    Look,
}

impl Reaction {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ignore => "ignore",
            Self::Turn => "turn",
            Self::Look => "look",
        }
    }
}
