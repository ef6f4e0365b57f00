//! Guards against leaks on other people's geometry: a sector of a real map, walled in, must keep its sound.

use std::collections::BTreeMap;
use std::path::PathBuf;

use noisebox_map::{Fixed, Map, Point, Space};
use noisebox_scenario::GridSettings;
use noisebox_test_inputs::{community_files, iwad};
use noisebox_wad::{File, Game};

use crate::rig::*;

/// Walls in the sectors of some things, one at a time, and shouts there. Returns how many.
fn seal_and_shout(map: &Map, name: &str) -> usize {
    let (space, mut sealed) = (Space::new(map), 0);
    for (index, thing) in map.things.iter().enumerate().step_by(map.things.len() / 6 + 1) {
        let Some(sector) = space.sector_containing(map, thing.at) else { continue };
        let mut border = space.lines_of(sector).to_vec();
        border.retain(|&line| map[line].back != Some(map[line].front));
        let rings: Vec<_> = border.iter().map(|&line| map.ends(line)).collect();
        let mut ends = BTreeMap::<Point, u32>::new();
        rings.iter().flatten().for_each(|&end| *ends.entry(end).or_default() += 1);
        let is_closed = ends.values().all(|count| count % 2 == 0);
        let is_clear = rings.iter().all(|&ends| thing.at.distance_to_segment(ends) > 0.0);
        if !is_closed || !is_clear || !is_within(&rings, thing.at.to_f64()) {
            continue;
        }

        // Everything else is curtain, so that only the walls themselves can hold the sound.
        let mut map = map.clone();
        for line in border {
            (map[line].two_sided, map[line].material) =
                (Some(false), ["rock", "padding"][index % 2].to_owned());
        }
        let (square, flat) = ([32, 16, 64, 23, 48][sealed % 5], sealed % 4 == 3);
        let mut acoustics =
            lay(&map, &GridSettings { square, flat, material: "curtain".to_owned(), ..Default::default() });
        if acoustics.emit(thing.at, map[sector].floor + Fixed::units(32), 20, 0).is_ok() {
            play_out(&mut acoustics);
            let leak = reached(&acoustics).into_iter().find(|&centre| !is_within(&rings, centre));
            assert_eq!(leak, None, "{name}: sector {sector} leaks at square size {square}");
            sealed += 1;
        }
    }
    sealed
}

fn check(paths: impl Iterator<Item = PathBuf>) {
    let mut sealed = 0;
    for path in paths {
        let file = File::open(std::fs::read(&path).unwrap()).unwrap();
        for name in file.maps().into_iter().map(|summary| summary.name) {
            sealed += seal_and_shout(&file.map(&name, Game::Doom).unwrap().map, &format!("{path:?} {name}"));
        }
    }
    println!("{sealed} sealed sectors kept their sound");
    assert!(sealed > 0);
}

#[test]
#[ignore = "needs Freedoom"]
fn no_sealed_sector_of_freedoom_leaks() {
    check([iwad("freedoom2.wad")].into_iter());
}

#[test]
#[ignore = "needs $NOISEBOX_MAPS"]
fn no_sealed_sector_of_a_community_map_leaks() {
    check(community_files(&["wad", "zip", "pk3"]).into_iter());
}
