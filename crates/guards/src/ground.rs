//! The map as something to walk on and to throw over.

use noisebox_map::{Fixed, Heights, Line, LineFlag, Map, Point, SectorId, Space};

/// The highest step that a guard takes, up or down.
const STEP: Fixed = Fixed::units(24);
const HEADROOM: Fixed = Fixed::units(56);

/// A place in map units.
pub(crate) type Spot = [f64; 2];

pub(crate) fn point(spot: Spot) -> Point {
    Point::from(spot.map(|units| Fixed((units * 65536.0) as i32)))
}

pub(crate) fn distance(from: Spot, to: Spot) -> f64 {
    let [x, y] = [to[0] - from[0], to[1] - from[1]];
    (x * x + y * y).sqrt()
}

/// The place some units along the way from one to another, and no further than that one.
pub(crate) fn toward(from: Spot, to: Spot, units: f64) -> Spot {
    let length = distance(from, to);
    if length <= units {
        to
    } else {
        [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * units / length)
    }
}

/// A map with its floors and ceilings where they are now.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub map: &'a Map,
    pub space: &'a Space,
    pub heights: &'a [Heights],
    /// For each sector, whether it is a door.
    pub doors: &'a [bool],
    /// The side of the squares that a way is searched over, in map units.
    pub square: i32,
}

impl Ground<'_> {
    pub(crate) fn door_at(&self, spot: Spot) -> Option<SectorId> {
        self.space.sector_containing(self.map, point(spot)).filter(|sector| self.doors[sector.index()])
    }

    pub(crate) fn has_headroom(&self, sector: SectorId) -> bool {
        let Heights { floor, ceiling } = self.heights[sector.index()];
        ceiling - floor >= HEADROOM
    }

    /// The lines that a straight way crosses or touches, each with how much of the way comes before it.
    pub(crate) fn crossings(&self, from: Spot, to: Spot) -> impl Iterator<Item = (&Line, f64)> {
        let side = |[from, to]: [Spot; 2], [x, y]: Spot| {
            (to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])
        };
        self.space.blocks().lines_along([from, to].map(point)).filter_map(move |line| {
            let ends = self.map.ends(line).map(Point::to_f64);
            let ([start, end], [first, second]) =
                ([from, to].map(|at| side(ends, at)), ends.map(|at| side([from, to], at)));
            (start * end <= 0.0 && start != end && first * second <= 0.0)
                .then(|| (&self.map[line], start / (start - end)))
        })
    }

    /// Whether a guard's middle can go straight between two places, opening any doors.
    pub(crate) fn is_walkable(&self, from: Spot, to: Spot) -> bool {
        self.crossings(from, to).all(|(line, _)| {
            let Some(back) = line.back else { return false };
            let [near, far] = [line.front, back].map(|sector| self.heights[sector.index()].floor);
            line.flags.is_disjoint(LineFlag::Impassable | LineFlag::BlockMonsters)
                && near.max(far) - near.min(far) <= STEP
                && line.sectors().all(|sector| self.doors[sector.index()] || self.has_headroom(sector))
        })
    }

    /// The first door on a straight way.
    pub(crate) fn door_between(
        &self,
        from: Spot,
        to: Spot,
        is_wanted: impl Fn(SectorId) -> bool,
    ) -> Option<SectorId> {
        let mut sectors = self.crossings(from, to).flat_map(|(line, _)| line.sectors());
        sectors.find(|&sector| self.doors[sector.index()] && is_wanted(sector))
    }
}
