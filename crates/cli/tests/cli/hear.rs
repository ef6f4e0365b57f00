//! Guards that `hear` agrees with `run`, and that `why` and `flood` say when they set the grid aside.

use std::path::Path;

use serde_json::{Value, json};

use crate::commands::{answer, corridor, file, run, text};

/// A scenario's map with only a noise to be heard in it, and nothing that moves or sounds by itself.
fn with_only_a_noise(mut scenario: Value, at: &Value, volume: u8) -> Value {
    scenario["settings"] = json!({"wake_by": "grid", "chase": false, "attack": false});
    scenario["script"] = json!([{"time": 0, "do": {"noise": {"at": at, "volume": volume, "alerts": false}}}]);
    scenario["draggable"] = json!([]);
    let things = scenario["map"]["things"].as_array_mut().unwrap();
    things.retain(|thing| !["player", "runner", "shooter"].iter().any(|kind| thing["kind"] == *kind));
    things.iter_mut().for_each(|thing| {
        thing.as_object_mut().unwrap().retain(|field, _| field != "emits" && field != "shoots")
    });
    scenario
}

#[test]
fn hear_agrees_with_run_on_every_lesson() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../web/lessons");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut verdicts = Vec::new();
    for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "json")) {
        let lesson: Value = serde_json::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let things = lesson["map"]["things"].as_array().cloned().unwrap_or_default();
        for (thing, volume) in things.iter().zip([15, 20, 8]) {
            let scenario =
                file("hear.json", with_only_a_noise(lesson.clone(), &thing["at"], volume).to_string());
            let at = format!("{},{}", thing["at"][0], thing["at"][1]);
            let events = answer(&["run", &scenario, "--seconds", "8"])["events"].as_array().unwrap().clone();
            // `hear` is for a map that stands still.
            if events.iter().any(|event| {
                ["carried", "mover-started", "sound-lost"].iter().any(|kind| event["kind"] == *kind)
            }) {
                continue;
            }
            let heard = answer(&["hear", &scenario, "--at", &at, "--volume", &volume.to_string()]);
            for listener in heard["listeners"].as_array().unwrap() {
                let noticed = events
                    .iter()
                    .find(|event| event["kind"] == "noticed" && event["thing"] == listener["thing"]);
                let expected = (noticed.is_some(), noticed.and_then(|event| event["time"].as_f64()));
                assert_eq!(
                    (listener["hears"] == true, listener["seconds"].as_f64()),
                    expected,
                    "{path:?} at {at}"
                );
                verdicts.push(noticed.is_some());
            }
        }
    }
    assert!(verdicts.len() > 30 && verdicts.contains(&true) && verdicts.contains(&false), "{verdicts:?}");
}

#[test]
fn hear_lists_the_listeners_and_the_flood_says_when_they_wake_by_the_grid() {
    let by_flood = corridor("by-flood.json", &[]);
    let mut scenario: Value = serde_json::from_str(&std::fs::read_to_string(&by_flood).unwrap()).unwrap();
    (scenario["settings"], scenario["grid"]) =
        (json!({"wake_by": "grid"}), json!({"flat": true, "echo": false}));
    let by_grid = file("by-grid.json", scenario.to_string());
    let heard = answer(&["hear", &by_grid, "--at", "-224,-64", "--volume", "5"]);
    let fields = |index: usize| {
        ["thing", "needs", "hears", "seconds", "from"].map(|name| heard["listeners"][index][name].clone())
    };
    assert_eq!(
        json!([fields(0), fields(1)]),
        json!([[0, 3.0, true, 0.1, 180.0], [1, 3.0, false, null, null]])
    );
    assert!(text(&["hear", &by_flood, "--at", "-256,-64"]).contains("Nothing listens to the grid"));
    for refused in [&["--at", "900,900"][..], &["--at", "-256,-64", "--volume", "21"]] {
        assert_eq!(run(&[&["hear", &by_grid], refused].concat()).status.code(), Some(2));
    }
    for (map, says) in [(&by_grid, true), (&by_flood, false)] {
        for command in
            [&["flood", map, "--at", "-448,-64"][..], &["why", map, "--at", "-448,-64", "--thing", "1"]]
        {
            assert_eq!(text(command).contains("wakes its monsters by the sound grid"), says);
            assert_eq!(answer(command)["wake_by"] == "grid", says);
        }
    }
}
