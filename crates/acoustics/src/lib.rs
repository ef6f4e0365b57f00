//! The sound grid laid over a map of lines and sectors.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod acoustics;
mod bodies;
mod frame;
mod listeners;
mod terrain;
mod text;
mod tile;
mod views;

pub use acoustics::{Acoustics, State};
pub use bodies::Presence;
pub use frame::GridFrame;
pub use listeners::Heard;
pub use text::from_text;
pub use views::{EarsReport, GridView, GridWindow, Probe, ProbePart};
