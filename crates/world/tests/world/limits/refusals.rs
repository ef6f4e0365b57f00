//! Guards that a scenario too large to load is refused by name, before it has cost much.

use noisebox_map::Map;
use noisebox_scenario::GridSettings;
use noisebox_world::Scenario;
use serde_json::{Value, json};

use super::{add, room, start};

fn assert_refused(scenario: &Value, words: &str) {
    let refusal = start(scenario).err().expect("it is refused");
    assert!(refusal.contains(words), "{refusal}");
}

#[test]
fn a_list_is_refused_as_it_passes_its_limit_and_not_after_it_is_all_read() {
    let json = format!(r#"{{"noisebox": 1, "map": {{"sectors": [{}]}}}}"#, vec!["{}"; 2_000_000].join(","));
    let used = allocation_counter::measure(|| {
        let refusal = Scenario::read(&json).unwrap_err().to_string();
        assert!(refusal.ends_with("more than 65535 entries in \"sectors\", which is the limit"), "{refusal}");
    });
    assert!(used.bytes_max < 40 << 20, "{} bytes", used.bytes_max);
}

#[test]
fn many_long_lines_are_refused_before_they_are_indexed() {
    let mut scenario = room(32_000);
    add(&mut scenario["map"]["lines"], 10_000, json!({"from": 0, "to": 2}));
    assert_refused(&scenario, "more than 16384 lines in one row of 128-unit cells");
}

#[test]
fn a_node_tree_that_is_one_long_chain_is_refused() {
    let mut scenario = room(64);
    let nodes: Vec<_> =
        (0..=Map::MAX_NODE_DEPTH as i32).map(|node| json!([[0, 0], [0, 1], [node - 1, -1]])).collect();
    scenario["map"]["built"] = json!({"nodes": nodes, "subsectors": [[0, []]]});
    assert_refused(&scenario, "more than 1024 levels of nodes");
}

#[test]
fn paint_is_refused_where_it_is_too_deep_or_too_wide() {
    for (side, count, words) in [
        (64, GridSettings::MAX_PAINT_DEPTH + 1, "more than 8192 paint entries over one block"),
        (32_000, 17, "more than 4000000 paint entries, counting each"),
    ] {
        let mut scenario = room(side);
        scenario["grid"] =
            json!({"square": 4, "paint": vec![json!({"to": [side, side], "dampening": 1}); count]});
        assert_refused(&scenario, words);
    }
}
