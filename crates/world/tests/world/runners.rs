//! Guards what a runner does to the rest of the world: the grid, listeners, lines and the script.

use std::sync::Arc;

use noisebox_editor::edit;
use noisebox_events::{EventId, What};
use noisebox_map::{LineFlag, Point, Time};
use noisebox_world::{Event, Scenario, Session, World};
use serde_json::{Value, from_value, json};

use crate::scene::{rectangle, room};

/// A long hall on the grid that the footstep lessons use, with a runner at its origin, after some edits.
fn hall(runs: Value, edits: Value) -> Scenario {
    let grid = json!({"square": 32, "loss": 0.25, "steps_per_second": 50, "flat": true, "echo": false});
    let mut scenario = Scenario::read(&json!({"noisebox": 1, "grid": grid}).to_string()).unwrap();
    scenario.map = Arc::new(room(&rectangle([-256, -256], [2048, 256])));
    let runner = json!([{"add-thing": {"kind": "runner", "at": [0, 0], "runs": runs}}]);
    [runner, edits]
        .into_iter()
        .fold(scenario, |scenario, edits| edit::apply(&scenario, from_value(edits).unwrap()).unwrap().0)
}

fn play(scenario: Scenario, seconds: f64) -> (World, Vec<Event>) {
    let mut world = World::new(Arc::new(scenario)).unwrap();
    world.run_to(Time::from_seconds(seconds).unwrap());
    let events = world.take_events().collect();
    (world, events)
}

fn count(events: &[Event], kind: &str) -> usize {
    events.iter().filter(|event| event.what.name() == kind).count()
}

/// A runner that heads north, and makes its first step in the square whose centre is (16, 16).
fn stepping(edits: Value) -> Scenario {
    let mut scenario = hall(json!({"path": [[16, 140]]}), edits);
    Arc::make_mut(&mut scenario.map).things[0].at = Point::units(16, -64);
    scenario
}

fn first_step(events: &[Event]) -> EventId {
    let step = events.iter().find(|event| matches!(event.what, What::Footstep { volume: 10, .. })).unwrap();
    assert!((0.0..32.0).contains(&step.subject.at.unwrap().y.to_f64()));
    step.id
}

/// The greatest distance, in whole squares east of that step, at which something holds.
fn range(holds_at: impl Fn(Point) -> bool) -> i32 {
    let distances: Vec<i32> = (1..60).map(|squares| squares * 32).collect();
    distances[distances.partition_point(|distance| holds_at(Point::units(16 + distance, 16))) - 1]
}

#[test]
fn a_creature_hears_a_runner_and_misses_a_walker() {
    let passing = |technique: &str| {
        let creature = json!([{"add-thing": {"kind": "creature", "at": [300, 100]}}]);
        play(hall(json!({"path": [[600, 0]], "technique": technique}), creature), 6.0)
    };
    let (_, events) = passing("run");
    let noticed = events.iter().find(|event| event.what.name() == "noticed").expect("a runner is heard");
    let cause = events.iter().find(|event| Some(event.id) == noticed.cause).unwrap();
    assert_eq!(cause.what.name(), "footstep");

    let (world, events) = passing("walk");
    assert!(world.runners()[0].position().x.to_f64() > 550.0, "the walker went past");
    assert_eq!([count(&events, "footstep"), count(&events, "noticed")], [0, 0]);
}

#[test]
fn on_squares_of_32_a_step_carries_about_the_games_1250_units() {
    let step = first_step(&play(stepping(json!([])), 0.5).1);
    let reaches = |loss: f64, place: Point| {
        let mut scenario = stepping(json!([]));
        scenario.grid.loss = loss;
        let mut world = World::new(Arc::new(scenario)).unwrap();
        (1..100).any(|grid_step| {
            world.run_to(Time(grid_step * 20 * Time::MILLISECOND.0));
            world.acoustics().probe(place, None).unwrap().parts.iter().any(|part| part.tag == step.0)
        })
    };
    // The runner's own body takes a tenth, so the step leaves it at 9.
    assert_eq!([0.25, 0.23].map(|loss| range(|at| reaches(loss, at))), [1120, 1248]);
}

#[test]
fn a_creature_notices_that_step_from_as_far_as_its_hearing_allows() {
    let notices = |hearing: u8, at: Point| {
        let creature = json!([{"add-thing": {"kind": "creature", "at": at, "body": {"hearing": hearing}}}]);
        let (_, events) = play(stepping(creature), 2.0);
        let step = first_step(&events);
        events.iter().any(|event| event.what.name() == "noticed" && event.cause == Some(step))
    };
    assert_eq!([1, 3].map(|hearing| range(|at| notices(hearing, at))), [992, 704]);
}

#[test]
fn a_runner_crosses_a_trigger_line_and_goes_through_the_door_that_it_opens() {
    let door = json!({"door": [[800, -256], [800, 256], [832, 256], [832, -256]]});
    let trigger = json!({"trigger": {"path": [[300, -256], [300, 256]], "request": {"by": "player", "repeats": false}}});
    let after = |edits| play(hall(json!({"path": [[1100, 0]]}), edits), 6.0);

    let (world, events) = after(json!([door, trigger]));
    assert_eq!(count(&events, "line-fired"), 1);
    assert!(world.runners()[0].position().x.to_f64() > 1050.0);
    let (world, _) = after(json!([door]));
    assert!(world.runners()[0].position().x.to_f64() < 800.0);
}

#[test]
fn a_runner_takes_a_teleporter_from_its_front_and_runs_on() {
    let through = |path: Value| {
        let teleporter = json!({"path": path, "to": [1500, 0], "angle": 0, "monsters_only": false});
        play(hall(json!({"path": [[1800, 0]]}), json!([{"teleporter": teleporter}])), 3.5)
    };
    let (world, events) = through(json!([[200, 256], [200, -256]]));
    assert_eq!(count(&events, "teleported"), 1);
    assert!((world.runners()[0].position().x.to_f64() - 1800.0).abs() < 32.0);
    assert_eq!(count(&through(json!([[200, -256], [200, 256]])).1, "teleported"), 0);
}

#[test]
fn the_jump_that_ends_a_run_up_is_not_given_a_fog() {
    for frame_ms in [4, 10, 50] {
        let runs =
            json!({"path": [[2000, 0]], "technique": "bunny-hop", "fog": [1, 2, 3], "frame_ms": frame_ms});
        let (_, events) = play(hall(runs, json!([])), 4.0);
        let hops = events.iter().filter(|event| event.what.name() == "hop").map(Event::describe);
        let expected =
            ["", " with FOG 1", " with FOG 2", " with FOG 3"].map(|fog| format!("Runner 0 jumped{fog}."));
        assert_eq!(hops.take(4).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn driving_adds_to_the_script_in_place_and_replays_the_same_in_both_panes() {
    let variant = from_value(json!({"rules": "boom"})).unwrap();
    let mut session = Session::comparing(Arc::new(hall(json!({}), json!([]))), Some(variant)).unwrap();
    // The first action copies the scenario, to keep the old one for undo. The others must not.
    let mut address = None;
    for turn in 0..50 {
        session.seek(Time(turn * 100));
        session.act(from_value(json!({"drive": {"forward": 1, "yaw": turn}})).unwrap()).unwrap();
        session.seek(session.now());
        let now = Arc::as_ptr(session.scenario());
        assert_eq!(*address.get_or_insert(now), now);
    }
    for pane in session.panes() {
        let mut again = World::new(pane.world().scenario().clone()).unwrap();
        again.run_to(session.now());
        assert_eq!((again.scenario().script.len(), again.digest()), (50, pane.world().digest()));
    }
}

#[test]
fn drawn_footing_is_what_the_runner_treads_on() {
    let patch = |west: i32| rectangle([west, -64], [west + 300, 64]).map(|corner| json!(corner));
    let edits = json!([
        {"footing": {"polygon": patch(200), "surface": "metal"}},
        {"footing": {"polygon": patch(700), "water": 20}},
    ]);
    let (_, events) = play(hall(json!({"path": [[1300, 0]]}), edits), 7.0);
    let family = |event: &Event| match event.what {
        What::Footstep { sound, .. } => Some(sound.family.name()),
        _ => None,
    };
    let mut families: Vec<_> = events.iter().filter_map(family).collect();
    families.dedup();
    assert_eq!(families, ["step", "metal", "step", "wade", "step"]);
}

#[test]
fn a_ladder_drawn_along_part_of_a_wall_covers_only_that_part() {
    let map = hall(json!({}), json!([{"ladder": [[0, 256], [64, 256]]}])).map;
    let ladders = map.line_ids().filter(|&line| map[line].flags.contains(LineFlag::Ladder));
    assert_eq!(
        ladders.map(|line| map.ends(line)).collect::<Vec<_>>(),
        [[Point::units(0, 256), Point::units(64, 256)]]
    );
}
