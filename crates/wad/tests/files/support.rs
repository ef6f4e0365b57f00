//! Tiny maps, and WADs taken apart and put together without the code under test.

use noisebox_map::{Child, Line, Map, Point, Sector, SectorId, Thing, ThingKind, VertexId};
use noisebox_wad::{File, Game, Imported, export};

#[derive(Clone, Debug, PartialEq)]
pub struct Lumps(pub Vec<(String, Vec<u8>)>);

impl Lumps {
    pub fn new(lumps: &[(&str, &[u8])]) -> Self {
        Self(lumps.iter().map(|&(name, bytes)| (name.to_owned(), bytes.to_vec())).collect())
    }

    pub fn parse(wad: &[u8]) -> Self {
        let wad = crustywad::Wad::from_bytes(wad).unwrap();
        Self(wad.lumps().iter().map(|lump| (lump.name().to_owned(), wad.lump_data(lump).to_vec())).collect())
    }

    pub fn of(map: &Map, game: Game) -> Self {
        Self::parse(&export(map, game, None).unwrap().bytes)
    }

    pub fn names(&self) -> Vec<&str> {
        self.0.iter().map(|(name, _)| name.as_str()).collect()
    }

    pub fn lump(&mut self, name: &str) -> &mut Vec<u8> {
        &mut self.0.iter_mut().find(|(each, _)| each == name).unwrap().1
    }

    pub fn and(mut self, name: &str, bytes: &[u8]) -> Self {
        self.0.push((name.to_owned(), bytes.to_vec()));
        self
    }

    /// Sets the 16-bit word at a byte offset.
    pub fn with(mut self, name: &str, at: usize, word: u16) -> Self {
        self.lump(name)[at..at + 2].copy_from_slice(&word.to_le_bytes());
        self
    }

    pub fn wad(&self) -> Vec<u8> {
        let (mut data, mut directory) = (Vec::<u8>::new(), Vec::new());
        for (name, bytes) in &self.0 {
            directory.extend(longs(&[12 + data.len(), bytes.len()]));
            directory.extend(format!("{name:\0<8}").bytes());
            data.extend(bytes);
        }
        [b"PWAD".to_vec(), longs(&[self.0.len(), 12 + data.len()]), data, directory].concat()
    }

    pub fn file(&self) -> File {
        File::open(self.wad()).unwrap()
    }

    pub fn read(&self, game: Game) -> Imported {
        first_map(self.wad(), game)
    }
}

pub fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_le_bytes()).collect()
}

pub fn first_map(bytes: Vec<u8>, game: Game) -> Imported {
    let file = File::open(bytes).unwrap();
    file.map(&file.maps()[0].name, game).unwrap()
}

pub fn messages(imported: &Imported) -> Vec<&str> {
    imported.problems.iter().map(|problem| problem.message.as_str()).collect()
}

#[track_caller]
pub fn assert_says(messages: &[impl AsRef<str> + std::fmt::Debug], words: &str) {
    assert!(messages.iter().any(|message| message.as_ref().contains(words)), "no {words:?} in {messages:#?}");
}

pub fn thing(number: i32, x: i32, y: i32) -> Thing {
    Thing { kind: ThingKind::Number(number), at: Point::units(x, y), ..Thing::default() }
}

pub fn line(from: u32, to: u32, front: u32, back: Option<u32>) -> Line {
    Line {
        from: VertexId(from),
        to: VertexId(to),
        front: SectorId(front),
        back: back.map(SectorId),
        ..Line::default()
    }
}

/// Rooms 128 units square, from west to east, with a player in the first facing east. Line 3n is room n's
/// west side, from south to north, and lines 3n + 1 and 3n + 2 are its north and south walls.
pub fn rooms(count: u32) -> Map {
    let mut map = Map { things: vec![thing(1, 32, 64)], ..Map::default() };
    map.vertices = (0..=count as i32).flat_map(|n| [0, 128].map(|y| Point::units(128 * n, y))).collect();
    for room in 0..count {
        let corner = 2 * room;
        map.sectors.push(Sector::default());
        map.lines.push(line(corner, corner + 1, room, room.checked_sub(1)));
        map.lines.push(line(corner + 1, corner + 3, room, None));
        map.lines.push(line(corner + 2, corner, room, None));
    }
    map.lines.push(line(2 * count + 1, 2 * count, count - 1, None));
    map
}

/// Makes a two-sided line two one-sided ones, back to back.
pub fn wall_off(map: &mut Map, index: usize) {
    let wall = &mut map.lines[index];
    let other = line(wall.to.0, wall.from.0, wall.back.take().unwrap().0, None);
    map.lines.push(other);
}

/// The sector that a map's nodes give for a point.
pub fn sector_by_nodes(map: &Map, at: Point) -> SectorId {
    let built = map.built.as_ref().unwrap();
    let mut child = built.root().unwrap();
    loop {
        match child {
            Child::Subsector(leaf) => return built.subsectors[leaf as usize].0,
            Child::Node(node) => {
                let node = built.nodes[node as usize];
                let ([x, y], [start_x, start_y], [dx, dy]) = (at.to_f64(), node.0.to_f64(), node.1.to_f64());
                child = node.2[usize::from((y - start_y) * dx >= (x - start_x) * dy)];
            }
        }
    }
}

pub const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/files");

pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{SAMPLES}/{name}")).unwrap()
}
