//! A world as a page draws and lists it: plain data, with no game rule left for the page to apply.
//!
//! This crate serves noisebox's app, and may change in any release.

mod about;
mod columns;
mod events;
mod forces;
mod geometry;
mod omitted;
mod projectiles;
mod runners;
mod side;
mod sound;
mod things;
mod visits;
mod wiring;

pub use about::{About, Choice, about, missiles, weapons};
pub use columns::{Float32Array, Float64Array, Indexed, Points, Uint8Array, Uint32Array};
pub use events::{EventMarks, EventView, Topic, event_marks};
pub use forces::{ForceShape, Forces, forces};
pub use geometry::{Lines, SectorHeights, Sectors, heights, lines, sectors, spent_lines};
pub use omitted::{Omitted, omitted};
pub use projectiles::{Crossing, ProjectileRow, ProjectileTable, projectile_table};
pub use runners::{Frames, RunnerView, SectorSurface, SoundCall, frames, runners, sound_calls, surfaces};
pub use side::{SideView, side_view};
pub use sound::{Listener, SoundField, flood_hops, flood_marks, listeners, sound_field};
pub use things::{Glyph, ThingNow, Things, things, things_now};
pub use visits::{Attempt, FloodVisits, Passage, flood_visits};
pub use wiring::{Circuit, circuits, destinations};
