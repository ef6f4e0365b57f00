//! One scenario being played: its timeline, a second one to compare with, and actions by hand.

use std::sync::Arc;

use noisebox_map::Time;

use crate::scenario::{Action, Cue, Scenario, ScenarioError, Variant};
use crate::timeline::Timeline;
use crate::world::World;

/// A scenario in one pane, or in two on the same clock.
pub struct Session {
    panes: Vec<Timeline>,
    variant: Option<Variant>,
    furthest: Time,
}

impl Session {
    /// Starts a scenario, with the comparison that its view asks for. What is due at time 0 is done by the
    /// first seek.
    pub fn new(scenario: Arc<Scenario>) -> Result<Self, ScenarioError> {
        let variant = scenario.view.compare.clone();
        Self::comparing(scenario, variant)
    }

    pub fn comparing(scenario: Arc<Scenario>, variant: Option<Variant>) -> Result<Self, ScenarioError> {
        let first = World::unsettled(scenario.clone())?;
        let second =
            variant.as_ref().map(|variant| first.sibling(Arc::new(variant.of(&scenario)))).transpose()?;
        let panes = [Some(first), second].into_iter().flatten().map(Timeline::new).collect();
        Ok(Self { panes, variant, furthest: Time::ZERO })
    }

    /// Starts again from an edited scenario or another comparison. On an error nothing changes.
    pub fn rebuild(
        &mut self,
        scenario: Arc<Scenario>,
        variant: Option<Variant>,
    ) -> Result<(), ScenarioError> {
        *self = Self { furthest: self.furthest, ..Self::comparing(scenario, variant)? };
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
    pub fn is_settled(&self) -> bool {
        self.panes.iter().all(|pane| pane.world().is_settled() && pane.world().now() == self.now())
    }

    /// As [`Timeline::approach`], for every pane.
    pub fn approach(&mut self, time: Time) -> bool {
        // The panes need not have snapshots of the same times, so the first may have to wait for the second.
        let waits = self.world().is_settled() && !self.is_settled() && time >= self.now();
        let arrived = if waits { self.now() == time } else { self.panes[0].approach(time) };
        let now = self.now();
        self.furthest = self.furthest.max(now);
        self.panes[1..].iter_mut().all(|pane| pane.approach(now)) && arrived
    }

    pub fn seek(&mut self, time: Time) {
        while !self.approach(time) {}
    }

    /// Does something now and records it in the script. After a seek back, that cuts the rest of the script;
    /// on a first playing, the rest stays. It takes effect in the next seek, which may be to now.
    pub fn act(&mut self, action: Action) -> Result<(), ScenarioError> {
        let now = self.now();
        let scenario = self.scenario();
        scenario
            .check_action(&action)
            .map_err(|cause| ScenarioError::Invalid { place: "the action".into(), cause })?;
        let place = scenario.script.partition_point(|cue| cue.time <= now);
        let kept = if now < self.furthest { place } else { scenario.script.len() };
        if kept == Scenario::MAX_CUES {
            return Err(ScenarioError::TooMany { what: "actions in its script", limit: Scenario::MAX_CUES });
        }
        for pane in &mut self.panes {
            pane.rescript(&|script| {
                script.truncate(kept);
                script.insert(place, Cue { time: now, action: action.clone() });
            });
        }
        self.furthest = now;
        Ok(())
    }
}
