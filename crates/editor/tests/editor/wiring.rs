//! Guards that a trigger line does what was asked of it, and that rewiring one line leaves the others alone.

use noisebox_editor::edit::{self, TriggerRequest, plan_trigger};
use noisebox_map::{Point, Space};
use noisebox_rules::SetOff;
use noisebox_view::{Circuit, circuits};
use noisebox_world::{RuleSet, Scenario};

use crate::support::{edited, hall, kinds, played, seconds};

const LIFT: &str = r#"{"lift": [[128, 128], [128, 224], [288, 224], [288, 128]]}"#;
const DOOR: &str = r#"{"door": [[384, -300], [384, 300], [416, 300], [416, -300]]}"#;
const DEFAULT: TriggerRequest = TriggerRequest { by: SetOff::Projectile, does: None, repeats: true };

fn game(rules: RuleSet) -> Scenario {
    hall(&format!(r#""rules": "{}""#, rules.name()))
}

fn trigger(x: i32, by: &str) -> String {
    format!(
        r#"{{"trigger": {{"path": [[{x}, -96], [{x}, 96]], "request": {{"by": "{by}", "repeats": true}}}}}}"#
    )
}

fn line_at(scenario: &Scenario, x: i32) -> noisebox_map::LineId {
    Space::new(&scenario.map)
        .nearest_line(&scenario.map, Point::units(x, 0), noisebox_map::Fixed::ONE)
        .unwrap()
}

fn circuit_at(scenario: &Scenario, x: i32) -> Circuit {
    let all = circuits(&scenario.map, &Space::new(&scenario.map), scenario.rules);
    all.into_iter().find(|circuit| circuit.lines.contains(&line_at(scenario, x))).unwrap()
}

fn rewired(scenario: &Scenario, x: i32, to: [i32; 2]) -> Scenario {
    edited(scenario, &format!(r#"[{{"rewire": {{"lines": [{}], "to": {to:?}}}}}]"#, line_at(scenario, x)))
        .unwrap()
}

fn with_script(mut scenario: Scenario, action: &str) -> Scenario {
    scenario.script = serde_json::from_str(&format!(r#"[{{"time": 0, "do": {action}}}]"#)).unwrap();
    scenario
}

#[test]
fn the_default_line_opens_a_door_for_its_projectile_whichever_is_drawn_first() {
    let line = trigger(0, "projectile");
    for rules in RuleSet::ALL.into_iter().filter(|&rules| rules != RuleSet::Strife) {
        for edits in [format!("[{DOOR}, {line}]"), format!("[{line}, {DOOR}]")] {
            let scenario = edited(&game(rules), &edits).unwrap();
            let missile = plan_trigger(&scenario, DEFAULT, Point::ZERO).projectile.unwrap().name;
            let launch = format!(r#"{{"launch": {{"missile": "{missile}", "from": [-100, 0]}}}}"#);
            assert!(
                kinds(&with_script(scenario, &launch), 1.0).contains(&"mover-started"),
                "{rules:?} {missile}"
            );
        }
    }
}

#[test]
fn a_game_without_such_a_line_names_those_that_have_one() {
    let lack =
        plan_trigger(&edited(&game(RuleSet::Heretic), &format!("[{LIFT}]")).unwrap(), DEFAULT, Point::ZERO)
            .lack
            .unwrap();
    assert!(
        lack.text.starts_with("Heretic has no line that lets a projectile lower a lift. Doom 1.2, "),
        "{}",
        lack.text
    );
    assert_eq!(lack.game.unwrap().name, "mbf");
    let refusal = edited(&game(RuleSet::Strife), &format!("[{}]", trigger(0, "projectile"))).unwrap_err();
    assert!(refusal.starts_with("Strife has no line"), "{refusal}");
}

#[test]
fn a_line_says_what_is_missing_and_when_it_cannot_repeat() {
    let notices =
        |edits: String| edit::apply(&hall(""), serde_json::from_str(&edits).unwrap()).unwrap().1.notices;
    let line = trigger(0, "projectile");
    assert!(notices(format!("[{line}]"))[0].contains("no door or lift"));
    assert_eq!(notices(format!("[{DOOR}, {line}]")), ["In Doom 1.9 such a line works only once."]);
}

#[test]
fn a_line_rewired_from_a_lift_to_a_door_opens_it_and_its_twin_keeps_the_lift() {
    for rules in RuleSet::ALL {
        let edits = format!("[{LIFT}, {DOOR}, {}, {}]", trigger(0, "player"), trigger(-300, "player"));
        let before = edited(&game(rules), &edits).unwrap();
        let after = rewired(&before, 0, [400, 0]);
        assert_eq!(circuit_at(&after, -300).sectors, circuit_at(&before, 0).sectors, "{rules:?}");
        let [door] = circuit_at(&after, 0).sectors[..] else { panic!("{rules:?}") };
        assert!(after.map[door].heights().is_shut());
        assert!(rules.rules().describe_line(&after.map[line_at(&after, 0)]).unwrap().starts_with("Door"));
    }
}

#[test]
fn a_teleporter_arrives_where_its_link_shows_and_one_that_shared_its_destination_still_does() {
    let teleporter = |x: i32, y: i32| {
        format!(
            r#"{{"teleporter": {{"path": [[{x}, 96], [{x}, -96]], "to": [300, {y}], "angle": 0, "monsters_only": false}}}}"#
        )
    };
    for rules in RuleSet::ALL {
        let player = r#"{"player": {"at": [-64, 0], "angle": 0, "doll": false}}"#;
        let apart =
            edited(&game(rules), &format!("[{player}, {}, {}]", teleporter(-400, 128), teleporter(0, -128)))
                .unwrap();
        let shared = rewired(&apart, 0, [304, 128]);
        let parted = rewired(&shared, 0, [128, -192]);
        let moved = rewired(&parted, 0, [-200, 192]);
        assert_eq!(moved.map.things.len(), parted.map.things.len());
        for (scenario, [x, y]) in [(shared, [300, 128]), (parted, [128, -192]), (moved, [-200, 192])] {
            let shown = |x| scenario.map[circuit_at(&scenario, x).things[0]].at;
            assert_eq!([shown(0), shown(-400)], [Point::units(x, y), Point::units(300, 128)], "{rules:?}");
            let (events, _) =
                played(&with_script(scenario.clone(), r#"{"steer": {"forward": 1}}"#), seconds(1.0));
            let arrival = events.iter().find(|event| event.what.name() == "teleported").unwrap();
            assert_eq!(arrival.subject.at, Some(shown(0)), "{rules:?}");
        }
    }
}

#[test]
fn an_arrow_in_half_of_a_split_belt_replaces_the_belt_there_alone() {
    let arrow = |style, x: i32, length: i32| {
        format!(r#"{{"carrier": {{"style": "{style}", "at": [{x}, 0], "vector": [{length}, 0]}}}}"#)
    };
    let split = r#"{"block-line": [[0, -256], [0, 256]]}"#;
    let edits = format!("[{}, {split}, {}]", arrow("belt", -200, 64), arrow("belt-without-flat", 200, 128));
    let world = noisebox_world::World::new(edited(&game(RuleSet::Boom), &edits).unwrap().into()).unwrap();
    let speeds = |x| -> Vec<_> {
        let sector = world.space().sector_at(world.map(), Point::units(x, 0));
        world
            .level()
            .forces()
            .iter()
            .filter(|force| force.sector == sector)
            .map(|force| force.reached.round())
            .collect()
    };
    assert_eq!([speeds(-200), speeds(200)], [[70.0], [140.0]]);
}
