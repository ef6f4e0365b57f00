//! Works out from the terrain which steps are open, and what closes the others.

use super::sheet::{AREA, PASSES, SOFT, SOLID, Sheet, key_of};
use crate::heading::{ACROSS, OF_FACE, STAY};
use crate::{Cell, Effect, Material, Region, Square, Terrain};

/// Scratch buffers for a region of one sheet, with a border of one square all round.
#[derive(Clone, Default)]
pub struct Survey {
    squares: Vec<Square>,
    steps: Vec<u32>,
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
        self.squares.clear();
        self.squares.resize(3 * strides[2], Square::AIR);
        let index_of = |at: Cell| {
            (0..3).map(|axis| (at[axis] - around.min[axis]) as usize * strides[axis]).sum::<usize>()
        };
        for at in around.overlap(bounds).into_iter().flat_map(Region::cells) {
            self.squares[index_of(at)] = terrain.square(at);
        }
        self.open_steps(strides);

        let is_soft = |square: &Square| {
            square.walls.iter().chain([&square.solid]).flatten().any(|&material| material != Material::ROCK)
        };
        let soft = if self.squares.iter().any(is_soft) { SOFT } else { 0 };
        for at in region.cells() {
            let index = index_of(at);
            let (square, local) = (&self.squares[index], usize::from(key_of(at).1));
            let mut steps = self.steps[index] | soft | if square.is_solid() { SOLID | SOFT } else { 0 };
            for (face, heading) in OF_FACE.into_iter().enumerate() {
                if steps >> heading & 1 == 0 {
                    let material = closure(square, face, &self.squares[beside(index, face, strides)]);
                    sheet.faces[local][face] = material;
                    steps |= if material.transmission > 0 && !square.is_solid() { PASSES } else { 0 };
                }
            }
            sheet_steps[local] = steps;
            sheet.painted[local] = square.effect;
            sheet.occupy(sheet_steps, local, Effect::NONE);
        }
    }

    /// The border's own steps come out wrong where they wrap round, but no path from the region uses those.
    fn open_steps(&mut self, strides: [usize; 3]) {
        let (squares, steps) = (&self.squares, &mut self.steps);
        steps.clear();
        steps.resize(squares.len(), 1 << STAY);
        for (axis, stride) in strides.into_iter().enumerate() {
            let (back, forth) = (2 * axis, 2 * axis + 1);
            for (index, (near, far)) in squares.iter().zip(&squares[stride..]).enumerate() {
                if near.solid.or(near.walls[forth]).or(far.walls[back]).or(far.solid).is_none() {
                    steps[index] |= 1 << OF_FACE[forth];
                    steps[index + stride] |= 1 << OF_FACE[back];
                }
            }
        }
        // A diagonal is open if a single-axis step is, and the rest of it is from there. The first round decides those
        // on two axes, and the second those on three.
        for _ in 0..2 {
            for (axis, stride) in strides.into_iter().enumerate() {
                let forth = OF_FACE[2 * axis + 1];
                for index in 0..steps.len() - stride {
                    let open = ACROSS[axis] * (steps[index] >> forth & 1);
                    steps[index] |= (steps[index + stride] & open) << (forth - STAY);
                    steps[index + stride] |= (steps[index] & open) >> (forth - STAY);
                }
            }
        }
    }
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
