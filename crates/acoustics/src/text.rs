//! A grid in the text notation, as a map.

use std::collections::BTreeMap;

use noisebox_grid::Terrain;
use noisebox_grid::text::Scene;
use noisebox_map::{Emission, Fixed, Line, Map, Point, Sector, SectorId, Thing, VertexId};
use noisebox_scenario::{GridError, GridSettings, Paint, at_most, limits};

/// The most squares along one axis that fit in a map.
const MAX_SIDE: usize = 1000;
/// Doom's tile. A monster fits through a gap of one such square.
const SQUARE: u16 = 64;

/// Rooms with the rock as their walls, and an emitter for each sound. Its run gives the text's frames.
pub fn from_text(text: &str) -> Result<(Map, GridSettings), GridError> {
    let scene: Scene = text.parse()?;
    let size @ [columns, rows, levels] = scene.size();
    for (what, count) in ["columns", "rows", "z-levels"].into_iter().zip(size) {
        at_most(what, count as usize, MAX_SIDE)?;
    }
    at_most("sounds", scene.sounds().len(), limits::MAX_SOUNDS as usize)?;

    let square = if size.iter().all(|&count| count as usize <= MAX_SIDE / 2) { SQUARE } else { SQUARE / 2 };
    let side = i32::from(square);
    let plan = Plan::of(&scene);
    let settings = GridSettings {
        square,
        covers: Some([Point::ZERO, Point::units(columns * side, rows * side)]),
        paint: slabs_as_paint(&scene, &plan, side),
        flat: levels == 1,
        open_edges: true,
        material: "rock".to_owned(),
        ..Default::default()
    };
    settings.validate()?;

    let emitter = |&([x, y, z], volume): &([i32; 3], u8)| Thing {
        kind: "emitter".into(),
        at: Point::units(x * side + side / 2, (rows - y) * side - side / 2),
        z: Fixed::units(z * side),
        emits: Some(Emission { volume, ..Default::default() }),
        ..Default::default()
    };
    // A flat grid has no ceiling, so its room may as well be high enough to walk in.
    let ceiling = if settings.flat { Sector::default().ceiling } else { Fixed::units(levels * side) };
    let mut map = Map {
        sectors: vec![Sector { ceiling, ..Default::default() }; plan.room_count],
        things: scene.sounds().iter().map(emitter).collect(),
        ..Default::default()
    };
    plan.add_walls(&mut map, side);
    Ok((map, settings))
}

/// The text seen from above, with its first row in the north.
struct Plan {
    columns: i32,
    rows: i32,
    /// Each square's room. A square that is rock on every z-level has none.
    rooms: Vec<Option<SectorId>>,
    room_count: usize,
}

impl Plan {
    fn of(scene: &Scene) -> Self {
        let [columns, rows, levels] = scene.size();
        let mut plan = Self { columns, rows, rooms: vec![None; (columns * rows) as usize], room_count: 0 };
        let has_air = |x, y| (0..levels).any(|z| !scene.square([x, y, z]).is_solid());
        for first in 0..columns * rows {
            let (room, mut next) = (SectorId::new(plan.room_count), vec![[first % columns, first / columns]]);
            while let Some([x, y]) = next.pop() {
                if let Some(index) =
                    plan.index(x, y).filter(|&index| plan.rooms[index].is_none() && has_air(x, y))
                {
                    (plan.rooms[index], plan.room_count) = (Some(room), room.index() + 1);
                    next.extend([[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
                }
            }
        }
        plan
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        ((0..self.columns).contains(&x) && (0..self.rows).contains(&y))
            .then(|| (y * self.columns + x) as usize)
    }

    fn room(&self, x: i32, y: i32) -> Option<SectorId> {
        self.rooms[self.index(x, y)?]
    }

    /// One line for each straight stretch of a room's edge, running clockwise.
    fn add_walls(&self, map: &mut Map, side: i32) {
        // The way out of a square, the way along that edge, and the corner that the edge starts at.
        const EDGES: [[[i32; 2]; 3]; 4] = [
            [[0, -1], [1, 0], [0, 0]],
            [[1, 0], [0, 1], [1, 0]],
            [[0, 1], [-1, 0], [1, 1]],
            [[-1, 0], [0, -1], [0, 1]],
        ];
        let mut numbers = BTreeMap::new();
        for (x, y) in (0..self.rows).flat_map(|y| (0..self.columns).map(move |x| (x, y))) {
            let Some(front) = self.room(x, y) else { continue };
            for [out, along, corner] in EDGES {
                let has_edge = |step: i32| {
                    let [x, y] = [x + along[0] * step, y + along[1] * step];
                    self.room(x, y).is_some() && self.room(x + out[0], y + out[1]).is_none()
                };
                if !has_edge(0) || has_edge(-1) {
                    continue;
                }
                let length = (1..).find(|&step| !has_edge(step)).unwrap_or(1);
                let [from, to] = [0, length].map(|step| {
                    let [x, y] = [x + corner[0] + along[0] * step, y + corner[1] + along[1] * step];
                    *numbers.entry([x, y]).or_insert_with(|| {
                        map.vertices.push(Point::units(x * side, (self.rows - y) * side));
                        VertexId::new(map.vertices.len() - 1)
                    })
                });
                map.lines.push(Line { from, to, front, ..Default::default() });
            }
        }
    }
}

/// Rock with air above or below it, which a map cannot hold. Each run along a row is joined to the same run in the row
/// before.
fn slabs_as_paint(scene: &Scene, plan: &Plan, side: i32) -> Vec<Paint> {
    let [columns, rows, levels] = scene.size();
    let mut paint = Vec::new();
    for z in 0..levels {
        let is_rock = |x, y| plan.room(x, y).is_some() && scene.square([x, y, z]).is_solid();
        // Where the run that starts at a square ends.
        let run = |x: i32, y: i32| {
            (is_rock(x, y) && !is_rock(x - 1, y)).then(|| (x..).find(|&x| !is_rock(x, y)))?
        };
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            if let Some(end) = run(x, y).filter(|&end| run(x, y - 1) != Some(end)) {
                let below = (y..rows).find(|&y| run(x, y) != Some(end)).unwrap_or(rows);
                let height = |level: i32| Some(Fixed::units(level * side));
                paint.push(Paint {
                    from: Point::units(x * side, (rows - below) * side),
                    to: Point::units(end * side, (rows - y) * side),
                    bottom: height(z),
                    top: height(z + 1),
                    solid: "rock".to_owned(),
                    ..Default::default()
                });
            }
            if paint.len() > GridSettings::MAX_PAINT {
                return paint;
            }
        }
    }
    paint
}
