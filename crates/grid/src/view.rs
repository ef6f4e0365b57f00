//! Reading the grid: levels now and so far, and the parts that make them up.

use crate::coverage::tenths;
use crate::heading;
use crate::propagation::bit_front::{AXES, Bits, bit_of, ones, spot, strays};
use crate::propagation::parts::Sound;
use crate::propagation::sheet::{AREA, Spot, cell_of, key_of, region_of};
use crate::{Cell, Grid, Level, Region, SoundId, Terrain};

/// Which level of a square to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Now,
    /// The loudest that it has been. Silent unless [`Settings::coverage`](crate::Settings::coverage) is on.
    LoudestSoFar,
}

/// One sound's front, or one of its echoes, in a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Part {
    pub sound: SoundId,
    pub tag: u32,
    pub echo: bool,
    pub level: Level,
    /// Where it is going: -1, 0 or 1 on each axis. All are 0 at the source, and wherever that is not kept.
    pub heading: [i32; 3],
}

impl<T: Terrain> Grid<T> {
    /// The sum of all the parts in a square, capped at 20.
    pub fn level(&self, at: Cell) -> Level {
        self.sheets.find(at).map_or(Level::SILENT, |spot| self.sheets.sums.level(spot))
    }

    /// Whether [`Reading::LoudestSoFar`] covers four times [`Settings::max_squares`](crate::Settings::max_squares),
    /// or `max_area` if that is less, after which it records no new squares.
    pub fn is_coverage_full(&self) -> bool {
        self.coverage.squares() >= 4 * u64::from(self.settings.max_squares.min(self.settings.max_area))
    }

    /// Visits each square of a region whose rounded level is above 0, in no set order. The cost follows the
    /// area that has sound, not the region's.
    pub fn for_each_level(&self, reading: Reading, region: Region, mut visit: impl FnMut(Cell, u8)) {
        self.for_each_tenths(reading, region, |cell, tenths| {
            if tenths >= 5 {
                visit(cell, (tenths + 5) / 10);
            }
        });
    }

    /// Visits each square of a region that holds a part, with the sums of its fronts and of its echoes.
    pub fn for_each_front_and_echo(&self, region: Region, mut visit: impl FnMut(Cell, [Level; 2])) {
        let (mut places, mut sums) = (vec![usize::MAX; self.sheets.all.len()], Vec::new());
        for &sheet in &self.sheets.sums.sounding {
            let key = self.sheets.all[sheet as usize].key;
            if region.overlap(region_of(key)).is_some() {
                places[sheet as usize] = sums.len();
                sums.push((key, [[0u16; 2]; AREA]));
            }
        }
        self.for_each_part(|spot, part| {
            if let Some((_, sums)) = sums.get_mut(places[spot.sheet() as usize]) {
                let sum = &mut sums[spot.local()][usize::from(part.echo)];
                *sum = sum.saturating_add(part.level.thousandths());
            }
        });
        for (key, sums) in &sums {
            for (local, sums) in sums.iter().enumerate().filter(|found| *found.1 != [0; 2]) {
                let cell = cell_of(*key, local);
                if region.contains(cell) {
                    visit(cell, sums.map(|sum| Level::from_thousandths(sum.into())));
                }
            }
        }
    }

    /// As [`for_each_level`](Self::for_each_level), in [tenths](Level::tenths) of a level.
    pub fn for_each_tenths(&self, reading: Reading, region: Region, mut visit: impl FnMut(Cell, u8)) {
        let mut read = |key: u64, levels: &dyn Fn() -> [u8; AREA]| {
            let Some(Region { min, max }) = region.overlap(region_of(key)) else { return };
            let levels = levels();
            for y in min[1]..=max[1] {
                let row = &levels[usize::from(key_of([min[0], y, 0]).1)..];
                for (x, &level) in (min[0]..max[0] + 1).zip(row).filter(|found| *found.1 > 0) {
                    visit([x, y, min[2]], level);
                }
            }
        };
        match reading {
            Reading::Now => {
                for sheet in self.sheets.sums.sounding.iter().map(|&sheet| sheet as usize) {
                    read(self.sheets.all[sheet].key, &|| tenths(&self.sheets.sums.levels[sheet]));
                }
            }
            Reading::LoudestSoFar => {
                self.coverage.0.iter().for_each(|(key, levels)| read(*key, &|| **levels))
            }
        }
    }

    /// The parts in a square, in no set order.
    pub fn parts_at(&self, at: Cell) -> Vec<Part> {
        let mut found = Vec::new();
        if let Some(wanted) = self.sheets.find(at) {
            self.for_each_part_at(wanted, |part| found.push(part));
        }
        found
    }

    /// Visits the parts in many squares for the price of one [`parts_at`](Self::parts_at), each with its
    /// square's position in the list. The parts of one sound come together, and a square that is listed twice
    /// counts as the first.
    pub fn for_each_part_in(&mut self, squares: &[Cell], mut visit: impl FnMut(usize, Part)) {
        self.sheets.arrivals.resize(self.sheets.all.len() * AREA, 0);
        let mark = |grid: &mut Self, at: Cell, mark: usize| {
            if let Some(spot) = grid.sheets.find(at) {
                grid.sheets.arrivals[spot.0 as usize] = mark as u64;
            }
        };
        squares.iter().enumerate().rev().for_each(|(index, &at)| mark(self, at, index + 1));
        let marks = &self.sheets.arrivals[..];
        self.for_some_parts(
            |_| !Bits::ZERO,
            |spot| marks[spot.0 as usize] != 0,
            |spot, part| visit(marks[spot.0 as usize] as usize - 1, part),
        );
        squares.iter().for_each(|&at| mark(self, at, 0));
    }

    pub(crate) fn for_each_part(&self, visit: impl FnMut(Spot, Part)) {
        self.for_some_parts(|_| !Bits::ZERO, |_| true, visit);
    }

    pub(crate) fn for_each_part_at(&self, only: Spot, mut visit: impl FnMut(Part)) {
        self.for_some_parts(
            |first| bit_of(first, only).unwrap_or_default(),
            |spot| spot == only,
            |_, part| visit(part),
        );
    }

    /// Visits the parts in the squares that are wanted. `may_want` narrows down a block, given its first square.
    #[inline(always)]
    fn for_some_parts(
        &self,
        may_want: impl Fn(Spot) -> Bits,
        is_wanted: impl Fn(Spot) -> bool,
        mut visit: impl FnMut(Spot, Part),
    ) {
        for sound in &self.parts.sounds {
            let Sound { id, tag, .. } = *sound;
            let part = |echo, level, heading| Part { sound: id, tag, echo, level, heading };
            if let Some(bit_front) = &sound.bit_front {
                for (first, block) in bit_front.place(&self.parts.blocks[sound.blocks.clone()]) {
                    let (wanted, level) = (may_want(first), bit_front.strength.level());
                    if wanted == Bits::ZERO {
                        continue;
                    }
                    let some = |bits: Bits| ones(bits & wanted).filter(|&bit| is_wanted(spot(first, bit)));
                    for (heads, heading) in block.heads.into_iter().zip(AXES) {
                        some(heads & !block.front).for_each(|bit| {
                            visit(spot(first, bit), part(true, level, heading::delta(heading)))
                        });
                    }
                    for bit in some(block.front) {
                        visit(
                            spot(first, bit),
                            part(false, level, heading::of_strays(strays(&block.heads, bit))),
                        );
                    }
                }
            }
            for front in &self.parts.fronts[sound.front.clone()] {
                if is_wanted(front.spot) {
                    visit(front.spot, part(false, front.strength.level(), heading::of_strays(front.strays)));
                }
            }
            for echo in &self.parts.echoes[sound.echoes.clone()] {
                if is_wanted(echo.spot) {
                    visit(echo.spot, part(true, echo.strength.level(), heading::delta(echo.heading)));
                }
            }
        }
    }
}
