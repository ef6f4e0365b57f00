//! Guards the answers in crowds, whose events soon outrun the timeline's record.

use noisebox_analysis::explain::Explainer;
use noisebox_map::{ThingId, Time};
use noisebox_world::{Scenario, Timeline};
use serde_json::{Value, json};

use crate::support::{assert_says, kinds};

fn hall(side: u32, ceiling: u32, things: impl Iterator<Item = Value>) -> Value {
    let lines: Vec<_> = (0..4).map(|from| json!({"from": from, "to": (from + 1) % 4})).collect();
    let vertices = [[0, 0], [0, side], [side, side], [side, 0]];
    json!({"vertices": vertices, "lines": lines, "sectors": [{"ceiling": ceiling}], "things": things.collect::<Vec<_>>()})
}

/// A player who fires at 0.5 s, and imps that chase and attack.
fn imps(count: u32) -> Value {
    let row = f64::from(count).sqrt().ceil() as u32;
    let imps = (0..count)
        .map(|n| json!({"kind": "imp", "at": [400 + n % row * 64, 400 + n / row * 64], "angle": 225}));
    let things = [json!({"kind": "player", "at": [128, 128]})].into_iter().chain(imps);
    json!({
        "noisebox": 1,
        "settings": {"chase": true, "attack": true},
        // Their steps wake nobody, and spreading them would take most of the test's time.
        "grid": {"loss": 20, "echo": false},
        "script": [{"time": 0.5, "do": {"fire": {}}}],
        "map": hall(row * 64 + 512, 256, things),
    })
}

fn played(scenario: &Value, seconds: f64) -> (Explainer, Timeline) {
    let mut timeline = Timeline::of(Scenario::read(&scenario.to_string()).unwrap().into()).unwrap();
    timeline.seek(Time::from_seconds(seconds).unwrap());
    (Explainer::new(timeline.world().scenario().clone()), timeline)
}

#[test]
fn an_imp_among_2000_knows_what_woke_it_after_20_seconds() {
    let (mut explainer, timeline) = played(&imps(2000), 20.0);
    let answer = explainer.thing(&timeline, ThingId(5)).unwrap();
    assert_eq!(kinds(&timeline, &answer.chain).last(), Some(&"woke"), "{answer:?}");
}

#[test]
fn each_of_20000_imps_knows_what_woke_it_once_the_record_has_moved_on() {
    let mut scenario = imps(20_000);
    scenario["settings"] = json!({});
    // They face away, so that each wakes by the shot.
    scenario["map"]["things"].as_array_mut().unwrap().iter_mut().for_each(|thing| thing["angle"] = json!(45));
    // Actions that fail fill the record far sooner than a chase would.
    let failure = json!({"time": 1, "do": {"kill": 999_999}});
    scenario["script"].as_array_mut().unwrap().extend(vec![failure; Timeline::MAX_EVENTS]);
    let (mut explainer, timeline) = played(&scenario, 1.0);
    assert!(timeline.events().between(0, u32::MAX).all(|event| event.what.name() == "action-failed"));
    for imp in (1..=20_000).map(ThingId) {
        let answer = explainer.thing(&timeline, imp).unwrap();
        assert!(kinds(&timeline, &answer.chain).ends_with(&["alert", "woke"]), "{answer:?}");
        assert_says(&answer.notes, "it heard the noise made at 0.");
    }
}

#[test]
fn an_imp_hears_a_noise_among_1500_emitters() {
    let emitter = |n: u32| {
        let emits = json!({"every": 1, "start": f64::from(n % 10) / 10.0});
        json!({"kind": "emitter", "at": [2000 + n % 60 * 96, 2000 + n / 60 * 96], "emits": emits})
    };
    let things = [json!({"kind": "player", "at": [32, 32]}), json!({"kind": "imp", "at": [1148, 700]})];
    let scenario = json!({
        "noisebox": 1,
        "settings": {"wake_by": "grid"},
        "script": [{"time": 2, "do": {"noise": {"at": [700, 700], "volume": 20}}}],
        "map": hall(8192, 128, things.into_iter().chain((0..1500).map(emitter))),
    });
    let (mut explainer, timeline) = played(&scenario, 3.5);
    let answer = explainer.thing(&timeline, ThingId(1)).unwrap();
    assert_says(&answer.notes, "At 3.4");
    assert_says(&answer.notes, "It heard the noise made at 2 s");
}
