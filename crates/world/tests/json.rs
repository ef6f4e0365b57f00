//! Guards the scenario's own JSON reader: it accepts what serde_json does and no more, and says where it stops.

use noisebox_world::Scenario;
use noisebox_world::scenario::json::{exact, near, read};
use proptest::prelude::*;
use serde_json::Value;

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        any::<Vec<char>>().prop_map(|text| String::from_iter(text).into()),
    ];
    leaf.prop_recursive(4, 24, 4, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((any::<char>(), inner), 0..4)
                .prop_map(|fields| fields.into_iter().map(|(key, value)| (key.to_string(), value)).collect()),
        ]
    })
}

const PIECES: &[&str] = &[
    "{", "}", "[", "]", ",", ":", "\"", "\"a\"", "\\", "\\n", "\\u00e9", "\\ud83d", "\\ude00", "0", "12",
    "-", ".", "e", "+", "true", "null", " ", "\n",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_value_is_read_back(value in values()) {
        for text in [format!("{value}"), format!("{value:#}")] {
            prop_assert_eq!(&read::<Value>(text.as_bytes(), exact).unwrap(), &value);
        }
    }

    #[test]
    fn damaged_text_is_refused_when_serde_json_refuses_it(
        value in values(),
        at: prop::sample::Index,
        cut in 0..3_usize,
        pieces in prop::collection::vec(prop::sample::select(PIECES), 0..3),
    ) {
        let mut text = value.to_string().into_bytes();
        let at = at.index(text.len());
        text.splice(at..(at + cut).min(text.len()), pieces.concat().into_bytes());
        let (ours, theirs) = (read::<Value>(&text, exact), serde_json::from_slice::<Value>(&text));
        prop_assert_eq!(ours.is_ok(), theirs.is_ok(), "{}", String::from_utf8_lossy(&text));
    }

    #[test]
    fn fifteen_digits_are_exact_and_more_are_near(digits: i64, power in -22..=22) {
        let short = format!("{}e{power}", digits % 1_000_000_000_000_000);
        prop_assert_eq!(near(&short), exact(&short));
        let long = format!("{digits}.{}E{power}", digits.unsigned_abs());
        prop_assert!((near(&long) - exact(&long)).abs() <= exact(&long).abs() * 1e-14);
    }
}

#[test]
fn escapes_and_surrogate_pairs_are_undone() {
    assert_eq!(read::<String>(br#""\u00e9\ud83d\ude00\/\b""#, exact).unwrap(), "é😀/\u{8}");
}

#[test]
fn nesting_has_a_limit() {
    let error = read::<Value>("[".repeat(100_000).as_bytes(), exact).unwrap_err();
    assert_eq!(error.cause, "it is nested more than 64 deep, which is the limit");
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (field, message) in [
        (r#""title": "é", "seed": "x""#, "column 23 of the scenario: expected a whole number, not text"),
        (r#""seed": -1"#, "column 10 of the scenario: -1 is not a whole number from 0 to 4294967295"),
        (r#""seed": 1,"#, "JSON allows no trailing comma"),
        (
            r#""view": {"layer": []}"#,
            "column 16 of the scenario: unknown field `layer`, expected one of `area`",
        ),
        (r#""view": {"repeat": 1, "repeat": 2}"#, "duplicate field `repeat`"),
        (r#""view": {"repeat": -0.5}"#, "-0.5 is not a time"),
        (r#""view": {"repeat": 1e999}"#, "the number is too large"),
        (r#""view": []"#, "expected an object, not a list"),
        (r#""labels": [{"at": [1, 2, 3]}]"#, "expected no more items, not a number"),
        (r#""script": [{"time": 0, "do": "fire"}]"#, "`fire` needs a value"),
        (r#""script": [{"time": 0, "do": {"reset-hearing": 1}}]"#, "`reset-hearing` takes no value"),
        (r#""view": {"#, "it ends too soon"),
    ] {
        let error = Scenario::read(&format!("{{\"noisebox\": 1,\n{field}}}")).unwrap_err().to_string();
        assert!(error.starts_with("line 2, ") && error.contains(message), "{field}: {error}");
    }
}
