//! Guards that heavy work comes in pieces or is cut short, and that this changes no result.

use std::sync::Arc;

use noisebox_acoustics::{Acoustics, GridView};
use noisebox_analysis::explain::Explainer;
use noisebox_map::{ThingId, Time};
use noisebox_world::{Scenario, Session};
use serde_json::{Value, json};

use super::{add, room, start};

/// Sounds in rows of 64, far apart in a vast room with a fine grid. They take one step in each tic.
fn scattered_sounds(count: usize) -> Value {
    let mut scenario = room(30_000);
    scenario["map"]["sectors"][0] = json!({"floor": -32_000, "ceiling": 32_000});
    scenario["grid"] = json!({"square": 4, "loss": 0.05, "steps_per_second": 35});
    for index in 0..count {
        let at = [200 + index % 64 * 400, 200 + index / 64 * 400];
        let noise = json!({"at": at, "z": 9000, "alerts": false});
        add(&mut scenario["script"], 1, json!({"time": 0, "do": {"noise": noise}}));
    }
    scenario
}

fn session(scenario: &Value) -> Session {
    Session::new(Arc::new(Scenario::read(&scenario.to_string()).unwrap())).unwrap()
}

#[test]
fn a_heavy_step_comes_in_many_pieces_and_tells_no_event_early() {
    let mut session = session(&scattered_sounds(200));
    assert_eq!(session.world().event_count(), 0, "opening does none of the work");
    session.seek(Time::ZERO);
    let events = session.world().event_count();
    let mut pieces = 0;
    while !session.advance_toward(Time::TIC) {
        assert!(!session.is_step_complete());
        assert_eq!(session.world().event_count(), events);
        pieces += 1;
    }
    assert!(session.is_step_complete() && pieces > 40, "{pieces}");
}

#[test]
fn seeking_or_acting_in_the_middle_of_a_step_changes_nothing() {
    let mut scenario = scattered_sounds(12);
    scenario["view"] = json!({"compare": {"rules": "boom"}});
    let (late, end) = (Time(6 * Time::TIC.0), Time(8 * Time::TIC.0));
    let noise = json!({"noise": {"at": [900, 900], "z": 9000}});
    let mut interrupted = session(&scenario);
    for pieces in [0, 1, 2, 5, 11] {
        interrupted.seek(Time::ZERO);
        interrupted.seek(late);
        (0..pieces).for_each(|_| _ = interrupted.advance_toward(end));
    }
    interrupted.seek(late);
    interrupted.advance_toward(end);
    assert!(!interrupted.is_step_complete());
    let time = interrupted.now().seconds();
    interrupted.act(serde_json::from_value(noise.clone()).unwrap()).unwrap();
    interrupted.seek(end);

    add(&mut scenario["script"], 1, json!({"time": time, "do": noise}));
    let mut plain = session(&scenario);
    plain.seek(end);
    for (a, b) in interrupted.panes().iter().zip(plain.panes()) {
        assert_eq!(a.world().digest(), b.world().digest());
    }
}

#[test]
fn acting_in_the_middle_of_a_replayed_moment_keeps_the_log() {
    let (mut scenario, noise) = (room(512), json!({"noise": {"at": [100, 100]}}));
    scenario["script"] = json!([{"time": 0.5, "do": noise}, {"time": 3, "do": noise}]);
    let [third, fourth] = [3, 4].map(|seconds| Time(seconds * Time::SECOND.0));
    let mut session = session(&scenario);
    session.seek(fourth);
    session.seek(Time(third.0 - 10));
    session.advance_toward(third);
    assert!(session.now() == third && !session.is_step_complete());
    session.act(serde_json::from_value(noise).unwrap()).unwrap();
    session.seek(Time::ZERO);
    session.seek(fourth);
    assert_eq!(
        session.panes()[0].events().between(0, u32::MAX).count() as u32,
        session.world().event_count()
    );
}

#[test]
fn a_waking_in_an_unfinished_moment_is_not_called_forgotten() {
    let mut scenario = room(512);
    scenario["map"]["things"] = json!([{"kind": "imp", "at": [400, 400]}]);
    scenario["script"] = json!([{"time": 0, "do": {"noise": {"at": [100, 100]}}}]);
    // With a sound in every tic, no step is completed in one piece.
    add(
        &mut scenario["map"]["things"],
        1,
        json!({"kind": "emitter", "at": [9, 9], "emits": {"every": 0.03}}),
    );
    let (mut session, mut said) = (session(&scenario), Vec::new());
    let mut explainer = Explainer::new(session.scenario().clone());
    while !session.advance_toward(Time::SECOND) {
        said.extend(explainer.thing(&session.panes()[0], ThingId(0)).unwrap().notes);
    }
    assert!(said.iter().any(|note| note.message == "It is waking at this moment."));
    assert!(said.iter().all(|note| !note.message.contains("oldest event")));
}

#[test]
fn a_vast_grid_is_pictured_smaller_and_loses_no_sound() {
    let world = start(&scattered_sounds(64)).unwrap();
    let whole = world.acoustics().frame().whole();
    assert!((whole.columns * whole.rows) as usize > Acoustics::MAX_VIEW);
    let field = world.acoustics().field(GridView::default(), whole).unwrap();
    assert_eq!([field.columns, field.rows], [whole.columns.div_ceil(8), whole.rows.div_ceil(8)]);
    assert_eq!(field.front.iter().filter(|&&level| level > 0).count(), 64);
}
