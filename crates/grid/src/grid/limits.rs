//! Ending sounds early, when together they are too large.

use std::cmp::Reverse;

use super::Grid;
use crate::propagation::parts::{Page, Parts, Sound};
use crate::propagation::sheet::{AREA, UNLINKED};
use crate::{SoundId, Terrain};

/// A sound's parts, and those together with the squares that it remembers.
fn size(sound: &Sound) -> [u64; 2] {
    // A block takes as much memory as eight squares of a front.
    let parts = sound.front.len() + sound.echoes.len() + sound.blocks.len() * 8;
    [parts as u64, (parts + sound.pages.len() * AREA) as u64]
}

/// The sheets that a sound's front has been in or near.
fn sheets<'a>(sound: &'a Sound, pages: &'a [Page]) -> impl Iterator<Item = usize> {
    let near =
        sound.bit_front.iter().flat_map(|bit_front| bit_front.sheets).filter(|&sheet| sheet != UNLINKED);
    pages[sound.pages.clone()].iter().map(|page| page.sheet).chain(near).map(|sheet| sheet as usize)
}

#[doc(hidden)]
impl<T: Terrain> Grid<T> {
    /// Ends sounds until the rest are within the limits: the most dispensable first, and of those the largest. It
    /// gives the tag of each. Every step begins with this, and calling it again changes nothing.
    pub fn cut_to_limits(&mut self, dispensable: &mut dyn FnMut(SoundId) -> u32, cut: &mut dyn FnMut(u32)) {
        let Parts { sounds, pages, .. } = &mut self.parts;
        let [mut parts, mut squares] =
            sounds.iter().map(size).fold([0; 2], |sum, size| [sum[0] + size[0], sum[1] + size[1]]);
        // How many sounds are on each sheet, counted only if the area could be too large.
        let most_sheets = self.settings.max_area as usize / AREA;
        let mut users =
            vec![0u32; if self.sheets.all.len() > most_sheets { self.sheets.all.len() } else { 0 }];
        if !users.is_empty() {
            sounds.iter().flat_map(|sound| sheets(sound, pages)).for_each(|sheet| users[sheet] += 1);
        }
        let mut area = users.iter().filter(|&&count| count > 0).count();
        let fits = |parts: u64, squares: u64, area: usize| {
            parts <= self.settings.max_parts.into()
                && squares <= self.settings.max_squares.into()
                && area <= most_sheets
        };
        if fits(parts, squares, area) {
            return;
        }
        sounds.sort_by_cached_key(|sound| (dispensable(sound.id), size(sound)[1], Reverse(sound.id)));
        while !fits(parts, squares, area)
            && let Some(sound) = sounds.pop()
        {
            (parts, squares) = (parts - size(&sound)[0], squares - size(&sound)[1]);
            for sheet in sheets(&sound, pages) {
                if let Some(count) = users.get_mut(sheet) {
                    *count -= 1;
                    area -= usize::from(*count == 0);
                }
            }
            self.peaks.release(&pages[sound.pages.clone()]);
            self.cut_short += 1;
            cut(sound.tag);
        }
    }
}
