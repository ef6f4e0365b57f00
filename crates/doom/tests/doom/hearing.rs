//! Guards who wakes and why, and what a woken monster then does.

use noisebox_doom::{Activity, Target, flood};
use noisebox_map::{Angle, Fixed, LineFlag, LineId, Point, SectorId, Space, ThingFlag};
use noisebox_rules::RuleSet::{Doom19, Heretic, Strife};
use serde_json::{from_value, json};

use crate::scene::{Furnish, Scene, rooms};

#[test]
fn a_flood_counts_hops_and_stops_at_the_second_block_line() {
    let mut map = rooms(5);
    for line in [1, 3] {
        map[LineId(line)].flags |= LineFlag::BlockSound;
    }
    let heights: Vec<_> = map.sectors.iter().map(|sector| sector.heights()).collect();
    let flood = flood(&map, &Space::new(&map), &heights, SectorId(0));
    assert_eq!((flood.marks, flood.hops), (vec![1, 1, 2, 2, 0], vec![0, 1, 2, 3, 0]));
}

#[test]
fn a_monster_in_a_teleport_closet_hears_through_a_slit_and_walks_onto_the_teleporter() {
    let mut map = rooms(5);
    map.sectors[2].ceiling = Fixed::ONE;
    map.special(0, 97, 3);
    let imp = map.put("imp", 100, 0);
    map.put("teleport-destination", 850, 0);
    map.put("player", 1200, 180);
    let mut scene = Scene::new(&map, Doom19, json!({"chase": true}));
    assert_eq!(scene.run(70).thing(imp).activity, Activity::Idle);
    scene.act(json!({"fire": {}})).run(350);
    assert_eq!(scene.chain("teleported"), ["teleported", "line-fired", "woke", "alert", "attack"]);
    assert!(scene.thing(imp).sector.0 >= 3);
}

#[test]
fn a_bfg_fired_just_before_a_teleport_alerts_only_the_room_left_behind() {
    let mut map = rooms(5);
    map.shut(2);
    map.special(0, 97, 3);
    map.put("player", 240, 0);
    map.put("teleport-destination", 1000, 180);
    let imp = map.put("imp", 1200, 0);
    let mut scene = Scene::new(&map, Doom19, json!({}));
    scene.act(json!({"fire": {"weapon": "bfg"}})).act(json!({"steer": {"forward": 1}})).run(60);
    assert_eq!(scene.events("launched")[0].subject.sector, Some(SectorId(3)));
    assert!(scene.level.heard(SectorId(0)).is_some() && scene.level.heard(SectorId(3)).is_none());
    assert_eq!(scene.thing(imp).activity, Activity::Idle);
}

#[test]
fn a_punch_is_silent_and_alerts_while_an_idling_chainsaw_is_loud_and_does_not() {
    let mut map = rooms(1);
    map.put("player", 100, 0);
    let counts = |scene: &Scene| (scene.events("sound").len(), scene.events("alert").len());
    assert_eq!(
        counts(Scene::new(&map, Doom19, json!({"weapon": "fist"})).act(json!({"fire": {}})).run(30)),
        (0, 1)
    );
    assert_eq!(counts(Scene::new(&map, Doom19, json!({"weapon": "chainsaw"})).run(30)), (2, 0));
    let silenced = json!({"weapon": "custom", "custom_weapon": {"silent": true}});
    assert_eq!(counts(Scene::new(&map, Heretic, silenced).act(json!({"fire": {}})).run(30)), (1, 0));
}

#[test]
fn a_resurrected_monster_loses_its_ambush_flag_and_hears_an_old_noise() {
    let mut map = rooms(3);
    map.sectors[1].ceiling = Fixed::ONE;
    let imp = map.put("imp", 100, 0);
    map[imp].flags |= ThingFlag::Ambush;
    let mut scene = Scene::new(&map, Doom19, json!({}));
    assert_eq!(scene.act(json!({"noise": {"at": [700, 0]}})).run(35).thing(imp).activity, Activity::Idle);
    scene.act(json!({"kill": 0})).run(35).act(json!({"resurrect": 0})).run(34);
    assert_eq!(scene.chain("woke"), ["woke", "alert", "sound"]);
    assert_eq!(scene.act(json!("reset-hearing")).run(35).thing(imp).activity, Activity::Idle);
}

#[test]
fn an_arch_vile_raises_the_corpse_that_it_walks_up_to() {
    let mut map = rooms(3);
    map.put("arch-vile", 50, 0);
    let imp = map.put("imp", 300, 0);
    let mut scene = Scene::new(&map, Doom19, json!({"chase": true}));
    scene.act(json!({"kill": 1})).run(35).act(json!({"noise": {"at": [700, 0]}})).run(140);
    assert_eq!(scene.chain("resurrected"), ["resurrected", "woke", "alert", "sound"]);
    assert!(scene.thing(imp).is_alive());
}

#[test]
fn when_the_grid_wakes_monsters_the_flood_is_shown_but_wakes_nobody() {
    let mut map = rooms(2);
    let imp = map.put("imp", 100, 180);
    let mut scene = Scene::new(&map, Doom19, json!({"wake_by": "grid"}));
    assert_eq!(scene.act(json!({"noise": {"at": [400, 0]}})).run(35).thing(imp).activity, Activity::Idle);
    assert!(scene.level.heard(SectorId(0)).is_some());
    let noise = Target::Place { at: Point::units(400, 0), z: Fixed::units(32) };
    assert!(scene.level.wake(imp, noise, None, &mut scene.log));
    assert_eq!(scene.thing(imp).activity, Activity::Awake);
}

#[test]
fn a_runner_is_seen_and_teleported_as_a_player_is() {
    let mut map = rooms(4);
    map.shut(2);
    map.special(0, 39, 3);
    let (runner, imp) = (map.put("runner", 250, 0), map.put("imp", 1000, 180));
    map.put("teleport-destination", 800, 0);
    let mut scene = Scene::new(&map, Doom19, json!({}));
    assert_eq!(scene.run(35).thing(imp).activity, Activity::Idle);
    scene.level.place(runner, Point::units(258, 0), Fixed::ZERO, Angle::EAST, &mut scene.log);
    assert_eq!(scene.run(10).thing(runner).at, Point::units(800, 0));
    assert_eq!(scene.thing(imp).target, Some(Target::Thing(runner)));
}

#[test]
fn an_emitter_sounds_in_the_first_tic_and_then_on_its_period() {
    let mut map = rooms(1);
    let emitter = map.put("emitter", 100, 0);
    map[emitter].emits = from_value(json!({"every": 1, "alerts": true})).unwrap();
    let mut scene = Scene::new(&map, Doom19, json!({}));
    assert_eq!([1, 33, 1, 35].map(|tics| scene.run(tics).events("sound").len()), [1, 1, 2, 3]);
    assert_eq!(scene.level.heard(SectorId(0)).unwrap().target, Target::Thing(emitter));
}

#[test]
fn a_stabbing_wakes_the_guards_who_see_it_and_marks_no_sector() {
    let mut map = rooms(1);
    map.put("player", 40, 0);
    let things = [map.put("guard1", 100, 0), map.put("guard2", 200, 0)];
    let mut scene = Scene::new(&map, Strife, json!({"weapon": "punch-dagger"}));
    scene.act(json!({"fire": {}})).run(10);
    assert_eq!(things.map(|guard| scene.thing(guard).activity), [Activity::Awake; 2]);
    assert_eq!(scene.level.heard(SectorId(0)), None);
}

#[test]
fn a_klaxon_erases_its_own_sectors_sound_target() {
    let mut map = rooms(2);
    map.put("misc-01", 100, 0);
    let mut scene = Scene::new(&map, Strife, json!({}));
    scene.act(json!({"noise": {"at": [400, 0]}})).run(100);
    assert_eq!([0, 1].map(|sector| scene.level.heard(SectorId(sector)).is_some()), [false, true]);
}

#[test]
fn a_morphed_monster_becomes_a_chicken_and_changes_back() {
    let mut map = rooms(1);
    let golem = map.put("MUMMY", 100, 0);
    let mut scene = Scene::new(&map, Heretic, json!({}));
    let kinds = [(); 2].map(|()| scene.act(json!({"morph": 0})).thing(golem).kind);
    assert_eq!(kinds.map(|kind| scene.level.info()[kind].name), ["chicken", "mummy"]);
}

#[test]
fn on_nightmare_a_dead_monster_respawns_and_hears_an_old_noise() {
    let mut map = rooms(2);
    map.put("imp", 100, 0);
    let mut scene = Scene::new(&map, Doom19, json!({"skill": 5}));
    scene.act(json!({"kill": 0})).act(json!({"noise": {"at": [400, 0]}})).run(20_000);
    let left: Vec<_> = scene.level.things().map(|thing| (thing.id.0, thing.activity)).collect();
    assert_eq!(left, [(1, Activity::Awake)]);
}
