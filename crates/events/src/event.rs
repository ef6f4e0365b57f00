//! An event, and its kinds.

use std::sync::Arc;

use noisebox_footsteps::{Sound, TakeOff};
use noisebox_map::{Fixed, LineId, Point, SectorId, ThingId, Time};
use noisebox_rules::{MoverKind, Refusal, Special};

use crate::{EarState, Limit, Unheard, Waking};

/// An event's place in the stream, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EventId(pub u32);

/// Something that happened.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Event {
    pub id: EventId,
    pub time: Time,
    /// The earlier event that led to this one.
    pub cause: Option<EventId>,
    pub subject: Subject,
    pub what: What,
    /// `None` unless the scenario has a name for something in it.
    pub names: Option<Arc<Names>>,
}

/// The scenario's own names in an event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Names {
    /// Of the subject, if it is a guard. It may be empty.
    pub guard: Option<String>,
    /// Of the sound that was made, thrown or noticed.
    pub sound: Option<String>,
    /// Whether the subject is a voodoo doll.
    pub is_doll: bool,
}

impl Event {
    pub fn sound_name(&self) -> Option<&str> {
        self.names.as_ref()?.sound.as_deref()
    }

    pub fn guard_name(&self) -> Option<&str> {
        self.names.as_ref()?.guard.as_deref()
    }
}

/// A change in what a guard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GuardChange {
    /// To face so many degrees anticlockwise from east.
    Turned(u16),
    WentToLook(Point),
    /// It is at the place, or as near as it can get.
    Arrived,
    Calmed,
}

/// Who and where an event is about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Subject {
    pub thing: Option<ThingId>,
    pub line: Option<LineId>,
    pub sector: Option<SectorId>,
    pub at: Option<Point>,
}

/// The kind of an event, with its details. `kind` is the label of the subject thing, which may be gone by the time that
/// the event is read.
#[derive(Clone, Debug, PartialEq)]
pub enum What {
    /// Something audible: it enters the grid at the subject's place and height `z`. Alerting is separate.
    Sound {
        source: SoundSource,
        volume: u8,
        z: Fixed,
    },
    /// A ready weapon accepts the press. Its shot may come later.
    Attack {
        weapon: &'static str,
        alerts: bool,
    },
    /// The flood from the subject sector, and how many sectors it reached. The subject thing made the noise.
    Alert {
        unblocked: u32,
        after_one_block: u32,
    },
    /// Hitscans or a blow from the subject; the first ends at `to`.
    Shot {
        kind: &'static str,
        to: Point,
    },
    /// The subject is the new missile.
    Launched {
        kind: &'static str,
    },
    Impact {
        kind: &'static str,
    },
    Woke {
        kind: &'static str,
        why: Waking,
    },
    /// A monster went back to sleep.
    Slept {
        kind: &'static str,
    },
    LineFired {
        kind: &'static str,
        special: Special,
        used_up: bool,
    },
    LineRefused {
        kind: &'static str,
        number: i32,
        why: Refusal,
        used_up: bool,
    },
    /// A step took the subject clean past a line that it could have set off, and the engine never saw it.
    LineSkipped {
        kind: &'static str,
        number: i32,
    },
    MoverStarted {
        mover: MoverKind,
        rising: bool,
    },
    MoverStopped {
        mover: MoverKind,
        rising: bool,
    },
    /// It turned back in mid-course: a thing was in the way, or its line was used again.
    MoverReversed {
        mover: MoverKind,
        rising: bool,
        blocked: bool,
    },
    Teleported {
        kind: &'static str,
        from: Point,
    },
    Spawned {
        kind: &'static str,
    },
    /// A line stopped it in mid-course.
    MoverFrozen {
        mover: MoverKind,
    },
    /// `damage` is 0 in a scenario without damage, but for lava. `by` is what touched it.
    Hit {
        kind: &'static str,
        damage: i32,
        by: Option<(&'static str, ThingId)>,
    },
    /// The subject is the centre of a blast that reaches this far.
    Exploded {
        kind: &'static str,
        radius: i32,
    },
    /// A monster went for another thing than a player, which had hurt it.
    TurnedOn {
        kind: &'static str,
        enemy: (&'static str, ThingId),
    },
    PickedUp {
        kind: &'static str,
        item: (&'static str, ThingId),
    },
    /// A weapon refused the press, and so raised no alert.
    OutOfAmmo {
        weapon: &'static str,
    },
    /// The game would end the level here.
    Exited {
        secret: bool,
    },
    /// The demo has no more commands for this map, or the player took over.
    DemoEnded {
        is_taken_over: bool,
    },
    Killed {
        kind: &'static str,
    },
    Resurrected {
        kind: &'static str,
    },
    Morphed {
        kind: &'static str,
        into: &'static str,
    },
    /// A belt, wind or the like began to move the subject. The line is its control line, if it has one.
    Carried {
        kind: &'static str,
        by: &'static str,
    },
    /// One of a runner's sound calls. Unless it is dropped, it enters the grid as a `Sound` does.
    Footstep {
        sound: Sound,
        volume: u8,
        z: Fixed,
    },
    /// A runner left the ground.
    Hop(TakeOff),
    /// The subject's square reached a level that it can hear.
    Noticed {
        kind: &'static str,
        level: u8,
        /// Where it came from, in degrees anticlockwise from east.
        from: u16,
        /// The loudest sound there.
        sound: Origin,
    },
    Guard(GuardChange),
    /// An object left the subject's place. Its sound comes when it lands.
    Thrown {
        to: Point,
    },
    EarsChanged {
        kind: &'static str,
        state: EarState,
    },
    /// The sound that is the cause never entered the grid.
    SoundLost(Unheard),
    /// The sound that is the cause was ended early, to stay within [`Limit::SoundSquares`].
    SoundCutShort(Origin),
    HearingReset,
    LimitReached(Limit),
    /// An action could not apply.
    ActionFailed {
        why: &'static str,
    },
}

/// Enough of a sound to tell it from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub source: SoundSource,
    /// The label and number of the thing that made it.
    pub maker: Option<(&'static str, ThingId)>,
    pub time: Time,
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
