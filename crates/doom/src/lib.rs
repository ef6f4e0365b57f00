//! One tic of a Doom-engine game.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod flood;
mod level;

pub use flood::{Flood, flood, open_doors};
#[cfg(feature = "staging")]
pub use level::Staged;
pub use level::{Activity, Actor, Fault, Force, ForceKind, Heard, Level, LineStatus, Target, TicCommand};
