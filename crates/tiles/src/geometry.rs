//! Sectors and lines for a plan's floors, doors and walls.

use std::collections::BTreeMap;

use noisebox_map::{Fixed, Line, Map, Sector, SectorId, VertexId};
use noisebox_rules::{Purpose, Rules, Trigger};
use noisebox_scenario::{TilePlace, Tiles};

use crate::plan::{Fill, Plan};

/// How many tiles thick a wall may be and still pass sound.
const THICKEST: i32 = 4;

/// The way out of a tile, the way along that edge going clockwise, and the corner that the edge starts at.
const EDGES: [[[i32; 2]; 3]; 4] = [
    [[0, -1], [1, 0], [0, 0]],
    [[1, 0], [0, 1], [1, 0]],
    [[0, 1], [-1, 0], [1, 1]],
    [[-1, 0], [0, -1], [0, 1]],
];

fn moved(at: TilePlace, by: [i32; 2], times: i32) -> TilePlace {
    [at[0] + by[0] * times, at[1] + by[1] * times]
}

/// What is on the far side of an edge.
#[derive(Clone, Copy, PartialEq)]
enum Beyond<'a> {
    Wall(&'a str),
    Sector(SectorId),
}

/// `transmission` gives the percentage that a material passes.
pub fn geometry(plan: &Plan, rules: &Rules, transmission: &dyn Fn(&str) -> u8) -> Map {
    let mut map = Map::default();
    let sectors = add_sectors(plan, &mut map);
    let sector = |at| sectors[plan.index(at)?];
    let is_door = |id: SectorId, map: &Map| map[id].heights().is_shut();
    let door = rules.line_for(Purpose::ManualDoor, Trigger::Use, true);
    let mut vertices = BTreeMap::new();
    for (at, [out, along, corner]) in plan.places().flat_map(|at| EDGES.map(|edge| (at, edge))) {
        let edge = |step: i32| {
            let here = moved(at, along, step);
            let beyond = || {
                sector(moved(here, out, 1))
                    .map_or_else(|| Beyond::Wall(wall(plan, here, out, transmission)), Beyond::Sector)
            };
            sector(here).map(|front| (front, beyond()))
        };
        let Some(first @ (front, beyond)) = edge(0).filter(|&first| edge(-1) != Some(first)) else {
            continue;
        };
        let mut line = match beyond {
            Beyond::Wall(material) => Line { material: material.into(), ..Line::default() },
            // Each border is drawn from one side, and a door is behind its lines.
            Beyond::Sector(back) if (is_door(front, &map), front) < (is_door(back, &map), back) => {
                Line { back: Some(back), ..Line::default() }
            }
            Beyond::Sector(_) => continue,
        };
        if let Some(door) = door.filter(|_| line.back.is_some_and(|back| is_door(back, &map))) {
            door.apply(&mut line, 0);
        }
        let length = (1..).find(|&step| edge(step) != Some(first)).unwrap_or(1);
        let [from, to] = [0, length].map(|step| {
            let corner = moved(moved(at, corner, 1), along, step);
            *vertices.entry(corner).or_insert_with(|| {
                map.vertices.push(Tiles::corner(corner));
                VertexId::new(map.vertices.len() - 1)
            })
        });
        map.lines.push(Line { from, to, front, ..line });
    }
    map
}

/// The material of the wall beside a tile. A map keeps only a wall's two faces, so a tighter core takes their place.
fn wall<'a>(plan: &Plan<'a>, at: TilePlace, out: [i32; 2], transmission: &dyn Fn(&str) -> u8) -> &'a str {
    let layers = (1..=THICKEST + 1).map_while(|depth| match plan.fill(moved(at, out, depth)) {
        Fill::Wall(material) => Some(material),
        _ => None,
    });
    let layers: Vec<_> = layers.collect();
    let tightest = layers.iter().copied().min_by_key(|material| transmission(material)).unwrap_or_default();
    let is_core =
        transmission(tightest) < transmission(layers[layers.len() - 1]) && layers.len() <= THICKEST as usize;
    if is_core { tightest } else { layers[0] }
}

/// Adds a sector for each patch of like tiles, and gives each tile's.
fn add_sectors(plan: &Plan, map: &mut Map) -> Vec<Option<SectorId>> {
    let mut sectors = vec![None; plan.places().count()];
    for (index, first) in plan.places().enumerate() {
        let fill = plan.fill(first);
        map.sectors.push(match fill {
            _ if sectors[index].is_some() => continue,
            Fill::Wall(_) => continue,
            Fill::Floor(step_volume) => Sector { step_volume, ..Sector::default() },
            Fill::Door(material) => {
                Sector { ceiling: Fixed::ZERO, ceiling_material: material.into(), ..Sector::default() }
            }
        });
        let mut next = vec![first];
        while let Some(at) = next.pop() {
            if let Some(index) =
                plan.index(at).filter(|&index| sectors[index].is_none() && plan.fill(at) == fill)
            {
                sectors[index] = Some(SectorId::new(map.sectors.len() - 1));
                next.extend(EDGES.map(|[out, ..]| moved(at, out, 1)));
            }
        }
    }
    sectors
}
