//! Guards the summary of a playtest.

use std::sync::Arc;

use noisebox_analysis::summary::Summariser;
use noisebox_world::{Scenario, Time};
use serde_json::json;

/// A hall with the player, a wall that only sound passes, a closet, and a room behind a shut door.
fn scenario() -> Arc<Scenario> {
    let edges = [0, 256, 512, 528, 640, 656, 800];
    let vertices: Vec<_> = edges.iter().flat_map(|&x| [[x, 128], [x, 0]]).collect();
    let mut lines: Vec<_> =
        (1..6).map(|n| json!({"from": 2 * n, "to": 2 * n + 1, "front": n - 1, "back": n})).collect();
    (lines[0]["special"], lines[0]["tag"]) = (json!(88), json!(1));
    lines.extend([json!({"from": 1, "to": 0}), json!({"from": 12, "to": 13, "front": 5})]);
    for n in 0..6 {
        lines.push(json!({"from": 2 * n, "to": 2 * n + 2, "front": n}));
        lines.push(json!({"from": 2 * n + 3, "to": 2 * n + 1, "front": n}));
    }
    let sectors = json!([{"tag": 1}, {}, {"floor": 127}, {}, {"ceiling": 0}, {}]);
    let imp = |x: i32| json!({"kind": "imp", "at": [x, 64]});
    let things = json!([{"kind": "player", "at": [64, 64], "angle": 180}, imp(330), imp(580), imp(720)]);
    let map = json!({"vertices": vertices, "lines": lines, "sectors": sectors, "things": things});
    let script = json!([{"time": 0, "do": {"fire": {}}}]);
    let text = json!({"noisebox": 1, "settings": {"chase": true}, "script": script, "map": map}).to_string();
    Arc::new(Scenario::read(&text).unwrap())
}

#[test]
fn it_tells_who_woke_who_stayed_away_and_who_set_off_a_line() {
    let mut summariser = Summariser::new(scenario()).unwrap();
    while !summariser.advance_toward(Time(6 * Time::SECOND.0)) {}
    let summary = summariser.summary();
    assert_eq!(summary.counts, [2, 1, 1]);
    assert!(summary.woke[0].message.contains("heard the player at"), "{}", summary.woke[0].message);
    assert_eq!(summary.never_arrived[0].message, "Imp 2, from sector 3");
    assert_eq!(summary.never_woke[0].message, "Imp 3, from sector 5");
    assert!(summary.lines[0].message.starts_with("Imp 1 set off line 0"));
}
