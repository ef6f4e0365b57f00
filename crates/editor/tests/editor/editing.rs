//! Guards that each edit makes something that works in the game that it was made for.

use noisebox_analysis::Selection;
use noisebox_editor::edit::{self, Edit};
use noisebox_map::{Point, ThingId};
use noisebox_scenario::Action;
use noisebox_world::{RuleSet, Scenario};

use crate::support::{edited, hall, kinds};

const LIFT: &str = r#"{"lift": [[128, 96], [128, 224], [288, 224], [288, 96]]}"#;
const LINE: &str =
    r#"{"trigger": {"path": [[0, -96], [0, 96]], "request": {"by": "player", "repeats": true}}}"#;
const PLAYER: &str = r#"{"player": {"at": [-128, 0], "angle": 0, "doll": false}}"#;

fn walking(rules: RuleSet) -> Scenario {
    hall(&format!(
        r#""rules": "{}", "script": [{{"time": 0, "do": {{"steer": {{"forward": 1}}}}}}]"#,
        rules.name()
    ))
}

#[test]
fn in_every_game_a_drawn_line_lowers_a_drawn_lift() {
    for rules in RuleSet::ALL {
        let scenario = edited(&walking(rules), &format!("[{PLAYER}, {LIFT}, {LINE}]")).unwrap();
        assert!(kinds(&scenario, 2.0).contains(&"mover-stopped"), "{rules:?}");
    }
}

#[test]
fn in_every_game_a_drawn_door_opens_to_the_use_key() {
    let door = r#"{"door": [[-96, -300], [-96, 300], [-64, 300], [-64, -300]]}"#;
    for rules in RuleSet::ALL {
        let fields = format!(
            r#""rules": "{}", "script": [{{"time": 0.1, "do": {{"steer": {{"using": true}}}}}}]"#,
            rules.name()
        );
        let scenario = edited(&hall(&fields), &format!("[{PLAYER}, {door}]")).unwrap();
        assert!(kinds(&scenario, 1.0).contains(&"mover-started"), "{rules:?}");
    }
}

#[test]
fn a_door_drawn_through_a_wall_joins_the_rooms() {
    let wall = r#"{"wall": [[0, -256], [0, 256]]}"#;
    let door = r#"{"door": [[-16, -32], [-16, 32], [16, 32], [16, -32]]}"#;
    let map = edited(&hall(""), &format!("[{wall}, {door}]")).unwrap().map;
    let door = map.sector_ids().find(|&sector| map[sector].heights().is_shut()).unwrap();
    assert_eq!(map.outlines()[door.index()].loops.len(), 1);
    let beside: Vec<_> =
        map.lines.iter().filter(|line| line.back == Some(door)).map(|line| line.front).collect();
    assert!(beside.iter().any(|&sector| sector != beside[0]));
}

#[test]
fn in_every_game_two_teleporters_into_one_room_each_lead_to_their_own_place() {
    let first = r#"{"teleporter": {"path": [[-400, 96], [-400, -96]], "to": [300, -128], "angle": 0, "monsters_only": false}}"#;
    let second = r#"{"teleporter": {"path": [[0, 96], [0, -96]], "to": [200, 128], "angle": 0, "monsters_only": false}}"#;
    for rules in RuleSet::ALL {
        let scenario = edited(&walking(rules), &format!("[{PLAYER}, {first}, {second}]")).unwrap();
        let (events, _) = crate::support::played(&scenario, crate::support::seconds(2.0));
        let arrival =
            events.iter().find(|event| event.what.name() == "teleported").and_then(|event| event.subject.at);
        assert_eq!(arrival, Some(Point::units(200, 128)), "{rules:?}");
    }
}

#[test]
fn a_second_arrow_replaces_the_first_and_its_control_sector() {
    let arrow = |x: i32| format!(r#"{{"carrier": {{"style": "belt", "at": [0, 0], "vector": [{x}, 0]}}}}"#);
    let map = edited(&hall(r#""rules": "boom""#), &format!("[{}, {}]", arrow(64), arrow(-96))).unwrap().map;
    let belts: Vec<_> =
        map.line_ids().filter(|&line| map[line].special == 253).map(|line| map.ends(line)).collect();
    assert_eq!(belts.iter().map(|[from, to]| (to.x - from.x).floor()).collect::<Vec<_>>(), [-96]);
    assert_eq!(map.sectors.len(), 2);
    assert!(edited(&hall(""), &format!("[{}]", arrow(64))).unwrap_err().contains("Doom 1.9 has no carriers"));
}

#[test]
fn a_doll_leaves_the_player_where_it_was() {
    let doll = r#"{"player": {"at": [200, 0], "angle": 0, "doll": true}}"#;
    let world = noisebox_world::World::new(edited(&hall(""), &format!("[{PLAYER}, {doll}]")).unwrap().into())
        .unwrap();
    assert_eq!(world.level().player().unwrap().at.x.floor(), -128);
    assert_eq!(world.level().things().count(), 2);
}

#[test]
fn the_script_follows_things_to_their_new_numbers() {
    let script = r#""script": [{"time": 1, "do": {"kill": 0}}, {"time": 2, "do": {"kill": 1}}, {"time": 3, "do": {"kill": 2}}],
        "map": {"things": [{"kind": "imp", "at": [0, 0]}, {"kind": "demon", "at": [128, 0]}]}"#;
    let targets = |edit: &str| -> Vec<u32> {
        let script = edited(&hall(script), edit).unwrap().script;
        script
            .iter()
            .filter_map(|cue| if let Action::Kill(thing) = cue.action { Some(thing.0) } else { None })
            .collect()
    };
    // Thing 2 is the first that is made during play.
    assert_eq!(targets(r#"[{"delete": {"things": [0]}}]"#), [0, 1]);
    assert_eq!(targets(r#"[{"add-thing": {"kind": "imp", "at": [-128, 0]}}]"#), [0, 1, 3]);
    assert_eq!(targets(r#"[{"crop": [[64, -64], [256, 64]]}]"#), [0, 1]);
}

#[test]
fn nothing_is_placed_in_the_void() {
    let refusal = edited(&hall(""), r#"[{"add-thing": {"kind": "imp", "at": [900, 0]}}]"#).unwrap_err();
    assert!(refusal.contains("no floor there"), "{refusal}");
}

#[test]
fn a_displacement_belt_runs_only_while_the_lift_does() {
    let barrel = r#"{"add-thing": {"kind": "barrel", "at": [-300, -200]}}"#;
    let belt = r#"{"carrier": {"style": "displacement", "at": [0, -200], "vector": [32, 0]}}"#;
    let fields = r#""rules": "boom", "script": [{"time": 1, "do": {"launch": {"missile": "revenant-missile", "from": [-32, 0]}}}]"#;
    let scenario = edited(&hall(fields), &format!("[{barrel}, {LIFT}, {LINE}, {belt}]")).unwrap();
    assert!(!kinds(&scenario, 1.0).contains(&"carried"));
    assert!(kinds(&scenario, 2.0).contains(&"carried"));
    assert!(edited(&hall(fields), &format!("[{belt}]")).unwrap_err().contains("Draw one first"));
}

#[test]
fn a_belt_carries_a_cacodemon_only_under_deep_water() {
    let edits = r#"[{"add-thing": {"kind": "cacodemon", "at": [-300, 0]}}, {"carrier": {"style": "belt", "at": [0, 0], "vector": [64, 0]}}]"#;
    let dry = edited(&hall(r#""rules": "boom""#), edits).unwrap();
    let flooded = edited(&dry, r#"[{"deep-water": [0, 96]}]"#).unwrap();
    let drained = edited(&flooded, r#"[{"deep-water": [0, 0]}]"#).unwrap();
    assert_eq!(
        [dry, flooded, drained].map(|scenario| kinds(&scenario, 1.0).contains(&"carried")),
        [false, true, false]
    );
}

#[test]
fn draining_a_dry_sector_changes_nothing() {
    let dry = hall(r#""rules": "boom""#);
    assert_eq!(edited(&dry, r#"[{"deep-water": [0, 0]}]"#), Ok(dry));
}

#[test]
fn a_second_point_force_replaces_the_first_and_its_source() {
    let arrow = |style| format!(r#"{{"carrier": {{"style": "{style}", "at": [0, 0], "vector": [64, 0]}}}}"#);
    let edits = format!("[{}, {PLAYER}, {}]", arrow("point-push"), arrow("point-pull"));
    let map = edited(&hall(r#""rules": "boom""#), &edits).unwrap().map;
    assert_eq!(
        Vec::from_iter(map.things.iter().map(|thing| thing.kind.to_string())),
        ["player", "point-puller"]
    );
}

#[test]
fn a_runner_that_is_moved_or_pasted_takes_its_path_just_as_far() {
    let scenario =
        hall(r#""map": {"things": [{"kind": "runner", "at": [0, 0], "runs": {"path": [[64, 0]]}}]}"#);
    let (items, by) = (Selection::of_things(vec![ThingId(0); 2]), Point::units(32, 128));
    let text = edit::copy(&scenario, &items).unwrap();
    for edit in [Edit::Move { items, by }, Edit::Paste { text, at: by }] {
        let map = edit::apply(&scenario, vec![edit]).unwrap().0.map;
        let runner = map.things.last().unwrap();
        assert_eq!((runner.at, &runner.runs.as_ref().unwrap().path[..]), (by, &[Point::units(96, 128)][..]));
    }
}

#[test]
fn nothing_is_moved_off_one_edge_of_the_map_and_on_at_the_other() {
    let scenario = hall(
        r#""labels": [{"at": [99, 0], "text": ""}], "grid": {"paint": [{"to": [99, 0]}]},
        "map": {"things": [{"kind": "imp", "at": [99, 0]}]}"#,
    );
    for part in ["things", "labels", "paint"] {
        let edit = format!(r#"[{{"move": {{"items": {{"{part}": [0]}}, "by": [32700, 0]}}}}]"#);
        assert!(edited(&scenario, &edit).unwrap_err().contains("past the edge of the map"), "{part}");
    }
}
