//! A scenario running: the five mechanics on one map and one clock.

mod digest;
mod late_start;
mod running;
mod sound;
mod stealth;

use std::sync::Arc;

use noisebox_acoustics::Acoustics;
use noisebox_doom::Level;
use noisebox_events::{Event, Log};
use noisebox_map::{Map, Space, Time};
use noisebox_runner::Runner;
use noisebox_scenario::{Action, Cue, Scenario, ScenarioError};

pub use running::RunnerFrame;

use digest::Digest;
use sound::LiveSound;
use stealth::Stealth;

/// A scenario at some time. It gives the same events on every platform, however it is stepped.
///
/// What falls due at one time happens in this order: the Doom tic, each runner's frame, the grid's step,
/// and the script.
pub struct World {
    scenario: Arc<Scenario>,
    space: Arc<Space>,
    acoustics: Acoustics,
    state: State,
    pending: PendingWork,
    /// What has happened since it was last taken.
    events: Vec<Event>,
    frames: Vec<RunnerFrame>,
}

/// All mutable state except the grid's.
#[derive(Clone)]
struct State {
    log: Log,
    level: Level,
    runners: Vec<Runner>,
    stealth: Stealth,
    frame_count: u32,
    next_cue: usize,
    /// Oldest first.
    sounds: Vec<LiveSound>,
    history: Digest,
}

/// What is left to do at the present time. A heavy step is worked through in pieces, so that a page can go on
/// drawing; how it is divided changes no result.
#[derive(Default)]
struct PendingWork {
    is_done: bool,
    grid_step: bool,
    /// The first of the log's fresh events whose sound is not on the grid yet.
    next_event: usize,
    /// Whether the grid has been synced for those sounds.
    is_synced: bool,
}

/// A world's state, to go back to.
pub(crate) struct Snapshot {
    state: State,
    acoustics: noisebox_acoustics::State,
}

impl Snapshot {
    pub fn time(&self) -> Time {
        self.state.log.now
    }

    pub fn level(&self) -> &Level {
        &self.state.level
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        self.state.level.bytes() + self.acoustics.bytes()
    }
}

impl World {
    /// Checks a scenario, and starts it at time 0.
    pub fn new(scenario: Arc<Scenario>) -> Result<Self, ScenarioError> {
        let mut world = Self::unstarted(scenario, Time::ZERO)?;
        world.run_to(Time::ZERO);
        Ok(world)
    }

    /// As [`new`](Self::new), but with what is due at the start left to do. A later start than 0 skips all before it.
    pub(crate) fn unstarted(scenario: Arc<Scenario>, start: Time) -> Result<Self, ScenarioError> {
        scenario.validate()?;
        let space = Arc::new(Space::new(&scenario.map));
        Self::in_space(scenario, space, start)
    }

    /// An unstarted world for a variant of this one's scenario. It shares the index of the map, if that is the same.
    pub(crate) fn sibling(&self, scenario: Arc<Scenario>, start: Time) -> Result<Self, ScenarioError> {
        if !Arc::ptr_eq(&scenario.map, &self.scenario.map) {
            return Self::unstarted(scenario, start);
        }
        Self::in_space(scenario, self.space.clone(), start)
    }

    fn in_space(scenario: Arc<Scenario>, space: Arc<Space>, start: Time) -> Result<Self, ScenarioError> {
        let Scenario { map, grid, .. } = &*scenario;
        let acoustics = Acoustics::new(map.clone(), space.clone(), grid)?;
        let mut log = Log::default();
        log.now = start;
        let level =
            Level::of_scenario(&scenario, late_start::timers_from(map, start), space.clone(), &mut log);
        let runners = running::start(&scenario, &space, &level);
        let mut stealth = Stealth::default();
        stealth.enlist(&scenario, &level);
        let state = State {
            log,
            level,
            runners,
            stealth,
            frame_count: 0,
            next_cue: scenario.script.partition_point(|cue| cue.time < start),
            sounds: Vec::new(),
            history: Digest::new(),
        };
        let (pending, events, frames) = Default::default();
        let mut world = Self { scenario, space, acoustics, state, pending, events, frames };
        world.sync_grid();
        Ok(world)
    }

    /// Runs everything that is due up to and at a time. An earlier time than now does nothing.
    pub fn run_to(&mut self, time: Time) {
        while !self.advance_toward(time) {}
    }

    /// Does a piece of [`run_to`](Self::run_to), and returns whether the time is reached and its step complete.
    #[doc(hidden)]
    pub fn advance_toward(&mut self, time: Time) -> bool {
        let time = time.min(Time::MAX);
        if self.is_step_complete() && self.now() < time {
            self.advance_clock(time);
        }
        self.pending.is_done = self.pending.is_done || self.work_on_step();
        self.is_step_complete() && self.now() >= time
    }

    /// Roughly what the last piece cost beside the level's own work, in the level's steps.
    pub(crate) fn effort_of_piece(&self) -> u32 {
        match self.pending.grid_step {
            true => 100_000,
            false => 200 + 20 * self.acoustics.live_sounds() as u32,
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

    /// Goes to the next time at which something is due, or else to `latest`.
    fn advance_clock(&mut self, latest: Time) {
        let grid_step = self.scenario.grid.step_time();
        let after = |period: Time| Time((self.now().0 / period.0 + 1) * period.0);
        let periods = self.state.runners.iter().map(Runner::frame_length).chain([Time::TIC, grid_step]);
        let cue = self.scenario.script.get(self.state.next_cue).map(|cue| cue.time);
        let now = periods.map(after).chain(cue).fold(latest, Time::min);
        self.state.log.now = now;

        if now.0.is_multiple_of(Time::TIC.0) {
            self.state.level.tic(&mut self.state.log);
            self.run_stealth();
        }
        self.run_frames();
        self.pending = PendingWork { grid_step: now.0.is_multiple_of(grid_step.0), ..PendingWork::default() };
        if self.pending.grid_step {
            self.sync_grid();
        }
    }

    /// Does a piece of the pending work, and returns true if none remains.
    fn work_on_step(&mut self) -> bool {
        self.pending.grid_step = self.pending.grid_step && !self.step_grid();
        // After the step, so that a sound's own square can be seen before it spreads.
        if self.pending.grid_step || !self.emit_sound() {
            return false;
        }
        self.state.stealth.name_guards(&mut self.state.log);
        for mut event in self.state.log.fresh.drain(..) {
            if event.subject.thing.is_some_and(|thing| self.state.level.is_doll(thing)) {
                Arc::make_mut(event.names.get_or_insert_default()).is_doll = true;
            }
            self.state.history.feed_event(&event);
            self.events.push(event);
        }
        self.pending = PendingWork::default();
        !self.run_cue()
    }

    /// Runs the script's next action, if that is due.
    fn run_cue(&mut self) -> bool {
        let state = &mut self.state;
        let due = self.scenario.script.get(state.next_cue).filter(|cue| cue.time <= state.log.now);
        let Some(cue) = due else { return false };
        state.next_cue += 1;
        match &cue.action {
            Action::Drive(drive) => {
                let driven = state.runners.iter_mut().filter(|runner| runner.id() == drive.thing);
                driven.for_each(|runner| runner.drive(drive));
            }
            action => self.act(&action.clone()),
        }
        true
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
        self.state.log.count().wrapping_sub(self.state.log.fresh.len() as u32)
    }

    /// How many frames the runners have run between them.
    pub fn frame_count(&self) -> u32 {
        self.state.frame_count
    }

    pub fn take_frames(&mut self) -> impl Iterator<Item = RunnerFrame> {
        self.frames.drain(..)
    }

    /// Whether all that is due now has been done. Until then the grid's levels are incomplete.
    pub fn is_step_complete(&self) -> bool {
        self.pending.is_done
    }

    /// The step must be complete, or the world not yet started.
    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { state: self.state.clone(), acoustics: self.acoustics.save() }
    }

    pub(crate) fn restore(&mut self, snapshot: &Snapshot) {
        self.state = snapshot.state.clone();
        self.acoustics.restore(&snapshot.acoustics);
        // An action may have been recorded at the snapshot's own time, after it was taken.
        self.pending = PendingWork::default();
    }

    /// Changes the script from now on. It is copied only if somebody else holds the scenario.
    pub(crate) fn change_script(&mut self, change: &dyn Fn(&mut Vec<Cue>)) {
        change(&mut Arc::make_mut(&mut self.scenario).script);
        self.pending.is_done = false;
    }
}
