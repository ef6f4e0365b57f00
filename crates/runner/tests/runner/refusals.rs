//! Guards the messages for settings that cannot be played.

use noisebox_map::Map;
use noisebox_scenario::{Drive, validate_runners};
use serde_json::{Value, from_value, json};

fn refusal(map: Value) -> String {
    validate_runners(&from_value::<Map>(map).unwrap()).unwrap_err().to_string()
}

#[test]
fn a_bad_run_is_refused_by_name() {
    for (runs, start) in [
        (json!({"weapon": "bfg"}), "a runner has no weapon \"bfg\"; the weapons are scout, knife"),
        (json!({"frame_ms": 0}), "frame_ms is 0; it must be from 1 to 100"),
        (json!({"frame_ms": 200}), "frame_ms is 200"),
        (json!({"fog": []}), "fog has 0 numbers"),
        (json!({"fog": [1, 0]}), "a fog of 0 is not possible"),
        (json!({"scrolls": 0}), "scrolls is 0"),
        (json!({"technique": "double-duck", "scrolls": 11}), "scrolls is 11, but with 10 ms frames"),
        (json!({"path": vec![[0, 0]; 10_001]}), "the path has 10001 points"),
    ] {
        let message = refusal(json!({"things": [{"kind": "runner", "at": [0, 0], "runs": runs}]}));
        assert!(message.starts_with(&format!("thing 0: {start}")), "{message}");
    }
}

#[test]
fn a_bad_surface_or_depth_is_refused_with_its_sector() {
    assert!(
        refusal(json!({"sectors": [{}, {"surface": "lava"}]}))
            .starts_with("sector 1: there is no surface \"lava\"")
    );
    assert!(refusal(json!({"sectors": [{"water": -1}]})).starts_with("sector 0: water"));
}

#[test]
fn a_drive_out_of_range_is_refused() {
    let check =
        |drive: Value| from_value::<Drive>(drive).unwrap().validate().map_err(|error| error.to_string());
    assert_eq!(check(json!({"side": 2})), Err("a drive's side is 2; it must be -1, 0 or 1".into()));
    assert!(check(json!({"pitch": 90})).is_err());
    assert_eq!(check(json!({"forward": -1, "pitch": -89, "yaw": 720})), Ok(()));
}
