//! The scenarios that an imported map and a text grid become.

use noisebox_map::{Map, Time};
use noisebox_rules::RuleSet;
use noisebox_scenario::{GridSettings, Layer, Scenario, Settings};

pub fn scenario_of_map(map: Map, rules: RuleSet, title: String, settings: Settings) -> Scenario {
    let mut scenario = Scenario::new(map, rules);
    (scenario.title, scenario.settings) = (title, settings);
    // A real level is large, and its waves should get further than one room.
    (scenario.grid.loss, scenario.grid.steps_per_second) = (0.5, 14);
    scenario
}

/// It plays slowly enough to read each step's numbers, and loops once the loudest sound has ended.
pub fn scenario_of_text_grid(map: Map, grid: GridSettings) -> Scenario {
    let mut scenario = Scenario::new(map, RuleSet::default());
    (scenario.title, scenario.grid) = ("Text grid".into(), grid);
    scenario.grid.steps_per_second = 2;
    scenario.view.layers = vec![Layer::Sound];
    scenario.view.repeat = Time(11 * Time::SECOND.0);
    scenario
}
