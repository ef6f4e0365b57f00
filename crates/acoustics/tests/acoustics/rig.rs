//! Tiny maps, and ways to run the grid on them.

use std::sync::Arc;

use noisebox_acoustics::{Acoustics, GridView, Heard, Presence};
use noisebox_map::{Body, Fixed, Heights, Line, Map, Point, Sector, SectorId, Space, ThingId, VertexId};
use noisebox_scenario::GridSettings;
use proptest::test_runner::{Config, RngSeed};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

pub fn add_line(map: &mut Map, ends: [Point; 2], front: usize, back: Option<usize>) {
    let first = map.vertices.len() as u32;
    map.vertices.extend(ends);
    let (from, to) = (VertexId(first), VertexId(first + 1));
    map.lines.push(Line {
        from,
        to,
        front: SectorId::new(front),
        back: back.map(SectorId::new),
        ..Default::default()
    });
}

/// Sectors side by side from x = 0, each as long as given, all `width` wide and 128 high.
pub fn row(lengths: &[i32], width: i32) -> Map {
    let mut map = Map { sectors: vec![Sector::default(); lengths.len()], ..Default::default() };
    add_line(&mut map, [Point::units(0, 0), Point::units(0, width)], 0, None);
    let mut west = 0;
    for (sector, length) in lengths.iter().enumerate() {
        let east = west + length;
        let corners = [(west, width), (east, width), (east, 0), (west, 0)].map(|(x, y)| Point::units(x, y));
        for side in 0..3 {
            let back = (side == 1 && sector + 1 < lengths.len()).then_some(sector + 1);
            add_line(&mut map, [corners[side], corners[side + 1]], sector, back);
        }
        west = east;
    }
    map
}

/// Two rooms with a shut door 8 units thick between them, which holds no square's centre.
pub fn rooms_with_door() -> Map {
    let mut map = row(&[124, 8, 124], 128);
    map.sectors[1].ceiling = Fixed::ZERO;
    map
}

pub fn heights(map: &Map) -> Vec<Heights> {
    map.sectors.iter().map(Sector::heights).collect()
}

pub fn lay(map: &Map, settings: &GridSettings) -> Acoustics {
    Acoustics::new(Arc::new(map.clone()), Arc::new(Space::new(map)), settings).unwrap()
}

pub fn without_echo() -> GridSettings {
    GridSettings { echo: false, ..Default::default() }
}

pub fn shout(acoustics: &mut Acoustics, x: i32, y: i32, volume: u8) {
    acoustics.emit(Point::units(x, y), Fixed::units(40), volume, 7).unwrap();
}

pub fn play_out(acoustics: &mut Acoustics) -> Vec<Heard> {
    let mut heard = Vec::new();
    while acoustics.live_sounds() > 0 {
        heard.extend(acoustics.step());
    }
    heard
}

/// The loudest that each column of squares has been.
pub fn coverage(acoustics: &Acoustics) -> Vec<u8> {
    let mut levels = Vec::new();
    acoustics.levels(GridView { level: None, so_far: true }, acoustics.frame().whole(), &mut levels);
    levels
}

pub fn loudest_at(acoustics: &Acoustics, at: Point) -> u8 {
    let frame = acoustics.frame();
    let [column, row] = frame.square_at(at);
    coverage(acoustics)[(row * frame.columns + column) as usize]
}

/// The centres of the columns of squares that sound has been in.
pub fn reached(acoustics: &Acoustics) -> Vec<[f64; 2]> {
    let frame = acoustics.frame();
    let centre = |axis: usize, index: i32| {
        f64::from(frame.origin[axis]) + (f64::from(index) + 0.5) * f64::from(frame.square)
    };
    let sounded = (0..).zip(coverage(acoustics)).filter(|&(_, level)| level > 0);
    sounded.map(|(index, _)| [centre(0, index % frame.columns), centre(1, index / frame.columns)]).collect()
}

/// Whether a point is within some rings of lines, or on one.
pub fn is_within(rings: &[[Point; 2]], [x, y]: [f64; 2]) -> bool {
    let point = Point::from([x, y].map(|at| Fixed::from_f64(at).unwrap()));
    let crosses = |[[x0, y0], [x1, y1]]: [[f64; 2]; 2]| {
        (y0 < y) != (y1 < y) && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
    };
    rings.iter().any(|&ends| point.distance_to_segment(ends) < 1e-6)
        || rings.iter().filter(|ends| crosses(ends.map(Point::to_f64))).count() % 2 == 1
}

pub fn creature(thing: u32, x: i32, y: i32, body: Option<&Body>) -> Presence<'_> {
    let (radius, height) = (Fixed::units(16), Fixed::units(56));
    Presence {
        thing: ThingId(thing),
        at: Point::units(x, y),
        z: Fixed::ZERO,
        radius,
        height,
        body,
        ears: true,
    }
}
