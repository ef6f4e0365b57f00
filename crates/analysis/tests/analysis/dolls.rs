//! Guards what a voodoo doll says of its machine, against what then happens.

use noisebox_analysis::explain::Answer;
use noisebox_map::{Fixed, LineId, Map, ThingId};
use noisebox_world::RuleSet::Boom;
use serde_json::{Value, json};

use crate::support::*;

const DOLL: ThingId = ThingId(0);

/// A belt through rooms 0 to 3, with a doll at the gate in room 1. Line 4 opens that, and line 2 opens room 4.
fn machine() -> Map {
    let mut map = rooms(5);
    map.put("player", 240, 0);
    map.put("player", 1100, 0);
    map.sectors[..4].iter_mut().for_each(|sector| sector.tag = 8);
    map.sectors[1].tag = 1;
    map.shut(1);
    map.shut(4);
    map.special(2, 2, 4);
    map.special(4, 103, 1);
    map.special(6, 252, 8);
    map.special(8, 252, 1);
    map
}

fn ask(map: &Map, script: Value, seconds: f64) -> Answer {
    let (mut explainer, timeline) = play(map, Boom, script, seconds);
    explainer.thing(&timeline, DOLL).unwrap()
}

#[test]
fn a_held_doll_names_its_gate_and_the_line_that_opens_it() {
    for seconds in [0.0, 5.0] {
        let answer = ask(&machine(), json!([]), seconds);
        assert_eq!((&*answer.question, &answer.freed_by[..]), ("What holds it?", &[LineId(4)][..]));
        assert_says(&answer.notes, "The belt in sector 0 pushes it, but the door in sector 1 holds it.");
        assert_says(&answer.notes, "Line 4 opens that");
    }
}

#[test]
fn a_forecast_is_what_then_happens_to_the_tic() {
    let script = json!([{"time": 2, "do": {"set-off": 4}}]);
    let (_, timeline) = play(&machine(), Boom, script.clone(), 20.0);
    let mut events = timeline.events().between(0, u32::MAX);
    let crossed = events.find(|event| event.subject.line == Some(LineId(2))).unwrap();
    assert!(crossed.describe().starts_with("Voodoo doll 0 set off line 2"));
    let foreseen = |answer: Answer| {
        answer.forecasts[0].steps.iter().find(|step| step.lines == [LineId(2)]).unwrap().tics
    };
    assert_eq!(foreseen(ask(&machine(), script.clone(), 1.0)), crossed.time.tic() - 35);
    assert_eq!(foreseen(ask(&machine(), script, 4.0)), crossed.time.tic() - 140);
    assert_eq!(foreseen(ask(&machine(), json!([]), 2.0)), crossed.time.tic() - 70);
}

#[test]
fn each_kind_of_hold_is_named_and_a_line_that_does_not_help_is_not_offered() {
    let cases: [(Change, &str, &[LineId]); 5] = [
        (
            |map| {
                (map.sectors[1].floor, map.sectors[1].ceiling) = (Fixed::units(64), Fixed::units(128));
                map.special(4, 23, 1);
            },
            "the raised floor in sector 1 holds it",
            &[LineId(4)],
        ),
        (|map| map.special(4, 50, 1), "Line 4 could move what holds it, but does not free it", &[]),
        (|map| map.special(4, 0, 0), "Nothing in the map moves sector 1", &[]),
        (|map| map.special(6, 0, 0), "it stands on no belt", &[]),
        (
            |map| {
                map.sectors[1].ceiling = Fixed::units(128);
                map.put("barrel", 280, 0);
                map.special(8, 0, 0);
            },
            "barrel 2",
            &[],
        ),
    ];
    for (change, words, freed_by) in cases {
        let mut map = machine();
        change(&mut map);
        let answer = ask(&map, json!([]), 3.0);
        assert_says(&answer.notes, words);
        assert_eq!(answer.freed_by, freed_by, "{words}");
    }
}

#[test]
fn a_doll_on_a_map_without_sectors_is_not_pushed() {
    let map = Map { things: machine().things, ..Map::default() };
    assert_says(&ask(&map, json!([]), 0.0).notes, "Nothing pushes it");
}
