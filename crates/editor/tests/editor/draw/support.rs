//! Shorthand for building and reading tiny maps.

use noisebox_editor::draw;
use noisebox_map::{LineId, Map, Point, SectorId, Space, VertexId};
use proptest::test_runner::{Config, RngSeed};

pub fn at(x: i32, y: i32) -> Point {
    Point::units(x, y)
}

pub fn points(list: &[[i32; 2]]) -> Vec<Point> {
    list.iter().map(|&[x, y]| at(x, y)).collect()
}

pub fn rect(west: i32, south: i32, east: i32, north: i32) -> Vec<Point> {
    points(&[[west, south], [west, north], [east, north], [east, south]])
}

/// One room, 256 units square from the origin.
pub fn hall() -> Map {
    let mut map = Map::default();
    draw::room(&mut map, &rect(0, 0, 256, 256)).unwrap();
    map
}

pub fn sector_at(map: &Map, x: i32, y: i32) -> Option<SectorId> {
    Space::new(map).sector_containing(map, at(x, y))
}

pub fn line_at(map: &Map, x: i32, y: i32) -> LineId {
    map.line_ids().find(|&line| at(x, y).distance_to_segment(map.ends(line)) < 1.0).expect("a line there")
}

pub fn vertex_at(map: &Map, x: i32, y: i32) -> VertexId {
    VertexId::new(map.vertices.iter().position(|&vertex| vertex == at(x, y)).expect("a vertex there"))
}

/// The numbers of vertices, lines and sectors of a map, which must have no faults.
#[track_caller]
pub fn counts(map: &Map) -> [usize; 3] {
    assert_eq!(draw::faults(map), []);
    [map.vertices.len(), map.lines.len(), map.sectors.len()]
}

/// The even-odd rule.
pub fn encloses<'a>(loops: impl IntoIterator<Item = &'a Vec<Point>>, point: Point) -> bool {
    let [x, y] = point.to_f64();
    let edges = loops.into_iter().flat_map(|ring| edges(ring)).map(|edge| edge.map(Point::to_f64));
    let passed = edges
        .filter(|[[x0, y0], [x1, y1]]| (*y0 < y) != (*y1 < y) && x0 + (x1 - x0) * (y - y0) / (y1 - y0) > x);
    passed.count() % 2 == 1
}

pub fn edges(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The same cases on every run. `PROPTEST_CASES` asks for more.
pub fn seeded(cases: u32) -> Config {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    Config { cases, rng_seed: RngSeed::Fixed(1993), failure_persistence: None, ..Config::default() }
}
