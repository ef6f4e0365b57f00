//! The terrain laid out for the inner loops: sheets of 16 by 16 squares, made when sound first gets there.

use std::ops::{Index, IndexMut};

use super::sums::Sums;
use super::sweep::Boards;
use crate::heading::{self, Heading, STAY};
use crate::level::Strength;
use crate::{Cell, Effect, Material, Region, Terrain, Vent};

pub const SIDE: i32 = 16;
pub const AREA: usize = 256;

// Flags that share a word with a square's 27 open headings.
pub const HAS_EFFECT: u32 = 1 << 27;
pub const SOLID: u32 = 1 << 28;
/// Something nearby may not be rock.
pub const SOFT: u32 = 1 << 29;
/// One of its faces is closed but passes sound.
pub const PASSES: u32 = 1 << 30;
/// A vent starts in it.
pub const VENTS: u32 = 1 << 31;
/// The most vents that start in one square.
pub const MAX_VENTS: usize = 6;

/// Beyond the grid's edge, which absorbs any part that ends a step there.
pub const BEYOND: Effect = Effect::dampen(100);
/// The sheet that stands for everything beyond the edge.
pub const OUTSIDE: u32 = 0;
pub const UNLINKED: u32 = u32::MAX;

/// The effort of reading a sheet from the terrain, where stepping one part is 1.
const SURVEY_EFFORT: usize = 2048;
/// The effort after which work that is done in pieces pauses: about half a millisecond.
const PIECE: usize = 16_384;

/// A square's sheet and its index in it. It is invalid once the sheets are dropped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot(pub u32);

impl Spot {
    pub fn new(sheet: u32, local: u8) -> Self {
        Self(sheet << 8 | u32::from(local))
    }

    pub fn sheet(self) -> u32 {
        self.0 >> 8
    }

    pub fn local(self) -> usize {
        usize::from(self.0 as u8)
    }
}

/// The key of the sheet that holds a square inside the grid, and the square's place in it.
pub fn key_of([x, y, z]: Cell) -> (u64, u8) {
    let key = u64::from(z as u16) << 32 | u64::from((y >> 4) as u16) << 16 | u64::from((x >> 4) as u16);
    (key, ((y & 15) << 4 | x & 15) as u8)
}

pub fn cell_of(key: u64, local: usize) -> Cell {
    let corner = |shift: u32| i32::from((key >> shift) as u16);
    [corner(0) * SIDE + local as i32 % SIDE, corner(16) * SIDE + local as i32 / SIDE, corner(32)]
}

pub fn region_of(key: u64) -> Region {
    Region { min: cell_of(key, 0), max: cell_of(key, AREA - 1) }
}

/// What is read seldom, or only on the slower paths. The rest is in `Sheets`, in lists of its own.
#[derive(Clone)]
pub struct Sheet {
    pub key: u64,
    /// Which of the stepping sound's pages covers this sheet, plus one. 0 between sounds.
    pub page: u32,
    /// The terrain's effect together with the objects'.
    pub effects: [Effect; AREA],
    pub painted: [Effect; AREA],
    /// What closes each face; it means nothing where the step is open.
    pub faces: [[Material; 6]; AREA],
    pub vents: Vec<Vent>,
    has_stale_vents: bool,
}

impl Sheet {
    /// Puts the objects' effect on a square. `steps` is this sheet's.
    pub fn occupy(&mut self, steps: &mut [u32; AREA], local: usize, objects: Effect) {
        let painted = self.painted[local];
        let effect = if objects == Effect::NONE { painted } else { painted.and(objects) };
        self.effects[local] = effect;
        steps[local] = steps[local] & !HAS_EFFECT | if effect == Effect::NONE { 0 } else { HAS_EFFECT };
    }
}

/// Every sheet made so far. It is only a cache: no result depends on what it holds.
#[derive(Clone, Default)]
pub struct Sheets {
    pub bounds: Region,
    #[allow(clippy::vec_box, reason = "growing the list must not copy megabytes")]
    pub all: Vec<Box<Sheet>>,
    /// Keys and positions in `all`, sorted.
    index: Vec<(u64, u32)>,
    /// Each sheet's neighbours, by heading.
    pub links: Vec<[u32; 32]>,
    /// Each square's open headings and flags.
    pub steps: Vec<[u32; AREA]>,
    /// Whether a bit front can cross each sheet. `None`: not worked out, and nor are its `boards`.
    pub plain: Vec<Option<bool>>,
    pub boards: Vec<[Boards; 2]>,
    pub sums: Sums,
    /// By spot, the best arrivals of the stepping sound's front. 0 between sounds.
    pub arrivals: Vec<u64>,
    /// Each object's sheet key and place in one number, and its effect, sorted.
    pub objects: Vec<(u64, Effect)>,
    pub survey: super::survey::Survey,
    /// The sheets that have yet to read a region of the terrain. No sound may move until there are none.
    stale: Vec<(u32, Region)>,
    /// The work done since the last pause.
    pub effort: usize,
}

impl Index<Spot> for Sheets {
    type Output = Sheet;
    fn index(&self, spot: Spot) -> &Sheet {
        &self.all[spot.sheet() as usize]
    }
}

impl IndexMut<Spot> for Sheets {
    fn index_mut(&mut self, spot: Spot) -> &mut Sheet {
        &mut self.all[spot.sheet() as usize]
    }
}

impl Sheets {
    pub fn new(bounds: Region) -> Self {
        let mut sheets = Self { bounds, ..Self::default() };
        sheets.push(u64::MAX, OUTSIDE);
        sheets.plain[OUTSIDE as usize] = Some(true);
        sheets.boards.push(Default::default());
        sheets
    }

    pub fn forget(&mut self) {
        *self = Self { objects: std::mem::take(&mut self.objects), ..Self::new(self.bounds) };
    }

    /// Adds a sheet whose squares are all like those beyond the edge.
    fn push(&mut self, key: u64, link: u32) {
        let (effects, faces) = ([BEYOND; AREA], [[Material::ROCK; 6]; AREA]);
        self.all.push(Box::new(Sheet {
            key,
            page: 0,
            effects,
            painted: effects,
            faces,
            vents: Vec::new(),
            has_stale_vents: true,
        }));
        self.links.push([link; 32]);
        self.steps.push([heading::ALL | HAS_EFFECT; AREA]);
        self.plain.push(None);
        self.sums.resize(self.all.len());
    }

    fn search(&self, key: u64) -> Result<u32, usize> {
        self.index.binary_search_by_key(&key, |entry| entry.0).map(|found| self.index[found].1)
    }

    /// A square's spot, if it is inside the grid and its sheet has been made.
    pub fn find(&self, at: Cell) -> Option<Spot> {
        let (key, local) = key_of(at);
        self.bounds.contains(at).then(|| self.search(key).ok())?.map(|sheet| Spot::new(sheet, local))
    }

    /// A square's spot. A sheet made by this call starts stale.
    pub fn reserve(&mut self, at: Cell) -> Spot {
        let (key, local) = key_of(at);
        if !self.bounds.contains(at) {
            return Spot::new(OUTSIDE, local);
        }
        let sheet = self.search(key).unwrap_or_else(|place| {
            let sheet = self.all.len() as u32;
            self.push(key, UNLINKED);
            self.links[sheet as usize][usize::from(STAY)] = sheet;
            self.index.insert(place, (key, sheet));
            self.stale.push((sheet, self.bounds));
            sheet
        });
        Spot::new(sheet, local)
    }

    pub fn load(&mut self, at: Cell, terrain: &dyn Terrain) -> Spot {
        let spot = self.reserve(at);
        while self.survey_one(terrain) {}
        spot
    }

    /// Makes a region stale, with the squares whose steps depend on it.
    pub fn outdate(&mut self, region: Region) {
        self.mark_stale(region.grown(), true);
    }

    pub fn outdate_vents(&mut self, region: Region) {
        self.mark_stale(region, false);
    }

    fn mark_stale(&mut self, region: Region, with_squares: bool) {
        const NOWHERE: Region = Region { min: [0; 3], max: [-1; 3] };
        let Some(region) = region.overlap(self.bounds) else { return };
        let keys = [region.min, region.max].map(|corner| key_of(corner).0);
        let [first, end] =
            [keys[0], keys[1] + 1].map(|key| self.index.partition_point(|entry| entry.0 < key));
        for place in first..end {
            let (key, sheet) = self.index[place];
            if region.overlap(region_of(key)).is_some() {
                let was_stale = std::mem::replace(&mut self.all[sheet as usize].has_stale_vents, true);
                if with_squares || !was_stale {
                    self.stale.push((sheet, if with_squares { region } else { NOWHERE }));
                }
            }
        }
    }

    /// Whether enough has been done for one piece of work. If so, the next one begins.
    #[inline(always)]
    pub fn should_pause(&mut self) -> bool {
        let should = self.effort >= PIECE;
        if should {
            self.effort = 0;
        }
        should
    }

    /// Reads the terrain for one stale sheet, if there is any.
    pub fn survey_one(&mut self, terrain: &dyn Terrain) -> bool {
        let Some((sheet, region)) = self.stale.pop() else { return false };
        self.survey_sheet(sheet as usize, region, terrain);
        self.read_vents(sheet as usize, terrain);
        self.effort += SURVEY_EFFORT;
        true
    }

    fn read_vents(&mut self, index: usize, terrain: &dyn Terrain) {
        let (sheet, steps) = (&mut *self.all[index], &mut self.steps[index]);
        let (vents, had_vents) = (&mut sheet.vents, steps.iter().any(|steps| steps & VENTS != 0));
        if std::mem::take(&mut sheet.has_stale_vents) {
            vents.clear();
            let region = region_of(sheet.key).overlap(self.bounds).unwrap_or_default();
            terrain.vents(region, &mut |vent| {
                if let (true, Err(place)) = (region.contains(vent.from), vents.binary_search(&vent)) {
                    vents.insert(place, vent);
                }
            });
        }
        if had_vents || !vents.is_empty() {
            self.plain[index] = None;
            steps.iter_mut().for_each(|steps| *steps &= !VENTS);
            vents.iter().for_each(|vent| steps[usize::from(key_of(vent.from).1)] |= VENTS);
        }
    }

    /// One of the vents that start in a square, with the square that it leads to.
    #[cold]
    pub fn vent(&mut self, spot: Spot, number: usize, terrain: &dyn Terrain) -> Option<(Spot, Vent)> {
        let (vents, from) = (&self[spot].vents, cell_of(self[spot].key, spot.local()));
        let vent = *vents.get(vents.partition_point(|vent| vent.from < from) + number)?;
        (vent.from == from && number < MAX_VENTS).then(|| (self.load(vent.to, terrain), vent))
    }

    fn survey_sheet(&mut self, index: usize, region: Region, terrain: &dyn Terrain) {
        let (sheet, steps) = (&mut *self.all[index], &mut self.steps[index]);
        let Some(region) = region.overlap(region_of(sheet.key)) else { return };
        self.plain[index] = None;
        self.survey.fill(sheet, steps, region, self.bounds, terrain);
        let first = self.objects.partition_point(|object| object.0 >> 8 < sheet.key);
        for &(place, effect) in &self.objects[first..] {
            if place >> 8 != sheet.key {
                break;
            }
            sheet.occupy(steps, usize::from(place as u8), effect);
        }
    }

    /// Takes the objects' effects off the sheets, or puts them on.
    pub fn show_objects(&mut self, shown: bool) {
        for objects in self.objects.chunk_by(|a, b| a.0 >> 8 == b.0 >> 8) {
            let Ok(sheet) = self.search(objects[0].0 >> 8) else { continue };
            let (index, shown) = (sheet as usize, |effect| if shown { effect } else { Effect::NONE });
            self.plain[index] = None;
            for &(place, effect) in objects {
                self.all[index].occupy(&mut self.steps[index], usize::from(place as u8), shown(effect));
            }
        }
    }

    #[inline(always)]
    pub fn steps(&self, spot: Spot) -> u32 {
        self.steps.as_flattened()[spot.0 as usize]
    }

    /// The next square along a heading, whatever is in the way.
    #[inline(always)]
    pub fn beside(&mut self, spot: Spot, heading: Heading, terrain: &dyn Terrain) -> Spot {
        let [local, toward] = MOVES[usize::from(heading & 31)][spot.local()];
        Spot::new(self.linked(spot.sheet(), toward, terrain), local)
    }

    #[inline(always)]
    pub fn linked(&mut self, sheet: u32, toward: Heading, terrain: &dyn Terrain) -> u32 {
        match self.links[sheet as usize][usize::from(toward & 31)] {
            UNLINKED => self.link(sheet as usize, toward, terrain),
            linked => linked,
        }
    }

    #[cold]
    pub fn link(&mut self, sheet: usize, toward: Heading, terrain: &dyn Terrain) -> u32 {
        let ([x, y, z], [dx, dy, dz]) = (cell_of(self.all[sheet].key, 0), heading::delta(toward));
        let linked = self.load([x + dx * SIDE, y + dy * SIDE, z + dz], terrain).sheet();
        self.links[sheet][usize::from(toward)] = linked;
        linked
    }

    /// What is left of a part that enters a square.
    #[inline(always)]
    pub fn entering(&self, spot: Spot, strength: Strength) -> Strength {
        if self.steps(spot) & HAS_EFFECT == 0 {
            strength
        } else {
            strength.under(self[spot].effects[spot.local()])
        }
    }
}

/// By heading and place in a sheet: the place that it leads to, and the heading to the sheet that holds that.
pub static MOVES: [[[u8; 2]; AREA]; 32] = {
    let mut table = [[[0, STAY]; AREA]; 32];
    let mut index = 0;
    while index < 27 * AREA {
        let (row, local) = (index / AREA, index % AREA);
        let [dx, dy, dz] = heading::delta(row as Heading);
        let (x, y) = (local as i32 % SIDE + dx, local as i32 / SIDE + dy);
        let toward = STAY as i32 + (x >> 4) + 3 * (y >> 4) + 9 * dz;
        table[row][local] = [((y & 15) << 4 | x & 15) as u8, toward as u8];
        index += 1;
    }
    table
};
