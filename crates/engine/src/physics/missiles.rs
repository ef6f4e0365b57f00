//! Launching missiles, and what stops them.

use noisebox_events::{EventId, What};
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, ActorType, MissileImpacts};

use super::lines::{record_skipped_lines, shoot_line};
use super::movement::{MoveKind, try_move};
use super::spawn::spawn;
use crate::context::TicContext;
use crate::state::{RandomCaller, Target};

/// How far above its shooter's feet a missile starts.
pub const MUZZLE_HEIGHT: Fixed = Fixed::units(32);

/// `P_SpawnMissile`. `slope` is its rise for each unit flown.
pub fn spawn_missile(
    ctx: &mut TicContext,
    shooter: ThingId,
    kind: &ActorType,
    angle: Angle,
    slope: Fixed,
    cause: Option<EventId>,
) {
    let (at, z) = (ctx.state.things[shooter].at, ctx.state.things[shooter].z);
    if let Some(missile) = spawn(ctx, kind, at) {
        let actor = &mut ctx.state.things[missile];
        (actor.target, actor.z) = (Some(Target::Thing(shooter)), z);
        launch(ctx, missile, angle, slope, cause);
    }
}

/// Launches a missile that was spawned at its shooter's feet.
pub fn launch(ctx: &mut TicContext, missile: ThingId, angle: Angle, slope: Fixed, cause: Option<EventId>) {
    let kind = ctx.type_of(missile);
    let speed = ctx.data.missile_speed(kind);
    // A missile that falls, such as a grenade, is thrown upward.
    let lob = Fixed::units(if kind.is(ActorFlag::NoGravity) { 0 } else { 2 });
    let actor = &mut ctx.state.things[missile];
    (actor.z, actor.angle) = (actor.z + MUZZLE_HEIGHT, angle);
    (actor.momentum, actor.momentum_z) = (angle.times(speed), speed.times(slope) + lob);
    start_flight(ctx, missile, cause);
}

/// `P_CheckMissileSpawn`: a missile is displaced and then tested in place, so this step crosses no line. Returns
/// whether it is still flying.
pub fn start_flight(ctx: &mut TicContext, missile: ThingId, cause: Option<EventId>) -> bool {
    let launched = ctx.record_event(missile, cause, |kind| What::Launched { kind });
    let actor = &mut ctx.state.things[missile];
    if actor.is_on_tables {
        actor.shorten(ctx.state.random.roll(RandomCaller::MissileTics));
    }
    let shift = if actor.is(ActorFlag::FastMissile) { 3 } else { 1 };
    let (from, at) = (actor.at, actor.at + (actor.momentum >> shift));
    (actor.at, actor.z, actor.spawn_event) = (at, actor.z + (actor.momentum_z >> shift), Some(launched));
    if ctx.rules.is_mbf() && !actor.is(ActorFlag::Missile) {
        return true;
    }
    let flies = try_move(ctx, missile, at, MoveKind::Step);
    if flies {
        record_skipped_lines(ctx, missile, from, &[]);
    } else {
        ctx.behaviour.explode_missile(ctx, missile, ctx.state.check.blocking_thing());
    }
    flies
}

/// `P_BlasterMobjThinker`: eight small steps.
pub fn move_fast_missile(ctx: &mut TicContext, missile: ThingId) {
    let actor = &ctx.state.things[missile];
    let (step, rise) = (actor.momentum >> 3, actor.momentum_z >> 3);
    for _ in 0..8 {
        if step != Point::ZERO
            && !try_move(ctx, missile, ctx.state.things[missile].at + step, MoveKind::Momentum)
        {
            return ctx.behaviour.explode_missile(ctx, missile, ctx.state.check.blocking_thing());
        }
        let actor = &mut ctx.state.things[missile];
        actor.z += rise;
        if actor.z <= actor.floor || actor.top() > actor.ceiling {
            actor.z = if actor.z <= actor.floor { actor.floor } else { actor.ceiling - actor.height };
            return ctx.behaviour.explode_missile(ctx, missile, None);
        }
    }
}

/// A missile's horizontal step has failed. It explodes, or vanishes into the sky.
pub fn missile_blocked(ctx: &mut TicContext, missile: ThingId) {
    let (check, victim) = (&ctx.state.check, ctx.state.check.blocking_thing());
    if ctx.rules.missile_impacts == MissileImpacts::LastLines {
        let last_special = check.special_lines.last().copied().filter(|&line| Some(line) != check.last_line);
        for line in check.last_line.into_iter().chain(last_special) {
            shoot_line(ctx, missile, line, ctx.state.things[missile].spawn_event);
        }
    }
    if is_lost_in_sky(ctx, missile) {
        ctx.state.things.remove(missile);
    } else {
        ctx.behaviour.explode_missile(ctx, missile, victim);
    }
}

/// Whether the line that lowered the ceiling in the latest check has the sky behind it.
pub fn is_lost_in_sky(ctx: &TicContext, missile: ThingId) -> bool {
    ctx.state.check.ceiling_line.and_then(|line| ctx.data.line(line).back).is_some_and(|sector| {
        ctx.state.has_sky(ctx.data, sector)
            && (ctx.rules.sky_swallows_low_missiles
                || ctx.state.things[missile].z > ctx.state.heights[sector.index()].ceiling)
    })
}

/// A missile has reached the floor, with the vertical momentum `fall`.
pub fn missile_hit_floor(ctx: &mut TicContext, missile: ThingId, fall: Fixed) {
    let actor = &mut ctx.state.things[missile];
    if actor.is(ActorFlag::Bounces) && !actor.is_on_tables && fall < Fixed::units(-1) {
        actor.momentum_z = -fall >> 1;
    } else {
        ctx.behaviour.explode_missile(ctx, missile, None);
    }
}
