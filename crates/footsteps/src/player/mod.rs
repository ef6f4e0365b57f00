//! A player's state, and the order of one frame.

mod duck;
mod ladder;
mod motion;
mod steps;
mod strafe;

use crate::{Cause, Foot, Input, Sound, Sweep, Terrain, Vec3};

const GRAVITY: f64 = 800.0;
const MAX_VELOCITY: f64 = 2000.0;
/// Enough to rise 45 units, squared.
const JUMP_SPEED_SQUARED: f64 = 2.0 * GRAVITY * 45.0;
const JUMP_STAMINA: f64 = 1315.789429;
/// A jump at more than this many times the weapon's speed is slowed.
const HOP_CAP: f64 = 1.2;
/// The factor that ducking applies to the move values and to the climbing speed.
const DUCKED_SPEED: f64 = 0.333;

/// How far into a duck a player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duck {
    Standing,
    /// Duck is pressed, but the box is still the tall one.
    GoingDown,
    Ducked,
}

impl Duck {
    /// The box's half extents.
    pub const fn half(self) -> Vec3 {
        Vec3::new(16.0, 16.0, if matches!(self, Self::Ducked) { 18.0 } else { 36.0 })
    }
}

/// How deep a player is in water.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WaterLevel {
    Dry,
    Feet,
    /// Over the centre of the box. The game swims here; this crate walks on along the bottom.
    Waist,
}

/// Leaving the ground on purpose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TakeOff {
    /// Frames on ground: how many frames in a row ended there before this one.
    pub fog: u16,
    /// A double duck, not a jump.
    pub double_duck: bool,
    /// It came after over 150 ms and 3 frames on the ground, so it starts a chain and its FOG is not meaningful.
    pub after_run_up: bool,
}

impl TakeOff {
    fn new(fog: u16, double_duck: bool, ms: u8) -> Self {
        Self { fog, double_duck, after_run_up: fog > 3 && u32::from(fog) * u32::from(ms) > 150 }
    }
}

/// What happened in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Outcome {
    pub take_off: Option<TakeOff>,
    /// Room for one call of each cause.
    calls: [Option<Sound>; Cause::ALL.len()],
}

impl Outcome {
    /// Every sound call in order, dropped ones too.
    pub fn sounds(&self) -> impl Iterator<Item = Sound> + use<> {
        self.calls.into_iter().flatten()
    }

    fn call(&mut self, sound: Sound) {
        for slot in &mut self.calls {
            match slot {
                Some(earlier) => earlier.dropped = true,
                None => return *slot = Some(sound),
            }
        }
    }
}

/// One player. Timers count down to 0, in milliseconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// The centre of the box.
    pub origin: Vec3,
    pub velocity: Vec3,
    /// The speed of the weapon in hand.
    pub max_speed: f64,
    pub on_ground: bool,
    pub on_ladder: bool,
    pub duck: Duck,
    pub water: WaterLevel,
    /// The foot of the last step.
    pub foot: Foot,
    /// `flTimeStepSound`.
    pub step_timer: u16,
    pub duck_timer: u16,
    /// `fuser2`: set by a jump, it slows walking and lowers the next jump.
    pub stamina: f64,
    ground_frames: u16,
    swim_timer: u16,
    fall_speed: f64,
    held_jump: bool,
    held_duck: bool,
    /// Counts round 0 to 3. The game has one such counter for all players.
    wade_steps: u8,
    random: u32,
}

impl Player {
    /// The highest ledge that a player walks up.
    pub const STEP_HEIGHT: f64 = 18.0;

    /// A player standing still on the point `feet`. The seed decides only which variants are played.
    pub fn new(feet: Vec3, max_speed: f64, seed: u32) -> Self {
        Self {
            origin: feet + Vec3::UP * (Duck::Standing.half().z + Sweep::GAP),
            velocity: Vec3::ZERO,
            max_speed,
            on_ground: false,
            on_ladder: false,
            duck: Duck::Standing,
            water: WaterLevel::Dry,
            foot: Foot::Right,
            step_timer: 0,
            duck_timer: 0,
            stamina: 0.0,
            ground_frames: 0,
            swim_timer: 0,
            fall_speed: 0.0,
            held_jump: false,
            held_duck: false,
            wade_steps: 0,
            random: seed,
        }
    }

    /// The point that it stands on, or would if there were a floor.
    pub fn feet(&self) -> Vec3 {
        self.origin - Vec3::UP * (self.duck.half().z + Sweep::GAP)
    }

    /// Moves it without changing its velocity.
    pub fn set_feet(&mut self, feet: Vec3) {
        self.origin = feet + Vec3::UP * (self.duck.half().z + Sweep::GAP);
    }

    /// Puts it somewhere else, at rest, and forgets any fall.
    pub fn teleport(&mut self, feet: Vec3) {
        self.set_feet(feet);
        (self.velocity, self.fall_speed) = (Vec3::ZERO, 0.0);
        (self.on_ground, self.on_ladder, self.ground_frames) = (false, false, 0);
    }

    /// The FOG that a take-off in the next frame would have.
    pub fn ground_frames(&self) -> u16 {
        self.ground_frames
    }

    /// Runs one frame of `ms` milliseconds (`PM_PlayerMove`).
    pub fn frame(&mut self, input: &Input, ms: u8, terrain: &dyn Terrain) -> Outcome {
        let input = input.finite();
        let mut wish = input.wish();
        if wish.length() > self.max_speed {
            wish = wish.unit() * self.max_speed;
        }
        for timer in [&mut self.step_timer, &mut self.duck_timer, &mut self.swim_timer] {
            *timer = timer.saturating_sub(ms.into());
        }
        self.stamina = (self.stamina - f64::from(ms)).max(0.0);

        let dt = f64::from(ms) / 1000.0;
        let mut frame = Move { player: self, terrain, input, wish, ms, dt, outcome: Outcome::default() };
        frame.run();
        let outcome = frame.outcome;

        (self.held_jump, self.held_duck) = (input.buttons.jump, input.buttons.duck);
        let stayed = if outcome.take_off.is_some() { 0 } else { self.ground_frames };
        self.ground_frames = if self.on_ground { stayed.saturating_add(1) } else { 0 };
        outcome
    }

    /// Feeds all of its state to a checksum.
    #[doc(hidden)]
    pub fn digest(&self, word: &mut dyn FnMut(u32)) {
        let Self { origin: at, velocity: v, .. } = self;
        for number in [at.x, at.y, at.z, v.x, v.y, v.z, self.max_speed, self.stamina, self.fall_speed] {
            word(number.to_bits() as u32);
            word((number.to_bits() >> 32) as u32);
        }
        for count in [self.step_timer, self.duck_timer, self.swim_timer, self.ground_frames] {
            word(count.into());
        }
        word(u32::from_le_bytes(
            [self.on_ground, self.on_ladder, self.held_jump, self.held_duck].map(u8::from),
        ));
        word(u32::from_le_bytes([self.duck as u8, self.water as u8, self.foot as u8, self.wade_steps]));
        word(self.random);
    }

    fn stamina_drag(&self) -> f64 {
        1.0 - 0.00019 * self.stamina
    }

    /// Rounded as the game's floats are, so that a weapon's 150 is not over 150 on some headings.
    fn speed(&self) -> f64 {
        f64::from(self.velocity.length() as f32)
    }
}

/// A frame in progress.
struct Move<'a> {
    player: &'a mut Player,
    terrain: &'a dyn Terrain,
    input: Input,
    /// The horizontal wish velocity.
    wish: Vec3,
    ms: u8,
    /// The same in seconds.
    dt: f64,
    outcome: Outcome,
}

impl Move<'_> {
    fn run(&mut self) {
        self.check_ground();
        let was_dry = self.player.water == WaterLevel::Dry;
        if !self.player.on_ground {
            self.player.fall_speed = -self.player.velocity.z;
        }
        let ladder = self.terrain.ladder(self.player.origin, self.player.duck.half());
        self.duck();
        self.check_step();
        self.player.on_ladder = ladder.is_some();
        if let Some(normal) = ladder {
            self.climb(normal);
        }
        if self.player.on_ladder {
            return self.slide();
        }

        self.fall_half_frame();
        if self.input.buttons.jump && ladder.is_none() {
            self.check_swim();
            self.jump();
        }
        if self.player.on_ground {
            self.move_on_ground();
        } else {
            self.move_in_air();
        }
        self.check_ground();
        self.fall_half_frame();
        if self.player.on_ground {
            self.player.velocity.z = 0.0;
            self.check_fall();
            self.player.fall_speed = 0.0;
        }
        if was_dry != (self.player.water == WaterLevel::Dry) {
            self.splash(Cause::Splash);
        }
    }

    fn fall_half_frame(&mut self) {
        let velocity = self.player.velocity - Vec3::UP * (GRAVITY / 2.0 * self.dt);
        self.player.velocity = velocity.map(|part| part.clamp(-MAX_VELOCITY, MAX_VELOCITY));
    }

    /// `PM_Jump`.
    fn jump(&mut self) {
        if !self.player.on_ground || self.player.held_jump {
            return;
        }
        self.player.on_ground = false;
        self.take_off(false);
        let cap = HOP_CAP * self.player.max_speed;
        if self.player.speed() > cap {
            self.player.velocity = self.player.velocity.unit() * (0.8 * cap);
        }
        self.check_jump_sound();
        self.player.velocity.z = JUMP_SPEED_SQUARED.sqrt() * self.player.stamina_drag();
        self.player.stamina = JUMP_STAMINA;
        self.fall_half_frame();
    }

    fn take_off(&mut self, double_duck: bool) {
        self.outcome.take_off = Some(TakeOff::new(self.player.ground_frames, double_duck, self.ms));
    }

    fn sweep(&self, from: Vec3, by: Vec3) -> Sweep {
        self.terrain.sweep(from, from + by, self.player.duck.half())
    }

    fn is_solid(&self, centre: Vec3, half: Vec3) -> bool {
        self.terrain.sweep(centre, centre, half).started_inside()
    }
}
