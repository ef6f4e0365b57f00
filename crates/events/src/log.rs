//! Where events are recorded.

use noisebox_map::Time;

use crate::{Event, EventId, Subject, What};

/// Numbers events and holds them until they are taken.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The time that new events get.
    pub now: Time,
    pub fresh: Vec<Event>,
    next: u32,
}

impl Log {
    /// How many events there have been.
    pub fn count(&self) -> u32 {
        self.next
    }

    /// Discards the fresh events from an index onward.
    pub fn retract_from(&mut self, first: usize) {
        self.next = self.next.wrapping_sub((self.fresh.len() - first) as u32);
        self.fresh.truncate(first);
    }

    pub fn record(&mut self, what: What, subject: Subject, cause: Option<EventId>) -> EventId {
        let id = EventId(self.next);
        self.next = self.next.wrapping_add(1);
        self.fresh.push(Event { id, time: self.now, cause, subject, what, names: None });
        id
    }
}
