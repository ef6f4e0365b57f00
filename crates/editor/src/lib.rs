//! From a gesture to a changed scenario, and undo.
//!
//! This crate serves noisebox's app and command line, and may change in any release.

pub mod catalogue;
pub mod clock;
pub mod draw;
pub mod edit;
pub mod footstep_tables;
pub mod import;
pub mod lack;
pub mod picking;
pub mod preview;
pub mod setup;
mod special_names;
pub mod synopsis;
pub mod tile_level;
pub mod undoable;
