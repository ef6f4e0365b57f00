//! Doom's flood by sector, and the grid's levels and listeners.

use noisebox_acoustics::{Field, GridView, GridWindow, Meter};
use noisebox_doom::flood;
use noisebox_events::What;
use noisebox_map::{Point, ThingId};
use noisebox_world::{Timeline, World};
use serde::Serialize;

use crate::Uint8Array;

/// A listener's steady meter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Listener {
    pub thing: ThingId,
    pub at: Point,
    /// The latest peak in its ear's square.
    pub peak: f64,
    /// The level that the square must reach now, allowing for ear protection. Absent if it is deaf.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub needs: Option<f64>,
    /// Whether it noticed that peak.
    pub heard: bool,
    /// Where the peak came from, in degrees anticlockwise from east. Absent in silence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<f64>,
}

pub fn listeners(world: &World) -> Vec<Listener> {
    let listener = |Meter { thing, at, peak, needs, .. }| Listener {
        thing,
        at,
        peak: peak.map_or(0.0, |peak| peak.level.to_f64()),
        needs,
        heard: peak.is_some_and(|peak| peak.heard),
        from: peak.map(|peak| peak.from),
    };
    world.acoustics().meters().map(listener).collect()
}

/// Levels in tenths, row by row from the south. Each is the loudest of a block `1 << shift` squares wide.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SoundField {
    pub columns: u32,
    pub rows: u32,
    pub shift: u32,
    pub front: Uint8Array,
    pub echo: Uint8Array,
}

/// `None` if the window is silent.
pub fn sound_field(world: &World, view: GridView, window: GridWindow) -> Option<SoundField> {
    let Field { columns, rows, shift, front, echo } = world.acoustics().field(view, window)?;
    Some(SoundField { columns, rows, shift, front: Uint8Array(front), echo: Uint8Array(echo) })
}

/// For each sector: 0 no sound target, 1 reached freely, 2 reached behind one block.
pub fn flood_marks(world: &World) -> Vec<u8> {
    let mark = |sector| world.level().heard(sector).map_or(0, |heard| heard.mark);
    world.map().sector_ids().map(mark).collect()
}

/// How many lines each sector lies from the latest alert.
pub fn flood_hops(timeline: &Timeline) -> Vec<u32> {
    let world = timeline.world();
    let mut past = timeline.events().between(0, world.event_count());
    let source =
        past.rfind(|event| matches!(event.what, What::Alert { .. })).and_then(|alert| alert.subject.sector);
    source.map_or_else(Vec::new, |sector| {
        flood(world.map(), world.space(), world.level().heights(), sector).hops
    })
}
