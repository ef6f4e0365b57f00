//! Guards that patrol and answer sounds, and objects that are thrown. They know the map, and no game.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod flight;
mod ground;
mod route;
mod sentry;

pub use flight::Flight;
pub use ground::Ground;
pub use sentry::{Duty, Move, Sentry};
