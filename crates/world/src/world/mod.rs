//! A scenario running: the five mechanics on one map and one clock.

mod digest;
mod running;
mod sound;

use std::collections::VecDeque;
use std::sync::Arc;

use noisebox_map::{Map, Space, Time};

pub use running::RunnerFrame;

use crate::acoustics::{self, Acoustics};
use crate::event::{Event, Log};
use crate::play::Level;
use crate::runner::Runner;
use crate::scenario::{Action, Cue, Scenario, ScenarioError};
use digest::Digest;
use sound::LiveSound;

/// A scenario at some time. It gives the same events on every platform, however it is stepped.
///
/// What falls due at one time happens in this order: the Doom tic, each runner's frame, the grid's step,
/// and the script.
pub struct World {
    scenario: Arc<Scenario>,
    space: Arc<Space>,
    acoustics: Acoustics,
    state: State,
    /// What has happened since it was last taken.
    events: Vec<Event>,
    frames: Vec<RunnerFrame>,
}

/// All that changes, but for the grid.
#[derive(Clone)]
struct State {
    log: Log,
    level: Level,
    runners: Vec<Runner>,
    frame_count: u32,
    next_cue: usize,
    /// Oldest first.
    sounds: VecDeque<LiveSound>,
    history: Digest,
}

/// A world's state, to go back to.
pub(crate) struct Snapshot {
    state: State,
    acoustics: acoustics::State,
}

impl Snapshot {
    pub fn time(&self) -> Time {
        self.state.log.now
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.state.level.bytes() + self.acoustics.bytes()
    }
}

impl World {
    /// Checks a scenario, and starts it at time 0.
    pub fn new(scenario: Arc<Scenario>) -> Result<Self, ScenarioError> {
        scenario.validate()?;
        let space = Arc::new(Space::new(&scenario.map));
        Self::in_space(scenario, space)
    }

    /// A world for a variant of this one's scenario, which has the same map.
    pub(crate) fn sibling(&self, scenario: Arc<Scenario>) -> Result<Self, ScenarioError> {
        Self::in_space(scenario, self.space.clone())
    }

    fn in_space(scenario: Arc<Scenario>, space: Arc<Space>) -> Result<Self, ScenarioError> {
        let Scenario { map, rules, settings, seed, grid, .. } = &*scenario;
        let acoustics = Acoustics::new(map.clone(), space.clone(), grid)?;
        let mut log = Log::default();
        let level = Level::new(map.clone(), space.clone(), *rules, settings, *seed, &mut log);
        let runners = running::start(&scenario, &space, &level);
        let state = State {
            log,
            level,
            runners,
            frame_count: 0,
            next_cue: 0,
            sounds: VecDeque::new(),
            history: Digest::new(),
        };
        let mut world = Self { scenario, space, acoustics, state, events: Vec::new(), frames: Vec::new() };
        world.lay_grid();
        world.publish();
        world.run_cues();
        Ok(world)
    }

    /// Runs everything that is due up to and at a time. An earlier time than now does nothing.
    pub fn run_to(&mut self, time: Time) {
        let time = time.min(Time::MAX);
        let grid_step = self.scenario.grid.step_time();
        while self.now() < time {
            let after = |period: Time| Time((self.now().0 / period.0 + 1) * period.0);
            let periods = self.state.runners.iter().map(Runner::frame_length).chain([Time::TIC, grid_step]);
            let cue = self.scenario.script.get(self.state.next_cue).map(|cue| cue.time.max(self.now()));
            let now = periods.map(after).chain(cue).fold(time, Time::min);
            self.state.log.now = now;

            if now.0.is_multiple_of(Time::TIC.0) {
                self.state.level.tic(&mut self.state.log);
            }
            self.run_frames();
            if now.0.is_multiple_of(grid_step.0) {
                self.step_grid();
            }
            // After the step, so that a sound's own square can be seen before it spreads.
            self.publish();
            self.run_cues();
        }
    }

    pub fn now(&self) -> Time {
        self.state.log.now
    }

    /// The events since the last call, oldest first.
    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    /// A hash of every event so far and of the whole state now, as 16 hexadecimal digits.
    pub fn digest(&self) -> String {
        let mut digest = self.state.history;
        let feed = &mut |word| digest.feed(word);
        self.state.level.digest(feed);
        self.acoustics.digest(feed);
        self.state.runners.iter().for_each(|runner| runner.digest(feed));
        digest.to_string()
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    fn run_cues(&mut self) {
        let scenario = self.scenario.clone();
        while let Some(cue) = scenario.script.get(self.state.next_cue).filter(|cue| cue.time <= self.now()) {
            let state = &mut self.state;
            state.next_cue += 1;
            match &cue.action {
                Action::Drive(drive) => {
                    let driven = state.runners.iter_mut().filter(|runner| runner.id() == drive.thing);
                    driven.for_each(|runner| runner.drive(drive));
                }
                action => state.level.act(action, &mut state.log),
            }
            self.publish();
        }
    }

    /// Puts new sounds on the grid, and new events in the stream.
    fn publish(&mut self) {
        self.emit_sounds();
        for event in self.state.log.fresh.drain(..) {
            self.state.history.feed_event(&event);
            self.events.push(event);
        }
    }
}

#[doc(hidden)]
impl World {
    pub fn map(&self) -> &Map {
        &self.scenario.map
    }

    pub fn space(&self) -> &Space {
        &self.space
    }

    pub fn level(&self) -> &Level {
        &self.state.level
    }

    pub fn acoustics(&self) -> &Acoustics {
        &self.acoustics
    }

    pub fn runners(&self) -> &[Runner] {
        &self.state.runners
    }

    /// How many events there have been, which is the next one's id.
    pub fn event_count(&self) -> u32 {
        self.state.log.count()
    }

    /// How many frames the runners have run between them.
    pub fn frame_count(&self) -> u32 {
        self.state.frame_count
    }

    pub fn take_frames(&mut self) -> impl Iterator<Item = RunnerFrame> {
        self.frames.drain(..)
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.state.clone(), acoustics: self.acoustics.save() }
    }

    pub(crate) fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.state.clone();
        self.acoustics.restore(&snapshot.acoustics);
        // An action may have been recorded at the snapshot's own time, after it was taken.
        self.run_cues();
    }

    /// Changes the script from now on. It is copied only if somebody else holds the scenario.
    pub(crate) fn rescript(&mut self, change: &dyn Fn(&mut Vec<Cue>)) {
        change(&mut Arc::make_mut(&mut self.scenario).script);
        self.run_cues();
    }
}
