//! Control lines: Boom's scrollers and pushers take their direction and strength from a line.

use noisebox_map::{Blocks, Bounds, Fixed, Line, LineId, Map, Point};

use super::finish::edit;
use super::{DrawError, Edit, plane};

/// The void kept around a control sector, in units.
const MARGIN: i32 = 64;
/// How far its third corner is from its line, in units.
const DEPTH: i32 = 16;

/// Adds a small closed sector in free void at the edge of the map, and returns the wall of it that has
/// exactly this vector. No other number moves.
pub fn control_line(map: &mut Map, vector: Point) -> Result<LineId, DrawError> {
    let origin = Point::default();
    let [x, y] = plane::vector(origin, vector);
    if [x, y] == [0, 0] {
        return Err(DrawError::NoLength);
    }
    let to_right = if x.abs() >= y.abs() { [0, -x.signum()] } else { [y.signum(), 0] };
    let apex = plane::shifted(origin, to_right.map(|way| way * i128::from(Fixed::units(DEPTH).0)))?;
    let shape = [origin, vector, apex];
    let corners = place(map, shape).ok_or(DrawError::NoSpace)?;
    let first = LineId::new(map.lines.len());
    edit(map, |draft| {
        let sector = draft.add_plain_sector(None);
        let [a, b, c] = corners.map(|corner| draft.add_vertex(corner));
        for (from, to) in [(a, b), (b, c), (c, a)] {
            draft.add_line(Line { from, to, ..Line::default() }, [Some(sector), None], None);
        }
        Ok(Edit::default())
    })?;
    Ok(first)
}

/// Tries the map's southern edge first, so that control sectors gather in a row, then beyond each edge.
fn place(map: &Map, shape: [Point; 3]) -> Option<[Point; 3]> {
    let units = |Bounds { min, max }| [min.x.floor(), min.y.floor(), max.x.floor() + 1, max.y.floor() + 1];
    let [west, south, east, north] = units(map.bounds());
    let [left, bottom, right, top] = units(Bounds::of(shape));
    let (width, height) = (right - left, top - bottom);
    let clear = MARGIN + 1;
    let row = (west..east).step_by(MARGIN as usize / 2).map(|x| [x, south]);
    let beyond = [
        [west, south - height - 2 * clear],
        [west, north + clear],
        [west - width - clear, south],
        [east + clear, south],
    ];
    let blocks = Blocks::generate(map);
    row.chain(beyond).find_map(|[x, y]| {
        let by = [x - left, y - bottom].map(|units| i128::from(units) << 16);
        let [a, b, c] = shape.map(|corner| plane::shifted(corner, by).ok());
        let corners = [a?, b?, c?];
        let area = corners.map(|corner| Bounds::around(corner, Fixed::units(MARGIN)));
        let area = area.into_iter().reduce(Bounds::union)?;
        // It sticks out of the map's box, so if no line comes near it, all of it is void.
        let is_free = !blocks.lines_near(area).any(|line| area.overlaps(Bounds::of(map.ends(line))));
        is_free.then_some(corners)
    })
}
