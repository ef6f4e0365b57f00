//! How loud a front from each square would be at one square.
//!
//! Playing the sound backwards would not do: a wall takes its share of what is left, so it costs more near the
//! source than near the ear. Instead each square gets the function from a level there to the level at the ear.

use super::{BySpot, MAX_SEARCH};
use crate::propagation::sheet::Spot;
use crate::{Cell, Effect, Grid, Level, Loudness, Terrain};

/// A level becomes `level * gain - loss`.
#[derive(Clone, Copy)]
struct Transfer {
    gain: f64,
    loss: f64,
}

impl Transfer {
    fn of(self, level: f64) -> f64 {
        level * self.gain - self.loss
    }

    /// This, for a part that first loses some levels and then keeps a share.
    fn after(self, loss: f64, share: f64) -> Self {
        Self { gain: self.gain * share, loss: self.loss + loss * self.gain * share }
    }
}

/// For a part that is about to enter a square: one that has been amplified, and one that still can be.
fn entering([spent, fresh]: [Transfer; 2], effect: Effect) -> [Transfer; 2] {
    let kept = 1.0 - f64::from(effect.dampening.min(100)) / 100.0;
    let onward = if effect.amplification == 0 { fresh } else { spent };
    [spent.after(0.0, kept), onward.after(0.0, kept * (1.0 + f64::from(effect.amplification) / 100.0))]
}

#[doc(hidden)]
impl<T: Terrain> Grid<T> {
    /// Visits each square from which a sound's front reaches `ear`, with its level there. A square is visited
    /// again when a louder way is found.
    pub fn for_each_source(&mut self, ear: Cell, loudness: Loudness, mut visit: impl FnMut(Cell, Level)) {
        let (volume, losses) = (Level::new(loudness.volume).to_f64(), self.losses(loudness));
        let effect = |grid: &Self, spot: Spot| grid.sheets[spot].effects[spot.local()];
        let ear = self.sheets.load(ear, &self.terrain);
        // The best transfers into each square, and whether it is waiting in the queue.
        let mut best = BySpot::<Option<([Transfer; 2], bool)>>(Vec::new());
        *best.at(ear) = Some((entering([Transfer { gain: 1.0, loss: 0.0 }; 2], effect(self, ear)), true));
        let (mut queue, mut exits) = (std::collections::VecDeque::from([ear]), Vec::new());
        for _ in 0..MAX_SEARCH {
            let Some(here) = queue.pop_front() else { return };
            let Some((onward, is_waiting)) = best.at(here) else { continue };
            *is_waiting = false;
            let onward = *onward;
            // No part is louder than 20, however much it is amplified.
            let level = onward[1].of(volume).min(Level::MAX.to_f64());
            if level > 0.0 {
                visit(self.cell(here), Level::from_thousandths((level * 1000.0 + 0.5) as u32));
            }
            self.exits(here, &mut exits);
            for &(spot, passage, _) in &exits {
                let share = passage.shares().map(|share| f64::from(share) / 100.0).product();
                let crossed = onward.map(|onward| onward.after(passage.loss(losses).to_f64(), share));
                let (found, known) = (entering(crossed, effect(self, spot)), best.at(spot));
                let is_louder =
                    known.is_none_or(|(known, _)| found[1].of(volume) > known[1].of(volume) + 1e-4);
                if is_louder && found[1].of(Level::MAX.to_f64()) > 0.0 {
                    queue.extend(known.is_none_or(|(_, is_waiting)| !is_waiting).then_some(spot));
                    *known = Some((found, true));
                }
            }
        }
    }
}
