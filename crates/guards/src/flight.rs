//! A thrown object, from the hand to where it lands.

use noisebox_map::{Point, Time};

use crate::ground::{Ground, distance, point, toward};

/// In map units a second.
const SPEED: f64 = 640.0;
/// How far in front of a wall it drops.
const REBOUND: f64 = 16.0;

#[derive(Clone, Copy)]
pub struct Flight {
    from: Point,
    pub to: Point,
    began: Time,
}

impl Flight {
    /// It falls short of its aim at the first wall, or door that is shut as it is thrown.
    pub fn new(from: Point, aim: Point, now: Time, ground: &Ground) -> Self {
        let [start, end] = [from, aim].map(Point::to_f64);
        let walls = ground.crossings(start, end).filter(|(line, _)| {
            let [near, far] =
                [line.front, line.back.unwrap_or(line.front)].map(|sector| ground.heights[sector.index()]);
            line.back.is_none() || near.opening(far).is_shut()
        });
        let short = |part: f64| point(toward(start, end, (part * distance(start, end) - REBOUND).max(0.0)));
        Self { from, to: walls.map(|(_, part)| part).reduce(f64::min).map_or(aim, short), began: now }
    }

    /// Where it is at a time: `to`, once it has landed.
    pub fn at(&self, now: Time) -> Point {
        point(toward(self.from.to_f64(), self.to.to_f64(), (now.seconds() - self.began.seconds()) * SPEED))
    }
}
