//! The sound in a window of the grid and the walls around it, for painting.

use noisebox_grid::{Cell, Level, Reading};

use crate::{Acoustics, GridView, GridWindow};

/// Levels in tenths, row by row from the south. Each is the loudest of a block `1 << shift` squares wide.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub columns: u32,
    pub rows: u32,
    pub shift: u32,
    pub front: Vec<u8>,
    pub echo: Vec<u8>,
}

fn shrunk(window: GridWindow) -> [u32; 2] {
    [window.columns, window.rows].map(|count| count.div_ceil(1 << window.shift()))
}

impl Acoustics {
    /// `None` if the window is silent. The loudest so far is all in `front`.
    pub fn field(&self, view: GridView, window: GridWindow) -> Option<Field> {
        let (region, shift, [columns, rows]) =
            (self.frame().region(window, view.level), window.shift(), shrunk(window));
        if columns == 0 || rows == 0 || self.grid.is_silent() && !view.so_far {
            return None;
        }
        let mut layers = [(); 2].map(|()| vec![0; (columns * rows) as usize]);
        let mut raise = |[x, y, _]: Cell, levels: [u8; 2]| {
            let place =
                ((y.abs_diff(window.row) >> shift) * columns + (x.abs_diff(window.column) >> shift)) as usize;
            for (layer, level) in layers.iter_mut().zip(levels) {
                layer[place] = layer[place].max(level);
            }
        };
        if view.so_far {
            self.grid.for_each_tenths(Reading::LoudestSoFar, region, |cell, level| raise(cell, [level, 0]));
        } else {
            self.grid.for_each_front_and_echo(region, |cell, levels| raise(cell, levels.map(Level::tenths)));
        }
        let is_silent = layers.iter().flatten().all(|&level| level == 0);
        let [front, echo] = layers;
        (!is_silent).then_some(Field { columns, rows, shift, front, echo })
    }
}
