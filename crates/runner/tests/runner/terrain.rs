//! Guards collision with what sectors can be and the recordings' boxes cannot.

use noisebox_footsteps::{Cause, Duck, Family, Terrain, Vec3};
use noisebox_map::{Fixed, LineFlag, Map, SectorId};
use noisebox_runner::Collider;
use proptest::prelude::*;
use serde_json::json;

use crate::scene::{Scene, field, field_with, outline, rectangle, room, sounds};

const GAP: f64 = 1.0 / 32.0;

fn running_east(map: Map) -> Scene {
    Scene::driven(map, json!({"forward": 1}))
}

fn ahead(sector: serde_json::Value) -> Map {
    field_with(&rectangle([100, -200], [400, 200]), sector)
}

fn assert_stopped_by_a_face_at(scene: &Scene, x: f64) {
    let clearance = x - 16.0 - scene.at()[0];
    assert!((0.0..=GAP + 1e-4).contains(&clearance), "it is {clearance} from the face");
}

#[test]
fn a_slanted_wall_stops_the_corner_of_the_box_and_turns_the_run_along_it() {
    for (dx, dy) in [(1000, 1000), (3000, 1000), (1000, 3000), (3001, 77)] {
        // The wall leaves the x axis at 60 units, and closes in from the south.
        let start = [60 - dx, -40 - dy];
        let mut scene = running_east(room(&[start, [start[0], 4000], [60 + 3 * dx, -40 + 3 * dy]]));
        let frames = scene.run(800);
        let ([x, y], length) = (scene.at(), f64::from(dx).hypot(dy.into()));
        let (cos, sin) = (f64::from(dx) / length, f64::from(dy) / length);
        let clearance = (y - 16.0 + 40.0) * cos - (x + 16.0 - 60.0) * sin;
        assert!((-1e-4..=GAP + 1e-4).contains(&clearance), "{dx}, {dy}: {clearance}");
        // Friction takes 4% a frame, or 3 units a second; the key gives back 12.5 along the view.
        let expected = (312.5 * cos).min(250.0 * cos / (0.04 + 0.96 * cos * cos));
        for frame in &frames[700..] {
            assert!(
                (f64::from(frame.speed) - expected).abs() < 0.1,
                "{dx}, {dy}: {} for {expected}",
                frame.speed
            );
        }
    }
}

#[test]
fn the_joints_of_a_wall_made_of_many_lines_do_not_catch() {
    for (step, yaw) in [([16, 0], -70), ([16, 8], -43)] {
        let wall = |joint: i32| [joint * step[0], joint * step[1] - 40];
        let run_along = |joints: &mut dyn Iterator<Item = i32>| {
            let corners: Vec<_> = [[-800, 2000]].into_iter().chain(joints.map(wall)).collect();
            let mut scene = Scene::driven(room(&corners), json!({"forward": 1, "yaw": yaw}));
            scene.run(600);
            scene.at()
        };
        let (jointed, whole) = (run_along(&mut (-50..=100).rev()), run_along(&mut [100, -50].into_iter()));
        assert!(whole[0] > 200.0 && (jointed[0] - whole[0]).abs() < 0.01, "{jointed:?}, {whole:?}");
    }
}

#[test]
fn a_sharp_convex_corner_meets_the_flat_of_the_box() {
    for (y, passes) in [(0, false), (15, false), (57, true)] {
        let mut map = field();
        outline(&mut map, &[[100, y], [500, y - 40], [500, y + 40]], SectorId(0), None);
        let mut scene = running_east(map);
        scene.run(300);
        assert_eq!(scene.at()[1], 0.0);
        if passes {
            assert!(scene.at()[0] > 600.0);
        } else {
            assert_stopped_by_a_face_at(&scene, 100.0);
        }
    }
}

#[test]
fn a_narrowing_corner_wedges_the_runner_who_can_then_back_out() {
    let mut scene = running_east(room(&[[-200, -100], [-200, 100], [300, 0]]));
    assert_eq!(scene.after(300).speed, 0.0);
    assert!((203.0..204.0).contains(&scene.at()[0]), "{:?}", scene.at());
    scene.drive(json!({"forward": -1}));
    assert_eq!(scene.after(80).speed, 250.0);
}

#[test]
fn walls_of_no_thickness_hold_from_both_sides() {
    let mut back_to_back = field();
    outline(&mut back_to_back, &[[100, -200], [100, 200]], SectorId(0), None);
    let mut impassable = ahead(json!({"ceiling": 512}));
    impassable.lines[4].flags |= LineFlag::Impassable;
    for map in [back_to_back, impassable] {
        let mut scene = running_east(map);
        scene.run(200);
        assert_stopped_by_a_face_at(&scene, 100.0);
        scene.runner.teleport(noisebox_map::Point::units(200, 0), Fixed::ZERO, Fixed::units(180));
        scene.run(200);
        assert!((116.0..116.04).contains(&scene.at()[0]));
    }
}

#[test]
fn a_step_of_18_is_climbed_and_one_of_19_is_not() {
    for (floor, height) in [(18, 18.0), (19, 0.0)] {
        let slanted = [[60, -200], [140, 200], [900, 200], [900, -200]];
        let mut scene = running_east(field_with(&slanted, json!({"floor": floor, "ceiling": 512})));
        assert_eq!(scene.after(120).height, height);
    }
}

#[test]
fn a_low_ceiling_admits_only_a_ducked_runner_who_stands_up_beyond_it() {
    let mut scene = running_east(ahead(json!({"ceiling": 56})));
    scene.run(100);
    assert_stopped_by_a_face_at(&scene, 100.0);
    scene.drive(json!({"forward": 1, "duck": true}));
    scene.run(200);
    scene.drive(json!({"forward": 1}));
    assert_eq!(scene.after(50).duck, Duck::Ducked);
    while scene.frame().duck == Duck::Ducked {}
    assert!((416.0..420.0).contains(&scene.at()[0]));
}

#[test]
fn a_ceiling_cuts_a_jump_short_and_forbids_a_double_duck() {
    let low = || field_with(&rectangle([-99, -99], [99, 99]), json!({"ceiling": 80}));
    let peak =
        |drive| Scene::driven(low(), drive).run(60).iter().map(|frame| frame.height).fold(0.0, f32::max);
    assert!((7.9..8.0).contains(&peak(json!({"jump": true}))));
    assert_eq!(peak(json!({"scroll_duck": true})), 0.0);
}

#[test]
fn a_lift_carries_the_runner_both_ways_in_silence_even_by_the_edge_of_its_box() {
    for west in [-100, 10] {
        let mut scene =
            Scene::driven(field_with(&rectangle([west, -99], [200, 99]), json!({"ceiling": 512})), json!({}));
        for floor in (0..=128).step_by(8).chain((0..128).step_by(8).rev()) {
            scene.heights[1].floor = Fixed::units(floor);
            let frames = scene.run(3);
            assert!(frames.iter().all(|frame| frame.on_ground && frame.height == floor as f32));
            assert_eq!(sounds(&frames), []);
        }
    }
}

#[test]
fn a_rising_lift_catches_a_runner_in_the_air() {
    let mut scene = Scene::driven(field(), json!({"jump": true}));
    for floor in (0..=200).step_by(8) {
        scene.heights[0].floor = Fixed::units(floor);
        assert!(scene.after(3).height >= floor as f32);
    }
    assert_eq!(scene.after(50).height, 200.0);
}

#[test]
fn a_closing_door_pushes_the_runner_out_and_then_bars_the_way() {
    let mut scene = Scene::driven(field_with(&rectangle([-4, -99], [12, 99]), json!({})), json!({}));
    for ceiling in (0..128).step_by(2).rev() {
        scene.heights[1].ceiling = Fixed::units(ceiling);
        scene.run(3);
    }
    scene.drive(json!({"forward": 1}));
    assert_eq!(scene.after(100).duck, Duck::Standing);
    assert_stopped_by_a_face_at(&scene, -4.0);
}

#[test]
fn a_runner_placed_against_a_wall_or_a_ledge_starts_clear_of_it_on_its_own_side() {
    let mut thin_wall = field();
    outline(&mut thin_wall, &[[1, -200], [1, 200]], SectorId(0), None);
    for map in [thin_wall, field_with(&rectangle([1, -99], [99, 99]), json!({"floor": 64, "ceiling": 512}))] {
        let scene = Scene::driven(map, json!({}));
        assert_eq!((scene.at(), scene.runner.z()), ([-15.0, 0.0], Fixed::ZERO));
    }
}

#[test]
fn the_pilot_climbs_a_slanted_ladder_onto_its_ledge() {
    for technique in ["run", "bunny-hop"] {
        let ledge = [[80, -200], [120, 200], [900, 200], [900, -200]];
        let mut map = field_with(&ledge, json!({"floor": 256, "ceiling": 512, "surface": "metal"}));
        map.lines[4].flags |= LineFlag::Ladder;
        let frames = Scene::new(map, json!({"path": [[500, 0]], "technique": technique})).run(600);
        let mut families: Vec<_> = sounds(&frames).iter().map(|(_, sound)| sound.family).collect();
        families.dedup();
        assert_eq!(families, [Family::Step, Family::Ladder, Family::Metal]);
        assert_eq!(frames[599].height, 256.0);
    }
}

#[test]
fn backing_off_the_foot_of_a_ladder_leaves_it() {
    let mut map = field_with(&rectangle([18, -99], [99, 99]), json!({"floor": 256, "ceiling": 512}));
    map.lines[4].flags |= LineFlag::Ladder;
    let frames = Scene::driven(map, json!({"forward": -1})).run(3);
    assert_eq!((frames[0].on_ladder, frames[0].speed, frames[2].on_ladder), (true, 200.0, false));
}

#[test]
fn a_landing_in_shallow_water_is_soft_and_jump_held_in_deep_water_sounds_once_a_second() {
    let calls = |water: i32| {
        let pool = field_with(&rectangle([-99, -99], [99, 99]), json!({"ceiling": 512, "water": water}));
        sounds(&Scene::driven(pool, json!({"jump": true})).run(250))
    };
    let shallow: Vec<_> = calls(8).iter().map(|(_, sound)| (sound.cause, sound.volume)).collect();
    assert_eq!(shallow[..3], [(Cause::Splash, 1.0), (Cause::Splash, 1.0), (Cause::Fall, 0.5)]);
    let strokes = calls(200).into_iter().filter(|(_, sound)| sound.cause == Cause::Swim);
    assert_eq!(strokes.map(|(frame, _)| frame).collect::<Vec<_>>(), [0, 100, 200]);
}

#[test]
fn a_map_without_lines_is_an_endless_floor() {
    let mut scene = running_east(Map::default());
    assert_eq!(scene.after(14_000).speed, 250.0);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_input_gets_the_box_into_a_solid_or_out_of_the_room(
        frame_ms in 1..=100,
        floor in -40..60,
        headroom in 0..140,
        drives in prop::collection::vec((-180..180, any::<[bool; 4]>(), 1..40usize), 60),
    ) {
        let mut map = room(&[[-150, -90], [-110, 130], [20, 61], [170, 140], [230, -33], [10, -120]]);
        map.sectors.push(serde_json::from_value(json!({"floor": floor, "ceiling": floor + headroom})).unwrap());
        outline(&mut map, &[[30, -20], [90, 50], [140, -41]], SectorId(1), Some(SectorId(0)));
        map.lines[6].flags |= LineFlag::Ladder;
        let mut scene = Scene::new(map, json!({"frame_ms": frame_ms}));
        for (yaw, [jump, duck, scroll_duck, auto_strafe], frames) in drives {
            scene.drive(json!({"forward": 1, "yaw": yaw, "jump": jump, "duck": duck, "scroll_duck": scroll_duck,
                "auto_strafe": auto_strafe}));
            for _ in 0..frames {
                let half = scene.frame().duck.half();
                let [x, y] = scene.at();
                let centre = Vec3::new(x, y, scene.runner.z().to_f64() + GAP + half.z);
                // Positions are read back rounded to 16 binary places.
                let slim = half - Vec3::new(1e-3, 1e-3, 1e-3);
                let terrain = Collider::new(&scene.map, &scene.space, &scene.heights);
                prop_assert!(!terrain.sweep(centre, centre, slim).started_inside(), "inside at {centre:?}");
                prop_assert!(scene.space.sector_containing(&scene.map, scene.runner.position()).is_some());
            }
        }
    }
}
