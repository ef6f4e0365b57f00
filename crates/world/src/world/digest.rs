//! A hash that is the same on every platform: FNV-1a, 64 bits.

use std::fmt;

use noisebox_events::{Event, Subject};

#[derive(Clone, Copy)]
pub(super) struct Digest(u64);

impl Digest {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn feed(&mut self, word: u32) {
        self.feed_bytes(&word.to_le_bytes());
    }

    /// Leaves out the event's wording, which may be improved.
    pub fn feed_event(&mut self, event: &Event) {
        let Subject { thing, line, sector, at } = event.subject;
        self.feed_bytes(event.what.name().as_bytes());
        let numbers =
            [event.cause.map(|id| id.0), thing.map(|id| id.0), line.map(|id| id.0), sector.map(|id| id.0)];
        let at = at.unwrap_or_default();
        for word in numbers.map(|number| number.unwrap_or(u32::MAX)) {
            self.feed(word);
        }
        for word in [event.time.0, at.x.0 as u32, at.y.0 as u32] {
            self.feed(word);
        }
    }

    fn feed_bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
