//! Climbing.

use super::{DUCKED_SPEED, Duck, Move};
use crate::Vec3;

const CLIMB_SPEED: f64 = 200.0;
const JUMP_OFF_SPEED: f64 = 270.0;

impl Move<'_> {
    /// `PM_LadderMove`: the wish velocity into the ladder's face is redirected up along it.
    pub(super) fn climb(&mut self, normal: Vec3) {
        let buttons = self.input.buttons;
        if buttons.jump {
            (self.player.velocity, self.player.on_ladder) = (normal * JUMP_OFF_SPEED, false);
            return;
        }
        let ducked = if self.player.duck == Duck::Ducked { DUCKED_SPEED } else { 1.0 };
        let speed = CLIMB_SPEED.min(self.player.max_speed) * ducked;
        let axis = |plus: bool, minus: bool| f64::from(i8::from(plus) - i8::from(minus)) * speed;
        let ahead = Vec3::from_yaw(self.input.yaw);
        let (sin, cos) = libm::sincos(self.input.pitch.to_radians());
        let view = ahead * cos - Vec3::UP * sin;
        let wish =
            view * axis(buttons.forward, buttons.back) + ahead.right() * axis(buttons.right, buttons.left);

        let outward = wish.dot(normal);
        let up_the_face = normal.cross(Vec3::UP.cross(normal).unit());
        let mut velocity = wish - (normal + up_the_face) * outward;
        let under_feet = self.player.origin - Vec3::UP * (self.player.duck.half().z + 1.0);
        if outward > 0.0 && self.is_solid(under_feet, Vec3::ZERO) {
            velocity = velocity + normal * CLIMB_SPEED;
        }
        self.player.velocity = velocity;
    }
}
