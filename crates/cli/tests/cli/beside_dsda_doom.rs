//! Guards what no recording covers: a recorded demo is given another option or a patch, and the player must
//! take the same path as in dsda-doom.

use std::path::Path;
use std::process::Command;

use noisebox_test_inputs::{dsda_doom, iwad};

use crate::commands::{file, text};
use crate::demos::DEMOS;

/// Where an MBF demo's header has the option `comp_model`.
const COMP_MODEL: usize = 46;

/// The player's x, y, z and angle at each tic from 1, in dsda-doom and in noisebox.
fn paths(wad: &str, demo: &[u8], patch: &str) -> [Vec<[i32; 4]>; 2] {
    let (iwad, wad) = (iwad("freedoom2.wad"), format!("{DEMOS}/wads/{wad}.wad"));
    let (iwad, folder) = (iwad.to_str().unwrap(), Path::new(env!("CARGO_TARGET_TMPDIR")));
    let (demo, patch) = (file("variant.lmp", demo), file("variant.deh", format!("{patch}\n\n")));
    let output = Command::new(dsda_doom())
        .current_dir(folder)
        .env("SDL_VIDEODRIVER", "dummy")
        .envs([("HOME", folder), ("XDG_DATA_HOME", folder)])
        .args(["-iwad", iwad, "-file", &wad, "-deh", &patch, "-fastdemo", &demo])
        .args(["-nosound", "-nodraw", "-export_ghost", "variant"])
        .output()
        .unwrap();
    let ghost = std::fs::read(folder.join("variant.gst")).unwrap_or_else(|_| panic!("{output:?}"));
    std::fs::remove_file(folder.join("variant.gst")).unwrap();
    // After a header of two numbers, each tic has nine.
    let numbers: Vec<_> = ghost.as_chunks().0.iter().map(|&bytes| i32::from_le_bytes(bytes)).collect();
    let theirs: Vec<_> = numbers[2..].chunks(9).map(|tic| [tic[0], tic[1], tic[2], tic[3]]).collect();

    let trace = text(&["trace", &wad, "--iwad", iwad, "--demo", &demo, "--deh", &patch]);
    let place = |row: &str| {
        let columns: Vec<_> = row.split(',').collect();
        [2, 3, 4, 5].map(|column| columns[column].parse::<i64>().unwrap() as i32)
    };
    let ours = trace.lines().skip(2).take(theirs.len()).map(place).collect();
    [theirs, ours]
}

#[test]
#[ignore = "needs dsda-doom and Freedoom"]
fn dsda_doom_with_freedoom_agrees_on_options_and_patches() {
    let read = |name: &str| std::fs::read(format!("{DEMOS}/{name}.lmp")).unwrap();
    let mut by_texture = read("generalized/gen-6687-ride-cl11");
    by_texture[COMP_MODEL] = 1;
    let cases = [
        ("generalized-2", by_texture, ""),
        ("lines-2", read("line/line-097-ride-cl2"), "Thing 42\nID # = -1\n\nThing 44\nID # = 14\nBits = 24"),
        ("items", read("movement/running-cl2"), "Thing 1\nBits = 33561606"),
        ("arenas", read("arena/imp-fight-cl21"), "Thing 12\nSpeed=20"),
        ("arenas", read("arena/imp-fight-cl21"), "Thing 12\nSpeed = 20"),
        ("arenas", read("arena/imp-fight-cl21"), "[CODEPTR]\nFRAME 454 = A_CyberAttack"),
    ];
    for (wad, demo, patch) in cases {
        let [theirs, ours] = paths(wad, &demo, patch);
        assert!(theirs.len() > 100 && theirs.len() == ours.len(), "{wad}: {patch}");
        assert_eq!(theirs.iter().zip(&ours).position(|(a, b)| a != b), None, "{wad}: {patch}");
    }
}
