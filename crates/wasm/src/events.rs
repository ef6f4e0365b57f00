//! The event stream, for the log, the timeline, the effects on the map and the audio.

use noisebox_events::{Subject, What};
use noisebox_map::{LineId, Point, SectorId, ThingId, Time};
use noisebox_world::Event;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::crossing::{time, to_js};

/// What an event is about, the least telling first. Each has a colour.
#[derive(Clone, Copy, PartialEq, Serialize, Tsify)]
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
            What::Woke { .. } | What::EarsChanged { .. } => Self::Woke,
            _ => Self::Other,
        }
    }
}

/// Something that happened.
#[derive(Serialize, Tsify)]
pub struct EventView {
    id: u32,
    time: Time,
    #[tsify(type = "string")]
    kind: &'static str,
    topic: Topic,
    text: String,
    /// The id of the event that led to it.
    cause: Option<u32>,
    thing: Option<ThingId>,
    line: Option<LineId>,
    sector: Option<SectorId>,
    at: Option<Point>,
    /// The far end of a shot or a teleport.
    other_end: Option<Point>,
    audible: Option<Audible>,
}

/// How to play an event's sound.
#[derive(Serialize, Tsify)]
struct Audible {
    /// What made it, or a footstep's family.
    #[tsify(type = "string")]
    sample: &'static str,
    /// A footstep's variant, from 1. Anything else has 0.
    variant: u8,
    /// From 0 to 1.
    volume: f32,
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
        }
    }
}

#[wasm_bindgen]
impl Core {
    /// How many events there have been up to now, which is the next one's id.
    pub fn event_count(&self, pane: usize) -> u32 {
        self.world(pane).event_count()
    }

    /// The id of the first event at or after a time.
    pub fn events_before(&self, pane: usize, seconds: f64) -> u32 {
        let time = time(seconds);
        self.timeline(pane).events().find(|event| event.time < time)
    }

    /// The events with ids from `from` and below `to`, as far as they are kept.
    #[wasm_bindgen(unchecked_return_type = "EventView[]")]
    pub fn events(&self, pane: usize, from: u32, to: u32) -> Result<JsValue, JsError> {
        to_js(&self.timeline(pane).events().between(from, to).map(EventView::from).collect::<Vec<_>>())
    }

    /// For each column of a timeline that spans so many seconds: 0, or 1 more than its most telling topic.
    pub fn event_marks(&self, pane: usize, span: f64, columns: usize) -> Vec<u8> {
        let mut marks = vec![0; columns];
        for event in self.timeline(pane).events().between(0, u32::MAX) {
            if let Some(mark) = marks.get_mut((event.time.seconds() / span * columns as f64) as usize) {
                *mark = (*mark).max(Topic::of(&event.what) as u8 + 1);
            }
        }
        marks
    }
}
