//! From a tile level and its legend to a scenario, and again without losing what has been tuned.
//!
//! This crate serves noisebox's app and command line, and may change in any release.

mod build;
mod geometry;
mod import;
mod legend;
mod merge;
mod plan;
mod renumber;

pub use import::{import, import_again, set_meaning};
pub use legend::{describe_entry, describe_meaning, places_of, summary, uses};
