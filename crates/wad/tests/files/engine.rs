//! Guards that a real engine plays what is exported. A demo walks east; dsda-doom reports the level only if
//! the player crosses the exit line, which needs the blockmap, and counts the secret only if its nodes put
//! the player in that sector.

use std::fs;
use std::path::Path;
use std::process::Command;

use noisebox_map::{Fixed, Map};
use noisebox_test_inputs::{dsda_doom, iwad};
use noisebox_wad::Game;

use crate::support::{Lumps, rooms, wall_off};

/// The level's statistics, if the player left it.
fn play(engine: &Path, iwad: &Path, name: &str, lumps: &Lumps) -> Option<String> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("engine-{}-{name}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    // Version 1.9, skill 3, MAP01, one player; then 200 tics of walking forward.
    let demo = [&[109, 2, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0][..], &[25, 0, 0, 0].repeat(200), &[0x80]].concat();
    fs::write(folder.join("walk.lmp"), demo).unwrap();
    fs::write(folder.join("map.wad"), lumps.wad()).unwrap();
    let output = Command::new(engine)
        .current_dir(&folder)
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .envs([("HOME", &folder), ("XDG_DATA_HOME", &folder)])
        .arg("-iwad")
        .arg(iwad)
        .args(["-file", "map.wad", "-fastdemo", "walk.lmp", "-levelstat", "-nosound", "-nodraw"])
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(log.contains("Timed 200 gametics") && !log.contains("not found"), "{name}: {log}");
    let statistics = fs::read_to_string(folder.join("levelstat.txt")).ok();
    fs::remove_dir_all(folder).unwrap();
    statistics
}

/// A line that opens a door, the door, a secret up a step, and the exit line.
fn course() -> Map {
    let mut map = rooms(6);
    (map.lines[3].special, map.lines[3].tag) = (2, 1);
    (map.sectors[2].ceiling, map.sectors[2].tag) = (Fixed::ZERO, 1);
    (map.sectors[3].floor, map.sectors[3].special) = (Fixed::units(16), 9);
    map.lines[15].special = 52;
    map
}

#[test]
#[ignore = "needs dsda-doom and Freedoom"]
fn dsda_doom_with_freedoom_plays_an_exported_map_to_its_exit() {
    let (engine, iwad) = (dsda_doom(), iwad("freedoom2.wad"));
    let play = |name, lumps: &Lumps| play(&engine, &iwad, name, lumps);
    let mut lumps = Lumps::of(&course(), Game::Doom);
    let statistics = play("course", &lumps).expect("the player should reach the exit");
    assert!(statistics.starts_with("MAP01") && statistics.contains("S: 1/1"), "{statistics}");

    let mut walled = course();
    wall_off(&mut walled, 12);
    assert_eq!(play("walled", &Lumps::of(&walled, Game::Doom)), None);

    // The run must be able to tell bad nodes from good ones.
    lumps.lump("NODES").chunks_mut(28).for_each(|node| node[24..].rotate_left(2));
    assert!(play("bad-nodes", &lumps).is_none_or(|statistics| statistics.contains("S: 0/1")));
}
