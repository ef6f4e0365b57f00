//! The lessons on Doom's noise alert.

use noisebox_editor::edit::Edit;
use noisebox_events::{SoundSource, Waking, What};
use noisebox_map::{Fixed, LineFlag};
use noisebox_scenario::WakeBy;

use super::lesson::{assert_near, lesson, seconds};

#[test]
fn a_shut_door_stops_the_first_shot_and_a_slit_does_not() {
    let lesson = lesson("shut-door");
    let played = lesson.play();
    let shots = played.times("alert");
    assert!(played.times("mover-stopped")[0] < shots[1] - 0.5, "the door stands open for a while");
    assert!(played.waking(1).0 >= shots[1]);

    let slit = lesson.with_sector([304, 128], |door| door.ceiling = Fixed::units(1));
    assert!(slit.play().waking(1).0 < shots[0] + 0.3);
}

#[test]
fn one_block_line_passes_the_alert_and_two_stop_it() {
    let lesson = lesson("block-lines");
    assert_eq!(lesson.play().who("woke"), [1]);
    for at in [[256, 128], [512, 128]] {
        let cleared = lesson.with_line(at, |line| assert!(line.flags.remove(LineFlag::BlockSound)));
        assert_eq!(cleared.play().who("woke"), [1, 2]);
    }
}

#[test]
fn an_ambusher_that_has_heard_sees_behind_itself() {
    let lesson = lesson("ambush");
    let played = lesson.play();
    let (plain, ambusher) = (played.waking(1), played.waking(2));
    assert_eq!((plain.1, ambusher.1), (Waking::Heard, Waking::AmbushSaw));
    assert!(ambusher.0 > plain.0 + 2.0);
    assert!(lesson.with(Edit::RemoveCue(0)).play().who("woke").is_empty());
}

#[test]
fn a_joined_closet_hears_through_rock() {
    let lesson = lesson("joined-sectors");
    let [room, upper, lower] = [[160, 176], [512, 264], [512, 72]].map(|at| lesson.sector_at(at));
    assert_eq!([room.0, upper.0, lower.0], [0, 0, 1], "as labelled");
    assert_eq!(lesson.play().who("woke"), [1]);
    assert_eq!(lesson.with(Edit::Join(vec![room, lower])).play().who("woke"), [1, 2]);
}

#[test]
fn a_late_arrival_wakes_where_the_shot_once_reached() {
    let lesson = lesson("late-arrival");
    let played = lesson.play();
    assert_eq!((played.who("spawned"), played.who("woke")), (vec![1, 2], vec![1]));
    assert!(played.times("mover-stopped")[0] < played.times("spawned")[0]);
    assert_eq!(played.waking(1).1, Waking::Heard);

    let another = lesson.acting(5.0, r#"{"spawn": {"kind": "imp", "at": [400, 256]}}"#);
    assert_eq!(another.play().who("woke"), [1, 3]);
}

#[test]
fn the_bfg_alerts_one_room_and_fires_in_another() {
    let lesson = lesson("bfg-trick");
    let played = lesson.play();
    let [alert, teleport, launch] = ["alert", "teleported", "launched"].map(|name| played.times(name)[0]);
    assert!(alert < teleport && teleport < launch);
    assert_near((launch - alert) * 35.0, 30.0, 0.01);
    assert!(played.who("woke").is_empty());
    assert_eq!(lesson.with(Edit::Retime(1, seconds(2.5))).play().who("woke"), [1, 2]);
}

#[test]
fn a_loud_chainsaw_wakes_nobody_and_a_silent_punch_does() {
    let lesson = lesson("chainsaw-and-fist");
    let played = lesson.play();
    let punch = played.times("attack")[0];
    let noise =
        played.about(0).filter(|(_, what)| matches!(what, What::Sound { source: SoundSource::Weapon, .. }));
    let noise: Vec<_> = noise.map(|(time, _)| time).collect();
    assert!(noise.len() > 2 && noise.iter().all(|&time| time < punch - 1.0));
    assert!(played.waking(1).0 >= punch);

    let (time, why) = lesson.woken_by(WakeBy::Grid).play().waking(1);
    assert!(time < 2.0 && why == Waking::Grid);
}

#[test]
fn of_strifes_silent_weapons_only_the_electric_bolt_alerts_and_from_where_it_lands() {
    let lesson = lesson("silent-weapons");
    let played = lesson.play();
    assert_eq!(played.all("attack").len(), 3);
    assert_eq!(played.times("alert"), played.times("impact")[1..]);
    assert_eq!(played.who("woke"), [2]);

    let loud = lesson.acting(5.0, r#"{"fire": {"weapon": "assault-gun", "angle": 180}}"#);
    assert_eq!(loud.play().waking(1).1, Waking::Heard);
}

#[test]
fn a_teleport_closet_needs_its_pipe() {
    let lesson = lesson("teleport-closet");
    assert_eq!(lesson.play().who("teleported"), [1, 2]);
    let sealed = lesson.with_sector([432, 280], |pipe| pipe.ceiling = Fixed::ZERO).play();
    assert!(sealed.who("woke").is_empty() && sealed.movers().is_empty());
}

#[test]
fn zdooms_alarm_line_wakes_the_closet_that_holds_its_emitter() {
    let lesson = lesson("zdoom-alarm");
    assert_eq!((lesson.play().who("woke").len(), lesson.play().who("teleported").len()), (2, 2));
    let at_the_player = lesson.with_line([144, 160], |line| line.args[1] = 0).play();
    assert!(at_the_player.who("woke").is_empty() && at_the_player.who("alert") == [0]);
}

#[test]
fn the_flood_that_is_shown_line_by_line_ends_at_its_second_block() {
    let lesson = lesson("flood-order");
    assert!(lesson.play().all("alert")[0].describe().contains("4 sectors, and 1 more behind one block line"));
    let cleared = lesson.with_line([536, 144], |line| assert!(line.flags.remove(LineFlag::BlockSound)));
    assert!(cleared.play().all("alert")[0].describe().contains("4 sectors, and 2 more"));
}

#[test]
fn a_teleported_and_a_resurrected_monster_wake_by_an_old_shot() {
    let lesson = lesson("teleported-and-raised");
    let played = lesson.play();
    let (teleported, raised) = (played.waking(1), played.waking(2));
    assert_eq!((teleported.1, raised.1), (Waking::Heard, Waking::Heard));
    assert!(played.times("teleported")[0] < teleported.0 && teleported.0 < lesson.0.steps[1].time.seconds());
    assert!(played.times("resurrected")[0] < raised.0 && raised.0 < lesson.0.steps[2].time.seconds());
    assert!(lesson.with(Edit::RemoveCue(1)).play().who("woke").is_empty());
}
