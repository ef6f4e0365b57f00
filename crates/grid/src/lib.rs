#![doc = include_str!("../README.md")]

mod ears;
mod echo;
mod front;
mod grid;
mod heading;
mod level;
mod parts;
mod plane;
mod sheet;
mod state;
mod step;
mod sums;
mod survey;
mod sweep;
mod terrain;
pub mod text;
mod view;

pub use ears::{Condition, Ears, Hearing};
pub use grid::{EmitError, Grid, GridError, MAX_SIDE, Settings};
pub use level::{Effect, Level};
pub use parts::SoundId;
pub use state::State;
pub use step::MAX_THICKNESS;
pub use terrain::{Cell, Face, Material, Region, Square, Squares, Terrain};
pub use view::{Part, Reading};
