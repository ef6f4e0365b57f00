//! Drawing a wall: a thin solid along a path.

use noisebox_map::{Fixed, Map, Point, VertexId};

use super::finish::edit;
use super::paint::{carve, limited};
use super::plane::{self, Segment};
use super::{DrawError, Edit};

/// The usual thickness of a drawn wall.
pub const WALL_THICKNESS: Fixed = Fixed::units(8);
/// Rounding moves each face of a wall by up to a unit and a half, and the two must never meet.
pub const MIN_WALL_THICKNESS: Fixed = Fixed::units(4);

/// Carves a thin solid centred on a path. It runs half its thickness past each end, so that it seals
/// against what it was drawn to, and a path that ends where it began makes a ring.
///
/// [`Edit::lines`] are its faces.
pub fn wall(map: &mut Map, polyline: &[Point], thickness: Fixed) -> Result<Edit, DrawError> {
    if thickness < MIN_WALL_THICKNESS {
        return Err(DrawError::TooThin);
    }
    let mut path =
        limited(polyline)?.iter().map(|&point| plane::whole(point)).collect::<Result<Vec<_>, _>>()?;
    path.dedup();
    if path.len() < 2 {
        return Err(DrawError::NoLength);
    }
    let rings = rings(&path, thickness.to_f64() / 2.0)?;
    edit(map, |draft| {
        let made = carve(draft, &rings)?;
        for line in draft.map.line_ids() {
            if draft.origin(line).is_none() && draft.sides(line)[0].is_none() {
                draft.flip(line);
            }
        }
        draft.heal((draft.before.vertices.len()..draft.map.vertices.len()).map(VertexId::new));
        Ok(made)
    })
}

/// One straight stretch of the path.
#[derive(Clone, Copy)]
struct Stretch {
    ends: Segment,
    heading: [f64; 2],
}

impl Stretch {
    fn new(ends: Segment) -> Self {
        let ([[x0, y0], [x1, y1]], length) = (ends.map(Point::to_f64), plane::length(ends));
        Self { ends, heading: [(x1 - x0) / length, (y1 - y0) / length] }
    }

    /// The whole point at a given distance ahead of one end, and a given distance to its left.
    fn beside(self, end: usize, ahead: f64, left: f64) -> Result<Point, DrawError> {
        let ([x, y], [east, north]) = (self.ends[end].to_f64(), self.heading);
        let whole = |at: f64| Fixed::from_f64(libm::floor(at + 0.5)).ok_or(DrawError::OutOfRange);
        Ok(Point::new(whole(x + east * ahead - north * left)?, whole(y + north * ahead + east * left)?))
    }
}

/// Clockwise rings whose union is the wall: one for each stretch, and one outside each sharp bend.
fn rings(path: &[Point], half: f64) -> Result<Vec<Vec<Point>>, DrawError> {
    let stretches: Vec<_> = path.windows(2).map(|pair| Stretch::new([pair[0], pair[1]])).collect();
    let is_ring = path.first() == path.last();
    let mut rings = vec![Vec::new(); stretches.len()];
    for (index, &stretch) in stretches.iter().enumerate() {
        let following = (index + 1) % stretches.len();
        if index == 0 && !is_ring {
            rings[index].extend([stretch.beside(0, -half, -half)?, stretch.beside(0, -half, half)?]);
        }
        if following == 0 && !is_ring {
            rings[index].extend([stretch.beside(1, half, half)?, stretch.beside(1, half, -half)?]);
            continue;
        }
        // Rings that meet share their corners, so that rounding leaves no crack between them.
        let centre = stretch.ends[1];
        let [left, right] = [half, -half].map(|left| corners(stretch, stretches[following], left));
        let (left, right) = (left?, right?);
        rings[index].extend([left[0], centre, right[0]]);
        rings[following].extend([right[1], centre, left[1]]);
        let [before, after] = [stretch, stretches[following]].map(|at| plane::vector(at.ends[0], at.ends[1]));
        let turns_left = plane::cross(before, after) > 0;
        rings.push(if turns_left {
            vec![centre, right[1], right[0]]
        } else {
            vec![centre, left[0], left[1]]
        });
    }
    Ok(rings)
}

/// Where one face of the first stretch ends and that of the second begins: at a mitre, unless that
/// would be a spike or overrun a stretch.
fn corners(first: Stretch, second: Stretch, left: f64) -> Result<[Point; 2], DrawError> {
    let ([x0, y0], [x1, y1]) = (first.heading, second.heading);
    let (sine, cosine) = (x0 * y1 - y0 * x1, x0 * x1 + y0 * y1);
    let is_outside = sine * left <= 0.0;
    let mitre = (sine * left).abs() / (1.0 + cosine);
    let room = plane::length(first.ends).min(plane::length(second.ends)) / 2.0;
    let (fits, ahead) = if is_outside { (cosine >= -0.5, mitre) } else { (mitre < room, -mitre) };
    if fits {
        return Ok([first.beside(1, ahead, left)?; 2]);
    }
    let past = if is_outside { left.abs() } else { 0.0 };
    Ok([first.beside(1, past, left)?, second.beside(0, -past, left)?])
}
