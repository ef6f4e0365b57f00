//! The event stream, for the log, the timeline, the effects on the map and the audio.

use noisebox_events::{Details, Subject, What};
use noisebox_map::{LineId, Point, SectorId, ThingId, Time};
use noisebox_world::{Event, Timeline};
use serde::Serialize;

/// What an event is about, the least important first. Each has a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    Sound,
    Other,
    Alert,
    Line,
    Woke,
}

impl Topic {
    pub fn of(what: &What) -> Self {
        match what {
            What::Sound { .. } | What::Footstep { .. } | What::Hop(_) => Self::Sound,
            What::Alert { .. } => Self::Alert,
            What::LineFired { .. } | What::LineRefused { .. } | What::LineSkipped { .. } => Self::Line,
            What::Woke { .. } | What::EarsChanged { .. } | What::Guard(_) => Self::Woke,
            _ => Self::Other,
        }
    }
}

/// Something that happened.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct EventView {
    pub id: u32,
    pub time: Time,
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub kind: &'static str,
    pub topic: Topic,
    pub text: String,
    /// The id of the event that led to it.
    pub cause: Option<u32>,
    pub thing: Option<ThingId>,
    pub line: Option<LineId>,
    pub sector: Option<SectorId>,
    pub at: Option<Point>,
    /// The far end of a shot or a teleport.
    pub other_end: Option<Point>,
    pub audible: Option<Audible>,
    pub details: Details,
    /// The level at which it enters the grid.
    pub grid_volume: Option<u8>,
}

/// How to play an event's sound.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Audible {
    /// What made it, or a footstep's family.
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub sample: &'static str,
    /// A footstep's variant, from 1. Anything else has 0.
    pub variant: u8,
    /// From 0 to 1.
    pub volume: f32,
}

impl From<&Event> for EventView {
    fn from(event: &Event) -> Self {
        let Subject { thing, line, sector, at } = event.subject;
        let other_end = match event.what {
            What::Shot { to: point, .. } | What::Teleported { from: point, .. } => Some(point),
            _ => None,
        };
        let audible = match event.what {
            What::Sound { source, volume, .. } => {
                Some(Audible { sample: source.name(), variant: 0, volume: f32::from(volume) / 20.0 })
            }
            What::Footstep { sound, .. } if !sound.dropped => {
                Some(Audible { sample: sound.family.name(), variant: sound.variant, volume: sound.volume })
            }
            _ => None,
        };
        Self {
            id: event.id.0,
            time: event.time,
            kind: event.what.name(),
            topic: Topic::of(&event.what),
            text: event.describe(),
            cause: event.cause.map(|cause| cause.0),
            thing,
            line,
            sector,
            at,
            other_end,
            audible,
            details: event.details(),
            grid_volume: match event.what {
                What::Sound { volume, .. } | What::Footstep { volume, .. } => Some(volume),
                _ => None,
            },
        }
    }
}

/// For each column of a timeline, the most important topic among its events.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct EventMarks(pub Vec<Option<Topic>>);

/// `span` is the timeline's length in seconds.
pub fn event_marks(timeline: &Timeline, span: f64, columns: usize) -> EventMarks {
    let mut marks = vec![None; columns];
    for event in timeline.events().between(0, u32::MAX) {
        if let Some(mark) = marks.get_mut((event.time.seconds() / span * columns as f64) as usize) {
            *mark = (*mark).max(Some(Topic::of(&event.what)));
        }
    }
    EventMarks(marks)
}
