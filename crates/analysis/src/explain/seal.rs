//! The fewest lines to mark so that a shot in one sector is not heard in another.
//!
//! Give each sector a depth of 0, 1 or 2: 0 for the listener, 2 for the shot, and never two apart across an
//! opening. Marking every line between different depths seals the listener, and every seal gives such depths.
//! The cheapest depths are a minimum cut through two copies of the map, one for "depth 0" and one for "depth 0
//! or 1".

use noisebox_map::{LineId, SectorId};

use super::Openings;
use super::openings::Gap;

/// Why no marking of lines can do it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsealable {
    #[error(
        "It cannot be sealed: both are in sector {0}, which hears everywhere at once. Split it into three."
    )]
    SameSector(SectorId),
    #[error(
        "It cannot be sealed: line {0} leads straight from one sector to the other, and it takes two block lines. Draw a sector between them."
    )]
    Adjacent(LineId),
    #[error(
        "It cannot be sealed: no block line stops a sound at a portal, and it takes two. Draw sectors in between."
    )]
    Portal,
    #[error("The search for a seal reached its limit of {MAX_STEPS} steps. Try a listener nearer the shot.")]
    TooTangled,
}

/// The most arcs that a search looks at, which is about half a second.
const MAX_STEPS: usize = 50_000_000;
const UNCUTTABLE: u32 = u32::MAX / 2;

impl Openings<'_> {
    /// Ascending; empty if it is sealed already. Of the smallest sets it is the one nearest the listener, which
    /// least disturbs the rest of the map. With `doors_open`, it holds whatever opens later.
    pub fn seal(
        &self,
        shot: SectorId,
        listener: SectorId,
        doors_open: bool,
    ) -> Result<Vec<LineId>, Unsealable> {
        let widest = if doors_open { Gap::ShutForNow } else { Gap::Open };
        let openings = |sector| self.crossings(sector).filter(move |crossing| crossing.gap <= widest);
        if shot == listener {
            return Err(Unsealable::SameSector(shot));
        }
        if let Some(direct) =
            openings(shot).find(|crossing| crossing.to == listener && crossing.portal.is_none())
        {
            return Err(Unsealable::Adjacent(direct.line));
        }
        let (inner, outer) =
            (|sector: SectorId| 2 * sector.index(), |sector: SectorId| 2 * sector.index() + 1);
        let mut network = Network { arcs: Vec::new(), leaving: vec![Vec::new(); 2 * self.map.sectors.len()] };
        for sector in self.map.sector_ids() {
            network.join(inner(sector), outer(sector), UNCUTTABLE);
            for crossing in openings(sector) {
                network.join(inner(sector), outer(crossing.to), UNCUTTABLE);
                if crossing.portal.is_some() {
                    // Its two sides have one depth.
                    for (a, b) in [(sector, crossing.to), (crossing.to, sector)] {
                        network.join(inner(a), inner(b), UNCUTTABLE);
                        network.join(outer(a), outer(b), UNCUTTABLE);
                    }
                } else if !crossing.blocks {
                    network.join(inner(sector), inner(crossing.to), 1);
                    network.join(outer(sector), outer(crossing.to), 1);
                }
            }
        }
        if network.levels(inner(listener), UNCUTTABLE)[outer(shot)].is_some() {
            return Err(Unsealable::Portal);
        }
        let near = network.cut(inner(listener), outer(shot)).ok_or(Unsealable::TooTangled)?;
        let depth = |sector| u8::from(!near[inner(sector)]) + u8::from(!near[outer(sector)]);
        let crossings = self.map.sector_ids().flat_map(openings);
        let steps =
            crossings.filter(|crossing| !crossing.blocks && depth(crossing.from) < depth(crossing.to));
        Ok(super::ascending(steps.map(|crossing| crossing.line)))
    }
}

/// A flow network. An arc's reverse is the arc whose number differs in the last bit.
struct Network {
    /// Each arc's head, and the capacity that it has left.
    arcs: Vec<(usize, u32)>,
    leaving: Vec<Vec<usize>>,
}

impl Network {
    fn join(&mut self, from: usize, to: usize, capacity: u32) {
        self.leaving[from].push(self.arcs.len());
        self.leaving[to].push(self.arcs.len() + 1);
        self.arcs.extend([(to, capacity), (from, 0)]);
    }

    /// Each node's distance from the source, in arcs that have at least so much capacity left.
    fn levels(&self, source: usize, least: u32) -> Vec<Option<u32>> {
        let mut levels = vec![None; self.leaving.len()];
        levels[source] = Some(0);
        let mut queue = std::collections::VecDeque::from([(source, 0)]);
        while let Some((node, level)) = queue.pop_front() {
            for (head, room) in self.leaving[node].iter().map(|&arc| self.arcs[arc]) {
                if room >= least && levels[head].is_none() {
                    levels[head] = Some(level + 1);
                    queue.push_back((head, level + 1));
                }
            }
        }
        levels
    }

    /// Dinic's algorithm. Returns which nodes are on the source's side of the minimum cut nearest to it, or
    /// `None` past [`MAX_STEPS`].
    fn cut(&mut self, source: usize, sink: usize) -> Option<Vec<bool>> {
        for _ in 0..MAX_STEPS / self.arcs.len() {
            let levels = self.levels(source, 1);
            if levels[sink].is_none() {
                return Some(levels.iter().map(Option::is_some).collect());
            }
            let (mut tried, mut path) = (vec![0; levels.len()], Vec::<usize>::new());
            loop {
                let node = path.last().map_or(source, |&arc| self.arcs[arc].0);
                if node == sink {
                    for arc in path.drain(..) {
                        self.arcs[arc].1 -= 1;
                        self.arcs[arc ^ 1].1 += 1;
                    }
                } else if let Some(&arc) = self.leaving[node].get(tried[node]) {
                    let (head, room) = self.arcs[arc];
                    if room > 0 && levels[head] == Some(path.len() as u32 + 1) {
                        path.push(arc);
                    } else {
                        tried[node] += 1;
                    }
                } else if let Some(dead_end) = path.pop() {
                    tried[self.arcs[dead_end ^ 1].0] += 1;
                } else {
                    break;
                }
            }
        }
        None
    }
}
