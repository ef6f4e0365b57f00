//! Runners, their frames and the surfaces under them.

use noisebox_footsteps::{Duck, Foot, SILENT_SPEED, Surface};
use noisebox_map::{Point, SectorId, ThingId, Time};
use noisebox_world::{RunnerFrame, Timeline, World};
use serde::Serialize;

use crate::columns::{Float32Array, Float64Array, Indexed};

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct RunnerView {
    pub thing: ThingId,
    /// The length of a frame.
    pub frame: Time,
    /// Its start, and then its path.
    pub route: Vec<Point>,
    pub loops: bool,
    /// At this speed or less its steps are silent.
    pub silent_speed: f64,
}

/// One of a runner's sound calls.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SoundCall {
    /// When its frame ended.
    pub time: Time,
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub cause: &'static str,
    #[cfg_attr(feature = "ts", tsify(type = "\"left\" | \"right\" | undefined"))]
    pub foot: Option<&'static str>,
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub family: &'static str,
    pub variant: u8,
    pub volume: f32,
    pub dropped: bool,
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Frames {
    /// When each ended.
    pub time: Float64Array,
    pub height: Float32Array,
    pub level_speed: Float32Array,
    /// In three dimensions, as the step check takes it.
    pub speed: Float32Array,
    /// Milliseconds.
    pub step_timer: Float32Array,
    pub flags: Indexed<FrameFlags>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct FrameFlags {
    pub on_ground: bool,
    pub on_ladder: bool,
    pub ducked: bool,
    pub jump_down: bool,
    pub duck_down: bool,
    pub take_off: Option<TakeOff>,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct TakeOff {
    /// None after a run-up.
    pub fog: Option<u32>,
    pub double_duck: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SectorSurface {
    pub sector: SectorId,
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub surface: &'static str,
}

pub fn runners(world: &World) -> Vec<RunnerView> {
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
    views.collect()
}

/// A runner's recorded frames that end between two times.
pub fn frames(timeline: &Timeline, thing: ThingId, between: [Time; 2]) -> Frames {
    let mut frames = Frames::default();
    for RunnerFrame { time, frame, .. } in recorded(timeline, thing, between) {
        frames.time.push(time.seconds());
        frames.height.push(frame.height);
        frames.level_speed.push(frame.speed);
        frames.speed.push(frame.speed_3d);
        frames.step_timer.push(frame.step_timer.into());
        frames.flags.push(FrameFlags {
            on_ground: frame.on_ground,
            on_ladder: frame.on_ladder,
            ducked: frame.duck != Duck::Standing,
            jump_down: frame.jump_down,
            duck_down: frame.duck_down,
            take_off: frame.take_off().map(|hop| TakeOff {
                fog: (!hop.after_run_up).then_some(hop.fog.into()),
                double_duck: hop.double_duck,
            }),
        });
    }
    frames
}

/// The sound calls of those frames, dropped ones among them.
pub fn sound_calls(timeline: &Timeline, thing: ThingId, between: [Time; 2]) -> Vec<SoundCall> {
    let mut calls = Vec::new();
    for &RunnerFrame { time, frame, .. } in recorded(timeline, thing, between) {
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
    calls
}

/// Each sector that is not concrete.
pub fn surfaces(world: &World) -> Vec<SectorSurface> {
    let map = world.map();
    let special = map.sector_ids().filter_map(|sector| {
        let surface = Surface::named(&map[sector].surface).filter(|&found| found != Surface::default())?;
        Some(SectorSurface { sector, surface: surface.name() })
    });
    special.collect()
}

fn recorded(
    timeline: &Timeline,
    thing: ThingId,
    [from, to]: [Time; 2],
) -> impl Iterator<Item = &RunnerFrame> {
    let frames = timeline.frames();
    let later = frames.between(frames.find(|frame| frame.time < from), u32::MAX);
    later.take_while(move |frame| frame.time <= to).filter(move |frame| frame.thing == thing)
}
