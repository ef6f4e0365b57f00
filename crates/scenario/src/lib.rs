//! A scenario: a map, its rules and a script, as plain versioned JSON.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod demo;
mod drive;
mod error;
mod grid;
pub mod limits;
mod link;
mod normalise;
mod read;
mod runners;
mod scenario;
mod script;
mod settings;
mod story;
mod tiles;
mod validate;
mod variant;
mod view;
mod words;
mod write;

pub use demo::{Carried, Commands, Demo, DemoCommand};
pub use drive::Drive;
pub use error::ScenarioError;
pub use grid::{GridError, GridMaterial, GridSettings, NamedSound, Paint, at_most};
pub use read::json_cause;
pub use runners::{MAX_FRAME_MS, RunnerError, validate_runners};
pub use scenario::Scenario;
pub use script::{Action, Cue, Fire, Launch, Noise, Steer, Throw};
pub use settings::{Settings, WakeBy};
pub use story::{Highlight, Label, StepView, StoryStep};
pub use tiles::{Basis, LegendEntry, Meaning, Stack, SymbolKind, TileObject, TilePlace, Tiles};
pub use validate::{is_creature, is_runner};
pub use view::{Layer, Variant, View};
pub use write::lay_out_json;
