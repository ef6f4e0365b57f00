//! Where the squares lie on the map.

use noisebox_grid::{Cell, Region};
use noisebox_map::{Bounds, Fixed, Heights, Map, Point};
use noisebox_scenario::GridSettings;
use serde::Serialize;

/// The grid's frame of reference. Squares are aligned to the map's origin, so an edit does not move them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct GridFrame {
    /// The south-west corner of column 0 and row 0, in map units. Rows run north.
    pub origin: [i32; 2],
    /// The side of a square, in map units.
    pub square: i32,
    pub columns: i32,
    pub rows: i32,
    /// Z-level n starts at n squares above height 0. A flat grid has only level 0, which is every height.
    pub lowest: i32,
    pub highest: i32,
    pub flat: bool,
}

/// The first and last squares that a stretch of the map lies in.
fn span(min: Fixed, max: Fixed, square: i32) -> [i32; 2] {
    let first = min.floor().div_euclid(square);
    [first, first.max(Fixed(max.0.saturating_sub(1)).floor().div_euclid(square))]
}

impl GridFrame {
    pub(crate) fn new(map: &Map, settings: &GridSettings) -> Self {
        let square = i32::from(settings.square);
        let span = |min, max| span(min, max, square);
        let Bounds { min, max } =
            settings.covers.map(Bounds::of).into_iter().fold(map.bounds(), Bounds::union);
        let ([west, east], [south, north]) = (span(min.x, max.x), span(min.y, max.y));
        let heights = || map.sectors.iter().flat_map(|sector| [sector.floor, sector.ceiling]);
        let heights = heights().min().zip(heights().max()).filter(|_| !settings.flat);
        let [lowest, highest] = heights.map_or([0, 0], |(min, max)| span(min, max));
        Self {
            origin: [west * square, south * square],
            square,
            columns: east - west + 1,
            rows: north - south + 1,
            lowest,
            highest,
            flat: settings.flat,
        }
    }

    /// The column and row that a point is in. They may be off the grid.
    pub fn square_at(&self, at: Point) -> [i32; 2] {
        [self.holding(0, at.x.0.into()), self.holding(1, at.y.0.into())]
    }

    /// The z-level that a height is in. It may be off the grid.
    pub fn level_at(&self, z: Fixed) -> i32 {
        self.holding(2, z.0.into()) + self.lowest
    }

    pub(crate) fn z_levels(&self) -> [i32; 2] {
        [self.lowest, self.highest]
    }

    /// Its z-levels, with any more that a sector needs.
    pub(crate) fn z_levels_with(&self, heights: Heights) -> [i32; 2] {
        let [bottom, top] = span(heights.floor, heights.ceiling, self.square);
        if self.flat || heights.is_shut() {
            self.z_levels()
        } else {
            [self.lowest.min(bottom), self.highest.max(top)]
        }
    }

    pub(crate) fn size(&self) -> Cell {
        [self.columns, self.rows, self.highest - self.lowest + 1]
    }

    // From here on, lengths are 16.16 numbers widened so that they cannot overflow, and z-levels count from 0.

    pub(crate) fn side(&self) -> i64 {
        i64::from(self.square) << 16
    }

    pub(crate) fn centre(&self, axis: usize, index: i32) -> i64 {
        let start = [self.origin[0], self.origin[1], self.lowest * self.square][axis];
        (i64::from(start) << 16) + i64::from(index) * self.side() + self.side() / 2
    }

    /// A square's centre on the map; `None` beyond the range of the map's numbers.
    pub(crate) fn centre_point(&self, x: i32, y: i32) -> Option<Point> {
        let fixed = |axis, index| self.centre(axis, index).try_into().ok().map(Fixed);
        Some(Point::new(fixed(0, x)?, fixed(1, y)?))
    }

    pub(crate) fn holding(&self, axis: usize, at: i64) -> i32 {
        if axis == 2 && self.flat { 0 } else { self.first_from(axis, at - self.side() / 2 + 1) }
    }

    /// The first square whose centre is at or beyond a place.
    pub(crate) fn first_from(&self, axis: usize, at: i64) -> i32 {
        (at - self.centre(axis, 0) + self.side() - 1).div_euclid(self.side()) as i32
    }

    /// The squares whose centres are in a box. Along an axis where none is, the one that holds its middle.
    pub(crate) fn covered(&self, min: [i64; 3], max: [i64; 3]) -> Region {
        let spans = [0, 1, 2].map(|axis| {
            let (first, end) = (self.first_from(axis, min[axis]), self.first_from(axis, max[axis]));
            let has_centres = first < end && !(axis == 2 && self.flat);
            if has_centres { [first, end - 1] } else { [self.holding(axis, (min[axis] + max[axis]) >> 1); 2] }
        });
        Region { min: spans.map(|span| span[0]), max: spans.map(|span| span[1]) }
    }
}

pub(crate) fn wide(point: Point) -> [i64; 2] {
    [point.x.0.into(), point.y.0.into()]
}
