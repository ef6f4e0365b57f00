//! The way that a sound's front takes to a listener, and what it loses on it.

use noisebox_grid::{Cell, Level, Loudness, Passage, Stage};
use noisebox_map::{Fixed, Point, ThingId};

use crate::{Acoustics, Contents, Preview, Surface};

/// What changes a sound's level, besides the air.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Through(Surface),
    /// An opening smaller than a square.
    Opening,
    /// Squares that dampen or amplify.
    Within(Contents),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    pub at: Point,
    pub change: Change,
    /// Below 0 for a gain.
    pub thousandths: i32,
    /// Whether it leaves nothing.
    pub is_fatal: bool,
}

/// The volume, less the air and the losses, is the level.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    /// From the source to the listener, whether or not the sound gets that far.
    pub points: Vec<Point>,
    /// In thousandths.
    pub air: i32,
    pub losses: Vec<Loss>,
    pub level: Level,
    /// Where the sound dies, if it does: its place among the points.
    pub end: Option<usize>,
    /// How many squares of the way are left from there.
    pub squares_short: usize,
}

impl Preview {
    /// `None` if either end is in no open square, or the way is too long to find.
    pub fn course(
        &mut self,
        live: &Acoustics,
        at: Point,
        z: Fixed,
        loudness: Loudness,
        thing: ThingId,
    ) -> Option<Course> {
        self.imitate(live);
        let (source, ear) = (self.scratch.grid.terrain().locate(at, z)?, self.ear(thing)?);
        let way = self.scratch.grid.way(source, loudness, ear);
        let dies = way.iter().position(|stage| stage.level == Level::SILENT);
        let (level, squares_short) = (way.last()?.level, dies.map_or(0, |stage| way.len() - 1 - stage));
        let (air, losses) = self.losses(&way, Level::new(loudness.volume));
        let corners = self.corners(&way, dies);
        let mut points: Vec<_> = corners.iter().map(|&stage| self.centre(way[stage].at)).collect();
        points[0] = at;
        points.truncate((points.len() - 1).max(1));
        points.push(live.meter(thing)?.at);
        let end = dies.map(|stage| corners.partition_point(|&corner| corner < stage));
        Some(Course { points, air, losses, level, end, squares_short })
    }

    /// Whether a listener's ears are in an open square.
    pub fn has_ear(&mut self, live: &Acoustics, thing: ThingId) -> bool {
        self.imitate(live);
        self.ear(thing).is_some()
    }

    fn centre(&self, [x, y, _]: Cell) -> Point {
        self.scratch.frame().centre_point(x, y).unwrap_or_default()
    }

    fn losses(&self, way: &[Stage], volume: Level) -> (i32, Vec<Loss>) {
        let fall = |from: Level, to: Level| i32::from(from.thousandths()) - i32::from(to.thousandths());
        let (mut air, mut losses, mut before) = (0, Vec::<Loss>::new(), (way[0].at, volume));
        let mut lose = |at, change, from, to| {
            let (thousandths, is_fatal) = (fall(from, to), to == Level::SILENT);
            match losses.last_mut() {
                Some(last) if last.change == change && matches!(change, Change::Within(_)) => {
                    (last.thousandths, last.is_fatal) = (last.thousandths + thousandths, is_fatal);
                }
                _ => losses.push(Loss { at, change, thousandths, is_fatal }),
            }
        };
        for &Stage { at, passage, after_air, after_passage, level } in way {
            air += fall(before.1, after_air);
            if after_passage != after_air {
                let is_wall = matches!(passage, Passage::Wall { .. });
                let surface = is_wall.then(|| self.scratch.grid.terrain().surface_between(before.0, at));
                let change = surface.flatten().map_or(Change::Opening, Change::Through);
                let [from, to] = [before.0, at].map(|cell| self.centre(cell));
                let middle = Point::new(Fixed(from.x.0.midpoint(to.x.0)), Fixed(from.y.0.midpoint(to.y.0)));
                lose(middle, change, after_air, after_passage);
            }
            if level != after_passage {
                lose(self.centre(at), Change::Within(self.scratch.effects_in(at)), after_passage, level);
            }
            before = (at, level);
        }
        (air, losses)
    }

    /// The stages to draw straight lines between. Many ways are equally loud, and the one found may zigzag.
    fn corners(&mut self, way: &[Stage], dies: Option<usize>) -> Vec<usize> {
        let mut corners = vec![0];
        for stage in 1..way.len() {
            let from = way[corners[corners.len() - 1]].at;
            let is_passed = Some(stage) != dies
                && way.get(stage + 1).is_some_and(|next| self.scratch.grid.is_clear(from, next.at, true));
            corners.extend((!is_passed).then_some(stage));
        }
        corners
    }
}
