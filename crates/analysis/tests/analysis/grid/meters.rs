//! Guards that a meter is steady, and what is shown of the squares.

use noisebox_acoustics::GridView;
use noisebox_map::Point;
use noisebox_view::{Listener, listeners, sound_field};
use noisebox_world::Timeline;
use serde_json::json;

use super::*;

fn meter_at(timeline: &mut Timeline, time: f64) -> Listener {
    timeline.seek(seconds(time));
    listeners(timeline.world())[0]
}

#[test]
fn a_meter_rises_at_once_holds_through_silence_and_falls_when_a_quieter_sound_has_ended() {
    let mut scenario = plain_rooms();
    for (time, at, volume) in [(0.0, [272, 112], 12), (3.0, [336, 176], 5), (5.0, [16, 16], 3)] {
        noise(&mut scenario, time, at, volume);
    }
    let (_, mut timeline) = played(&scenario, 0.0);
    let expected = [
        (0.1, 0.0, false, None),
        (0.2, 9.0, true, Some(180.0)),
        (3.4, 9.0, true, Some(180.0)),
        (3.5, 2.7, false, Some(90.0)),
        (5.2, 2.7, false, Some(90.0)),
        (5.3, 0.0, false, None),
    ];
    for (time, peak, heard, from) in expected.into_iter().chain(expected.into_iter().rev()) {
        let meter = meter_at(&mut timeline, time);
        assert_eq!(
            (meter.peak, meter.heard, meter.from, meter.needs),
            (peak, heard, from, Some(3.0)),
            "at {time}"
        );
    }
}

#[test]
fn a_meter_is_constant_while_emitters_repeat_though_one_is_out_of_earshot() {
    for every in [0.3, 1.0, 2.7] {
        let mut scenario = two_rooms();
        for (at, volume, every) in [([272, 48], 10, every), ([16, 16], 2, 0.4)] {
            let emitter = json!({"kind": "emitter", "at": at, "emits": {"volume": volume, "every": every}});
            push(&mut scenario["map"]["things"], emitter);
        }
        let (_, mut timeline) = played(&scenario, 0.0);
        let first = meter_at(&mut timeline, 2.0);
        assert!(first.heard);
        for tenth in 20..120 {
            assert_eq!(meter_at(&mut timeline, f64::from(tenth) / 10.0), first, "every {every}, at {tenth}");
        }
    }
}

#[test]
fn ear_protection_raises_what_a_listener_needs() {
    for (volume, heard) in [(10, false), (11, true)] {
        let mut scenario = plain_rooms();
        scenario["map"]["things"][0]["body"] = json!({"ear_protection": "padding"});
        noise(&mut scenario, 0.0, [272, 112], volume);
        let meter = meter_at(&mut played(&scenario, 0.0).1, 2.0);
        assert_eq!((meter.needs, meter.heard, meter.peak >= 7.5), (Some(7.5), heard, heard));
    }
}

#[test]
fn a_field_keeps_fronts_and_echoes_apart() {
    let mut scenario = two_rooms();
    scenario["grid"] = json!({"flat": true});
    noise(&mut scenario, 0.0, [16, 112], 10);
    let (_, mut timeline) = played(&scenario, 0.1);
    let (window, now) = (timeline.world().acoustics().frame().whole(), GridView::default());
    let field = sound_field(timeline.world(), now, window).unwrap();
    assert_eq!((&field.front.0[48..51], &field.echo.0[48..51]), (&[0, 90, 0][..], &[31, 0, 0][..]));
    timeline.seek(seconds(2.0));
    assert!(sound_field(timeline.world(), now, window).is_none());
    let so_far = sound_field(timeline.world(), GridView { so_far: true, ..now }, window).unwrap();
    assert_eq!(so_far.front.0[48], 100);

    let acoustics = timeline.world().acoustics();
    let huge =
        noisebox_acoustics::GridWindow { column: i32::MIN, row: i32::MIN, columns: u32::MAX, rows: u32::MAX };
    let shrunk = acoustics.field(GridView { so_far: true, ..now }, huge).unwrap();
    assert_eq!(shrunk.front.len(), (shrunk.columns * shrunk.rows) as usize);
}

#[test]
fn a_square_says_what_is_in_it() {
    let mut scenario = shut_door(two_rooms());
    scenario["grid"]["paint"] = json!([
        {"from": [32, 0], "to": [64, 32], "dampening": 50},
        {"from": [64, 0], "to": [96, 32], "solid": "glass"},
    ]);
    let (explainer, timeline) = played(&scenario, 0.0);
    let contents = |[x, y]: [i32; 2]| {
        explainer.square(timeline.world(), Point::units(x, y), None).map(|square| square.contents)
    };
    let places = [[16, 16], [48, 16], [80, 16], [256, 100], [336, 112]];
    let expected = ["air", "dampener, 50%", "painted glass", "wooden door", "creature 0"];
    assert_eq!(places.map(|at| contents(at).unwrap()), expected);
    assert_eq!(contents([-500, 0]), None);
}
