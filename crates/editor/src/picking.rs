//! The editor's queries about a place or a part of the map.

use noisebox_map::{Bounds, Fixed, Point, SectorId, ThingId, VertexId};
use noisebox_rules::deep_water_line;
use noisebox_world::World;

pub fn vertex_near(world: &World, at: Point, reach: Fixed) -> Option<VertexId> {
    let map = world.map();
    let lines = world.space().blocks().lines_near(Bounds::around(at, reach));
    lines
        .flat_map(|line| [map[line].from, map[line].to])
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
