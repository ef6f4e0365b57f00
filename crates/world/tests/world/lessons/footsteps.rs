//! The lessons on Counter-Strike's footsteps.

use noisebox_editor::edit::Edit;
use noisebox_events::{Waking, What};
use noisebox_map::{Run, Technique};
use noisebox_scenario::WakeBy;

use super::lesson::{Lesson, Played, assert_near, lesson};

fn running(lesson: &Lesson, runner: u32, change: impl FnOnce(&mut Run)) -> Lesson {
    lesson.with_thing(runner, |thing| change(thing.runs.as_mut().unwrap()))
}

/// A runner's sound calls: the millisecond, the volume, and whether it was dropped.
fn calls(played: &Played, runner: u32) -> Vec<(i32, f32, bool)> {
    let calls = played.about(runner).filter_map(|(time, what)| match what {
        What::Footstep { sound, .. } => Some(((time * 1000.0).round() as i32, sound.volume, sound.dropped)),
        _ => None,
    });
    calls.collect()
}

/// The milliseconds between its first few steps.
fn gaps(played: &Played, runner: u32) -> Vec<i32> {
    calls(played, runner).windows(2).map(|pair| pair[1].0 - pair[0].0).take(6).collect()
}

#[test]
fn running_steps_every_300_ms_and_walking_is_silent() {
    let lesson = lesson("run-and-walk");
    assert_eq!((lesson.play().who("footstep"), gaps(&lesson.play(), 0)), (vec![0], vec![300; 6]));
    assert_near(lesson.speed(0, 1.0, 3.0), 250.0, 1.0);
    assert_near(lesson.speed(1, 1.0, 3.0), 130.0, 1.0);

    let zoomed = running(&lesson, 0, |run| run.weapon = "awp-zoomed".into());
    assert_near(zoomed.speed(0, 1.0, 3.0), 150.0, 1.0);
    assert!(zoomed.play().who("footstep").is_empty());
}

#[test]
fn a_step_carries_about_1250_units_in_every_footstep_lesson() {
    for name in ["run-and-walk", "double-duck", "fog", "sneaking"] {
        let is_plain = |what: &What| matches!(what, What::Footstep { sound, .. } if sound.volume == 0.5 && !sound.dropped);
        let step = lesson(name).play_to(3.0).events.into_iter().find(|event| is_plain(&event.what)).unwrap();
        let world = lesson(name).play_to(step.time.seconds()).world;
        // As it starts, since the runner's own body takes a share.
        // On the border of two squares, it may have started in either.
        let around = [-1, 1].map(|by| step.subject.at.unwrap() + noisebox_map::Point::units(0, by));
        let parts = around.into_iter().flat_map(|at| world.acoustics().probe(at, None).unwrap().parts);
        let level = parts.filter(|part| part.tag == step.id.0).map(|part| part.level).fold(0.0, f64::max);
        let grid = &world.scenario().grid;
        assert_near(level / grid.loss * f64::from(grid.square), 1250.0, 40.0);
    }
}

#[test]
fn double_ducks_sound_sooner_than_steps_and_a_held_duck_is_silent() {
    let lesson = lesson("double-duck");
    let played = lesson.play();
    assert_eq!(played.who("footstep"), [0, 1]);
    assert_eq!((gaps(&played, 0), gaps(&played, 1)), (vec![300; 6], vec![220; 6]));
    let changed = running(&lesson, 0, |run| run.technique = Technique::DoubleDuck);
    assert_eq!(gaps(&changed.play(), 0), [220; 6]);
}

#[test]
fn fog_1_drops_the_landing_and_more_fog_parts_the_sounds_and_costs_speed() {
    let lesson = lesson("fog");
    let played = lesson.play_to(3.5);
    for (runner, gap) in [(0, 0), (1, 10), (2, 20)] {
        // The first two calls are the jump that ends the run-up.
        let calls = calls(&played, runner);
        assert!(calls.len() >= 10);
        for [landing, jump] in calls[2..].as_chunks().0 {
            assert_eq!((landing.1, landing.2), (0.5, gap == 0));
            assert_eq!(*jump, (landing.0 + gap, 1.0, false));
        }
    }
    let [first, second, third] = [0, 1, 2].map(|runner| played.moved(runner)[0]);
    assert!(first > second && second > third);
    assert_near(running(&lesson, 2, |run| run.fog = vec![1]).play_to(3.5).moved(2)[0], first, 0.1);
}

#[test]
fn a_walker_gets_past_a_guard_that_hears_a_runner() {
    let lesson = lesson("sneaking");
    let played = lesson.play();
    assert_eq!(played.who("woke"), [1]);
    let (time, why) = played.waking(1);
    assert!(why == Waking::Grid && time < 0.8);
    assert!(played.moved(2)[0] > 600.0);
    assert!(lesson.woken_by(WakeBy::Flood).play().who("woke").is_empty());
}

#[test]
fn each_surface_has_its_volume_and_wading_its_own_pace() {
    let played = lesson("surfaces").play();
    assert_eq!([0, 1, 2, 3].map(|runner| calls(&played, runner)[0].1), [0.5, 0.55, 0.7, 0.65]);
    assert_eq!(gaps(&played, 2), [300; 6]);
    assert_eq!(gaps(&played, 3)[..3], [600, 600, 1200]);
}

#[test]
fn steps_are_quieter_on_a_ladder_and_quietest_ducked() {
    let volumes = |lesson: &Lesson| {
        let mut volumes: Vec<_> =
            calls(&lesson.play(), 0).iter().map(|call| (call.1 * 1000.0).round() as i32).collect();
        volumes.dedup();
        volumes
    };
    let lesson = lesson("ladder-and-duck");
    assert_eq!(volumes(&lesson), [500, 350, 500, 175]);
    assert_eq!(gaps(&lesson.play(), 0)[..5], [300, 300, 300, 450, 450]);
    assert_eq!(volumes(&lesson.with(Edit::ClearScript)), [500, 350, 500]);
}
