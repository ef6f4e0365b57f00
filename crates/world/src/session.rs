//! One scenario being played: its timeline, a second one to compare with, and actions by hand.

use std::sync::Arc;

use noisebox_map::{Point, ThingId, Time};
use noisebox_scenario::{Action, Cue, Scenario, ScenarioError, Variant};

use crate::recorder::{Controls, Replaced};
use crate::timeline::Timeline;
use crate::world::World;

/// A scenario in one pane, or in two on the same clock.
pub struct Session {
    panes: Vec<Timeline>,
    variant: Option<Variant>,
    /// Later than 0 only in a preview.
    start: Time,
    furthest: Time,
    /// The held controls that were last set by hand. A seek back forgets them.
    controls: Option<Controls>,
    /// The scenario before the latest stretch of held controls, while nothing else has been done since.
    before_stretch: Option<Arc<Scenario>>,
    /// What has been replaced since this was last taken.
    replaced: Option<Replaced>,
}

impl Session {
    /// Starts a scenario, with the comparison that its view asks for. What is due at time 0 is done by the
    /// first seek.
    pub fn new(scenario: Arc<Scenario>) -> Result<Self, ScenarioError> {
        let variant = scenario.view.compare.clone();
        Self::comparing(scenario, variant)
    }

    pub fn comparing(scenario: Arc<Scenario>, variant: Option<Variant>) -> Result<Self, ScenarioError> {
        Self::starting_at(scenario, variant, Time::ZERO)
    }

    fn starting_at(
        scenario: Arc<Scenario>,
        variant: Option<Variant>,
        start: Time,
    ) -> Result<Self, ScenarioError> {
        let first = World::unstarted(scenario.clone(), start)?;
        let second = variant
            .as_ref()
            .map(|variant| first.sibling(Arc::new(variant.of(&scenario)), start))
            .transpose()?;
        let panes = [Some(first), second].into_iter().flatten().map(Timeline::new).collect();
        Ok(Self {
            panes,
            variant,
            start,
            furthest: Time::ZERO,
            controls: None,
            before_stretch: None,
            replaced: None,
        })
    }

    /// Starts again from an edited scenario. On an error nothing changes.
    pub fn rebuild(&mut self, scenario: Arc<Scenario>) -> Result<(), ScenarioError> {
        *self = Self { furthest: self.furthest, ..Self::comparing(scenario, self.variant.clone())? };
        Ok(())
    }

    /// As [`rebuild`](Self::rebuild), but only the last few seconds before `now` are played, which is quick enough
    /// to do at each move of a drag. Sounds come out as they would; whatever moves starts from its place on the map.
    pub fn preview(&mut self, scenario: Arc<Scenario>, now: Time) -> Result<(), ScenarioError> {
        let grid = &scenario.grid;
        // The loudest sound's life and two seconds more, so that a listener's meter has filled.
        let lead =
            ((20.0 / grid.loss) as u32).saturating_mul(grid.step_time().0).saturating_add(2 * Time::SECOND.0);
        let start = Time(now.0.saturating_sub(lead) / Time::TIC.0 * Time::TIC.0);
        *self = Self { furthest: self.furthest, ..Self::starting_at(scenario, self.variant.clone(), start)? };
        Ok(())
    }

    /// Starts again with one of the map's things somewhere else, or as a [`preview`](Self::preview) of a time.
    /// Returns false, and changes nothing, unless the place is open floor.
    pub fn place_thing(
        &mut self,
        thing: ThingId,
        at: Point,
        preview: Option<Time>,
    ) -> Result<bool, ScenarioError> {
        let map = self.world().map();
        let sector = self.world().space().sector_containing(map, at);
        if thing.index() >= map.things.len() || sector.is_none_or(|sector| map[sector].heights().is_shut()) {
            return Ok(false);
        }
        let mut scenario = Scenario::clone(self.scenario());
        Arc::make_mut(&mut scenario.map)[thing].at = at;
        match preview {
            Some(now) => self.preview(Arc::new(scenario), now)?,
            None => self.rebuild(Arc::new(scenario))?,
        }
        Ok(true)
    }

    /// Starts again with another second pane, or with none. On an error nothing changes.
    pub fn compare(&mut self, variant: Option<Variant>) -> Result<(), ScenarioError> {
        *self = Self { furthest: self.furthest, ..Self::comparing(self.scenario().clone(), variant)? };
        Ok(())
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        self.world().scenario()
    }

    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_ref()
    }

    pub fn panes(&self) -> &[Timeline] {
        &self.panes
    }

    /// The first pane's world.
    pub fn world(&self) -> &World {
        self.panes[0].world()
    }

    pub fn now(&self) -> Time {
        self.world().now()
    }

    /// The latest time that has been played or sought.
    pub fn furthest(&self) -> Time {
        self.furthest
    }

    /// Whether every pane is at the same time, and has done all that is due then.
    pub fn is_step_complete(&self) -> bool {
        self.panes.iter().all(|pane| pane.world().is_step_complete() && pane.world().now() == self.now())
    }

    /// As [`Timeline::advance_toward`], for every pane.
    pub fn advance_toward(&mut self, time: Time) -> bool {
        if time < self.start {
            self.rebuild(self.scenario().clone()).expect("this scenario is running");
        }
        self.replace_on_the_way_to(time);
        // The panes need not have snapshots of the same times, so the first may have to wait for the second.
        let waits = self.world().is_step_complete() && !self.is_step_complete() && time >= self.now();
        let arrived = if waits { self.now() == time } else { self.panes[0].advance_toward(time) };
        let now = self.now();
        self.furthest = self.furthest.max(now);
        self.panes[1..].iter_mut().all(|pane| pane.advance_toward(now)) && arrived
    }

    pub fn seek(&mut self, time: Time) {
        while !self.advance_toward(time) {}
    }

    /// Does something now, as [`act_at`](Self::act_at).
    pub fn act(&mut self, action: Action) -> Result<(), ScenarioError> {
        self.act_at(self.now(), action)
    }

    /// Records an action in the script, at a time that is not before now. It takes effect in a seek to that time,
    /// which may be now. Held controls replace the recorded ones that they overlap; nothing else is removed.
    pub fn act_at(&mut self, time: Time, action: Action) -> Result<(), ScenarioError> {
        let scenario = self.scenario();
        scenario
            .check_action(&action)
            .map_err(|cause| ScenarioError::Invalid { place: "the action".into(), cause })?;
        if scenario.script.len() >= Scenario::MAX_CUES {
            return Err(ScenarioError::TooMany { what: "actions in its script", limit: Scenario::MAX_CUES });
        }
        let cue = Cue { time: time.max(self.now()), action };
        let controls = Controls::set_by(&cue);
        if !self.would_continue(&cue) {
            self.before_stretch = controls.map(|_| self.scenario().clone());
        }
        if let Some(controls) = controls {
            let begins = !self.controls.replace(controls).is_some_and(|last| last.continues_in(controls));
            self.remove(controls.interrupt(&self.scenario().script, begins));
        }
        for pane in &mut self.panes {
            // A kept map may lack the sector or the runner.
            if pane.world().scenario().check_action(&cue.action).is_ok() {
                pane.change_script(&|script| {
                    script.insert(script.partition_point(|other| other.time <= cue.time), cue.clone())
                });
            }
        }
        Ok(())
    }

    /// Whether a cue would continue the held controls that were recorded last, with nothing else done between.
    pub fn would_continue(&self, cue: &Cue) -> bool {
        let pair = self.controls.zip(Controls::set_by(cue));
        self.before_stretch.is_some() && pair.is_some_and(|(last, next)| last.continues_in(next))
    }

    /// The recorded controls that have been replaced since the last call.
    pub fn take_replaced(&mut self) -> Option<Replaced> {
        self.replaced.take()
    }

    /// The scenario as it was before the latest stretch of held controls, if nothing else has been done since.
    pub fn before_stretch(&self) -> Option<&Arc<Scenario>> {
        self.before_stretch.as_ref()
    }

    /// Playing on with keys held may run into a stretch that was recorded earlier.
    fn replace_on_the_way_to(&mut self, time: Time) {
        let now = self.now();
        self.controls.take_if(|controls| time < now.max(controls.time()));
        // One piece of work goes no further than a tic.
        let reach = time.min(now + Time::TIC);
        let overlapped = self.controls.and_then(|held| held.run_into(&self.scenario().script, now, reach));
        if overlapped.is_some() && self.before_stretch.is_none() {
            self.before_stretch = Some(self.scenario().clone());
        }
        self.remove(overlapped);
    }

    fn remove(&mut self, stretch: Option<Replaced>) {
        let Some(stretch) = stretch else { return };
        for pane in &mut self.panes {
            pane.change_script(&|script| script.retain(|cue| !stretch.includes(cue)));
        }
        self.replaced = Some(Replaced { from: self.replaced.unwrap_or(stretch).from, ..stretch });
    }
}
