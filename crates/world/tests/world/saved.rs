//! Guards that files and links saved by released versions open whole, and mean what they meant.
//!
//! Nothing in `tests/saved` may be edited. A new format version adds a folder beside the old ones.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use noisebox_world::Scenario;
use serde_json::Value;

use crate::support::{played, seconds};

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/saved/1")
}

fn text(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// Each saved scenario that has a link and an event trace beside it.
fn saved() -> Vec<(PathBuf, Scenario)> {
    let paths = std::fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().path());
    let links = paths.filter(|path| path.extension().is_some_and(|extension| extension == "link"));
    let files = links.map(|link| link.with_extension("json"));
    let saved: Vec<_> = files.map(|path| (path.clone(), Scenario::read(&text(&path)).unwrap())).collect();
    assert!(saved.len() >= 10, "the saved scenarios are missing");
    saved
}

#[test]
fn a_saved_file_loses_nothing_and_its_link_is_the_same_scenario() {
    for (path, scenario) in saved() {
        let json = |text: &str| serde_json::from_str::<Value>(text).unwrap();
        assert_eq!(json(&scenario.to_json()), json(&text(&path)), "{}", path.display());
        assert_eq!(Scenario::read(&text(&path.with_extension("link"))), Ok(scenario), "{}", path.display());
    }
}

/// Every kind of event that existed when format 1's traces were saved. A later release may add others.
const FORMAT_1_KINDS: [&str; 29] = [
    "sound",
    "attack",
    "alert",
    "shot",
    "launched",
    "impact",
    "woke",
    "slept",
    "line-fired",
    "line-refused",
    "line-skipped",
    "mover-started",
    "mover-stopped",
    "mover-reversed",
    "teleported",
    "spawned",
    "hit",
    "killed",
    "resurrected",
    "morphed",
    "carried",
    "footstep",
    "hop",
    "noticed",
    "ears-changed",
    "sound-lost",
    "hearing-reset",
    "limit-reached",
    "action-failed",
];

/// A `.story` file is an event trace, with a line for each event: its tic, kind, thing, line and sector.
#[test]
fn a_saved_scenario_gives_its_saved_event_trace() {
    for (path, scenario) in saved() {
        let trace = text(&path.with_extension("story"));
        let (events, _) = played(&scenario, seconds(8.0));
        let lines = events.iter().filter(|event| FORMAT_1_KINDS.contains(&event.what.name())).map(|event| {
            let subject = event.subject;
            let numbers =
                [subject.thing.map(|id| id.0), subject.line.map(|id| id.0), subject.sector.map(|id| id.0)];
            let numbers = numbers.map(|number| number.map_or("-".into(), |number| number.to_string()));
            format!("{} {} {}", event.time.tic(), event.what.name(), numbers.join(" "))
        });
        assert!(!trace.is_empty());
        let (lines, saved) = (Vec::from_iter(lines), Vec::from_iter(trace.lines().map(String::from)));
        if scenario.rules_in_force().has_state_tables() && wakings(&lines) != wakings(&saved) {
            assert_same_but_for_first_looks(&lines, &saved, &path);
        } else {
            assert_eq!(lines, saved, "{}", path.display());
        }
    }
}

/// A line's tic, kind and thing, and all but its tic.
fn fields(line: &str) -> (i32, &str, &str, &str) {
    let (tic, rest) = line.split_once(' ').unwrap();
    let words: Vec<_> = rest.split(' ').collect();
    (tic.parse().unwrap(), words[0], words[1], rest)
}

/// The tic at which each thing woke.
fn wakings(lines: &[String]) -> BTreeMap<&str, i32> {
    let woken = lines.iter().map(|line| fields(line)).filter(|fields| fields.1 == "woke");
    woken.map(|(tic, _, thing, _)| (thing, tic)).collect()
}

/// Doom's monsters look every 10 tics, from a random phase. The traces were saved before that came from the game's own
/// random numbers. So a monster may wake up to 9 tics earlier or later, and all that it does moves by just as much.
/// Its path is random too, so the sector of each of its steps is left out.
fn assert_same_but_for_first_looks(lines: &[String], saved: &[String], path: &Path) {
    let (now, then) = (wakings(lines), wakings(saved));
    let shift = |thing: &str| now.get(thing).zip(then.get(thing)).map_or(0, |(now, then)| now - then);
    assert!(now.keys().all(|thing| shift(thing).abs() < 10), "{}", path.display());
    let story = |lines: &[String], shift: &dyn Fn(&str) -> i32| {
        let moved = lines.iter().map(|line| fields(line));
        let moved = moved.map(|(tic, kind, thing, rest)| {
            let is_on_its_way = kind == "sound" && now.contains_key(thing);
            (tic - shift(thing), if is_on_its_way { format!("sound {thing}") } else { rest.to_owned() })
        });
        let mut story: Vec<_> = moved.filter(|line| line.0 <= 8 * 35 - 10).collect();
        story.sort();
        story
    };
    assert_eq!(story(lines, &shift), story(saved, &|_| 0), "{}", path.display());
}

#[test]
fn what_a_file_leaves_out_has_the_value_that_it_had() {
    let read = |name: &str| Scenario::read(&text(&folder().join(name))).unwrap();
    assert_eq!(read("defaults-left-out.json"), read("defaults-written.json"));
}
