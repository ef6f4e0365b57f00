//! Guards that a preview says what playing the noise gives.

use noisebox_events::What;
use noisebox_map::Point;
use noisebox_view::listeners;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::*;

/// The two rooms with random settings, paint and listeners.
pub fn furnished() -> impl Strategy<Value = Value> {
    let place = || [8..504, 8..248];
    let paint = (place(), place(), 0..4usize).prop_map(|(from, to, kind)| {
        let to = [from[0] + (to[0] - from[0]) / 4, to[1]];
        let mut paint = json!({"from": from, "to": to});
        let (field, value) = [
            ("dampening", json!(30)),
            ("amplification", json!(40)),
            ("solid", json!("glass")),
            ("solid", json!("stone")),
        ][kind]
            .clone();
        paint[field] = value;
        paint
    });
    let creature = (place(), 1..8)
        .prop_map(|(at, hearing)| json!({"kind": "creature", "at": at, "body": {"hearing": hearing}}));
    let lists = (prop::collection::vec(paint, 0..4), prop::collection::vec(creature, 1..4));
    (lists, any::<[bool; 3]>()).prop_map(|((paint, things), [flat, is_fine, is_shut])| {
        let mut scenario = if is_shut { shut_door(two_rooms()) } else { two_rooms() };
        let (square, loss) = if flat && is_fine { (16, 0.4) } else { (32, 1.0) };
        scenario["grid"] = json!({"flat": flat, "square": square, "loss": loss, "paint": paint});
        scenario["map"]["things"] = json!(things);
        scenario
    })
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_preview_agrees_with_playing_the_noise(mut scenario in furnished(), at in [8..504, 8..248], volume in 1..=20u8) {
        let (mut explainer, before) = played(&scenario, 0.0);
        // An earlier preview must leave nothing behind.
        explainer.peak_field(before.world(), Point::units(100, 100), 20);
        let field = explainer.peak_field(before.world(), Point::units(at[0], at[1]), volume);
        prop_assume!(field.is_some());
        noise(&mut scenario, 0.0, at, volume);
        let (field, (_, after)) = (field.unwrap(), played(&scenario, 12.0));
        prop_assert_eq!(field.listeners.len(), listeners(after.world()).len());
        for (heard, meter) in field.listeners.iter().zip(listeners(after.world())) {
            let noticed = after.events().between(0, u32::MAX).find(|event| {
                matches!(event.what, What::Noticed { .. }) && event.subject.thing == Some(heard.thing)
            });
            prop_assert_eq!((heard.level, heard.from, heard.seconds), (meter.peak, meter.from, noticed.map(|event| event.time)));
            prop_assert_eq!(heard.hears, heard.level >= heard.needs.unwrap());
        }
        let window = noisebox_acoustics::GridWindow { column: field.column, row: field.row, columns: field.columns, rows: field.rows };
        let so_far = after.world().acoustics().field(noisebox_acoustics::GridView { level: None, so_far: true }, window);
        prop_assert_eq!(field.levels.0, so_far.map_or(vec![0; (field.columns * field.rows) as usize], |field| field.front));
    }
}

/// For each column that holds a noise, how much louder that is at the ear than the inverse field says.
fn errors(scenario: &Value) -> Vec<f64> {
    let (mut explainer, timeline) = played(scenario, 0.0);
    let (world, frame) = (timeline.world(), timeline.world().acoustics().frame());
    let field = explainer.audible_from(world, LISTENER, 15).unwrap();
    let error = |(index, &tenths): (u32, &u8)| {
        let [x, y] =
            [field.column + (index % field.columns) as i32, field.row + (index / field.columns) as i32];
        let at = Point::units(x * frame.square + frame.square / 2, y * frame.square + frame.square / 2);
        let level = explainer.peak_field(world, at, 15)?.listeners[0].level;
        Some(level - f64::from(tenths) / 10.0)
    };
    (0..).zip(&field.levels.0).filter_map(error).collect()
}

#[test]
fn the_inverse_field_is_within_the_stated_error_of_a_noise_in_every_square() {
    let fine = json!({"flat": true, "square": 16, "loss": 0.4});
    for (grid, mean_limit, limit) in
        [(json!({"echo": false}), 0.1, 0.1), (fine, 0.1, 2.4), (json!({}), 0.3, 5.1)]
    {
        let mut all = Vec::new();
        let rooms = [two_rooms(), shut_door(two_rooms())];
        for (mut scenario, at) in
            rooms.into_iter().flat_map(|rooms| [(rooms.clone(), [336, 112]), (rooms, [280, 20])])
        {
            scenario["map"]["things"][0]["at"] = json!(at);
            scenario["grid"] = grid.clone();
            scenario["grid"]["paint"] = json!([
                {"from": [384, 0], "to": [416, 160], "dampening": 50},
                {"from": [96, 0], "to": [128, 96], "amplification": 30},
            ]);
            all.extend(errors(&scenario));
        }
        let mean = all.iter().sum::<f64>() / all.len() as f64;
        let [least, most] = [f64::min, f64::max].map(|pick| all.iter().copied().reduce(pick).unwrap());
        println!(
            "{grid}: {} squares, too low by {mean:.2} on average, from {least:.2} to {most:.2}",
            all.len()
        );
        assert!(mean <= mean_limit && least > -0.1 && most <= limit, "{grid}: {mean}, {least}, {most}");
    }
}
