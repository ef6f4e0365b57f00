//! What never changes while a map is played, in the form that the inner loops need.

mod blockmap;
mod carriers;

pub use carriers::{Carrier, Carriers};

use std::sync::Arc;

use enumset::EnumSet;
use noisebox_map::{Bounds, LineFlag, LineId, Map, Ray, Sector, SectorId, Space};
use noisebox_rules::{Effect, GameInfo, SectorEffect, Special};
use noisebox_scenario::Settings;

/// The immutable part of a level, which all its snapshots share.
pub struct LevelData {
    pub info: Arc<GameInfo>,
    pub settings: Settings,
    pub map: Arc<Map>,
    pub space: Arc<Space>,
    /// How many sectors the caller's map has. A map with none gets a dummy for its things to stand in.
    pub sector_count: usize,
    pub bounds: Bounds,
    pub lines: Vec<LineData>,
    /// The special lines, ascending, each with its special if that is simulated.
    pub specials: Vec<(LineId, Option<Special>)>,
    pub sector_effects: Vec<Option<SectorEffect>>,
    /// For a sector with deep water, the control sector whose floor is the surface.
    pub water_controls: Vec<Option<SectorId>>,
    pub carriers: Carriers,
    sectors_by_tag: Vec<(i32, SectorId)>,
    reads_line_zero: bool,
}

/// A line's geometry and flags.
#[derive(Clone, Copy)]
pub struct LineData {
    pub ray: Ray,
    pub front: SectorId,
    pub back: Option<SectorId>,
    two_sided: bool,
    pub flags: EnumSet<LineFlag>,
    /// Its index among the special lines.
    pub special_index: Option<u32>,
}

impl LineData {
    /// The back sector, if the line has one and is flagged two-sided.
    pub fn two_sided_back(&self) -> Option<SectorId> {
        self.back.filter(|_| self.two_sided)
    }
}

impl LevelData {
    pub fn new(mut map: Arc<Map>, mut space: Arc<Space>, info: Arc<GameInfo>, settings: Settings) -> Self {
        let (rules, sector_count) = (&info.rules, map.sectors.len());
        if sector_count == 0 {
            Arc::make_mut(&mut map).sectors.push(Sector::default());
            space = Arc::new(Space::new(&map));
        }
        let mut specials = Vec::new();
        let line_data = |id| {
            let (line, [from, to]) = (&map[id], map.ends(id));
            let special_index = (line.special != 0).then(|| {
                specials.push((id, rules.special(line)));
                specials.len() as u32 - 1
            });
            let (front, back, two_sided, flags) = (line.front, line.back, line.is_two_sided(), line.flags);
            LineData { ray: Ray::between(from, to), front, back, two_sided, flags, special_index }
        };
        let lines = map.line_ids().map(line_data).collect();
        let mut sectors_by_tag: Vec<_> = map.sector_ids().map(|id| (map[id].tag, id)).collect();
        sectors_by_tag.sort_unstable();
        let effect = |sector: &Sector| rules.sector_effect(sector.special, sector.tag);
        let mut data = Self {
            sector_count,
            bounds: map.bounds(),
            lines,
            specials,
            sector_effects: map.sectors.iter().map(effect).collect(),
            water_controls: Vec::new(),
            carriers: Carriers::default(),
            sectors_by_tag,
            reads_line_zero: rules.reads_line_zero && !map.lines.is_empty(),
            info,
            settings,
            map,
            space,
        };
        data.water_controls = data.find_water_controls();
        data.carriers = Carriers::find(&data);
        data
    }

    fn find_water_controls(&self) -> Vec<Option<SectorId>> {
        let mut controls = vec![None; self.map.sectors.len()];
        // The last line with a tag wins, so each tag need only be visited once.
        for &(line, special) in self.specials.iter().rev() {
            if special.is_some_and(|special| special.effect == Effect::DeepWater) {
                for sector in self.tagged_sectors(self.map[line].tag) {
                    if controls[sector.index()].is_some() {
                        break;
                    }
                    controls[sector.index()] = Some(self.map[line].front);
                }
            }
        }
        controls
    }

    pub fn line(&self, line: LineId) -> &LineData {
        &self.lines[line.index()]
    }

    /// A line's special at the start of the level, if it is simulated.
    pub fn special(&self, line: LineId) -> Option<Special> {
        self.specials[self.line(line).special_index? as usize].1
    }

    /// The sectors with a tag, ascending.
    pub fn tagged_sectors(&self, tag: i32) -> impl Iterator<Item = SectorId> {
        let first = self.sectors_by_tag.partition_point(|entry| entry.0 < tag);
        self.sectors_by_tag[first..].iter().take_while(move |entry| entry.0 == tag).map(|entry| entry.1)
    }

    /// The sector, unless it is the dummy of a map that has none.
    pub fn real_sector(&self, sector: SectorId) -> Option<SectorId> {
        (self.sector_count > 0).then_some(sector)
    }

    pub fn is_nightmare(&self) -> bool {
        self.settings.skill >= 5
    }
}
