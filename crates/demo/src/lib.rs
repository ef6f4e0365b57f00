//! Demos, DeHackEd patches and the other lumps that change play, read into scenarios.
//!
//! This crate is a part of noisebox's command line and app. It may change in any release.

mod dehacked;
mod error;
mod intermission;
mod load;
mod map_info;
mod playtest;
mod recording;
mod textures;

pub use error::DemoError;
pub use load::{Load, Patched};
pub use noisebox_doom::Tracer;
pub use playtest::{Playtest, trace};
pub use recording::Recording;
