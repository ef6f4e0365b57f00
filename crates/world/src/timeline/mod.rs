//! A world that can be moved to any time, and remembers what happened.

mod reasons;
mod record;
mod replay;

use std::sync::Arc;

use noisebox_events::{Event, EventId};
use noisebox_map::{Heights, ThingId, Time};
use noisebox_scenario::{Cue, Scenario, ScenarioError};

pub use record::Record;
pub use replay::Replay;

use reasons::Reasons;

use crate::world::{RunnerFrame, Snapshot, World};

/// Seeks by going back to a snapshot and playing on. Memory is bounded: when there are too many snapshots,
/// every other one goes.
pub struct Timeline {
    world: World,
    /// Ascending by time. The first is the start.
    snapshots: Vec<Snapshot>,
    interval: Time,
    events: Record<Event>,
    reasons: Reasons,
    frames: Record<RunnerFrame>,
}

impl Timeline {
    /// How many of the latest events are kept. Seeking back to older ones makes them again.
    pub const MAX_EVENTS: usize = 100_000;
    const MAX_FRAMES: usize = 120_000;
    const MAX_SNAPSHOTS: usize = 64;
    /// The most memory that snapshots hold, unless the first and the last alone are larger.
    pub const MAX_SNAPSHOT_BYTES: usize = 128 << 20;
    /// The most steps of work, as a level counts them, that are replayed for an explanation.
    pub const MAX_REPLAY: u32 = 100_000_000;

    pub fn new(world: World) -> Self {
        let mut timeline = Self {
            snapshots: vec![world.snapshot()],
            world,
            interval: Time::SECOND,
            events: Record::new(Self::MAX_EVENTS),
            reasons: Reasons::default(),
            frames: Record::new(Self::MAX_FRAMES),
        };
        timeline.collect();
        timeline
    }

    pub fn of(scenario: Arc<Scenario>) -> Result<Self, ScenarioError> {
        World::new(scenario).map(Self::new)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// The events by their ids. After seeking back, it holds those still to come as well.
    pub fn events(&self) -> &Record<Event> {
        &self.events
    }

    /// One of [`events`](Self::events), or an older one that led to a monster's waking or a sector's sound target.
    pub fn event(&self, id: EventId) -> Option<&Event> {
        self.events.get(id.0).or_else(|| self.reasons.get(id))
    }

    pub fn was_at_start(&self, thing: ThingId) -> bool {
        self.snapshots[0].level().thing(thing).is_some()
    }

    /// Every runner's frames, in order of time.
    pub fn frames(&self) -> &Record<RunnerFrame> {
        &self.frames
    }

    /// Does one piece of work toward a time, and returns whether that time is reached and its step complete. A caller
    /// can thus spread a long seek, or one heavy step, over several animation frames.
    pub fn advance_toward(&mut self, time: Time) -> bool {
        let snapshot = &self.snapshots[self.latest_snapshot(time)];
        let now = self.world.now();
        // Playing passes snapshots without jumping, so that no event is missed.
        if time < now || snapshot.time() > now + Time::SECOND {
            self.world.restore(snapshot);
        }
        let arrived = self.world.advance_toward(time);
        self.collect();
        if self.world.is_step_complete() {
            self.keep_snapshot();
        }
        arrived
    }

    pub fn seek(&mut self, time: Time) {
        while !self.advance_toward(time) {}
    }

    /// Each sector's floor and ceiling at a time up to now, as [`world_at`](Self::world_at) finds them.
    pub fn heights_at(&self, time: Time) -> Option<Vec<Heights>> {
        Some(self.world_at(time)?.level().heights().to_vec())
    }

    /// A time up to now, played again in a world of its own. `None` if that would take more than
    /// [`Self::MAX_REPLAY`].
    pub fn world_at(&self, time: Time) -> Option<World> {
        let mut world = self.world.sibling(self.world.scenario().clone(), Time::ZERO).ok()?;
        world.restore(self.snapshots.iter().rfind(|snapshot| snapshot.time() <= time)?);
        let (mut left, mut counted) = (Self::MAX_REPLAY, (0, 0));
        while !world.advance_toward(time) {
            // A level counts its work afresh in each tic.
            let (tic, done) = (world.now().0 / Time::TIC.0, world.level().work_done());
            let before = if counted.0 == tic { counted.1 } else { 0 };
            counted = (tic, done);
            left = left.checked_sub(done - before + world.effort_of_piece())?;
            world.take_events().for_each(drop);
        }
        Some(world)
    }

    /// Changes the script, which must stay the same up to now.
    pub(crate) fn change_script(&mut self, change: &dyn Fn(&mut Vec<Cue>)) {
        let (now, is_step_complete) = (self.world.now(), self.world.is_step_complete());
        // If this step is unfinished, a snapshot at this time is from its end, and would skip the events dropped here.
        let is_past = |time| time < now || time == now && (is_step_complete || time == Time::ZERO);
        self.snapshots.retain(|snapshot| is_past(snapshot.time()));
        self.events.forget_from(self.world.event_count());
        self.reasons.forget_from(EventId(self.world.event_count()));
        self.frames.forget_from(self.world.frame_count());
        self.world.change_script(change);
        self.collect();
    }

    fn latest_snapshot(&self, time: Time) -> usize {
        self.snapshots.partition_point(|snapshot| snapshot.time() <= time).saturating_sub(1)
    }

    fn collect(&mut self) {
        for event in self.world.take_events() {
            self.reasons.offer(&event, &self.events);
            self.events.put(event.id.0, event);
        }
        if self.reasons.is_crowded() {
            self.reasons.thin_out(self.snapshots.iter().map(Snapshot::level).chain([self.world.level()]));
        }
        for frame in self.world.take_frames() {
            self.frames.put(frame.number, frame);
        }
    }

    fn keep_snapshot(&mut self) {
        if self.snapshots.last().is_some_and(|last| self.world.now() < last.time() + self.interval) {
            return;
        }
        let snapshot = self.world.snapshot();
        let is_full = |kept: &[Snapshot]| {
            let bytes = kept.iter().map(Snapshot::bytes).sum::<usize>() + snapshot.bytes();
            kept.len() == Self::MAX_SNAPSHOTS || kept.len() > 1 && bytes > Self::MAX_SNAPSHOT_BYTES
        };
        while is_full(&self.snapshots) {
            let mut keep = false;
            self.snapshots.retain(|_| {
                keep = !keep;
                keep
            });
            self.interval = self.interval + self.interval;
        }
        self.snapshots.push(snapshot);
    }
}
