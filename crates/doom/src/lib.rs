//! One tic of a Doom-engine game.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod context;
mod data;
mod flood;
mod geometry;
mod level;
mod physics;
mod sight;
mod simplified;
mod state;
mod volume;
mod work;

pub use flood::{Flood, flood, open_doors};
#[cfg(feature = "staging")]
pub use level::Staged;
pub use level::{Fault, Force, Level, LineStatus};
pub use physics::carriers::ForceKind;
pub use state::{Activity, Actor, Heard, Target, TicCommand};
