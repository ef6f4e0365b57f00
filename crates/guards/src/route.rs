//! The way that a guard walks to a place: an A* search over squares, pulled straight afterwards.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use crate::ground::{Ground, Spot, distance};

/// The most squares that one search goes on from.
const MAX_SQUARES: usize = 20_000;
/// How far a straightened way keeps from corners: about a guard's radius.
const CLEARANCE: f64 = 15.0;
/// How many squares of a way may be replaced by one straight stretch.
const LONGEST_STRETCH: usize = 24;

type Square = [i32; 2];

impl Ground<'_> {
    /// The corners of the way to a place, or to the nearest that can be reached, with the last one first. It adds
    /// the squares that it searched to `work`.
    pub(crate) fn route(&self, from: Spot, to: Spot, work: &mut usize) -> Vec<Spot> {
        if self.is_wide(from, to) {
            return vec![to];
        }
        let mut way = self.search(from, to, work);
        if self.is_walkable(way[0], to) && distance(way[0], to) <= 2.0 * f64::from(self.square) {
            way.insert(0, to);
        }
        let (mut corners, mut here) = (Vec::new(), from);
        while let Some(mut next) = way.pop() {
            for _ in 0..LONGEST_STRETCH {
                let Some(further) = way.pop_if(|further| self.is_wide(here, *further)) else { break };
                next = further;
            }
            corners.push(next);
            here = next;
        }
        corners.reverse();
        corners
    }

    /// Whether a whole guard, and not only its middle, fits along a straight way.
    fn is_wide(&self, from: Spot, to: Spot) -> bool {
        let scale = CLEARANCE / distance(from, to).max(1.0);
        let left = [(from[1] - to[1]) * scale, (to[0] - from[0]) * scale];
        [0.0, 1.0, -1.0].into_iter().all(|side| {
            let [from, to] = [from, to].map(|[x, y]| [x + side * left[0], y + side * left[1]]);
            self.is_walkable(from, to)
        })
    }

    /// The middles of the squares on the way, the last one first, and then `from` itself.
    fn search(&self, from: Spot, to: Spot, work: &mut usize) -> Vec<Spot> {
        let side = f64::from(self.square);
        let [start, goal] = [from, to].map(|spot| spot.map(|units| libm::floor(units / side) as i32));
        let spot = |square: Square| {
            if square == start { from } else { square.map(|at| (f64::from(at) + 0.5) * side) }
        };
        // In tenths of a square.
        let least = |from: Square, to: Square| {
            let [x, y] = [0, 1].map(|axis| from[axis].abs_diff(to[axis]));
            10 * x.max(y) + 4 * x.min(y)
        };
        let (mut best, mut nearest) = (BTreeMap::from([(start, (0, start))]), start);
        let mut queue = BinaryHeap::from([Reverse((0, 0, start))]);
        for _ in 0..MAX_SQUARES {
            let Some(Reverse((_, left, here @ [x, y]))) = queue.pop().filter(|_| nearest != goal) else {
                break;
            };
            *work += 1;
            if here != start && left < least(nearest, goal) {
                nearest = here;
            }
            for [east, north] in [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]] {
                let next = [x + east, y + north];
                let length = best[&here].0 + least(here, next);
                if best.get(&next).is_none_or(|known| length < known.0)
                    && self.is_walkable(spot(here), spot(next))
                {
                    best.insert(next, (length, here));
                    queue.push(Reverse((length + least(next, goal), least(next, goal), next)));
                }
            }
        }
        std::iter::successors(Some(nearest), |square| (*square != start).then(|| best[square].1))
            .map(spot)
            .collect()
    }
}
