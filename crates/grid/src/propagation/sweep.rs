//! One step of a bit front, 128 squares at a time.

use wide::bytemuck::{cast, cast_slice};
use wide::u16x8;

use super::bit_front::{AXES, BitFront, Bits, Block, PLACES, each, list};
use super::parts::Echo;
use super::sheet::{HAS_EFFECT, PASSES, SOFT, Sheets, Spot, VENTS, region_of};
use super::step::Stepper;
use super::sums::Sums;
use crate::heading::COMPASS;
use crate::level::Strength;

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
}

impl Sheets {
    /// Works out whether a bit front can cross a sheet, and if it can, the sheet's boards.
    #[cold]
    pub fn board(&mut self, index: usize) -> bool {
        let inside = region_of(self.all[index].key).overlap(self.bounds).unwrap_or_default();
        let [columns, rows] = [0, 1].map(|axis| (inside.max[axis] - inside.min[axis] + 1) as usize);
        let rows = || self.steps[index].as_chunks::<16>().0.iter().take(rows);
        let plain =
            rows().all(|row| row[..columns].iter().all(|steps| steps & (HAS_EFFECT | PASSES | VENTS) == 0));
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
            let (open, soft) = (COMPASS.map(|heading| board(1 << heading)), board(SOFT));
            self.boards.resize(self.all.len(), Default::default());
            self.boards[index] =
                [0, 1].map(|half| Boards { open: open.map(|open| open[half]), soft: soft[half] });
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
    /// next echoes instead, where it is.
    #[inline(never)]
    pub fn lay_out(&mut self, bit_front: &BitFront, blocks: &[Block]) {
        let (canvas, boards) = (&mut *self.scratch.canvas, &self.sheets.boards[..]);
        let (struck, strength) = (&mut self.next.echoes, bit_front.strength.less(self.losses.straight()));
        for (place, &block @ Block { front, heads, .. }) in each(bit_front.places).zip(blocks) {
            canvas.put(place, block);
            let Boards { open, soft } = &boards[bit_front.sheets[place / 2] as usize][place % 2];
            let slanting = four!(|side| heads[side] & heads[(side + 1) % 4] & front & !open[2 * side + 1]);
            let dulled = four!(|side| heads[side] & !open[2 * side] & *soft);
            if !is_empty(any(slanting) | any(dulled)) {
                canvas.put(place, Block { heads: four!(|side| heads[side] & !dulled[side]), ..block });
                list(slanting, &DIAGONALS, bit_front.first(place), strength, struck);
                if !is_empty(any(dulled)) {
                    list(dulled, &AXES, bit_front.first(place), strength, struck);
                }
            }
        }
    }

    /// Moves a widened bit front on, from the canvas into the next blocks, and says whether any of it is left.
    #[inline(never)]
    pub fn sweep(&mut self, bit_front: &mut BitFront) -> bool {
        let Self { sheets, next, scratch, settings, losses, .. } = self;
        let (canvas, strength) = (&mut *scratch.canvas, bit_front.strength.less(losses.straight()));
        let level = u16x8::splat(strength.level().thousandths());
        let echo = u16x8::splat(u16::from(settings.echo).wrapping_neg());
        let (window, mut fronts) = (bit_front.window(), Bits::ZERO);
        for place in each(window) {
            let (index, half) = (bit_front.sheets[place / 2], place % 2);
            let (block, mut echoes) = canvas.moved(place, &sheets.boards[index as usize][half].open);
            // A block cannot represent both an echo and the front in one square, and `add` can sum only three bits.
            let crowded = block.front & any(echoes) | echoes[0] & echoes[1] & echoes[2] & echoes[3];
            if !is_empty(crowded) {
                let ousted = four!(|side| echoes[side] & crowded);
                oust(ousted, bit_front.first(place), strength, &mut sheets.sums, &mut next.echoes);
                echoes = four!(|side| echoes[side] & !crowded);
            }
            fronts |= block.front;
            next.blocks.push(Block { heads: four!(|side| echoes[side] | block.heads[side] & echo), ..block });
            echoes[0] |= block.front;
            if !is_empty(any(echoes)) {
                add(sheets.sums.wake(index), half, echoes, level);
            }
        }
        each(bit_front.places).for_each(|place| canvas.put(place, Block::default()));
        (bit_front.steps, bit_front.strength, bit_front.places) = (bit_front.steps + 1, strength, window);
        !is_empty(fronts)
    }
}

/// Makes ordinary echoes of some that have just moved, and adds their levels.
#[cold]
#[inline(never)]
fn oust(boards: [Bits; 4], first: Spot, strength: Strength, sums: &mut Sums, echoes: &mut Vec<Echo>) {
    let start = echoes.len();
    list(boards, &AXES, first, strength, echoes);
    sums.add(echoes[start..].iter().map(|echo| (echo.spot, strength.level())));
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
