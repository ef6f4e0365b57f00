//! A map as a graph for sound: sectors, and the lines between them.

use noisebox_doom::flood;
use noisebox_map::{Heights, LineFlag, LineId, Map, Point, SectorId, Space};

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
        let [front, back] = [line.front.index(), line.back?.index()];
        let is_shut = |heights: &[Heights]| heights[front].opening(heights[back]).is_shut();
        Some(match () {
            () if !line.is_two_sided() => Gap::Unflagged,
            () if !is_shut(self.heights) => Gap::Open,
            () if !is_shut(&self.widest) => Gap::ShutForNow,
            () => Gap::ShutForGood,
        })
    }

    pub(crate) fn blocks(&self, line: LineId) -> bool {
        self.map[line].flags.contains(LineFlag::BlockSound)
    }

    /// The crossings from a sector into others.
    pub(crate) fn crossings(&self, from: SectorId) -> impl Iterator<Item = Crossing> {
        let over_lines = self.space.lines_of(from).iter().filter_map(move |&line| {
            let to = self.map[line].sectors().find(|&sector| sector != from)?;
            Some(Crossing { line, from, to, gap: self.gap(line)?, blocks: self.blocks(line), portal: None })
        });
        let first = self.space.portals().partition_point(|portal| portal.from < from);
        let portals = self.space.portals_from(from).iter().zip(first..);
        over_lines.chain(portals.map(move |(portal, place)| Crossing {
            line: portal.line,
            from,
            to: portal.to,
            gap: Gap::Open,
            blocks: false,
            portal: Some(place),
        }))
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
