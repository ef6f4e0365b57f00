//! Launching missiles, and how they end.

use noisebox_events::{EventId, SoundSource, What};
use noisebox_map::{Angle, Bounds, Fixed, Point};
use noisebox_rules::{ActorFlag, ActorType, MissileImpacts};

use super::collide::{Impulse, Obstacle, Probe};
use super::{Activity, Level, Target, volume};

/// How far above its shooter's feet a missile starts.
const MUZZLE_HEIGHT: Fixed = Fixed::units(32);
const EXPLOSION_TICS: u32 = 14;
/// A missile that meets nothing is dropped after a minute, or this far outside the map.
const LIFETIME: u32 = 2100;
const OUTLANDS: Fixed = Fixed::units(1024);

impl Level {
    /// `slope` is its rise for each unit flown.
    pub(super) fn fire_missile(
        &mut self,
        shooter: usize,
        kind: &'static ActorType,
        angle: Angle,
        slope: Fixed,
        cause: Option<EventId>,
    ) {
        let from = &self.things[shooter];
        let (owner, z) = (Target::Thing(from.id), from.z);
        if let Some(missile) = self.spawn(kind, from.at) {
            (self.things[missile].target, self.things[missile].z) = (Some(owner), z);
            self.launch(missile, angle, slope, cause);
        }
    }

    /// Sends off a missile that was spawned at its shooter's feet.
    pub(super) fn launch(&mut self, missile: usize, angle: Angle, slope: Fixed, cause: Option<EventId>) {
        let launched = self.tell(missile, cause, |kind| What::Launched { kind });
        let kind = self.things[missile].kind;
        let speed = kind.nightmare_speed.filter(|_| self.is_nightmare()).unwrap_or(kind.speed);
        // A grenade or the like is lobbed.
        let lob = Fixed::units(if kind.is(ActorFlag::NoGravity) { 0 } else { 2 });
        let actor = &mut self.things[missile];
        (actor.origin, actor.angle) = (Some(launched), angle);
        (actor.momentum, actor.momentum_z) = (angle.times(speed), speed.times(slope) + lob);
        // `P_CheckMissileSpawn`: it is displaced and then tested in place, so this step crosses no line.
        let shift = if kind.is(ActorFlag::EightSteps) { 3 } else { 1 };
        let (from, at) = (actor.at, actor.at + (actor.momentum >> shift));
        actor.z += MUZZLE_HEIGHT + (actor.momentum_z >> shift);
        actor.at = at;
        match self.try_move(missile, at, Impulse::Momentum) {
            Ok(()) => self.note_skipped_lines(missile, from, &[]),
            Err(probe) => self.explode(missile, victim(&probe)),
        }
    }

    /// `P_BlasterMobjThinker`.
    pub(super) fn fly_in_eight_steps(&mut self, missile: usize) {
        let (step, rise) = (self.things[missile].momentum >> 3, self.things[missile].momentum_z >> 3);
        for _ in 0..8 {
            if step != Point::ZERO
                && let Err(probe) = self.try_move(missile, self.things[missile].at + step, Impulse::Momentum)
            {
                return self.explode(missile, victim(&probe));
            }
            let actor = &mut self.things[missile];
            actor.z += rise;
            if actor.z <= actor.floor || actor.top() > actor.ceiling {
                actor.z = if actor.z <= actor.floor { actor.floor } else { actor.ceiling - actor.height };
                return self.explode(missile, None);
            }
        }
    }

    /// A missile's step has failed.
    pub(super) fn stop_missile(&mut self, missile: usize, probe: &Probe) {
        if self.rules.missile_impacts == MissileImpacts::LastLines {
            let special = probe.touched.last().copied().filter(|&line| Some(line) != probe.last_line);
            for line in probe.last_line.into_iter().chain(special) {
                self.shoot_line(missile, line, self.things[missile].origin);
            }
        }
        let behind = probe.ceiling_line.and_then(|line| self.layout.edge(line).back);
        let flies_out = behind.is_some_and(|sector| {
            let flat = &self.layout.map[sector].ceiling_flat;
            flat.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("F_SKY"))
                && (self.rules.sky_swallows_low_missiles
                    || self.things[missile].z > self.heights[sector.index()].ceiling)
        });
        if flies_out { self.things.remove(missile) } else { self.explode(missile, victim(probe)) }
    }

    /// A missile has reached the floor, falling at `fall`.
    pub(super) fn ground_missile(&mut self, missile: usize, fall: Fixed) {
        let actor = &mut self.things[missile];
        if actor.is(ActorFlag::Bounces) && fall < Fixed::units(-1) {
            actor.momentum_z = -fall >> 1;
        } else {
            self.explode(missile, None);
        }
    }

    /// `P_ExplodeMissile`.
    pub(super) fn explode(&mut self, missile: usize, victim: Option<usize>) {
        let actor = &mut self.things[missile];
        actor.stop();
        actor.flags -= ActorFlag::Missile;
        (actor.activity, actor.timer) = (Activity::Exploding, EXPLOSION_TICS);
        let (kind, origin, owner) = (actor.kind, actor.origin, actor.target);
        let impact = Some(self.tell(missile, origin, |kind| What::Impact { kind }));
        self.sound(missile, SoundSource::Impact, volume::IMPACT, impact);
        let owner = self.target_thing(owner);
        if let Some(victim) = victim.filter(|&victim| self.things[victim].is(ActorFlag::Shootable)) {
            self.hurt(victim, owner, impact);
        }
        if let Some(player) = owner.filter(|&owner| self.things[owner].is(ActorFlag::Player))
            && kind.is(ActorFlag::AlertsOnImpact)
        {
            self.alert_from(missile, player, impact);
        }
        if kind.blast > Fixed::ZERO {
            for angle in [Angle::EAST, Angle::NORTH, Angle::WEST, Angle::SOUTH] {
                let lines = self.cast(missile, angle, kind.blast, Fixed::ZERO).lines;
                lines.into_iter().for_each(|line| self.shoot_line(missile, line, impact));
            }
        }
    }

    pub(super) fn expire(&mut self, missile: usize) {
        let (actor, map) = (&self.things[missile], self.layout.bounds);
        let near = Bounds::around(map.min, OUTLANDS).union(Bounds::around(map.max, OUTLANDS));
        if self.clock - actor.since > LIFETIME || !near.contains(actor.at) {
            self.things.remove(missile);
        }
    }
}

fn victim(probe: &Probe) -> Option<usize> {
    match probe.obstacle {
        Some(Obstacle::Thing(thing)) => Some(thing),
        _ => None,
    }
}
