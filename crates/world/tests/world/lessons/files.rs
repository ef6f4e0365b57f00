//! What holds for every lesson's file, and for the example in the format's manual.

use std::fs;

use noisebox_world::{Scenario, Time};

use super::lesson::{Lesson, in_repository, lesson};

fn files(folder: &str, extension: &str) -> impl Iterator<Item = (String, String)> {
    fs::read_dir(in_repository(folder)).unwrap().filter_map(move |entry| {
        let path = entry.unwrap().path();
        let name = path.file_name()?.to_str()?.strip_suffix(extension)?;
        Some((name.to_owned(), fs::read_to_string(&path).unwrap()))
    })
}

fn names() -> Vec<String> {
    let names: Vec<_> = files("web/lessons", ".json").map(|(name, _)| name).collect();
    assert!(names.len() >= 38, "a lesson's name is in people's links, and is never withdrawn");
    names
}

#[test]
fn every_link_fits_in_2000_characters_with_a_60_character_site() {
    for name in names() {
        let length = 60 + "#s=".len() + lesson(&name).0.to_link().len();
        assert!(length <= 2000, "{name}: {length}");
    }
}

#[test]
fn every_lesson_has_a_test_and_a_place_in_the_gallery() {
    let tests: String = files("crates/world/tests/world/lessons", ".rs").map(|(_, text)| text).collect();
    let catalogue = fs::read_to_string(in_repository("web/lessons/catalogue.ts")).unwrap();
    for name in names() {
        assert!(tests.contains(&format!("lesson(\"{name}\")")), "{name} has no test");
        let row = format!("[\"{name}\", \"{}\",", lesson(&name).0.title);
        assert!(catalogue.contains(&row), "the catalogue lacks {row}");
    }
}

#[test]
fn every_lesson_loops_credits_its_source_and_has_something_to_try() {
    let articles = [
        "“Sound propagation”",
        "“Projectiles triggering linedefs”",
        "“Carrying sector”",
        "“The proposed general principles of sound”",
        "“Bhop sound”",
    ];
    for name in names() {
        let Scenario { caption, exercise, view, .. } = &lesson(&name).0;
        // The first scene keeps sounding, and a loop would cut its waves.
        assert!(name == "sound" || view.repeat > Time::ZERO, "{name}");
        assert!(
            ["opening", "sound"].contains(&&*name) || articles.iter().any(|title| caption.contains(title)),
            "{name}"
        );
        assert!(!exercise.is_empty(), "{name}");
        assert!(lesson(&name).play().all("action-failed").is_empty(), "{name}");
    }
}

#[test]
fn every_lesson_is_told_in_two_to_five_steps_that_ask_for_no_tool() {
    for name in names() {
        let lesson = lesson(&name);
        let Scenario { caption, steps, view, .. } = &lesson.0;
        assert!((2..=5).contains(&steps.len()), "{name}");
        assert!(steps.is_sorted_by_key(|step| step.time), "{name}");
        for step in steps {
            assert!(view.repeat == Time::ZERO || step.time < view.repeat, "{name}");
            let world = lesson.play_to(step.time.seconds()).world;
            assert!(step.highlight.things.iter().all(|&id| world.level().thing(id).is_some()), "{name}");
        }
        for text in steps.iter().map(|step| &step.caption).chain([caption]) {
            let asks =
                ["try:", "select", "click", "drag"].iter().any(|word| text.to_lowercase().contains(word));
            assert!(!text.is_empty() && !asks, "{name}: {text}");
        }
    }
}

#[test]
fn the_manuals_example_wakes_its_imp_through_one_block_line() {
    let manual = fs::read_to_string(in_repository("docs/scenario-format.md")).unwrap();
    let example = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let played = Lesson(Scenario::read(example).unwrap()).play();
    assert_eq!(played.who("woke"), [1]);
    assert!(played.all("alert")[0].describe().contains("1 more behind one block line"));
}
