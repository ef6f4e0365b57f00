//! Tiny maps, and a runner on one.

use noisebox_footsteps::Sound;
use noisebox_map::{Fixed, Heights, Line, Map, Point, Sector, SectorId, Space, Thing, ThingId, VertexId};
use noisebox_runner::{Frame, Runner};
use serde_json::{Value, from_value, json};

pub struct Scene {
    pub map: Map,
    pub space: Space,
    pub heights: Vec<Heights>,
    pub runner: Runner,
}

/// One sector, 512 units high, inside clockwise corners.
pub fn room(corners: &[[i32; 2]]) -> Map {
    let mut map = Map::default();
    map.sectors.push(Sector { ceiling: Fixed::units(512), ..Sector::default() });
    outline(&mut map, corners, SectorId(0), None);
    map
}

pub fn field() -> Map {
    room(&rectangle([-4000, -4000], [4000, 4000]))
}

/// The field with a second sector in it. Its lines are numbered from 4, starting on the west side.
pub fn field_with(corners: &[[i32; 2]], sector: Value) -> Map {
    let mut map = field();
    map.sectors.push(from_value(sector).unwrap());
    outline(&mut map, corners, SectorId(1), Some(SectorId(0)));
    map
}

pub fn rectangle([west, south]: [i32; 2], [east, north]: [i32; 2]) -> [[i32; 2]; 4] {
    [[west, south], [west, north], [east, north], [east, south]]
}

pub fn outline(map: &mut Map, corners: &[[i32; 2]], front: SectorId, back: Option<SectorId>) {
    let first = map.vertices.len();
    map.vertices.extend(corners.iter().map(|&[x, y]| Point::units(x, y)));
    for index in 0..corners.len() {
        let [from, to] = [index, (index + 1) % corners.len()].map(|corner| VertexId::new(first + corner));
        map.lines.push(Line { from, to, front, back, ..Line::default() });
    }
}

/// The frame and the call of every sound.
pub fn sounds(frames: &[Frame]) -> Vec<(usize, Sound)> {
    let calls = frames.iter().enumerate();
    calls.flat_map(|(index, frame)| frame.sounds().map(move |(sound, _)| (index, sound))).collect()
}

/// The FOG of every take-off.
pub fn fogs(frames: &[Frame]) -> Vec<u16> {
    frames.iter().filter_map(Frame::take_off).map(|take_off| take_off.fog).collect()
}

impl Scene {
    /// A runner at the map's origin, facing east.
    pub fn new(mut map: Map, runs: Value) -> Self {
        let thing: Thing = from_value(json!({"kind": "runner", "at": [0, 0], "runs": runs})).unwrap();
        map.things.push(thing.clone());
        noisebox_scenario::validate_runners(&map).unwrap();
        let space = Space::new(&map);
        let heights: Vec<_> = map.sectors.iter().map(Sector::heights).collect();
        let runner = Runner::new(ThingId(0), &thing, &map, &space, &heights, 1);
        Self { map, space, heights, runner }
    }

    pub fn driven(map: Map, drive: Value) -> Self {
        let mut scene = Self::new(map, json!({}));
        scene.drive(drive);
        scene
    }

    pub fn drive(&mut self, drive: Value) {
        self.runner.drive(&from_value(drive).unwrap());
    }

    pub fn frame(&mut self) -> Frame {
        self.runner.frame(&self.map, &self.space, &self.heights)
    }

    pub fn run(&mut self, frames: usize) -> Vec<Frame> {
        (0..frames).map(|_| self.frame()).collect()
    }

    /// Runs some frames, and gives the last.
    pub fn after(&mut self, frames: usize) -> Frame {
        self.run(frames)[frames - 1]
    }

    pub fn at(&self) -> [f64; 2] {
        self.runner.position().to_f64()
    }
}
