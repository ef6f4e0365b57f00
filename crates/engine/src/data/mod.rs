//! What never changes while a map is played, in the form that the inner loops need.

mod blockmap;
mod carriers;

pub use carriers::{Carrier, Carriers, Friction, PULLER, PUSHER};

use std::sync::Arc;

use enumset::EnumSet;
use noisebox_map::{Bounds, Fixed, Line, LineFlag, LineId, Map, Ray, Sector, SectorId, Space};
use noisebox_rules::{ActorType, Effect, GameInfo, GameOption, Rules, SectorEffect, Special, State};
use noisebox_scenario::{Demo, Settings};

use blockmap::CellLines;

/// The immutable part of a level, which all its snapshots share.
pub struct LevelData {
    pub info: Arc<GameInfo>,
    pub settings: Settings,
    pub demo: Option<Arc<Demo>>,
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
    cells: CellLines,
    /// The map has neither nodes nor a blockmap of its own.
    pub is_drawn: bool,
    pub sector_bounds: Vec<Bounds>,
    /// The radius of the widest type.
    pub widest_radius: Fixed,
    /// Nightmare, or the option for fast monsters.
    pub is_fast: bool,
    /// The episode and map that its name says, such as `[1, 8]`. The episode is 0 in Doom II.
    pub slot: [u8; 2],
}

/// A line's geometry and flags.
#[derive(Clone, Copy)]
pub struct LineData {
    pub bounds: Bounds,
    pub ray: Ray,
    pub front: SectorId,
    pub back: Option<SectorId>,
    two_sided: bool,
    pub flags: EnumSet<LineFlag>,
    /// Its index among the special lines.
    pub special_index: Option<u32>,
}

/// MBF21: a line with this bit was saved by a careless editor, so its newer flags are rubbish.
const RESERVED_LINE_BIT: i64 = 0x800;

/// The flags of a line that count under these rules.
fn flags_in_force(line: &Line, rules: &Rules, ignored: EnumSet<LineFlag>) -> EnumSet<LineFlag> {
    let minds_reserved_bit =
        rules.is_mbf21() && !rules.parameterized_specials && rules.has(GameOption::CompReservedLineFlag);
    if minds_reserved_bit && line.extra.number("flag_bits") as i64 & RESERVED_LINE_BIT != 0 {
        return line.flags
            - ignored
            - (LineFlag::BlockLandMonsters | LineFlag::BlockPlayers | LineFlag::PassUse);
    }
    line.flags - ignored
}

/// The episode and map in a name such as `E1M8` or `MAP07`.
pub fn map_slot(name: &str) -> [u8; 2] {
    let name = name.split(' ').next().unwrap_or_default().to_ascii_uppercase();
    let number = |digits: &str| digits.parse().unwrap_or(0);
    match name.strip_prefix('E').and_then(|rest| rest.split_once('M')) {
        Some((episode, map)) => [number(episode), number(map)],
        None => [0, name.strip_prefix("MAP").map_or(0, number)],
    }
}

impl LineData {
    /// Whether a box lies across it. Abutting is not enough.
    #[inline]
    pub fn touches(&self, bounds: Bounds) -> bool {
        let own = self.bounds;
        bounds.max.x > own.min.x
            && bounds.min.x < own.max.x
            && bounds.max.y > own.min.y
            && bounds.min.y < own.max.y
            && self.ray.touches(bounds)
    }

    /// The back sector, if the line has one and is flagged two-sided.
    pub fn two_sided_back(&self) -> Option<SectorId> {
        self.back.filter(|_| self.two_sided)
    }
}

impl LevelData {
    pub fn new(
        mut map: Arc<Map>,
        mut space: Arc<Space>,
        info: Arc<GameInfo>,
        settings: Settings,
        demo: Option<Arc<Demo>>,
    ) -> Self {
        let (rules, sector_count) = (&info.rules, map.sectors.len());
        if sector_count == 0 {
            Arc::make_mut(&mut map).sectors.push(Sector::default());
            space = Arc::new(Space::new(&map));
        }
        let (mut specials, ignored_flags) = (Vec::new(), rules.ignored_line_flags());
        let line_data = |id| {
            let (line, [from, to]) = (&map[id], map.ends(id));
            let special_index = (line.special != 0).then(|| {
                specials.push((id, rules.special(line)));
                specials.len() as u32 - 1
            });
            let (front, back, two_sided, flags) =
                (line.front, line.back, line.is_two_sided(), flags_in_force(line, rules, ignored_flags));
            LineData {
                bounds: Bounds::of([from, to]),
                ray: Ray::between(from, to),
                front,
                back,
                two_sided,
                flags,
                special_index,
            }
        };
        let lines = map.line_ids().map(line_data).collect();
        let mut sectors_by_tag: Vec<_> =
            map.sector_ids().flat_map(|id| map[id].tags().map(move |tag| (tag, id))).collect();
        sectors_by_tag.sort_unstable();
        sectors_by_tag.dedup();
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
            cells: CellLines::new(&map, &space, rules),
            is_drawn: map
                .built
                .as_ref()
                .is_none_or(|built| built.root().is_none() && built.blockmap.is_none()),
            sector_bounds: map.sector_ids().map(|sector| space.bounds_of(&map, sector)).collect(),
            widest_radius: info.kinds().iter().map(|kind| kind.radius).max().unwrap_or_default(),
            is_fast: settings.skill >= 5 || rules.has(GameOption::Fast),
            slot: map_slot(&map.name),
            demo,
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
            if let Some(Special { effect: Effect::DeepWater, tag: Some(tag), .. }) = special {
                for sector in self.tagged_sectors(tag) {
                    if controls[sector.index()].is_some() {
                        break;
                    }
                    controls[sector.index()] = Some(self.map[line].front);
                }
            }
        }
        controls
    }

    #[inline]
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

    pub fn is_doom2(&self) -> bool {
        self.slot[0] == 0
    }

    /// Which program plays Doom 1.9, as in `Options::complevel`. Boom and later count as Ultimate Doom's.
    pub fn complevel(&self) -> i32 {
        let rules = &self.info.rules;
        match rules.options.complevel {
            _ if rules.is_boom() => 3,
            0 if self.slot[0] >= 4 => 3,
            0 => 2,
            complevel => complevel,
        }
    }

    /// A state's tics, which fast monsters halve in some. Boom leaves a 1 alone.
    #[inline]
    pub fn tics_of(&self, state: &State) -> i32 {
        let halves =
            self.is_fast && state.is_halved_when_fast && (state.tics != 1 || !self.info.rules.is_boom());
        state.tics >> u32::from(halves)
    }

    /// A table type's speed: whole units for a step, and 65536ths for a missile.
    pub fn table_speed(&self, kind: &ActorType) -> i32 {
        kind.table.fast_speed.filter(|_| self.is_fast).unwrap_or(kind.table.speed)
    }

    pub fn missile_speed(&self, kind: &ActorType) -> Fixed {
        match kind.type_number {
            Some(_) => Fixed(self.table_speed(kind)),
            None => kind.nightmare_speed.filter(|_| self.is_nightmare()).unwrap_or(kind.speed),
        }
    }
}
