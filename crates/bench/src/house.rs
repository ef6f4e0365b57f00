//! The three-dimensional workload: rooms with thin walls of several materials, doors that move, and creatures.

use std::sync::Arc;

use noisebox_acoustics::{Acoustics, Presence};
use noisebox_map::{Fixed, Heights, Line, Map, Point, Sector, SectorId, Space, ThingId, VertexId};
use noisebox_scenario::GridSettings;

use crate::field::Random;

/// From one room to the next, in map units. A room is 8 by 8 by 4 squares, less its walls.
const PITCH: i32 = 256;
const WALL: i32 = 16;
const DOORWAY: [i32; 2] = [88, 152];
const CREATURES: u32 = 200;

pub struct House {
    pub acoustics: Acoustics,
    rooms: i32,
    heights: Vec<Heights>,
    random: Random,
    steps: i32,
}

/// A square of rooms, each joined to its neighbours by doorways. The rooms are the first sectors.
pub fn plan(rooms: i32) -> Map {
    let mut map = Map::default();
    let room = |x: i32, y: i32| SectorId((y * rooms + x) as u32);
    for index in 0..rooms * rooms {
        let material = ["", "brick", "wood", "", "glass"][index as usize % 5];
        map.sectors.push(Sector { wall_material: material.to_owned(), ..Default::default() });
    }
    for (x, y, turned) in
        (0..2 * rooms * rooms).map(|index| (index / 2 % rooms, index / 2 / rooms, index % 2 == 1))
    {
        // The east and west walls, or the same mirrored as the north and south ones.
        let line = |map: &mut Map, ends: [[i32; 2]; 2], front, back| {
            let ends = if turned { [ends[1], ends[0]].map(|[u, v]| [v, u]) } else { ends };
            let from = map.vertices.len() as u32;
            map.vertices.extend(ends.map(|[u, v]| Point::units(x * PITCH + u, y * PITCH + v)));
            map.lines.push(Line {
                from: VertexId(from),
                to: VertexId(from + 1),
                front,
                back,
                ..Default::default()
            });
        };
        let (here, along, inner, [near, far]) =
            (room(x, y), if turned { y } else { x }, PITCH - WALL, DOORWAY);
        if along == 0 {
            line(&mut map, [[0, 0], [0, inner]], here, None);
        }
        if along == rooms - 1 {
            line(&mut map, [[inner, inner], [inner, 0]], here, None);
            continue;
        }
        let (next, door) =
            (if turned { room(x, y + 1) } else { room(x + 1, y) }, SectorId::new(map.sectors.len()));
        map.sectors.push(Sector {
            ceiling: Fixed::units(96),
            ceiling_material: "wood".to_owned(),
            ..Default::default()
        });
        for (low, high, back) in [(0, near, None), (near, far, Some(door)), (far, inner, None)] {
            line(&mut map, [[inner, high], [inner, low]], here, back);
            line(&mut map, [[PITCH, low], [PITCH, high]], next, back);
        }
        line(&mut map, [[PITCH, near], [inner, near]], door, None);
        line(&mut map, [[inner, far], [PITCH, far]], door, None);
    }
    map
}

impl House {
    pub fn new(rooms: i32) -> Self {
        let map = Arc::new(plan(rooms));
        let heights = map.sectors.iter().map(Sector::heights).collect();
        let space = Arc::new(Space::new(&map));
        let acoustics =
            Acoustics::new(map, space, &GridSettings::default()).expect("the materials are built in");
        Self { acoustics, rooms, heights, random: Random(3), steps: 0 }
    }

    /// Moves a door and every creature, makes some sounds of volume 15, and steps.
    pub fn step(&mut self, sounds: u32) -> usize {
        self.steps += 1;
        let rooms = self.rooms;
        let doors = &mut self.heights[(rooms * rooms) as usize..];
        doors[(self.steps / 24) as usize % doors.len()].ceiling =
            Fixed::units((self.steps % 24 - 11).abs() * 8);
        self.acoustics.follow(&self.heights);

        let place =
            |random: &mut Random| [(); 2].map(|()| random.below(rooms) * PITCH + 24 + random.below(128));
        self.acoustics.set_bodies((0..CREATURES).map(|creature| {
            let [x, y] = place(&mut Random(creature.into()));
            let at = Point::units(x + (self.steps % 16 - 8).abs() * 8, y);
            let (radius, height) = (Fixed::units(20), Fixed::units(56));
            Presence { thing: ThingId(creature), at, z: Fixed::ZERO, radius, height, body: None, ears: true }
        }));
        for _ in 0..sounds {
            let [x, y] = place(&mut self.random);
            self.acoustics.emit(Point::units(x, y), Fixed::units(40), 15, 0).expect("it is inside a room");
        }
        self.acoustics.step().len()
    }
}
