//! Guards that the compiled-in tables say what the engines' own do.

use noisebox_map::Fixed;
use noisebox_rules::RuleSet::{self, Boom, Doom12, Doom19, Heretic, Hexen, Mbf, Strife};
use noisebox_rules::{
    ActorFlag, Category, DOOM_BITS, MBF21_BITS, StateAction, TypeNumber, differences, flags_of_bits,
    without_meaning,
};
use serde_json::Value;

const GAMES: [(&str, RuleSet); 4] =
    [("doom", Boom), ("heretic", Heretic), ("hexen", Hexen), ("strife", Strife)];

fn reference(path: &str, list: &str) -> Vec<Value> {
    let path = format!("{}/../../tests/reference/{path}.json", env!("CARGO_MANIFEST_DIR"));
    let file: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    file[list].as_array().unwrap().clone()
}

fn has(thing: &Value, flag: &str) -> bool {
    thing["flags"].as_array().unwrap().iter().any(|listed| listed == flag)
}

#[test]
fn every_placeable_thing_has_its_recorded_number_size_and_habits() {
    for (game, set) in GAMES {
        for thing in reference(&format!("actors/{game}"), "things") {
            let kind = set.info().kind_named(thing["id"].as_str().unwrap()).unwrap();
            let length = |field: &str| Fixed::from_f64(thing[field].as_f64().unwrap_or(0.0)).unwrap();
            assert_eq!(kind.number.map(i64::from), thing["editor_number"].as_i64(), "{thing}");
            assert_eq!(
                [kind.radius, kind.height, kind.speed],
                ["radius", "height", "step"].map(length),
                "{thing}"
            );
            assert_eq!(u64::from(kind.look_period), thing["look_period"].as_u64().unwrap_or(0), "{thing}");
            for (flag, property) in [
                ("solid", ActorFlag::Solid),
                ("shootable", ActorFlag::Shootable),
                ("floating", ActorFlag::Floats),
                ("no_gravity", ActorFlag::NoGravity),
                ("hanging", ActorFlag::Hangs),
            ] {
                assert_eq!(
                    kind.is(property),
                    has(&thing, flag) && kind.category != Category::Start,
                    "{flag} of {thing}"
                );
            }
            assert!(kind.fires.is_none_or(|name| set.info().missile(name).is_some()), "{thing}");
        }
    }
}

#[test]
fn every_raven_and_strife_thing_has_its_recorded_flags() {
    for (game, set) in &GAMES[1..] {
        for thing in reference(&format!("raven-strife/{game}-things"), "things") {
            let kind = set.info().kind_named(thing["id"].as_str().unwrap()).unwrap();
            assert_eq!(
                [kind.radius.0, kind.height.0],
                ["radius", "height"].map(|field| thing[field].as_i64().unwrap() as i32)
            );
            for (flag, property) in [
                ("MISSILE", ActorFlag::Missile),
                ("DROPOFF", ActorFlag::Dropoff),
                ("NOGRAVITY", ActorFlag::NoGravity),
                ("LOGRAV", ActorFlag::LowGravity),
                ("NOTELEPORT", ActorFlag::NoTeleport),
                ("WINDTHRUST", ActorFlag::WindThrust),
                ("TELESTOMP", ActorFlag::Stomps),
                ("PUSHWALL", ActorFlag::PushesWalls),
                ("MCROSS", ActorFlag::MonsterCross),
                ("PCROSS", ActorFlag::ProjectileCross),
                ("IMPACT", ActorFlag::Impact),
            ] {
                assert_eq!(kind.is(property), has(&thing, flag), "{flag} of {thing}");
            }
        }
    }
}

#[test]
fn every_weapon_and_missile_has_its_recorded_figures() {
    for (game, set) in GAMES {
        for recorded in reference(&format!("actors/{game}"), "weapons") {
            let weapon = set.info().weapon(recorded["id"].as_str().unwrap()).unwrap();
            // Doom's timing is in its states, which the demos check.
            if weapon.slot.is_some() {
                continue;
            }
            let ours = serde_json::json!([weapon.alerts, weapon.shots, weapon.repeat, weapon.missiles.len()]);
            let missiles = recorded["missiles_per_shot"].as_u64().unwrap_or(0);
            assert_eq!(
                ours,
                serde_json::json!([recorded["alerts"], recorded["shots"], recorded["repeat"], missiles])
            );
            assert!(weapon.missiles.iter().all(|name| set.info().missile(name).is_some()), "{recorded}");
        }
        for recorded in reference(&format!("actors/{game}"), "missiles") {
            let kind = set.info().missile(recorded["id"].as_str().unwrap()).unwrap();
            let figures = ["speed", "radius", "height"].map(|field| recorded[field].as_f64().unwrap());
            assert_eq!([kind.speed, kind.radius, kind.height].map(Fixed::to_f64), figures, "{recorded}");
        }
    }
}

fn doom_table(name: &str) -> Value {
    let path = format!("{}/../../tests/reference/demos/tables/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn every_state_and_type_of_doom_is_as_the_engine_has_it() {
    let (info, names) = (Mbf.info(), doom_table("names"));
    let states = doom_table("states");
    assert_eq!((states.as_array().unwrap().len(), info.state_numbered(1076)), (1076, None));
    for (number, recorded) in (0..).zip(states.as_array().unwrap()) {
        let state = &info[info.state_numbered(number).unwrap()];
        let (sprite, action) =
            (&names["sprites"][state.sprite as usize], state.action.map(StateAction::name));
        let ours = serde_json::json!([
            sprite,
            state.tics,
            state.next.0,
            action,
            state.misc[0],
            state.is_halved_when_fast
        ]);
        let fields = ["sprite", "tics", "next", "action", "misc1", "halved_when_fast"];
        assert_eq!(ours, serde_json::json!(fields.map(|field| &recorded[field])));
    }
    for (number, recorded) in (0..).zip(doom_table("things").as_array().unwrap()) {
        let kind = info.of_type(TypeNumber(number)).unwrap();
        let (table, int) = (&kind.table, |field: &str| recorded[field].as_i64().unwrap() as i32);
        // The engine knows a player's start by its number, outside the table.
        let editor_number = kind.number.filter(|_| number != 0).unwrap_or(-1);
        let ours = [editor_number, kind.health, kind.radius.0, kind.height.0, kind.reaction_time];
        assert_eq!(
            ours,
            ["editor_number", "health", "radius", "height", "reaction_time"].map(int),
            "{recorded}"
        );
        let ours = [table.speed, table.mass, table.damage, table.pain_chance];
        assert_eq!(ours, ["speed", "mass", "damage", "pain_chance"].map(int), "{recorded}");
        let ours = [
            table.spawn,
            table.see,
            table.pain,
            table.melee,
            table.missile,
            table.death,
            table.gib,
            table.raise,
        ];
        let fields = ["spawn", "see", "pain", "melee", "missile", "death", "gib", "raise"];
        assert_eq!(
            ours.map(|state| state.0 as i32),
            fields.map(|name| int(&format!("{name}_state"))),
            "{recorded}"
        );
        let bits = |doom, mbf21| flags_of_bits(&DOOM_BITS, doom) | flags_of_bits(&MBF21_BITS, mbf21);
        assert_eq!(kind.flags & bits(-1, -1), bits(int("flags"), int("mbf21_flags")), "{recorded}");
    }
}

#[test]
fn every_rule_set_knows_its_own_name_and_the_common_kinds() {
    for set in RuleSet::ALL {
        assert_eq!(serde_json::json!(set), set.name());
        assert_eq!(RuleSet::from_name(set.name()), Some(set));
        for name in ["player", "Teleport_Destination", "emitter", "shooter", "creature", "crate", "runner"] {
            assert!(set.info().kind_named(name).is_some(), "{name} in {}", set.name());
        }
        assert!(set.info().weapon("").is_some() && set.info().weapon("custom").is_some());
    }
}

#[test]
fn the_differences_between_two_games_are_listed_in_words() {
    let first = &differences(Doom12, Doom19)[0];
    assert_eq!(first.first, "none");
    assert!(first.second.starts_with("rocket, plasma bolt"));
    assert!(differences(Boom, Mbf).iter().any(|difference| difference.topic == "Point forces"));
    assert_eq!(differences(Boom, Boom), []);
}

#[test]
fn what_a_game_lacks_is_listed_once_with_every_place() {
    let revenant = serde_json::json!({"kind": "revenant", "at": [0, 0]});
    let belt = serde_json::json!({"from": 0, "to": 1, "special": 252, "tag": 1});
    let map = serde_json::json!({"vertices": [[0, 0], [0, 64]], "lines": [belt], "sectors": [{}], "things": [revenant, revenant]});
    let map = serde_json::from_value(map).unwrap();
    let revenants = [0, 1].map(noisebox_map::ThingId);
    assert_eq!(without_meaning(&map, Boom.info()), []);
    let notices = without_meaning(&map, Heretic.info());
    assert_eq!(notices[0].things, revenants);
    assert_eq!(notices[1].message, "Line type 252 does nothing in Heretic");
}

/// A line type that a table lacks is said to do nothing in the game, so the tables must be whole.
#[test]
fn every_line_type_of_doom_boom_and_heretic_is_simulated() {
    let lacking = |set: RuleSet, last: i32| {
        let line = |special| noisebox_map::Line { special, ..Default::default() };
        Vec::from_iter((1..=last).filter(|&special| set.rules().special(&line(special)).is_none()))
    };
    assert_eq!((lacking(Doom19, 141), lacking(Heretic, 107)), (vec![78, 85], vec![78, 85]));
    assert_eq!((lacking(Boom, 269), lacking(Mbf, 272)), (vec![], vec![270]));
    assert_eq!(lacking(Heretic, 141).len(), 2 + 141 - 107);
}
