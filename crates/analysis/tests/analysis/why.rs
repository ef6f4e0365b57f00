//! Guards the answers about a running world: monsters, lines, doors and missiles, and the log's filter.

use noisebox_analysis::Selection;
use noisebox_analysis::explain::{Filter, Obstacle};
use noisebox_map::{LineId, Map, SectorId, ThingFlag, ThingId};
use noisebox_world::RuleSet::{Boom, Doom12, Doom19};
use serde_json::{Value, json};

use crate::support::*;

const IMP: ThingId = ThingId(0);

/// An imp that faces away, beyond a door.
fn beyond_a_door() -> Map {
    let mut map = rooms(3);
    map.put("imp", 700, 0);
    map.special(0, 1, 0);
    map
}

fn noise(time: f64) -> Value {
    json!({"time": time, "do": {"noise": {"at": [64, 0]}}})
}

#[test]
fn a_woken_monster_has_its_chain_and_the_way_that_was_open_at_the_time() {
    let mut map = beyond_a_door();
    map.put("player", 64, 180);
    map.shut(1);
    let script = json!([{"time": 0, "do": {"open": 1}}, {"time": 2.5, "do": {"fire": {}}}, {"time": 4, "do": {"shut": 1}}]);
    let (mut explainer, timeline) = play(&map, Doom19, script, 8.0);
    assert!(timeline.world().level().heights()[1].is_shut());
    let answer = explainer.thing(&timeline, IMP).unwrap();
    assert_eq!(kinds(&timeline, &answer.chain), ["attack", "alert", "woke"]);
    let route = answer.route.unwrap();
    assert_eq!((route.lines, route.stop), (vec![LineId(0), LineId(1)], None));
}

#[test]
fn a_door_that_opened_after_the_noise_is_still_blamed() {
    let mut map = beyond_a_door();
    map.shut(1);
    let (mut explainer, timeline) =
        play(&map, Doom19, json!([noise(0.5), {"time": 1, "do": {"open": 1}}]), 4.0);
    let answer = explainer.thing(&timeline, IMP).unwrap();
    assert_eq!(answer.route.unwrap().stop.unwrap().obstacle, Obstacle::Door);
    assert_says(&answer.notes, "does not let an old sound through");
}

#[test]
fn a_way_is_left_out_if_it_would_take_too_long_to_replay() {
    let mut map = beyond_a_door();
    map.shut(1);
    map.sectors.extend(vec![Default::default(); 20_000]);
    let mut script = vec![json!({"time": 0, "do": {"open": 1}})];
    let alert = |tic| json!({"time": f64::from(tic) / 35.0, "do": {"noise": {"at": [64, 0], "volume": 0}}});
    script.extend((0..6000).map(|index| alert(1 + index / 200)));
    map[IMP].flags |= ThingFlag::Ambush;
    map.sectors[2].ceiling = noisebox_map::Fixed::ZERO;
    let (mut explainer, timeline) = play(&map, Doom19, script.into(), 0.9);
    assert!(!timeline.world().level().has_stopped());
    let answer = explainer.thing(&timeline, IMP).unwrap();
    assert_says(&answer.notes, "would take too long");
    assert_eq!(answer.route, None);
}

#[test]
fn a_monster_that_has_heard_may_not_have_looked_yet() {
    let (mut explainer, timeline) = play(&beyond_a_door(), Doom19, json!([noise(1.0)]), 1.0);
    assert_says(&explainer.thing(&timeline, IMP).unwrap().notes, "It has not looked yet");
}

#[test]
fn the_ambush_flag_is_blamed_when_the_source_is_out_of_sight() {
    let mut map = beyond_a_door();
    map.sectors[1].ceiling = noisebox_map::Fixed::ONE;
    map[IMP].flags |= ThingFlag::Ambush;
    let (mut explainer, timeline) = play(&map, Doom19, json!([noise(0.0)]), 2.0);
    assert_says(&explainer.thing(&timeline, IMP).unwrap().notes, "It has the ambush flag");
}

#[test]
fn before_any_noise_a_shot_from_the_player_is_supposed() {
    let mut map = beyond_a_door();
    map.put("player", 64, 0);
    let (mut explainer, timeline) = play(&map, Doom19, json!([]), 1.0);
    assert_says(&explainer.thing(&timeline, IMP).unwrap().notes, "where the player is would reach it");
}

#[test]
fn a_monster_of_another_skill_is_said_to_be_left_out() {
    let mut map = beyond_a_door();
    map[IMP].flags |= ThingFlag::NotHard;
    let (mut explainer, timeline) = play(&map, Doom19, json!([]), 0.0);
    assert_says(&explainer.thing(&timeline, IMP).unwrap().notes, "on skill 4");
    assert_eq!(explainer.thing(&timeline, ThingId(9)), None);
}

/// Line 0 lowers room 2.
pub fn lift_line() -> Map {
    let mut map = rooms(3);
    map.sectors[2].floor = noisebox_map::Fixed::units(64);
    map.special(0, 88, 2);
    map
}

pub fn plasma() -> Value {
    json!([{"time": 0, "do": {"launch": {"missile": "plasma", "from": [70, 0]}}}])
}

#[test]
fn the_line_the_lift_and_the_bolt_all_blame_the_exclusion_list() {
    let (mut explainer, timeline) = play(&lift_line(), Doom19, plasma(), 0.3);
    let answers = [
        explainer.line(&timeline, LineId(0)),
        explainer.sector(&timeline, SectorId(2)),
        explainer.thing(&timeline, ThingId(0)),
    ];
    answers
        .into_iter()
        .for_each(|answer| assert_says(&answer.unwrap().notes[..1], "on Doom 1.9's exclusion list"));
}

#[test]
fn a_lift_is_traced_back_to_the_launch() {
    let (explainer, timeline) = play(&lift_line(), Doom12, plasma(), 1.0);
    let answer = explainer.sector(&timeline, SectorId(2)).unwrap();
    assert_eq!(kinds(&timeline, &answer.chain), ["launched", "line-fired", "mover-started"]);
}

#[test]
fn a_teleporter_does_not_promise_to_take_projectiles() {
    let mut map = rooms(3);
    map.special(0, 97, 2);
    map.special(1, 39, 2);
    let (explainer, timeline) = play(&map, Doom19, json!([]), 0.0);
    let notes = |line| explainer.line(&timeline, LineId(line)).unwrap().notes;
    assert_says(&notes(0), "Projectiles never teleport.");
    assert_says(&notes(1), "These projectiles use it up, and do not teleport: revenant");
}

#[test]
fn an_untouched_line_is_explained_from_the_rules() {
    let mut map = lift_line();
    map.special(1, 2, 77);
    let (explainer, timeline) = play(&map, Doom19, json!([]), 0.0);
    let notes = |line| explainer.line(&timeline, LineId(line)).unwrap().notes;
    assert_says(&notes(0), "revenant");
    assert_says(&notes(0), "are on Doom 1.9's exclusion list");
    assert_says(&notes(1), "for players only");
    assert_says(&notes(1), "No sector has its tag, 77");
    assert_says(&explainer.sector(&timeline, SectorId(2)).unwrap().notes, "Nothing has set off line 0");
    assert_eq!([2, 99].map(|line| explainer.line(&timeline, LineId(line))), [None, None]);
}

#[test]
fn a_wind_line_says_that_its_sector_lacks_the_flag() {
    let mut map = rooms(2);
    map.special(0, 224, 1);
    let (explainer, timeline) = play(&map, Boom, json!([]), 0.0);
    assert_says(&explainer.line(&timeline, LineId(0)).unwrap().notes, "lacks flag 512");
}

#[test]
fn the_log_is_filtered_by_kind_words_and_subject() {
    let mut map = beyond_a_door();
    (1..=10).for_each(|step| _ = map.put("demon", 300 + step * 10, 0));
    let (_, timeline) = play(&map, Doom19, json!([noise(0.0)]), 1.0);
    let count = |filter: Filter| filter.apply(&timeline).count();
    assert_eq!(count(Filter { kind: "woke".into(), ..Filter::default() }), 11);
    assert_eq!(count(Filter { text: "WOKE 1 Demon".into(), ..Filter::default() }), 1);
    assert_eq!(
        count(Filter {
            kind: "woke".into(),
            about: Some(Selection::of_things(vec![IMP])),
            ..Filter::default()
        }),
        1
    );
    assert_eq!(count(Filter { kind: "all".into(), ..Filter::default() }), count(Filter::default()) + 1);
}
