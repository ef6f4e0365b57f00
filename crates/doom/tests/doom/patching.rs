//! A level runs on the tables that it is given, so a patched copy changes that level alone.

use std::sync::Arc;

use noisebox_map::Fixed;
use noisebox_rules::{GameInfo, RuleSet};
use serde_json::json;

use crate::scene::{Furnish, Scene, rooms};

fn patched(patch: impl FnOnce(&mut GameInfo)) -> Arc<GameInfo> {
    let mut info = GameInfo::clone(RuleSet::Doom19.info());
    patch(&mut info);
    Arc::new(info)
}

#[test]
fn a_rocket_that_misses_an_imp_hits_one_with_a_patched_radius() {
    let mut map = rooms(2);
    map.put("imp", 300, 0);
    let hits = |info: &Arc<GameInfo>| {
        let mut scene = Scene::with_info(&map, info.clone(), json!({}));
        scene.act(json!({"launch": {"missile": "rocket", "from": [40, 36], "angle": 0}}));
        scene.run(35).events("hit").len()
    };
    let wide = patched(|info| {
        let imp = info.kind_named("imp").unwrap().id;
        info[imp].radius = Fixed::units(30);
    });
    assert_eq!([hits(&wide), hits(RuleSet::Doom19.info())], [1, 0]);
}

#[test]
fn a_patched_rule_lets_a_rocket_open_a_door() {
    let mut map = rooms(3);
    map.special(0, 4, 2);
    map.shut(2);
    let fired = |info: &Arc<GameInfo>| {
        let mut scene = Scene::with_info(&map, info.clone(), json!({}));
        scene.act(json!({"launch": {"missile": "rocket", "from": [30, 0], "angle": 0}}));
        scene.run(35).events("line-fired").len()
    };
    let none_excluded = patched(|info| info.rules.excluded_missiles = &[]);
    assert_eq!([fired(&none_excluded), fired(RuleSet::Doom19.info())], [1, 0]);
}
