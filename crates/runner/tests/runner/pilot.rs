//! Guards the pilot: it gets the FOGs that it is asked for, and keeps to its path.

use noisebox_map::{Point, Technique};
use serde_json::json;

use crate::scene::{Scene, field, fogs, sounds};

const SQUARE: [[i32; 2]; 4] = [[400, 0], [400, 400], [0, 400], [0, 0]];

#[test]
fn every_fog_is_achieved_at_every_frame_rate_round_corners() {
    for frame_ms in [1, 4, 8, 10, 16, 33, 100] {
        for auto_strafe in [false, true] {
            let runs = json!({"path": SQUARE, "loops": true, "technique": "bunny-hop", "fog": [1, 2, 3, 7, 1],
                "frame_ms": frame_ms, "auto_strafe": auto_strafe});
            let frames = Scene::new(field(), runs).run(12_000 / frame_ms);
            assert_eq!(fogs(&frames)[1..11], [1, 2, 3, 7, 1, 1, 2, 3, 7, 1], "{frame_ms} ms");
        }
    }
}

#[test]
fn every_technique_laps_a_square_close_to_its_sides() {
    let corners = SQUARE.map(|[x, y]| Point::units(x, y));
    for technique in Technique::ALL {
        for (frame_ms, auto_strafe) in [(10, false), (10, true), (4, true), (20, true)] {
            let runs = json!({"path": SQUARE, "loops": true, "technique": technique, "frame_ms": frame_ms,
                "auto_strafe": auto_strafe});
            let mut scene = Scene::new(field(), runs.clone());
            let mut reached = 0;
            for _ in 0..30_000 / frame_ms {
                scene.frame();
                let at = scene.runner.position();
                let sides =
                    (0..4).map(|side| at.distance_to_segment([corners[side], corners[(side + 1) % 4]]));
                let astray = sides.fold(f64::MAX, f64::min);
                assert!(astray < 32.0, "{runs} is {astray} astray");
                reached += usize::from(at.distance_to_segment([corners[reached % 4]; 2]) < 32.0);
            }
            assert!(reached > 4, "{runs} reached {reached} corners");
        }
    }
}

#[test]
fn every_technique_comes_to_rest_at_the_end_of_its_path() {
    for technique in Technique::ALL {
        let mut scene = Scene::new(field(), json!({"path": [[300, 0], [300, 300]], "technique": technique}));
        let last = scene.after(1200);
        let [x, y] = scene.at();
        assert!(last.on_ground && last.speed == 0.0);
        assert!((x - 300.0).hypot(y - 300.0) < 32.0, "{technique:?} stopped at {x}, {y}");
    }
}

#[test]
fn sneaking_stays_silent_through_corners_even_with_a_scout() {
    for technique in ["walk", "duck-walk"] {
        let path = [[200, 0], [230, 60], [0, 10], [40, 90], [-30, 40]];
        let runs = json!({"path": path, "loops": true, "technique": technique, "weapon": "scout"});
        assert_eq!(sounds(&Scene::new(field(), runs).run(3000)), []);
    }
}

#[test]
fn auto_strafe_holds_a_chain_just_under_the_cap_where_fog_3_would_go_silent() {
    let speeds = |auto_strafe: bool| {
        let runs =
            json!({"path": [[3900, 0]], "technique": "bunny-hop", "fog": [3], "auto_strafe": auto_strafe});
        let frames = Scene::new(field(), runs).run(1000);
        frames[600..].iter().map(|frame| frame.speed).fold(0.0, f32::max)
    };
    assert!((290.0..300.0).contains(&speeds(true)));
    assert!(speeds(false) < 150.0);
}

#[test]
fn a_runner_with_nowhere_to_go_stands_still() {
    for path in [json!([]), json!([[0, 0]])] {
        let mut scene = Scene::new(field(), json!({"path": path, "loops": true, "technique": "bunny-hop"}));
        assert_eq!(fogs(&scene.run(300)), [0; 0]);
        assert_eq!(scene.at(), [0.0, 0.0]);
    }
}

#[test]
fn a_clone_goes_on_as_the_original_does() {
    let mut scene = Scene::new(field(), json!({"path": SQUARE, "technique": "double-duck", "scrolls": 3}));
    let digest = |scene: &Scene| {
        let mut words = Vec::new();
        scene.runner.digest(&mut |word| words.push(word));
        words
    };
    scene.run(123);
    let (snapshot, early) = (scene.runner.clone(), digest(&scene));
    let first = (scene.run(200), digest(&scene));
    scene.runner = snapshot;
    assert_eq!((scene.run(200), digest(&scene)), first);
    assert_ne!(early, first.1);
}

#[test]
fn the_most_scrolls_that_are_allowed_all_fit_in_every_double_duck() {
    for (frame_ms, scrolls) in [(1, 91), (8, 12), (10, 10), (30, 4), (90, 2), (100, 1)] {
        let runs = json!({"path": [[3900, 0]], "technique": "double-duck", "scrolls": scrolls, "frame_ms": frame_ms});
        let frames = Scene::new(field(), runs).run(4000 / frame_ms);
        let hops: Vec<_> = frames.split(|frame| frame.take_off().is_some()).collect();
        assert!(hops.len() > 7);
        for hop in &hops[1..hops.len() - 1] {
            assert_eq!(hop.iter().filter(|frame| frame.duck_down).count(), scrolls, "{frame_ms} ms");
        }
    }
}
