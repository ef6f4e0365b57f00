//! Following a front from square to square, for explanations. Nothing here touches the live sounds.

mod backward;
mod forward;

use crate::heading::{self, ALL, AXES, LEVEL, STAY};
use crate::level::{Losses, Strength};
use crate::propagation::sheet::{HAS_EFFECT, OUTSIDE, PASSES, Spot, VENTS, cell_of};
use crate::{Cell, Grid, Level, Loudness, Terrain};

/// How a front gets from one square to the next on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passage {
    /// Along one, two or three axes at once.
    Open {
        axes: u8,
    },
    /// Through a wall with some solid squares in it. A share of 0 stops the sound.
    Wall {
        share: u8,
        thickness: u32,
    },
    Vent {
        share: u8,
        squares: u32,
    },
}

impl Passage {
    /// What the air takes on it.
    fn loss(self, losses: Losses) -> Level {
        let squares = match self {
            Self::Open { axes } => return losses.along(axes),
            Self::Wall { thickness, .. } => 1 + thickness,
            Self::Vent { squares, .. } => squares,
        };
        Level::from_thousandths(squares * u32::from(losses.straight().thousandths()))
    }

    /// The percentages that it keeps, one after another.
    fn shares(self) -> impl Iterator<Item = u8> {
        match self {
            Self::Open { .. } => std::iter::repeat_n(100, 0),
            Self::Wall { share, thickness } => std::iter::repeat_n(share, thickness.max(1) as usize),
            Self::Vent { share, .. } => std::iter::repeat_n(share.min(100), 1),
        }
    }

    /// What is left after the air, and then after what is in the way.
    fn cross(self, strength: Strength, losses: Losses) -> [Strength; 2] {
        let aired = strength.less(self.loss(losses));
        [aired, self.shares().fold(aired, Strength::share)]
    }
}

/// One square of a way, and what is left of the sound as it gets there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub at: Cell,
    pub passage: Passage,
    pub after_air: Level,
    pub after_passage: Level,
    /// After the square's own dampening and amplification.
    pub level: Level,
}

/// A value for each square that a search has met.
struct BySpot<V>(Vec<V>);

impl<V: Clone + Default> BySpot<V> {
    fn at(&mut self, spot: Spot) -> &mut V {
        if self.0.len() <= spot.0 as usize {
            self.0.resize((spot.0 as usize | 255) + 1, V::default());
        }
        &mut self.0[spot.0 as usize]
    }
}

/// The most squares that one search goes on from.
const MAX_SEARCH: usize = 400_000;

#[doc(hidden)]
impl<T: Terrain> Grid<T> {
    /// Whether every step of the straight way between two squares is open. With `is_plain`, also whether
    /// nothing between them dampens or amplifies.
    pub fn is_clear(&mut self, from: Cell, to: Cell, is_plain: bool) -> bool {
        let span = [0, 1, 2].map(|axis| i64::from(to[axis] - from[axis]));
        let count = span.iter().fold(0, |most, along| along.abs().max(most));
        let offset = |axis: usize, step: i64| (2 * span[axis] * step + count).div_euclid(2 * count);
        let mut spot = self.sheets.load(from, &self.terrain);
        (0..count).all(|step| {
            let [x, y, z] = [0, 1, 2].map(|axis| offset(axis, step + 1) - offset(axis, step));
            let (heading, steps) = ((i64::from(STAY) + x + 3 * y + 9 * z) as u8, self.sheets.steps(spot));
            spot = self.sheets.beside(spot, heading, &self.terrain);
            steps >> heading & 1 == 1 && !(is_plain && step > 0 && steps & HAS_EFFECT != 0)
        })
    }

    fn losses(&self, loudness: Loudness) -> Losses {
        Losses::new(loudness.loss(self.settings.loss), self.settings.round)
    }

    fn cell(&self, spot: Spot) -> Cell {
        cell_of(self.sheets[spot].key, spot.local())
    }

    /// The headings that stay on the grid's z-levels.
    fn headings(&self) -> u32 {
        (if self.bounds().max[2] == 0 { LEVEL } else { ALL }) & !(1 << STAY)
    }

    /// Lists every square that a front can go to from one, with how, and the length of that in tenths of a square.
    fn exits(&mut self, spot: Spot, exits: &mut Vec<(Spot, Passage, u32)>) {
        exits.clear();
        let steps = self.sheets.steps(spot);
        for heading in heading::each(steps & self.headings()) {
            let axes = heading::facts(heading).span;
            let length = [0, 10, 14, 17][usize::from(axes)];
            exits.push((self.sheets.beside(spot, heading, &self.terrain), Passage::Open { axes }, length));
        }
        for heading in heading::each(if steps & PASSES != 0 { AXES & !steps } else { 0 }) {
            let face = heading::facts(heading).strays.trailing_ones() as usize;
            if let Some((to, share, thickness)) = self.sheets.behind(spot, face, &self.terrain) {
                exits.push((to, Passage::Wall { share, thickness }, 10 + 10 * thickness));
            }
        }
        let vents = (0..).map_while(|number| {
            (steps & VENTS != 0).then(|| self.sheets.vent(spot, number, &self.terrain))?
        });
        exits.extend(vents.map(|(to, vent)| {
            (to, Passage::Vent { share: vent.share, squares: vent.squares() }, 10 * vent.squares())
        }));
        exits.retain(|exit| exit.0.sheet() != OUTSIDE);
    }
}
