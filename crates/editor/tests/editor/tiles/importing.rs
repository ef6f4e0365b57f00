//! Importing a level again, and changing its legend, keep what has been tuned.

use noisebox_editor::edit::{Edit, apply};
use noisebox_map::Point;
use noisebox_scenario::{Meaning, NamedSound, Paint, Scenario, Tiles};

use super::{MANOR, edited, meaning, open, read, tuned, wall};

const FIRST: &str = "##########\n#@..=..g.#\n#...+....#\n#...#..g.#\n##########";

fn again(scenario: &Scenario, text: &str) -> (Scenario, Vec<String>) {
    let (scenario, outcome) =
        apply(scenario, vec![Edit::ImportAgain(serde_json::to_string(&read(text)).unwrap())]).unwrap();
    (scenario, outcome.notices)
}

fn guards(scenario: &Scenario) -> Vec<(&str, [i32; 2], u8)> {
    let things = scenario.map.things.iter();
    things
        .filter_map(|thing| {
            Some((&*thing.guard.as_ref()?.name, Tiles::place_of(thing.at), thing.body.as_ref()?.hearing))
        })
        .collect()
}

#[test]
fn a_level_becomes_geometry_without_faults() {
    let scenario = open(MANOR);
    assert_eq!(noisebox_editor::draw::faults(&scenario.map), []);
    assert_eq!((guards(&scenario).len(), scenario.tiles.as_ref().unwrap().size()), (20, [60, 40]));
    assert_eq!(again(&scenario, MANOR), (scenario, vec![]));
}

#[test]
fn a_new_version_keeps_the_legend_the_sounds_the_guards_and_the_paint() {
    let mut scenario = meaning(&open(FIRST), "=", wall("curtain"));
    scenario =
        edited(&scenario, Edit::SetSound(1, NamedSound { name: "Pebble".into(), volume: 5, reach: 9 }));
    scenario = tuned(&scenario, 2, |thing| {
        (thing.guard.as_mut().unwrap().name, thing.body.as_mut().unwrap().hearing) = ("Anna".into(), 7)
    });
    scenario = edited(
        &scenario,
        Edit::Paint(Paint { to: Point::units(128, -128), dampening: 30, ..Paint::default() }),
    );
    let saved = Scenario::read(&scenario.to_json()).unwrap();

    let (next, notices) =
        again(&saved, "############\n#@g.=..g...#\n#...+......#\n#...#...g..#\n############");
    assert_eq!(guards(&next), [("Guard 1", [7, 1], 3), ("Anna", [8, 3], 7), ("Guard 2", [2, 1], 3)]);
    assert!(next.map.lines.iter().any(|line| line.material == "curtain"));
    assert_eq!(
        (&next.grid.sounds, &next.grid.paint, notices),
        (&scenario.grid.sounds, &scenario.grid.paint, vec![])
    );
}

#[test]
fn a_wall_drawn_by_hand_stays_until_the_levels_shape_changes() {
    let drawn = edited(&open(FIRST), Edit::Wall(vec![Point::units(400, -100), Point::units(400, -200)]));
    let glazed = meaning(&drawn, "=", wall("wood"));
    assert_eq!(glazed.map.vertices, drawn.map.vertices);
    assert!(glazed.map.lines.iter().any(|line| line.material == "wood"));
    assert!(again(&glazed, &FIRST.replace('+', "#")).1[0].contains("drawn by hand"));
}

#[test]
fn renaming_a_sound_takes_its_emitters_along() {
    let humming = meaning(&open(FIRST), "=", Meaning::Sound { name: "coin".into() });
    let renamed =
        edited(&humming, Edit::SetSound(1, NamedSound { name: "hum".into(), ..NamedSound::default() }));
    let next = again(&renamed, FIRST).0;
    assert_eq!((&*next.map.things[3].emits.as_ref().unwrap().sound, next.grid.sounds.len()), ("hum", 3));
    assert!(apply(&next, vec![Edit::RemoveSound(1)]).unwrap_err().to_string().contains("An emitter makes"));
}
