//! A door, lift, floor or ceiling in motion.

use noisebox_events::EventId;
use noisebox_map::{Fixed, SectorId};
use noisebox_rules::Motion;

/// A plane going between two heights.
#[derive(Clone)]
pub struct Mover {
    pub sector: SectorId,
    pub motion: Motion,
    pub low: Fixed,
    pub high: Fixed,
    /// Its direction now, or after its wait.
    pub rising: bool,
    /// Tics of waiting left.
    pub wait: u32,
    pub finished: bool,
    /// What started it.
    pub cause: Option<EventId>,
}

impl Mover {
    /// The wait of a toggle, which lasts until its line is used again.
    pub const STASIS: u32 = u32::MAX;

    pub fn new(sector: SectorId, motion: Motion, from: Fixed, goal: Fixed) -> Self {
        let (low, high) = if motion.rising { (from, goal) } else { (goal, from) };
        Self { sector, motion, low, high, rising: motion.rising, wait: 0, finished: false, cause: None }
    }

    pub fn is_closing(&self) -> bool {
        !self.rising && self.wait == 0
    }

    pub fn is_in_stasis(&self) -> bool {
        self.wait == Self::STASIS
    }

    pub(super) fn digest(&self, feed: &mut dyn FnMut(u32)) {
        for word in [self.sector.0, self.low.0 as u32, self.high.0 as u32, self.rising.into(), self.wait] {
            feed(word);
        }
    }
}
