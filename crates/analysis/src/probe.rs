//! Looking into the grid: one square, and a cut from the side.

use noisebox_acoustics::{Acoustics, GridWindow, Probe, ProbePart};
use noisebox_map::Point;
use noisebox_view::EventView;
use noisebox_world::{Timeline, World};
use serde::Serialize;

/// One square now.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Reading {
    pub column: i32,
    pub row: i32,
    pub z_level: i32,
    pub solid: bool,
    pub level: f64,
    /// Loudest first.
    pub parts: Vec<ReadingPart>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct ReadingPart {
    /// The event that made the sound, if it is still kept.
    pub event: Option<EventView>,
    /// How many echoes; 0 for the direct sound.
    pub echoes: u32,
    pub level: f64,
}

/// The square at a place: on a z-level, or else the loudest of its column.
pub fn reading(timeline: &Timeline, at: Point, z_level: Option<i32>) -> Option<Reading> {
    let Probe { column, row, z_level, solid, level, parts, .. } =
        timeline.world().acoustics().probe(at, z_level)?;
    let part = |part: &ProbePart| ReadingPart {
        event: timeline.events().get(part.tag).map(EventView::from),
        echoes: if part.echo { part.count } else { 0 },
        level: part.level,
    };
    Some(Reading { column, row, z_level, solid, level, parts: parts.iter().map(part).collect() })
}

/// The squares along the window's first row, from the lowest z-level up: each one's level, or -1 if solid.
pub fn side_cut(world: &World, window: GridWindow, so_far: bool) -> Vec<i8> {
    let mut levels = Vec::new();
    world.acoustics().cut(so_far, window, &mut levels);
    levels.into_iter().map(|level| if level == Acoustics::SOLID { -1 } else { level as i8 }).collect()
}
