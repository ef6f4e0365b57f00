//! The fast form of a flat sound. What has lost nothing but the air's share is equally loud everywhere: most of the
//! front, and the echoes that rock sends along the axes. So a bit for each square is enough. What a dampener or a wall
//! has weakened goes on beside the bits as ordinary parts, which can never be louder.

use wide::bytemuck::cast;
use wide::u16x8;

use super::parts::{Echo, Front};
use super::sheet::{Sheets, Spot, UNLINKED};
use super::step::Stepper;
use crate::Level;
use crate::heading::{self, COMPASS, STAY};
use crate::level::Strength;

/// A bit front is four sheets wide and high, and so has this many places for blocks, eight to a row.
pub const PLACES: usize = 32;
/// How many steps a bit front can take before it may outgrow its sheets.
pub const REACH: u8 = 24;

/// A bit for each square in the west or east half of a sheet. A lane is a column.
pub type Bits = u16x8;

/// What a sound has in half a sheet.
#[derive(Clone, Copy, Default)]
pub struct Block {
    pub front: Bits,
    /// Where the front has been.
    pub seen: Bits,
    /// What heads east, north, west and south: the front where that is, and elsewhere an echo.
    pub heads: [Bits; 4],
}

/// Where a sound's blocks are.
#[derive(Clone, Copy)]
pub struct BitFront {
    /// Counted from the first square of its first sheet.
    source: [u8; 2],
    pub steps: u8,
    volume: Level,
    pub strength: Strength,
    /// A bit for each place that has a block.
    pub places: u32,
    /// Of those, the ones that hold more than where the front has been.
    pub moving: u32,
    /// Each has two places. `UNLINKED` until the front comes near.
    pub sheets: [u32; PLACES / 2],
}

impl BitFront {
    /// A new sound's bit front, and its one block.
    pub fn new(spot: Spot, strength: Strength) -> (Self, Block) {
        let source @ [x, y] = [spot.local() % 16, spot.local() / 16].map(|at| (at as u8 + 8) % 16 + REACH);
        let (mut sheets, mut lanes) = ([UNLINKED; PLACES / 2], [0; 8]);
        sheets[usize::from(y / 16 * 4 + x / 16)] = spot.sheet();
        lanes[usize::from(x % 8)] = 1 << (y % 16);
        let (front, places) = (Bits::from_array(lanes), 1 << (y / 16 * 8 + x / 8));
        let bit_front =
            Self { source, steps: 0, volume: strength.level(), strength, places, moving: places, sheets };
        (bit_front, Block { front, seen: front, ..Block::default() })
    }

    /// The places that its next step can reach.
    #[inline(always)]
    pub fn window(&self) -> u32 {
        let ([x, y], steps) = (self.source, self.steps + 1);
        let columns = (2 << ((x + steps) / 8)) - (1 << ((x - steps) / 8));
        let rows = u32::MAX >> (24 - (y + steps) / 16 * 8) & u32::MAX << ((y - steps) / 16 * 8);
        (columns * 0x0101_0101) & rows
    }

    /// The first square of a place.
    #[inline(always)]
    pub fn first(&self, place: usize) -> Spot {
        Spot::new(self.sheets[place / 2], place as u8 % 2 * 8)
    }

    fn source(&self) -> Spot {
        let [x, y] = self.source;
        Spot::new(self.sheets[usize::from(y / 16 * 4 + x / 16)], y % 16 * 16 + x % 16)
    }

    /// Each of its blocks, with the first square of that.
    pub fn place<'a>(&self, blocks: &'a [Block]) -> impl Iterator<Item = (Spot, &'a Block)> {
        each(self.places).map(|place| self.first(place)).zip(blocks)
    }

    /// The key that its first sheet has, or would have beyond the grid's edge.
    pub fn corner(&self, sheets: &Sheets) -> u64 {
        let [x, y] = self.source;
        sheets[self.source()].key.wrapping_sub(u64::from(y / 16) << 16 | u64::from(x / 16))
    }

    /// Lists the echoes in its blocks as ordinary ones.
    #[cold]
    pub fn list_echoes(&self, blocks: &[Block], echoes: &mut Vec<Echo>) {
        for (first, block) in self.place(blocks) {
            list(block.heads.map(|heads| heads & !block.front), &AXES, first, self.strength, echoes);
        }
    }
}

/// The places in a set, ascending.
#[inline(always)]
pub fn each(places: u32) -> impl Iterator<Item = usize> {
    heading::each(places).map(|place| usize::from(place) % PLACES)
}

/// East, north, west and south.
pub const AXES: [u8; 4] = [COMPASS[0], COMPASS[2], COMPASS[4], COMPASS[6]];

/// The strays of a front square, from the boards of what heads each way.
#[inline(always)]
pub fn strays(heads: &[Bits; 4], bit: usize) -> u8 {
    heading::each(sides(heads, bit))
        .fold(63, |strays, side| strays & heading::facts(AXES[usize::from(side % 4)]).strays)
}

/// Adds an ordinary echo for each bit, with the heading that goes with its board.
#[inline(never)]
pub fn list(boards: [Bits; 4], headings: &[u8; 4], first: Spot, strength: Strength, echoes: &mut Vec<Echo>) {
    let any = boards[0] | boards[1] | boards[2] | boards[3];
    for bit in ones(any) {
        for side in heading::each(sides(&boards, bit)) {
            echoes.push(Echo { spot: spot(first, bit), strength, heading: headings[usize::from(side % 4)] });
        }
    }
}

/// The set bits, each as 16 times its column plus its row.
#[inline(always)]
pub fn ones(bits: Bits) -> impl Iterator<Item = usize> {
    let mut bits = u128::from_le_bytes(cast(bits.to_array().map(u16::to_le)));
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        bit
    })
}

/// A bit's square, given its block's first.
#[inline(always)]
pub fn spot(first: Spot, bit: usize) -> Spot {
    Spot(first.0 + (bit as u8).rotate_left(4) as u32)
}

/// A square's bit, if it is in the block with this first square.
#[inline(always)]
pub fn bit_of(first: Spot, spot: Spot) -> Option<Bits> {
    (spot.0 & !0xf7 == first.0).then(|| {
        let mut lanes = [0; 8];
        lanes[spot.local() % 8] = 1 << (spot.local() / 16);
        Bits::from_array(lanes)
    })
}

/// Which of four boards have a bit.
#[inline(always)]
pub fn sides(boards: &[Bits; 4], bit: usize) -> u32 {
    boards
        .iter()
        .rfold(0, |sides, board| sides << 1 | u32::from(board.as_array()[bit / 16 % 8]) >> (bit % 16) & 1)
}

impl Stepper<'_> {
    /// Finds the sheets for a bit front's next step, and says whether it can take that step as a bit front.
    #[inline(always)]
    pub fn widen(&mut self, bit_front: &mut BitFront) -> bool {
        if bit_front.steps == REACH {
            return false;
        }
        let window = bit_front.window();
        each((window | window >> 1) & 0x5555_5555).all(|place| {
            if bit_front.sheets[place / 2] == UNLINKED {
                // No sheet is more than two links from the source's.
                let [x, y] = bit_front.source.map(|at| i32::from(at / 16));
                let [dx, dy] = [place as i32 % 8 / 2 - x, place as i32 / 8 - y];
                let legs = [dx / 2 + dy / 2 * 3, dx.signum() + dy.signum() * 3];
                bit_front.sheets[place / 2] =
                    legs.into_iter().fold(bit_front.source().sheet(), |sheet, leg| {
                        self.sheets.linked(sheet, STAY.wrapping_add_signed(leg as i8), self.terrain)
                    });
            }
            let index = bit_front.sheets[place / 2] as usize;
            self.sheets.plain[index].unwrap_or_else(|| self.sheets.board(index))
        })
    }

    /// Adds a bit front's history to the stepping sound's pages, which must be open, and its squares to a list.
    #[cold]
    pub fn unfold(&mut self, bit_front: &BitFront, blocks: &[Block], front: &mut Vec<Front>) {
        const UNKNOWN: u16 = u16::MAX;
        let Self { sheets, peaks, next, .. } = self;
        let (strength, now) = (bit_front.strength, bit_front.strength.level().thousandths());
        let seen = || {
            bit_front
                .place(blocks)
                .flat_map(|(first, block)| ones(block.seen).map(move |bit| spot(first, bit)))
        };
        seen().for_each(|spot| *peaks.at(spot, sheets, &mut next.pages) = UNKNOWN);

        // How loud it was in each square follows from the number of steps that it took to get there.
        let (source, start) = (bit_front.source(), front.len());
        front.push(Front { spot: source, strength: Strength::fresh(bit_front.volume), ..Front::default() });
        *peaks.at(source, sheets, &mut next.pages) = bit_front.volume.thousandths();
        let mut visited = start;
        while let Some(&Front { spot, strength, .. }) = front.get(visited) {
            visited += 1;
            let strength = strength.less(self.losses.straight());
            let level = strength.level().thousandths();
            for heading in heading::each(if level > now { sheets.steps(spot) & heading::LEVEL } else { 0 }) {
                let spot = sheets.beside(spot, heading, self.terrain);
                if sheets[spot].page != 0
                    && let peak = peaks.at(spot, sheets, &mut next.pages)
                    && *peak == UNKNOWN
                {
                    *peak = level;
                    front.push(Front { spot, strength, ..Front::default() });
                }
            }
        }
        front.truncate(start);
        for spot in seen() {
            let peak = peaks.at(spot, sheets, &mut next.pages);
            *peak = if *peak == UNKNOWN { now } else { *peak };
        }
        for (first, block) in bit_front.place(blocks) {
            let part = |bit| Front {
                spot: spot(first, bit),
                covered: 0,
                strength,
                strays: strays(&block.heads, bit),
            };
            front.extend(ones(block.front).map(part));
        }
    }
}
