//! The exported level gives the sandbox's numbers.

use noisebox_analysis::explain::{Explainer, tile_level_json};
use noisebox_editor::edit::Edit;
use noisebox_grid::tiles::TileGrid;
use noisebox_map::{Point, Time};
use noisebox_scenario::{Action, Cue, GridSettings, Meaning, Scenario, Tiles};
use noisebox_world::World;

use super::{MANOR, edited, meaning, open, wall};

/// Compares every sound at every guard, from every `stride`th open tile, and returns how many were heard.
fn compare(scenario: &Scenario, grid: &mut TileGrid, stride: usize) -> usize {
    let mut world = World::new(scenario.clone().into()).unwrap();
    world.run_to(Time(if scenario.script.is_empty() { 0 } else { 3 * Time::SECOND.0 }));
    let (mut explainer, [columns, rows], mut heard) =
        (Explainer::new(world.scenario().clone()), grid.size(), 0);
    for at in (0..columns * rows).step_by(stride).map(|index| [index % columns, index / columns]) {
        if grid.tile(at).unwrap().solid.is_some() {
            continue;
        }
        let table = explainer.sound_table(&world, Tiles::centre(at)).unwrap();
        for (column, name) in table.sounds.iter().enumerate() {
            let arrivals = grid.hear(at, grid.sound(name, at).unwrap(), &grid.guards()).unwrap();
            assert_eq!(arrivals.len(), table.rows.len());
            for (arrival, row) in arrivals.into_iter().zip(&table.rows) {
                let (level, [x, y, _]) = (arrival.level.to_f64(), arrival.from);
                let from = (level > 0.0)
                    .then(|| (f64::from(-y).atan2(x.into()).to_degrees().round() + 360.0) % 360.0);
                let delay = arrival.delay.map(|steps| Time(steps * scenario.grid.step_time().0));
                let expected = row.heard[column];
                assert_eq!(
                    (level, delay, from),
                    (expected.level, expected.seconds, expected.from),
                    "{name} at {at:?}, {}",
                    row.name
                );
                heard += usize::from(expected.hears);
            }
        }
    }
    heard
}

fn exported(scenario: &Scenario) -> TileGrid {
    TileGrid::from_json(&tile_level_json(scenario).unwrap()).unwrap()
}

#[test]
fn a_tuned_level_gives_the_same_numbers_and_looks_as_it_came() {
    let scenario = meaning(&open(MANOR), ",", Meaning::Floor { step_volume: Some(3) });
    let mut grid = exported(&scenario);
    assert_eq!(grid.level().rows[7], MANOR.lines().nth(7).unwrap());
    assert_eq!(grid.level().tiles.len(), 6);
    assert!(compare(&scenario, &mut grid, 13) > 300);
}

#[test]
fn so_does_one_with_round_waves_bodies_and_walls_drawn_by_hand() {
    let mut scenario = meaning(&open(MANOR), "#", wall("brick"));
    scenario = edited(
        &scenario,
        Edit::Grid(GridSettings { round: true, bodies_dampen: true, ..scenario.grid.clone() }),
    );
    for path in
        [[[1024, -1000], [1024, -1240]], [[2000, -1300], [2500, -1420]], [[3072, -1600], [3740, -1600]]]
    {
        scenario = edited(&scenario, Edit::Wall(path.map(|[x, y]| Point::units(x, y)).into()));
    }
    let mut grid = exported(&scenario);
    assert!(
        !grid.level().objects.is_empty() && grid.level().tiles.iter().any(|tile| tile.sides != [None; 4])
    );
    assert!(compare(&scenario, &mut grid, 17) > 200);
}

#[test]
fn a_door_set_to_floor_is_the_sandboxs_open_door() {
    let mut scenario = open("#########\n#..=..g.#\n#..+....#\n#..#..g.#\n#########");
    let mut grid = exported(&scenario);
    let door = scenario.map.sector_ids().find(|&sector| scenario.map[sector].heights().is_shut()).unwrap();
    scenario.script.push(Cue { time: Time::ZERO, action: Action::Open(door) });
    for thing in &mut std::sync::Arc::make_mut(&mut scenario.map).things {
        thing.guard.as_mut().unwrap().reaction = noisebox_map::Reaction::Ignore;
    }
    assert!(grid.tile([3, 2]).unwrap().door);
    grid.set([3, 2], '.').unwrap();
    assert!(compare(&scenario, &mut grid, 1) > 50);
}

#[test]
fn a_stone_core_stops_what_its_glass_faces_would_pass() {
    let mut grid = exported(&open("#########\n#.=#=..g#\n#########"));
    assert_eq!(grid.hear([1, 1], 20, &grid.guards()).unwrap()[0].level.to_f64(), 0.0);
}
