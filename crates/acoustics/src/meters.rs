//! Each listener's steady meter: the loudest that its square has been since the latest sound to end was made.

use noisebox_grid::{Level, SoundId};
use noisebox_map::ThingId;

/// A level that a listener's square reached.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Peak {
    pub level: Level,
    /// Whether its ears, as they were then, noticed that level.
    pub heard: bool,
    /// Where it came from, in degrees anticlockwise from east.
    pub from: f64,
    /// That of the loudest sound in it.
    pub tag: u32,
    /// Whether other sounds added to it.
    pub is_mixed: bool,
}

#[derive(Clone, Copy)]
pub struct Mark {
    pub thing: ThingId,
    /// The newest sound that had been made by then.
    pub newest: Option<SoundId>,
    pub peak: Peak,
}

/// Sorted by thing. A thing's marks get newer and quieter: the first is its meter, and the rest wait their turn.
#[derive(Clone, Default)]
pub struct Meters(pub Vec<Mark>);

impl Meters {
    fn of(&self, thing: ThingId) -> &[Mark] {
        let rest = &self.0[self.0.partition_point(|mark| mark.thing < thing)..];
        &rest[..rest.partition_point(|mark| mark.thing == thing)]
    }

    pub fn peak(&self, thing: ThingId) -> Option<Peak> {
        self.of(thing).first().map(|mark| mark.peak)
    }

    /// Whether a level could ever be shown. It cannot if one as loud will be kept as long.
    pub fn wants(&self, thing: ThingId, newest: Option<SoundId>, level: Level) -> bool {
        self.of(thing).last().is_none_or(|last| last.newest != newest || last.peak.level < level)
    }

    /// Drops the marks that a newer one is as loud as.
    pub fn drop_outdone(&mut self) {
        let mut kept = 0;
        for next in 0..self.0.len() {
            let mark = self.0[next];
            while kept > 0
                && self.0[kept - 1].thing == mark.thing
                && self.0[kept - 1].peak.level <= mark.peak.level
            {
                kept -= 1;
            }
            self.0[kept] = mark;
            kept += 1;
        }
        self.0.truncate(kept);
    }

    pub fn forget_before(&mut self, sound: SoundId) {
        self.0.retain(|mark| mark.newest >= Some(sound));
    }
}
