//! A terrain that holds its own squares.

use std::collections::BTreeMap;

use crate::propagation::sheet::{AREA, key_of};
use crate::{Cell, Square, Terrain};

/// The terrain that [`Grid::set`](crate::Grid::set) edits. Squares start as air.
#[derive(Clone, Debug, Default)]
pub struct Squares(BTreeMap<u64, Box<[Square; AREA]>>);

impl Squares {
    pub(crate) fn set(&mut self, at: Cell, square: Square) {
        let (key, local) = key_of(at);
        self.0.entry(key).or_insert_with(|| Box::new([Square::AIR; AREA]))[usize::from(local)] = square;
    }
}

impl Terrain for Squares {
    fn square(&self, at: Cell) -> Square {
        let (key, local) = key_of(at);
        self.0.get(&key).map_or(Square::AIR, |squares| squares[usize::from(local)])
    }
}
