//! Friction, acceleration, and moving through the terrain.

use super::{Move, Player, WaterLevel};
use crate::{Sweep, Vec3};

const GROUND_ACCELERATION: f64 = 5.0;
pub(super) const AIR_ACCELERATION: f64 = 10.0;
/// In the air, a key adds speed only until there is this much along it.
pub(super) const AIR_SPEED: f64 = 30.0;
const FRICTION: f64 = 4.0;
const EDGE_FRICTION: f64 = 2.0 * FRICTION;
const STOP_SPEED: f64 = 75.0;
/// A player rising faster than this is airborne, however near the floor.
const LIFT_OFF_SPEED: f64 = 180.0;
const MAX_BUMPS: usize = 4;

impl Move<'_> {
    /// `PM_CategorizePosition`.
    pub(super) fn check_ground(&mut self) {
        let origin = self.player.origin;
        self.player.water = if !self.terrain.is_water(origin - Vec3::UP * (self.player.duck.half().z - 1.0)) {
            WaterLevel::Dry
        } else if self.terrain.is_water(origin) {
            WaterLevel::Waist
        } else {
            WaterLevel::Feet
        };
        let down = self.sweep(origin, Vec3::UP * -2.0);
        self.player.on_ground = self.player.velocity.z <= LIFT_OFF_SPEED && hit_ground(&down);
        if self.player.on_ground {
            self.player.origin = down.end();
        }
    }

    pub(super) fn move_in_air(&mut self) {
        self.accelerate(AIR_SPEED, AIR_ACCELERATION);
        self.slide();
    }

    pub(super) fn move_on_ground(&mut self) {
        self.player.velocity.z = 0.0;
        self.apply_friction();
        self.player.velocity = self.player.velocity * self.player.stamina_drag();
        self.accelerate(f64::MAX, GROUND_ACCELERATION);
        if self.player.velocity.length() < 1.0 {
            self.player.velocity = Vec3::ZERO;
        } else {
            self.walk();
        }
    }

    /// `PM_Friction`.
    fn apply_friction(&mut self) {
        let Player { origin, velocity, duck, .. } = *self.player;
        let speed = velocity.length();
        if speed < 0.1 {
            return;
        }
        let ahead = origin + velocity.unit() * 16.0 - Vec3::UP * duck.half().z;
        let at_edge = self.sweep(ahead, Vec3::UP * -34.0).normal().is_none();
        let loss = if at_edge { EDGE_FRICTION } else { FRICTION } * speed.max(STOP_SPEED) * self.dt;
        self.player.velocity = velocity * ((speed - loss).max(0.0) / speed);
    }

    /// `PM_Accelerate` and `PM_AirAccelerate`.
    fn accelerate(&mut self, limit: f64, rate: f64) {
        let (direction, speed) = (self.wish.unit(), self.wish.length());
        let gain = (speed.min(limit) - self.player.velocity.dot(direction)).min(rate * speed * self.dt);
        if gain > 0.0 {
            self.player.velocity = self.player.velocity + direction * gain;
        }
    }

    /// `PM_WalkMove`: past an obstacle, the better of sliding along it and stepping over it.
    fn walk(&mut self) {
        let Player { origin: start, velocity, .. } = *self.player;
        let direct = self.sweep(start, velocity * self.dt);
        if direct.normal().is_none() {
            self.player.origin = direct.end();
            return;
        }
        self.slide();
        let plain = (self.player.origin, self.player.velocity);

        let step = Vec3::UP * Player::STEP_HEIGHT;
        (self.player.origin, self.player.velocity) = (self.sweep(start, step).end(), velocity);
        self.slide();
        let down = self.sweep(self.player.origin, -step);
        let progress = |end: Vec3| (end - start).level().length();
        if !hit_ground(&down) || progress(plain.0) > progress(down.end()) {
            (self.player.origin, self.player.velocity) = plain;
        } else {
            self.player.origin = down.end();
        }
    }

    /// `PM_FlyMove`.
    pub(super) fn slide(&mut self) {
        let initial = self.player.velocity;
        let held = self.player.on_ground || self.player.on_ladder;
        // The faces met since the last advance, and the velocity that met the first of them.
        let (mut faces, mut count, mut arriving) = ([Vec3::ZERO; MAX_BUMPS], 0, initial);
        let (mut time, mut moved) = (self.dt, false);
        for _ in 0..MAX_BUMPS {
            let sweep = self.sweep(self.player.origin, self.player.velocity * time);
            if sweep.fraction() > 0.0 {
                self.player.origin = sweep.end();
                (count, arriving, moved) = (0, self.player.velocity, true);
            }
            let Some(normal) = sweep.normal() else { return };
            time -= time * sweep.fraction();
            faces[count] = normal;
            count += 1;
            self.player.velocity = deflect(arriving, &faces[..count]);
            if sweep.started_inside() || (held && self.player.velocity.dot(initial) <= 0.0) {
                moved = false;
                break;
            }
        }
        if !moved {
            self.player.velocity = Vec3::ZERO;
        }
    }
}

fn hit_ground(sweep: &Sweep) -> bool {
    sweep.normal().is_some_and(|normal| normal.z >= 0.7)
}

/// The velocity along one of the faces that enters none of the others, or else along the crease of two.
fn deflect(velocity: Vec3, faces: &[Vec3]) -> Vec3 {
    let along =
        |face: Vec3| (velocity - face * velocity.dot(face)).map(|n| if n.abs() < 0.1 { 0.0 } else { n });
    let free =
        faces.iter().find(|&&face| faces.iter().all(|&other| other == face || along(face).dot(other) >= 0.0));
    match (free, faces) {
        (Some(&face), _) => along(face),
        (None, &[first, second]) => {
            let crease = first.cross(second).unit();
            crease * crease.dot(velocity)
        }
        _ => Vec3::ZERO,
    }
}
