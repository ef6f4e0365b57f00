//! The fast form of a front: while a flat sound meets nothing but air and walls that pass nothing, all of its
//! front is equally loud, so one bit for each square is enough and 128 squares move at once.

use wide::{bytemuck::cast, u16x8};

use crate::heading::{self, ALL, COMPASS, STAY};
use crate::level::Strength;
use crate::parts::Front;
use crate::sheet::{HAS_EFFECT, PASSES, SIDE, Sheets, Spot, UNLINKED, region_of};
use crate::step::Stepper;
use crate::{Cell, Level};

/// A plane is this many sheets wide and high.
const SHEETS: usize = 4;
const ROWS: usize = SHEETS * SIDE as usize;
/// How far a front can go before it may leave its plane.
const REACH: usize = 24;

/// A flat sheet's open steps, by half of the sheet and then as in `COMPASS`. A lane is a row.
#[derive(Clone, Default)]
#[repr(align(64))]
pub struct Boards([[u16x8; 8]; 2]);

impl Sheets {
    /// Works out whether a plane can cross a sheet, and if it can, the sheet's boards.
    #[cold]
    fn board(&mut self, index: usize) -> bool {
        let inside = region_of(self.all[index].key).overlap(self.bounds).unwrap_or_default();
        let [columns, rows] = [0, 1].map(|axis| (inside.max[axis] - inside.min[axis] + 1) as usize);
        let rows = || self.steps[index].chunks(16).take(rows).map(|row| &row[..columns]);
        let plain = rows().all(|row| row.iter().all(|steps| steps & (HAS_EFFECT | PASSES) == 0));
        if plain {
            let mut open = [[[0u16; 8]; 8]; 2];
            for (y, row) in rows().enumerate() {
                for (board, heading) in open[y / 8].iter_mut().zip(COMPASS) {
                    board[y % 8] =
                        row.iter().rfold(0, |bits, steps| bits << 1 | (steps >> heading & 1) as u16);
                }
            }
            self.boards.resize(self.all.len(), Boards::default());
            self.boards[index] = Boards(cast(open));
        }
        *self.plain[index].insert(plain)
    }
}

/// A front as bits, in the sheets around its source.
#[derive(Clone)]
pub struct Plane {
    /// The first square of its first sheet.
    corner: [i32; 2],
    /// Counted from the corner.
    source: [usize; 2],
    steps: usize,
    volume: Level,
    pub strength: Strength,
    /// By column and row; `UNLINKED` until the front comes near.
    pub sheets: [[u32; SHEETS]; SHEETS],
    /// By column of sheets and row of squares, with an empty border.
    front: [[u16; ROWS + 2]; SHEETS + 2],
    seen: [[u16x8; ROWS / 8]; SHEETS],
}

impl Plane {
    pub fn new(source: Cell, sheet: u32, strength: Strength) -> Self {
        let corner = [0, 1].map(|axis| (source[axis] - REACH as i32) & -SIDE);
        let source @ [x, y] = [0, 1].map(|axis| (source[axis] - corner[axis]) as usize);
        let mut plane = Self {
            corner,
            source,
            steps: 0,
            volume: strength.level(),
            strength,
            sheets: [[UNLINKED; SHEETS]; SHEETS],
            front: [[0; ROWS + 2]; SHEETS + 2],
            seen: Default::default(),
        };
        plane.sheets[x / 16][y / 16] = sheet;
        plane.front[x / 16 + 1][y + 1] = 1 << (x % 16);
        plane.seen[x / 16][y / 8] = plane.rows(x / 16 + 1, y / 8 * 8 + 1);
        plane
    }

    #[inline(always)]
    fn rows(&self, column: usize, first: usize) -> u16x8 {
        self.front[column][first..].first_chunk().map_or(u16x8::ZERO, |rows| u16x8::from_array(*rows))
    }

    /// For eight rows of a column of sheets: whether the front is west of each square, in it, and east of it.
    #[inline(always)]
    fn three_wide(&self, column: usize, first: usize) -> [u16x8; 3] {
        let (west, here, east) =
            (self.rows(column, first), self.rows(column + 1, first), self.rows(column + 2, first));
        [here << 1u32 | west >> 15u32, here, here >> 1u32 | east << 15u32]
    }

    /// Visits the front's squares, or all those that it has been in.
    pub fn for_each(&self, seen: bool, mut visit: impl FnMut(Spot)) {
        for (column, block) in (0..SHEETS * ROWS / 8).map(|index| (index / 8, index % 8)) {
            let rows = if seen { self.seen[column][block] } else { self.rows(column + 1, block * 8 + 1) };
            for (half, bits) in words(rows).into_iter().enumerate() {
                for bit in ones(bits) {
                    visit(Spot::new(
                        self.sheets[column][block / 2],
                        (block % 2 * 128 + half * 64 + bit) as u8,
                    ));
                }
            }
        }
    }
}

impl Stepper<'_> {
    /// Moves a plane's front on, and adds those of its squares that face a wall to the next fronts, for their
    /// echoes. Returns whether any of it is left, or `None` if it can no longer be a plane.
    #[inline(never)]
    pub fn sweep(&mut self, plane: &mut Plane) -> Option<bool> {
        let (strength, steps) = (plane.strength.less(self.settings.loss), plane.steps + 1);
        if strength.is_gone() {
            return Some(false);
        }
        if steps > REACH {
            return None;
        }
        let [x, y] = plane.source;
        let (columns, blocks) = (
            (x - steps) / 16..((x + steps) / 16 + 1).min(SHEETS),
            (y - steps) / 8..((y + steps) / 8 + 1).min(ROWS / 8),
        );
        for column in columns.clone() {
            for row in blocks.start / 2..blocks.end.div_ceil(2) {
                self.enter(plane, column, row).then_some(())?;
            }
        }

        let echoes = self.settings.echo && !strength.less(self.settings.loss).is_gone();
        let level = u16x8::splat(strength.level().thousandths());
        let (mut next, mut any) = ([[u16x8::ZERO; ROWS / 8]; SHEETS], u16x8::ZERO);
        for column in columns.clone() {
            for block in blocks.clone() {
                let (index, half) = (plane.sheets[column][block / 2], block % 2);
                let open = &self.sheets.boards[index as usize].0[half];
                // Steps are open both ways, so a square's own say which neighbours can reach it.
                let [south_west, south, south_east] = plane.three_wide(column, block * 8);
                let [west, _, east] = plane.three_wide(column, block * 8 + 1);
                let [north_west, north, north_east] = plane.three_wide(column, block * 8 + 2);
                let [east, north, west, south] =
                    [east & open[0], north & open[2], west & open[4], south & open[6]];
                let [north_east, north_west] = [north_east & open[1], north_west & open[3]];
                let [south_west, south_east] = [south_west & open[5], south_east & open[7]];
                let not_west = north_east | east | south_east | north | south;
                let reached = (not_west | north_west | west | south_west) & !plane.seen[column][block];
                if words(reached) == [0; 2] {
                    continue;
                }
                plane.seen[column][block] |= reached;
                next[column][block] = reached;
                any |= reached;

                add(&mut self.sheets.sums.wake(index).as_chunks_mut().0[half], reached, level);
                if echoes {
                    // A square heads east if nothing reached it but from the west, and so on round the compass.
                    let heads = [
                        reached & !not_west,
                        reached & !(north_west | north | north_east | west | east),
                        reached & !(north_west | west | south_west | north | south),
                        reached & !(south_west | south | south_east | west | east),
                    ];
                    let first = Spot::new(index, half as u8 * 128);
                    facing_walls(heads, open, first, strength, &mut self.next.fronts);
                }
            }
        }
        for column in columns {
            for block in blocks.clone() {
                plane.front[column + 1][block * 8 + 1..][..8]
                    .copy_from_slice(&next[column][block].to_array());
            }
        }
        (plane.strength, plane.steps) = (strength, steps);
        Some(words(any) != [0; 2])
    }

    /// Finds one of a plane's sheets, and says whether it is plain.
    #[inline(always)]
    fn enter(&mut self, plane: &mut Plane, column: usize, row: usize) -> bool {
        let index = &mut plane.sheets[column][row];
        if *index == UNLINKED {
            let [x, y] = plane.corner;
            *index =
                self.sheets.load([x + column as i32 * SIDE, y + row as i32 * SIDE, 0], self.terrain).sheet();
        }
        self.sheets.plain[*index as usize].unwrap_or_else(|| self.sheets.board(*index as usize))
    }

    /// Turns a plane into the pages and the list of squares of an ordinary front.
    #[cold]
    pub fn unfold(&mut self, plane: &Plane, front: &mut Vec<Front>) {
        let Self { sheets, peaks, next, .. } = self;
        let (strength, now) = (plane.strength, plane.strength.level().thousandths());
        plane.for_each(true, |spot| *peaks.at(spot, sheets, &mut next.pages) = now);

        // How loud it was in each square follows from the number of steps that it took to get there.
        let [x, y] = plane.source;
        let spot = Spot::new(plane.sheets[x / 16][y / 16], (y % 16 * 16 + x % 16) as u8);
        let part = |spot, strength| Front { spot, covered: 0, strength, strays: heading::facts(STAY).strays };
        front.clear();
        front.push(part(spot, Strength::fresh(plane.volume)));
        *peaks.at(spot, sheets, &mut next.pages) = plane.volume.thousandths();
        let mut visited = 0;
        while let Some(&Front { spot, strength, .. }) = front.get(visited) {
            visited += 1;
            let strength = strength.less(self.settings.loss);
            let level = strength.level().thousandths();
            for heading in heading::each(if level > now { sheets.steps(spot) & heading::LEVEL } else { 0 }) {
                let spot = sheets.beside(spot, heading, self.terrain);
                if sheets[spot].page != 0
                    && let peak = peaks.at(spot, sheets, &mut next.pages)
                    && *peak == now
                {
                    *peak = level;
                    front.push(part(spot, strength));
                }
            }
        }
        front.clear();
        plane.for_each(false, |spot| front.push(part(spot, strength)));
    }
}

/// Adds a level to the squares of eight rows whose bits are set. A front mostly crosses two of their quarters.
#[inline(always)]
fn add(levels: &mut [u16; 128], bits: u16x8, level: u16x8) {
    const WEST: u64 = 0x00ff_00ff_00ff_00ff;
    let [south, north] = words(bits);
    let quarters = [south & WEST, south >> 8 & WEST, north & WEST, north >> 8 & WEST];
    let has = |quarter: usize| u64::from(quarters[quarter] != 0) << quarter;
    for quarter in ones(has(0) | has(1) | has(2) | has(3)).map(|quarter| quarter % 4) {
        for row in 0..4 {
            let sums = &mut levels.as_chunks_mut::<8>().0[quarter / 2 * 8 + row * 2 + quarter % 2];
            let added = LANES[usize::from((quarters[quarter] >> (16 * row)) as u8)] & level;
            *sums = u16x8::from_array(*sums).saturating_add(added).to_array();
        }
    }
}

/// Each byte's bits as lanes.
static LANES: [u16x8; 256] = {
    let mut table = [u16x8::ZERO; 256];
    let mut byte = 0;
    while byte < 256 {
        let (mut lanes, mut bit) = ([0; 8], 0);
        while bit < 8 {
            lanes[bit] = if byte >> bit & 1 == 1 { u16::MAX } else { 0 };
            bit += 1;
        }
        table[byte] = u16x8::from_array(lanes);
        byte += 1;
    }
    table
};

/// Lists the squares of eight rows that will try a step that is not open. `heads` is east, north, west, south.
#[inline(always)]
fn facing_walls(
    heads: [u16x8; 4],
    open: &[u16x8; 8],
    first: Spot,
    strength: Strength,
    fronts: &mut Vec<Front>,
) {
    let mut facing = u16x8::ZERO;
    for side in 0..4 {
        facing |= heads[side] & (!open[2 * side] | heads[(side + 1) % 4] & !open[2 * side + 1]);
    }
    let heads = [words(heads[0]), words(heads[1]), words(heads[2]), words(heads[3])];
    for (half, bits) in words(facing).into_iter().enumerate() {
        for bit in ones(bits) {
            let has = |side: usize| (heads[side][half] >> bit & 1) as u8;
            let strays = 63 ^ (has(2) | has(0) << 1 | has(3) << 2 | has(1) << 3);
            fronts.push(Front {
                spot: Spot(first.0 + (half * 64 + bit) as u32),
                covered: ALL,
                strength,
                strays,
            });
        }
    }
}

/// Four rows to a word, so that a bit's position is its square's.
#[inline(always)]
fn words(rows: u16x8) -> [u64; 2] {
    let [low, high]: [u64; 2] = cast(rows);
    let lanes_reversed =
        |word: u64| (word >> 16 & 0xffff_0000_ffff | (word & 0xffff_0000_ffff) << 16).rotate_left(32);
    if cfg!(target_endian = "big") { [lanes_reversed(low), lanes_reversed(high)] } else { [low, high] }
}

#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}
