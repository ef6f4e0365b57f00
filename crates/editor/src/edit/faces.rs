//! The two faces of a drawn wall, each of which takes its material from its own sector.

use noisebox_map::{Fixed, LineId, Point, SectorId};
use noisebox_world::World;

/// Map units behind a wall at which its far side is looked for.
const DEPTHS: [i32; 4] = [8, 16, 24, 32];

/// The far faces of a sector's thin walls, where they are of another material than its own. Ascending.
pub fn far_faces(world: &World, sector: SectorId) -> Vec<LineId> {
    let (map, space, usual) = (world.map(), world.space(), &world.scenario().grid.material);
    let Some(own) = map.sectors.get(sector.index()).map(|sector| &sector.wall_material) else {
        return Vec::new();
    };
    let is_wall = |&line: &LineId| map[line].back.is_none();
    let differs = |&line: &LineId| {
        let names = [&map[line].material, &map[map[line].front].wall_material, usual];
        names.into_iter().find(|name| !name.is_empty()) != Some(if own.is_empty() { usual } else { own })
    };
    let behind = |line: LineId| {
        let [[ax, ay], [bx, by]] = map.ends(line).map(Point::to_f64);
        let length = libm::hypot(bx - ax, by - ay);
        let beyond = DEPTHS.into_iter().find_map(|depth| {
            let out = f64::from(depth) / length;
            let [x, y] = [(ax + bx) / 2.0 - (by - ay) * out, (ay + by) / 2.0 + (bx - ax) * out];
            let point = Point::from([Fixed::from_f64(x)?, Fixed::from_f64(y)?]);
            space.sector_containing(map, point).map(|_| point)
        })?;
        space.nearest_line(map, beyond, Fixed::units(DEPTHS[0] + 1))
    };
    let near = space.lines_of(sector).iter().copied().filter(is_wall);
    let mut faces: Vec<_> = near.filter_map(behind).filter(is_wall).filter(differs).collect();
    faces.sort_unstable();
    faces.dedup();
    faces
}
