//! Where two runs of one scenario first diverge.

use noisebox_events::{Event, What};
use noisebox_map::{LineId, SectorId, ThingId, Time};
use noisebox_rules::Refusal;
use noisebox_world::Timeline;
use serde::Serialize;

use super::causes::is_mere_sound;

/// The first time at which two runs differ.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Divergence {
    pub time: Time,
    /// In each run, the id of an event at that time that the other lacks. At least one run has such an event.
    pub first: Option<u32>,
    pub second: Option<u32>,
}

/// An event without its id, its cause and its wording, which differ even between runs that agree.
type Meaning = (&'static str, Option<ThingId>, Option<LineId>, Option<SectorId>, [u32; 2]);

fn meaning(event: &Event) -> Meaning {
    let particulars = match event.what {
        What::Alert { unblocked, after_one_block } => [unblocked, after_one_block],
        What::Attack { alerts, .. } => [alerts.into(), 0],
        What::LineFired { used_up, .. } => [used_up.into(), 0],
        What::LineRefused { used_up, why, .. } => [used_up.into(), (why == Refusal::AlreadyUsedUp).into()],
        What::MoverStarted { rising, mover }
        | What::MoverStopped { rising, mover }
        | What::MoverReversed { rising, mover, .. } => [rising.into(), mover as u32],
        What::Sound { volume, source, .. } => [volume.into(), source as u32],
        What::Hit { damage, .. } => [damage as u32, 0],
        _ => [0; 2],
    };
    (event.what.name(), event.subject.thing, event.subject.line, event.subject.sector, particulars)
}

/// Compares the events that both runs have played and still keep. A mere sound counts only if nothing else differs.
pub fn first_difference(runs: [&Timeline; 2]) -> Option<Divergence> {
    let kept = runs.map(|run| run.events().between(0, u32::MAX));
    // A record that has dropped its oldest events may hold only some of those at its earliest time.
    let cut = kept.iter().filter_map(|events| events.clone().next().filter(|first| first.id.0 > 0));
    let since = cut.map(|first| first.time + Time(1)).max().unwrap_or_default();
    [false, true].into_iter().find_map(|sounds| {
        let wanted = |event: &&Event| event.time >= since && is_mere_sound(&event.what) == sounds;
        let mut streams = kept.clone().map(|events| events.filter(wanted).peekable());
        loop {
            let time = streams.iter_mut().filter_map(|stream| Some(stream.peek()?.time)).min()?;
            let [first, second] = streams.each_mut().map(|stream| {
                std::iter::from_fn(|| stream.next_if(|event| event.time == time)).collect::<Vec<_>>()
            });
            let (first, second) = (unmatched(&first, &second), unmatched(&second, &first));
            if first.or(second).is_some() {
                return Some(Divergence { time, first, second });
            }
        }
    })
}

/// The first of some events that has no match among the others. The order of simultaneous events is ignored.
fn unmatched(events: &[&Event], others: &[&Event]) -> Option<u32> {
    if events.iter().map(|event| meaning(event)).eq(others.iter().map(|event| meaning(event))) {
        return None;
    }
    let mut partners = std::collections::BTreeMap::<_, u32>::new();
    others.iter().for_each(|other| *partners.entry(meaning(other)).or_default() += 1);
    let is_alone = |event: &&&Event| {
        let left = partners.entry(meaning(event)).or_default();
        left.checked_sub(1).map(|fewer| *left = fewer).is_none()
    };
    events.iter().find(is_alone).map(|event| event.id.0)
}
