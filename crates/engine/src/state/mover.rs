//! A door, lift, floor or ceiling in motion.

use noisebox_events::EventId;
use noisebox_map::{Fixed, SectorId};
use noisebox_rules::Motion;

use super::SectorType;

/// A plane going between two heights.
#[derive(Clone)]
pub struct Mover {
    pub sector: SectorId,
    pub motion: Motion,
    pub low: Fixed,
    pub high: Fixed,
    pub speed: Fixed,
    /// Its direction now, or after its wait.
    pub rising: bool,
    /// Tics of waiting left.
    pub wait: u32,
    /// A line has frozen it, or it is a toggle between uses.
    pub is_stopped: bool,
    pub finished: bool,
    /// What started it.
    pub cause: Option<EventId>,
    /// The tag by which lines stop and restart it.
    pub tag: i32,
    /// What its sector takes on arrival.
    pub surface: Option<Surface>,
    /// It hurts a thing in its way, but is held back by it.
    pub yields: bool,
    /// Boom: the flight of generalized stairs that it is a step of.
    pub flight: Option<u32>,
    /// Boom: the tag of the sectors whose light follows this door, or 0.
    pub light_tag: i32,
    /// A five-minute door whose time has not come. If it is turned sooner, it stays wherever it arrives.
    pub is_early: bool,
    /// ZDoom's stairs: tics until it goes back, or 0; and the tics that it moves and rests by turns.
    pub reset: u32,
    pub stride: Option<Stride>,
}

#[derive(Clone, Copy)]
pub struct Stride {
    pub moving: u32,
    pub resting: u32,
    pub moved: u32,
}

/// A new flat for the plane that moves, and perhaps a new type.
#[derive(Clone, Copy)]
pub struct Surface {
    pub flat_of: SectorId,
    pub sector_type: Option<SectorType>,
}

impl Mover {
    /// A wait that does not count down.
    pub const ENDLESS: u32 = u32::MAX;

    pub fn new(sector: SectorId, motion: Motion, from: Fixed, goal: Fixed) -> Self {
        let (low, high) = if motion.rising { (from, goal) } else { (goal, from) };
        Self {
            sector,
            motion,
            low,
            high,
            speed: motion.speed,
            rising: motion.rising,
            wait: motion.delay.into(),
            is_stopped: false,
            finished: false,
            cause: None,
            tag: 0,
            surface: None,
            yields: motion.yields,
            flight: None,
            light_tag: 0,
            is_early: false,
            reset: 0,
            stride: None,
        }
    }

    pub fn is_closing(&self) -> bool {
        !self.rising && self.wait == 0
    }

    pub(super) fn digest(&self, feed: &mut dyn FnMut(u32)) {
        for word in [self.sector.0, self.low.0 as u32, self.high.0 as u32, self.rising.into(), self.wait] {
            feed(word);
        }
    }
}
