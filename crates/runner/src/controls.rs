//! A keyboard, mouse and wheel, read once a frame.

use noisebox_footsteps::{Input, Player, Vec3};
use noisebox_scenario::Drive;

use crate::collider::fixed;

/// With no key down, auto-strafe leaves a jump that is slower than this alone.
const DRIFT_SPEED: f64 = 30.0;

/// What is held, and what was pressed since the last frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Controls {
    pub yaw: f64,
    pitch: f64,
    held: Drive,
    /// A press counts for the next frame even if it is over by then. So notches within one frame are one
    /// press, and notches in frames that follow each other are one long press.
    pressed_jump: bool,
    pressed_duck: bool,
}

impl Controls {
    pub fn facing(yaw: f64) -> Self {
        Self { yaw, ..Self::default() }
    }

    pub fn set(&mut self, drive: &Drive) {
        self.pressed_jump |= drive.scroll_jump || (drive.jump && !self.held.jump);
        self.pressed_duck |= drive.scroll_duck || (drive.duck && !self.held.duck);
        self.yaw = drive.yaw.map_or(self.yaw, |yaw| yaw.to_f64());
        self.pitch = drive.pitch.map_or(self.pitch, |pitch| pitch.to_f64());
        self.held = drive.clone();
    }

    pub fn input(&mut self, player: &Player, ms: u8) -> Input {
        let held = &self.held;
        let speed = player.max_speed * if held.walk { Input::WALK } else { 1.0 };
        let mut input =
            Input { yaw: self.yaw, pitch: self.pitch, ..Input::keys(held.forward, held.side, speed) };
        input.buttons.jump = std::mem::take(&mut self.pressed_jump) || held.jump;
        input.buttons.duck = std::mem::take(&mut self.pressed_duck) || held.duck;
        if held.auto_strafe && !held.walk && !player.on_ground {
            if held.forward != 0 || held.side != 0 {
                input.set_wish(player.air_strafe(input.wish(), true, ms));
            } else if player.velocity.level().length() > DRIFT_SPEED {
                input.set_wish(player.air_strafe(Vec3::from_yaw(self.yaw), true, ms));
            }
        }
        input
    }

    pub fn digest(&self, word: &mut dyn FnMut(u32)) {
        let Drive { forward, side, walk, duck, jump, auto_strafe, .. } = self.held;
        word(fixed(self.yaw).0 as u32);
        word(fixed(self.pitch).0 as u32);
        word(u32::from_le_bytes([walk, duck, jump, auto_strafe].map(u8::from)));
        word(u32::from_le_bytes([
            forward as u8,
            side as u8,
            self.pressed_jump.into(),
            self.pressed_duck.into(),
        ]));
    }
}
