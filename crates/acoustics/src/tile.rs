//! The map's geometry under 16 by 16 squares: each centre's sector, and the lines between centres.
//!
//! The arithmetic is exact, and a centre that is on a line counts as slightly west, and far more slightly south, of
//! where it is. So every line is between exactly one pair of centres, and no ring of walls has a gap.

use noisebox_map::{Bounds, Fixed, LineId, Map, Point, SectorId, Space};

use crate::frame::{GridFrame, wide};

pub const SIDE: i32 = 16;
/// A row of centres has a gap before each, and one after the last.
const GAPS: usize = SIDE as usize + 1;

pub struct Tile {
    sectors: Vec<Option<SectorId>>,
    /// Where each gap's run of `lines` starts, and one more for the end.
    starts: Vec<u32>,
    lines: Vec<LineId>,
    /// The paint entries that reach it, latest first.
    pub paint: Vec<u32>,
}

impl Tile {
    pub fn new(corner: [i32; 2], frame: &GridFrame, map: &Map, space: &Space, paint: Vec<u32>) -> Self {
        let point = |offset: i32| {
            let along = |axis: usize| frame.centre(axis, corner[axis] + offset);
            Point::from([0, 1].map(|axis| Fixed(along(axis).clamp(i32::MIN.into(), i32::MAX.into()) as i32)))
        };
        let near: Vec<_> = space.blocks().lines_near(Bounds { min: point(-1), max: point(SIDE) }).collect();

        // The gap, how far along it, and the line, in one number that sorts in that order.
        let mut crossings: Vec<u64> = Vec::new();
        for line in near {
            let ends = map.ends(line).map(wide);
            for axis in 0..2 {
                let across = 1 - axis;
                let [low, high] = if ends[0][across] < ends[1][across] { ends } else { [ends[1], ends[0]] };
                let [first, end] =
                    [low, high].map(|end| frame.first_from(across, end[across] + 1) - corner[across]);
                for row in first.max(0)..end.min(SIDE) {
                    let met = last_before(axis, low, high, frame.centre(across, corner[across] + row));
                    let after = frame.first_from(axis, met + 1);
                    if (0..=SIDE).contains(&(after - corner[axis])) {
                        let gap = gap(axis, row, after - corner[axis]) as u64;
                        let along = ((met - frame.centre(axis, after - 1)) >> 4) as u64;
                        crossings.push(gap << 52 | along << 28 | u64::from(line.0));
                    }
                }
            }
        }
        crossings.sort_unstable();
        crossings.dedup();

        let start = |gap: usize| crossings.partition_point(|crossing| crossing >> 52 < gap as u64) as u32;
        let starts: Vec<_> = (0..=gap(2, 0, 0)).map(start).collect();
        let mut west = None;
        let sector = |index: i32| {
            let (x, y) = (index % SIDE, index / SIDE);
            let is_parted = x == 0 || starts[gap(0, y, x)] < starts[gap(0, y, x) + 1];
            // Searching the lines is slow, and two centres with no line between them give the same result.
            let known = west.take().filter(|_| !is_parted);
            let centre = frame.centre_point(corner[0] + x, corner[1] + y)?;
            *west.insert(match known {
                None => space.sector_containing(map, centre),
                Some(Some(_)) if map.built.is_some() => space.sector_at(map, centre),
                Some(same) => same,
            })
        };
        Self {
            sectors: (0..SIDE * SIDE).map(sector).collect(),
            starts,
            lines: crossings.iter().map(|crossing| LineId(*crossing as u32 & ((1 << 28) - 1))).collect(),
            paint,
        }
    }

    pub fn sector(&self, [x, y]: [i32; 2]) -> Option<SectorId> {
        self.sectors[(y * SIDE + x) as usize]
    }

    /// The lines between a centre and the one before or after it on an axis, going east or north.
    pub fn lines(&self, at: [i32; 2], axis: usize, after: bool) -> &[LineId] {
        let gap = gap(axis, at[1 - axis], at[axis] + i32::from(after));
        &self.lines[self.starts[gap] as usize..self.starts[gap + 1] as usize]
    }
}

fn gap(axis: usize, row: i32, before: i32) -> usize {
    (axis * SIDE as usize + row as usize) * GAPS + before as usize
}

/// The last place along `axis`, in a row of centres, that is still before the line from `low` to `high`.
fn last_before(axis: usize, low: [i64; 2], high: [i64; 2], row: i64) -> i64 {
    let across = 1 - axis;
    let (run, rise) = (high[axis] - low[axis], (high[across] - low[across]) as u64);
    // Each factor is below 2 to the 32.
    let product = run.unsigned_abs() * (row - low[across]) as u64;
    if run < 0 {
        return low[axis] - product.div_ceil(rise) as i64;
    }
    // Just west of a centre, a line that climbs to the east is south of it.
    let is_past = axis == 1 && run > 0 && product.is_multiple_of(rise);
    low[axis] + (product / rise) as i64 - i64::from(is_past)
}

/// Whether a line is between a point and a centre. One that the point itself is on is not.
pub fn separates(line: [Point; 2], point: Point, centre: Point) -> bool {
    let side = |[from, to]: [Point; 2], at: Point| {
        let ([x0, y0], [x1, y1], [x, y]) = (wide(from), wide(to), wide(at));
        let cross = i128::from(x1 - x0) * i128::from(y - y0) - i128::from(y1 - y0) * i128::from(x - x0);
        cross.signum() as i64
    };
    let ([x0, y0], [x1, y1]) = (wide(line[0]), wide(line[1]));
    let nudged = [side(line, centre), y1 - y0, x0 - x1].into_iter().find(|&side| side != 0).unwrap_or(0);
    side(line, point) * nudged < 0 && side([point, centre], line[0]) * side([point, centre], line[1]) <= 0
}
