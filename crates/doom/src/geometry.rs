//! The map with its floors and ceilings where they are now.

use noisebox_map::{Heights, LineId, Point, SectorId};

use crate::data::LevelData;
use crate::work::WorkBudget;

/// All that a query about walls, floors and ceilings reads, and the budget that it spends from.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    pub data: &'a LevelData,
    pub heights: &'a [Heights],
    pub work: &'a WorkBudget,
}

impl<'a> Geometry<'a> {
    pub fn heights_of(&self, sector: SectorId) -> Heights {
        self.heights[sector.index()]
    }

    pub fn sector_at(&self, at: Point) -> SectorId {
        let (LevelData { map, space, .. }, mut steps) = (self.data, 0);
        let sector = self.work.spend(0).then(|| space.sector_at_counting(map, at, &mut steps));
        self.work.spend(steps);
        sector.flatten().unwrap_or_default()
    }

    pub fn lines_of(&self, sector: SectorId) -> &'a [LineId] {
        self.work.scan(self.data.space.lines_of(sector))
    }

    /// `getNextSector`: the sector across a line.
    pub fn neighbour(&self, sector: SectorId, line: LineId) -> Option<SectorId> {
        let line = self.data.line(line);
        let back = if self.data.info.rules.true_neighbours {
            line.back.filter(|&back| back != line.front)
        } else {
            line.two_sided_back()
        };
        back.map(|back| if line.front == sector { back } else { line.front })
    }
}
