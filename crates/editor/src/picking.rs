//! The editor's queries about a place or a part of the map.

use noisebox_map::{Bounds, Fixed, LineId, Map, Point, SectorId, ThingId, VertexId};
use noisebox_rules::deep_water_line;
use noisebox_world::World;

pub fn vertex_near(map: &Map, at: Point, reach: Fixed) -> Option<VertexId> {
    let near = Bounds::around(at, reach);
    (map.lines.iter())
        .flat_map(|line| [line.from, line.to])
        .filter(|&vertex| near.contains(map[vertex]))
        .map(|vertex| (at.distance_to_segment([map[vertex]; 2]), vertex))
        .filter(|&(distance, _)| distance <= reach.to_f64())
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, vertex)| vertex)
}

/// The name of a map thing's kind, even if the map gives it by number.
pub fn kind_name(world: &World, thing: ThingId) -> Option<String> {
    let kind = &world.map().things.get(thing.index())?.kind;
    Some(world.level().info().kind(kind).map_or_else(|| kind.to_string(), |kind| kind.name.into()))
}

/// How deep Boom's water starts in a sector. `None` in a game that has none.
pub fn deep_water(world: &World, sector: SectorId) -> Option<Fixed> {
    let (map, rules) = (world.map(), world.level().rules());
    let floor = map.sectors.get(sector.index()).filter(|_| rules.has_control_lines())?.floor;
    Some(deep_water_line(map, rules, sector).map_or(Fixed::ZERO, |line| map[map[line].front].floor - floor))
}

/// All the lines of the free-standing wall or pillar that a line is a face of, if it is one.
pub fn free_standing_wall(world: &World, first: LineId) -> Option<Vec<LineId>> {
    /// A longer outline is more likely a building than a wall.
    const MOST_FACES: usize = 64;
    let map = world.map();
    let sector = map.lines.get(first.index())?.front;
    let mut faces = vec![first];
    while let Some(&last) = faces.last().filter(|&&last| map[last].to != map[first].from) {
        let follows = |line: &&LineId| map[**line].from == map[last].to && map[**line].back.is_none();
        faces
            .push(*world.space().lines_of(sector).iter().find(follows).filter(|_| faces.len() < MOST_FACES)?);
    }
    // The floor is on each line's right, so an outline that runs anticlockwise has it outside.
    let area = |&line: &LineId| {
        let [[from_x, from_y], [to_x, to_y]] = map.ends(line).map(Point::to_f64);
        from_x * to_y - to_x * from_y
    };
    (map[first].back.is_none() && faces.iter().map(area).sum::<f64>() > 0.0).then_some(faces)
}
