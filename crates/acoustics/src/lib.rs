//! The sound grid laid over a map of lines and sectors.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod acoustics;
mod bodies;
mod contents;
mod export;
mod field;
mod frame;
mod listeners;
mod meters;
mod preview;
mod route;
mod sounds;
mod terrain;
mod text;
mod tile;
mod views;

pub use acoustics::{Acoustics, State};
pub use bodies::Presence;
pub use contents::Contents;
pub use field::Field;
pub use frame::GridFrame;
pub use listeners::Heard;
pub use meters::Peak;
pub use noisebox_grid::Loudness;
pub use preview::{Arrival, PeakPlan, Preview};
pub use route::{Change, Course, Loss};
pub use terrain::Surface;
pub use text::from_text;
pub use views::{EarsReport, GridView, GridWindow, Meter, Probe, ProbePart};
