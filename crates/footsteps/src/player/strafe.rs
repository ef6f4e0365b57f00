//! The input that steers a player in the air. This is a player's skill, not a rule of the game.

use super::motion::{AIR_ACCELERATION, AIR_SPEED};
use super::{HOP_CAP, Player};
use crate::Vec3;

impl Player {
    /// The wish that turns an airborne player toward `heading` in a frame of `ms` milliseconds.
    ///
    /// With `gain` it is the perfect strafe, until the speed is just short of what a jump would be slowed
    /// for. Otherwise the turn leaves the speed as it is.
    pub fn air_strafe(&self, heading: Vec3, gain: bool, ms: u8) -> Vec3 {
        let (heading, velocity) = (heading.level().unit(), self.velocity.level());
        let (ahead, speed) = (velocity.unit(), velocity.length());
        if speed <= AIR_SPEED {
            return heading * self.max_speed;
        }
        let rate = AIR_ACCELERATION * f64::from(ms.max(1)) / 1000.0;
        let push = rate * self.max_speed;
        let inward = if heading.dot(ahead.right()) > 0.0 { ahead.right() } else { -ahead.right() };
        // A wish at right angles to the velocity, except for `along` units a second in its direction.
        let leaning = |along: f64| {
            let cos = along / speed;
            ahead * cos + inward * (1.0 - cos * cos).sqrt()
        };
        // A frame adds at most AIR_SPEED at right angles.
        if gain && libm::hypot(speed, AIR_SPEED) < 0.995 * HOP_CAP * self.max_speed {
            return leaning((AIR_SPEED - push).max(0.0)) * self.max_speed;
        }
        let chord = (heading * speed - velocity).length().min(push).min(2.0 * AIR_SPEED);
        leaning(-chord / 2.0) * (chord / rate)
    }
}
