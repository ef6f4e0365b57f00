//! An event's numbers and names as fields, for programs.

use noisebox_map::Point;
use serde::Serialize;

use crate::{EarState, Event, GuardChange, Waking, What};

/// What an event's sentence says, as far as its kind has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Details {
    /// The guard's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The named sound that was made, thrown or noticed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sound: Option<String>,
    /// What made the sound, such as `noise`, `emitter`, `door` or `footstep`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub source: Option<&'static str>,
    /// From 0 to 20.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub volume: Option<u8>,
    /// The level of the listener's square, rounded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Seconds from the sound to its being noticed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delay: Option<f64>,
    /// Where the sound came from, in degrees anticlockwise from east.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub direction: Option<u16>,
    /// Where a shot ended, a throw lands, or a guard goes to look.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Point>,
    /// Where a teleport began.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Point>,
    /// What woke it: `heard`, `saw`, `ambush-saw`, `hurt`, `witnessed` or `grid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub why: Option<&'static str>,
    /// What its ears have become.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ears: Option<EarState>,
    /// The health that was lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damage: Option<i32>,
    /// How many sectors an alert reached freely.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unblocked: Option<u32>,
    /// How many more it reached behind one block line.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after_one_block: Option<u32>,
    /// Whether an attack raises an alert.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub alerts: Option<bool>,
    /// The type of a line that refused or was skipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_type: Option<i32>,
    /// Whether the line is now used up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub used_up: Option<bool>,
    /// Whether a door, lift or floor is going up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rising: Option<bool>,
    /// Frames on the ground before a hop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fog: Option<u32>,
}

impl Event {
    pub fn details(&self) -> Details {
        Details::of(self)
    }
}

impl Details {
    fn of(event: &Event) -> Self {
        let mut details = Self {
            name: event.guard_name().filter(|name| !name.is_empty()).map(String::from),
            sound: event.sound_name().map(String::from),
            ..Self::default()
        };
        match event.what {
            What::Sound { source, volume, .. } => {
                (details.source, details.volume) = (Some(source.name()), Some(volume))
            }
            What::Footstep { volume, .. } => details.volume = Some(volume),
            What::Noticed { level, from, sound, .. } => {
                (details.level, details.direction, details.source) =
                    (Some(level), Some(from), Some(sound.source.name()));
                details.delay = Some(noisebox_map::Time(event.time.0 - sound.time.0).seconds());
            }
            What::Guard(GuardChange::Turned(degrees)) => details.direction = Some(degrees),
            What::Guard(GuardChange::WentToLook(to)) | What::Thrown { to } | What::Shot { to, .. } => {
                details.to = Some(to)
            }
            What::Teleported { from, .. } => details.from = Some(from),
            What::Woke { why, .. } => details.why = Some(name_of(why)),
            What::EarsChanged { state, .. } => details.ears = Some(state),
            What::Hit { damage, .. } => details.damage = Some(damage),
            What::Alert { unblocked, after_one_block } => {
                (details.unblocked, details.after_one_block) = (Some(unblocked), Some(after_one_block));
            }
            What::Attack { alerts, .. } => details.alerts = Some(alerts),
            What::LineFired { used_up, .. } => details.used_up = Some(used_up),
            What::LineRefused { number, used_up, .. } => {
                (details.line_type, details.used_up) = (Some(number), Some(used_up))
            }
            What::LineSkipped { number, .. } => details.line_type = Some(number),
            What::MoverStarted { rising, .. }
            | What::MoverStopped { rising, .. }
            | What::MoverReversed { rising, .. } => {
                details.rising = Some(rising);
            }
            What::Hop(hop) => details.fog = (!hop.after_run_up).then_some(hop.fog.into()),
            _ => {}
        }
        details
    }
}

fn name_of(why: Waking) -> &'static str {
    match why {
        Waking::Heard => "heard",
        Waking::Saw => "saw",
        Waking::AmbushSaw => "ambush-saw",
        Waking::Hurt => "hurt",
        Waking::Witnessed => "witnessed",
        Waking::Grid => "grid",
    }
}
