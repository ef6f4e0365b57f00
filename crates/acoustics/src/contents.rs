//! What is in a square.

use noisebox_grid::{Cell, Effect};
use noisebox_map::{Point, ThingId};

use crate::bodies::Occupant;
use crate::{Acoustics, GridWindow, Surface};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents {
    /// `None`: the square is open.
    pub solid: Option<Surface>,
    /// The painted percentages.
    pub dampening: u8,
    pub amplification: u16,
    pub bodies: Vec<ThingId>,
}

impl Acoustics {
    /// The level at a point and what is there, on one z-level or in its whole column. `None` off the grid.
    pub fn square(&self, at: Point, level: Option<i32>) -> Option<(f64, Contents)> {
        let (frame, terrain) = (self.frame(), self.grid.terrain());
        let [column, row] = frame.square_at(at);
        let window = GridWindow { column, row, columns: 1, rows: 1 };
        let squares = frame.region(window, level).overlap(self.grid.bounds())?;
        let loudest = squares.cells().map(|cell| self.grid.level(cell)).max()?.to_f64();
        let open = || squares.cells().filter(|&cell| !terrain.is_solid(cell));
        let solid = terrain.shut_sector_at(at).or_else(|| {
            let above_floor = terrain.level_above_floor([column, row], Default::default()).unwrap_or(0);
            let z = above_floor.clamp(squares.min[2], squares.max[2]);
            terrain.surface_in([column, row, z]).filter(|_| open().next().is_none())
        });
        if solid.is_some() {
            return Some((loudest, Contents { solid, ..Contents::default() }));
        }
        let Effect { dampening, amplification } = open().map(|cell| terrain.painted_effect(cell)).max()?;
        // The bodies are placed only while there is sound, so they are looked for here.
        let is_here = |body: &&Occupant| body.covers(&frame).overlap(squares).is_some();
        let bodies = self.bodies.occupants.iter().filter(is_here).map(|body| body.thing).collect();
        Some((loudest, Contents { solid, dampening, amplification, bodies }))
    }

    /// What dampens or amplifies in an open square. The bodies must have been placed.
    pub(crate) fn effects_in(&self, cell: Cell) -> Contents {
        let Effect { dampening, amplification } = self.grid.terrain().painted_effect(cell);
        let bodies =
            self.bodies.placed.iter().filter(|body| body.affects(cell)).map(|body| body.occupant.thing);
        Contents { solid: None, dampening, amplification, bodies: bodies.collect() }
    }
}
