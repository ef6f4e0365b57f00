//! Guards that any validated map plays without a panic, repeatably and in bounded memory.

use std::path::PathBuf;

use noisebox_map::{Activation, Fixed, Line, Map, Point, Sector, SectorId, Thing, VertexId};
use noisebox_rules::RuleSet;
use noisebox_scenario::limits;
use noisebox_test_inputs::{community_files, freedoom};
use noisebox_wad::{File, Game};
use proptest::prelude::*;
use serde_json::{Value, from_value, json};

use crate::scene::{Furnish, Scene, rooms};

fn lively() -> Value {
    json!({"chase": true, "attack": true, "skill": 5})
}

/// Does one of everything, with the player running in circles and firing.
fn exercise(scene: &mut Scene, tics: u32) {
    for action in [
        json!({"noise": {"at": [32767, -32768]}}),
        json!({"launch": {"missile": "", "from": [10, 10], "angle": -32768}}),
        json!({"open": 0}),
        json!({"shut": 1}),
        json!({"set-off": 1}),
        json!({"hit": 1}),
        json!({"morph": 2}),
        json!({"kill": 3}),
        json!({"resurrect": 3}),
        json!({"spawn": {"kind": "crate", "at": [0, 0], "angle": i32::MIN}}),
        json!({"fire": {"weapon": "no such weapon"}}),
        json!({"steer": {"forward": 127, "turn": -128, "run": true, "fire": true, "using": true, "jump": true}}),
    ] {
        scene.act(action).run(1);
    }
    scene.run(tics).level.forces();
    assert!(
        scene.log.fresh.iter().all(|event| event.cause < Some(event.id) && event.describe().ends_with('.'))
    );
}

#[test]
fn an_empty_map_and_things_in_the_void_play_in_every_game() {
    for rules in RuleSet::ALL {
        for mut map in [Map::default(), rooms(1)] {
            exercise(&mut Scene::new(&map, rules, lively()), 10);
            for kind in rules.info().kinds() {
                map.put(kind.name, -500, 0);
            }
            let mut scene = Scene::new(&map, rules, lively());
            exercise(&mut scene, 10);
            assert_eq!(scene.level.heights().len(), map.sectors.len());
        }
    }
}

#[test]
fn finished_missiles_are_freed_and_their_ids_are_not_used_again() {
    let mut map = rooms(2);
    let shooter = map.put("shooter", 100, 0);
    map[shooter].shoots = from_value(json!({"every": 0.1})).unwrap();
    let mut scene = Scene::new(&map, RuleSet::Doom19, json!({}));
    let ids: Vec<_> = scene.run(3500).level.things().map(|thing| thing.id.0).collect();
    assert!(ids.len() < 20 && ids[1] > 980, "{ids:?}");
}

#[test]
fn spawning_stops_at_the_limit_and_says_so() {
    let mut scene = Scene::new(&rooms(1), RuleSet::Doom19, json!({}));
    (0..=limits::MAX_SPAWNED)
        .for_each(|_| _ = scene.act(json!({"spawn": {"kind": "emitter", "at": [9, 9]}})));
    assert_eq!((scene.level.things().count(), scene.events("action-failed").len()), (limits::MAX_SPAWNED, 1));
}

fn length() -> impl Strategy<Value = Fixed> {
    prop_oneof![6 => (-4..4).prop_map(|n| Fixed::units(n * 64)), 1 => any::<i32>().prop_map(Fixed), 1 => Just(Fixed::MIN)]
}

fn tangle() -> impl Strategy<Value = Map> {
    let point = || (length(), length()).prop_map(|(x, y)| Point::new(x, y));
    let special = prop_oneof![0..280, 10..72, 0x2f80..0x8000];
    let way = prop::sample::select(vec![None, None, Some(Activation::PlayerCross), Some(Activation::Push)]);
    let line = (0..8u32, 0..8u32, 0..4u32, prop::option::weighted(0.9, 0..4u32), special, 0..3, way)
        .prop_map(|(from, to, front, back, special, tag, activation)| Line {
            from: VertexId(from),
            to: VertexId(to),
            front: SectorId(front),
            back: back.map(SectorId),
            args: [tag, 255, 1, i32::MAX, 0],
            special,
            tag,
            activation,
            ..Line::default()
        });
    let sector = (length(), length(), prop_oneof![0..52, 0..256, Just(512), Just(4096)], 0..3).prop_map(
        |(floor, ceiling, special, tag)| Sector {
            floor: floor >> 3,
            ceiling,
            special,
            tag,
            ..Sector::default()
        },
    );
    let number = prop::sample::select(vec![1, 1, 14, 66, 64, 2035, 3005, 5001]);
    let thing = (number, point()).prop_map(|(number, at)| Thing {
        kind: from_value(json!(number)).unwrap(),
        at,
        ..Thing::default()
    });
    let lists = (
        prop::collection::vec(point(), 8),
        prop::collection::vec(line, 0..16),
        prop::collection::vec(sector, 4),
        prop::collection::vec(thing, 0..8),
    );
    lists.prop_map(|(vertices, lines, sectors, things)| Map {
        vertices,
        lines,
        sectors,
        things,
        ..Map::default()
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_tangle_of_lines_plays_and_a_snapshot_of_it_plays_the_same(map in tangle(), game in 0..RuleSet::ALL.len()) {
        let mut scene = Scene::new(&map, RuleSet::ALL[game], lively());
        exercise(&mut scene, 40);
        let mut snapshot = scene.clone();
        prop_assert_eq!(scene.run(20).digest(), snapshot.run(20).digest());
    }
}

fn play_every_map(path: PathBuf) {
    let file = File::open(std::fs::read(&path).unwrap()).unwrap();
    let heretic = path.to_string_lossy().contains("blasphemer");
    let (game, rules) = if heretic { (Game::Heretic, RuleSet::Heretic) } else { (Game::Boom, RuleSet::Mbf) };
    for summary in file.maps() {
        let map = file.map(&summary.name, game).unwrap().map;
        let mut scene = Scene::new(&map, rules, lively());
        for thing in map.things.iter().step_by(map.things.len() / 8 + 1) {
            scene.act(json!({"noise": {"at": thing.at}}));
        }
        exercise(&mut scene, 175);
    }
}

#[test]
#[ignore = "needs Freedoom"]
fn freedooms_maps_play_with_every_monster_chasing_and_firing() {
    freedoom().into_iter().for_each(play_every_map);
}

#[test]
#[ignore = "needs $NOISEBOX_MAPS"]
fn community_maps_play_with_every_monster_chasing_and_firing() {
    community_files(&["wad", "zip", "pk3"]).into_iter().for_each(play_every_map);
}
