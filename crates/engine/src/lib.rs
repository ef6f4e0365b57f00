//! The state and physics that all the Doom-engine games share.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

pub mod context;
pub mod data;
pub mod flood;
pub mod geometry;
pub mod physics;
pub mod sight;
pub mod state;
pub mod volume;
pub mod work;
