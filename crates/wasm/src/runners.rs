//! Runners, their frames and the surfaces under them, for web/footsteps.

use noisebox_footsteps::{Duck, Foot, SILENT_SPEED, Surface};
use noisebox_map::{Point, ThingId, Time};
use noisebox_world::RunnerFrame;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::crossing::{time, to_js};
use crate::plan::bits;

#[derive(Serialize, Tsify)]
struct RunnerView {
    thing: ThingId,
    /// The length of a frame.
    frame: Time,
    /// Its start, and then its path.
    route: Vec<Point>,
    loops: bool,
    /// At this speed or less its steps are silent.
    silent_speed: f64,
}

/// One of a runner's sound calls.
#[derive(Serialize, Tsify)]
struct SoundCall {
    /// When its frame ended.
    time: Time,
    #[tsify(type = "string")]
    cause: &'static str,
    #[tsify(type = "\"left\" | \"right\" | undefined")]
    foot: Option<&'static str>,
    #[tsify(type = "string")]
    family: &'static str,
    variant: u8,
    volume: f32,
    dropped: bool,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "RunnerView[]")]
    pub fn runners(&self) -> Result<JsValue, JsError> {
        let world = self.world(0);
        let views = world.runners().iter().map(|runner| {
            let thing = &world.map()[runner.id()];
            let (path, loops) = thing.runs.as_ref().map_or((&[][..], false), |run| (&run.path, run.loops));
            let route = [&[thing.at], path].concat();
            RunnerView {
                thing: runner.id(),
                frame: runner.frame_length(),
                route,
                loops,
                silent_speed: SILENT_SPEED,
            }
        });
        to_js(&views.collect::<Vec<_>>())
    }

    /// For each recorded frame that ends between two times: its end, flags, height, horizontal and 3D speed,
    /// step timer, and the FOG of its take-off.
    pub fn runner_frames(&self, thing: u32, from: f64, to: f64) -> Vec<f64> {
        let mut packed = Vec::new();
        for RunnerFrame { time, frame, .. } in self.frames(thing, from, to) {
            let take_off = frame.take_off();
            let flags = bits(&[
                frame.on_ground,
                frame.on_ladder,
                frame.duck != Duck::Standing,
                frame.jump_down,
                frame.duck_down,
                take_off.is_some(),
                take_off.is_some_and(|hop| hop.double_duck),
                take_off.is_some_and(|hop| hop.after_run_up),
            ]);
            let fog = take_off.map_or(0, |hop| hop.fog);
            packed.push(time.seconds());
            packed.extend(
                [flags, frame.height, frame.speed, frame.speed_3d, frame.step_timer.into(), fog.into()]
                    .map(f64::from),
            );
        }
        packed
    }

    /// The sound calls of those frames, dropped ones among them.
    #[wasm_bindgen(unchecked_return_type = "SoundCall[]")]
    pub fn runner_calls(&self, thing: u32, from: f64, to: f64) -> Result<JsValue, JsError> {
        let mut calls = Vec::new();
        for &RunnerFrame { time, frame, .. } in self.frames(thing, from, to) {
            calls.extend(frame.sounds().map(|(sound, _)| SoundCall {
                time,
                cause: sound.cause.name(),
                foot: sound.foot.map(Foot::name),
                family: sound.family.name(),
                variant: sound.variant,
                volume: sound.volume,
                dropped: sound.dropped,
            }));
        }
        to_js(&calls)
    }

    /// Each sector that is not concrete, with its surface.
    #[wasm_bindgen(unchecked_return_type = "[SectorId, string][]")]
    pub fn surfaces(&self) -> Result<JsValue, JsError> {
        let sectors = self.world(0).map().sectors.iter().zip(0u32..);
        let special = sectors.filter_map(|(sector, id)| {
            Some((id, Surface::named(&sector.surface).filter(|&found| found != Surface::default())?.name()))
        });
        to_js(&special.collect::<Vec<_>>())
    }
}

impl Core {
    fn frames(&self, thing: u32, from: f64, to: f64) -> impl Iterator<Item = &RunnerFrame> {
        let (frames, from, to) = (self.timeline(0).frames(), time(from), time(to));
        let between = frames.between(frames.find(|frame| frame.time < from), u32::MAX);
        between.take_while(move |frame| frame.time <= to).filter(move |frame| frame.thing.0 == thing)
    }
}
