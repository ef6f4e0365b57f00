//! Guards that the lines of real maps work, and the count of those that do not.

use noisebox_test_inputs::{community_files, freedoom};
use serde_json::{Value, json};

use crate::commands::{answer, text};

fn input(name: &str) -> String {
    format!("{}/../../tests/faults/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn events(name: &str, seconds: &str, kind: &str) -> Vec<Value> {
    let all = answer(&["run", &input(name), "--seconds", seconds]);
    all["events"].as_array().unwrap().iter().filter(|event| event["kind"] == kind).cloned().collect()
}

/// The first such event's tic, and the thing, line and sector that it is about.
fn first(name: &str, seconds: &str, kind: &str) -> Value {
    let event = &events(name, seconds, kind)[0];
    json!(["tic", "thing", "line", "sector"].map(|field| &event[field]))
}

#[test]
fn a_zdoom_door_opens_even_in_a_scenario_that_was_saved_under_booms_rules() {
    assert_eq!(first("zdoom-door.json", "4", "mover-started"), json!([53, null, null, 1]));
    assert_eq!(answer(&["specials", &input("zdoom-door.wad")])["maps"][0]["rules"], "zdoom");
    assert_eq!(
        answer(&["why", &input("zdoom-door.wad"), "--at", "64,128", "--thing", "1"])["reach"],
        "if-doors-open"
    );
}

#[test]
fn a_zdoom_belt_carries_a_monster_over_its_teleport() {
    assert_eq!(events("zdoom-belt.wad", "6", "carried")[0]["thing"], 1);
    assert_eq!(events("zdoom-belt.wad", "6", "line-fired")[0]["line"], 9);
    assert_eq!(events("zdoom-belt.wad", "6", "teleported")[0]["thing"], 1);
}

#[test]
fn a_doll_on_a_belt_feels_ice_is_stopped_by_its_flag_and_raises_a_floor() {
    let fired = &events("icy-belt.wad", "12", "line-fired")[0];
    assert_eq!((&fired["tic"], &fired["line"]), (&json!(181), &json!(16)));
    assert_eq!(events("block-players.wad", "20", "line-fired"), [] as [Value; 0]);
    assert!(!events("block-players.wad", "20", "carried").is_empty());
    assert_eq!(first("raise-by-24.wad", "6", "mover-started"), json!([139, null, null, 1]));
    assert_eq!(first("raise-by-24.wad", "6", "mover-stopped"), json!([139 + 24, null, null, 1]));
}

#[test]
fn a_shot_is_heard_through_a_linked_portal_in_a_ceiling_or_a_wall() {
    for (name, sectors) in [("floor-portal.wad", json!([0, 1, 2])), ("portal.wad", json!([0, 2]))] {
        let flood = answer(&["flood", &input(name), "--at", "64,128"]);
        assert_eq!((&flood["unblocked"], &flood["awake"]), (&sectors, &json!([1])), "{name}");
    }
}

#[test]
fn the_share_of_special_lines_that_is_not_simulated_is_counted_over_files() {
    let files = ["zdoom-belt.wad", "floor-portal.wad", "icy-belt.wad"].map(input);
    let arguments = [&["specials"], &files.each_ref().map(String::as_str)[..]].concat();
    let counted = answer(&arguments);
    assert_eq!(counted["maps"][1]["types"], json!([{"special": 57, "kind": "portal", "lines": 4}]));
    assert_eq!((&counted["total"]["lines"], &counted["total"]["not_simulated"]), (&json!(9), &json!(4)));
    assert!(text(&arguments).ends_with(" 44.44%\n"), "{}", text(&arguments));
    let as_doom = answer(&["specials", &files[2], "--rules", "doom-1.9"]);
    assert_eq!(
        (&as_doom["total"]["not_in_game"], &as_doom["total"]["not_simulated"]),
        (&json!(2), &json!(0))
    );
}

/// The maps in Doom's format, and how many of their lines are not simulated or are not in their game.
fn omitted(files: &[std::path::PathBuf]) -> [u64; 3] {
    let names = files.iter().map(|path| path.to_str().unwrap());
    let counted = answer(&Vec::from_iter(["specials"].into_iter().chain(names)));
    let maps =
        Vec::from_iter(counted["maps"].as_array().unwrap().iter().filter(|map| map["rules"] != "zdoom"));
    let sum = |field: &str| maps.iter().map(|map| map[field].as_u64().unwrap()).sum();
    [maps.len() as u64, sum("not_simulated"), sum("not_in_game")]
}

#[test]
#[ignore = "needs Freedoom"]
fn every_special_line_of_freedoom_is_simulated() {
    let [maps, not_simulated, not_in_game] = omitted(&freedoom());
    assert_eq!((maps, not_simulated), (68, 0));
    // Some releases have a few left-overs of Boom's and ZDoom's types.
    assert!(not_in_game <= 44, "{not_in_game}");
}

#[test]
#[ignore = "needs $NOISEBOX_MAPS"]
fn every_special_line_of_the_community_maps_in_dooms_format_is_simulated() {
    let [maps, not_simulated, not_in_game] = omitted(&community_files(&["wad", "zip", "pk3"]));
    assert!(maps > 0);
    assert_eq!((not_simulated, not_in_game), (0, 0));
}
