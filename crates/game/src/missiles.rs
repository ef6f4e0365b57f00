//! Launching, steering and bursting missiles.

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::missiles::{MUZZLE_HEIGHT, start_flight};
use noisebox_engine::physics::spawn::spawn_type;
use noisebox_engine::state::{Activity, RandomCaller, Target};
use noisebox_engine::volume;
use noisebox_events::{EventId, SoundSource, What};
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, TypeNumber};

use crate::shots::{arc, spawn_puff};
use crate::targets::{Quarry, enter, motive, random_turn, tracer_of};

/// How far a revenant's missile turns at a time.
const HOMING_TURN: Angle = Angle(0x0c00_0000);

pub fn speed_of(ctx: &TicContext, missile: ThingId) -> Fixed {
    ctx.data.missile_speed(ctx.type_of(missile))
}

/// The rise in a tic that brings a flight at this speed to a height over a gap.
pub fn climb(gap: Point, rise: Fixed, speed: Fixed) -> Fixed {
    Fixed(rise.0 / gap.rough_length().0.checked_div(speed.0).unwrap_or(0).max(1))
}

/// Points a missile's flight this way, at its own speed.
pub fn steer(ctx: &mut TicContext, missile: ThingId, angle: Angle) {
    let speed = speed_of(ctx, missile);
    let actor = &mut ctx.state.things[missile];
    (actor.angle, actor.momentum) = (angle, angle.times(speed));
}

pub fn bend(ctx: &mut TicContext, missile: ThingId, turn: Angle) {
    steer(ctx, missile, ctx.state.things[missile].angle + turn);
}

/// A missile at its shooter's muzzle, not yet in flight.
pub fn load(ctx: &mut TicContext, shooter: ThingId, kind: TypeNumber) -> Option<ThingId> {
    let actor = &ctx.state.things[shooter];
    let missile = spawn_type(ctx, kind, actor.at, actor.z + MUZZLE_HEIGHT)?;
    ctx.state.things[missile].target = Some(Target::Thing(shooter));
    Some(missile)
}

/// `P_SpawnMissile`. It returns the missile even if that has burst already.
pub fn fire_at(ctx: &mut TicContext, shooter: ThingId, quarry: Quarry, kind: TypeNumber) -> Option<ThingId> {
    let (missile, actor) = (load(ctx, shooter, kind)?, &ctx.state.things[shooter]);
    let (gap, rise) = (quarry.body.at - actor.at, quarry.body.z - actor.z);
    let error = if quarry.is(ActorFlag::Shadow) {
        random_turn(ctx, RandomCaller::AimAtInvisible, 20)
    } else {
        Angle::EAST
    };
    steer(ctx, missile, gap.bearing() + error);
    ctx.state.things[missile].momentum_z = climb(gap, rise, speed_of(ctx, missile));
    start_flight(ctx, missile, motive(ctx, shooter));
    Some(missile)
}

/// MBF21: an offset to an angle, in 16.16 degrees.
pub fn turn_of(degrees: i32) -> Angle {
    Angle(((i64::from(degrees) << 16) / 360) as u32)
}

/// MBF21: turns a new missile, tilts it, and moves it to the shooter's right and up, with no test.
pub fn adjust(ctx: &mut TicContext, missile: ThingId, shooter: ThingId, [turn, pitch, side, up]: [i32; 4]) {
    bend(ctx, missile, turn_of(turn));
    let tilt = if pitch < 0 { Angle::EAST - arc(pitch) } else { arc(pitch) };
    let (rise, right) =
        (speed_of(ctx, missile).times(tilt.slope_below()), ctx.state.things[shooter].angle + Angle::SOUTH);
    let actor = &mut ctx.state.things[missile];
    actor.momentum_z += rise;
    actor.at += right.times(Fixed(side));
    actor.z += Fixed(up);
}

/// Records that a missile has struck, once.
pub fn record_impact(ctx: &mut TicContext, missile: ThingId) -> Option<EventId> {
    let actor = &ctx.state.things[missile];
    if actor.animation.ending.is_none() {
        let impact = Some(ctx.record_event(missile, actor.spawn_event, |kind| What::Impact { kind }));
        ctx.state.things[missile].animation.ending = impact;
        ctx.start_sound(missile, SoundSource::Impact, volume::IMPACT, impact);
    }
    ctx.state.things[missile].animation.ending
}

/// `P_ExplodeMissile`.
pub fn explode(ctx: &mut TicContext, missile: ThingId) {
    record_impact(ctx, missile);
    let actor = &mut ctx.state.things[missile];
    actor.stop();
    actor.activity = Activity::Exploding;
    enter(ctx, missile, ctx.type_of(missile).table.death);
    let actor = &mut ctx.state.things[missile];
    actor.shorten(ctx.state.random.roll(RandomCaller::ExplosionTics));
    actor.flags -= ActorFlag::Missile;
}

/// `A_Tracer`. It goes by the count of commands, so whether a missile homes depends on the tic of its launch.
pub fn home(ctx: &mut TicContext, missile: ThingId) {
    if !ctx.state.random.clock.is_multiple_of(4) {
        return;
    }
    let actor = &ctx.state.things[missile];
    let (at, z, behind) = (actor.at, actor.z, actor.at - actor.momentum);
    spawn_puff(ctx, at, z);
    if let Some(smoke) = spawn_type(ctx, TypeNumber::SMOKE, behind, z) {
        let smoke = &mut ctx.state.things[smoke];
        smoke.momentum_z = Fixed::ONE;
        smoke.shorten(ctx.state.random.roll(RandomCaller::TracerSmoke));
    }
    let Some(quarry) = tracer_of(ctx, missile).filter(|quarry| quarry.is_alive) else { return };
    let gap = quarry.body.at - at;
    let turn = gap.bearing() - ctx.state.things[missile].angle;
    bend(
        ctx,
        missile,
        if turn > Angle::WEST { turn.max(Angle::EAST - HOMING_TURN) } else { turn.min(HOMING_TURN) },
    );
    let wanted = climb(gap, quarry.body.z + Fixed::units(40) - z, speed_of(ctx, missile));
    let rise = &mut ctx.state.things[missile].momentum_z;
    *rise += if wanted < *rise { -(Fixed::ONE >> 3) } else { Fixed::ONE >> 3 };
}
