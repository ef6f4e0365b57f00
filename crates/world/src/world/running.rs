//! Runners in the world: GoldSrc's rules move them, and their positions are passed on to Doom's lines and monsters.

use noisebox_doom::Level;
use noisebox_events::{Subject, What};
use noisebox_map::{Angle, Bounds, Fixed, Space, ThingId, Time};
use noisebox_runner::{Frame, Runner};
use noisebox_scenario::{Scenario, is_runner};

use super::{State, World};

/// A step sounds from the feet, a little above the floor.
const ANKLE: Fixed = Fixed::units(8);
/// About how far a frame looks for lines, and the steps of work that its sweeps take for each.
const REACH: Fixed = Fixed::units(64);
const WORK_PER_LINE: usize = 16;

/// One frame of one runner.
#[derive(Clone, Copy, Debug)]
pub struct RunnerFrame {
    /// Its place among all the runners' frames, from 0.
    pub number: u32,
    /// When the frame ended.
    pub time: Time,
    pub thing: ThingId,
    pub frame: Frame,
}

pub(super) fn start(scenario: &Scenario, space: &Space, level: &Level) -> Vec<Runner> {
    let map = &scenario.map;
    let present = map.thing_ids().filter(|&id| is_runner(&map[id]) && level.thing(id).is_some());
    present.map(|id| Runner::new(id, &map[id], map, space, level.heights(), scenario.seed)).collect()
}

impl World {
    /// Runs the frames that end now.
    pub(super) fn run_frames(&mut self) {
        let State { log, level, runners, frame_count, .. } = &mut self.state;
        for runner in runners {
            let thing = runner.id();
            let is_alive =
                || level.thing(thing).is_some_and(|actor| actor.activity != noisebox_doom::Activity::Dead);
            if !log.now.0.is_multiple_of(runner.frame_length().0) || !is_alive() {
                continue;
            }
            let near = self.space.blocks().lines_near(Bounds::around(runner.position(), REACH));
            if !level.spend_work(near.count() * WORK_PER_LINE, log) {
                return;
            }
            let frame = runner.frame(&self.scenario.map, &self.space, level.heights());
            self.frames.push(RunnerFrame { number: *frame_count, time: log.now, thing, frame });
            *frame_count += 1;

            let (at, z) = (runner.position(), runner.z());
            level.place(thing, at, z, Angle::from_degrees(runner.yaw()), log);
            let Some(actor) = level.thing(thing) else { continue };
            if actor.at != at {
                let yaw = Fixed(((u64::from(actor.angle.0) * 360) >> 16) as i32);
                runner.teleport(actor.at, actor.z, yaw);
            }

            let subject =
                Subject { thing: Some(thing), sector: Some(actor.sector), at: Some(at), line: None };
            let hop = frame.take_off().map(|hop| log.record(What::Hop(hop), subject, None));
            for (sound, volume) in frame.sounds() {
                let cause = hop.filter(|_| sound.cause == noisebox_footsteps::Cause::Jump);
                log.record(What::Footstep { sound, volume, z: z + ANKLE }, subject, cause);
            }
        }
    }
}
