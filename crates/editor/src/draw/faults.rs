//! Finds what is wrong with a map's geometry.

use std::collections::BTreeSet;

use noisebox_map::{Blocks, Bounds, LineId, Map, Point, SectorId};

use super::draft::{Ground, Half};
use super::plane;

/// A flaw in a map's geometry. The engines play many maps that have some.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Fault {
    /// A line ends where it starts.
    ZeroLength { line: LineId, at: Point },
    /// Two lines have the same ends.
    Duplicate { lines: [LineId; 2], at: Point },
    /// Two lines cross or overlap, or one ends in the middle of the other.
    Crossing { lines: [LineId; 2], at: Point },
    /// A sector's boundary has a loose end.
    Unclosed { sector: SectorId, at: Point },
    /// A line and one that it faces name different sectors between them. `other` is `None` where a line
    /// names a sector out in the void.
    Disagreement { line: LineId, other: Option<LineId>, at: Point },
}

impl Fault {
    /// Where to look.
    pub fn at(self) -> Point {
        match self {
            Self::ZeroLength { at, .. }
            | Self::Duplicate { at, .. }
            | Self::Crossing { at, .. }
            | Self::Unclosed { at, .. }
            | Self::Disagreement { at, .. } => at,
        }
    }
}

/// Every fault of a map, sorted. Vertices at the same place count as one.
pub fn faults(map: &Map) -> Vec<Fault> {
    faults_within(map, map.bounds())
}

/// The faults of the vertices in a box, and between the lines that reach it.
pub(super) fn faults_within(map: &Map, area: Bounds) -> Vec<Fault> {
    let blocks = Blocks::generate(map);
    let reaches = |line: &LineId| area.overlaps(Bounds::of(map.ends(*line)));
    let mut faults = BTreeSet::new();
    let mut spokes = Vec::new();
    for line in map.line_ids().filter(reaches) {
        let ends = map.ends(line);
        if ends[0] == ends[1] {
            faults.insert(Fault::ZeroLength { line, at: ends[0] });
            continue;
        }
        spokes.extend(Half::both(line).map(|half| (half.ends(map), half)));
        let earlier = blocks.lines_along(ends).filter(|&other| other < line);
        let struck = earlier.filter(|&other| plane::collide(ends, map.ends(other))).filter(reaches);
        faults.extend(struck.map(|other| collision(map, [other, line])));
    }
    spokes.retain(|([from, _], _)| area.contains(*from));
    spokes.sort_by(|([a, a_end], _), ([b, b_end], _)| {
        a.cmp(b)
            .then_with(|| plane::by_turn(plane::WEST, plane::vector(*a, *a_end), plane::vector(*b, *b_end)))
    });
    for spokes in spokes.chunk_by(|a, b| a.0[0] == b.0[0]) {
        let halves: Vec<_> = spokes.iter().map(|&(_, half)| half).collect();
        check_vertex(map, &blocks, &halves, &mut faults);
    }
    faults.into_iter().collect()
}

fn collision(map: &Map, lines: [LineId; 2]) -> Fault {
    let [a, b] = lines.map(|line| map.ends(line));
    if plane::undirected(a) == plane::undirected(b) {
        return Fault::Duplicate { lines, at: plane::middle(a) };
    }
    let touch = a.into_iter().chain(b).find(|&end| plane::splits(a, end) || plane::splits(b, end));
    Fault::Crossing { lines, at: touch.or_else(|| plane::crossing(a, b).ok()).unwrap_or(a[0]) }
}

fn ground(map: &Map, half: Half) -> Ground {
    let line = &map[half.line()];
    if half.is_front() { Some(line.front) } else { line.back }
}

/// The spokes leave one vertex, and go anticlockwise from the west.
fn check_vertex(map: &Map, blocks: &Blocks, spokes: &[Half], faults: &mut BTreeSet<Fault>) {
    let at = spokes[0].ends(map)[0];
    for (&spoke, &next) in spokes.iter().zip(spokes.iter().cycle().skip(1)) {
        if ground(map, spoke.twin()) == ground(map, next) {
            continue;
        }
        faults.insert(Fault::Disagreement { line: spoke.line(), other: Some(next.line()), at });
        for sector in [spoke.twin(), next].into_iter().filter_map(|half| ground(map, half)) {
            let count = |facing: fn(Half) -> Half| {
                spokes.iter().filter(|&&half| ground(map, facing(half)) == Some(sector)).count()
            };
            if count(Half::twin) != count(|half| half) {
                faults.insert(Fault::Unclosed { sector, at });
            }
        }
    }
    // An island is consistent at each of its own vertices, so it must be compared with what surrounds it.
    if spokes.iter().all(|spoke| spoke.ends(map)[1] > at) {
        let west = plane::lines_west(blocks, at).map(|line| (line, map.ends(line)));
        let met = plane::first_west(at, west).map(|(line, facing)| Half::both(line)[facing]);
        if met.and_then(|half| ground(map, half)) != ground(map, spokes[0]) {
            faults.insert(Fault::Disagreement { line: spokes[0].line(), other: met.map(Half::line), at });
        }
    }
}
