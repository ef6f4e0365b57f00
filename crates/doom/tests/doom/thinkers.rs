//! The order in which things and movers run, and what outlives its removal.

use noisebox_doom::{Activity, Target};
use noisebox_map::{SectorId, ThingId};
use noisebox_rules::RuleSet;
use serde_json::{from_value, json};

use crate::scene::{Furnish, Scene, rooms};

#[test]
fn things_and_movers_run_in_the_order_in_which_they_were_made() {
    let mut map = rooms(3);
    map.shut(1);
    // The door takes 63 tics to open, and this emitter sounds in the last of them.
    let emitter = json!({"spawn": {"kind": "emitter", "at": [9, 9], "emits": {"start": 1.8, "every": 0}}});
    let last_two = |actions: [&serde_json::Value; 2]| {
        let mut scene = Scene::new(&map, RuleSet::Doom19, json!({}));
        scene.act(actions[0].clone()).act(actions[1].clone()).run(62).log.fresh.clear();
        Vec::from_iter(scene.run(1).log.fresh.iter().map(|event| event.what.name()))
    };
    assert_eq!(last_two([&emitter, &json!({"open": 1})]), ["sound", "mover-stopped"]);
    assert_eq!(last_two([&json!({"open": 1}), &emitter]), ["mover-stopped", "sound"]);
}

#[test]
fn a_removed_thing_can_be_read_until_it_is_no_longer_a_target() {
    let mut map = rooms(2);
    let shooter = map.put("shooter", 400, 0);
    map[shooter].shoots = from_value(json!({"every": 0.1})).unwrap();
    let mut scene = Scene::new(&map, RuleSet::Doom19, json!({"skill": 5}));
    let (imp, first_missile) = (ThingId(1), ThingId(2));
    // Its replacement will alert too, but only 30 seconds after the respawn.
    let alerts = json!({"start": 30, "every": 0, "alerts": true});
    scene.act(json!({"spawn": {"kind": "imp", "at": [64, 0], "emits": alerts}})).run(31 * 35);
    scene.act(json!({"kill": imp}));
    assert!((0..20_000).any(|_| scene.run(1).level.thing(imp).is_none()), "it never respawned");

    scene.run(10 * 35);
    assert_eq!(scene.level.heard(SectorId(0)).unwrap().target, Target::Thing(imp));
    assert_eq!(scene.level.thing_even_if_removed(imp).unwrap().activity, Activity::Dead);
    assert!(scene.level.thing_even_if_removed(first_missile).is_none());

    scene.act(json!("reset-hearing")).run(10 * 35);
    assert!(scene.level.thing_even_if_removed(imp).is_none());
}
