//! Doors, lifts, floors and ceilings.

mod events;
mod moving;
mod starting;

pub use events::record_start;
pub use moving::{reverse_door, run_mover};
pub use starting::{DOOR_SPEED, active_mover, add_mover_to, add_movers, goal_height, spawn_timed_doors};

use noisebox_map::{Bounds, Fixed, Heights, SectorId};
use noisebox_rules::Plane;

use crate::geometry::Geometry;

fn height_of(heights: Heights, plane: Plane) -> Fixed {
    if plane == Plane::Floor { heights.floor } else { heights.ceiling }
}

fn sector_bounds(geometry: Geometry, sector: SectorId) -> Bounds {
    Bounds::of(geometry.lines_of(sector).iter().flat_map(|&line| geometry.data.map.ends(line)))
}
