//! Guards the clock: the order of ties, acting by hand, and what the timeline keeps.

use std::sync::Arc;

use noisebox_map::Time;
use noisebox_scenario::{Action, Noise};
use noisebox_world::{Session, Timeline};

use crate::support::{edited, hall, kinds, played, seconds};

fn noise() -> Action {
    Action::Noise(Noise::default())
}

#[test]
fn an_action_at_the_time_of_a_snapshot_survives_seeking() {
    let mut session = Session::new(Arc::new(hall(""))).unwrap();
    for time in [0.0, 1.0, 2.0] {
        session.seek(seconds(time));
        session.act(noise()).unwrap();
    }
    for time in [5.0, 1.0, 0.0, 2.0, 2.5] {
        session.seek(seconds(time));
        assert_eq!(session.world().digest(), played(session.scenario(), seconds(time)).1, "at {time}");
    }
}

#[test]
fn under_the_grid_a_monster_wakes_when_the_sound_arrives_and_not_if_it_is_too_far() {
    let woke_at = |wake_by: &str, x: i32| {
        let fields = format!(
            r#""settings": {{"wake_by": "{wake_by}"}}, "script": [{{"time": 0, "do": {{"noise": {{"at": [-496, 16], "volume": 12}}}}}}]"#
        );
        let scenario =
            edited(&hall(&fields), &format!(r#"[{{"add-thing": {{"kind": "imp", "at": [{x}, 16]}}}}]"#))
                .unwrap();
        let (events, _) = played(&scenario, seconds(3.0));
        events.iter().find(|event| event.what.name() == "woke").map(|event| event.time)
    };
    assert_eq!(woke_at("grid", -336), Some(seconds(0.5)));
    assert_eq!(woke_at("grid", 400), None);
    assert!(woke_at("flood", 400).is_some_and(|time| time.tic() <= 10));
}

#[test]
fn a_noise_in_the_void_says_that_the_grid_had_no_room_for_it() {
    let scenario = hall(r#""script": [{"time": 0, "do": {"noise": {"at": [5000, 0], "alerts": false}}}]"#);
    assert_eq!(kinds(&scenario, 1.0), ["sound", "sound-lost"]);
}

#[test]
fn an_emitter_on_a_barrel_rides_the_belt() {
    let edits = r#"[{"add-thing": {"kind": "barrel", "at": [-400, 0], "emits": {"every": 1}}},
        {"carrier": {"style": "belt", "at": [0, 0], "vector": [96, 0]}}]"#;
    let (events, _) = played(&edited(&hall(r#""rules": "boom""#), edits).unwrap(), seconds(3.5));
    let sounds = events.iter().filter(|event| event.what.name() == "sound");
    let places: Vec<_> = sounds.map(|event| event.subject.at.unwrap().x.floor()).collect();
    assert!(places.len() == 4 && places.windows(2).all(|pair| pair[1] > pair[0] + 60), "{places:?}");
}

#[test]
fn a_long_run_keeps_only_its_latest_events_and_makes_older_ones_again() {
    let emitter =
        r#"{"add-thing": {"kind": "emitter", "at": [0, 0], "emits": {"volume": 1, "every": 0.01}}}"#;
    let scenario = edited(&hall(""), &format!("[{}]", [emitter; 30].join(","))).unwrap();
    let mut timeline = Timeline::of(Arc::new(scenario.clone())).unwrap();
    timeline.seek(seconds(120.0));
    assert!(timeline.world().event_count() as usize > Timeline::MAX_EVENTS);
    assert_eq!(timeline.events().between(0, u32::MAX).count(), Timeline::MAX_EVENTS);

    timeline.seek(Time::ZERO);
    timeline.seek(Time::SECOND);
    let kept: Vec<_> = timeline.events().between(0, timeline.world().event_count()).cloned().collect();
    assert_eq!(kept, played(&scenario, Time::SECOND).0);
}

#[test]
fn a_replay_gives_the_past_and_leaves_the_timeline_where_it_is() {
    let scenario = hall(r#""script": [{"time": 1.5, "do": {"noise": {}}}]"#);
    let mut timeline = Timeline::of(Arc::new(scenario.clone())).unwrap();
    timeline.seek(seconds(5.0));
    let mut replay = noisebox_world::Replay::default();
    for time in [1.7, 1.9, 0.3, 4.0].map(seconds) {
        let mut pieces =
            std::iter::repeat_with(|| replay.advance_toward(&timeline, time).map(|world| world.digest()));
        assert_eq!(pieces.find_map(|digest| digest), Some(played(&scenario, time).1));
    }
    assert_eq!(timeline.world().now(), seconds(5.0));
}
