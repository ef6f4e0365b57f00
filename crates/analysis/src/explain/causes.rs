//! Finding events, and following their causes back.

use std::collections::BTreeSet;

use noisebox_events::{Event, EventId, What};
use noisebox_world::Timeline;
use serde::Deserialize;

use crate::Selection;

/// A monster that wakes another, which wakes another, makes a chain with no natural end.
const MAX_CHAIN: usize = 64;

/// An event's id after those of its causes, the first cause first, as far back as events are kept.
pub fn chain(timeline: &Timeline, event: EventId) -> Vec<u32> {
    let back = std::iter::successors(timeline.event(event), |event| timeline.event(event.cause?));
    let mut ids: Vec<_> = back.take(MAX_CHAIN).map(|event| event.id.0).collect();
    ids.reverse();
    ids
}

/// What has happened up to now, the latest first.
pub(super) fn past(timeline: &Timeline) -> impl Iterator<Item = &Event> {
    timeline.events().between(0, timeline.world().event_count()).rev()
}

/// Whether an event is only a sound, or the noticing of one.
pub(super) fn is_mere_sound(what: &What) -> bool {
    matches!(
        what,
        What::Sound { .. }
            | What::Footstep { .. }
            | What::Noticed { .. }
            | What::SoundLost(_)
            | What::SoundCutShort(_)
    )
}

/// Which events to show.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(default)]
pub struct Filter {
    /// The name of a kind of event, or `all`. Empty: all but mere sounds.
    pub kind: String,
    /// Words that its text must hold, in any order and letter case. A number must be the whole number.
    pub text: String,
    /// It must be about one of these things, lines or sectors.
    pub about: Option<Selection>,
}

impl Filter {
    /// The events up to now that match, the latest first.
    pub fn apply<'a>(&'a self, timeline: &'a Timeline) -> impl Iterator<Item = &'a Event> {
        let words: Vec<_> = self.text.split_whitespace().map(str::to_ascii_lowercase).collect();
        // An emitter is noticed at each of its sounds, which would bury everything else.
        let mut noticing = BTreeSet::new();
        let mut is_repeat = move |event: &Event| match event.what {
            What::Noticed { .. } => !noticing.insert(event.subject.thing),
            _ => {
                noticing.clear();
                false
            }
        };
        past(timeline)
            .filter(move |event| self.takes_kind(event) && self.takes_subject(event) && says(event, &words))
            .filter(move |event| !self.kind.is_empty() || !is_repeat(event))
    }

    fn takes_kind(&self, event: &Event) -> bool {
        match &*self.kind {
            "" => !matches!(event.what, What::Sound { .. } | What::Footstep { .. }),
            kind => kind == "all" || kind == event.what.name(),
        }
    }

    fn takes_subject(&self, Event { subject, .. }: &Event) -> bool {
        self.about.as_ref().is_none_or(|about| {
            subject.thing.is_some_and(|thing| about.things.contains(&thing))
                || subject.line.is_some_and(|line| about.lines.contains(&line))
                || subject.sector.is_some_and(|sector| about.sectors.contains(&sector))
        })
    }
}

fn says(event: &Event, words: &[String]) -> bool {
    let text = if words.is_empty() { String::new() } else { event.describe().to_ascii_lowercase() };
    words.iter().all(|word| match word.bytes().all(|byte| byte.is_ascii_digit()) {
        true => text.split(|letter: char| !letter.is_ascii_digit()).any(|number| number == word),
        false => text.contains(word),
    })
}
