//! Guards acting by hand: an action removes nothing except the held controls that it records over.

use std::sync::Arc;

use noisebox_world::Session;
use serde_json::{Value, json};

use crate::support::{edited, hall, played, seconds};

/// A player and two runners, things 1 and 2, with this script.
fn session(script: Value) -> Session {
    let things = r#"[{"player": {"at": [0, 0], "angle": 0, "doll": false}},
        {"add-thing": {"kind": "runner", "at": [0, 128]}}, {"add-thing": {"kind": "runner", "at": [0, -128]}}]"#;
    let mut scenario = edited(&hall(""), things).unwrap();
    let cues = script.as_array().unwrap().iter().map(|cue| json!({"time": cue[0], "do": cue[1]}));
    scenario.script = serde_json::from_value(cues.collect()).unwrap();
    Session::new(Arc::new(scenario)).unwrap()
}

fn act(session: &mut Session, time: f64, action: Value) {
    session.seek(seconds(time));
    session.act(serde_json::from_value(action).unwrap()).unwrap();
}

fn times(session: &Session) -> Vec<f64> {
    session.scenario().script.iter().map(|cue| cue.time.seconds()).collect()
}

fn walk() -> Value {
    json!({"steer": {"forward": 1}})
}

fn stop() -> Value {
    json!({"steer": {}})
}

/// A walk from 1 s to 9 s with a short pause and a noise in it, and another from 20 s.
fn two_walks() -> Session {
    let noise = json!({"noise": {}});
    session(json!([
        [1, walk()],
        [6, stop()],
        [6.5, noise],
        [7, walk()],
        [9, stop()],
        [20, walk()],
        [21, stop()]
    ]))
}

#[test]
fn after_a_seek_back_an_action_is_added_and_removes_nothing() {
    for action in [json!({"noise": {}}), json!({"fire": {}}), json!({"open": 0}), json!({"weapon": "fist"})] {
        let mut session = two_walks();
        session.seek(seconds(30.0));
        act(&mut session, 2.0, action);
        assert_eq!(times(&session), [1.0, 2.0, 6.0, 6.5, 7.0, 9.0, 20.0, 21.0]);
        assert_eq!(session.take_replaced(), None);
        session.seek(seconds(25.0));
        assert_eq!(session.world().digest(), played(session.scenario(), seconds(25.0)).1);
    }
}

#[test]
fn steering_over_a_walk_replaces_the_rest_of_that_walk_alone_and_can_be_taken_back() {
    let mut session = two_walks();
    let before = session.scenario().clone();
    act(&mut session, 2.0, json!({"steer": {"turn": 1}}));
    act(&mut session, 3.0, stop());
    assert_eq!(times(&session), [1.0, 2.0, 3.0, 6.5, 20.0, 21.0]);
    assert_eq!(
        session.take_replaced().unwrap().describe(),
        "This replaces the player's recorded steering from 2.0 s to 9.0 s. Other actions are kept."
    );
    assert_eq!(session.before_stretch(), Some(&before));
    act(&mut session, 4.0, json!({"noise": {}}));
    assert_eq!(session.before_stretch(), None);
}

#[test]
fn steering_between_walks_replaces_nothing() {
    let mut session = two_walks();
    act(&mut session, 13.0, walk());
    act(&mut session, 19.5, stop());
    session.seek(seconds(30.0));
    assert_eq!(times(&session), [1.0, 6.0, 6.5, 7.0, 9.0, 13.0, 19.5, 20.0, 21.0]);
    assert_eq!(session.take_replaced(), None);
}

#[test]
fn keys_that_are_held_into_a_later_walk_replace_it() {
    let mut session = two_walks();
    session.seek(seconds(30.0));
    act(&mut session, 13.0, json!({"steer": {"turn": 1}}));
    session.seek(seconds(25.0));
    assert_eq!(times(&session), [1.0, 6.0, 6.5, 7.0, 9.0, 13.0]);
    assert_eq!(session.take_replaced().unwrap().to, seconds(21.0));
    assert_eq!(session.world().digest(), played(session.scenario(), seconds(25.0)).1);
}

#[test]
fn replaying_keys_that_were_never_let_go_replaces_nothing() {
    let mut session = two_walks();
    act(&mut session, 13.0, walk());
    session.seek(seconds(0.0));
    session.seek(seconds(30.0));
    assert_eq!(times(&session).len(), 8);
}

#[test]
fn driving_replaces_only_that_runners_controls() {
    let drive = |thing, forward| json!({"drive": {"thing": thing, "forward": forward}});
    let mut session =
        session(json!([[1, drive(1, 1)], [2, drive(2, 1)], [3, walk()], [4, drive(1, 0)], [5, drive(2, 0)]]));
    act(&mut session, 1.5, drive(1, -1));
    assert_eq!(times(&session), [1.0, 1.5, 2.0, 3.0, 5.0]);
    assert!(session.take_replaced().unwrap().describe().contains("runner 1's"));
}

#[test]
fn an_action_made_during_a_long_seek_happens_where_the_seek_ends() {
    let mut session = session(json!([]));
    session.act_at(seconds(90.0), serde_json::from_value(json!({"noise": {}})).unwrap()).unwrap();
    assert_eq!(times(&session), [90.0]);
}
