//! One thing's tic: momentum, friction, gravity, then its animation (`P_MobjThinker`).

use noisebox_events::SoundSource;
use noisebox_map::{Angle, Fixed, Point, Time};
use noisebox_rules::{ActorFlag, Category, Ice, SectorEffect};

use super::collide::{Impulse, Obstacle, Probe};
use super::{Activity, ForceKind, Level};

/// The most that a thing moves along each axis in a tic.
pub(super) const MAX_MOVE: Fixed = Fixed::units(30);
/// Momentum strictly within this on both axes is dropped.
pub(super) const STOP_SPEED: Fixed = Fixed(4096);
pub(super) const FRICTION: Fixed = Fixed(0xe800);
pub(super) const ICE_FRICTION: Fixed = Fixed(0xf900);
const MAX_GEAR: u8 = 22;

impl Level {
    pub(super) fn think(&mut self, thing: usize) {
        let actor = &self.things[thing];
        if actor.gone || self.has_stopped() {
            return;
        }
        if actor.is(ActorFlag::Pinned) {
            self.keep_pinned(thing);
        } else if actor.is(ActorFlag::EightSteps) && actor.is(ActorFlag::Missile) {
            self.fly_in_eight_steps(thing);
        } else if actor.kind.category != Category::Runner {
            self.obey_momentum(thing);
        }
        let actor = &mut self.things[thing];
        #[cfg(feature = "staging")]
        if actor.frozen {
            return;
        }
        if actor.gone {
            return;
        }
        if actor.timer > 0 {
            actor.timer -= 1;
            if actor.timer == 0 {
                self.animate(thing);
            }
        } else if actor.is(ActorFlag::Missile) {
            self.expire(thing);
        } else if actor.activity == Activity::Dead {
            self.consider_respawn(thing);
        }
        if self.things[thing].has_timers {
            self.run_timers(thing);
        }
    }

    fn obey_momentum(&mut self, thing: usize) {
        if self.things[thing].momentum != Point::ZERO {
            self.move_horizontally(thing);
        }
        let actor = &self.things[thing];
        if actor.gone {
            return;
        }
        let hovers = self.rules.hovering_skips_vertical && actor.is(ActorFlag::NoGravity);
        if actor.z != actor.floor && !hovers || actor.momentum_z != Fixed::ZERO {
            self.move_vertically(thing);
        } else if self.rules.tipping && actor.momentum == Point::ZERO && !self.is_sentient(thing) {
            self.tip(thing);
        }
    }

    pub(super) fn is_sentient(&self, thing: usize) -> bool {
        let actor = &self.things[thing];
        actor.is_alive() && (actor.kind.pace > 0 || actor.is(ActorFlag::Player))
    }

    /// What a thing does when its timer runs out.
    fn animate(&mut self, thing: usize) {
        let actor = &mut self.things[thing];
        match actor.activity {
            Activity::Exploding => self.things.remove(thing),
            Activity::Dead => {}
            _ if actor.kind.drift_period > 0 => {
                actor.timer = actor.kind.drift_period;
                self.drift(thing, None);
            }
            Activity::Idle => self.look(thing),
            Activity::Awake if actor.kind.forgets_after > 0 => self.forget(thing),
            Activity::Awake => self.take_turn(thing),
            Activity::Attacking => self.continue_attack(thing),
            Activity::Rising => self.finish_rising(thing),
        }
    }

    fn keep_pinned(&mut self, thing: usize) {
        let actor = &mut self.things[thing];
        let rise = self.heights[actor.sector.index()].floor - actor.floor;
        actor.floor += rise;
        actor.z += rise;
    }

    /// Its source's `emits` and `shoots`. Each is due in the first tic that ends at or after its time.
    fn run_timers(&mut self, thing: usize) {
        let actor = &self.things[thing];
        let Some(source) = self.source(actor).filter(|_| actor.is_alive() && !actor.gone) else { return };
        let age = u64::from(self.clock - actor.since);
        let due = |start: Time, every: Time| {
            let count_by = |tics: u64| match (tics * u64::from(Time::TIC.0)).checked_sub(start.0.into()) {
                Some(since) if tics > 0 => 1 + since.checked_div(every.0.into()).unwrap_or(0),
                _ => 0,
            };
            count_by(age + 1) > count_by(age)
        };
        let emission = source.emits.clone().filter(|emits| due(emits.start, emits.every));
        let shots = source.shoots.as_ref().filter(|shots| due(shots.start, shots.every));
        let missile = shots.and_then(|shots| self.rules.missile(&shots.missile));
        if let Some(emission) = emission {
            let sound = self.sound(thing, SoundSource::Emitter, emission.volume, None);
            if emission.alerts {
                self.alert_from(thing, thing, sound);
            }
        }
        if let Some(missile) = missile {
            self.fire_missile(thing, missile, self.things[thing].angle, Fixed::ZERO, None);
        }
    }

    /// `P_XYMovement`.
    fn move_horizontally(&mut self, thing: usize) {
        let effect = self.layout.effects[self.things[thing].sector.index()];
        if let Some(SectorEffect::Wind { angle, thrust }) = effect
            && self.things[thing].is(ActorFlag::Blown)
        {
            self.carry(thing, angle.times(thrust), ForceKind::Wind, self.things[thing].sector, None);
        }
        let momentum = &mut self.things[thing].momentum;
        *momentum = Point::new(momentum.x.clamp(-MAX_MOVE, MAX_MOVE), momentum.y.clamp(-MAX_MOVE, MAX_MOVE));
        let whole = *momentum;
        let fast =
            |part: Fixed| (if self.rules.splits_negative_moves { part.abs() } else { part }) > MAX_MOVE >> 1;
        if fast(whole.x) || fast(whole.y) {
            self.step(thing, Point::new(Fixed(whole.x.0 / 2), Fixed(whole.y.0 / 2)));
            self.step(thing, whole >> 1);
        } else {
            self.step(thing, whole);
        }
        let icy =
            effect == Some(SectorEffect::Ice) || self.rules.ice != Ice::SectorType && self.is_on_ice(thing);
        self.apply_friction(thing, if icy { ICE_FRICTION } else { FRICTION });
    }

    fn step(&mut self, thing: usize, by: Point) {
        if self.things[thing].gone {
            return;
        }
        let to = self.things[thing].at + by;
        let Err(probe) = self.try_move(thing, to, Impulse::Momentum) else { return };
        let actor = &mut self.things[thing];
        if actor.is(ActorFlag::Slides) {
            self.glance_off(thing, to, &probe);
        } else if actor.is(ActorFlag::Missile) {
            self.stop_missile(thing, &probe);
        } else {
            actor.momentum = Point::ZERO;
        }
    }

    fn glance_off(&mut self, thing: usize, to: Point, probe: &Probe) {
        if !(self.rules.slides_around_things && matches!(probe.obstacle, Some(Obstacle::Thing(_)))) {
            return self.slide(thing);
        }
        let at = self.things[thing].at;
        if self.try_move(thing, Point::new(at.x, to.y), Impulse::Momentum).is_ok() {
            self.things[thing].momentum.x = Fixed::ZERO;
        } else if self.try_move(thing, Point::new(to.x, at.y), Impulse::Momentum).is_ok() {
            self.things[thing].momentum.y = Fixed::ZERO;
        } else {
            self.things[thing].momentum = Point::ZERO;
        }
    }

    pub(super) fn is_on_ice(&self, thing: usize) -> bool {
        let sector = self.things[thing].sector;
        match self.rules.ice {
            Ice::None => false,
            Ice::SectorType => self.layout.effects[sector.index()] == Some(SectorEffect::Ice),
            Ice::Flat(flat) => self.layout.map[sector].floor_flat.eq_ignore_ascii_case(flat),
        }
    }

    fn apply_friction(&mut self, thing: usize, friction: Fixed) {
        let actor = &mut self.things[thing];
        let Point { x, y } = actor.momentum;
        let speed = x.abs().max(y.abs());
        if actor.is(ActorFlag::Missile) {
            return;
        }
        if actor.z > actor.floor && !actor.perched {
            if let Some(friction) = self.rules.player_air_friction.filter(|_| actor.is(ActorFlag::Player)) {
                actor.momentum = actor.momentum.times(friction);
            }
            return;
        }
        let overhangs = actor.floor != self.heights[actor.sector.index()].floor;
        if (actor.is(ActorFlag::Corpse) || actor.tipping) && speed > Fixed::ONE >> 2 && overhangs {
            return;
        }
        let hears_keys =
            self.player.id == Some(actor.id) || actor.is(ActorFlag::Player) && !self.rules.dolls_ignore_input;
        let stops = speed < STOP_SPEED && !(hears_keys && self.player.is_walking());
        actor.momentum = if stops { Point::ZERO } else { actor.momentum.times(friction) };
    }

    /// `P_ZMovement`.
    fn move_vertically(&mut self, thing: usize) {
        self.things[thing].perched = self.lands_on_a_thing(thing);
        let actor = &mut self.things[thing];
        if actor.perched {
            actor.momentum_z = Fixed::ZERO;
            return;
        }
        let before = actor.z;
        actor.z += actor.momentum_z;
        if actor.is(ActorFlag::Floats) && actor.target.is_some() {
            self.float_toward_target(thing);
        }
        let actor = &mut self.things[thing];
        let bursts = actor.is(ActorFlag::Missile) && !actor.is(ActorFlag::NoClip);
        if actor.z <= actor.floor {
            let fall = actor.momentum_z;
            (actor.z, actor.momentum_z) = (actor.floor, fall.max(Fixed::ZERO));
            if bursts {
                return self.ground_missile(thing, fall);
            }
            if before > actor.floor {
                self.land(thing, fall);
            }
        } else if !actor.is(ActorFlag::NoGravity) {
            let gravity = if actor.is(ActorFlag::LowGravity) { Fixed::ONE >> 3 } else { Fixed::ONE };
            actor.momentum_z -= if actor.momentum_z == Fixed::ZERO { gravity + gravity } else { gravity };
        }
        let actor = &mut self.things[thing];
        if actor.top() > actor.ceiling {
            (actor.z, actor.momentum_z) = (actor.ceiling - actor.height, actor.momentum_z.min(Fixed::ZERO));
            if bursts {
                self.explode(thing, None);
            }
        }
        if self.things[thing].z != before {
            self.note_move(thing);
        }
    }

    fn lands_on_a_thing(&self, thing: usize) -> bool {
        let actor = &self.things[thing];
        let next = actor.z + actor.momentum_z;
        let falls = actor.momentum_z < Fixed::ZERO || actor.perched && actor.momentum_z == Fixed::ZERO;
        falls
            && self.passes_over(actor)
            && actor.is(ActorFlag::Solid)
            && self.things_near(actor.bounds_at(actor.at)).map(|other| &self.things[other]).any(|other| {
                let reached = actor.perched || next <= other.top();
                other.is(ActorFlag::Solid)
                    && other.overlaps(actor.at, actor.radius)
                    && actor.z > other.top()
                    && reached
            })
    }

    /// Hexen: a player's hard landing, or any splash, raises the alert.
    fn land(&mut self, thing: usize, fall: Fixed) {
        let actor = &self.things[thing];
        let Some(liquids) = self.rules.noisy_landings.filter(|_| actor.is(ActorFlag::Player)) else { return };
        let flat = &self.layout.map[actor.sector].floor_flat;
        let splashes = actor.floor == self.heights[actor.sector.index()].floor
            && liquids.iter().any(|liquid| liquid.eq_ignore_ascii_case(flat));
        if splashes || fall < Fixed::units(-23) {
            let sound = self.sound(thing, SoundSource::Impact, super::volume::IMPACT, None);
            self.alert_from(thing, thing, sound);
        }
    }

    /// MBF's `P_ApplyTorque`: an object at rest with its centre beyond a ledge is nudged off it.
    fn tip(&mut self, thing: usize) {
        let actor = &mut self.things[thing];
        if actor.z <= actor.lowest_floor || actor.is(ActorFlag::NoGravity) {
            (actor.tipping, actor.gear) = (false, 0);
            return;
        }
        let (bounds, mut seen) = (actor.bounds_at(actor.at), Vec::new());
        for id in self.layout.lines_near(bounds, &self.work) {
            let edge = self.layout.edge(id);
            let is_new = || !self.work.over(&seen).contains(&id);
            let Some(back) = edge.back.filter(|_| edge.ray.touches(bounds) && is_new()) else {
                continue;
            };
            seen.push(id);
            let (start, delta) = (edge.ray.start, edge.ray.delta);
            let across =
                |along: Fixed, to: Fixed, from: Fixed| along.floor().wrapping_mul(to.floor() - from.floor());
            let lever =
                across(delta.x, actor.at.y, start.y).wrapping_sub(across(delta.y, actor.at.x, start.x));
            let [under, beyond] = if lever < 0 { [edge.front, back] } else { [back, edge.front] };
            if self.heights[under.index()].floor >= actor.z || self.heights[beyond.index()].floor < actor.z {
                continue;
            }
            let (long, short) = (delta.x.abs().max(delta.y.abs()), delta.x.abs().min(delta.y.abs()));
            let cosine = Angle::of_slope(short.over(long).0 as u32 >> 5).cos().0;
            let geared = if actor.gear < 6 { cosine << (6 - actor.gear) } else { cosine >> (actor.gear - 6) };
            let mut push = delta.times(Fixed(lever).times(Fixed(geared)).over(long));
            let mut energy = push.x.times(push.x) + push.y.times(push.y);
            while energy > Fixed::units(4) && actor.gear < MAX_GEAR {
                (actor.gear, push, energy) = (actor.gear + 1, push >> 1, energy >> 1);
            }
            actor.momentum += Point::new(-push.y, push.x);
        }
        let was_tipping = std::mem::replace(&mut actor.tipping, actor.momentum != Point::ZERO);
        actor.gear = if was_tipping || actor.tipping { (actor.gear + 1).min(MAX_GEAR) } else { 0 };
    }
}
