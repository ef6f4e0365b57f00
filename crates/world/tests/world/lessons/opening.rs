//! The opening scene, in which each mechanic leads to the next.

use noisebox_analysis::Selection;
use noisebox_editor::edit::Edit;
use noisebox_map::ThingId;

use super::lesson::{Played, lesson};

const BARREL: u32 = 1;
const MONSTERS: std::ops::RangeInclusive<u32> = 2..=5;
const SHOOTER: u32 = 6;

fn woken(played: &Played) -> Vec<u32> {
    played.who("woke").into_iter().filter(|thing| MONSTERS.contains(thing)).collect()
}

fn hears_footsteps(played: &Played) -> bool {
    let causes = played.all("noticed").into_iter().filter_map(|event| event.cause);
    causes.into_iter().any(|cause| played.events[cause.0 as usize].what.name() == "footstep")
}

#[test]
fn the_belt_lets_the_second_shot_through_and_the_missile_lets_the_footsteps_out() {
    let lesson = lesson("opening");
    let played = lesson.play();
    assert_eq!(played.set_off_lines()[..2], ["explosive barrel", "revenant missile"]);
    assert_eq!(woken(&played), [2, 3, 4]);
    assert!(woken(&lesson.play_to(played.times("alert")[1] - 0.1)).is_empty());
    assert!(hears_footsteps(&played) && !hears_footsteps(&lesson.play_to(played.times("line-fired")[1])));

    let without = |thing| lesson.with(Edit::Delete(Selection::of_things(vec![ThingId(thing)]))).play();
    assert!(without(BARREL).all("woke").iter().all(|event| event.describe().starts_with("Creature")));
    assert!(!hears_footsteps(&without(SHOOTER)));

    assert_eq!(woken(&lesson.acting(1.0, r#"{"noise": {"at": [80, -160]}}"#).play_to(2.0)), [4, 5]);
}
