//! Ducking, standing up, and the double duck that results from the two.

use super::{DUCKED_SPEED, Duck, Move};
use crate::Vec3;

/// How much lower the centre of a ducked box is.
const DROP: f64 = Duck::Standing.half().z - Duck::Ducked.half().z;
const TIMER_START: u16 = 1000;
const TIMER_DUCKED: u16 = 600;

impl Move<'_> {
    /// `PM_Duck`.
    pub(super) fn duck(&mut self) {
        if self.input.buttons.duck {
            self.go_down();
        } else if self.player.duck != Duck::Standing {
            self.stand_up();
        } else {
            return;
        }
        self.wish = self.wish * DUCKED_SPEED;
    }

    fn go_down(&mut self) {
        let player = &mut *self.player;
        if !player.held_duck && player.duck != Duck::Ducked {
            (player.duck, player.duck_timer) = (Duck::GoingDown, TIMER_START);
        }
        if player.duck == Duck::GoingDown && (player.duck_timer <= TIMER_DUCKED || !player.on_ground) {
            player.duck = Duck::Ducked;
            if player.on_ground {
                player.origin.z -= DROP;
                self.check_ground();
            }
        }
    }

    /// `PM_UnDuck`. It raises the origin even if that was never lowered, which is the double duck.
    fn stand_up(&mut self) {
        let target = self.player.origin + Vec3::UP * if self.player.on_ground { DROP } else { 0.0 };
        if self.is_solid(target, Duck::Standing.half()) {
            return;
        }
        let player = &mut *self.player;
        let double_duck = player.on_ground && player.duck == Duck::GoingDown;
        (player.origin, player.duck, player.duck_timer) = (target, Duck::Standing, 0);
        player.step_timer = player.step_timer.saturating_sub(100);
        self.check_ground();
        if double_duck {
            self.take_off(true);
        }
    }
}
