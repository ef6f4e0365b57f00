//! The position check in progress.

use noisebox_map::{Bounds, Fixed, LineId, Point, ThingId};

use super::Actor;
use crate::geometry::{Geometry, Place};

/// What a thing's box meets at a point.
///
/// A level has one, as the engines do. A check that begins inside another overwrites it, and the outer one
/// carries on with what is left. That shows in ordinary play: a lost soul that wakes its victim stops the victim.
#[derive(Clone, Default)]
pub struct PositionCheck {
    pub mover: ThingId,
    pub at: Point,
    pub bounds: Bounds,
    pub floor: Fixed,
    pub ceiling: Fixed,
    /// The lowest floor under the box.
    pub dropoff: Fixed,
    /// The lines that last lowered the ceiling and raised the floor.
    pub ceiling_line: Option<LineId>,
    pub floor_line: Option<LineId>,
    /// The last line that did either, or was one-sided.
    pub blocking_line: Option<LineId>,
    /// The last line that was checked, touched or not.
    pub last_line: Option<LineId>,
    /// The special lines touched, in the order met: the engines' `spechit`.
    pub special_lines: Vec<LineId>,
    pub obstacle: Option<Obstacle>,
    /// MBF: the mover is the player, who may leave a wall that it is stuck in.
    pub may_unstick: bool,
    /// The latest move was clear of things and walls and had the headroom, so a floater may rise or sink to it.
    pub has_headroom: bool,
    /// MBF: the move took the thing over a drop.
    pub fell_down: bool,
    /// The point that the check began at, and where that lies, which saves finding it again.
    pub located: (Point, Place),
    /// Every line was checked, and the box touches none.
    pub is_clear_of_lines: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    Thing(ThingId),
    /// A one-sided or impassable line.
    Wall(LineId),
    /// A line that blocks monsters or floaters.
    MonsterBlock,
    /// The opening is lower than the thing is tall.
    LowOpening,
    /// The thing would fit at another height.
    WrongHeight,
    Ledge,
}

impl PositionCheck {
    /// Starts a check, as for a box that touches nothing.
    #[inline]
    pub fn begin(&mut self, geometry: Geometry, mover: &Actor, at: Point) {
        let place = geometry.locate(at);
        let heights = geometry.heights_of(place.sector);
        (self.mover, self.at, self.bounds, self.located) = (mover.id, at, mover.bounds_at(at), (at, place));
        (self.floor, self.ceiling, self.dropoff) = (heights.floor, heights.ceiling, heights.floor);
        (self.ceiling_line, self.floor_line, self.blocking_line, self.last_line) = (None, None, None, None);
        (self.obstacle, self.may_unstick, self.is_clear_of_lines) = (None, false, false);
        self.special_lines.clear();
    }

    pub fn blocking_thing(&self) -> Option<ThingId> {
        match self.obstacle {
            Some(Obstacle::Thing(thing)) => Some(thing),
            _ => None,
        }
    }

    /// Gives a thing the floor, ceiling and dropoff that were found.
    pub fn apply_heights(&self, actor: &mut Actor) {
        (actor.floor, actor.ceiling, actor.dropoff) = (self.floor, self.ceiling, self.dropoff);
    }
}
