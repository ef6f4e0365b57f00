//! A runner's settings.

use serde::{Deserialize, Serialize};

use crate::Point;

crate::options! {
    /// A runner's weapon, frame rate, route and technique.
    pub struct Run {
        /// The Counter-Strike weapon in hand, which sets the running speed.
        weapon: String = "usp".to_owned(),
        /// The length of a frame in milliseconds, from 1 to 100: 10 is 100 frames a second.
        frame_ms: u8 = 10,
        /// The points that it heads for in turn. Without any it waits to be steered.
        path: Vec<Point> = Vec::new(),
        /// Whether it goes on from the last point to the first.
        loops: bool = false,
        technique: Technique = Technique::Run,
        /// For bunny hops: the frames on ground before each hop, from 1, repeated as a cycle.
        fog: Vec<u8> = vec![1],
        /// For double ducks: wheel notches in each, from 1, on every other frame.
        scrolls: u8 = 1,
        /// Whether it strafes in the air to gain speed. It steers there either way.
        auto_strafe: bool = true,
    }
}

/// How a runner gets along its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    Run,
    /// With Shift held.
    Walk,
    DuckWalk,
    DoubleDuck,
    BunnyHop,
}

impl Technique {
    pub const ALL: &[Self] = &[Self::Run, Self::Walk, Self::DuckWalk, Self::DoubleDuck, Self::BunnyHop];
}
