//! Guards the rules that no recording reaches.

use noisebox_footsteps::{Boxes, Input, Plane, Player, Surface, Sweep, Terrain, Vec3, Weapon};

/// Dry, endless half-spaces that all pass through the origin.
struct Slopes(Vec<Vec3>);

impl Terrain for Slopes {
    fn sweep(&self, from: Vec3, to: Vec3, half: Vec3) -> Sweep {
        let mut sweep = Sweep::new(from, to, half);
        self.0.iter().for_each(|normal| sweep.clip(&[Plane { normal: normal.unit(), distance: 0.0 }]));
        sweep
    }

    fn surface_below(&self, _: Vec3, _: f64) -> Option<Surface> {
        None
    }

    fn is_water(&self, _: Vec3) -> bool {
        false
    }

    fn ladder(&self, _: Vec3, _: Vec3) -> Option<Vec3> {
        None
    }
}

fn dropped(height: f64, velocity: Vec3, frames: u32, terrain: &dyn Terrain) -> Player {
    let mut player = Player::new(Vec3::UP * height, 250.0, 0);
    player.velocity = velocity;
    for _ in 0..frames {
        player.frame(&Input::default(), 10, terrain);
    }
    player
}

#[test]
fn a_fall_is_limited_to_2000_units_a_second() {
    assert_eq!(dropped(20_000.0, Vec3::ZERO, 400, &Boxes::default()).velocity.z, -2000.0);
}

#[test]
fn a_slope_is_ground_only_while_its_normal_has_0_7_of_up() {
    let stands =
        |lean: f64| dropped(40.0, Vec3::ZERO, 100, &Slopes(vec![Vec3::new(lean, 0.0, 1.0)])).on_ground;
    assert_eq!([1.0, 1.05].map(stands), [true, false]);
}

#[test]
fn between_two_steep_faces_a_player_follows_their_crease() {
    let gully = Slopes(vec![Vec3::new(0.0, 2.0, 1.0), Vec3::new(0.0, -2.0, 1.0)]);
    let player = dropped(40.0, Vec3::EAST * 100.0, 100, &gully);
    assert!(!player.on_ground && player.feet().z > 31.9);
    assert!((player.origin.x - 100.0).abs() < 0.01, "{player:?}");
}

#[test]
fn input_that_is_not_finite_counts_as_none() {
    let mut player = Player::new(Vec3::ZERO, 250.0, 0);
    player.frame(&Input { forward: f64::INFINITY, yaw: f64::NAN, ..Input::default() }, 10, &Boxes::default());
    assert_eq!(player.feet(), Vec3::ZERO);
}

#[test]
fn every_weapon_is_found_by_its_own_name() {
    assert!(Weapon::ALL.iter().all(|&weapon| Weapon::named(weapon.name) == Some(weapon)));
    assert_eq!(["ak47", "scout-zoomed"].map(|name| Weapon::named(name).unwrap().max_speed), [221.0, 220.0]);
}
