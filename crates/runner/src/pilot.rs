//! Turns a path and a technique into each frame's input. It heads straight for each point.

use std::sync::Arc;

use noisebox_footsteps::{Duck, Input, Player, Vec3};
use noisebox_map::{Run, Technique};

use crate::collider::vector;

/// A point is reached once it is this near, plus one frame's travel.
const REACH: f64 = 16.0;
/// The pilot does not turn back for a point that it passes within this distance.
const NEAR_MISS: f64 = 48.0;
/// Hopping starts at this fraction of the weapon's speed, or after `MAX_RUN_UP_MS` on the ground.
const RUN_UP_SPEED: f64 = 0.99;
const MAX_RUN_UP_MS: u32 = 1000;

#[derive(Clone, Debug)]
pub(crate) struct Pilot {
    run: Arc<Run>,
    /// The point that it is heading for.
    target: usize,
    /// Whether it has been getting nearer to that point.
    closing: bool,
    /// Hops made since the run-up.
    hops: u32,
    /// Notches still to come in this double duck.
    scrolls_left: u8,
    /// Whether it pressed its button in the last frame, and so must let go in this one.
    pressed: bool,
}

impl Pilot {
    pub fn new(run: Run) -> Self {
        Self { run: Arc::new(run), target: 0, closing: false, hops: 0, scrolls_left: 0, pressed: false }
    }

    pub fn input(&mut self, player: &Player, yaw: f64, ms: u8) -> Input {
        let technique = self.run.technique;
        let mut input = match self.heading(player, ms) {
            Some(heading) => self.steer(player, heading, ms),
            None => brake(player, yaw, ms),
        };
        self.pressed = input.buttons.forward && !self.pressed && self.presses(player, ms);
        input.buttons.jump = self.pressed && technique == Technique::BunnyHop;
        input.buttons.duck =
            technique == Technique::DuckWalk || (self.pressed && technique == Technique::DoubleDuck);
        input
    }

    pub fn digest(&self, word: &mut dyn FnMut(u32)) {
        word(self.target as u32);
        word(self.hops);
        word(u32::from_le_bytes([self.closing.into(), self.scrolls_left, self.pressed.into(), 0]));
    }

    /// The way to the next point, or `None` when there is nowhere left to go.
    fn heading(&mut self, player: &Player, ms: u8) -> Option<Vec3> {
        let path = &self.run.path;
        let way_to = |target: usize| Some((vector(*path.get(target)?, 0.0) - player.origin).level());
        let reach = REACH + player.velocity.level().length() * f64::from(ms) / 1000.0;
        let mut way = way_to(self.target)?;
        let closing = way.dot(player.velocity) > 0.0;
        let missed = self.closing && !closing && !player.on_ladder && way.length() < NEAR_MISS;
        self.closing = closing;
        if way.length() < reach || missed {
            self.target += 1;
            if self.run.loops {
                self.target %= path.len();
            }
            self.closing = false;
            way = way_to(self.target)?;
        }
        (path.len() > 1 || way.length() >= reach).then(|| way.unit())
    }

    fn steer(&self, player: &Player, heading: Vec3, ms: u8) -> Input {
        let sneaking = matches!(self.run.technique, Technique::Walk | Technique::DuckWalk);
        let speed = player.max_speed * if self.run.technique == Technique::Walk { Input::WALK } else { 1.0 };
        let mut input = Input { yaw: heading.yaw(), ..Input::keys(1, 0, speed) };
        if player.on_ground {
            // Steering against the drift makes a corner tight, where friction alone would swing wide.
            let drift = heading.right() * player.velocity.dot(heading.right());
            input.set_wish((heading * speed - drift * 2.0).unit() * speed);
        } else {
            input.set_wish(player.air_strafe(heading, self.run.auto_strafe && !sneaking, ms));
        }
        input
    }

    /// Whether the technique's button goes down in this frame.
    fn presses(&mut self, player: &Player, ms: u8) -> bool {
        if player.on_ladder {
            (self.hops, self.scrolls_left) = (0, 0);
            return false;
        }
        let frames = player.ground_frames();
        let ready = self.hops > 0
            || player.velocity.length() >= RUN_UP_SPEED * player.max_speed
            || u32::from(frames) * u32::from(ms) >= MAX_RUN_UP_MS;
        let hops = match self.run.technique {
            Technique::BunnyHop => {
                // The jump that ends the run-up is not a hop of the chain.
                let place =
                    self.hops.checked_sub(1).and_then(|hop| hop.checked_rem(self.run.fog.len() as u32));
                frames >= place.map_or(1, |place| self.run.fog[place as usize].max(1).into())
            }
            Technique::DoubleDuck if frames == 0 => {
                let scrolls = self.scrolls_left > 0;
                self.scrolls_left -= u8::from(scrolls);
                return scrolls;
            }
            Technique::DoubleDuck => player.duck == Duck::Standing,
            _ => false,
        };
        if hops && ready {
            self.hops = self.hops.saturating_add(1);
            self.scrolls_left = self.run.scrolls.saturating_sub(1);
        }
        hops && ready
    }
}

/// Pushes against the velocity, gently enough not to reverse it.
fn brake(player: &Player, yaw: f64, ms: u8) -> Input {
    let mut input = Input { yaw, ..Input::default() };
    input.set_wish(player.velocity.level() * (-50.0 / f64::from(ms)));
    input
}
