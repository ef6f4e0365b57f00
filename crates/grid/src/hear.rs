//! What one sound would come to at each listener, without waiting for it.

use std::mem::{replace, swap};

use crate::propagation::sheet::Spot;
use crate::{Cell, Ears, EmitError, Grid, Hearing, Level, Loudness, Terrain};

/// Somebody who may hear a sound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Listener {
    pub at: Cell,
    pub hearing: Hearing,
}

/// What one sound comes to at one listener.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Arrival {
    /// The loudest that its square gets, with echoes.
    pub level: Level,
    /// How many steps pass until unharmed ears notice it, from 1. `None`: they never do.
    pub delay: Option<u32>,
    /// Points to where that level comes from: at the source if it is in plain view, and otherwise at the square next
    /// to the listener that the loudest part came through. All 0 in silence and at the source.
    pub from: [i32; 3],
}

impl<T: Terrain> Grid<T> {
    /// Plays one sound to its end, alone and with the terrain as it is now, and tells what each listener gets of
    /// it. The live sounds are not disturbed.
    pub fn hear(
        &mut self,
        at: Cell,
        loudness: impl Into<Loudness>,
        listeners: &[Listener],
    ) -> Result<Vec<Arrival>, EmitError> {
        let (next_id, coverage) = (self.next_id, replace(&mut self.settings.coverage, false));
        self.swap_sounds();
        let arrivals = self.emit_with(at, loudness.into(), 0).map(|_| self.listen(at, listeners));
        self.swap_sounds();
        (self.next_id, self.settings.coverage) = (next_id, coverage);
        arrivals
    }

    fn swap_sounds(&mut self) {
        swap(&mut self.parts, &mut self.aside.0);
        swap(&mut self.sheets.sums, &mut self.aside.1);
        self.sheets.sums.resize(self.sheets.all.len());
    }

    fn listen(&mut self, source: Cell, listeners: &[Listener]) -> Vec<Arrival> {
        let ears: Vec<_> =
            listeners.iter().map(|listener| self.sheets.load(listener.at, &self.terrain)).collect();
        let (mut arrivals, mut steps) = (vec![Arrival::default(); ears.len()], 0);
        while !self.is_silent() {
            for ((arrival, listener), &ear) in arrivals.iter_mut().zip(listeners).zip(&ears) {
                let level = self.sheets.sums.level(ear);
                if level > arrival.level {
                    let notices = Ears::default().notice(listener.hearing, level);
                    let delay = arrival.delay.or(notices.then_some(steps.max(1)));
                    *arrival = Arrival { level, delay, from: self.direction(source, listener.at, ear) };
                }
            }
            self.begin_step();
            while !self.move_some() {}
            steps += 1;
        }
        arrivals
    }

    fn direction(&mut self, source: Cell, at: Cell, ear: Spot) -> [i32; 3] {
        let mut loudest = (Level::SILENT, false, [0; 3]);
        self.for_each_part_at(ear, |part| loudest = loudest.max((part.level, !part.echo, part.heading)));
        let (_, is_front, heading) = loudest;
        if heading == [0; 3] || is_front && self.is_clear(source, at, false) {
            [0, 1, 2].map(|axis| source[axis] - at[axis])
        } else {
            heading.map(|along| -along)
        }
    }
}
