//! A level as other crates see it: starting it, running it, acting on it and asking about it.

mod actions;
mod forces;
mod queries;
mod setup;
#[cfg(feature = "staging")]
mod staging;
mod ticker;
mod trace;

pub use forces::{Fault, Force};
pub use queries::LineStatus;
#[cfg(feature = "staging")]
pub use staging::Staged;
pub use trace::Tracer;

use std::sync::Arc;

use noisebox_events::{EventId, Limit, Log};
use noisebox_map::{Angle, Fixed, Map, Point, Space, ThingId};
use noisebox_rules::GameInfo;
use noisebox_scenario::{Action, Scenario, Settings, limits};

use crate::behaviour::ByType;
use crate::simplified::look;
use noisebox_engine::context::TicContext;
use noisebox_engine::data::LevelData;
use noisebox_engine::physics::lines::cross_lines;
use noisebox_engine::physics::movement::{MoveKind, finish_move, put_on_floor, try_move};
use noisebox_engine::physics::noise::noise_alert_from;
use noisebox_engine::physics::position::check_heights;
use noisebox_engine::state::{LevelState, PositionCheck, Target, TicCommand};
use noisebox_engine::work::WorkBudget;

/// A map being played under one rule set. A clone is a snapshot, which shares all that never changes.
#[derive(Clone)]
pub struct Level {
    data: Arc<LevelData>,
    state: LevelState,
}

impl Level {
    /// Starts a validated map, given its index.
    pub fn new(
        map: Arc<Map>,
        space: Arc<Space>,
        info: Arc<GameInfo>,
        settings: &Settings,
        seed: u32,
        log: &mut Log,
    ) -> Self {
        Self::start(LevelData::new(map, space, info, settings.clone(), None), seed, log)
    }

    /// Starts a validated scenario on its map or a variant of that, with its patch and its demo. The script is
    /// the caller's to perform.
    pub fn of_scenario(scenario: &Scenario, map: Arc<Map>, space: Arc<Space>, log: &mut Log) -> Self {
        let Scenario { settings, demo, seed, .. } = scenario;
        Self::start(LevelData::new(map, space, scenario.info(), settings.clone(), demo.clone()), *seed, log)
    }

    fn start(data: LevelData, seed: u32, log: &mut Log) -> Self {
        let data = Arc::new(data);
        let mut level = Self { state: LevelState::new(&data, seed), data };
        level.run(log, setup::set_up);
        level
    }

    /// Runs one tic.
    pub fn tic(&mut self, log: &mut Log) {
        if !self.has_stopped() {
            (self.state.work_left, self.state.step_sounds) = (limits::MAX_WORK, 0);
            self.run(log, ticker::run_tic);
        }
    }

    /// Sets the player's input, which applies to every tic until it is replaced.
    pub fn set_command(&mut self, command: TicCommand) {
        self.state.player.input = command;
    }

    /// Performs an action between tics, or records why it cannot. A runner's controls are ignored.
    pub fn act(&mut self, action: &Action, log: &mut Log) {
        if !self.has_stopped() {
            self.run(log, |ctx| actions::act(ctx, action));
        }
    }

    /// Stands the player on the floor at a point, with no collision test.
    pub fn put_player(&mut self, at: Point) {
        if let Some(player) = self.player().map(|player| player.id) {
            self.run_untracked(|ctx| put_on_floor(ctx, player, at));
        }
    }

    /// A noise alert from the player, with no weapon involved.
    pub fn alert_from_player(&mut self, log: &mut Log) {
        if let Some(player) = self.player().map(|player| player.id) {
            self.run(log, |ctx| noise_alert_from(ctx, player, player, None));
        }
    }

    /// Moves a runner to where its own physics put it. It crosses walk-over lines as a player does, so a
    /// teleport may leave it somewhere else.
    pub fn place(&mut self, thing: ThingId, at: Point, z: Fixed, angle: Angle, log: &mut Log) {
        let Some((from, from_z)) = self.thing(thing).map(|actor| (actor.at, actor.z)) else { return };
        let actor = &mut self.state.things[thing];
        (actor.z, actor.angle) = (z, angle);
        if (from, from_z) != (at, z) {
            self.run_untracked(|ctx| {
                check_heights(ctx, thing, at);
                finish_move(ctx, thing, at);
            });
            self.run(log, |ctx| cross_lines(ctx, thing, from));
        }
    }

    /// Makes an idle monster or creature hear `target` on the grid, and returns whether it woke. One in
    /// ambush instead gains all-round sight of the target, as it would from the flood.
    pub fn wake(&mut self, thing: ThingId, target: Target, cause: Option<EventId>, log: &mut Log) -> bool {
        self.run(log, |ctx| look::hear_on_grid(ctx, thing, target, cause))
    }

    /// What a thing would meet if it moved to a point now. The level stays as it is.
    pub fn check_move(&self, thing: ThingId, to: Point) -> PositionCheck {
        let mut copy = self.clone();
        copy.run_untracked(|ctx| try_move(ctx, thing, to, MoveKind::Momentum));
        copy.state.check
    }

    /// Counts work that is done for this level elsewhere, and returns whether to do it.
    pub fn spend_work(&mut self, steps: usize, log: &mut Log) -> bool {
        self.run(log, |ctx| ctx.work.spend(steps))
    }

    /// Records that a limit was reached, the first time only.
    pub fn report_limit(&mut self, limit: Limit, log: &mut Log) {
        self.run(log, |ctx| ctx.report_limit(limit));
    }

    fn context<'a>(&'a mut self, log: &'a mut Log, work: &'a WorkBudget) -> TicContext<'a> {
        let data = &*self.data;
        TicContext {
            data,
            rules: &data.info.rules,
            state: &mut self.state,
            log,
            work,
            behaviour: &ByType,
            depth: 0,
        }
    }

    /// Runs a routine on what is left of this tic's work budget.
    fn run<T>(&mut self, log: &mut Log, routine: impl FnOnce(&mut TicContext) -> T) -> T {
        let (first_event, work) = (log.fresh.len(), WorkBudget::new(self.state.work_left));
        let mut ctx = self.context(log, &work);
        let result = routine(&mut ctx);
        if work.is_spent() {
            // Discards this call's events: the work limit interrupted it, so they may be wrong.
            ctx.log.retract_from(first_event);
            ctx.report_limit(Limit::Work);
        }
        self.state.work_left = work.left();
        result
    }

    /// Runs a short routine without counting its work or keeping its events.
    fn run_untracked<T>(&mut self, routine: impl FnOnce(&mut TicContext) -> T) -> T {
        routine(&mut self.context(&mut Log::default(), &WorkBudget::new(u32::MAX)))
    }
}
