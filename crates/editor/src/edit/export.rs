//! A scenario's map, made ready for a WAD.

use noisebox_map::{Map, ThingKind};
use noisebox_scenario::Scenario;

/// The map with an editor number for each thing that has one, and what else the scenario will lose.
pub fn for_export(scenario: &Scenario) -> (Map, Vec<&'static str>) {
    let mut map = Map::clone(&scenario.map);
    for thing in &mut map.things {
        if let Some(number) =
            scenario.rules.info_for(&scenario.map).kind(&thing.kind).and_then(|kind| kind.number)
        {
            thing.kind = ThingKind::Number(number);
        }
    }
    let losses = [
        (
            scenario.script.is_empty(),
            "The recorded actions are left out. Doors opened by hand start as they did.",
        ),
        (scenario.grid.paint.is_empty(), "What is painted on the sound grid is left out."),
        (scenario.labels.is_empty(), "The labels are left out."),
        (scenario.steps.is_empty(), "The steps are left out."),
    ];
    (map, losses.into_iter().filter(|(is_absent, _)| !is_absent).map(|(_, note)| note).collect())
}
