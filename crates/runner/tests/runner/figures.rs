//! Guards the figures that the docs quote.

use noisebox_footsteps::{Cause, Foot, HopPair, Sound};
use noisebox_runner::grid_volume;
use serde_json::json;

use crate::scene::{Scene, field, fogs, sounds};

#[test]
fn a_run_steps_every_300_ms_at_half_volume_on_alternate_feet() {
    let frames = Scene::new(field(), json!({"path": [[3000, 0]]})).run(400);
    let steps = sounds(&frames);
    assert_eq!(steps.len(), 12);
    for (index, (frame, sound)) in steps.into_iter().enumerate() {
        assert_eq!((frame, sound.volume), (40 + 30 * index, 0.5));
        assert_eq!(sound.foot, Some([Foot::Left, Foot::Right][index % 2]));
        assert_eq!(frames[frame].sounds().next().unwrap().1, 10);
    }
}

#[test]
fn walking_is_silent_at_130_and_with_a_scout_at_135_2() {
    for (weapon, speed) in [("usp", 130.0), ("scout", 135.2)] {
        let runs = json!({"path": [[3000, 0]], "technique": "walk", "weapon": weapon});
        let frames = Scene::new(field(), runs).run(400);
        assert_eq!(frames[399].speed, speed);
        assert_eq!(sounds(&frames), []);
    }
}

#[test]
fn exactly_150_is_silent_on_every_heading() {
    for yaw in (0..360).step_by(7) {
        let mut scene = Scene::new(field(), json!({"weapon": "awp-zoomed"}));
        scene.drive(json!({"forward": 1, "yaw": yaw}));
        assert_eq!(sounds(&scene.run(300)), [], "heading {yaw}");
    }
}

#[test]
fn a_double_duck_makes_21_air_moves_and_each_scroll_takes_100_off_the_timer() {
    for (scrolls, timer) in [(1, 140), (2, 40), (3, 0)] {
        let runs = json!({"path": [[3000, 0]], "technique": "double-duck", "scrolls": scrolls});
        let frames = Scene::new(field(), runs).run(400);
        let take_offs: Vec<_> = (0..380).filter(|&index| frames[index].take_off().is_some()).collect();
        assert!(take_offs.len() > 12);
        for &start in &take_offs[2..] {
            assert!(frames[start].take_off().unwrap().double_duck);
            assert_eq!(frames[start..].iter().position(|frame| frame.on_ground), Some(20));
            assert_eq!(
                [-1, 0, 5].map(|by| frames[start.strict_add_signed(by)].step_timer),
                [300, 190, timer]
            );
        }
    }
}

#[test]
fn a_fog_1_2_3_chain_drops_the_first_landing_and_spaces_the_others() {
    let runs = json!({"path": [[3900, 0]], "technique": "bunny-hop", "fog": [1, 2, 3]});
    let frames = Scene::new(field(), runs).run(450);
    assert_eq!(fogs(&frames)[1..7], [1, 2, 3, 1, 2, 3]);
    let calls = sounds(&frames);
    let first_jump = calls.iter().position(|(_, sound)| sound.cause == Cause::Jump).unwrap();
    for (hop, pair) in calls[first_jump + 1..].chunks(2).take(6).enumerate() {
        let [(landed, landing), (jumped, jump)] = pair else { panic!("hop {hop} has one sound") };
        assert_eq!(jumped - landed, hop % 3);
        assert_eq!((landing.cause, landing.volume, landing.dropped), (Cause::Step, 0.5, hop % 3 == 0));
        assert_eq!((jump.cause, jump.volume, jump.dropped), (Cause::Jump, 1.0, false));
    }
}

#[test]
fn one_chain_plays_exactly_the_four_pairs_of_its_landing_foot() {
    let runs = json!({"path": [[900, 0], [0, 900]], "loops": true, "technique": "bunny-hop", "fog": [2]});
    let calls: Vec<Sound> = sounds(&Scene::new(field(), runs).run(4000)).iter().map(|call| call.1).collect();
    let chain = &calls[calls.iter().position(|sound| sound.cause == Cause::Jump).unwrap() + 1..];
    let mut heard: Vec<_> = chain.chunks_exact(2).map(|hop| (hop[0].variant, hop[1].variant)).collect();
    heard.sort();
    heard.dedup();
    let possible = HopPair::all().into_iter().filter(|pair| Some(pair.landing_foot) == chain[0].foot);
    assert_eq!(heard, possible.map(|pair| (pair.landing, pair.jump)).collect::<Vec<_>>());
}

#[test]
fn grid_volume_is_twenty_times_the_games() {
    assert_eq!(
        [0.1225, 0.175, 0.35, 0.5, 0.55, 0.65, 0.7, 0.85, 1.0].map(grid_volume),
        [2, 4, 7, 10, 11, 13, 14, 17, 20]
    );
}
