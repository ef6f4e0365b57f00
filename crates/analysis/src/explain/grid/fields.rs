//! Where a noise would be heard, and from where a listener would hear one.

use noisebox_acoustics::{Arrival, GridWindow, Loudness, Meter, PeakPlan};
use noisebox_map::{Point, ThingId, Time};
use noisebox_scenario::Noise;
use noisebox_view::Uint8Array;
use noisebox_world::World;
use serde::Serialize;

use super::noise_height;
use crate::explain::Explainer;

/// A peak for each column of a window of the grid. Beyond the window, all is silent.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct PeakField {
    pub column: i32,
    pub row: i32,
    pub columns: u32,
    pub rows: u32,
    /// In tenths, row by row from the south.
    pub levels: Uint8Array,
    pub listeners: Vec<Heard>,
    /// Whether a limit ended the noise early.
    pub is_cut_short: bool,
}

/// What one noise comes to at a listener.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Heard {
    pub thing: ThingId,
    /// The peak in its ear's square.
    pub level: f64,
    /// The level that the square must reach, allowing for ear protection. None: it is deaf.
    pub needs: Option<f64>,
    pub hears: bool,
    /// How long after the noise it first has what it needs. None: it never does.
    pub seconds: Option<Time>,
    /// Where the peak comes from, in degrees anticlockwise from east. None: nothing arrives.
    pub from: Option<f64>,
}

impl From<Arrival> for Heard {
    fn from(Arrival { meter, noticed }: Arrival) -> Self {
        Self {
            thing: meter.thing,
            level: meter.peak.map_or(0.0, |peak| peak.level.to_f64()),
            needs: meter.needs,
            hears: noticed.is_some(),
            seconds: noticed,
            from: meter.peak.map(|peak| peak.from),
        }
    }
}

impl From<PeakPlan> for PeakField {
    fn from(PeakPlan { window, levels, arrivals, is_cut_short }: PeakPlan) -> Self {
        let GridWindow { column, row, columns, rows } = window;
        let listeners = arrivals.into_iter().map(Heard::from).collect();
        Self { column, row, columns, rows, levels: Uint8Array(levels), listeners, is_cut_short }
    }
}

impl Explainer {
    /// One noise, with the doors and bodies as they are now. `None` if the place has no open square.
    pub fn peak_field(
        &mut self,
        world: &World,
        at: Point,
        loudness: impl Into<Loudness>,
    ) -> Option<PeakField> {
        let z = noise_height(world, at)?;
        self.preview(world).play(world.acoustics(), at, z, loudness).ok().map(PeakField::from)
    }

    /// For each column, the level at a listener's ear of a noise made there, without its echoes. The one listener
    /// that it lists says what that needs. `None` if the thing does not listen, or is in no open square.
    pub fn audible_from(
        &mut self,
        world: &World,
        thing: ThingId,
        loudness: impl Into<Loudness>,
    ) -> Option<PeakField> {
        let mut plan = self.preview(world).sources(world.acoustics(), thing, Noise::default().z, loudness)?;
        let meter = world.acoustics().meter(thing)?;
        plan.arrivals.push(Arrival { meter: Meter { peak: None, ..meter }, noticed: None });
        Some(plan.into())
    }
}
