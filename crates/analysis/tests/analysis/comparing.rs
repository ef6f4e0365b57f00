//! Guards which event is called the first difference between two runs.

use noisebox_analysis::explain::first_difference;
use noisebox_world::RuleSet::{self, Boom, Doom12, Doom19};
use serde_json::{Value, json};

use crate::support::*;
use crate::why::{lift_line, plasma};

fn differing(runs: [(RuleSet, Value); 2]) -> Option<[Vec<&'static str>; 2]> {
    let [first, second] = runs.map(|(rules, script)| play(&lift_line(), rules, script, 2.0).1);
    let found = first_difference([&first, &second])?;
    Some([kinds(&first, found.first.as_slice()), kinds(&second, found.second.as_slice())])
}

fn after_a_noise(volume: u8) -> Value {
    json!([{"time": 0, "do": {"noise": {"at": [64, 0], "volume": volume, "alerts": false}}}, plasma()[0]])
}

#[test]
fn a_fired_line_is_set_against_a_refused_one() {
    assert_eq!(
        differing([(Doom12, plasma()), (Doom19, plasma())]),
        Some([vec!["line-fired"], vec!["line-refused"]])
    );
}

#[test]
fn the_same_refusal_in_other_words_is_no_difference() {
    assert_eq!(differing([(Boom, plasma()), (Doom19, plasma())]), None);
}

#[test]
fn an_earlier_sound_that_shifts_every_id_gives_way_to_a_meaningful_event() {
    assert_eq!(
        differing([(Doom12, after_a_noise(9)), (Doom19, plasma())]),
        Some([vec!["line-fired"], vec!["line-refused"]])
    );
    assert_eq!(differing([(Doom19, after_a_noise(9)), (Doom19, plasma())]), Some([vec!["sound"], vec![]]));
}
