//! The old events that still explain something: what woke each monster, and each sector's alert.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_doom::Level;
use noisebox_events::{Event, EventId, What};
use noisebox_map::SectorId;

use super::Record;

/// How many events of one chain of causes are kept.
const DEPTH: usize = 8;
/// So many are let in before the first are looked over.
const SLACK: usize = 64;

/// A crowd fills the timeline's record within seconds, so these are kept apart for as long as a level refers to them.
#[derive(Default)]
pub(super) struct Reasons {
    events: BTreeMap<EventId, Event>,
    /// How many were still needed when they were last looked over.
    needed: usize,
}

impl Reasons {
    pub fn get(&self, id: EventId) -> Option<&Event> {
        self.events.get(&id)
    }

    /// Keeps a waking or an alert, with its causes.
    pub fn offer(&mut self, event: &Event, record: &Record<Event>) {
        if matches!(event.what, What::Woke { .. } | What::Alert { .. }) {
            for event in std::iter::successors(Some(event), |event| record.get(event.cause?.0)).take(DEPTH) {
                self.events.entry(event.id).or_insert_with(|| event.clone());
            }
        }
    }

    pub fn forget_from(&mut self, id: EventId) {
        self.events.split_off(&id);
    }

    pub fn is_crowded(&self) -> bool {
        self.events.len() > 2 * self.needed + SLACK
    }

    /// Keeps only what these levels refer to.
    pub fn thin_out<'a>(&mut self, levels: impl Iterator<Item = &'a Level>) {
        let mut reasons = BTreeSet::new();
        for level in levels {
            let alerts = (0..level.heights().len()).filter_map(|sector| level.heard(SectorId::new(sector)));
            reasons
                .extend(level.things().filter_map(|actor| actor.woke).chain(alerts.map(|heard| heard.alert)));
        }
        let chain = |id| std::iter::successors(self.get(id), |event| self.get(event.cause?)).take(DEPTH);
        let needed: BTreeSet<_> = reasons.into_iter().flat_map(chain).map(|event| event.id).collect();
        self.events.retain(|id, _| needed.contains(id));
        self.needed = self.events.len();
    }
}
