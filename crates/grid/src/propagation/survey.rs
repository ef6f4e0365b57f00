//! Works out from the terrain which steps are open, and what closes the others.

use std::ops::Range;

use super::sheet::{AREA, HAS_EFFECT, PASSES, SOFT, SOLID, Sheet, key_of};
use super::step::room;
use crate::heading::{self, ACROSS, AXES, OF_FACE, STAY};
use crate::{Cell, Effect, Material, Region, Square, Terrain};

/// Scratch buffers for a region of one sheet, with a border of one square all round.
#[derive(Clone, Default)]
pub struct Survey {
    /// Those beyond the grid's edge are left over from earlier regions, and never looked at.
    squares: Vec<Square>,
    /// For each square, the single-axis steps that it closes itself, and its flags.
    closed: Vec<u32>,
    steps: [Vec<u32>; 2],
}

impl Survey {
    pub fn fill(
        &mut self,
        sheet: &mut Sheet,
        sheet_steps: &mut [u32; AREA],
        region: Region,
        bounds: Region,
        terrain: &dyn Terrain,
    ) {
        let around = region.grown();
        let [columns, rows] = [0, 1].map(|axis| (around.max[axis] - around.min[axis] + 1) as usize);
        let strides = [1, columns, columns * rows];
        // An empty layer below and above lets every square look at all its neighbours.
        let index_of = |at: Cell| {
            strides[2]
                + (0..3).map(|axis| (at[axis] - around.min[axis]) as usize * strides[axis]).sum::<usize>()
        };
        room(&mut self.squares, 4 * strides[2]);
        self.closed.clear();
        self.closed.resize(5 * strides[2], 0);
        let (Region { min, max }, mut soft) = (around.overlap(bounds).unwrap_or_default(), 0);
        for (y, z) in (min[2]..=max[2]).flat_map(|z| (min[1]..=max[1]).map(move |y| (y, z))) {
            let row = index_of([min[0], y, z])..=index_of([max[0], y, z]);
            let squares = &mut self.squares[row.clone()];
            terrain.squares_from([min[0], y, z], squares);
            for (square, closed) in squares.iter().zip(&mut self.closed[row]) {
                *closed = closed_by(square);
                soft |= *closed & SOFT;
            }
        }
        self.open_steps(strides);

        for y in region.min[1]..=region.max[1] {
            let first = [region.min[0], y, region.min[2]];
            let places = (index_of(first)..).zip(usize::from(key_of(first).1)..);
            for (index, local) in places.take(columns - 2) {
                let (square, is_solid) = (&self.squares[index], self.closed[index] & SOLID != 0);
                let mut steps = self.steps[0][index] | soft | if is_solid { SOLID | SOFT } else { 0 };
                // Where all is rock, only a solid square's own faces are not: nothing echoes inside it.
                sheet.faces[local] = if is_solid { [Material::PADDING; 6] } else { [Material::ROCK; 6] };
                for heading in heading::each(if soft != 0 { AXES & !steps } else { 0 }) {
                    let face = heading::facts(heading).strays.trailing_ones() as usize;
                    let far = beside(index, face, strides);
                    let material = closure(
                        square,
                        face,
                        if self.closed[far] == 0 { &Square::AIR } else { &self.squares[far] },
                    );
                    sheet.faces[local][face] = material;
                    steps |= if material.transmission > 0 && !is_solid { PASSES } else { 0 };
                }
                sheet_steps[local] = steps | if square.effect == Effect::NONE { 0 } else { HAS_EFFECT };
                (sheet.painted[local], sheet.effects[local]) = (square.effect, square.effect);
            }
        }
    }

    /// Leaves the steps of the region's own z-level in the first list. The border's come out wrong where they wrap
    /// round, but no path from the region uses those.
    fn open_steps(&mut self, strides: [usize; 3]) {
        let (layer, [steps, spare]) = (strides[2], &mut self.steps);
        let [steps, spare] = [steps, spare].map(|list| room(list, 5 * layer));
        spread(&self.closed, steps, layer..4 * layer, strides, straight_steps);
        // The first round decides the diagonals on two axes, and the second those on three.
        spread(steps, spare, layer..4 * layer, strides, with_diagonals);
        spread(spare, steps, 2 * layer..3 * layer, strides, with_diagonals);
    }
}

/// What a step east, north and up adds to a heading.
const WEIGHTS: [u32; 3] = [1, 3, 9];

/// A square's open single-axis steps, from those that it and its neighbours close.
#[inline(always)]
fn straight_steps(mut closed: u32, around: [[u32; 2]; 3]) -> u32 {
    for axis in 0..3 {
        let (back, forth, turn) = (1 << OF_FACE[2 * axis], 1 << OF_FACE[2 * axis + 1], 2 * WEIGHTS[axis]);
        closed |= around[axis][0] >> turn & back | around[axis][1] << turn & forth;
    }
    !closed & AXES | 1 << STAY
}

/// A diagonal is open if a single-axis step is, and the rest of it is from there.
#[inline(always)]
fn with_diagonals(own: u32, around: [[u32; 2]; 3]) -> u32 {
    let mut steps = own;
    for axis in 0..3 {
        let onward = |end: usize| {
            around[axis][end] & ACROSS[axis] & (own >> OF_FACE[2 * axis + end] & 1).wrapping_neg()
        };
        steps |= onward(0) >> WEIGHTS[axis] | onward(1) << WEIGHTS[axis];
    }
    steps
}

/// Makes each value in a range from the old one and its six neighbours, in a loop that the compiler can vectorise.
#[inline(never)]
fn spread(
    old: &[u32],
    new: &mut [u32],
    range: Range<usize>,
    strides: [usize; 3],
    make: impl Fn(u32, [[u32; 2]; 3]) -> u32,
) {
    let (first, count) = (range.start, range.len());
    let pair = |axis: usize| (&old[first - strides[axis]..][..count], &old[first + strides[axis]..][..count]);
    let ((west, east), (south, north), (down, up)) = (pair(0), pair(1), pair(2));
    let (own, new) = (&old[first..][..count], &mut new[first..][..count]);
    for at in 0..count {
        new[at] = make(own[at], [[west[at], east[at]], [south[at], north[at]], [down[at], up[at]]]);
    }
}

/// The single-axis steps that a square closes, with `SOLID` if it is, and `SOFT` if anything in it is not rock.
#[inline(always)]
fn closed_by(square: &Square) -> u32 {
    let flags = |material: Option<Material>, closed: u32| match material {
        None => 0,
        Some(Material::ROCK) => closed,
        Some(_) => closed | SOFT,
    };
    let mut closed = flags(square.solid, AXES | SOLID);
    if square.walls.iter().fold(false, |any, wall| any | wall.is_some()) {
        closed = (0..6).fold(closed, |closed, face| closed | flags(square.walls[face], 1 << OF_FACE[face]));
    }
    closed
}

fn beside(index: usize, face: usize, strides: [usize; 3]) -> usize {
    if face % 2 == 1 { index + strides[face / 2] } else { index - strides[face / 2] }
}

/// All that lies between two centres, as one material. Nothing echoes inside a solid square.
fn closure(near: &Square, face: usize, far: &Square) -> Material {
    let inside = near.solid.map(|solid| Material { reflection: 0, ..solid });
    let layers = [inside, near.walls[face], far.walls[face ^ 1], far.solid];
    layers.into_iter().flatten().reduce(Material::backed_by).unwrap_or(Material::ROCK)
}
