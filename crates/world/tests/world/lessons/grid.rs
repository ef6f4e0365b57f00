//! The lessons on the sound grid.

use std::fs;

use noisebox_acoustics::{GridView, GridWindow};
use noisebox_analysis::Selection;
use noisebox_editor::edit::Edit;
use noisebox_events::{EarState, What};
use noisebox_scenario::Paint;
use noisebox_world::World;

use super::lesson::{Lesson, in_repository, lesson, point};

/// The grid in the text notation, for a lesson that takes one step a second.
fn frame(lesson: &Lesson, step: usize) -> String {
    let world = lesson.play_to(step as f64 + 0.5).world;
    world.acoustics().text(None, world.acoustics().frame().whole()).trim().to_owned()
}

#[track_caller]
fn assert_shows(lesson: &Lesson, diagram: &str) {
    let reference =
        fs::read_to_string(in_repository(&format!("tests/reference/grid/proposal-{diagram}.txt")));
    for (step, expected) in reference.unwrap().split('>').enumerate() {
        assert_eq!(frame(lesson, step), expected.trim(), "step {step}");
    }
}

/// The loudest that each square of a block has been, from its south-west corner in map units.
fn loudest(lesson: &Lesson, corner: [i32; 2], [columns, rows]: [u32; 2]) -> Vec<u8> {
    let world = lesson.play().world;
    let first = world.acoustics().probe(point(corner), None).unwrap();
    let window = GridWindow { column: first.column, row: first.row, columns, rows };
    let mut levels = Vec::new();
    world.acoustics().levels(GridView { level: None, so_far: true }, window, &mut levels);
    levels
}

#[test]
fn spread_is_the_first_diagram() {
    let lesson = lesson("spread");
    assert_shows(&lesson, "spread");
    let steeper = lesson.with_grid(|grid| grid.loss = 3.0);
    assert!(frame(&steeper, 1).contains("04440") && frame(&steeper, 2).starts_with("11111"));
}

#[test]
fn interference_is_the_second_diagram() {
    let lesson = lesson("interference");
    assert_shows(&lesson, "interference");
    let added = lesson.acting(1.2, r#"{"noise": {"at": [80, 80], "volume": 15}}"#);
    assert!(frame(&added, 1).contains("11i22"), "3 and 15 make 18");
}

#[test]
fn echo_room_is_the_third_diagram() {
    let lesson = lesson("echo-room");
    assert_shows(&lesson, "echo-room");
    assert_eq!(frame(&lesson.with_grid(|grid| grid.echo = false), 1), "XXXXX\n10100\n11322\n00202\nXXXXX");
}

#[test]
fn echo_corridor_is_the_fourth_diagram() {
    let lesson = lesson("echo-corridor");
    assert_shows(&lesson, "echo-corridor");
    assert!(frame(&lesson.with_grid(|grid| grid.echo = false), 1).contains("0020200"));
}

#[test]
fn a_sound_goes_round_a_corner_and_through_wood() {
    let lesson = lesson("round-a-corner");
    assert_eq!(lesson.play().who("noticed"), [1]);
    assert!(loudest(&lesson, [272, 304], [1, 1])[0] > 0, "a little gets all the way round");
    assert_eq!(lesson.with_grid(|grid| grid.material = "wood".into()).play().who("noticed"), [1, 2]);
}

#[test]
fn upstairs_the_sound_comes_from_the_hole() {
    let lesson = lesson("z-levels");
    assert_eq!(lesson.0.view.z_level, Some(2));
    let first_step = |at, level| {
        (0..20).find(|&step| {
            let world = lesson.play_to(f64::from(step) / 5.0 + 0.1).world;
            world.acoustics().probe(point(at), Some(level)).unwrap().level > 0.0
        })
    };
    let (source, hole) = ([144, 176], [336, 176]);
    assert_eq!(
        [first_step(source, 0), first_step(hole, 2), first_step(source, 2)],
        [Some(1), Some(8), Some(13)]
    );
}

#[test]
fn padding_keeps_sound_out_of_a_booth_and_in() {
    let lesson = lesson("sound-proof-room");
    assert_eq!(lesson.play().who("noticed"), [1]);
    assert_eq!(loudest(&lesson, [464, 112], [5, 5]), [0; 25]);
    let inside = lesson.with_thing(0, |emitter| emitter.at = point([490, 140]));
    assert_eq!(inside.play().who("noticed"), [2]);
    assert_eq!(loudest(&inside, [16, 16], [14, 11]), [0; 154]);
}

#[test]
fn only_the_amplified_sound_is_heard_and_it_is_amplified_once() {
    let lesson = lesson("amplifier");
    assert_eq!(lesson.play().who("noticed"), [3]);
    let second =
        Paint { from: point([256, 128]), to: point([288, 224]), amplification: 100, ..Paint::default() };
    let lane = |lesson: &Lesson| loudest(lesson, [16, 144], [17, 3]);
    assert_eq!(lane(&lesson.with(Edit::Paint(second))), lane(&lesson));
}

#[test]
fn bare_ears_dull_deafen_and_burst_while_padding_and_distance_protect() {
    let lesson = lesson("burst-eardrums");
    let played = lesson.play();
    assert_eq!(played.who("ears-changed"), [1]);
    let states = played.about(1).filter_map(|(_, what)| match what {
        What::EarsChanged { state, .. } => Some(*state),
        _ => None,
    });
    assert_eq!(states.collect::<Vec<_>>(), [EarState::Dulled, EarState::Deaf, EarState::Burst]);
    let padded = lesson.with_thing(1, |bare| bare.body.as_mut().unwrap().ear_protection = "padding".into());
    assert!(padded.play().who("ears-changed").is_empty());
}

#[test]
fn in_the_first_scene_each_thing_to_try_changes_who_hears() {
    let hearers = |lesson: &Lesson| {
        let mut who = lesson.play_to(8.0).who("noticed");
        who.sort_unstable();
        who.dedup();
        who
    };
    let scene = lesson("sound");
    assert_eq!(hearers(&scene), [1]);
    let without_dampener = Selection { paint: vec![0], ..Selection::default() };
    assert_eq!(hearers(&scene.with(Edit::Delete(without_dampener))), [1, 2]);
    assert_eq!(hearers(&scene.with(Edit::Wall([[424, 328], [424, 456]].map(point).into()))), [0; 0]);
    assert!(hearers(&scene.acting(1.0, r#"{"fire": {}}"#)).contains(&3));
    assert!(scene.play_to(60.0).all("ears-changed").is_empty());
}

#[test]
fn an_echo_leaves_the_rock_at_the_angle_at_which_it_came() {
    let lesson = lesson("echo-angle");
    let silent = lesson.with_grid(|grid| grid.echo = false);
    // The squares that only echoes have reached, by column and row.
    let echoes = |lesson: &Lesson, silent: &Lesson, time| -> Vec<[i32; 2]> {
        let [with, without] = [lesson, silent].map(|lesson| lesson.play_to(time).world);
        let squares = (0..15).flat_map(|column| (1..8).map(move |row| [column, row]));
        let level = |world: &World, square: [i32; 2]| {
            world.acoustics().probe(point(square.map(|along| along * 32 + 16)), None).unwrap().level
        };
        squares.filter(|&square| level(&with, square) > level(&without, square)).collect()
    };
    assert_eq!(echoes(&lesson, &silent, 2.7), [[7, 1], [9, 1]]);
    assert_eq!(echoes(&lesson, &silent, 4.2), [[7, 4], [12, 4]]);

    let from_the_right =
        |lesson: &Lesson| lesson.with(Edit::ClearScript).acting(0.0, r#"{"noise": {"at": [368, 176]}}"#);
    assert_eq!(echoes(&from_the_right(&lesson), &from_the_right(&silent), 4.2), [[2, 4], [7, 4]]);
}

#[test]
fn a_larger_body_dampens_more_and_a_carried_item_most() {
    let peaks = |lesson: &Lesson| -> Vec<f64> {
        let world = lesson.play().world;
        world
            .acoustics()
            .meters()
            .take(4)
            .map(|meter| meter.peak.map_or(0.0, |peak| peak.level.to_f64()))
            .collect()
    };
    let lesson = lesson("bodies");
    let [empty, barrel, demon, item] = peaks(&lesson)[..] else { panic!("four lanes") };
    assert!(empty - barrel > 0.2 && empty - demon > 3.0 * (empty - barrel));
    assert!(item < 0.5);

    let amplified = lesson.with_thing(10, |carrier| {
        let body = carrier.body.as_mut().unwrap();
        (body.dampening, body.amplification) = (0, 60);
    });
    assert!(peaks(&amplified)[3] > empty);
}
