//! Guards that sounds out of earshot change nothing for a listener, and that each one cut short is an event.

use noisebox_analysis::explain::Explainer;
use noisebox_events::{Limit, What};
use noisebox_map::{ThingId, Time};
use noisebox_world::{Event, Timeline};
use serde_json::{Value, json};

use super::{add, limits, room, start};

fn noise(scenario: &mut Value, at: [usize; 2], z: i32, volume: u8) {
    let noise = json!({"at": at, "z": z, "volume": volume, "alerts": false});
    add(&mut scenario["script"], 1, json!({"time": 0, "do": {"noise": noise}}));
}

fn run(scenario: &Value, steps: u32) -> Timeline {
    let mut timeline = Timeline::new(start(scenario).unwrap());
    timeline.seek(Time(steps * Time::SECOND.0 / 10));
    timeline
}

fn events(timeline: &Timeline) -> Vec<Event> {
    timeline.events().between(0, u32::MAX).cloned().collect()
}

fn noticings(timeline: &Timeline) -> Vec<(Time, String)> {
    let noticed = events(timeline).into_iter().filter(|event| matches!(event.what, What::Noticed { .. }));
    noticed.map(|event| (event.time, event.describe())).collect()
}

#[test]
fn ten_thousand_live_sounds_out_of_earshot_change_nothing() {
    let mut scenario = room(8192);
    scenario["map"]["things"] = json!([{"kind": "creature", "at": [860, 700]}]);
    noise(&mut scenario, [700, 700], 32, 20);
    let alone = noticings(&run(&scenario, 5));
    (0..10_000)
        .for_each(|index| noise(&mut scenario, [2000 + index % 100 * 60, 2000 + index / 100 * 60], 32, 12));
    let crowded = run(&scenario, 5);
    assert_eq!(crowded.world().acoustics().live_sounds(), 10_001);
    assert_eq!((alone.len(), noticings(&crowded), limits(&events(&crowded))), (1, alone, vec![]));
}

#[test]
fn past_the_limit_the_sounds_furthest_from_a_listener_are_cut_short_and_each_is_an_event() {
    let mut scenario = room(30_000);
    scenario["map"]["sectors"][0] = json!({"ceiling": 1024});
    scenario["map"]["things"] = json!([{"kind": "creature", "at": [80, 20]}]);
    noise(&mut scenario, [20, 20], 32, 20);
    // At a corner of the grid's blocks, each sound is on twelve of them after one step.
    (0..1400).for_each(|index| {
        noise(
            &mut scenario,
            [1024 + index % 28 * 1024, 1024 + index / 28 % 28 * 1024],
            200 + index as i32 / 784 * 400,
            4,
        )
    });
    let timeline = run(&scenario, 2);
    let events = events(&timeline);
    let cut: Vec<_> = events.iter().filter(|event| matches!(event.what, What::SoundCutShort(_))).collect();
    assert_eq!((limits(&events), noticings(&timeline).len()), (vec![Limit::SoundSquares], 1));
    assert_eq!(cut.len(), 1401 - timeline.world().acoustics().live_sounds());
    assert!(
        cut.iter().all(|event| event.subject.at.is_some_and(|at| at.x.max(at.y).floor() > 20_000)
            && event.cause.is_some())
    );
    assert!(cut[0].describe().starts_with("The noise made at 0 s was cut short by the limit on live sound"));
}

#[test]
fn an_explanation_names_the_limit_that_kept_a_sound_from_a_listener() {
    let mut scenario = room(2048);
    scenario["grid"] = json!({"flat": true});
    scenario["map"]["things"] = json!([{"kind": "creature", "at": [100, 100]}]);
    (0..noisebox_scenario::limits::MAX_SOUNDS).for_each(|_| noise(&mut scenario, [2000, 2000], 32, 1));
    noise(&mut scenario, [200, 100], 32, 15);
    let timeline = run(&scenario, 20);
    let answer = Explainer::new(timeline.world().scenario().clone()).thing(&timeline, ThingId(0)).unwrap();
    assert!(answer.notes[0].message.contains("for the limit: 0"), "{answer:?}");
    assert!(
        answer.notes.iter().any(|note| note.message.contains("16384 sounds are live already")),
        "{answer:?}"
    );
}
