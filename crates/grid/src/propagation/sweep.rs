//! One step of a bit front, 128 squares at a time.

use wide::bytemuck::{cast, cast_slice};
use wide::u16x8;

use super::bit_front::{AXES, BitFront, Bits, Block, PLACES, each, list, ones, spot, strays};
use super::parts::{Echo, Front};
use super::sheet::{HAS_EFFECT, PASSES, SOFT, Sheets, Spot, VENTS, region_of};
use super::step::Stepper;

use crate::heading::{ALL, COMPASS, OF_FACE};

/// An array of four values, such as a board for each side. A loop or closure would not always be unrolled.
macro_rules! four {
    (|$side:ident| $board:expr) => {
        four!($side, $board, 0 1 2 3)
    };
    ($side:ident, $board:expr, $($value:literal)*) => {
        [$({
            let $side: usize = $value;
            $board
        }),*]
    };
}

/// North-east, north-west, south-west and south-east: each lies after the same side in `AXES`.
const DIAGONALS: [u8; 4] = [COMPASS[1], COMPASS[3], COMPASS[5], COMPASS[7]];

/// Half a flat sheet's terrain.
#[derive(Clone, Copy, Default)]
pub struct Boards {
    /// As in `COMPASS`.
    open: [Bits; 8],
    /// Where a wall may not be rock.
    soft: Bits,
    /// Where a wall passes sound.
    leaks: Bits,
    dampens: Bits,
}

impl Sheets {
    /// Works out whether a bit front can cross a sheet, and if it can, the sheet's boards.
    #[cold]
    pub fn board(&mut self, index: usize) -> bool {
        let inside = region_of(self.all[index].key).overlap(self.bounds).unwrap_or_default();
        let [columns, rows] = [0, 1].map(|axis| (inside.max[axis] - inside.min[axis] + 1) as usize);
        let rows = || self.steps[index].as_chunks::<16>().0.iter().take(rows);
        let sheet = &self.all[index];
        // These could make an ordinary part as loud as the bits.
        let is_lossless = |local: usize, steps: u32| {
            let passes_all =
                |face: usize| steps >> OF_FACE[face] & 1 == 0 && sheet.faces[local][face].transmission == 100;
            steps & VENTS != 0
                || sheet.effects[local].amplification > 0
                || steps & PASSES != 0 && (0..6).any(passes_all)
        };
        let plain = !rows().zip((0..).step_by(16)).any(|(row, first)| {
            row[..columns].iter().zip(first..).any(|(&steps, local)| {
                steps & (HAS_EFFECT | PASSES | VENTS) != 0 && is_lossless(local, steps)
            })
        });
        if plain {
            let board = |flag: u32| {
                let mut lanes = [0u16; 16];
                for row in rows().rev() {
                    for (lane, steps) in lanes.iter_mut().zip(row) {
                        *lane = *lane << 1 | u16::from(steps & flag != 0);
                    }
                }
                lanes[columns..].fill(0);
                cast::<_, [Bits; 2]>(lanes)
            };
            let (open, [soft, leaks, dampens]) =
                (COMPASS.map(|heading| board(1 << heading)), [SOFT, PASSES, HAS_EFFECT].map(board));
            self.boards.resize(self.all.len(), Default::default());
            self.boards[index] = [0, 1].map(|half| Boards {
                open: open.map(|open| open[half]),
                soft: soft[half],
                leaks: leaks[half],
                dampens: dampens[half],
            });
        }
        *self.plain[index].insert(plain)
    }
}

/// One kind of bit in every place of a bit front, between empty margins. The rows need none at their ends, because
/// nothing steps on from a bit front's first or last column.
#[derive(Clone)]
struct Layer([Bits; MARGIN + PLACES + MARGIN]);

const MARGIN: usize = 9;

impl Default for Layer {
    fn default() -> Self {
        Self([Bits::ZERO; _])
    }
}

impl Layer {
    /// For each square of a place, the bit of its neighbour in a direction.
    #[inline(always)]
    fn beside(&self, place: usize, [x, y]: [isize; 2]) -> Bits {
        let at = |y: isize| {
            let lanes = &cast_slice(&self.0)[((MARGIN + place) * 8).wrapping_add_signed(64 * y + x)..];
            lanes.first_chunk().map_or(Bits::ZERO, |lanes| Bits::from_array(*lanes))
        };
        match y {
            0 => at(0),
            1 => at(0) >> 1u32 | at(1) << 15u32,
            _ => at(0) << 1u32 | at(-1) >> 15u32,
        }
    }
}

/// The stepping sound's blocks side by side, where bits can cross between them. Empty between sounds.
#[derive(Clone, Default)]
pub struct Canvas {
    front: Layer,
    seen: Layer,
    heads: [Layer; 4],
}

impl Canvas {
    #[inline(always)]
    fn put(&mut self, place: usize, block: Block) {
        self.front.0[MARGIN + place] = block.front;
        self.seen.0[MARGIN + place] = block.seen;
        for side in 0..4 {
            self.heads[side].0[MARGIN + place] = block.heads[side];
        }
    }

    /// A square's lane among all of a layer's, and its row in that. `corner` is the bit front's.
    #[inline(always)]
    fn lane(corner: u64, sheets: &Sheets, spot: Spot) -> Option<(usize, usize)> {
        let offset = sheets[spot].key.wrapping_sub(corner);
        let lane =
            MARGIN * 8 + (offset >> 16 & 3) as usize * 64 + (offset & 3) as usize * 16 + spot.local() % 16;
        (offset & !0x3_0003 == 0).then_some((lane, spot.local() / 16))
    }

    #[inline(always)]
    pub fn has_seen(&self, corner: u64, sheets: &Sheets, spot: Spot) -> bool {
        Self::lane(corner, sheets, spot)
            .is_some_and(|(lane, row)| cast_slice::<_, u16>(&self.seen.0)[lane] >> row & 1 == 1)
    }

    /// Some of the headings from a square to those that the front has been in: all that stay in its row of sheets.
    #[inline(always)]
    pub fn seen_around(&self, corner: u64, sheets: &Sheets, spot: Spot) -> u32 {
        /// Three bits of a column, as the headings west.
        const HEADINGS: [u32; 8] = [0o000, 0o001, 0o010, 0o011, 0o100, 0o101, 0o110, 0o111];
        // Beyond a row's last lane lies the next row's first.
        let Some((lane, row)) = Self::lane(corner, sheets, spot)
            .filter(|(lane, _)| (1..63).contains(&((lane - MARGIN * 8) % 64)))
        else {
            return 0;
        };
        let column =
            |lane: usize| HEADINGS[usize::from(cast_slice::<_, u16>(&self.seen.0)[lane]) << 1 >> row & 7];
        column(lane - 1) << 9 | column(lane) << 10 | column(lane + 1) << 11
    }

    /// Clears what a sweep has left: where the front has been.
    pub fn forget(&mut self, places: u32) {
        each(places).for_each(|place| self.seen.0[MARGIN + place] = Bits::ZERO);
    }

    /// A place's block after a step, without its echoes, and those echoes.
    #[inline(always)]
    fn moved(&self, place: usize, open: &[Bits; 8]) -> (Block, [Bits; 4]) {
        // Steps are open both ways, so a square's own say which neighbours can reach it.
        let straight = four!(|side| self.front.beside(place, TOWARD[2 * side]) & open[2 * side]);
        let echoes = four!(|side| {
            let back = (side + 2) % 4;
            let flying = self.heads[side].beside(place, TOWARD[2 * back]) & !straight[back];
            flying & open[2 * back] | self.heads[back].0[MARGIN + place] & !open[2 * back]
        });
        let corners = four!(|side| self.front.beside(place, TOWARD[2 * side + 1]) & open[2 * side + 1]);
        // A square heads east if nothing reached it but from the west, and so on round the compass.
        let against = four!(|side| {
            let (left, right) = ((side + 1) % 4, (side + 3) % 4);
            straight[side] | corners[side] | corners[right] | (straight[left] | straight[right])
        });
        let seen = self.seen.0[MARGIN + place];
        let front = (against[0] | against[2]) & !seen;
        (Block { front, seen: seen | front, heads: four!(|side| front & !against[side]) }, echoes)
    }
}

impl Stepper<'_> {
    /// Puts a bit front on the canvas. What is about to bounce at a slant, or off more than rock, is added to the
    /// next echoes instead, where it is, and what may be about to pass through a wall is added to `leaking`.
    #[inline(never)]
    pub fn lay_out(&mut self, bit_front: &BitFront, blocks: &[Block], leaking: &mut (Vec<Front>, Vec<Echo>)) {
        let (canvas, boards) = (&mut *self.scratch.canvas, &self.sheets.boards[..]);
        let (struck, strength) = (&mut self.next.echoes, bit_front.strength.less(self.losses.straight()));
        for (place, &block @ Block { front, heads, .. }) in each(bit_front.places).zip(blocks) {
            if bit_front.moving >> place & 1 == 0 {
                canvas.seen.0[MARGIN + place] = block.seen;
                continue;
            }
            canvas.put(place, block);
            let Boards { open, soft, leaks, .. } = &boards[bit_front.sheets[place / 2] as usize][place % 2];
            let slanting = four!(|side| heads[side] & heads[(side + 1) % 4] & front & !open[2 * side + 1]);
            let dulled = four!(|side| heads[side] & !open[2 * side] & *soft);
            if !is_empty(any(slanting) | any(dulled) | (front | any(heads)) & *leaks) {
                let through_walls = |bit| Front {
                    spot: spot(bit_front.first(place), bit),
                    covered: ALL,
                    strength: bit_front.strength,
                    strays: 0,
                };
                leaking.0.extend(ones(front & *leaks).map(through_walls));
                let stranded = four!(|side| heads[side] & !front & *leaks);
                if !is_empty(any(stranded)) {
                    list(stranded, &AXES, bit_front.first(place), bit_front.strength, &mut leaking.1);
                }
                let (heads, dulled) = (
                    four!(|side| heads[side] & !stranded[side]),
                    four!(|side| dulled[side] & !stranded[side]),
                );
                canvas.put(place, Block { heads: four!(|side| heads[side] & !dulled[side]), ..block });
                list(slanting, &DIAGONALS, bit_front.first(place), strength, struck);
                if !is_empty(any(dulled)) {
                    list(dulled, &AXES, bit_front.first(place), strength, struck);
                }
            }
        }
    }

    /// Moves a widened bit front on, from the canvas into the next blocks, and says whether any of it is left.
    /// Where it has been stays on the canvas. The
    /// sound's pages must be open, if it `has_pages`. What enters a dampener is added to `dampened` instead, before it
    /// loses anything by that. Echoes that cannot stay bits are added to the next ones, and have yet to land.
    #[inline(never)]
    pub fn sweep(&mut self, bit_front: &mut BitFront, has_pages: bool, dampened: &mut Vec<Front>) -> bool {
        let Self { sheets, next, scratch, settings, losses, peaks, .. } = self;
        let (canvas, strength) = (&mut *scratch.canvas, bit_front.strength.less(losses.straight()));
        let level = u16x8::splat(strength.level().thousandths());
        let echo = u16x8::splat(u16::from(settings.echo).wrapping_neg());
        // Only a block in which something moves, or one beside that, can change.
        let beside =
            bit_front.moving | bit_front.moving << 1 & 0xfefe_fefe | bit_front.moving >> 1 & 0x7f7f_7f7f;
        let changing = bit_front.window() & (beside | beside << 8 | beside >> 8);
        let (places, mut fronts, mut moving) = (changing | bit_front.places, Bits::ZERO, 0);
        for place in each(places) {
            if changing >> place & 1 == 0 {
                next.blocks.push(Block { seen: canvas.seen.0[MARGIN + place], ..Block::default() });
                continue;
            }
            let (index, half) = (bit_front.sheets[place / 2], place % 2);
            let Boards { open, dampens, .. } = &sheets.boards[index as usize][half];
            let (mut block, mut echoes) = canvas.moved(place, open);
            if has_pages
                && !is_empty(block.front)
                && let Some(record) = sheets.all[index as usize].page.checked_sub(1)
            {
                block.turn_away(at_least(&peaks.records[record as usize], half, level));
            }
            // A block cannot represent both an echo and the front in one square, and `add` can sum only three bits.
            let ousted =
                (block.front | *dampens) & any(echoes) | echoes[0] & echoes[1] & echoes[2] & echoes[3];
            if !is_empty(ousted | block.front & *dampens) {
                let first = bit_front.first(place);
                list(four!(|side| echoes[side] & ousted), &AXES, first, strength, &mut next.echoes);
                echoes = four!(|side| echoes[side] & !ousted);
                let heads = block.heads;
                let part =
                    |bit| Front { spot: spot(first, bit), covered: 0, strength, strays: strays(&heads, bit) };
                ones(block.front & *dampens).for_each(|bit| dampened.push(part(bit)));
                block.turn_away(*dampens);
            }
            fronts |= block.front;
            canvas.seen.0[MARGIN + place] = block.seen;
            next.blocks.push(Block { heads: four!(|side| echoes[side] | block.heads[side] & echo), ..block });
            echoes[0] |= block.front;
            if !is_empty(any(echoes)) {
                moving |= 1 << place;
                add(sheets.sums.wake(index), half, echoes, level);
            }
        }
        for place in each(bit_front.moving) {
            canvas.put(place, Block { seen: canvas.seen.0[MARGIN + place], ..Block::default() });
        }
        bit_front.moving = moving;
        (bit_front.steps, bit_front.strength, bit_front.places) = (bit_front.steps + 1, strength, places);
        !is_empty(fronts)
    }
}

impl Block {
    /// Takes back the front's step into some squares. The block has no echoes yet.
    #[inline(always)]
    fn turn_away(&mut self, squares: Bits) {
        self.seen &= !(self.front & squares);
        self.front &= !squares;
        self.heads = four!(|side| self.heads[side] & !squares);
    }
}

/// The squares of half a sheet whose peak is at least a level.
#[inline(always)]
fn at_least(peaks: &[u16; 256], half: usize, level: u16x8) -> Bits {
    let row = |row: usize| {
        let short_by = level.saturating_sub(u16x8::from_array(peaks.as_chunks().0[row * 2 + half]));
        short_by.simd_eq(u16x8::ZERO) & u16x8::splat(1 << row)
    };
    any(four!(|quarter| any(four!(|within| row(quarter * 4 + within)))))
}

/// As in `COMPASS`.
const TOWARD: [[isize; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

/// Adds a level to each square of half a sheet, once for each board that has its bit: at most three times.
#[inline(always)]
fn add(levels: &mut [u16; 256], half: usize, boards: [Bits; 4], level: u16x8) {
    // Counts of two bits each, for the even rows and for the odd.
    let (mask, [a, b, c, d]) = (u16x8::splat(0x5555), boards);
    let odd = a ^ b ^ (c ^ d);
    let twos = a & b | c & d | (a ^ b) & (c ^ d);
    let counts = [odd & mask | (twos & mask) << 1u32, odd >> 1u32 & mask | twos & !mask];
    let mut add_row = |row: usize| {
        let sums = &mut levels.as_chunks_mut::<8>().0[row * 2 + half];
        let count = counts[row % 2] >> (row as u32 & !1) & u16x8::splat(3);
        *sums = u16x8::from_array(*sums).saturating_add(count * level).to_array();
    };
    // Unrolled, so that every shift is by a constant.
    four!(|quarter| four!(|row| add_row(quarter * 4 + row)));
}

#[inline(always)]
fn any([a, b, c, d]: [Bits; 4]) -> Bits {
    a | b | (c | d)
}

#[inline(always)]
fn is_empty(bits: Bits) -> bool {
    bits == Bits::ZERO
}
