//! Events in words.

use noisebox_map::ThingId;
use noisebox_rules::MoverKind;

use crate::limit::sound_limit;
use crate::{EarState, Event, GuardChange, Origin, SoundSource, What};

impl What {
    /// The kind of event, in kebab-case. These names are stable.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sound { .. } => "sound",
            Self::Attack { .. } => "attack",
            Self::Alert { .. } => "alert",
            Self::Shot { .. } => "shot",
            Self::Launched { .. } => "launched",
            Self::Impact { .. } => "impact",
            Self::Woke { .. } => "woke",
            Self::Slept { .. } => "slept",
            Self::LineFired { .. } => "line-fired",
            Self::LineRefused { .. } => "line-refused",
            Self::LineSkipped { .. } => "line-skipped",
            Self::MoverStarted { .. } => "mover-started",
            Self::MoverStopped { .. } => "mover-stopped",
            Self::MoverReversed { .. } => "mover-reversed",
            Self::Teleported { .. } => "teleported",
            Self::Spawned { .. } => "spawned",
            Self::Hit { .. } => "hit",
            Self::MoverFrozen { .. } => "mover-frozen",
            Self::Exploded { .. } => "exploded",
            Self::TurnedOn { .. } => "turned-on",
            Self::PickedUp { .. } => "picked-up",
            Self::OutOfAmmo { .. } => "out-of-ammo",
            Self::Exited { .. } => "exited",
            Self::DemoEnded { .. } => "demo-ended",
            Self::Killed { .. } => "killed",
            Self::Resurrected { .. } => "resurrected",
            Self::Morphed { .. } => "morphed",
            Self::Carried { .. } => "carried",
            Self::Footstep { .. } => "footstep",
            Self::Hop(_) => "hop",
            Self::Noticed { .. } => "noticed",
            Self::Guard(GuardChange::Turned(_)) => "turned",
            Self::Guard(GuardChange::WentToLook(_)) => "went-to-look",
            Self::Guard(GuardChange::Arrived) => "arrived",
            Self::Guard(GuardChange::Calmed) => "calmed",
            Self::Thrown { .. } => "thrown",
            Self::EarsChanged { .. } => "ears-changed",
            Self::SoundLost(_) => "sound-lost",
            Self::SoundCutShort(_) => "sound-cut-short",
            Self::HearingReset => "hearing-reset",
            Self::LimitReached(_) => "limit-reached",
            Self::ActionFailed { .. } => "action-failed",
        }
    }
}

impl SoundSource {
    pub fn name(self) -> &'static str {
        match self {
            Self::Noise => "noise",
            Self::Emitter => "emitter",
            Self::Weapon => "weapon",
            Self::Impact => "impact",
            Self::Door => "door",
            Self::Lift => "lift",
            Self::Teleport => "teleport",
            Self::Monster => "monster",
            Self::Footstep => "footstep",
        }
    }
}

impl Origin {
    /// "the noise made at 1.5 s", or "the sound that emitter 3 made at 2 s".
    pub fn describe(self) -> String {
        self.describe_as(None)
    }

    /// As [`describe`](Self::describe), for a sound that may have a name.
    pub fn describe_as(self, name: Option<&str>) -> String {
        let noun = match self.source {
            _ if name.is_some() => format!("“{}”", name.unwrap_or_default()),
            SoundSource::Noise => "noise".into(),
            SoundSource::Footstep => "footstep".into(),
            SoundSource::Emitter | SoundSource::Monster => "sound".into(),
            source => format!("{} sound", source.name()),
        };
        let maker = self.maker.map_or_else(String::new, |(kind, id)| format!(" that {kind} {id}"));
        format!("the {noun}{maker} made at {} s", self.time)
    }
}

pub fn capitalised(mut words: String) -> String {
    if let Some(first) = words.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    words
}

/// A guard's name, or "guard 3" if it has none.
pub fn guard_title(name: &str, id: ThingId) -> String {
    if name.is_empty() { format!("guard {id}") } else { name.into() }
}

/// "imp 12", or "imp" if the event has no number for it.
fn numbered(noun: &str, number: Option<u32>) -> String {
    number.map_or_else(|| noun.into(), |number| format!("{noun} {number}"))
}

fn way(mover: MoverKind, rising: bool, finished: bool) -> &'static str {
    let words = match (mover == MoverKind::Door, rising) {
        (true, true) => ["open", "is open"],
        (true, false) => ["close", "is shut"],
        (false, true) => ["rise", "reached the top"],
        (false, false) => ["lower", "reached the bottom"],
    };
    words[usize::from(finished)]
}

impl Event {
    /// One plain sentence that needs nothing else to be understood.
    pub fn describe(&self) -> String {
        let thing = |kind| match (self.guard_name(), self.subject.thing) {
            (Some(name), Some(id)) => guard_title(name, id),
            (_, Some(id)) if self.names.as_ref().is_some_and(|names| names.is_doll) => {
                format!("voodoo doll {id}")
            }
            (_, id) => numbered(kind, id.map(|id| id.0)),
        };
        let line = numbered("line", self.subject.line.map(|id| id.0));
        let sector = numbered("sector", self.subject.sector.map(|id| id.0));
        let spent = |used_up| if used_up { ". The line is now used up" } else { "" };
        let sentence = match self.what {
            What::Sound { source, volume, .. } => {
                format!("sound of volume {volume} ({})", self.sound_name().unwrap_or(source.name()))
            }
            What::Attack { weapon, alerts } => {
                format!(
                    "the player attacked with the {weapon}{}",
                    if alerts { "" } else { ", which raises no alert" }
                )
            }
            What::Alert { unblocked, after_one_block } => {
                let plural = if unblocked == 1 { "" } else { "s" };
                let reached = format!("a noise alert from {sector} reached {unblocked} sector{plural}");
                match after_one_block {
                    0 => reached,
                    more => format!("{reached}, and {more} more behind one block line"),
                }
            }
            What::Shot { kind, to } => {
                let reach = libm::round(self.subject.at.unwrap_or(to).distance_to_segment([to; 2]));
                format!(
                    "{}'s attack ended {reach} units away, at {}, {}",
                    thing(kind),
                    to.x.floor(),
                    to.y.floor()
                )
            }
            What::Launched { kind } => format!("{} was launched", thing(kind)),
            What::Impact { kind } => format!("{} burst", thing(kind)),
            What::Woke { kind, why } => format!("{} woke: {}", thing(kind), why.describe()),
            What::Slept { kind } => format!("{} went back to sleep", thing(kind)),
            What::LineFired { kind, special, .. } if self.subject.line.is_none() => {
                format!("{} acted as a line would: {}", thing(kind), special.describe())
            }
            What::LineFired { kind, special, used_up } => {
                format!("{} set off {line}: {}{}", thing(kind), special.describe(), spent(used_up))
            }
            What::LineRefused { kind, number, why, used_up } => {
                let why = why.describe(kind);
                format!("{line} (type {number}) did nothing for {}: {why}{}", thing(kind), spent(used_up))
            }
            What::LineSkipped { kind, number } => {
                format!("{} skipped {line} (type {number}): one step took it clean past", thing(kind))
            }
            What::MoverStarted { mover, rising } => {
                format!("the {} in {sector} began to {}", mover.label(), way(mover, rising, false))
            }
            What::MoverStopped { mover, rising } => {
                format!("the {} in {sector} {}", mover.label(), way(mover, rising, true))
            }
            What::MoverReversed { mover, rising, blocked } => {
                let why = if blocked { "met a thing" } else { "was used again" };
                format!("the {} in {sector} {why} and began to {}", mover.label(), way(mover, rising, false))
            }
            What::Teleported { kind, .. } => format!("{} teleported to {sector}", thing(kind)),
            What::Spawned { kind } => format!("{} appeared", thing(kind)),
            What::Hit { kind, damage: 0, .. } => format!("{} was hit", thing(kind)),
            What::Hit { kind, damage, by } => {
                let by = by.map_or_else(String::new, |(kind, id)| format!(" to {kind} {id}"));
                format!("{} lost {damage} health{by}", thing(kind))
            }
            What::MoverFrozen { mover } => format!("the {} in {sector} was stopped", mover.label()),
            What::Exploded { kind, radius } => format!("{} exploded, reaching {radius} units", thing(kind)),
            What::TurnedOn { kind, enemy: (enemy, id) } => {
                format!("{} turned on {enemy} {id}, which had hurt it", thing(kind))
            }
            What::PickedUp { kind, item: (item, id) } => format!("{} picked up {item} {id}", thing(kind)),
            What::OutOfAmmo { weapon } => format!("the {weapon} has no ammunition, so it raised no alert"),
            What::Exited { secret } => {
                format!("the level ended{}", if secret { " by its secret exit" } else { "" })
            }
            What::DemoEnded { is_taken_over: true } => "the player took over from the demo".into(),
            What::DemoEnded { .. } => "the demo has no more commands for this map".into(),
            What::Killed { kind } => format!("{} was killed", thing(kind)),
            What::Resurrected { kind } => format!("{} was resurrected", thing(kind)),
            What::Morphed { kind, into } => format!("{} became the {into}", thing(kind)),
            What::Carried { kind, by } => format!("the {by} in {sector} began to move {}", thing(kind)),
            What::Footstep { sound, .. } => format!(
                "{} made a {} sound, {}{} at {}%{}",
                thing("runner"),
                sound.cause.name(),
                sound.family.name(),
                sound.variant,
                libm::roundf(sound.volume * 100.0) as u32,
                if sound.dropped { ", which the next one replaced in the same frame" } else { "" }
            ),
            What::Hop(hop) => {
                let verb = if hop.double_duck { "double-ducked" } else { "jumped" };
                let fog = if hop.after_run_up { String::new() } else { format!(" with FOG {}", hop.fog) };
                format!("{} {verb}{fog}", thing("runner"))
            }
            What::Noticed { kind, level, sound, .. } => {
                format!(
                    "{} noticed {}, when its square reached level {level}",
                    thing(kind),
                    sound.describe_as(self.sound_name())
                )
            }
            What::Guard(change) => {
                let did = match change {
                    GuardChange::Turned(_) => "turned toward the sound",
                    GuardChange::WentToLook(_) => "went to look",
                    GuardChange::Arrived => "got as near to the sound as it can, and waits",
                    GuardChange::Calmed => "calmed down",
                };
                format!("{} {did}", thing("guard"))
            }
            What::Thrown { .. } => {
                format!("something was thrown ({})", self.sound_name().unwrap_or_default())
            }
            What::EarsChanged { kind, state } => match state {
                EarState::Normal => format!("{} hears well again", thing(kind)),
                EarState::Dulled => format!("the hearing of {} is dulled", thing(kind)),
                EarState::Deaf => format!("{} is deafened for a while", thing(kind)),
                EarState::Burst => format!("the eardrums of {} burst", thing(kind)),
            },
            What::SoundLost(why) => format!("a sound did not enter the grid: {why}"),
            What::SoundCutShort(sound) => format!("{} was cut short by {}", sound.describe(), sound_limit()),
            What::HearingReset => {
                "every sound target was cleared, and every monster went back to sleep".into()
            }
            What::LimitReached(limit) => limit.describe(),
            What::ActionFailed { why } => format!("nothing happened: {why}"),
        };
        capitalised(sentence) + "."
    }
}
