//! The one stream of what happened, and why.

use noisebox_map::{Fixed, LineId, Point, SectorId, ThingId, Time};

/// An event's place in the stream, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub u32);

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub id: EventId,
    pub time: Time,
    /// The earlier event that led to this one.
    pub cause: Option<EventId>,
    pub subject: Subject,
    pub what: What,
}

/// Who and where an event is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Subject {
    pub thing: Option<ThingId>,
    pub line: Option<LineId>,
    pub sector: Option<SectorId>,
    pub at: Option<Point>,
}

/// The kind of an event, with its particulars.
#[derive(Clone, Debug, PartialEq)]
pub enum What {
    /// Something audible: it enters the grid at the subject's place and height `z`. Alerting is separate.
    Sound { source: SoundSource, volume: u8, z: Fixed },
}

/// What made a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SoundSource {
    Noise,
    Emitter,
    Weapon,
    Impact,
    Door,
    Lift,
    Teleport,
    Monster,
    Footstep,
}

/// Numbers events and holds them until they are taken.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The time that new events get.
    pub now: Time,
    pub fresh: Vec<Event>,
    next: u32,
}

impl Log {
    pub fn record(&mut self, what: What, subject: Subject, cause: Option<EventId>) -> EventId {
        let id = EventId(self.next);
        self.next = self.next.wrapping_add(1);
        self.fresh.push(Event { id, time: self.now, cause, subject, what });
        id
    }
}
