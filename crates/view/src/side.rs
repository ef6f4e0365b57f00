//! The world from the south: a cut from west to east through the map's first thing.

use noisebox_map::{Fixed, Heights, LineFlag, Point, SectorId, ThingId};
use noisebox_rules::deep_water_line;
use noisebox_world::World;
use serde::Serialize;

/// How high a current is drawn over a dry floor.
const WAIST: Fixed = Fixed::units(48);

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SideView {
    /// From west to east.
    pub stretches: Vec<Stretch>,
    /// How far east each ladder is.
    pub ladders: Vec<f64>,
    pub bodies: Vec<Silhouette>,
}

/// Where the cut runs through one sector.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Stretch {
    pub sector: SectorId,
    pub west: f64,
    pub east: f64,
    pub floor: Fixed,
    pub ceiling: Fixed,
    /// The height of its water's surface, or of its floor if it is dry.
    pub surface: Fixed,
    /// The heights at which a wind and a current are drawn: where each can push a player.
    pub wind: [Fixed; 2],
    pub current: [Fixed; 2],
}

/// A thing in a sector that the cut runs through.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Silhouette {
    pub thing: ThingId,
    /// The height of its feet.
    pub z: Fixed,
    pub height: Fixed,
}

pub fn side_view(world: &World) -> SideView {
    let (map, level) = (world.map(), world.level());
    let Some(y) = map.things.first().map(|thing| thing.at.y) else { return SideView::default() };
    let crossing = |line| {
        let [[from_x, from_y], [to_x, to_y]] = map.ends(line).map(Point::to_f64);
        let y = y.to_f64();
        ((from_y <= y) != (to_y <= y)).then(|| from_x + (to_x - from_x) * (y - from_y) / (to_y - from_y))
    };
    let mut crossings: Vec<_> = map.line_ids().filter_map(crossing).collect();
    crossings.sort_by(f64::total_cmp);

    let stretch = |(&west, &east): (&f64, &f64)| {
        let middle = Point::new(Fixed::from_f64(west.midpoint(east))?, y);
        let sector = world.space().sector_containing(map, middle)?;
        let heights = level.heights()[sector.index()];
        let control = deep_water_line(map, level.rules(), sector).map(|line| map[line].front);
        let surface = control
            .map_or(heights.floor + map[sector].water, |control| level.heights()[control.index()].floor);
        let Heights { floor, ceiling } = heights;
        let surface = surface.min(ceiling).max(floor);
        let (wind, current) = ([surface, ceiling], [floor, surface.max(floor + WAIST).min(ceiling)]);
        Some(Stretch { sector, west, east, floor, ceiling, surface, wind, current })
    };
    let stretches: Vec<_> = crossings.iter().zip(crossings.iter().skip(1)).filter_map(stretch).collect();
    let bodies = (level.things())
        .filter(|actor| stretches.iter().any(|stretch| stretch.sector == actor.sector))
        .map(|actor| {
            // A runner's height changes as it ducks.
            let runner = world.runners().iter().find(|runner| runner.id() == actor.id);
            Silhouette {
                thing: actor.id,
                z: actor.z,
                height: runner.map_or(actor.height, |runner| runner.height()),
            }
        })
        .collect();
    let ladders = map
        .line_ids()
        .filter(|&line| map[line].flags.contains(LineFlag::Ladder))
        .filter_map(crossing)
        .collect();
    SideView { stretches, ladders, bodies }
}
