//! Small scenarios, and playing them.

use std::sync::Arc;

use noisebox_editor::edit::{self, Edit};
use noisebox_map::{Point, Time};
use noisebox_world::{Event, Scenario, World};

fn rectangle(left: i32, bottom: i32, right: i32, top: i32) -> Vec<Point> {
    [(left, bottom), (left, top), (right, top), (right, bottom)].map(|(x, y)| Point::units(x, y)).into()
}

/// Edits are written as the app sends them.
pub fn edited(scenario: &Scenario, edits: &str) -> Result<Scenario, String> {
    let edits = serde_json::from_str(edits).unwrap();
    edit::apply(scenario, edits).map(|(scenario, _)| scenario).map_err(|error| error.to_string())
}

/// One room, 1024 by 512 about the origin, in a scenario that has these other fields.
pub fn hall(fields: &str) -> Scenario {
    let comma = if fields.is_empty() { "" } else { "," };
    let scenario = Scenario::read(&format!(r#"{{"noisebox": 1{comma} {fields}}}"#)).unwrap();
    edit::apply(&scenario, vec![Edit::Room(rectangle(-512, -256, 512, 256))]).unwrap().0
}

pub fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds).unwrap()
}

/// The events up to a time, and the digest there.
pub fn played(scenario: &Scenario, until: Time) -> (Vec<Event>, String) {
    let mut world = World::new(Arc::new(scenario.clone())).unwrap();
    world.run_to(until);
    (world.take_events().collect(), world.digest())
}

pub fn kinds(scenario: &Scenario, until: f64) -> Vec<&'static str> {
    played(scenario, seconds(until)).0.iter().map(|event| event.what.name()).collect()
}
