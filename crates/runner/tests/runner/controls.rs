//! Guards live controls: held keys, wheel notches and the view.

use noisebox_map::{Fixed, Point};
use noisebox_scenario::Drive;
use serde_json::{Value, json};

use crate::scene::{Scene, field, fogs, sounds};

/// Jumps, gives these drives in the frames from touchdown on, and returns the FOGs that come of them.
fn fogs_from_touchdown(drives: &[&[Value]]) -> Vec<u16> {
    let mut scene = Scene::driven(field(), json!({"scroll_jump": true}));
    let mut frames = scene.run(66);
    assert!(!frames[65].on_ground);
    for batch in drives {
        batch.iter().for_each(|drive| scene.drive(drive.clone()));
        frames.push(scene.frame());
    }
    assert!(frames[66].on_ground);
    frames.extend(scene.run(100));
    fogs(&frames[1..])
}

#[test]
fn a_notch_jumps_in_the_frame_that_it_falls_in() {
    let notch: &[Value] = &[json!({"scroll_jump": true})];
    assert_eq!(fogs_from_touchdown(&[&[], notch]), [1]);
    assert_eq!(fogs_from_touchdown(&[&[], &[], &[], notch]), [3]);
    assert_eq!(fogs_from_touchdown(&[notch]), [0; 0], "a notch in the air is lost");
}

#[test]
fn notches_in_frames_that_follow_each_other_are_one_long_press() {
    let notch: &[Value] = &[json!({"scroll_jump": true})];
    assert_eq!(fogs_from_touchdown(&[notch, notch, notch]), [0; 0]);
    assert_eq!(fogs_from_touchdown(&[notch, &[], notch]), [2]);
}

#[test]
fn a_press_survives_later_drives_in_its_frame() {
    for press in [json!({"scroll_jump": true}), json!({"jump": true})] {
        assert_eq!(fogs_from_touchdown(&[&[], &[press, json!({"yaw": 10})]]), [1]);
    }
}

#[test]
fn holding_jump_jumps_once() {
    assert_eq!(fogs(&Scene::driven(field(), json!({"jump": true})).run(300)).len(), 1);
}

#[test]
fn a_duck_notch_is_a_double_duck() {
    let frames = Scene::driven(field(), json!({"scroll_duck": true})).run(2);
    assert!(frames[1].take_off().unwrap().double_duck);
    assert!((17.9..18.0).contains(&frames[1].height));
}

#[test]
fn a_drive_takes_over_from_the_pilot_and_keeps_its_view() {
    let mut scene = Scene::new(field(), json!({"path": [[0, 3000]]}));
    scene.run(100);
    scene.drive(json!({}));
    assert_eq!(scene.after(100).speed, 0.0);
    scene.drive(json!({"side": 1}));
    scene.run(100);
    assert_eq!(scene.runner.yaw(), Fixed::units(90));
    assert!(scene.at()[0] > 150.0);
}

#[test]
fn shift_is_silent_on_a_diagonal_too() {
    let frames = Scene::driven(field(), json!({"forward": 1, "side": -1, "walk": true})).run(200);
    assert_eq!((frames[199].speed, sounds(&frames)), (130.0, vec![]));
}

#[test]
fn auto_strafe_follows_the_view_and_gains_speed_but_leaves_a_standing_jump_alone() {
    let mut scene = Scene::driven(field(), json!({"jump": true, "auto_strafe": true}));
    scene.run(100);
    assert_eq!(scene.at(), [0.0, 0.0]);
    scene.drive(json!({"forward": 1}));
    scene.run(100);
    scene.drive(json!({"jump": true, "auto_strafe": true, "yaw": 90}));
    assert!(scene.after(60).speed > 290.0);
    assert!(scene.at()[1] > 120.0);
}

#[test]
fn a_teleport_stops_the_runner_and_forgets_its_fall() {
    let mut scene = Scene::driven(field(), json!({}));
    scene.runner.teleport(Point::units(0, 0), Fixed::units(400), Fixed::ZERO);
    assert!(scene.after(80).speed_3d > 600.0);
    scene.runner.teleport(Point::units(50, 60), Fixed::ZERO, Fixed::units(-45));
    assert_eq!(sounds(&scene.run(50)), []);
    assert_eq!(
        (scene.at(), scene.runner.z(), scene.runner.yaw()),
        ([50.0, 60.0], Fixed::ZERO, Fixed::units(-45))
    );
}

#[test]
fn a_drive_is_saved_without_what_is_not_pressed() {
    let text = r#"{"thing":2,"forward":1,"scroll_jump":true,"yaw":12.5}"#;
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Drive>(text).unwrap()).unwrap(), text);
}
