//! The second world of a comparison.

use crate::{Scenario, Variant, WakeBy};

impl Variant {
    /// The scenario with these differences.
    pub fn of(&self, scenario: &Scenario) -> Scenario {
        let mut other = scenario.clone();
        other.rules = self.rules.unwrap_or(other.rules);
        other.settings.wake_by = self.wake_by.unwrap_or(other.settings.wake_by);
        other.settings.refuse_missiles = self.refuse_missiles.unwrap_or(other.settings.refuse_missiles);
        other.grid = self.grid.clone().unwrap_or(other.grid);
        if let Some(map) = &self.map {
            other.map = map.clone();
            let script = std::mem::take(&mut other.script);
            other.script = script.into_iter().filter(|cue| other.check_action(&cue.action).is_ok()).collect();
        }
        other
    }

    /// The scenario's map and grid as they are now, to compare later edits with.
    pub fn keeping(scenario: &Scenario) -> Self {
        Self { map: Some(scenario.map.clone()), grid: Some(scenario.grid.clone()), ..Self::default() }
    }

    /// What sets one side of the comparison apart, in a few words.
    pub fn title(&self, side: &Scenario, is_second: bool) -> String {
        if self.map.is_some() || self.grid.is_some() {
            return if is_second { "A, before" } else { "B, with your edits" }.into();
        }
        let mut title = side.rules.label().to_owned();
        if self.wake_by.is_some() {
            title += if side.settings.wake_by == WakeBy::Grid {
                ", woken by the grid"
            } else {
                ", woken by the flood"
            };
        }
        if self.refuse_missiles.is_some() && side.settings.refuse_missiles {
            title += ", repaired";
        }
        title
    }
}
