//! The lines and things along a ray (`P_PathTraverse`).

use noisebox_map::{Fixed, LineId, Point, Ray};
use noisebox_rules::ActorFlag;

use crate::geometry::Geometry;
use crate::state::{Actor, Things};

/// The engine gives up after this many cells.
const MAX_CELLS: usize = 64;

#[derive(Clone, Copy)]
pub enum Intercept<'a> {
    Line(LineId),
    Thing(&'a Actor),
}

/// The ray as it is cast, and what it meets, nearest first, each with its fraction of the way. Only shootable
/// things are listed, and only if `things` is given.
pub fn traverse<'a>(
    geometry: Geometry,
    things: Option<&'a Things>,
    from: Point,
    to: Point,
) -> (Ray, Vec<(Fixed, Intercept<'a>)>) {
    let Geometry { data, work, .. } = geometry;
    let (ray, mut met) = (data.ray_through_cells(from, to), Vec::<(Fixed, Intercept)>::new());
    let mut add = |fraction: Fixed, intercept: Intercept<'a>| {
        let index = met.partition_point(|earlier| earlier.0 <= fraction);
        let mut ties = met[..index].iter().rev().take_while(|earlier| earlier.0 == fraction);
        let is_new = |tie: &(Fixed, Intercept)| !matches!((tie.1, intercept), (Intercept::Line(one), Intercept::Line(other)) if one == other);
        if work.spend(met.len()) && ties.all(is_new) {
            met.insert(index, (fraction, intercept));
        }
    };
    let thing_crossing = |actor: &Actor| {
        // The engine tests the diagonal of the box that lies most across the ray.
        let has_positive_slope = (ray.delta.x.0 ^ ray.delta.y.0) > 0;
        let corner = Point::new(actor.radius, if has_positive_slope { -actor.radius } else { actor.radius });
        let diagonal = Ray::between(actor.at - corner, actor.at + corner);
        let crosses = actor.is(ActorFlag::Shootable)
            && ray.has_behind_finely(diagonal.start) != ray.has_behind_finely(diagonal.end());
        if crosses { data.fraction_along(ray, diagonal) } else { None }
    };
    if data.is_drawn {
        // Which things the engine misses depends on where a node builder would put the cells, so none is missed.
        data.crossings(ray, work).for_each(|(fraction, line)| add(fraction, Intercept::Line(line)));
        let reach = ray.delta.x.abs().max(ray.delta.y.abs());
        for actor in things.filter(|things| work.spend(1 + things.count())).into_iter().flat_map(Things::iter)
        {
            if let Some(fraction) = actor.overlaps(from, reach).then(|| thing_crossing(actor)).flatten() {
                add(fraction, Intercept::Thing(actor));
            }
        }
        return (ray, met);
    }
    for cell in cells_along(ray, data.blockmap().origin()) {
        for &line in work.scan(data.lines_in(cell)) {
            if let Some(fraction) = data.crossing(ray, line) {
                add(fraction, Intercept::Line(line));
            }
        }
        for actor in things.into_iter().flat_map(|things| things.in_cell(cell, work)) {
            if let Some(fraction) = thing_crossing(actor) {
                add(fraction, Intercept::Thing(actor));
            }
        }
    }
    (ray, met)
}

/// The lines along a ray, nearest first.
pub fn lines_along(
    geometry: Geometry,
    from: Point,
    to: Point,
) -> impl Iterator<Item = (Fixed, LineId)> + use<> {
    let met: Vec<(Fixed, Intercept<'static>)> = traverse(geometry, None, from, to).1;
    met.into_iter().filter_map(|(fraction, intercept)| match intercept {
        Intercept::Line(line) => Some((fraction, line)),
        Intercept::Thing(_) => None,
    })
}

/// The cells that the engine steps through. Near a corner it can lose its way, and then reads no more.
fn cells_along(ray: Ray, origin: Point) -> impl Iterator<Item = [i32; 2]> {
    let [start, end] = [ray.start - origin, ray.end() - origin].map(|point| [point.x, point.y]);
    let [first, last] = [start, end].map(|point| point.map(|part| part.0 >> 23));
    let steps = [0, 1].map(|axis| (last[axis] - first[axis]).signum());
    // For each axis: where the ray is on the other one at the next edge of a cell, and how that changes per cell.
    let mut marks = [0, 1].map(|axis| {
        let (within, across) = (Fixed((start[axis] >> 7).0 & 0xffff), 1 - axis);
        let slope = (end[across] - start[across]).over((end[axis] - start[axis]).abs());
        let (to_edge, slope) = match steps[axis] {
            1 => (Fixed::ONE - within, slope),
            -1 => (within, slope),
            _ => (Fixed::ONE, Fixed::units(256)),
        };
        ((start[across] >> 7) + to_edge.times(slope), slope)
    });
    let next = move |&cell: &[i32; 2]| {
        let axis = (0..2).find(|&axis| cell != last && marks[axis].0.floor() == cell[1 - axis])?;
        let (mut cell, slope) = (cell, marks[axis].1);
        marks[axis].0 += slope;
        cell[axis] += steps[axis];
        Some(cell)
    };
    std::iter::successors(Some(first), next).take(MAX_CELLS)
}
