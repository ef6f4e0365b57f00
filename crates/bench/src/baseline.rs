//! What games do today: for each sound, a priority-queue flood over eight neighbours, with no echo or delay.

use std::collections::BinaryHeap;

use noisebox_grid::{Cell, Region};

use crate::field::Field;

pub struct Flood {
    stride: usize,
    /// The levels that entering each square costs; 0 is rock. A border of rock saves testing for the edge.
    costs: Vec<u8>,
    /// The sound that last reached each square, times 32, plus its level there. So nothing needs clearing.
    best: Vec<u32>,
    sound: u32,
    /// A level above a square's index, so that the loudest comes out first.
    queue: BinaryHeap<u32>,
    levels: Vec<u8>,
}

impl Flood {
    pub fn new(field: Field) -> Self {
        Self::over([field.side; 2], |at| u8::from(!field.is_rock(at)))
    }

    /// `cost` gives the levels that entering a square costs, or 0 for a wall.
    pub fn over([columns, rows]: [i32; 2], cost: impl Fn(Cell) -> u8) -> Self {
        let stride = columns as usize + 2;
        let cost = |index: usize| {
            let at = [(index % stride) as i32 - 1, (index / stride) as i32 - 1, 0];
            if Region::of_size([columns, rows, 1]).contains(at) { cost(at) } else { 0 }
        };
        let area = stride * (rows as usize + 2);
        let costs = (0..area).map(cost).collect();
        Self { stride, costs, best: vec![0; area], sound: 0, queue: BinaryHeap::new(), levels: vec![0; area] }
    }

    /// Adds each sound's level to every square that it reaches.
    pub fn run(&mut self, sources: &[[i32; 3]], volume: u8) -> &[u8] {
        self.levels.fill(0);
        for &[x, y, _] in sources {
            self.sound += 32;
            self.reach((y as usize + 1) * self.stride + x as usize + 1, volume);
            while let Some(entry) = self.queue.pop() {
                let (level, at) = ((entry >> 24) as u8, (entry & 0xff_ffff) as usize);
                if self.best[at] == self.sound + u32::from(level) {
                    self.levels[at] = self.levels[at].saturating_add(level);
                    self.spread(at, level);
                }
            }
        }
        &self.levels
    }

    fn spread(&mut self, at: usize, level: u8) {
        if level == 1 {
            return;
        }
        let (across, along) = ([at - 1, at + 1], [at - self.stride, at + self.stride]);
        for next in [across[0], across[1], along[0], along[1]] {
            self.enter(next, level);
        }
        for x in across {
            for y in along {
                // As on the grid, sound passes one corner but not between two.
                if self.costs[x] | self.costs[y] != 0 {
                    self.enter(x + y - at, level);
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, at: usize, level: u8) {
        let cost = self.costs[at];
        if cost != 0 && cost < level && self.best[at] < self.sound + u32::from(level - cost) {
            self.reach(at, level - cost);
        }
    }

    #[inline(always)]
    fn reach(&mut self, at: usize, level: u8) {
        self.best[at] = self.sound + u32::from(level);
        self.queue.push(u32::from(level) << 24 | at as u32);
    }
}

#[cfg(test)]
mod tests {
    use noisebox_grid::{Grid, Settings};

    use super::*;
    use crate::field::Random;

    #[test]
    fn the_baseline_reaches_the_squares_that_the_grids_front_does() {
        let field = Field { side: 64, muffled: false };
        let mut settings = Settings::default();
        settings.echo = false;
        let mut grid = Grid::over(field, [64, 64, 1], settings).unwrap();
        let source = field.air(&mut Random(1));
        grid.emit(source, 20, 0).unwrap();
        let mut expected = vec![0; 66 * 66];
        while !grid.is_silent() {
            for at @ [x, y, _] in field.region().cells() {
                expected[(y as usize + 1) * 66 + x as usize + 1] += grid.level(at).rounded();
            }
            grid.step();
        }
        assert_eq!(Flood::new(field).run(&[source], 20), expected);
    }
}
