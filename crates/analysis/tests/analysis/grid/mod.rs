//! The meters, previews and explanations of the sound grid.

mod meters;
mod previews;
mod sums;

use noisebox_analysis::explain::Explainer;
use noisebox_map::{ThingId, Time};
use noisebox_world::{Scenario, Timeline};
use serde_json::{Value, json};

const LISTENER: ThingId = ThingId(0);

/// Two rooms of 256 with an open wooden door 8 thick between them, and a creature in the east one.
fn two_rooms() -> Value {
    json!({"noisebox": 1, "grid": {}, "script": [], "map": {
        "vertices": [[0, 0], [0, 256], [252, 256], [252, 0], [260, 256], [260, 0], [512, 256], [512, 0]],
        "lines": [
            {"from": 0, "to": 1}, {"from": 1, "to": 2}, {"from": 3, "to": 0}, {"from": 2, "to": 3, "back": 1},
            {"from": 2, "to": 4, "front": 1}, {"from": 5, "to": 3, "front": 1},
            {"from": 4, "to": 5, "front": 1, "back": 2},
            {"from": 4, "to": 6, "front": 2}, {"from": 6, "to": 7, "front": 2}, {"from": 7, "to": 5, "front": 2},
        ],
        "sectors": [{}, {"ceiling_material": "wood"}, {}],
        "things": [{"kind": "creature", "at": [336, 112]}],
    }})
}

/// The same on a flat grid without echoes, where sums can be done by hand.
fn plain_rooms() -> Value {
    let mut scenario = two_rooms();
    scenario["grid"] = json!({"flat": true, "echo": false});
    scenario
}

fn shut_door(mut scenario: Value) -> Value {
    scenario["map"]["sectors"][1]["ceiling"] = json!(0);
    scenario
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

fn noise(scenario: &mut Value, time: f64, at: [i32; 2], volume: u8) {
    push(&mut scenario["script"], json!({"time": time, "do": {"noise": {"at": at, "volume": volume}}}));
}

fn seconds(seconds: f64) -> Time {
    Time::from_seconds(seconds).unwrap()
}

fn played(scenario: &Value, until: f64) -> (Explainer, Timeline) {
    let mut timeline = Timeline::of(Scenario::read(&scenario.to_string()).unwrap().into()).unwrap();
    timeline.seek(seconds(until));
    (Explainer::new(timeline.world().scenario().clone()), timeline)
}
