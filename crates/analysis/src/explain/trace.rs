//! A route as a line to draw: taut through its openings, and round the corners of each sector.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use noisebox_map::{LineId, SectorId, VertexId};

use super::openings::{Crossing, Gap};
use super::{Leg, Openings, Place, Spot, between, distance, point};

/// How far the line keeps from corners, in map units.
const CLEARANCE: f64 = 10.0;
/// The most corners that one leg considers, and the most straight lines that a whole route tries.
const MAX_CORNERS: usize = 48;
const MAX_TRIES: u32 = 3000;
/// The most lines that are examined along one route. The rest of it is drawn straight.
pub(super) const MAX_LOOKS: u32 = 10_000_000;

/// Twice the area of a triangle; positive if it turns left.
fn turn([ax, ay]: Place, [bx, by]: Place, [cx, cy]: Place) -> f64 {
    (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)
}

impl Openings<'_> {
    /// One leg for each sector of the route.
    pub(super) fn trace(&self, from: Spot, to: Spot, way: &[Crossing]) -> Vec<Leg> {
        let stops = self.taut(from, to, way);
        let sectors = [from.sector].into_iter().chain(way.iter().map(|crossing| crossing.to));
        let (mut tries, looks) = (MAX_TRIES, Cell::new(MAX_LOOKS));
        let leg = |(index, sector): (usize, SectorId)| {
            let through_portal = way.get(index.wrapping_sub(1)).filter(|last| last.portal.is_some());
            let ends = [through_portal.map_or(stops[index], |&last| self.places(last)[1]), stops[index + 1]];
            let own = [way.get(index.wrapping_sub(1)), way.get(index)].map(|end| end.map(|end| end.line));
            let found = self.round_corners(sector, ends, own, &mut tries, &looks);
            Leg {
                leaps: found.is_none(),
                points: found.unwrap_or(ends.to_vec()).into_iter().map(point).collect(),
            }
        };
        sectors.enumerate().map(leg).collect()
    }

    /// Slides each crossing along its line toward the shortest path, as a string does when it is pulled.
    fn taut(&self, from: Spot, to: Spot, way: &[Crossing]) -> Vec<Place> {
        let middles = way.iter().map(|&crossing| self.places(crossing)[0]);
        let mut stops: Vec<_> =
            [from.at.to_f64()].into_iter().chain(middles).chain([to.at.to_f64()]).collect();
        let over_lines = way.iter().enumerate().filter(|(_, crossing)| crossing.portal.is_none());
        for (index, crossing) in std::iter::repeat_n(over_lines, 12).flatten() {
            let ([a, b], before, after) = (self.ends(crossing.line), stops[index], stops[index + 2]);
            let length = distance(a, b).max(1.0);
            let along =
                |[x, y]: Place| ((x - a[0]) * (b[0] - a[0]) + (y - a[1]) * (b[1] - a[1])) / (length * length);
            let [near, far] = [before, after].map(|place| turn(a, b, place).abs() + 1e-6);
            let best = along(before) + (along(after) - along(before)) * near / (near + far);
            let margin = (2.0 * CLEARANCE / length).min(0.5);
            stops[index + 1] = between(a, b, best.clamp(margin, 1.0 - margin));
        }
        stops
    }

    /// The lines that a segment passes through, some of them more than once, until [`MAX_LOOKS`] is reached.
    pub(super) fn lines_across(
        &self,
        [from, to]: [Place; 2],
        looks: &Cell<u32>,
    ) -> impl Iterator<Item = LineId> {
        let near = self.space.blocks().lines_along([point(from), point(to)]);
        near.take_while(|_| looks.replace(looks.get().saturating_sub(1)) > 0).filter(move |&line| {
            let [a, b] = self.ends(line);
            turn(a, b, from) * turn(a, b, to) < 0.0 && turn(from, to, a) * turn(from, to, b) <= 0.0
        })
    }

    /// Whether a drawn line would mislead by crossing this one.
    fn is_in_the_way(&self, line: LineId) -> bool {
        let parts_nothing = self.map[line].back == Some(self.map[line].front);
        !parts_nothing && (self.gap(line) != Some(Gap::Open) || self.blocks(line))
    }

    /// A* by way of the sector's corners. A straight line is tested only once it would be the best.
    fn round_corners(
        &self,
        sector: SectorId,
        [from, to]: [Place; 2],
        own: [Option<LineId>; 2],
        tries: &mut u32,
        looks: &Cell<u32>,
    ) -> Option<Vec<Place>> {
        let is_clear = |ends| {
            self.lines_across(ends, looks).all(|line| own.contains(&Some(line)) || !self.is_in_the_way(line))
        };
        if is_clear([from, to]) {
            return Some(vec![from, to]);
        }
        let mut places = self.corners(sector);
        let detour = |place: &Place| distance(from, *place) + distance(*place, to);
        places.sort_by(|a, b| detour(a).total_cmp(&detour(b)));
        places.truncate(MAX_CORNERS);
        places.extend([from, to]);
        let (start, goal) = (places.len() - 2, places.len() - 1);
        // For each place reached: the length so far, and the place before.
        let mut reached = vec![None; places.len()];
        let mut waiting = BinaryHeap::new();
        let (mut here, mut length) = (start, 0.0);
        reached[start] = Some((0.0, start));
        while here != goal {
            for next in (0..places.len()).filter(|&next| reached[next].is_none()) {
                let guess = length + distance(places[here], places[next]) + distance(places[next], to);
                waiting.push(Reverse((guess.to_bits(), next * places.len() + here)));
            }
            let (next, before) = loop {
                let Reverse((_, pair)) = waiting.pop()?;
                let (next, before) = (pair / places.len(), pair % places.len());
                if reached[next].is_none() {
                    *tries = tries.checked_sub(1)?;
                    if is_clear([places[before], places[next]]) {
                        break (next, before);
                    }
                }
            };
            (here, length) = (next, reached[before]?.0 + distance(places[before], places[next]));
            reached[here] = Some((length, before));
        }
        let back =
            std::iter::successors(Some(goal), |&place| Some(reached[place]?.1).filter(|_| place != start));
        let mut path: Vec<_> = back.map(|place| places[place]).collect();
        path.reverse();
        Some(path)
    }

    /// A sector's border, each line going with the floor on its right.
    fn border(&self, sector: SectorId) -> impl Iterator<Item = (LineId, [VertexId; 2])> {
        self.space.lines_of(sector).iter().filter_map(move |&id| {
            let line = &self.map[id];
            let ends = if line.front == sector { [line.from, line.to] } else { [line.to, line.from] };
            (line.back != Some(line.front)).then_some((id, ends))
        })
    }

    /// A place just off each corner that juts into a sector, where a wall meets it.
    fn corners(&self, sector: SectorId) -> Vec<Place> {
        let leaving: BTreeMap<_, _> =
            self.border(sector).map(|(line, [from, to])| (from, (line, to))).collect();
        let corner = |(line, [from, at]): (LineId, [VertexId; 2])| {
            let &(next, to) = leaving.get(&at)?;
            let [from, at, to] = [from, at, to].map(|vertex| self.map[vertex].to_f64());
            let walls = [line, next].map(|line| self.is_in_the_way(line));
            if walls == [false; 2] || walls == [true; 2] && turn(from, at, to) <= 0.0 {
                return None;
            }
            let right =
                |a: Place, b: Place| [b[1] - a[1], a[0] - b[0]].map(|part| part / distance(a, b).max(1e-6));
            let [[ax, ay], [bx, by]] = [right(from, at), right(at, to)];
            let out = [at[0] + ax + bx, at[1] + ay + by];
            Some(between(at, out, CLEARANCE / distance(at, out).max(1e-6)))
        };
        self.border(sector).filter_map(corner).collect()
    }
}
