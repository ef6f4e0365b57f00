//! Finds which sides of lines bound the same stretch of ground.

use noisebox_map::Map;

use super::draft::Half;
use super::plane;

/// Halves in disjoint sets, each named by its lowest member.
#[derive(Clone)]
pub struct Sets(Vec<usize>);

impl Sets {
    pub fn find(&mut self, Half(mut member): Half) -> Half {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        Half(member)
    }

    pub fn unite(&mut self, a: Half, b: Half) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b).0] = a.min(b).0;
    }
}

/// The faces that some halves bound, holes included.
pub struct Faces {
    pub sets: Sets,
    /// Whether each half is on its face's outer loop.
    pub outer: Vec<bool>,
    /// Whether each half is on a chain that does not close.
    pub broken: Vec<bool>,
}

impl Faces {
    /// Only halves with the same key can share a face, so that one sector's faults do not spread to
    /// another.
    pub fn trace<K: Ord + Copy>(map: &Map, mut halves: Vec<(K, Half)>) -> Self {
        let count = map.lines.len() * 2;
        let mut faces =
            Self { sets: Sets((0..count).collect()), outer: vec![false; count], broken: vec![false; count] };
        halves.sort_by_cached_key(|&(key, half)| (key, half.ends(map)[0], half));
        for group in halves.chunk_by(|a, b| a.0 == b.0) {
            faces.trace_group(map, &group.iter().map(|&(_, half)| half).collect::<Vec<_>>());
        }
        faces
    }

    fn trace_group(&mut self, map: &Map, halves: &[Half]) {
        let mut entries = vec![0; halves.len()];
        for &half in halves {
            match next(map, halves, half) {
                Some(place) => {
                    entries[place] += 1;
                    self.sets.unite(half, halves[place]);
                }
                None => self.broken[half.0] = true,
            }
        }
        for (half, _) in halves.iter().zip(entries).filter(|&(_, entries)| entries != 1) {
            self.broken[half.0] = true;
        }
        let mut loops: Vec<_> = halves.iter().map(|&half| (self.sets.find(half), half)).collect();
        loops.sort_unstable();
        for members in loops.chunk_by(|a, b| a.0 == b.0) {
            let broken = members.iter().any(|(_, half)| self.broken[half.0]);
            let area: i128 = members.iter().map(|(_, half)| plane::swept(half.ends(map))).sum();
            let outer = area > 0 && !broken;
            for (_, half) in members {
                (self.outer[half.0], self.broken[half.0]) = (outer, broken);
            }
            if !outer {
                self.join_surroundings(map, halves, members.iter().map(|&(_, half)| half));
            }
        }
    }

    /// Joins a chain to the face around it, if it is a hole: if it faces west at its westernmost point.
    fn join_surroundings(&mut self, map: &Map, halves: &[Half], chain: impl Iterator<Item = Half>) {
        let spokes =
            chain.flat_map(|half| [(half.ends(map), half, true), (half.twin().ends(map), half, false)]);
        let heading = |[from, to]: plane::Segment| plane::vector(from, to);
        let first = spokes.min_by(|a, b| {
            let by_turn = || plane::by_turn(plane::WEST, heading(a.0), heading(b.0));
            a.0[0].cmp(&b.0[0]).then_with(by_turn).then(b.2.cmp(&a.2))
        });
        let lines = halves.iter().map(|half| (half.line(), map.ends(half.line())));
        if let Some(([tip, _], hole, true)) = first
            && let Some((line, facing)) = plane::first_west(tip, lines)
            && halves.contains(&Half::both(line)[facing])
        {
            self.sets.unite(hole, Half::both(line)[facing]);
        }
    }
}

/// The place of the half that follows one round its face, among halves sorted by their starts.
pub fn next(map: &Map, halves: &[Half], half: Half) -> Option<usize> {
    let [from, to] = half.ends(map);
    let first = halves.partition_point(|other| other.ends(map)[0] < to);
    let heading = |place: usize| plane::vector(to, halves[place].ends(map)[1]);
    let spokes = (first..halves.len()).take_while(|&place| halves[place].ends(map)[0] == to);
    spokes.min_by(|&a, &b| plane::by_turn(plane::vector(to, from), heading(a), heading(b)))
}
