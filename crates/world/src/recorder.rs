//! Adding actions to a script by hand.
//!
//! An action is added at its time, and removes nothing. Held controls are the exception, since a thing can follow only
//! one set: steering or driving replaces the rest of each recorded stretch of that thing's controls that it overlaps.

use noisebox_map::{ThingId, Time};
use noisebox_scenario::{Action, Cue, Drive, Steer};

/// Releasing the controls for this long ends a stretch.
const PAUSE: Time = Time(2 * Time::SECOND.0);

/// Whose held controls an action sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Controlled {
    Player,
    Runner(ThingId),
}

/// One thing's controls, set at one time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Controls {
    of: Controlled,
    time: Time,
    /// Whether any key stays down.
    are_held: bool,
}

/// Recorded controls that new ones have replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replaced {
    pub of: Controlled,
    pub from: Time,
    pub to: Time,
}

impl Controls {
    pub fn set_by(cue: &Cue) -> Option<Self> {
        let (of, are_held) = match &cue.action {
            Action::Steer(steer) => (Controlled::Player, *steer != Steer::default()),
            &Action::Drive(Drive { thing, forward, side, walk, duck, jump, .. }) => {
                (Controlled::Runner(thing), forward != 0 || side != 0 || walk || duck || jump)
            }
            _ => return None,
        };
        Some(Self { of, time: cue.time, are_held })
    }

    pub fn time(self) -> Time {
        self.time
    }

    /// Whether `next` is part of the same stretch.
    pub fn continues_in(self, next: Self) -> bool {
        self.of == next.of && (self.are_held || next.time < self.time + PAUSE)
    }

    /// The same thing's controls among some cues.
    fn among<'a>(self, cues: &'a [Cue]) -> impl DoubleEndedIterator<Item = Self> + 'a {
        cues.iter().filter_map(Self::set_by).filter(move |other| other.of == self.of)
    }

    /// The rest of the recorded stretch that these new controls interrupt. They can interrupt one midway only if they
    /// `begin` a stretch of their own.
    pub fn interrupt(self, script: &[Cue], begin: bool) -> Option<Replaced> {
        let (past, future) = script.split_at(script.partition_point(|cue| cue.time <= self.time));
        let next = self.among(future).next()?;
        let is_within = begin && self.among(past).next_back().is_some_and(|last| last.continues_in(next));
        let is_close = (begin || self.are_held) && next.time < self.time + PAUSE;
        (is_within || is_close).then(|| Replaced { from: self.time, ..next.stretch(future) })
    }

    /// The recorded stretch that begins by `time`, if these controls are still held.
    pub fn run_into(self, script: &[Cue], now: Time, time: Time) -> Option<Replaced> {
        let place = |time| script.partition_point(|cue| cue.time <= time);
        let start = place(now.max(self.time));
        let first = self.among(script.get(start..place(time))?).next().filter(|_| self.are_held)?;
        Some(Replaced { from: now.max(self.time), ..first.stretch(&script[start..]) })
    }

    /// The stretch that these controls begin. They are the thing's first among the cues.
    fn stretch(self, cues: &[Cue]) -> Replaced {
        let mut last = self;
        for next in self.among(cues) {
            if !last.continues_in(next) {
                break;
            }
            last = next;
        }
        Replaced { of: self.of, from: self.time, to: last.time }
    }
}

impl Replaced {
    pub(crate) fn includes(&self, cue: &Cue) -> bool {
        self.from < cue.time
            && cue.time <= self.to
            && Controls::set_by(cue).is_some_and(|controls| controls.of == self.of)
    }

    /// A sentence for the user.
    pub fn describe(&self) -> String {
        let what = match self.of {
            Controlled::Player => "the player's recorded steering".into(),
            Controlled::Runner(thing) => format!("runner {thing}'s recorded driving"),
        };
        let [from, to] = [self.from, self.to].map(Time::seconds);
        format!("This replaces {what} from {from:.1} s to {to:.1} s. Other actions are kept.")
    }
}
