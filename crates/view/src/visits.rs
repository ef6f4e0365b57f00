//! The latest alert's flood, line by line.

use noisebox_events::What;
use noisebox_map::{LineFlag, LineId, SectorId, Time};
use noisebox_world::{Timeline, World};
use serde::Serialize;

/// More than anybody would watch, and few enough to recurse through.
const MOST_ATTEMPTS: usize = 500;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct FloodVisits {
    /// When and where the alert was raised.
    pub time: Time,
    pub source: SectorId,
    /// In order. Lines that lead only to where the flood has been with no more blocks are left out.
    pub attempts: Vec<Attempt>,
}

/// The flood at one line of a sector that it has reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Attempt {
    pub line: LineId,
    /// The sector beyond the line.
    pub to: SectorId,
    /// Whether that is on the line's left.
    pub is_to_back: bool,
    pub passage: Passage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Passage {
    Free,
    AfterOneBlock,
    Shut,
    SecondBlock,
}

/// Doors count as they stand now.
pub fn flood_visits(timeline: &Timeline) -> Option<FloodVisits> {
    let world = timeline.world();
    let mut past = timeline.events().between(0, world.event_count());
    let alert = past.rfind(|event| matches!(event.what, What::Alert { .. }))?;
    let source = alert.subject.sector?;
    let mut walk = Walk { world, blocks: vec![None; world.map().sectors.len()], attempts: Vec::new() };
    walk.visit(source, 0);
    Some(FloodVisits { time: alert.time, source, attempts: walk.attempts })
}

/// Depth first, as the games go. The simulation goes breadth first, to the same result.
struct Walk<'a> {
    world: &'a World,
    /// For each sector reached, the fewest block lines on the way.
    blocks: Vec<Option<u8>>,
    attempts: Vec<Attempt>,
}

impl Walk<'_> {
    fn visit(&mut self, sector: SectorId, crossed: u8) {
        self.blocks[sector.index()] = Some(crossed);
        let world = self.world;
        let heights = world.level().heights();
        for portal in world.space().portals_from(sector) {
            if self.attempts.len() < MOST_ATTEMPTS
                && self.blocks[portal.to.index()].is_none_or(|best| best > crossed)
            {
                let passage = if crossed == 0 { Passage::Free } else { Passage::AfterOneBlock };
                self.attempts.push(Attempt { line: portal.line, to: portal.to, is_to_back: true, passage });
                self.visit(portal.to, crossed);
            }
        }
        for &id in world.space().lines_of(sector) {
            let line = &world.map()[id];
            let Some(back) = line.back.filter(|_| line.is_two_sided()) else { continue };
            let is_to_back = line.front == sector;
            let to = if is_to_back { back } else { line.front };
            let blocks = crossed + u8::from(line.flags.contains(LineFlag::BlockSound));
            if self.attempts.len() == MOST_ATTEMPTS
                || self.blocks[to.index()].is_some_and(|best| best <= blocks)
            {
                continue;
            }
            let passage = match blocks {
                _ if heights[sector.index()].opening(heights[to.index()]).is_shut() => Passage::Shut,
                0 => Passage::Free,
                1 => Passage::AfterOneBlock,
                _ => Passage::SecondBlock,
            };
            self.attempts.push(Attempt { line: id, to, is_to_back, passage });
            if matches!(passage, Passage::Free | Passage::AfterOneBlock) {
                self.visit(to, blocks);
            }
        }
    }
}
