//! What a timeline shows of one frame.

use noisebox_footsteps::{Buttons, Duck, Outcome, Player, Sound, TakeOff, WaterLevel};

/// A runner's state at the end of a frame, and what it did during it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    pub on_ground: bool,
    pub on_ladder: bool,
    pub water: WaterLevel,
    pub duck: Duck,
    /// Whether the jump button was down.
    pub jump_down: bool,
    /// Whether the duck button was down.
    pub duck_down: bool,
    /// The height of the feet, on the same scale as floors.
    pub height: f32,
    /// Horizontal speed, in units a second.
    pub speed: f32,
    /// The speed that is compared with [`SILENT_SPEED`](noisebox_footsteps::SILENT_SPEED), at the start of
    /// the next frame.
    pub speed_3d: f32,
    /// Milliseconds until the next step may sound.
    pub step_timer: u16,
    outcome: Outcome,
}

impl Frame {
    pub(crate) fn new(player: &Player, buttons: Buttons, outcome: Outcome) -> Self {
        Self {
            on_ground: player.on_ground,
            on_ladder: player.on_ladder,
            water: player.water,
            duck: player.duck,
            jump_down: buttons.jump,
            duck_down: buttons.duck,
            height: player.feet().z as f32,
            speed: player.velocity.level().length() as f32,
            speed_3d: player.velocity.length() as f32,
            step_timer: player.step_timer,
            outcome,
        }
    }

    /// The jump or double duck that began in this frame, with its FOG.
    pub fn take_off(&self) -> Option<TakeOff> {
        self.outcome.take_off
    }

    /// Every sound call in order, each with its volume on the grid. Dropped ones are not heard.
    pub fn sounds(&self) -> impl Iterator<Item = (Sound, u8)> + use<> {
        self.outcome.sounds().map(|sound| (sound, grid_volume(sound.volume)))
    }
}

/// The grid volume, from 1 to 20, of a sound that the game plays at a volume from 0 to 1.
pub fn grid_volume(volume: f32) -> u8 {
    ((volume * 20.0 + 0.5) as u8).clamp(1, 20)
}
