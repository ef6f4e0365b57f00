//! Drawing operations: rooms, walls, lines, erasing, dragging, copying and cropping.
//!
//! Each takes a map that has passed [`Map::validate`](noisebox_map::Map::validate), and:
//!
//! - leaves it untouched on an error, and drops its `built` block when the geometry changes;
//! - changes only what it touches, so a real map's oddities elsewhere stay as they are;
//! - puts new vertices on whole units, which may bend a line that it cuts by under a unit;
//! - appends what it adds, and fills a removed number with the last one, which [`Edit`] reports. Things keep
//!   their numbers.

mod clip;
mod control;
mod cut;
mod divide;
mod draft;
mod drag;
mod erase;
mod faces;
mod faults;
mod finish;
mod paint;
mod plane;
mod solids;
mod wall;

pub use clip::{Cropped, copy, crop, paste};
pub use control::control_line;
pub use drag::{flip_lines, join_sectors, move_vertices, moved, moved_thing};
pub use erase::{erase_lines, erase_sectors};
pub use faults::{Fault, faults};
pub use paint::{Fit, line, room, sector, solid};
pub use wall::{MIN_WALL_THICKNESS, WALL_THICKNESS, wall};

use noisebox_map::{LineId, MapError, Point, SectorId, ThingId};

/// The most points in one polygon or polyline.
pub const MAX_POINTS: usize = 1024;
/// The most crossings that one operation makes.
pub const MAX_CROSSINGS: usize = 20_000;

/// What an operation made, and how the numbers from before it moved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The sectors that the operation is about, ascending. Each operation says which.
    pub sectors: Vec<SectorId>,
    /// The lines that the operation is about. Each operation says which.
    pub lines: Vec<LineId>,
    /// The things that it added.
    pub things: Vec<ThingId>,
    /// Old and new numbers, ascending by the old. A merged sector names the one that took it in, and a
    /// removed one `None`.
    pub moved_sectors: Vec<(SectorId, Option<SectorId>)>,
    /// The same for lines.
    pub moved_lines: Vec<(LineId, Option<LineId>)>,
}

impl Edit {
    /// The number that a sector from before the edit has now.
    pub fn sector_now(&self, old: SectorId) -> Option<SectorId> {
        now(&self.moved_sectors, old)
    }

    /// The number that a line from before the edit has now.
    pub fn line_now(&self, old: LineId) -> Option<LineId> {
        now(&self.moved_lines, old)
    }
}

fn now<Id: Copy + Ord>(moved: &[(Id, Option<Id>)], old: Id) -> Option<Id> {
    moved.binary_search_by_key(&old, |&(from, _)| from).map_or(Some(old), |at| moved[at].1)
}

/// Why an operation was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    #[error("The shape has no area. Give it at least three corners that are not in a row.")]
    NoArea,
    #[error("The line has no length. Put its ends at least a unit apart.")]
    NoLength,
    #[error("There is no floor there. Draw inside a room.")]
    NoFloor,
    #[error(
        "The shape is too intricate: the limits are {MAX_POINTS} points and {MAX_CROSSINGS} crossings. \
         Draw it in parts."
    )]
    TooIntricate,
    #[error("That goes past the edge of the map, which runs from -32768 to 32767. Keep further in.")]
    OutOfRange,
    #[error("A wall must be at least {MIN_WALL_THICKNESS} units thick, or it could leak.")]
    TooThin,
    #[error("The lines near {}, {} are too close together to cut. Draw a little to one side.", .0.x, .0.y)]
    TooFine(Point),
    #[error(
        "Line {0} is an outer wall, with no floor behind it. Draw a room across it, or erase its sector."
    )]
    OuterWall(LineId),
    #[error("Line {0} is a wall, which must face its sector. Only two-sided lines can be flipped.")]
    FlippedWall(LineId),
    #[error("That would make lines cross near {}, {}. Move it less far, or erase what is in the way.", .0.x, .0.y)]
    WouldCross(Point),
    #[error(
        "That would turn a sector inside out, or put something in the wrong one, near {}, {}. \
         Move it less far.", .0.x, .0.y
    )]
    InsideOut(Point),
    #[error("Select at least two sectors to join.")]
    NothingToJoin,
    #[error("There is no free space around the map for a control sector. Erase something at its edge.")]
    NoSpace,
    #[error("The map has no {what} {number}. Select it again.")]
    Missing { what: &'static str, number: u32 },
    #[error("That cannot be done, because {0}.")]
    Map(#[from] MapError),
}

/// Refuses ids that are out of range.
fn exist(what: &'static str, mut numbers: impl Iterator<Item = u32>, count: usize) -> Result<(), DrawError> {
    let missing = numbers.find(|&number| number as usize >= count);
    missing.map_or(Ok(()), |number| Err(DrawError::Missing { what, number }))
}
