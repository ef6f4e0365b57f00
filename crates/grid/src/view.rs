//! Reading the grid: levels now and so far, and the parts that make them up.

use crate::coverage::rounded;
use crate::propagation::bit_front::{ones, spot};
use crate::propagation::parts::Sound;
use crate::propagation::sheet::{AREA, Spot, key_of, region_of};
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
}

impl<T: Terrain> Grid<T> {
    /// The sum of all the parts in a square, capped at 20.
    pub fn level(&self, at: Cell) -> Level {
        let sum = self
            .sheets
            .find(at)
            .map_or(0, |spot| self.sheets.sums.levels[spot.sheet() as usize][spot.local()]);
        Level::from_thousandths(sum.into())
    }

    /// Whether [`Reading::LoudestSoFar`] covers four times [`Settings::max_squares`](crate::Settings::max_squares),
    /// after which it records no new squares.
    pub fn is_coverage_full(&self) -> bool {
        self.coverage.squares() >= 4 * u64::from(self.settings.max_squares)
    }

    /// Visits each square of a region whose rounded level is above 0, in no set order. The cost follows the
    /// area that has sound, not the region's.
    pub fn for_each_level(&self, reading: Reading, region: Region, mut visit: impl FnMut(Cell, u8)) {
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
                    read(self.sheets.all[sheet].key, &|| rounded(&self.sheets.sums.levels[sheet]));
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
            self.for_each_part(|spot, part| found.extend((spot == wanted).then_some(part)));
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
        self.for_each_part(|spot, part| {
            if let Some(index) = self.sheets.arrivals[spot.0 as usize].checked_sub(1) {
                visit(index as usize, part);
            }
        });
        squares.iter().for_each(|&at| mark(self, at, 0));
    }

    pub(crate) fn for_each_part(&self, mut visit: impl FnMut(Spot, Part)) {
        for sound in &self.parts.sounds {
            let Sound { id, tag, .. } = *sound;
            if let Some(bit_front) = &sound.bit_front {
                for (first, block) in bit_front.place(&self.parts.blocks[sound.blocks.clone()]) {
                    for side in 0..5 {
                        let echoes = block.heads.get(side).map(|&heads| heads & !block.front);
                        let part = Part {
                            sound: id,
                            tag,
                            echo: echoes.is_some(),
                            level: bit_front.strength.level(),
                        };
                        ones(echoes.unwrap_or(block.front)).for_each(|bit| visit(spot(first, bit), part));
                    }
                }
            }
            for front in &self.parts.fronts[sound.front.clone()] {
                visit(front.spot, Part { sound: id, tag, echo: false, level: front.strength.level() });
            }
            for echo in &self.parts.echoes[sound.echoes.clone()] {
                visit(echo.spot, Part { sound: id, tag, echo: true, level: echo.strength.level() });
            }
        }
    }
}
