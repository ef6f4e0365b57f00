//! GoldSrc runners on a map of lines and sectors.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod collider;
mod controls;
mod frame;
mod pilot;
mod room;
mod runner;

pub use collider::Collider;
pub use frame::{Frame, grid_volume};
pub use runner::Runner;
