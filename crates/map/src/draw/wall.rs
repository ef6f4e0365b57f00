//! Drawing a wall: a thin solid along a path.

use super::finish::edit;
use super::paint::{carve, limited};
use super::plane::{self, Segment};
use super::{DrawError, Edit};
use crate::{Fixed, Map, Point, VertexId};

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

    /// The whole point so far ahead of one end, and so far to its left.
    fn beside(self, end: usize, ahead: f64, left: f64) -> Result<Point, DrawError> {
        let ([x, y], [east, north]) = (self.ends[end].to_f64(), self.heading);
        let whole = |at: f64| Fixed::from_f64(libm::floor(at + 0.5)).ok_or(DrawError::OutOfRange);
        Ok(Point::new(whole(x + east * ahead - north * left)?, whole(y + north * ahead + east * left)?))
    }
}

/// Clockwise rings whose union is the wall: one for each stretch, and one outside each bend.
fn rings(path: &[Point], half: f64) -> Result<Vec<Vec<Point>>, DrawError> {
    let stretches: Vec<_> = path.windows(2).map(|pair| Stretch::new([pair[0], pair[1]])).collect();
    let is_ring = path.first() == path.last();
    let mut rings = Vec::new();
    for (index, &stretch) in stretches.iter().enumerate() {
        let ends_free = [index == 0, index + 1 == stretches.len()].map(|is_end| is_end && !is_ring);
        let mut ring = Vec::new();
        for (end, outward) in [(0, -half), (1, half)] {
            let past = if ends_free[end] { outward } else { 0.0 };
            ring.push(stretch.beside(end, past, outward)?);
            // Rings that meet at a bend share this point, so that rounding leaves no crack between them.
            ring.extend((!ends_free[end]).then_some(stretch.ends[end]));
            ring.push(stretch.beside(end, past, -outward)?);
        }
        rings.push(ring);
        if !ends_free[1] {
            rings.push(bend(stretch, stretches[(index + 1) % stretches.len()], half)?);
        }
    }
    Ok(rings)
}

/// A mitre, squared off if the path turns by more than a right angle.
fn bend(first: Stretch, second: Stretch, half: f64) -> Result<Vec<Point>, DrawError> {
    let ([x0, y0], [x1, y1]) = (first.heading, second.heading);
    let (sine, cosine) = (x0 * y1 - y0 * x1, x0 * x1 + y0 * y1);
    let outside = if sine > 0.0 { -half } else { half };
    let mut ring = vec![first.ends[1], first.beside(1, 0.0, outside)?];
    if cosine >= 0.0 {
        ring.push(first.beside(1, half * sine.abs() / (1.0 + cosine), outside)?);
    } else {
        ring.extend([first.beside(1, half, outside)?, second.beside(0, -half, outside)?]);
    }
    ring.push(second.beside(0, 0.0, outside)?);
    if sine > 0.0 {
        ring.reverse();
    }
    Ok(ring)
}
