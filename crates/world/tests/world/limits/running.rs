//! Guards that one tic's work is bounded, and that whatever is left undone is reported, once.

use noisebox_events::Limit;
use noisebox_map::Time;
use noisebox_scenario::limits;
use noisebox_world::Timeline;
use serde_json::{Value, json};

use super::{add, limits, played, room, start};

fn assert_stops(scenario: &Value) {
    let events = played(scenario, 35);
    assert_eq!(limits(&events).last(), Some(&Limit::Work));
    assert!(events.iter().zip(0..).all(|(event, id)| event.id.0 == id), "ids have no gaps");
    let last = events.last().unwrap().describe();
    assert!(last.starts_with("The limit of 50000000 steps of work in one tic was reached"), "{last}");
}

/// Each non-solid thing is tested against all the others, since none of them ends the collision search.
fn pile_on_a_belt() -> Value {
    let mut scenario = room(512);
    scenario["rules"] = json!("boom");
    scenario["map"]["lines"][0]["special"] = json!(253);
    add(&mut scenario["map"]["things"], 8000, json!({"kind": 2014, "at": [200, 200]}));
    scenario
}

#[test]
fn a_moving_pile_of_things_stops_the_level_and_says_so() {
    assert_stops(&pile_on_a_belt());
}

#[test]
fn a_stopped_level_is_the_same_after_seeking() {
    let mut timeline = Timeline::new(start(&pile_on_a_belt()).unwrap());
    let mut digest_at = |time| {
        timeline.seek(time);
        timeline.world().digest()
    };
    let [first, _, again] = [Time::SECOND, Time::ZERO, Time::SECOND].map(&mut digest_at);
    assert_eq!(first, again);
}

#[test]
fn thousands_of_alerts_at_one_time_on_a_large_map_stop_the_level() {
    let mut large = room(512);
    add(&mut large["map"]["sectors"], 20_000, json!({}));
    let (mut scripted, mut emitting) = (large.clone(), large);
    add(&mut scripted["script"], 3000, json!({"time": 0, "do": {"noise": {"at": [9, 9], "volume": 0}}}));
    add(
        &mut emitting["map"]["things"],
        3000,
        json!({"kind": "emitter", "at": [9, 9], "emits": {"alerts": true}}),
    );
    assert_stops(&scripted);
    assert_stops(&emitting);
}

#[test]
fn fast_runners_among_thousands_of_lines_stop_the_level() {
    let mut scenario = room(100);
    add(&mut scenario["map"]["lines"], 8000, json!({"from": 0, "to": 2, "back": 0}));
    add(
        &mut scenario["map"]["things"],
        64,
        json!({"kind": "runner", "at": [50, 50], "runs": {"frame_ms": 1}}),
    );
    assert_stops(&scenario);
}

#[test]
fn carriers_and_timed_doors_beyond_their_limits_are_told_once() {
    let mut belts = room(64);
    belts["rules"] = json!("boom");
    belts["map"]["lines"][0]["special"] = json!(253);
    add(&mut belts["map"]["sectors"], limits::MAX_CARRIERS - 1, json!({}));
    assert!(limits(&played(&belts, 2)).is_empty());
    add(&mut belts["map"]["sectors"], 1, json!({}));
    assert_eq!(limits(&played(&belts, 2)), [Limit::Carriers]);

    let mut doors = room(64);
    add(&mut doors["map"]["sectors"], limits::MAX_MOVERS, json!({"special": 10}));
    add(&mut doors["map"]["sectors"], 1, json!({}));
    assert!(limits(&played(&doors, 2)).is_empty());
    add(&mut doors["map"]["sectors"], 2, json!({"special": 10}));
    assert_eq!(limits(&played(&doors, 2)), [Limit::Movers]);
}

#[test]
fn a_line_that_tags_too_many_sectors_moves_some_and_says_so() {
    let mut scenario = room(64);
    scenario["map"]["lines"][2] = json!({"from": 2, "to": 3, "special": 103, "tag": 1});
    add(&mut scenario["map"]["sectors"], 3000, json!({"tag": 1, "ceiling": 0}));
    add(&mut scenario["map"]["things"], 1, json!({"kind": "player", "at": [32, 32]}));
    add(&mut scenario["script"], 1, json!({"time": 0.1, "do": {"steer": {"using": true}}}));
    let events = played(&scenario, 10);
    let started = events.iter().filter(|event| event.what.name() == "mover-started");
    assert_eq!((started.count(), limits(&events)), (limits::MAX_MOVERS, vec![Limit::Movers]));
}

#[test]
fn missiles_that_are_not_fired_for_want_of_room_are_told() {
    let mut scenario = room(4096);
    for place in 0..=limits::MAX_SPAWNED {
        let at = [100 + place % 64 * 60, 100 + place / 64 * 60];
        add(&mut scenario["map"]["things"], 1, json!({"kind": "shooter", "at": at, "shoots": {"start": 0}}));
    }
    assert_eq!(limits(&played(&scenario, 1)), [Limit::Spawned]);
}

#[test]
fn bodies_that_dampen_nothing_are_told() {
    let mut scenario = room(512);
    scenario["grid"] = json!({"square": 4, "steps_per_second": 35});
    add(&mut scenario["map"]["things"], 2500, json!({"kind": "imp", "at": [400, 400]}));
    add(&mut scenario["script"], 1, json!({"time": 0, "do": {"noise": {"at": [64, 64], "alerts": false}}}));
    assert_eq!(limits(&played(&scenario, 1)), [Limit::BodySquares]);
}
