//! Where Heretic's, Hexen's and Strife's movers, starts, skies and jumps differ from Doom's.

use noisebox_events::{SoundSource, What};
use noisebox_map::{Fixed, LineFlag, Map, Point, ThingId};
use noisebox_rules::RuleSet::{self, Doom19, Heretic, Hexen, Strife};
use serde_json::{from_value, json};

use crate::scene::{Furnish, Scene, rooms};

/// Line 0 acts on room 2, between two others. The player uses it and then crosses it.
fn set_off(rules: RuleSet, special: i32, furnish: impl Fn(&mut Map)) -> Scene {
    let mut map = rooms(4);
    map.special(0, special, 2);
    map.put("player", 240, 0);
    furnish(&mut map);
    let mut scene = Scene::new(&map, rules, json!({}));
    scene.press_use().walk(12);
    scene
}

fn floor_at(height: i32) -> impl Fn(&mut Map) {
    move |map| map.sectors[2].floor = Fixed::units(height)
}

#[test]
fn each_game_has_its_own_floor_heights() {
    let floors = |special, start| {
        [Doom19, Heretic, Strife].map(|rules| set_off(rules, special, floor_at(start)).run(200).planes(2)[0])
    };
    assert_eq!(floors(36, 40), [8, 8, 0]);
    assert_eq!(floors(71, 0), [0, 8, 0]);
    assert_eq!(floors(58, 0), [24, 24, 64]);
}

#[test]
fn type_49_is_a_crusher_in_doom_and_lowers_once_in_heretic() {
    let ceilings = [Doom19, Heretic].map(|rules| set_off(rules, 49, |_| {}).run(200).planes(2)[1]);
    assert_eq!(ceilings, [101, 8]);
}

#[test]
fn strifes_slow_crushers_are_held_back_and_its_fast_ones_run_at_4() {
    let under = |map: &mut Map| _ = map.put("crate", 640, 0);
    let lowest =
        |rules| (0..400).scan(set_off(rules, 49, under), |scene, _| Some(scene.run(1).planes(2)[1])).min();
    assert!(lowest(Strife) > lowest(Doom19), "{:?}", [Strife, Doom19].map(lowest));
    let speed = |rules| {
        let mut scene = set_off(rules, 6, |_| {});
        scene.planes(2)[1] - scene.run(1).planes(2)[1]
    };
    assert_eq!([Doom19, Strife].map(speed), [2, 4]);
}

#[test]
fn strifes_type_40_is_a_switch_that_splits_a_door() {
    let mut scene = set_off(Strife, 40, |map| {
        (map.sectors[2].floor, map.sectors[2].ceiling) = (Fixed::units(48), Fixed::units(48))
    });
    assert_eq!((scene.planes(2), scene.run(100).planes(2)), ([34, 62], [0, 124]));
}

#[test]
fn a_stuck_thing_stops_a_sinking_floor_in_doom_and_not_in_strife() {
    let stuck = |map: &mut Map| {
        map.sectors[2].floor = Fixed::units(120);
        map.put("crate", 640, 0);
    };
    assert_eq!([Doom19, Strife].map(|rules| set_off(rules, 38, stuck).run(200).planes(2)[0]), [120, 0]);
}

#[test]
fn heretics_stairs_are_four_times_as_fast_and_strifes_can_go_down() {
    let floors = [(Doom19, 7), (Heretic, 7), (Heretic, 107), (Strife, 146)]
        .map(|(rules, special)| set_off(rules, special, |_| {}).planes(3)[0]);
    assert_eq!(floors, [3, 14, 14, -14]);
}

#[test]
fn a_heretic_floor_that_rises_as_a_lift_stops_carrying_and_stays_busy() {
    let mut scene = set_off(Heretic, 68, |map| {
        (map.sectors[1].floor, map.sectors[2].special, map.sectors[3].floor) =
            (Fixed::units(32), 21, Fixed::units(64));
    });
    assert!(scene.level.forces().is_empty());
    assert_eq!(scene.run(100).press_use().run(100).planes(2)[0], 32);
    assert_eq!(scene.refusals(), [noisebox_rules::Refusal::Busy]);
}

#[test]
fn a_hexen_door_or_lift_with_no_delay_waits_for_ever() {
    for (special, start, end) in [(12, [0, 0], [0, 124]), (62, [64, 128], [8, 128])] {
        let mut scene = set_off(Hexen, 0, |map| {
            map.action(0, special, &[2, 32, 0], LineFlag::PlayerUse);
            [map.sectors[2].floor, map.sectors[2].ceiling] = start.map(Fixed::units);
        });
        assert_eq!(scene.run(2000).planes(2), end);
    }
}

#[test]
fn only_the_starts_of_one_way_into_a_hub_are_spawned() {
    let players = |rules, arrivals: &[i32]| {
        let mut map = rooms(4);
        for (place, arrival) in (0..).zip(arrivals) {
            let start = map.put("player", 100 + 100 * place, 0);
            map[start].extra = from_value(json!({"arg0": arrival})).unwrap();
        }
        let scene = Scene::new(&map, rules, json!({}));
        (Vec::from_iter(scene.level.things().map(|thing| thing.id.0)), scene.level.player().unwrap().id.0)
    };
    assert_eq!(players(Hexen, &[0, 1, 2]), (vec![0], 0));
    assert_eq!(players(RuleSet::Zdoom, &[0, 1, 0]), (vec![0, 2], 2));
    assert_eq!(players(Hexen, &[2, 1, 3]), (vec![1], 1));
    assert_eq!(players(Doom19, &[0, 1]), (vec![0, 1], 1));
}

#[test]
fn a_missile_that_rises_into_the_sky_vanishes_except_in_doom() {
    for (rules, missile, impacts) in
        [(Doom19, "rocket", 1), (Heretic, "crbowfx1", 0), (Hexen, "hammer-missile", 0), (Strife, "", 0)]
    {
        for (flat, impacts) in [("F_SKY1", impacts), ("CEIL", 1)] {
            let mut map = rooms(4);
            map.sectors
                .iter_mut()
                .for_each(|sector| (sector.ceiling, sector.ceiling_flat) = (Fixed::units(160), flat.into()));
            // It is aimed up at a thing on a ledge, which then dies and lets it by.
            map.sectors[1].floor = Fixed::units(80);
            let (shooter, target) = (map.put("player", 100, 0), map.put("crate", 300, 0));
            let weapon = json!({"weapon": "custom", "custom_weapon": {"missile": rules.info().missile(missile).unwrap().name}});
            let mut scene = Scene::new(&map, rules, weapon);
            scene.act(json!({"fire": {}}));
            while scene.events("launched").is_empty() {
                assert!(scene.run(1).level.tics() < 50, "{shooter}");
            }
            scene.act(json!({"kill": target})).run(25);
            assert_eq!(scene.events("impact").len(), impacts, "{rules:?} {flat}");
            assert_eq!(
                scene.level.things().filter(|thing| thing.is(noisebox_rules::ActorFlag::Missile)).count(),
                0
            );
        }
    }
}

#[test]
fn strifes_type_231_is_heard_only_where_it_leads() {
    let heard_at = |special| {
        let scene = set_off(Strife, special, |map| _ = map.put("teleport-destination", 640, 0));
        let sounds = scene
            .events("sound")
            .into_iter()
            .filter(|event| matches!(event.what, What::Sound { source: SoundSource::Teleport, .. }));
        Vec::from_iter(sounds.filter_map(|event| event.subject.at))
    };
    assert_eq!((heard_at(231), heard_at(185).len(), heard_at(97).len()), (vec![Point::units(640, 0)], 0, 2));
}

/// The tics in which a player who holds the key leaves the floor, and its first speed.
fn jumps(rules: RuleSet, headroom: i32, is_morphed: bool) -> (Vec<u32>, i32) {
    let mut map = rooms(1);
    map.sectors[0].ceiling = Fixed::units(headroom);
    let player = map.put("player", 100, 0);
    let mut scene = Scene::new(&map, rules, json!({}));
    if is_morphed {
        scene.act(json!({"morph": player}));
    }
    scene.act(json!({"steer": {"jump": true}}));
    let heights =
        Vec::from_iter([0].into_iter().chain((0..60).map(|_| scene.run(1).thing(ThingId(0)).z.floor())));
    ((0..60).filter(|&tic| heights[tic as usize] == 0 && heights[tic as usize + 1] > 0).collect(), heights[1])
}

#[test]
fn holding_jump_gives_one_every_18_tics_in_hexen_and_waits_for_the_eye_in_strife() {
    assert_eq!(jumps(Hexen, 80, false), (vec![0, 18, 36, 54], 9));
    assert_eq!(jumps(Hexen, 128, true), (vec![0, 18, 36, 54], 6));
    // A jump lasts 17 tics, and the landing dips the eye.
    let (tics, speed) = jumps(Strife, 256, false);
    assert!(speed == 8 && tics[1] > 25, "{tics:?}");
}
