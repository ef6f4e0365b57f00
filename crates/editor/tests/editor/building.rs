//! Guards that what is built is as it looks: where it was put, out of the walls, and seen from its start.

use noisebox_analysis::inspect::{Target, describe};
use noisebox_editor::clock::{missed_start, opening_time};
use noisebox_editor::edit::{self, Outcome};
use noisebox_editor::import::{describe_text_grid, scenario_of_text_grid};
use noisebox_editor::synopsis::synopsis;
use noisebox_map::{Point, SectorId, ThingId};
use noisebox_scenario::Action;
use noisebox_world::{Scenario, World};

use crate::support::{edited, hall, played, seconds};

const PEOPLED: &str = r#""map": {"things": [{"kind": "imp", "at": [8, 0]}]},
    "script": [{"time": 1, "do": {"noise": {"at": [0, 100]}}}]"#;

fn applied(scenario: &Scenario, edit: &str) -> (Scenario, Outcome) {
    edit::apply(scenario, vec![serde_json::from_str(edit).unwrap()]).unwrap()
}

fn world_at(scenario: Scenario, time: f64) -> World {
    let mut world = World::new(scenario.into()).unwrap();
    world.run_to(seconds(time));
    world
}

fn places(scenario: &Scenario) -> [Point; 2] {
    let Action::Noise(noise) = &scenario.script[0].action else { panic!("the noise is gone") };
    [scenario.map.things[0].at, noise.at]
}

#[test]
fn a_wall_moves_a_monster_and_an_earlier_noise_out_of_its_way() {
    let (after, outcome) = applied(&hall(PEOPLED), r#"{"wall": [[0, -200], [0, 200]]}"#);
    assert_eq!(places(&after), [Point::units(24, 0), Point::units(12, 100)]);
    assert_eq!(outcome.notices, ["Moved out of the way: imp 0 and an earlier noise or shot."]);
}

#[test]
fn a_moved_room_takes_its_contents_and_an_erased_one_names_them() {
    let (moved, outcome) =
        applied(&hall(PEOPLED), r#"{"move": {"items": {"sectors": [0]}, "by": [2048, 0]}}"#);
    assert_eq!((places(&moved), outcome.notices), ([Point::units(2056, 0), Point::units(2048, 100)], vec![]));
    let (_, outcome) = applied(&hall(PEOPLED), r#"{"delete": {"sectors": [0]}}"#);
    assert_eq!(outcome.notices, ["Left with no floor: imp 0 and an earlier noise or shot."]);
}

#[test]
fn only_what_would_be_missed_asks_for_the_clock_to_go_back() {
    let belt = r#"{"carrier": {"style": "belt", "at": [0, 0], "vector": [64, 0]}}"#;
    let barrel = r#"{"add-thing": {"kind": "barrel", "at": [0, 0]}}"#;
    let still = hall(r#""rules": "boom""#);
    let after = |edit| applied(&still, edit).0;
    for (scenario, edit, missed) in [
        (&still, barrel, None),
        (&after(belt), barrel, Some("explosive barrel")),
        (&after(barrel), belt, Some("explosive barrel")),
        (&applied(&after(belt), barrel).0, r#"{"wall": [[200, -200], [200, 200]]}"#, None),
        (&still, r#"{"add-thing": {"kind": "emitter", "at": [0, 0], "emits": {}}}"#, Some("emitter")),
        (&still, r#"{"add-thing": {"kind": "emitter", "at": [0, 0], "emits": {"every": 2}}}"#, None),
        (
            &still,
            r#"{"add-thing": {"kind": "runner", "at": [0, 0], "runs": {"path": [[99, 0]]}}}"#,
            Some("runner"),
        ),
    ] {
        let (scenario, outcome) = applied(scenario, edit);
        assert_eq!(missed_start(&world_at(scenario, 3.0), &outcome.placed), missed, "{edit}");
    }
}

#[test]
fn a_link_opens_just_before_something_happens() {
    for (fields, time) in [
        ("", 0.0),
        (PEOPLED, 0.0),
        (r#""script": [{"time": 22.1, "do": "reset-hearing"}]"#, 21.0),
        (r#""map": {"things": [{"kind": "emitter", "at": [0, 0], "emits": {"start": 90}}]}"#, 89.0),
    ] {
        assert_eq!(opening_time(&hall(fields)), seconds(time), "{fields}");
    }
}

#[test]
fn a_text_grids_walls_stop_shots_and_walkers_and_its_letters_are_explained() {
    let text = "#######\n#..#.G#\n#######";
    let (map, grid) = noisebox_acoustics::from_text(text).unwrap();
    let mut scenario = scenario_of_text_grid(map, grid);
    assert_eq!(describe_text_grid(text, &scenario), "“G” became an emitter of volume 16.");
    scenario.script =
        serde_json::from_str(r#"[{"time": 0, "do": {"steer": {"forward": 1, "fire": true}}}]"#).unwrap();
    let scenario = edited(&scenario, r#"[{"player": {"at": [96, 96], "angle": 0, "doll": false}}]"#).unwrap();
    let (events, _) = played(&scenario, seconds(1.0));
    let shot = events.iter().find(|event| event.what.name() == "shot").unwrap().describe();
    assert!(shot.starts_with("Player 1's attack ended ") && shot.contains(", at 19"), "{shot}");
    let stopped = world_at(scenario, 3.0).level().player().unwrap().at.x.floor();
    assert!((170..=176).contains(&stopped), "{stopped}");
}

#[test]
fn a_carrier_and_what_it_carries_show_one_speed() {
    for rules in ["heretic", "boom"] {
        let edits = r#"[{"player": {"at": [-480, 0], "angle": 0, "doll": false}},
            {"carrier": {"style": "belt", "at": [0, 0], "vector": [64, 0]}}]"#;
        let world = world_at(edited(&hall(&format!(r#""rules": "{rules}""#)), edits).unwrap(), 5.0);
        let fact = |target, name: &str| {
            describe(&world, target).facts.into_iter().find(|fact| fact.0 == name).unwrap().1
        };
        assert_eq!(fact(Target::Thing(ThingId(0)), "Speed"), fact(Target::Sector(SectorId(0)), "Carries at"));
    }
}

#[test]
fn a_synopsis_counts_what_there_is() {
    let things = r#"[{"kind": "barrel", "at": [0, 0]}, {"kind": "imp", "at": [99, 0]}, {"kind": "imp", "at": [-99, 0]}]"#;
    assert_eq!(
        synopsis(&hall(&format!(r#""map": {{"things": {things}}}"#))),
        "2 imps, 1 explosive barrel and 1 room"
    );
}
