//! Answers about a world or a map, in words. Nothing here changes either.
//!
//! This crate serves noisebox's app and command line, and may change in any release.

pub mod check;
pub mod explain;
pub mod inspect;
mod meaningless;
pub mod probe;
mod selection;
pub mod summary;

pub use meaningless::{Placed, meaningless};
pub use selection::Selection;
