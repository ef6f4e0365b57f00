//! A level of a Doom-engine game: its start, its tics, and the script's actions on it.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod behaviour;
mod level;
mod simplified;

#[cfg(feature = "staging")]
pub use level::Staged;
pub use level::{Fault, Force, Level, LineStatus, Tracer};
pub use noisebox_engine::data::map_slot;
pub use noisebox_engine::flood::{Flood, flood, open_doors};
pub use noisebox_engine::physics::carriers::ForceKind;
pub use noisebox_engine::state::{
    Activity, Actor, Exit, Heard, Inventory, Obstacle, PositionCheck, Target, TicCommand,
};
