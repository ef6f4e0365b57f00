//! The scenarios that an imported map and a text grid become.

use std::collections::BTreeMap;

use noisebox_map::{Map, Point, Time};
use noisebox_rules::RuleSet;
use noisebox_scenario::{GridSettings, Layer, Scenario};

use crate::lack::listed;

/// Readies the scenario of a map or a demo for the app.
pub fn imported(mut scenario: Scenario, title: String) -> Scenario {
    scenario.title = title;
    // A real level is large, and its waves should get further than one room.
    (scenario.grid.loss, scenario.grid.steps_per_second) = (0.5, 14);
    scenario
}

/// It plays slowly enough to read each step's numbers, and loops once the loudest sound has ended.
pub fn scenario_of_text_grid(map: Map, grid: GridSettings) -> Scenario {
    let mut scenario = Scenario::new(map, RuleSet::default());
    (scenario.title, scenario.grid) = ("Text grid".into(), grid);
    scenario.grid.steps_per_second = 2;
    // Its outer rock is no part of the map, but is copied out with the frame only if it is in view.
    let margin = Point::units(48, 48);
    scenario.view.area = scenario.grid.covers.map(|[low, high]| [low - margin, high + margin]);
    scenario.view.layers = vec![Layer::Sound, Layer::Squares];
    scenario.view.repeat = Time(11 * Time::SECOND.0);
    scenario
}

/// Says what the characters of a text grid became, since a level from elsewhere may mean something else by them.
pub fn describe_text_grid(text: &str, scenario: &Scenario) -> String {
    let mut counts = BTreeMap::<u8, usize>::new();
    for emits in scenario.map.things.iter().filter_map(|thing| thing.emits.as_ref()) {
        *counts.entry(emits.volume).or_default() += 1;
    }
    let became = |(&volume, &count): (&u8, &usize)| {
        let typed =
            text.chars().find(|character| character.to_digit(21) == Some(volume.into())).unwrap_or('?');
        let emitters = if count == 1 { "an emitter".into() } else { format!("{count} emitters") };
        format!("“{typed}” became {emitters} of volume {volume}")
    };
    let mut sentences = Vec::new();
    if !counts.is_empty() {
        sentences.push(listed(&counts.iter().map(became).collect::<Vec<_>>(), "and") + ".");
    }
    if !scenario.grid.paint.is_empty() {
        sentences.push("Rock with air above or below it became paint, which stops only sound.".into());
    }
    sentences.join(" ")
}
