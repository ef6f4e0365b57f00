//! A map as a graph for sound: sectors, and the lines between them.

use noisebox_doom::flood;
use noisebox_map::{Heights, Line, LineFlag, LineId, Map, Point, SectorId, Space};

use super::{Parts, Place, Reach, Travel, between};

/// A map with its floors and ceilings at one moment.
pub struct Openings<'a> {
    pub(crate) map: &'a Map,
    pub(crate) space: &'a Space,
    pub(crate) heights: &'a [Heights],
    /// The heights with everything opened that can be.
    pub(crate) widest: Vec<Heights>,
    pub(crate) travel: &'a Travel,
    pub(super) parts: &'a Parts,
}

/// A point, and the sector that the engine gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub at: Point,
    pub sector: SectorId,
}

/// How a line between two sectors affects sound, apart from its block flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gap {
    Open,
    ShutForNow,
    ShutForGood,
    /// It has a back side, but not the two-sided flag.
    Unflagged,
}

/// A crossing of a line in one direction.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub line: LineId,
    pub from: SectorId,
    pub to: SectorId,
    pub gap: Gap,
    pub blocks: bool,
    /// Its place among the map's portals, if it goes through one and not over its line.
    pub portal: Option<usize>,
}

impl<'a> Openings<'a> {
    /// `heights` has one entry for each sector.
    pub fn new(
        map: &'a Map,
        space: &'a Space,
        heights: &'a [Heights],
        travel: &'a Travel,
        parts: &'a Parts,
    ) -> Self {
        Self { map, space, heights, travel, parts, widest: travel.widest(map, heights) }
    }

    /// `None` in the void behind the walls.
    pub fn spot(&self, at: Point) -> Option<Spot> {
        self.space.sector_containing(self.map, at).map(|sector| Spot { at, sector })
    }

    /// `None` for a line without a back side.
    pub(crate) fn gap(&self, line: LineId) -> Option<Gap> {
        let line = &self.map[line];
        Some(self.gap_between(line, [line.front, line.back?]))
    }

    fn gap_between(&self, line: &Line, [near, far]: [SectorId; 2]) -> Gap {
        let is_shut = |heights: &[Heights]| heights[near.index()].opening(heights[far.index()]).is_shut();
        match () {
            () if !line.is_two_sided() => Gap::Unflagged,
            () if !is_shut(self.heights) => Gap::Open,
            () if !is_shut(&self.widest) => Gap::ShutForNow,
            () => Gap::ShutForGood,
        }
    }

    pub(crate) fn blocks(&self, line: LineId) -> bool {
        self.map[line].flags.contains(LineFlag::BlockSound)
    }

    /// The crossings from a sector into others.
    pub(crate) fn crossings(&self, from: SectorId) -> impl Iterator<Item = Crossing> {
        let over_lines = self.space.neighbours_of(from).iter();
        over_lines.map(move |&(line, to)| self.crossing(from, line, to)).chain(self.through_portals(from))
    }

    /// Fills a list with the crossings into the sectors that are wanted. A search wants few, and the rest cost little.
    pub(super) fn list_crossings(
        &self,
        from: SectorId,
        list: &mut Vec<Crossing>,
        is_wanted: impl Fn(usize) -> bool,
    ) {
        list.clear();
        for &(line, to) in self.space.neighbours_of(from) {
            if is_wanted(to.index()) {
                list.push(self.crossing(from, line, to));
            }
        }
        list.extend(self.through_portals(from).filter(|crossing| is_wanted(crossing.to.index())));
    }

    fn crossing(&self, from: SectorId, line: LineId, to: SectorId) -> Crossing {
        let gap = self.gap_between(&self.map[line], [from, to]);
        Crossing { line, from, to, gap, blocks: self.blocks(line), portal: None }
    }

    fn through_portals(&self, from: SectorId) -> impl Iterator<Item = Crossing> {
        let first = self.space.portals().partition_point(|portal| portal.from < from);
        self.space.portals_from(from).iter().zip(first..).map(move |(portal, place)| Crossing {
            line: portal.line,
            from,
            to: portal.to,
            gap: Gap::Open,
            blocks: false,
            portal: Some(place),
        })
    }

    /// Where a crossing leaves one sector, and where it enters the next.
    pub(super) fn places(&self, crossing: Crossing) -> [Place; 2] {
        match crossing.portal.map(|place| self.space.portals()[place]) {
            Some(portal) => [portal.entry, portal.exit].map(Point::to_f64),
            None => [self.middle(crossing.line); 2],
        }
    }

    pub(super) fn ends(&self, line: LineId) -> [Place; 2] {
        self.map.ends(line).map(Point::to_f64)
    }

    pub(super) fn middle(&self, line: LineId) -> Place {
        let [from, to] = self.ends(line);
        between(from, to, 0.5)
    }

    /// How each sector hears a shot in one of them.
    pub fn reach(&self, from: SectorId) -> Vec<Reach> {
        let [now, ever] =
            [self.heights, &self.widest].map(|heights| flood(self.map, self.space, heights, from));
        let marks = now.marks.into_iter().zip(ever.marks);
        marks
            .map(|marks| match marks {
                (1, _) => Reach::Direct,
                (2, _) => Reach::BehindOneBlock,
                (_, 0) => Reach::Never,
                _ => Reach::IfDoorsOpen,
            })
            .collect()
    }

    /// Numbers the groups of sectors that some lines join, from 0 in the order of their first sectors.
    pub(crate) fn groups(&self, joins: &dyn Fn(Crossing) -> bool) -> Vec<u32> {
        let (mut groups, mut count) = (vec![u32::MAX; self.map.sectors.len()], 0);
        for first in self.map.sector_ids() {
            if groups[first.index()] != u32::MAX {
                continue;
            }
            groups[first.index()] = count;
            let mut waiting = vec![first];
            while let Some(sector) = waiting.pop() {
                for crossing in self.crossings(sector) {
                    if groups[crossing.to.index()] == u32::MAX && joins(crossing) {
                        groups[crossing.to.index()] = count;
                        waiting.push(crossing.to);
                    }
                }
            }
            count += 1;
        }
        groups
    }

    /// Each sector's hearing region. A shot anywhere in a region is heard directly in all of it.
    pub fn regions(&self) -> Vec<u32> {
        self.groups(&|crossing| crossing.gap == Gap::Open && !crossing.blocks)
    }
}
