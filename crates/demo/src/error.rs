//! Why a demo cannot be played.

use noisebox_scenario::ScenarioError;

#[derive(Debug, thiserror::Error)]
pub enum DemoError {
    #[error("the demo ends in the middle of its header")]
    Truncated,
    #[error(
        "the demo is of version {0}, from {1}; noisebox plays those of Doom 1.9, Boom 2.02, MBF and MBF21"
    )]
    OtherVersion(u8, &'static str),
    #[error("this is not a Doom demo: its first byte, {0}, is no known version")]
    UnknownVersion(u8),
    #[error("the demo is of a multiplayer game, and noisebox plays only single-player ones")]
    Multiplayer,
    #[error("the demo's header is damaged: it gives skill {0}")]
    Skill(u32),
    #[error("the demo uses {0}, which noisebox does not simulate")]
    Unsupported(&'static str),
    #[error("complevel {0} is not simulated; 2, 3, 4, 9, 11 and 21 are")]
    Complevel(u8),
    #[error("the demo is for {map}, which is not among the maps that are open{hint}")]
    NoMap { map: String, hint: String },
    #[error(transparent)]
    Wad(#[from] noisebox_wad::Error),
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
}
