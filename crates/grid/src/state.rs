//! Saving and restoring the sounds, and a digest of them.

use crate::coverage::Coverage;
use crate::propagation::parts::Parts;
use crate::propagation::sheet::{AREA, Spot, UNLINKED, cell_of};
use crate::{Grid, Terrain};

/// A grid's sounds and coverage at one moment, without its terrain and objects.
#[derive(Clone)]
pub struct State {
    /// Here a sheet's number is a position in `keys`, and a page's record is the one at its own position.
    parts: Parts,
    keys: Vec<u64>,
    peaks: Vec<[u16; AREA]>,
    coverage: Coverage,
    next_id: u64,
    cut_short: u64,
}

impl State {
    /// Moves every sound up, for a grid that has gained z-levels below.
    #[doc(hidden)]
    pub fn raise(&mut self, z_levels: u16) {
        // The key of what lies beyond the edge is the greatest, and stays so.
        let keys = self.keys.iter_mut().chain(self.coverage.0.iter_mut().map(|entry| &mut entry.0));
        keys.for_each(|key| *key = key.saturating_add(u64::from(z_levels) << 32));
    }

    /// About how much memory it holds, counting what it shares with other states.
    pub fn bytes(&self) -> usize {
        let Parts { sounds, fronts, echoes, blocks, pages } = &self.parts;
        size_of_val(&sounds[..])
            + size_of_val(&fronts[..])
            + size_of_val(&echoes[..])
            + size_of_val(&blocks[..])
            + size_of_val(&pages[..])
            + size_of_val(&self.peaks[..])
            + self.coverage.bytes()
    }
}

/// Gives the sheet of every part, page and bit front another number.
fn renumber(parts: &mut Parts, renumbered: &mut dyn FnMut(u32) -> u32) {
    let fronts = parts.fronts.iter_mut().map(|front| &mut front.spot);
    for spot in fronts.chain(parts.echoes.iter_mut().map(|echo| &mut echo.spot)) {
        *spot = Spot::new(renumbered(spot.sheet()), spot.local() as u8);
    }
    parts.pages.iter_mut().for_each(|page| page.sheet = renumbered(page.sheet));
    let bit_fronts = parts.sounds.iter_mut().filter_map(|sound| sound.bit_front.as_mut());
    for sheet in bit_fronts.flat_map(|bit_front| &mut bit_front.sheets) {
        if *sheet != UNLINKED {
            *sheet = renumbered(*sheet);
        }
    }
}

impl<T: Terrain> Grid<T> {
    pub fn save(&self) -> State {
        let (mut parts, mut keys) = (self.parts.clone(), Vec::new());
        let mut numbers = vec![None; if self.is_silent() { 0 } else { self.sheets.all.len() }];
        if self.is_silent() {
            parts.clear();
        }
        renumber(&mut parts, &mut |sheet| {
            *numbers[sheet as usize].get_or_insert_with(|| {
                keys.push(self.sheets.all[sheet as usize].key);
                keys.len() as u32 - 1
            })
        });
        let peaks = parts.pages.iter().map(|page| self.peaks.records[page.peaks as usize]).collect();
        let coverage = self.coverage.clone();
        State { parts, keys, peaks, coverage, next_id: self.next_id, cut_short: self.cut_short }
    }

    /// Goes back, or forward, to a state saved from a grid of the same size and settings. With the terrain
    /// and objects as they were then, it goes on exactly as that grid did.
    pub fn restore(&mut self, state: &State) {
        self.restore_lazily(state);
        while !self.catch_up() {}
    }

    /// As [`restore`](Self::restore), but leaves reading the terrain to [`catch_up`](Self::catch_up).
    #[doc(hidden)]
    pub fn restore_lazily(&mut self, state: &State) {
        self.abandon_step();
        self.sheets.sums.hush();
        let numbers: Vec<_> =
            state.keys.iter().map(|&key| self.sheets.reserve(cell_of(key, 0)).sheet()).collect();
        self.parts.clone_from(&state.parts);
        renumber(&mut self.parts, &mut |sheet| numbers[sheet as usize]);
        self.parts.pages.iter_mut().zip(0..).for_each(|(page, record)| page.peaks = record);
        self.peaks.records.clone_from(&state.peaks);
        self.peaks.free.clear();
        self.coverage = state.coverage.clone();
        (self.next_id, self.cut_short) = (state.next_id, state.cut_short);

        let mut levels = Vec::new();
        self.for_each_part(|spot, part| levels.push((spot, part.level)));
        self.sheets.sums.add(levels.into_iter());
    }

    /// A hash of every live part's sound, square and level. It is the same on every platform.
    pub fn digest(&self) -> u64 {
        let mix = |hash: u64, value: u64| {
            let product = (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            product ^ product >> 29
        };
        let mut sum = mix(self.next_id, self.cut_short << 32);
        self.for_each_part(|spot, part| {
            let square = self.sheets[spot].key << 8 | spot.local() as u64;
            let rest =
                u64::from(part.tag) << 32 | u64::from(part.level.thousandths()) << 1 | u64::from(part.echo);
            sum = sum.wrapping_add([square, part.sound.0, rest].into_iter().fold(1, mix));
        });
        sum
    }
}
