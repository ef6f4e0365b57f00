//! One sound played out in a grid of its own, so that the world's stays as it is.

use std::sync::Arc;

use noisebox_events::Unheard;
use noisebox_grid::{Cell, Loudness, Reading, Region};
use noisebox_map::{Fixed, Map, Point, Space, ThingId, Time};
use noisebox_scenario::{GridError, GridSettings};

use crate::{Acoustics, GridWindow, Heard, Meter, State};

/// Keeps the terrain that it has read between sounds.
pub struct Preview {
    pub(crate) scratch: Acoustics,
    silence: State,
    /// How many pieces of work, of about half a millisecond each, one sound may take.
    pub patience: usize,
}

/// What a sound comes to at one listener.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arrival {
    /// With what the listener needed before the sound.
    pub meter: Meter,
    /// How long after the sound it was noticed.
    pub noticed: Option<Time>,
}

/// A level in tenths for each column of a window, row by row from the south.
#[derive(Clone, Debug, PartialEq)]
pub struct PeakPlan {
    pub window: GridWindow,
    pub levels: Vec<u8>,
    pub arrivals: Vec<Arrival>,
    /// Whether a limit ended the sound early.
    pub is_cut_short: bool,
}

impl PeakPlan {
    /// The columns within some squares of one.
    fn around([x, y, _]: Cell, reach: i32, bounds: Region) -> Self {
        let wanted = Region { min: [x - reach, y - reach, 0], max: [x + reach, y + reach, 0] };
        let Region { min, max } = wanted.overlap(bounds).unwrap_or_default();
        let [columns, rows] = [0, 1].map(|axis| max[axis].abs_diff(min[axis]) + 1);
        let window = GridWindow { column: min[0], row: min[1], columns, rows };
        Self { window, levels: vec![0; (columns * rows) as usize], arrivals: Vec::new(), is_cut_short: false }
    }

    fn raise(&mut self, [x, y, _]: Cell, level: u8) {
        let (column, row) = ((x - self.window.column) as u32, (y - self.window.row) as u32);
        if column < self.window.columns && row < self.window.rows {
            let kept = &mut self.levels[(row * self.window.columns + column) as usize];
            *kept = level.max(*kept);
        }
    }

    /// The level in tenths of one column of the grid.
    pub fn at(&self, [x, y]: [i32; 2]) -> u8 {
        let (column, row) =
            (x.wrapping_sub(self.window.column) as u32, y.wrapping_sub(self.window.row) as u32);
        let is_inside = column < self.window.columns && row < self.window.rows;
        if is_inside { self.levels[(row * self.window.columns + column) as usize] } else { 0 }
    }
}

impl Preview {
    /// The patience that it starts with: about half a second.
    pub const PATIENCE: usize = 1000;

    pub fn new(map: Arc<Map>, space: Arc<Space>, settings: &GridSettings) -> Result<Self, GridError> {
        let scratch = Acoustics::lay(map, space, settings, false)?;
        Ok(Self { silence: scratch.save(), scratch, patience: Self::PATIENCE })
    }

    /// The loudest that each column gets from one sound, with the doors, bodies and ears of `live` standing still.
    pub fn play(
        &mut self,
        live: &Acoustics,
        at: Point,
        z: Fixed,
        loudness: impl Into<Loudness>,
    ) -> Result<PeakPlan, Unheard> {
        let loudness = loudness.into();
        self.imitate(live);
        let Self { scratch, patience, .. } = self;
        let source = scratch.grid.terrain().locate(at, z).ok_or(Unheard::NoAir)?;
        let (bounds, mut noticed) = (scratch.grid.bounds(), Vec::new());
        let mut plan = PeakPlan::around(source, scratch.furthest(loudness), bounds);
        scratch.emit(at, z, loudness, 0)?;
        let (mut left, mut elapsed) = (*patience, Time::ZERO);
        while scratch.live_sounds() > 0 && left > 0 {
            scratch.grid.for_each_tenths(Reading::Now, bounds, |cell, level| plan.raise(cell, level));
            elapsed = elapsed + scratch.step_time;
            while scratch.step_some().is_none() {
                left = left.saturating_sub(1);
            }
            noticed.extend(scratch.listeners.heard.iter().filter_map(|heard| match *heard {
                Heard::Noticed { thing, .. } => Some((thing, elapsed)),
                _ => None,
            }));
        }
        noticed.sort_unstable();
        let arrival = |(before, after): (Meter, Meter)| Arrival {
            meter: Meter { peak: after.peak, ..before },
            noticed: noticed
                .binary_search_by_key(&before.thing, |entry| entry.0)
                .ok()
                .map(|found| noticed[found].1),
        };
        plan.arrivals = live.meters().zip(scratch.meters()).map(arrival).collect();
        plan.is_cut_short = scratch.live_sounds() > 0 || scratch.cut_short() > 0;
        Ok(plan)
    }

    /// For each column, the level at a listener's ear of the front of a sound made there, at a height above the
    /// floor. Echoes are left out. `None` if the thing does not listen, or is in no open square.
    pub fn sources(
        &mut self,
        live: &Acoustics,
        thing: ThingId,
        height: Fixed,
        loudness: impl Into<Loudness>,
    ) -> Option<PeakPlan> {
        let loudness = loudness.into();
        self.imitate(live);
        let (ear, grid) = (self.ear(thing)?, &self.scratch.grid);
        let (mut plan, mut found) =
            (PeakPlan::around(ear, self.scratch.furthest(loudness), grid.bounds()), Vec::new());
        self.scratch.grid.for_each_source(ear, loudness, |cell, level| found.push((cell, level)));
        for (cell @ [x, y, z], level) in found {
            if self.scratch.grid.terrain().level_above_floor([x, y], height) == Some(z) {
                plan.raise(cell, level.tenths());
            }
        }
        Some(plan)
    }

    pub(crate) fn imitate(&mut self, live: &Acoustics) {
        self.scratch.imitate(live, &self.silence);
    }

    pub(crate) fn ear(&self, thing: ThingId) -> Option<Cell> {
        let placed = self.scratch.bodies.placed.iter().find(|placed| placed.occupant.thing == thing)?;
        placed.occupant.hearing.and(placed.ears)
    }
}
