//! Answers about a world or a map, in words. Nothing here changes either.
//!
//! This crate serves noisebox's app and command line, and may change in any release.

pub mod check;
pub mod explain;
pub mod inspect;
mod selection;

pub use selection::Selection;
