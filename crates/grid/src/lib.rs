#![doc = include_str!("../README.md")]

mod coverage;
mod ears;
mod grid;
mod heading;
mod hear;
mod level;
mod propagation;
mod settings;
mod squares;
mod state;
mod terrain;
pub mod text;
pub mod tiles;
mod view;
mod way;

pub use ears::{Condition, Ears, Hearing};
pub use grid::{EmitError, Grid, GridError, MAX_SIDE};
pub use hear::{Arrival, Listener};
pub use level::{Effect, Level, Loudness};
pub use propagation::parts::SoundId;
pub use propagation::step::MAX_THICKNESS;
pub use settings::Settings;
pub use squares::Squares;
pub use state::State;
#[doc(hidden)]
pub use terrain::Vent;
pub use terrain::{Cell, Face, Material, Region, Square, Terrain};
pub use view::{Part, Reading};
#[doc(hidden)]
pub use way::{Passage, Stage};
