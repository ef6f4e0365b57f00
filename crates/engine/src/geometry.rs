//! The map with its floors and ceilings where they are now.

use std::collections::BTreeMap;

use noisebox_map::{EnumSet, Heights, LineFlag, LineId, Point, SectorId};
use noisebox_rules::GameOption;

use crate::data::LevelData;
use crate::work::WorkBudget;

/// All that a query about walls, floors and ceilings reads, and the budget that it spends from.
#[derive(Clone, Copy)]
pub struct Geometry<'a> {
    pub data: &'a LevelData,
    pub heights: &'a [Heights],
    pub changed_flags: &'a ChangedFlags,
    pub work: &'a WorkBudget,
}

/// The flags of the lines whose flags a special has changed.
pub type ChangedFlags = BTreeMap<LineId, EnumSet<LineFlag>>;

/// Where a point lies.
#[derive(Clone, Copy, Default)]
pub struct Place {
    pub sector: SectorId,
    /// `None` on a map without nodes.
    pub subsector: Option<u32>,
}

impl<'a> Geometry<'a> {
    #[inline]
    pub fn heights_of(&self, sector: SectorId) -> Heights {
        self.heights[sector.index()]
    }

    /// A line's flags now.
    #[inline]
    pub fn flags_of(&self, line: LineId) -> EnumSet<LineFlag> {
        self.changed_flags.get(&line).copied().unwrap_or(self.data.line(line).flags)
    }

    /// Whether a line has one of ZDoom's block flags, or blocks everything.
    #[inline]
    pub fn blocks(&self, line: LineId, flag: LineFlag) -> bool {
        !self.flags_of(line).is_disjoint(flag | LineFlag::BlockEverything)
    }

    pub fn sector_at(&self, at: Point) -> SectorId {
        self.locate(at).sector
    }

    /// `R_PointInSubsector`.
    pub fn locate(&self, at: Point) -> Place {
        let (LevelData { map, space, .. }, mut steps) = (self.data, 0);
        if self.work.is_spent() {
            return Place::default();
        }
        let by_nodes = map.built.as_deref().and_then(|built| {
            let subsector = built.descend(at, &mut steps)?;
            Some(Place { sector: built.subsectors[subsector as usize].0, subsector: Some(subsector) })
        });
        let place = by_nodes.unwrap_or_else(|| Place {
            sector: space.sector_at_counting(map, at, &mut steps).unwrap_or_default(),
            subsector: None,
        });
        self.work.spend(steps);
        place
    }

    /// The sector across each of a sector's lines that has one, in the lines' order.
    pub fn neighbours(self, sector: SectorId) -> impl Iterator<Item = SectorId> + use<'a> {
        self.lines_of(sector).iter().filter_map(move |&line| self.neighbour(sector, line))
    }

    pub fn lines_of(&self, sector: SectorId) -> &'a [LineId] {
        self.work.scan(self.data.space.lines_of(sector))
    }

    /// `getNextSector`: the sector across a line.
    pub fn neighbour(&self, sector: SectorId, line: LineId) -> Option<SectorId> {
        let line = self.data.line(line);
        let back = if !self.data.info.rules.has(GameOption::CompModel) {
            line.back.filter(|&back| back != line.front)
        } else {
            line.two_sided_back()
        };
        back.map(|back| if line.front == sector { back } else { line.front })
    }
}
