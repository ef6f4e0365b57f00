//! Guards the stored form of undo and redo, and reading a followed map again.

use std::sync::Arc;

use noisebox_editor::edit::{Edit, History};
use noisebox_editor::undoable;
use noisebox_map::Time;
use noisebox_world::Scenario;
use noisebox_world::Session;
use serde_json::json;

use crate::support::{edited, hall, seconds};

/// The scenarios after each of some edits, the unedited one first, and their history.
fn steps(edits: &[&str]) -> (Vec<Arc<Scenario>>, History) {
    let (mut steps, mut history) = (vec![Arc::new(hall(""))], History::default());
    for edit in edits {
        let before = steps.last().unwrap().clone();
        steps.push(Arc::new(edited(&before, &format!("[{edit}]")).unwrap()));
        history.mark(before, seconds(steps.len() as f64));
    }
    (steps, history)
}

/// As after a reload.
fn stored(history: &History, current: &Scenario) -> (History, Arc<Scenario>) {
    let history = History::from_json(&history.to_json(current)).unwrap();
    (history, Arc::new(Scenario::read(&current.to_json()).unwrap()))
}

#[test]
fn undo_and_redo_give_the_same_scenarios_however_often_they_are_stored() {
    let (steps, mut history) = steps(&[
        r#"{"wall": [[0, -256], [0, 100]]}"#,
        r#"{"title": "Two rooms"}"#,
        r#"{"add-thing": {"kind": "imp", "at": [64, 64], "extra": {"z": 1.0, "a": "Text"}}}"#,
        r#"{"delete": {"sectors": [0]}}"#,
    ]);
    let mut current = steps[4].clone();
    for index in (0..4).rev() {
        (history, current) = stored(&history, &current);
        let step = history.undo(&current).unwrap().unwrap();
        assert_eq!((&step.scenario, step.stopped_loop), (&steps[index], seconds(index as f64 + 2.0)));
        current = step.scenario;
    }
    assert!(!history.can_undo());
    (history, current) = stored(&history, &current);
    for expected in &steps[1..] {
        current = history.redo(&current).unwrap().unwrap().scenario;
        assert_eq!(&current, expected);
    }
}

#[test]
fn new_steps_go_on_top_of_stored_ones() {
    let (steps, history) = steps(&[r#"{"seed": 1}"#]);
    let (mut history, before) = stored(&history, &steps[1]);
    history.mark(before.clone(), Time::ZERO);
    let (mut history, mut current) = stored(&history, &edited(&before, r#"[{"seed": 2}]"#).unwrap());
    for seed in [1, 0] {
        current = history.undo(&current).unwrap().unwrap().scenario;
        assert_eq!(current.seed, seed);
    }
}

#[test]
fn a_damaged_step_is_an_error_that_names_the_cause() {
    let text =
        r#"{"past": [{"patch": [{"op": "remove", "path": "/labels/3"}], "stopped_loop": 0}], "future": []}"#;
    let mut history = History::from_json(text).unwrap();
    let error = history.undo(&Arc::new(hall(""))).err().unwrap().to_string();
    assert!(error.starts_with("the stored undo history is damaged") && !history.can_undo(), "{error}");
}

#[test]
fn a_newer_map_keeps_the_script_but_for_actions_on_what_is_gone() {
    let two_rooms = edited(&hall(r#""title": "Mine""#), r#"[{"sector": [[0, 0], [0, 64], [64, 0]]}]"#);
    let mut before = two_rooms.unwrap();
    let script = json!([{"time": 1, "do": {"fire": {}}}, {"time": 2, "do": {"open": 1}}]);
    before.script = serde_json::from_value(script).unwrap();
    let map = hall("").map;
    let edit = json!([{"replace-map": serde_json::to_string(&map).unwrap()}]);
    let after = edited(&before, &edit.to_string()).unwrap();
    assert_eq!((&after.map, &after.script[..], &*after.title), (&map, &before.script[..1], "Mine"));
}

#[test]
fn a_stretch_of_steering_is_one_step_and_gives_back_the_loop_that_it_stopped() {
    let start = edited(&hall(""), r#"[{"player": {"at": [0, 0], "angle": 0, "doll": false}}]"#).unwrap();
    let (mut session, mut history) = (Session::new(Arc::new(start)).unwrap(), History::default());
    let (walk, stop) = (json!({"steer": {"forward": 1}}), json!({"steer": {}}));
    for (time, action, stopped_loop) in
        [(1, &walk, 8), (2, &stop, 0), (3, &walk, 0), (4, &stop, 0), (9, &walk, 0)]
    {
        session.seek(seconds(time.into()));
        let cue = serde_json::from_value(json!({"time": 0, "do": action})).unwrap();
        undoable::act(&mut session, &mut history, cue, seconds(stopped_loop.into())).unwrap();
    }
    for (cues_left, stopped_loop) in [(4, 0.0), (0, 8.0)] {
        assert_eq!(undoable::undo(&mut session, &mut history).unwrap(), seconds(stopped_loop));
        assert_eq!(session.scenario().script.len(), cues_left);
    }
    assert!(!history.can_undo());
}

#[test]
fn an_edit_that_changes_nothing_is_no_step() {
    let (mut session, mut history) = (Session::new(Arc::new(hall(""))).unwrap(), History::default());
    for (seed, is_step) in [(0, false), (1, true)] {
        undoable::edit(&mut session, &mut history, vec![Edit::Seed(seed)]).unwrap();
        assert_eq!(history.can_undo(), is_step);
    }
}
