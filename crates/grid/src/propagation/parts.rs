//! The live sounds and their parts, in flat lists that are rewritten each step.

use std::ops::Range;

use super::bit_front::{BitFront, Block};
use super::sheet::{AREA, Sheets, Spot};
use crate::Level;
use crate::heading::Heading;
use crate::level::Strength;

/// A sound, numbered from 0 in the order made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(pub u64);

#[derive(Clone)]
pub struct Sound {
    pub id: SoundId,
    pub tag: u32,
    pub loss: Level,
    /// A sort key, which is similar for sounds that started close together.
    pub district: u32,
    /// With a bit front it has blocks, and its front and pages are only of what has been weakened.
    pub bit_front: Option<BitFront>,
    pub blocks: Range<usize>,
    pub front: Range<usize>,
    pub echoes: Range<usize>,
    pub pages: Range<usize>,
}

/// One square of a front.
#[derive(Clone, Copy, Default)]
pub struct Front {
    pub spot: Spot,
    /// Headings that need no trying: the squares behind this one have been there, and louder.
    pub covered: u32,
    pub strength: Strength,
    /// Its heading, in the form of `Facts::strays`.
    pub strays: u8,
}

#[derive(Clone, Copy, Default)]
pub struct Echo {
    pub spot: Spot,
    pub strength: Strength,
    pub heading: Heading,
}

/// One sheet that a front has been in, and the index of its record in `Peaks`.
#[derive(Clone, Copy)]
pub struct Page {
    pub sheet: u32,
    pub peaks: u32,
}

#[derive(Clone, Default)]
pub struct Parts {
    pub sounds: Vec<Sound>,
    pub fronts: Vec<Front>,
    pub echoes: Vec<Echo>,
    pub blocks: Vec<Block>,
    pub pages: Vec<Page>,
}

impl Parts {
    pub fn clear(&mut self) {
        self.sounds.clear();
        self.fronts.clear();
        self.echoes.clear();
        self.blocks.clear();
        self.pages.clear();
    }
}

/// A pool of records of the loudest that a front has been in each square of a sheet.
#[derive(Clone, Default)]
pub struct Peaks {
    pub records: Vec<[u16; AREA]>,
    pub free: Vec<u32>,
}

impl Peaks {
    /// The stepping sound's peak in a square. Its first visit to a sheet adds a page.
    #[inline(always)]
    pub fn at(&mut self, spot: Spot, sheets: &mut Sheets, pages: &mut Vec<Page>) -> &mut u16 {
        let sheet = &mut sheets[spot];
        if sheet.page == 0 {
            let peaks = self.blank();
            pages.push(Page { sheet: spot.sheet(), peaks });
            sheet.page = peaks + 1;
        }
        &mut self.records[sheet.page as usize - 1][spot.local()]
    }

    #[cold]
    pub fn blank(&mut self) -> u32 {
        let Some(record) = self.free.pop() else {
            self.records.push([0; AREA]);
            return self.records.len() as u32 - 1;
        };
        self.records[record as usize] = [0; AREA];
        record
    }

    pub fn release(&mut self, pages: &[Page]) {
        self.free.extend(pages.iter().map(|page| page.peaks));
    }
}
