//! The places in and around a tile where an opening may be smaller than a square.

use noisebox_grid::Cell;
use noisebox_map::{Bounds, Fixed, LineId, Map, Point, Space};

use crate::frame::GridFrame;
use crate::tile::SIDE;

/// How many squares from an opening a vent through it may start.
pub const MARGIN: i32 = 3;
/// The most lines that are looked at for one tile's narrow gaps.
const MAX_LOOKS: usize = 200_000;

/// In map units.
pub type Place = [f64; 2];

pub fn point(place: Place) -> Point {
    Point::from(place.map(|units| Fixed((units * 65536.0) as i32)))
}

/// A share of a square as a percentage. Any opening passes something.
pub fn percent(share: f64) -> u8 {
    (libm::round(share * 100.0) as u8).clamp(1, 100)
}

/// A straight stretch of the map.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Segment(pub Place, pub Place);

impl Segment {
    pub fn of(map: &Map, line: LineId) -> Self {
        let [from, to] = map.ends(line).map(Point::to_f64);
        Self(from, to)
    }

    fn span(self) -> Place {
        [self.1[0] - self.0[0], self.1[1] - self.0[1]]
    }

    pub fn length(self) -> f64 {
        let [x, y] = self.span();
        (x * x + y * y).sqrt()
    }

    /// The place a part of the way along it, and some units to its left.
    pub fn at(self, part: f64, left: f64) -> Place {
        let ([x, y], left) = (self.span(), left / self.length());
        [self.0[0] + x * part - y * left, self.0[1] + y * part + x * left]
    }

    /// Above 0 for a place on its left.
    pub fn side(self, [x, y]: Place) -> f64 {
        self.span()[0] * (y - self.0[1]) - self.span()[1] * (x - self.0[0])
    }

    /// Whether they cross or touch, without being in one line.
    pub fn meets(self, other: Self) -> bool {
        let straddles = |a: Self, b: Self| {
            let [first, second] = [b.0, b.1].map(|end| a.side(end));
            first * second <= 0.0 && first != second
        };
        straddles(self, other) && straddles(other, self)
    }

    fn nearest_to(self, [x, y]: Place) -> Place {
        let [run, rise] = self.span();
        let part = ((x - self.0[0]) * run + (y - self.0[1]) * rise) / (run * run + rise * rise);
        if part >= 1.0 { self.1 } else { self.at(part.max(0.0), 0.0) }
    }

    /// Moved some units to its left, and a hair longer at each end.
    pub fn shifted(self, left: f64) -> Self {
        let over = 0.01 / self.length();
        Self(self.at(-over, left), self.at(1.0 + over, left))
    }

    /// Whether each half of it meets a wall.
    pub fn is_between_walls(self, map: &Map, space: &Space) -> bool {
        [self.0, self.1]
            .into_iter()
            .all(|end| Self(self.at(0.5, 0.0), end).lines(map, space).any(|line| is_wall(map, line)))
    }

    /// The lines that it meets, some more than once.
    pub fn lines(self, map: &Map, space: &Space) -> impl Iterator<Item = LineId> {
        let near = space.blocks().lines_near(Bounds::of([self.0, self.1].map(point)));
        near.filter(move |&line| self.meets(Self::of(map, line)))
    }
}

#[derive(Default)]
pub struct Gaps {
    /// From a wall's end across the air to another wall.
    pub narrow: Vec<Segment>,
    /// The lines between two sectors, any of which may have a low opening at some time.
    pub portals: Vec<LineId>,
    /// The steps east (axis 0) or north (1) from a square that enter a narrow gap, with its percentage. Sorted.
    narrowings: Vec<([i32; 3], u8)>,
}

/// Whether a line is solid from top to bottom as the map starts.
fn is_wall(map: &Map, id: LineId) -> bool {
    let opening = map[id].sectors().map(|sector| map[sector].heights()).reduce(|a, b| a.opening(b));
    !map[id].is_two_sided() || opening.is_none_or(|opening| opening.is_shut())
}

impl Gaps {
    pub fn find(corner: [i32; 2], frame: &GridFrame, map: &Map, space: &Space) -> Self {
        let place = |offset: i32| centre(frame, corner.map(|at| at + offset));
        let bounds = Bounds::of([place(-MARGIN - 1), place(SIDE + MARGIN)].map(point));
        let mut lines: Vec<_> = space.blocks().lines_near(bounds).collect();
        lines.sort_unstable();
        lines.dedup();
        let ends = lines.iter().filter(|&&line| is_wall(map, line)).flat_map(|&line| map.ends(line));
        let mut ends: Vec<_> = ends.filter(|&end| bounds.contains(end)).collect();
        ends.sort_unstable_by_key(|end| (end.x, end.y));
        ends.dedup();
        lines.retain(|&line| map[line].is_two_sided() && map[line].back != Some(map[line].front));

        let mut gaps = Self { portals: lines, ..Self::default() };
        let (square, mut looks) = (f64::from(frame.square), 0);
        for end in ends {
            let near = || space.blocks().lines_near(Bounds::around(end, Fixed::units(frame.square * 3 / 2)));
            let count = near().count();
            for line in near() {
                looks += 1;
                let gap = Segment(end.to_f64(), Segment::of(map, line).nearest_to(end.to_f64()));
                // A slanting gap must be half as wide again to be sure of holding a way between centres.
                let enough = if gap.span().contains(&0.0) { square } else { 1.5 * square };
                if looks < MAX_LOOKS && gap.length() > 0.0 && gap.length() < enough && is_wall(map, line) {
                    looks += count;
                    gaps.add(gap, frame, map, space);
                }
            }
            if looks >= MAX_LOOKS {
                break;
            }
        }
        gaps.narrowings.sort_unstable();
        gaps
    }

    fn add(&mut self, gap: Segment, frame: &GridFrame, map: &Map, space: &Space) {
        let gap = if gap.0 < gap.1 { gap } else { Segment(gap.1, gap.0) };
        let walls = |segment: Segment| segment.lines(map, space).filter(|&line| is_wall(map, line));
        let (width, square, middle) = (gap.length(), f64::from(frame.square), gap.at(0.5, 0.0));
        // With a wall nearer to its middle than its own ends are, it cuts a corner or is not the narrowest place.
        let is_nearer =
            |line| Segment(middle, Segment::of(map, line).nearest_to(middle)).length() < width / 2.0 - 1e-3;
        let mut near = space.blocks().lines_near(Bounds::around(point(middle), Fixed::units(frame.square)));
        if near.any(|line| is_nearer(line) && is_wall(map, line))
            || self.narrow.contains(&gap)
            || space.sector_containing(map, point(middle)).is_none()
        {
            return;
        }
        self.narrow.push(gap);
        let [first, last] = [gap.0, gap.1].map(|end| frame.square_at(point(end)));
        for axis in (0..2).filter(|_| width < square) {
            // A passage counts once: where it begins, going east or north. Anywhere else it has a wall on each side.
            let back = gap.span()[1 - axis].signum() * [0.25, -0.25][axis];
            // A door may open, and leave no gap to speak of.
            let is_lasting = walls(gap.shifted(-back)).all(|line| !map[line].is_two_sided());
            if gap.shifted(back).is_between_walls(map, space) || !is_lasting {
                continue;
            }
            let [columns, rows] =
                [0, 1].map(|axis| first[axis].min(last[axis]) - 1..=first[axis].max(last[axis]));
            for from in columns.flat_map(|x| rows.clone().map(move |y| [x, y])) {
                let to = [from[0] + i32::from(axis == 0), from[1] + i32::from(axis == 1)];
                // As in a tile, a centre counts as a hair west and south of where it is.
                let [start, end] = [from, to].map(|square| centre(frame, square).map(|units| units - 1e-6));
                if Segment(start, end).meets(gap) {
                    self.narrowings.push(([from[0], from[1], axis as i32], percent(width / square)));
                }
            }
        }
    }

    /// The percentage that a narrow gap passes of the step from a square along an axis.
    #[inline]
    pub fn narrowing(&self, [x, y, _]: Cell, axis: usize, after: bool) -> Option<u8> {
        let mut step = [x, y, axis as i32];
        step[axis] -= i32::from(!after);
        let found = self.narrowings.get(self.narrowings.partition_point(|entry| entry.0 < step))?;
        (found.0 == step).then_some(found.1)
    }
}

pub fn centre(frame: &GridFrame, square: [i32; 2]) -> Place {
    [0, 1].map(|axis| frame.centre(axis, square[axis]) as f64 / 65536.0)
}
