//! A scenario: a map, its rules and a script, as plain versioned JSON.

mod grid;
mod script;
mod settings;

pub use grid::*;
pub use script::*;
pub use settings::*;
