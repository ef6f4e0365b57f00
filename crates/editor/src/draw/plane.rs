//! Exact tests on points and segments, free of overflow across the map's whole range.

use std::cmp::Ordering;

use noisebox_map::{Blocks, Bounds, Fixed, LineId, Point};

use super::DrawError;

pub type Segment = [Point; 2];
/// The difference of two points, in 65536ths of a unit.
pub type Vector = [i128; 2];

const UNIT: i128 = Fixed::ONE.0 as i128;
const HALF: i128 = UNIT / 2;
pub const WEST: Vector = [-1, 0];

pub fn vector(from: Point, to: Point) -> Vector {
    [i128::from(to.x.0) - i128::from(from.x.0), i128::from(to.y.0) - i128::from(from.y.0)]
}

pub fn cross(a: Vector, b: Vector) -> i128 {
    a[0] * b[1] - a[1] * b[0]
}

pub fn dot(a: Vector, b: Vector) -> i128 {
    a[0] * b[0] + a[1] * b[1]
}

/// In map units.
pub fn length([from, to]: Segment) -> f64 {
    let [x, y] = vector(from, to);
    libm::hypot(x as f64, y as f64) / UNIT as f64
}

pub fn middle([a, b]: Segment) -> Point {
    Point::new(Fixed(a.x.0.midpoint(b.x.0)), Fixed(a.y.0.midpoint(b.y.0)))
}

/// The same for both directions.
pub fn undirected([a, b]: Segment) -> Segment {
    [a.min(b), a.max(b)]
}

/// Positive if the point is on the left, negative if on the right.
pub fn side([from, to]: Segment, point: Point) -> i128 {
    cross(vector(from, to), vector(from, point))
}

/// Summed round a loop, twice its area: positive if the inside is on the right, as a sector is.
pub fn swept(segment: Segment) -> i128 {
    -side(segment, Point::default())
}

/// The segments of a closed ring.
pub fn around(ring: &[Point]) -> impl Iterator<Item = Segment> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Whether the point is level with the segment and neither of its ends.
pub fn abreast([from, to]: Segment, point: Point) -> bool {
    dot(vector(from, to), vector(from, point)) > 0 && dot(vector(to, from), vector(to, point)) > 0
}

/// Whether the point is on the segment and neither of its ends.
pub fn splits(segment: Segment, point: Point) -> bool {
    side(segment, point) == 0 && abreast(segment, point)
}

/// Whether two segments properly cross: the ends of each are on opposite sides of the other.
pub fn crosses(a: Segment, b: Segment) -> bool {
    let parts = |a, [from, to]: Segment| side(a, from).signum() * side(a, to).signum() < 0;
    Bounds::of(a).overlaps(Bounds::of(b)) && parts(a, b) && parts(b, a)
}

/// Whether they share more than an end.
pub fn collide(a: Segment, b: Segment) -> bool {
    let touches = |a, b: Segment| b.iter().any(|&end| splits(a, end));
    Bounds::of(a).overlaps(Bounds::of(b))
        && (crosses(a, b) || touches(a, b) || touches(b, a) || undirected(a) == undirected(b))
}

/// The whole point nearest to the intersection of two segments that cross.
pub fn crossing(a: Segment, b: Segment) -> Result<Point, DrawError> {
    let (before, after) = (side(b, a[0]), side(b, a[1]));
    let (part, all) = (before.abs(), (before - after).abs());
    let (start, along) = (vector(Point::default(), a[0]), vector(a[0], a[1]));
    let units = |axis: usize| ((start[axis] + HALF) * all + along[axis] * part).div_euclid(all * UNIT);
    shifted(Point::default(), [units(0) * UNIT, units(1) * UNIT])
}

/// The nearest whole point.
pub fn whole(point: Point) -> Result<Point, DrawError> {
    shifted(Point::default(), vector(Point::default(), point).map(|at| (at + HALF).div_euclid(UNIT) * UNIT))
}

pub fn shifted(point: Point, by: Vector) -> Result<Point, DrawError> {
    let add = |at: Fixed, by| i32::try_from(i128::from(at.0) + by).map_err(|_| DrawError::OutOfRange);
    Ok(Point::new(Fixed(add(point.x, by[0])?), Fixed(add(point.y, by[1])?)))
}

/// Whether the segment, between its ends, goes through the unit square of places that round to the point.
pub fn grazes(segment: Segment, point: Point) -> bool {
    let [from, to] = segment.map(|end| vector(point, end));
    let reaches = |axis: usize| from[axis].max(to[axis]) >= -HALF && from[axis].min(to[axis]) < HALF;
    if !reaches(0) || !reaches(1) || !abreast(segment, point) {
        return false;
    }
    let along = vector(segment[0], segment[1]);
    // Of the square's corners, only the south-western one rounds to the point.
    side(segment, point).abs() < HALF * (along[0].abs() + along[1].abs())
        || cross(along, [from[0] + HALF, from[1] + HALF]) == 0
}

/// Orders directions by how far they are turned anticlockwise from `start`, which itself comes last.
pub fn by_turn(start: Vector, a: Vector, b: Vector) -> Ordering {
    let stage = |direction| match cross(start, direction).signum() {
        1 => 0,
        -1 => 2,
        _ if dot(start, direction) < 0 => 1,
        _ => 3,
    };
    stage(a).cmp(&stage(b)).then_with(|| 0.cmp(&cross(a, b)))
}

/// The first segment met going west from just north of the point, and which of its sides is met: 0 for
/// the right.
pub fn first_west<T>(point: Point, segments: impl Iterator<Item = (T, Segment)>) -> Option<(T, usize)> {
    let hits = segments.filter_map(|(name, [from, to])| {
        let (low, high, facing) = if from.y < to.y { (from, to, 0) } else { (to, from, 1) };
        if point.y < low.y || point.y >= high.y || side([low, high], point) >= 0 {
            return None;
        }
        let [x, y] = vector(low, high);
        let lean = x as f64 / y as f64;
        Some((f64::from(low.x.0) + lean * vector(low, point)[1] as f64, lean, name, facing))
    });
    hits.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|hit| (hit.2, hit.3))
}

/// At least the lines due west of a point, with repeats.
pub fn lines_west(blocks: &Blocks, point: Point) -> impl Iterator<Item = LineId> {
    blocks.lines_near(Bounds { min: Point::new(Fixed::MIN, point.y), max: point })
}

/// At least the lines within a unit of a segment, ascending.
pub fn lines_beside(blocks: &Blocks, segment: Segment) -> Vec<LineId> {
    let [a, b] = segment.map(|end| {
        let Bounds { min, max } = Bounds::around(end, Fixed::ONE);
        [min, max, Point::new(min.x, max.y), Point::new(max.x, min.y)]
    });
    let mut lines: Vec<_> = a.into_iter().zip(b).flat_map(|(a, b)| blocks.lines_along([a, b])).collect();
    lines.sort_unstable();
    lines.dedup();
    lines
}
