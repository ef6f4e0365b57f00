//! Guards what sets off a line, the reasons given when nothing does, and how planes then move.

use noisebox_map::{Fixed, LineId, Map};
use noisebox_rules::RuleSet::{self, Boom, Doom12, Doom19, Heretic};
use noisebox_rules::{Effect, Purpose, Refusal, Trigger};
use serde_json::json;

use crate::scene::{Furnish, Scene, rooms};

fn lift_map() -> Map {
    let mut map = rooms(4);
    map.sectors[3].floor = Fixed::units(64);
    map.special(0, 88, 3);
    map
}

fn launch(rules: RuleSet, missile: &str, settings: serde_json::Value) -> Scene {
    let mut scene = Scene::new(&lift_map(), rules, settings);
    scene.act(json!({"launch": {"missile": missile, "from": [100, 0]}})).run(35);
    scene
}

#[test]
fn plasma_lowers_the_lift_in_doom_1_2_and_is_refused_by_name_in_1_9() {
    assert_eq!(
        launch(Doom12, "plasma", json!({})).chain("mover-started"),
        ["mover-started", "line-fired", "launched"]
    );
    assert_eq!(
        launch(Doom19, "plasma", json!({})).events("line-refused")[0].describe(),
        "Line 0 (type 88) did nothing for plasma bolt 0: the plasma bolt is on Doom 1.9's exclusion list."
    );
}

#[test]
fn the_proposed_repair_refuses_a_revenants_missile() {
    assert_eq!(launch(Doom19, "revenant-missile", json!({})).events("line-fired").len(), 1);
    assert_eq!(
        launch(Doom19, "Revenant_Missile", json!({"refuse_missiles": true})).refusals(),
        [Refusal::Repaired]
    );
}

#[test]
fn every_mancubus_fireball_either_fires_the_line_or_is_said_to_skip_it() {
    let outcome = |x: i32| {
        let mut scene = Scene::new(&lift_map(), Doom19, json!({}));
        scene.act(json!({"launch": {"missile": "mancubus-fireball", "from": [f64::from(x) + 0.5, 0], "angle": 180}})).run(9);
        (scene.events("line-fired").len(), scene.events("line-skipped").len())
    };
    let outcomes: Vec<_> = (340..360).map(outcome).collect();
    assert!(outcomes.iter().all(|(fired, skipped)| fired + skipped == 1));
    assert_eq!(outcomes.iter().map(|outcome| outcome.1).sum::<usize>(), 14);
}

#[test]
fn a_monsters_own_missile_sets_off_a_line() {
    let mut map = lift_map();
    map.put("arachnotron", 100, 0);
    map.put("player", 600, 180);
    let mut scene = Scene::new(&map, Doom19, json!({"attack": true}));
    assert_eq!(scene.run(700).chain("mover-started"), ["mover-started", "line-fired", "launched", "woke"]);
}

#[test]
fn a_pistol_works_a_gun_line_and_a_rocket_does_not() {
    let mut map = rooms(4);
    map.shut(2);
    map.special(0, 46, 2);
    map.put("player", 100, 0);
    let ceiling_after = |weapon: &str| {
        Scene::new(&map, Doom19, json!({"weapon": weapon})).act(json!({"fire": {}})).run(100).level.heights()
            [2]
        .ceiling
    };
    assert_eq!(["pistol", "rocket-launcher"].map(ceiling_after), [Fixed::units(124), Fixed::ZERO]);
}

#[test]
fn a_chasing_monster_opens_a_manual_door() {
    let mut map = rooms(3);
    map.shut(1);
    map.special(0, 1, 0);
    let imp = map.put("imp", 100, 0);
    map.put("player", 700, 0);
    let mut scene = Scene::new(&map, Doom19, json!({"chase": true}));
    scene.act(json!({"hit": 0})).run(700);
    assert_eq!(scene.chain("mover-started"), ["mover-started", "line-fired", "woke", "hit"]);
    assert_eq!(scene.thing(imp).sector.0, 2);
}

#[test]
fn monsters_are_told_only_once_that_a_line_is_for_players() {
    let mut map = rooms(2);
    map.special(0, 2, 1);
    for x in [50, 120, 190] {
        map.put("imp", x, 0);
    }
    let mut scene = Scene::new(&map, Doom19, json!({"chase": true}));
    assert_eq!(scene.act(json!({"noise": {"at": [260, 0]}})).run(1000).refusals(), [Refusal::PlayersOnly]);
}

#[test]
fn floors_and_ceilings_reach_the_heights_that_their_types_name() {
    // Room 2 is 16 to 100, between rooms of -32 to 200 and 48 to 80.
    let generalized_floor_up_by_24 = 0x6000 | 0x300 | 0x40;
    for (special, floor, ceiling) in [
        (38, -32, 100),
        (36, 56, 100),
        (5, 80, 100),
        (56, 72, 100),
        (119, 48, 100),
        (219, -32, 100),
        (40, 16, 200),
        (151, -32, 200),
        (3, 16, 16),
        (227, 48, 132),
        (235, 0, 84),
        (212, 100, 100),
        (generalized_floor_up_by_24, 40, 100),
    ] {
        let mut map = rooms(4);
        for (room, floor, ceiling) in [(1, -32, 200), (2, 16, 100), (3, 48, 80)] {
            (map.sectors[room].floor, map.sectors[room].ceiling) =
                (Fixed::units(floor), Fixed::units(ceiling));
        }
        map.special(0, special, 2);
        map.put("player", 240, 0);
        let heights =
            Scene::new(&map, Boom, json!({})).act(json!({"steer": {"forward": 1}})).run(200).level.heights()
                [2];
        assert_eq!((heights.floor.floor(), heights.ceiling.floor()), (floor, ceiling), "type {special}");
    }
}

#[test]
fn a_sector_is_opened_and_shut_by_hand() {
    let mut map = rooms(3);
    map.shut(1);
    let mut scene = Scene::new(&map, Doom19, json!({}));
    assert_eq!(scene.act(json!({"open": 1})).run(300).level.heights()[1].ceiling, Fixed::units(124));
    assert!(scene.act(json!({"shut": 1})).run(70).level.heights()[1].is_shut());
    assert_eq!(scene.act(json!({"shut": 1})).events("action-failed").len(), 1);
}

#[test]
fn every_games_recipe_for_a_line_does_what_was_asked() {
    for rules in RuleSet::ALL.map(RuleSet::rules) {
        for purpose in [Purpose::Door, Purpose::Lift, Purpose::Teleport] {
            for trigger in [Trigger::Walk, Trigger::Use, Trigger::Gun] {
                for repeats in [false, true] {
                    let Some(recipe) = rules.line_for(purpose, trigger, repeats) else {
                        assert_ne!(trigger, Trigger::Walk);
                        continue;
                    };
                    let special = rules.special(&recipe.sample()).unwrap();
                    assert_eq!((special.trigger, special.repeats, special.tag), (trigger, repeats, Some(1)));
                    assert_eq!(matches!(special.effect, Effect::Teleport(_)), purpose == Purpose::Teleport);
                }
            }
        }
    }
}

#[test]
fn a_special_is_described_in_words_first_or_said_not_to_be_simulated() {
    let mut map = rooms(3);
    map.special(0, 4, 1);
    map.special(1, 11, 0);
    let words = [0, 1].map(|line| Doom19.rules().describe_line(&map[LineId(line)]).unwrap());
    assert_eq!(words, ["Door, opens once (W1, type 4)", "Exit, ends the level once (S1, type 11)"]);
    map.special(1, 148, 0);
    let words = [Heretic, RuleSet::Strife].map(|set| set.rules().describe_line(&map[LineId(1)]).unwrap());
    assert_eq!(words, ["Type 148: does nothing in Heretic", "Type 148: not simulated"]);
}

#[test]
fn generalized_stairs_rise_one_step_for_each_room() {
    let mut map = rooms(4);
    let fast_stairs_up_by_8 = 0x3000 | 0x100 | 0x40 | 0x18;
    map.special(0, fast_stairs_up_by_8, 1);
    map.put("player", 240, 0);
    let mut scene = Scene::new(&map, Boom, json!({}));
    let heights = scene.act(json!({"steer": {"forward": 1}})).run(35).level.heights();
    assert_eq!(heights.iter().map(|room| room.floor.floor()).collect::<Vec<_>>(), [0, 8, 16, 24]);
}

#[test]
fn the_use_key_works_a_hexen_door_from_the_front_only() {
    for (x, angle, fired, refusals) in [(220, 0, 1, vec![]), (290, 180, 0, vec![Refusal::WrongSide])] {
        let mut map = rooms(4);
        map.shut(3);
        let recipe = RuleSet::Hexen.rules().line_for(Purpose::Door, Trigger::Use, false).unwrap();
        recipe.apply(&mut map[LineId(0)], 3);
        map.put("player", x, angle);
        let mut scene = Scene::new(&map, RuleSet::Hexen, json!({}));
        scene.act(json!({"steer": {"using": true}})).run(5);
        assert_eq!((scene.events("line-fired").len(), scene.refusals()), (fired, refusals));
    }
}

#[test]
fn a_strife_alarm_line_raises_the_alert() {
    let mut map = rooms(2);
    map.special(0, 150, 0);
    map.put("player", 240, 0);
    let mut scene = Scene::new(&map, RuleSet::Strife, json!({}));
    assert_eq!(scene.act(json!({"steer": {"forward": 1}})).run(20).chain("alert"), ["alert", "line-fired"]);
}

#[test]
fn a_line_is_set_off_by_hand_from_anywhere_without_its_key_and_is_used_up_as_usual() {
    let mut map = rooms(4);
    map.put("player", 64, 0);
    map.shut(3);
    map.special(1, 133, 3);
    map.special(2, 252, 2);
    let mut scene = Scene::new(&map, RuleSet::Boom, json!({"inventory": true}));
    assert!(!scene.act(json!({"set-off": 1})).run(20).level.heights()[3].is_shut());
    assert_eq!(scene.chain("mover-started"), ["mover-started", "line-fired"]);
    assert_eq!(scene.act(json!({"set-off": 1})).refusals(), [Refusal::AlreadyUsedUp]);
    for plain_control_or_missing in [0, 2, 99] {
        scene.act(json!({"set-off": plain_control_or_missing}));
    }
    assert_eq!(scene.events("action-failed").len(), 3);
}
