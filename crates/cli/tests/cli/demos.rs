//! Guards `trace`, and `run` with a demo: what they print, and what they refuse.

use noisebox_test_inputs::iwad;

use crate::commands::{answer, file, run, text};

pub const DEMOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/reference/demos");

/// A demo of Doom 1.9 on skill 4, in which the player stands and holds these buttons.
fn demo(map: u8, tics: usize, buttons: u8) -> Vec<u8> {
    [&[109, 3, 1, map, 0, 0, 0, 0, 0, 1, 0, 0, 0], &*[0, 0, 0, buttons].repeat(tics), &[0x80]].concat()
}

fn wad() -> String {
    format!("{DEMOS}/wads/lines-1.wad")
}

#[test]
fn a_trace_has_a_header_a_row_for_the_start_and_one_for_each_tic() {
    let trace = text(&["trace", &wad(), "--demo", &file("three.lmp", demo(1, 3, 0))]);
    let tics: Vec<_> = trace.lines().map(|row| row.split(',').next().unwrap()).collect();
    assert_eq!(tics, ["tic", "0", "1", "2", "3"]);
}

#[test]
fn a_demo_that_cannot_play_is_refused_by_name() {
    let changed = |place: usize, byte| {
        let mut demo = demo(1, 3, 0);
        demo[place] = byte;
        demo
    };
    let cases = [
        (changed(10, 1), "multiplayer"),
        (changed(0, 106), "version 106"),
        (changed(0, 77), "no known version"),
        (changed(3, 99), "MAP99"),
        (vec![109, 3], "ends in the middle"),
    ];
    for (bytes, words) in cases {
        let output = run(&["trace", &wad(), "--demo", &file("refused.lmp", bytes)]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_patch_beside_the_wad_changes_the_game() {
    let (demo, patch) =
        (file("firing.lmp", demo(1, 30, 1)), file("empty.deh", "Misc 0\nInitial Bullets = 0\n"));
    let alerts = |more: &[&str]| {
        let events = answer(&[&["run", &wad(), "--demo", &demo], more].concat());
        events["events"].as_array().unwrap().iter().any(|event| event["kind"] == "alert")
    };
    assert!(alerts(&[]));
    assert!(!alerts(&["--deh", &patch]));
}

#[test]
#[ignore = "needs Freedoom"]
fn a_demo_lump_of_freedoom_is_found_by_name() {
    let trace = text(&["trace", iwad("freedoom1.wad").to_str().unwrap(), "--demo", "DEMO1"]);
    assert!(trace.lines().count() > 100);
}
