//! What a scenario holds that does nothing under its rule set.

use noisebox_rules::{Notice, without_meaning};
use noisebox_scenario::Scenario;
use serde::Serialize;

use crate::selection::Selection;

/// A sentence, and the parts of the map that it is about.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Placed {
    pub message: String,
    pub place: Selection,
}

pub fn meaningless(scenario: &Scenario) -> Vec<Placed> {
    let on_map = without_meaning(&scenario.map, &scenario.info()).into_iter().map(|notice| {
        let Notice { message, things, lines, sectors, .. } = notice;
        Placed { message, place: Selection { things, lines, sectors, ..Selection::default() } }
    });
    let in_script = scenario.foreign_names().into_iter();
    on_map.chain(in_script.map(|message| Placed { message, place: Selection::default() })).collect()
}
