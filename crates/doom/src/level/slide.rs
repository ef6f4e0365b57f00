//! Sliding along walls (`P_SlideMove`).

use noisebox_map::{Angle, Fixed, LineId, Point, Ray};

use super::Level;
use super::collide::Impulse;

/// A slider stops this much of its move short of the wall.
const MARGIN: Fixed = Fixed(2048);

impl Level {
    pub(super) fn slide(&mut self, thing: usize) {
        for _ in 0..2 {
            let Some((fraction, wall)) = self.first_wall(thing) else { break };
            if fraction > MARGIN && !self.shift(thing, self.things[thing].momentum.times(fraction - MARGIN)) {
                break;
            }
            if fraction >= Fixed::ONE {
                return;
            }
            let rest = self.things[thing].momentum.times(Fixed::ONE - fraction);
            let along = self.along_wall(self.layout.edge(wall).ray, self.things[thing].at, rest);
            self.things[thing].momentum = along;
            if self.shift(thing, along) {
                return;
            }
        }
        if !self.shift(thing, Point::new(Fixed::ZERO, self.things[thing].momentum.y)) {
            self.shift(thing, Point::new(self.things[thing].momentum.x, Fixed::ZERO));
        }
    }

    fn shift(&mut self, thing: usize, by: Point) -> bool {
        self.try_move(thing, self.things[thing].at + by, Impulse::Momentum).is_ok()
    }

    /// The nearest line that stops one of the three leading corners, and how far into the move it is.
    fn first_wall(&self, thing: usize) -> Option<(Fixed, LineId)> {
        let actor = &self.things[thing];
        let leading = |part: Fixed| if part > Fixed::ZERO { actor.radius } else { -actor.radius };
        let (x, y) = (leading(actor.momentum.x), leading(actor.momentum.y));
        let blocks = |&(_, line): &(Fixed, LineId)| {
            let edge = self.layout.edge(line);
            let Some(back) = edge.beyond() else { return !edge.ray.has_behind(actor.at) };
            let opening = self.heights[edge.front.index()].opening(self.heights[back.index()]);
            opening.ceiling - opening.floor < actor.height
                || opening.ceiling - actor.z < actor.height
                || opening.floor - actor.z > self.rules.step_up[0]
        };
        let corners =
            [Point::new(x, y), Point::new(-x, y), Point::new(x, -y)].map(|corner| actor.at + corner);
        let wall_from = |corner: Point| {
            self.layout.trace(corner, corner + actor.momentum, &self.work).1.into_iter().find(blocks)
        };
        corners.into_iter().filter_map(wall_from).min_by_key(|wall| wall.0)
    }

    /// `P_HitSlideLine`: the part of a move that runs along a wall.
    fn along_wall(&self, wall: Ray, from: Point, rest: Point) -> Point {
        if wall.delta.y == Fixed::ZERO {
            return Point::new(rest.x, Fixed::ZERO);
        }
        if wall.delta.x == Fixed::ZERO {
            return Point::new(Fixed::ZERO, rest.y);
        }
        let half_turn = |wanted| if wanted { Angle::WEST } else { Angle::EAST };
        let heading = wall.delta.bearing() + half_turn(wall.has_behind(from));
        let turn = rest.bearing() + Angle(self.rules.slide_nudge) - heading;
        heading.times(rest.rough_length().times((turn + half_turn(turn > Angle::WEST)).cos()))
    }
}
