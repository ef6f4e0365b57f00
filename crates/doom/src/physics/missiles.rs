//! Launching missiles, and what stops them.

use noisebox_events::{EventId, What};
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, ActorType, MissileImpacts};

use super::lines::{record_skipped_lines, shoot_line};
use super::movement::{MoveKind, try_move};
use super::position::PositionCheck;
use super::spawn::spawn;
use crate::context::TicContext;
use crate::state::Target;

/// How far above its shooter's feet a missile starts.
const MUZZLE_HEIGHT: Fixed = Fixed::units(32);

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
    let launched = ctx.record_event(missile, cause, |kind| What::Launched { kind });
    let kind = ctx.type_of(missile);
    let speed = kind.nightmare_speed.filter(|_| ctx.data.is_nightmare()).unwrap_or(kind.speed);
    // A missile that falls, such as a grenade, is thrown upward.
    let lob = Fixed::units(if kind.is(ActorFlag::NoGravity) { 0 } else { 2 });
    let actor = &mut ctx.state.things[missile];
    (actor.spawn_event, actor.angle) = (Some(launched), angle);
    (actor.momentum, actor.momentum_z) = (angle.times(speed), speed.times(slope) + lob);
    // `P_CheckMissileSpawn`: it is displaced and then tested in place, so this step crosses no line.
    let shift = if kind.is(ActorFlag::FastMissile) { 3 } else { 1 };
    let (from, at) = (actor.at, actor.at + (actor.momentum >> shift));
    actor.z += MUZZLE_HEIGHT + (actor.momentum_z >> shift);
    actor.at = at;
    match try_move(ctx, missile, at, MoveKind::Momentum) {
        Ok(()) => record_skipped_lines(ctx, missile, from, &[]),
        Err(check) => ctx.behaviour.explode_missile(ctx, missile, check.blocking_thing()),
    }
}

/// `P_BlasterMobjThinker`: eight small steps.
pub fn move_fast_missile(ctx: &mut TicContext, missile: ThingId) {
    let actor = &ctx.state.things[missile];
    let (step, rise) = (actor.momentum >> 3, actor.momentum_z >> 3);
    for _ in 0..8 {
        if step != Point::ZERO
            && let Err(check) =
                try_move(ctx, missile, ctx.state.things[missile].at + step, MoveKind::Momentum)
        {
            return ctx.behaviour.explode_missile(ctx, missile, check.blocking_thing());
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
pub fn missile_blocked(ctx: &mut TicContext, missile: ThingId, check: &PositionCheck) {
    if ctx.rules.missile_impacts == MissileImpacts::LastLines {
        let last_special = check.special_lines.last().copied().filter(|&line| Some(line) != check.last_line);
        for line in check.last_line.into_iter().chain(last_special) {
            shoot_line(ctx, missile, line, ctx.state.things[missile].spawn_event);
        }
    }
    let behind = check.ceiling_line.and_then(|line| ctx.data.line(line).back);
    let hits_sky = behind.is_some_and(|sector| {
        let flat = &ctx.data.map[sector].ceiling_flat;
        flat.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("F_SKY"))
            && (ctx.rules.sky_swallows_low_missiles
                || ctx.state.things[missile].z > ctx.state.heights[sector.index()].ceiling)
    });
    if hits_sky {
        ctx.state.things.remove(missile);
    } else {
        ctx.behaviour.explode_missile(ctx, missile, check.blocking_thing());
    }
}

/// A missile has reached the floor, with the vertical momentum `fall`.
pub fn missile_hit_floor(ctx: &mut TicContext, missile: ThingId, fall: Fixed) {
    let actor = &mut ctx.state.things[missile];
    if actor.is(ActorFlag::Bounces) && fall < Fixed::units(-1) {
        actor.momentum_z = -fall >> 1;
    } else {
        ctx.behaviour.explode_missile(ctx, missile, None);
    }
}
