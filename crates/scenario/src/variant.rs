//! The second world of a comparison.

use crate::{Scenario, Variant, WakeBy};

impl Variant {
    /// The scenario with these differences.
    pub fn of(&self, scenario: &Scenario) -> Scenario {
        let mut other = scenario.clone();
        other.rules = self.rules.unwrap_or(other.rules);
        other.settings.wake_by = self.wake_by.unwrap_or(other.settings.wake_by);
        other.settings.refuse_missiles = self.refuse_missiles.unwrap_or(other.settings.refuse_missiles);
        other
    }

    /// What sets one side of the comparison apart, in a few words.
    pub fn title(&self, side: &Scenario) -> String {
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
