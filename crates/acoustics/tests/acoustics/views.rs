//! Guards the views, and that a pasted text grid runs as the text does.

use std::path::Path;

use noisebox_acoustics::{Acoustics, GridView, GridWindow, ProbePart, from_text};
use noisebox_map::{Fixed, Point};

use crate::rig::*;

/// A text's map with its emitters sounded, tagged by their numbers.
fn pasted(text: &str) -> Acoustics {
    let (map, settings) = from_text(text).unwrap();
    map.validate().unwrap();
    let mut acoustics = lay(&map, &settings);
    for (thing, tag) in map.things.iter().zip(0..) {
        acoustics.emit(thing.at, thing.z, thing.emits.as_ref().unwrap().volume, tag).unwrap();
    }
    acoustics
}

#[test]
fn every_reference_file_runs_the_same_as_a_map() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/reference/grid");
    let paths: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let recording = std::fs::read_to_string(&path).unwrap();
        let mut acoustics = pasted(&recording);
        for (step, expected) in recording.split(">\n").enumerate() {
            assert_eq!(acoustics.text(None, acoustics.frame().whole()), expected, "{path:?}, step {step}");
            acoustics.step();
        }
    }
}

#[test]
fn every_pattern_of_rock_round_a_sound_runs_the_same_as_a_map() {
    for pattern in 0..1 << 11 {
        let square = |at: u32| if pattern >> at & 1 == 1 { "X" } else { "0" };
        let row = |places: std::ops::Range<u32>| places.map(square).collect::<String>();
        let flat = format!("{}\n{}5{}\n{}\n", row(0..4), row(4..5), row(5..7), row(7..11));
        let stacked =
            format!("{}\n{}5{}\n\n{}\n{}\n", row(0..3), row(3..4), row(4..5), row(5..8), row(8..11));
        for text in [flat, stacked] {
            let mut acoustics = pasted(&text);
            for expected in noisebox_grid::text::frames(&text).unwrap().take(5) {
                assert_eq!(acoustics.text(None, acoustics.frame().whole()), expected, "{text}");
                acoustics.step();
            }
        }
    }
}

#[test]
fn a_text_too_large_for_a_map_is_refused() {
    let error = from_text(&"0".repeat(1001)).unwrap_err();
    assert_eq!(error.to_string(), "the grid has 1001 columns; the limit is 1000");
}

#[test]
fn a_plan_shows_one_level_or_the_loudest_in_each_column_now_or_so_far() {
    let mut acoustics = pasted("00\n30\n\n05\n20");
    let plan = |acoustics: &Acoustics, level, so_far| {
        let mut levels = vec![9];
        acoustics.levels(GridView { level, so_far }, acoustics.frame().whole(), &mut levels);
        levels
    };
    assert_eq!(plan(&acoustics, Some(1), false), [2, 0, 0, 5]);
    assert_eq!(plan(&acoustics, None, false), [3, 0, 0, 5]);
    play_out(&mut acoustics);
    assert_eq!(plan(&acoustics, None, false), [0; 4]);
    assert_eq!(plan(&acoustics, Some(0), true), [5, 7, 7, 7]);
}

#[test]
fn a_side_cut_shows_the_cube_and_what_is_solid() {
    let mut acoustics = pasted("000X\n\n0400\n\n0000");
    acoustics.step();
    let (mut bytes, whole) = (Vec::new(), acoustics.frame().whole());
    acoustics.cut(false, whole, &mut bytes);
    assert_eq!(bytes, [3, 3, 3, Acoustics::SOLID, 3, 0, 3, 0, 3, 3, 3, 0]);
    acoustics.solids(0, GridWindow { column: -1, columns: 5, ..whole }, &mut bytes);
    assert_eq!(bytes, [Acoustics::SOLID, 0, 0, 0, Acoustics::SOLID]);
}

#[test]
fn a_probe_lists_each_sounds_front_and_echoes() {
    let mut acoustics = pasted("XXX\n309\nXXX");
    acoustics.step();
    let part = |tag, level| ProbePart { tag, echo: false, count: 1, level };
    assert_eq!(acoustics.probe(Point::units(96, 96), None).unwrap().parts, [part(1, 8.0), part(0, 2.0)]);
    let echoes = |tag, level| ProbePart { echo: true, count: 2, ..part(tag, level) };
    let probe = acoustics.probe(Point::units(160, 96), Some(0)).unwrap();
    assert_eq!((probe.level, probe.parts), (20.0, vec![echoes(1, 16.0), echoes(0, 4.0)]));
}

#[test]
fn absurd_windows_and_levels_give_nothing() {
    let acoustics = pasted("5");
    for (column, columns, level) in
        [(i32::MAX, 5, 0), (i32::MIN, u32::MAX, 0), (0, 0, 0), (i32::MIN, 0, 0), (0, 1, i32::MIN)]
    {
        let (window, mut bytes) = (GridWindow { column, row: column, columns, rows: columns }, Vec::new());
        acoustics.levels(GridView { level: Some(level), so_far: false }, window, &mut bytes);
        assert!(bytes.iter().all(|&level| level == 0));
        assert!(acoustics.text(Some(level), window).chars().all(|square| "X\n".contains(square)));
    }
    assert_eq!(acoustics.probe(Point::new(Fixed::MIN, Fixed::MAX), Some(i32::MAX)), None);
}
