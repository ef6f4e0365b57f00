//! Demos, DeHackEd patches and the lumps that change play, each tried on one small map.

use noisebox_demo::{Load, Playtest, Recording};
use noisebox_wad::File;

use crate::{play, play_file, wad_of};

/// It has monsters, a boss, pickups, a lift, a floor and an exit behind the player.
const ARENA: &[u8] = include_bytes!("../seeds/arena.udmf");

/// The map as E1M1, MAP01 and MAP02, with these other lumps.
fn arena(others: &[(&str, &[u8])]) -> File {
    let maps = ["MAP01", "MAP02", "E1M1"].map(|name| [(name, &b""[..]), ("TEXTMAP", ARENA), ("ENDMAP", b"")]);
    File::open(wad_of(&[maps.as_flattened(), others].concat())).expect("the arena opens")
}

fn play_demo(load: &Load, mut recording: Recording) {
    recording.map = 1;
    recording.episode = recording.episode.min(1);
    let Ok(playtest) = Playtest::new(load, &recording) else { return };
    let last = playtest.scenarios.into_iter().next_back().expect("a playtest has a scenario");
    noisebox_demo::trace(&last).take(50).for_each(drop);
    play(last, 10);
}

pub fn demo(bytes: &[u8]) {
    let Ok(recording) = Recording::read(bytes) else { return };
    play_demo(&Load { files: vec![&arena(&[])], ..Load::default() }, recording);
}

/// Under Doom's rules or MBF21's, by the patch's length.
pub fn dehacked(patch: &[u8]) {
    let file = arena(&[("COMPLVL", if patch.len().is_multiple_of(4) { b"vanilla" } else { b"mbf21" })]);
    play_file(&file, &Load { files: vec![&file], patches: vec![patch], ..Load::default() });
}

/// The parts between form feeds are the lumps, in turn. A demo walks to the exit, so that the next map is looked up.
pub fn game_lumps(bytes: &[u8]) {
    let names = ["UMAPINFO", "OPTIONS", "COMPLVL", "GAMEINFO", "MAPINFO", "TEXTURE1"];
    let file = arena(&Vec::from_iter(names.into_iter().zip(bytes.split(|&byte| byte == 0x0c))));
    let load = Load { files: vec![&file], ..Load::default() };
    play_file(&file, &load);
    let header = [109, 3, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0];
    let commands = [[206, 0, 0, 0], [206, 0, 0, 2]].repeat(40);
    play_demo(
        &load,
        Recording::read(&[&header, commands.as_flattened()].concat()).expect("the demo is sound"),
    );
}
