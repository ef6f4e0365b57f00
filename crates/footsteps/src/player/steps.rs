//! When a player makes a sound, and which.

use super::{Duck, Move, WaterLevel};
use crate::{Cause, Family, SILENT_SPEED, Sound, Vec3};

const STEP_INTERVAL: u16 = 300;
/// What the timer is set to when it runs out at a silent speed.
const SILENT_INTERVAL: u16 = 400;

impl Move<'_> {
    /// `PM_UpdateStepSound`.
    pub(super) fn check_step(&mut self) {
        let player = &*self.player;
        if player.step_timer > 0 {
            return;
        }
        if player.speed() <= SILENT_SPEED {
            self.player.step_timer = SILENT_INTERVAL;
            return;
        }
        if !player.on_ground && !player.on_ladder {
            return;
        }
        let height = 2.0 * player.duck.half().z;
        let wet_at = |depth: f64| self.terrain.is_water(player.origin - Vec3::UP * (depth * height));
        let (family, interval) = if player.on_ladder {
            (Family::Ladder, 350)
        } else if wet_at(0.3) {
            (Family::Wade, 600)
        } else if wet_at(0.5) {
            (Family::Slosh, STEP_INTERVAL)
        } else {
            (self.family_below(), STEP_INTERVAL)
        };
        let ducked = player.duck == Duck::Ducked;
        let muffling = if ducked && player.duck_timer < 950 { 0.35 } else { 1.0 };
        self.player.step_timer = interval + if ducked || player.on_ladder { 100 } else { 0 };
        self.play_step(Cause::Step, family, family.step_volume() * muffling);
    }

    pub(super) fn check_jump_sound(&mut self) {
        if self.player.speed() >= SILENT_SPEED {
            self.play_step(Cause::Jump, self.family_below(), Sound::JUMP_VOLUME);
        }
    }

    /// `PM_CheckFalling`.
    pub(super) fn check_fall(&mut self) {
        let volume = match (self.player.water == WaterLevel::Dry, self.player.fall_speed) {
            (true, speed) if speed > 580.0 => 1.0,
            (true, speed) if speed > 290.0 => 0.85,
            (false, speed) if speed >= 250.0 => 0.5,
            _ => return,
        };
        self.play_step(Cause::Fall, self.family_below(), volume);
        self.player.step_timer = STEP_INTERVAL;
    }

    pub(super) fn check_swim(&mut self) {
        if self.player.water == WaterLevel::Waist && self.player.swim_timer == 0 {
            self.player.swim_timer = 1000;
            self.splash(Cause::Swim);
        }
    }

    pub(super) fn splash(&mut self, cause: Cause) {
        let variant = 1 + self.draw(4);
        self.outcome.call(Sound {
            cause,
            foot: None,
            family: Family::Wade,
            variant,
            volume: 1.0,
            dropped: false,
        });
    }

    /// `PM_PlayStepSound`.
    fn play_step(&mut self, cause: Cause, family: Family, volume: f32) {
        let foot = self.player.foot.other();
        self.player.foot = foot;
        let mut variant = family.variants_of(foot)[usize::from(self.draw(2))];
        if family == Family::Tile && self.draw(5) == 0 {
            variant = 5;
        }
        if family == Family::Wade {
            self.player.wade_steps = (self.player.wade_steps + 1) % 4;
            if self.player.wade_steps == 1 {
                return;
            }
        }
        self.outcome.call(Sound { cause, foot: Some(foot), family, variant, volume, dropped: false });
    }

    fn family_below(&self) -> Family {
        self.terrain.surface_below(self.player.origin, 64.0).unwrap_or_default().family()
    }

    /// A number below `count`, from the generator that the recordings use in place of the engine's.
    fn draw(&mut self, count: u32) -> u8 {
        self.player.random = self.player.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        ((self.player.random >> 16) % count) as u8
    }
}
