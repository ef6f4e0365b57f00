//! A scenario: a map, its rules and a script, as plain versioned JSON.

mod drive;
mod grid;
mod script;
mod settings;

pub use drive::*;
pub use grid::*;
pub use script::*;
pub use settings::*;
