//! From a gesture to a changed scenario, and undo.
//!
//! This crate serves noisebox's app and command line, and may change in any release.

pub mod draw;
pub mod edit;
