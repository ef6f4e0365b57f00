//! Doors, lifts, floors and ceilings.

mod crushing;
mod events;
mod goals;
mod moving;
mod stairs;
mod starting;

pub use events::{record_start, record_stop};
pub use goals::goal_height;
pub use moving::{finish_mover, reverse_door, run_mover};
pub use stairs::{add_donut, add_stairs};
pub use starting::{
    DOOR_SPEED, active_mover, add_mover, add_mover_to, change_floor, force_mover, is_busy, spawn_timed_door,
};

use noisebox_map::{Fixed, Heights};
use noisebox_rules::Plane;

fn height_of(heights: Heights, plane: Plane) -> Fixed {
    if plane == Plane::Floor { heights.floor } else { heights.ceiling }
}
