//! A map as it is stored, and the repair of its dangling references without renumbering anything.

use std::sync::Arc;

use noisebox_map::{Line, Map, SectorId, Side, VertexId};

use crate::problem::{Place, Problems};
use crate::textures;

/// The key in a map's `extra` that says `hexen` or `udmf` if it was not in Doom's format.
pub(crate) const FORMAT: &str = "map_format";

/// A map as stored, before its numbers are checked. `map` has no lines yet.
#[derive(Default)]
pub(crate) struct Draft {
    pub map: Map,
    pub lines: Vec<DraftLine>,
    pub sides: Vec<DraftSide>,
}

pub(crate) struct DraftLine {
    pub line: Line,
    pub ends: [usize; 2],
    pub sides: [Option<usize>; 2],
}

pub(crate) struct DraftSide {
    pub side: Arc<Side>,
    pub sector: usize,
}

impl Draft {
    pub const MAX_SIDES: usize = 2 * Map::MAX_LINES;

    /// The sector of a side. Boom's descendants put a side with a bad number in sector 0.
    pub fn sector_of(&self, side: &DraftSide) -> SectorId {
        SectorId::new(if side.sector < self.map.sectors.len() { side.sector } else { 0 })
    }

    pub fn side(&self, line: &DraftLine, side: usize) -> Option<&DraftSide> {
        self.sides.get(line.sides[side]?)
    }

    pub fn mend(&self, problems: &mut Problems) -> Map {
        let mut map = self.map.clone();
        let blank = Arc::default();
        let lines = self.lines.iter().enumerate();
        map.lines =
            lines.map(|(index, line)| self.mend_line(line, &blank, Place::Line(index), problems)).collect();
        // The remaining vertices were added by the node builder.
        let used = map.lines.iter().map(|line| line.from.max(line.to).index() + 1).max();
        map.vertices.truncate(used.unwrap_or(0));
        textures::mark_bare(&mut map);
        map
    }

    fn mend_line(
        &self,
        stored: &DraftLine,
        blank: &Arc<Side>,
        place: Place,
        problems: &mut Problems,
    ) -> Line {
        let mut report = |message| problems.add(place, message);
        let mut ends = stored.ends;
        let exists = |vertex: &usize| *vertex < self.map.vertices.len();
        if !ends.iter().all(exists) {
            report("A line that names a missing vertex is shrunk to a point");
            ends = [ends.into_iter().find(exists).unwrap_or(0); 2];
        }
        let mut sides = [0, 1].map(|side| self.side(stored, side));
        if sides.iter().flatten().any(|side| side.sector >= self.map.sectors.len()) {
            report("A side that names a missing sector is put in sector 0");
        }
        if stored.sides[1].is_some() && sides[1].is_none() {
            report("A line that names a missing back side is read as a wall");
        }
        match sides {
            [None, None] => {
                report("A line without sides is shrunk to a point");
                ends[1] = ends[0];
            }
            [None, Some(_)] => {
                report("A line without a front side is turned round and read as a wall");
                ends.reverse();
                sides.reverse();
            }
            _ => {}
        }
        let [front, back] = sides.map(|side| side.map(|side| self.sector_of(side)));
        let [front_side, back_side] = sides.map(|side| Arc::clone(side.map_or(blank, |side| &side.side)));
        Line {
            from: VertexId::new(ends[0]),
            to: VertexId::new(ends[1]),
            front: front.unwrap_or_default(),
            back,
            two_sided: stored.line.two_sided.filter(|&flag| flag != back.is_some()),
            front_side,
            back_side,
            ..stored.line.clone()
        }
    }
}
