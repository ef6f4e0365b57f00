//! The best route from one spot to another: the least toll (the cost of its crossings) first, and then the shortest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use noisebox_map::{LineId, SectorId};

use super::openings::{Crossing, Gap};
use super::{Openings, Spot, distance};

/// From how many of its openings a sector is searched. Without a limit, the work would grow with the square of a
/// sector's lines. The limit can make a route longer, but never raises its toll.
const MAX_ENTRIES: u8 = 2;

/// The longest detour, in map units, that a route prefers to a jump between the parts of a joined sector. Maps share
/// one sector among scattered details, and a jump between those would hide the obvious route.
const LEAP: f64 = 8192.0;

/// What it costs to cross a line; `None` if it may not be crossed.
pub(super) type Toll<'a> = &'a dyn Fn(Crossing) -> Option<u64>;

impl Openings<'_> {
    /// The least toll to each sector that costs no more than the goal.
    fn tolls(&self, from: Spot, to: Spot, toll: Toll) -> Vec<u64> {
        let mut least = vec![u64::MAX; self.map.sectors.len()];
        least[from.sector.index()] = 0;
        let mut waiting = BinaryHeap::from([Reverse((0, from.sector.index()))]);
        // Most crossings are free, and what they reach needs no sorting.
        let (mut free, mut crossings) = (Vec::new(), Vec::new());
        while let Some(Reverse((paid, sector))) = free.pop().or_else(|| waiting.pop()) {
            if paid > least[to.sector.index()] {
                break;
            }
            if paid > least[sector] {
                continue;
            }
            self.list_crossings(SectorId::new(sector), &mut crossings, |beyond| least[beyond] > paid);
            for &crossing in &crossings {
                let (beyond, Some(toll)) = (crossing.to.index(), toll(crossing)) else { continue };
                if paid + toll < least[beyond] {
                    least[beyond] = paid + toll;
                    let next = Reverse((paid + toll, beyond));
                    if toll == 0 { free.push(next) } else { waiting.push(next) }
                }
            }
        }
        least
    }

    /// The lines of the shortest route that is open and crosses no block line.
    pub(crate) fn free_way(&self, from: Spot, to: Spot) -> Option<Vec<LineId>> {
        let (way, _) =
            self.best_way(from, to, &|line| (line.gap == Gap::Open && !line.blocks).then_some(0))?;
        Some(way.iter().map(|crossing| crossing.line).collect())
    }

    /// The crossings in order, and the length through the middles of their lines. No sector comes twice.
    pub(super) fn best_way(&self, from: Spot, to: Spot, toll: Toll) -> Option<(Vec<Crossing>, f64)> {
        let (start, goal) = (from.at.to_f64(), to.at.to_f64());
        if from.sector == to.sector {
            return Some((Vec::new(), distance(start, goal)));
        }
        let least = self.tolls(from, to, toll);
        if least[to.sector.index()] == u64::MAX {
            return None;
        }
        let stretch = |sector, from, to| {
            distance(from, to) + if self.parts.are_apart(sector, [from, to]) { LEAP } else { 0.0 }
        };
        // A* over the two sides of each line and the portals, by the crossings that keep to the least toll.
        let side = |crossing: Crossing| {
            let over_line =
                crossing.line.index() * 2 + usize::from(crossing.to == self.map[crossing.line].front);
            crossing.portal.map_or(over_line, |portal| self.map.lines.len() * 2 + portal)
        };
        let mut shortest = vec![f64::INFINITY; self.map.lines.len() * 2 + self.space.portals().len()];
        let mut entries = vec![0; self.map.sectors.len()];
        let mut steps: Vec<(Crossing, f64, Option<usize>)> = Vec::new();
        let (mut waiting, mut crossings) = (BinaryHeap::new(), Vec::new());
        let (mut sector, mut place, mut length, mut last) = (from.sector, start, 0.0, None);
        while sector != to.sector {
            entries[sector.index()] += 1;
            let (paid, most) = (least[sector.index()], least[to.sector.index()]);
            self.list_crossings(sector, &mut crossings, |beyond| {
                (paid..=most).contains(&least[beyond]) && entries[beyond] < MAX_ENTRIES
            });
            for &crossing in &crossings {
                if toll(crossing) != Some(least[crossing.to.index()] - paid) {
                    continue;
                }
                let [near, far] = self.places(crossing);
                // The extra unit keeps a route from wandering through more lines at no cost.
                let further = length + stretch(sector, place, near) + 1.0;
                if further < shortest[side(crossing)] {
                    shortest[side(crossing)] = further;
                    // Positive floats sort in the same order as their bits.
                    let rest = if crossing.to == to.sector {
                        stretch(to.sector, far, goal)
                    } else {
                        distance(far, goal)
                    };
                    waiting.push(Reverse(((further + rest).to_bits(), steps.len())));
                    steps.push((crossing, further, last));
                }
            }
            loop {
                let Reverse((_, step)) = waiting.pop()?;
                let (crossing, further, _) = steps[step];
                if further == shortest[side(crossing)] && entries[crossing.to.index()] < MAX_ENTRIES {
                    (sector, place, length, last) =
                        (crossing.to, self.places(crossing)[1], further, Some(step));
                    break;
                }
            }
        }
        let mut way: Vec<_> =
            std::iter::successors(last, |&step| steps[step].2).map(|step| steps[step].0).collect();
        way.reverse();
        Some((way, length + stretch(to.sector, place, goal)))
    }
}
