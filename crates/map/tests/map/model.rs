//! Numbers, times and maps: their arithmetic, their saved forms and what is refused.

use noisebox_map::{Fixed, Map, MapError, Sector, Time};
use proptest::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::support::{hall, seeded};

fn saved_and_loaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Why a map is refused, on reading or on validating.
fn refusal(map: Value) -> String {
    match serde_json::from_value::<Map>(map) {
        Ok(map) => map.validate().unwrap_err().to_string(),
        Err(error) => error.to_string(),
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_length_and_time_is_saved_exactly(raw in any::<i32>(), ticks in 0..=Time::MAX.0) {
        prop_assert_eq!(saved_and_loaded(&Fixed(raw)), Fixed(raw));
        prop_assert_eq!(saved_and_loaded(&Time(ticks)), Time(ticks));
    }
}

#[test]
fn the_extremes_are_saved_exactly_and_what_lies_beyond_is_refused() {
    for length in [Fixed::MIN, Fixed::MAX, Fixed(1), Fixed(-1)] {
        assert_eq!(saved_and_loaded(&length), length);
    }
    assert_eq!([32768.0, -32768.1, f64::NAN].map(Fixed::from_f64), [None; 3]);
    assert_eq!([-1.0, 86_401.0, f64::NAN].map(Time::from_seconds), [None; 3]);
}

#[test]
fn products_round_down_and_quotients_toward_zero() {
    assert_eq!([Fixed(1), Fixed(-1)].map(|small| small.times(Fixed::ONE >> 1)), [Fixed(0), Fixed(-1)]);
    assert_eq!([1, -1].map(|n| Fixed::units(n).over(Fixed::units(3))), [Fixed(21845), Fixed(-21845)]);
}

#[test]
fn quotients_saturate_and_sums_wrap() {
    assert_eq!([1, -1].map(|n| Fixed::units(n).over(Fixed::ZERO)), [Fixed::MAX, Fixed::MIN]);
    assert_eq!([16383, 16384].map(|n| Fixed::units(n).over(Fixed::ONE)), [Fixed::units(16383), Fixed::MAX]);
    assert_eq!([Fixed::MAX + Fixed(1), -Fixed::MIN, Fixed::MIN.abs()], [Fixed::MIN; 3]);
}

#[test]
fn a_length_is_shown_to_two_decimals_and_never_as_minus_zero() {
    assert_eq!(
        [Fixed::units(-3), Fixed(21845), Fixed(-1)].map(|length| length.to_string()),
        ["-3", "0.33", "0"]
    );
}

#[test]
fn a_second_has_35_tics() {
    assert_eq!([Time(Time::SECOND.0 - 1).tic(), Time::SECOND.tic()], [34, 35]);
}

#[test]
fn a_map_is_saved_as_it_was_written_with_defaults_left_out() {
    let written = json!({
        "vertices": [[0, 0], [0.5, -64]],
        "lines": [{"from": 0, "to": 1, "back": 1, "flags": ["block-sound"], "front_side": {"lower": "STEP1"}}],
        "sectors": [{}, {"floor": 24, "extra": {"comment": "step", "gravity": 0.5, "id": 3, "silent": true}}],
        "things": [{"kind": "imp", "at": [1, 2], "flags": ["ambush"]}, {"kind": 3001, "at": [3, 4]}],
    });
    let map: Map = serde_json::from_value(written.clone()).unwrap();
    assert_eq!((map.validate(), serde_json::to_value(&map).unwrap()), (Ok(()), written));
    assert_eq!(saved_and_loaded(&hall()), hall());
}

#[test]
fn a_bad_map_is_refused_with_the_cause() {
    let node = |children| json!([[0, 0], [1, 0], children]);
    let built = |built| json!({"sectors": [{}], "built": built});
    for (map, cause) in [
        (json!({"sectors": [{"flor": 8}]}), "unknown field `flor`"),
        (json!({"vertices": [[40000, 0]]}), "40000 is outside the map's range"),
        (json!({"things": [{"kind": 1.5, "at": [0, 0]}]}), "a thing's name or editor number"),
        (json!({"vertices": [[0, 0]], "lines": [{"from": 0, "to": 1}]}), "line 0 names vertex 1"),
        (json!({"vertices": [[0, 0]], "lines": [{"from": 0, "to": 0}]}), "line 0 names sector 0"),
        (built(json!({"nodes": [node([0, -1])], "subsectors": [[0, []]]})), "do not form a tree"),
        (built(json!({"nodes": [node([-1, -2])], "subsectors": [[0, []]]})), "node 0 names subsector 1"),
        (built(json!({"subsectors": [[0, [3]]]})), "subsector 0 names line 3"),
        (built(json!({"blockmap": {"origin": [0, 0], "columns": 0, "cells": [[]]}})), "whole rows"),
        (built(json!({"reject": "?"})), "not base64"),
    ] {
        let refusal = refusal(map);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_map_past_a_limit_is_refused() {
    let map = Map { sectors: vec![Sector::default(); Map::MAX_SECTORS + 1], ..Map::default() };
    assert!(matches!(map.validate(), Err(MapError::TooMany { what: "sectors", .. })));
}
