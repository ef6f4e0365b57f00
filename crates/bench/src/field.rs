//! The flat workloads' terrain: scattered rock.

use noisebox_grid::{Cell, Effect, Grid, Settings, Square, Terrain};

/// SplitMix64.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, limit: i32) -> i32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as i32
    }
}

/// A square field with 10% rock. A larger one has a smaller one in its corner.
#[derive(Clone, Copy)]
pub struct Field {
    pub side: i32,
    /// Whether another 2% of the squares dampen by a fifth.
    pub muffled: bool,
}

impl Field {
    #[cfg(test)]
    pub fn region(self) -> noisebox_grid::Region {
        noisebox_grid::Region::of_size([self.side, self.side, 1])
    }

    pub fn grid(self) -> Grid<Self> {
        Grid::over(self, [self.side, self.side, 1], Settings::default()).expect("the size is valid")
    }

    pub fn is_rock(self, at: Cell) -> bool {
        roll(at) < 10
    }

    pub fn air(self, random: &mut Random) -> Cell {
        loop {
            let at = [random.below(self.side), random.below(self.side), 0];
            if !self.is_rock(at) {
                return at;
            }
        }
    }
}

fn roll([x, y, _]: Cell) -> i32 {
    Random((x as u64) << 32 | y as u64).below(100)
}

impl Terrain for Field {
    fn square(&self, at: Cell) -> Square {
        match roll(at) {
            ..10 => Square::ROCK,
            10..12 if self.muffled => Square::AIR.with_effect(Effect::dampen(20)),
            _ => Square::AIR,
        }
    }
}
