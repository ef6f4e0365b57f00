//! Guards, throws and footsteps in play.

use noisebox_map::{Reaction, ThingId, Time};
use noisebox_scenario::{Meaning, Scenario, Tiles};
use noisebox_world::{Event, Session, World};

use super::{meaning, open, tuned};

const YARD: &str = "##########\n#@...#...#\n#....#.g.#\n#....+...#\n##########";
const GUARD: ThingId = ThingId(1);

fn scripted(mut scenario: Scenario, script: &str) -> World {
    scenario.script = serde_json::from_str(script).unwrap();
    World::new(scenario.into()).unwrap()
}

fn run(world: &mut World, seconds: u32) -> Vec<Event> {
    world.run_to(Time(seconds * Time::SECOND.0));
    world.take_events().collect()
}

fn of_guard(events: &[Event]) -> Vec<&'static str> {
    events.iter().filter(|event| event.subject.thing == Some(GUARD)).map(|event| event.what.name()).collect()
}

fn place(world: &World) -> ([i32; 2], f64) {
    let actor = world.level().thing(GUARD).unwrap();
    (Tiles::place_of(actor.at), actor.angle.degrees().round())
}

const SHOT: &str =
    r#"[{"time": 0, "do": {"noise": {"at": [160, -96], "sound": "gunshot", "alerts": false}}}]"#;

#[test]
fn a_guard_goes_through_a_door_to_look_calms_down_and_returns() {
    let mut world = scripted(open(YARD), SHOT);
    let events = run(&mut world, 6);
    assert_eq!((of_guard(&events), place(&world).0), (vec!["noticed", "went-to-look", "arrived"], [2, 1]));
    let noticed = events.iter().find(|event| event.what.name() == "noticed").unwrap();
    assert!(noticed.describe().starts_with("Guard 1 noticed the “gunshot” made at 0 s"));
    assert_eq!((noticed.details().sound.as_deref(), noticed.details().delay), (Some("gunshot"), Some(0.2)));
    assert_eq!((of_guard(&run(&mut world, 20)), place(&world)), (vec!["calmed"], ([7, 2], 0.0)));
    assert_eq!(
        world.level().heights(),
        World::new(open(YARD).into()).unwrap().level().heights(),
        "the door is shut again"
    );
}

#[test]
fn a_guard_that_only_turns_faces_the_way_that_the_sound_came() {
    let mut world = scripted(
        tuned(&open(YARD), 1, |thing| thing.guard.as_mut().unwrap().reaction = Reaction::Turn),
        SHOT,
    );
    assert_eq!((of_guard(&run(&mut world, 2)), place(&world)), (vec!["noticed", "turned"], ([7, 2], 225.0)));
    assert_eq!((of_guard(&run(&mut world, 6)), place(&world).1), (vec!["calmed"], 0.0));
}

#[test]
fn a_guard_walks_its_round_again_and_again_and_seeking_changes_nothing() {
    let scenario =
        tuned(&open(YARD), 1, |thing| thing.guard.as_mut().unwrap().patrol = vec![Tiles::centre([3, 1])]);
    let (mut world, mut ends) = (scripted(scenario.clone(), "[]"), Vec::new());
    for tenth in 0..300 {
        world.run_to(Time(tenth * 700));
        ends.extend(
            Some(place(&world).0).filter(|at| [[3, 1], [7, 2]].contains(at) && ends.last() != Some(at)),
        );
    }
    assert!(ends.len() >= 6, "{ends:?}");
    let mut session = Session::new(scenario.into()).unwrap();
    for time in [world.now(), Time(40_000), world.now()] {
        while !session.advance_toward(time) {}
    }
    assert_eq!(session.world().digest(), world.digest());
}

#[test]
fn a_thrown_object_sounds_where_it_meets_a_wall() {
    let events = run(
        &mut scripted(open(YARD), r#"[{"time": 0, "do": {"throw": {"sound": "coin", "to": [544, -96]}}}]"#),
        1,
    );
    let (thrown, sound) = (&events[0], &events[1]);
    assert_eq!(
        (thrown.what.name(), sound.describe(), sound.cause),
        ("thrown", "Sound of volume 12 (coin).".into(), Some(thrown.id))
    );
    assert_eq!((Tiles::place_of(sound.subject.at.unwrap()), sound.time), ([4, 1], Time(2400)));
}

#[test]
fn the_players_steps_are_as_loud_as_each_floor() {
    let scenario =
        meaning(&open("#########\n#@..,,,,#\n#########"), ",", Meaning::Floor { step_volume: Some(2) });
    let events = run(&mut scripted(scenario, r#"[{"time": 0, "do": {"steer": {"forward": 1}}}]"#), 4);
    assert_eq!(
        events.iter().filter_map(|event| event.details().volume).collect::<Vec<_>>(),
        [8, 8, 2, 2, 2, 2]
    );
}
