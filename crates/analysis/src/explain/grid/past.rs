//! Why a listener heard a sound that has been made, or why not.

use noisebox_acoustics::Meter;
use noisebox_events::{Event, EventId, What};
use noisebox_map::ThingId;
use noisebox_world::Timeline;

use super::account::Account;
use super::question;
use crate::explain::causes::past;
use crate::explain::{Answer, Explainer, Note, chain};

/// A sound's account is kept, since finding how the doors and bodies stood means playing that time again.
pub(in crate::explain) struct Traced {
    sound: Event,
    thing: ThingId,
    account: Option<Account>,
}

/// Of the sounds that the meters answer for, the one that air alone would leave loudest at a listener. One that
/// has ended comes first, so that the answer does not change while the next is on its way.
fn likeliest<'a>(timeline: &'a Timeline, meter: &Meter) -> Option<&'a Event> {
    let world = timeline.world();
    let (grid, [x, y]) = (&world.scenario().grid, meter.at.to_f64());
    let (since, live) =
        (world.acoustics().metered_since(), world.acoustics().live_tags().collect::<Vec<_>>());
    let rank = |event: &Event| {
        let ((_, loudness, _), [east, north]) = (world.sound_of(event)?, event.subject.at?.to_f64());
        let squares = (east - x).abs().max((north - y).abs()) / f64::from(grid.square);
        let loss = loudness.loss(world.acoustics().loss()).to_f64();
        let left = ((f64::from(loudness.volume) - squares * loss) * 1000.0) as i64;
        Some((left, live.binary_search(&event.id.0).is_err(), event.id))
    };
    let recent = timeline.events().between(since.unwrap_or(0), world.event_count());
    recent.filter_map(|event| Some((rank(event)?, event))).max_by_key(|found| found.0).map(|found| found.1)
}

impl Explainer {
    /// Explains a listener's meter. `None` if the thing does not hear by the grid.
    pub(in crate::explain) fn latest_sound(&mut self, timeline: &Timeline, thing: ThingId) -> Option<Answer> {
        let meter = timeline.world().acoustics().meter(thing)?;
        let heard = meter.peak.is_some_and(|peak| peak.heard);
        let sound =
            meter.peak.map_or_else(|| likeliest(timeline, &meter), |peak| timeline.event(EventId(peak.tag)));
        let Some(sound) = sound else {
            let (question, message) = match meter.peak {
                Some(_) => (question(heard), "Its latest sound is older than the oldest event that is kept."),
                None => (question(false), "No sound has been made yet."),
            };
            return Some(Answer::new(question, Note::new(message)));
        };
        let is_noticing = |event: &&Event| {
            matches!(event.what, What::Noticed { .. })
                && event.subject.thing == Some(thing)
                && event.cause == Some(sound.id)
        };
        let noticed = past(timeline).take_while(|event| event.id > sound.id).find(is_noticing);
        let answer = self.explain_sound(timeline, sound, meter, heard)?;
        Some(Answer { chain: chain(timeline, noticed.unwrap_or(sound).id), ..answer })
    }

    /// Explains the sound that an event says was noticed.
    pub(in crate::explain) fn noticed_sound(
        &mut self,
        timeline: &Timeline,
        noticed: &Event,
    ) -> Option<Answer> {
        let What::Noticed { level, .. } = noticed.what else { return None };
        let (sound, thing) = (timeline.event(noticed.cause?)?, noticed.subject.thing?);
        let mut account = self.trace(timeline, sound, thing)?;
        if !account.meter.peak.is_some_and(|peak| peak.heard) {
            let needs = account.meter.needs.map_or(0, |needs| libm::round(needs * 1000.0) as i32);
            account
                .reach(needs.max(i32::from(level) * 1000), "for other sounds, or for what moved meanwhile");
        }
        Some(account.answer(
            &format!("It heard {}.", timeline.world().sound_of(sound)?.0.describe_as(sound.sound_name())),
            true,
        ))
    }

    fn explain_sound(
        &mut self,
        timeline: &Timeline,
        sound: &Event,
        meter: Meter,
        heard: bool,
    ) -> Option<Answer> {
        let world = timeline.world();
        let name = world.sound_of(sound)?.0.describe_as(sound.sound_name());
        let fate = fate(timeline, sound.id);
        let opening = format!("It {} {name}.", if heard { "heard" } else { "did not hear" });
        let mut answer = match self.trace(timeline, sound, meter.thing) {
            None => {
                let why = if fate.is_some() { "" } else { " That sound had no open square to start in." };
                Answer::new(question(heard), Note::new(opening + why))
            }
            Some(mut account) => {
                let level = meter.peak.map_or(0, |peak| peak.level.thousandths().into());
                if level < account.level() && world.acoustics().live_tags().any(|tag| tag == sound.id.0) {
                    let will_hear = account.meter.peak.is_some_and(|peak| peak.heard);
                    let opening = if heard { opening } else { format!("{name} is still on its way.") };
                    return Some(Answer {
                        question: question(heard).into(),
                        ..account.answer(&opening, will_hear)
                    });
                }
                let cause = match meter.peak {
                    _ if fate.is_some() && level < account.level() => "for the limit",
                    Some(peak) if peak.is_mixed && level > account.level() => "of other sounds",
                    _ => "for what moved while it travelled",
                };
                account.reach(level, cause);
                // Its ears may have been harmed between the sound's start and its arrival.
                if !heard && account.meter.needs.is_some_and(|needs| needs <= f64::from(level) / 1000.0) {
                    account.meter = meter;
                }
                account.answer(&opening, heard)
            }
        };
        answer.notes.extend(fate.map(|event| Note::new(event.describe())));
        Some(answer)
    }

    /// A sound's account, with the doors and bodies as they were when it was made.
    fn trace(&mut self, timeline: &Timeline, sound: &Event, thing: ThingId) -> Option<Account> {
        if self.traced.as_ref().is_none_or(|known| known.sound != *sound || known.thing != thing) {
            let (_, loudness, z) = timeline.world().sound_of(sound)?;
            let then = timeline.world_at(sound.time).filter(|then| then.acoustics().meter(thing).is_some());
            let account = self.account(
                then.as_ref().unwrap_or(timeline.world()),
                sound.subject.at?,
                z,
                loudness,
                thing,
            );
            self.traced = Some(Traced { sound: sound.clone(), thing, account });
        }
        self.traced.as_ref()?.account.clone()
    }
}

/// The event that says that a sound was refused or ended early.
fn fate(timeline: &Timeline, sound: EventId) -> Option<&Event> {
    let mut since = past(timeline).take_while(|event| event.id > sound);
    since.find(|event| {
        event.cause == Some(sound) && matches!(event.what, What::SoundLost(_) | What::SoundCutShort(_))
    })
}
