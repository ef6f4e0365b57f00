//! Guards the limits: past one there is a refusal or an event that names it, and memory stays bounded.

mod heavy;
mod memory;
mod refusals;
mod running;
mod sounds;

use noisebox_events::{Limit, What};
use noisebox_map::Time;
use noisebox_world::{Event, Scenario, World};
use serde_json::{Value, json};

/// A scenario of one square room, with its south-west corner at the origin.
fn room(side: i32) -> Value {
    let lines = [0, 1, 2, 3].map(|from| json!({"from": from, "to": (from + 1) % 4}));
    let vertices = [[0, 0], [0, side], [side, side], [side, 0]];
    json!({"noisebox": 1, "script": [], "map": {"vertices": vertices, "lines": lines, "sectors": [{}], "things": []}})
}

fn add(list: &mut Value, count: usize, item: Value) {
    list.as_array_mut().unwrap().extend(std::iter::repeat_n(item, count));
}

fn start(scenario: &Value) -> Result<World, String> {
    let world = Scenario::read(&scenario.to_string()).and_then(|scenario| World::new(scenario.into()));
    world.map_err(|error| error.to_string())
}

fn played(scenario: &Value, tics: u32) -> Vec<Event> {
    let mut world = start(scenario).unwrap();
    world.run_to(Time(tics * Time::TIC.0));
    world.take_events().collect()
}

fn limits(events: &[Event]) -> Vec<Limit> {
    let limit = |event: &Event| if let What::LimitReached(limit) = event.what { Some(limit) } else { None };
    events.iter().filter_map(limit).collect()
}
