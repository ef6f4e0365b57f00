//! Guards that bad grid settings are refused with their cause.

use std::sync::Arc;

use noisebox_acoustics::Acoustics;
use noisebox_grid::Material;
use noisebox_map::{Map, Space};
use noisebox_scenario::GridSettings;

use crate::rig::*;

fn refusal(map: Map, settings: &str) -> String {
    let space = Arc::new(Space::new(&map));
    Acoustics::new(Arc::new(map), space, &serde_json::from_str(settings).unwrap()).err().unwrap().to_string()
}

#[test]
fn each_bad_setting_is_named() {
    for (settings, expected) in [
        (r#"{"square": 0}"#, "the grid: square must be from 4 to 1024"),
        (r#"{"loss": 0}"#, "the grid: loss must be from 0.05 to 20"),
        (r#"{"steps_per_second": 0}"#, "the grid: steps_per_second must be from 1 to 100"),
        (r#"{"material": "jelly"}"#, "the grid: there is no material \"jelly\"; there are stone, rock, "),
        (
            r#"{"materials": [{"name": "a"}, {"name": "a"}]}"#,
            "the material \"a\": name must be given, and used only once",
        ),
        (
            r#"{"materials": [{"name": "a", "reflection": 200, "transmission": 60}]}"#,
            "the material \"a\": reflection plus",
        ),
        (r#"{"paint": [{}, {"dampening": 101}]}"#, "paint 1: dampening must be from 0 to 100"),
        (r#"{"paint": [{"bottom": 8, "top": 8}]}"#, "paint 0: top must be above bottom"),
        (r#"{"paint": [{"solid": "jelly"}]}"#, "paint 0: there is no material"),
    ] {
        let message = refusal(Map::default(), settings);
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn an_unknown_material_on_the_map_is_named_with_its_place() {
    let mut map = rooms_with_door();
    map.sectors[2].floor_material = "jelly".to_owned();
    assert!(refusal(map, "{}").starts_with("sector 2: there is no material \"jelly\""));
}

#[test]
fn an_empty_map_has_a_grid_with_no_air() {
    let mut acoustics = lay(&Map::default(), &GridSettings::default());
    assert!(acoustics.emit(Default::default(), Default::default(), 9, 0).is_err());
    assert_eq!(acoustics.text(None, acoustics.frame().whole()), "X\n");
}

#[test]
fn the_built_in_walls_are_those_of_the_grid_crate() {
    use Material as M;
    let walls = GridSettings::default()
        .all_materials()
        .into_iter()
        .map(|wall| M::new(wall.reflection, wall.transmission));
    let expected = [M::STONE, M::ROCK, M::BRICK, M::METAL, M::WOOD, M::GLASS, M::CURTAIN, M::PADDING];
    assert_eq!(walls.take(8).collect::<Vec<_>>(), expected.map(Some));
}
