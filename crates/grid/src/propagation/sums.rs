//! Each square's sum of the parts that are in it.

use super::sheet::{AREA, Spot};
use crate::Level;

#[derive(Clone, Default)]
pub struct Sums {
    /// By sheet and place, in thousandths and not yet capped at 20.
    pub levels: Vec<[u16; AREA]>,
    /// The sheets whose levels may be above 0.
    pub sounding: Vec<u32>,
    /// By sheet: whether it is in `sounding`.
    awake: Vec<bool>,
}

impl Sums {
    pub fn resize(&mut self, sheets: usize) {
        self.levels.resize(sheets, [0; AREA]);
        self.awake.resize(sheets, false);
    }

    #[inline(always)]
    pub fn level(&self, spot: Spot) -> Level {
        Level::from_thousandths(self.levels.as_flattened()[spot.0 as usize].into())
    }

    /// The levels of a sheet that is about to get some sound.
    #[inline(always)]
    pub fn wake(&mut self, sheet: u32) -> &mut [u16; AREA] {
        if !self.awake[sheet as usize] {
            list(sheet, &mut self.awake, &mut self.sounding);
        }
        &mut self.levels[sheet as usize]
    }

    /// Adds parts in a loop of their own, with nothing to look up first: some processors load nothing more
    /// until they know where the last store goes.
    #[inline(always)]
    pub fn add(&mut self, parts: impl Iterator<Item = (Spot, Level)>) {
        let (levels, awake) = (self.levels.as_flattened_mut(), &mut self.awake[..]);
        for (spot, level) in parts {
            let sum = &mut levels[spot.0 as usize];
            *sum = sum.saturating_add(level.thousandths());
            if !awake[spot.sheet() as usize] {
                list(spot.sheet(), awake, &mut self.sounding);
            }
        }
    }

    pub fn hush(&mut self) {
        for sheet in self.sounding.drain(..) {
            self.awake[sheet as usize] = false;
            self.levels[sheet as usize] = [0; AREA];
        }
    }
}

#[cold]
#[inline(never)]
fn list(sheet: u32, awake: &mut [bool], sounding: &mut Vec<u32>) {
    awake[sheet as usize] = true;
    sounding.push(sheet);
}
