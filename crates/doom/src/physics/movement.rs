//! Moving a thing to a point.

use noisebox_map::{Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Rules};

use super::lines::{bump_lines, cross_lines};
use super::position::{Obstacle, PositionCheck, Surroundings, check_position};
use crate::context::TicContext;
use crate::state::Actor;

/// What moves a thing. Some games let momentum take it off a ledge that it would not step off.
#[derive(Clone, Copy, PartialEq)]
pub enum MoveKind {
    Momentum,
    Step,
}

/// `P_TryMove`: only the destination is tested, never the path. A failure says what was met.
pub fn try_move(
    ctx: &mut TicContext,
    thing: ThingId,
    to: Point,
    kind: MoveKind,
) -> Result<(), PositionCheck> {
    let actor = &ctx.state.things[thing];
    let mut check = check_position(Surroundings::of(ctx), actor, to);
    if check.obstacle.is_none() && !actor.is(ActorFlag::NoClip) {
        check.obstacle = check_fit(ctx.rules, actor, &check, kind);
    }
    if let Some(other) = check.blocking_thing()
        && ctx.state.things[other].is(ActorFlag::Pushable)
        && !actor.is(ActorFlag::Missile)
    {
        let push = actor.momentum >> 2;
        ctx.state.things[other].momentum += push;
    }
    bump_lines(ctx, thing, &check);
    if check.obstacle.is_some() {
        return Err(check);
    }
    let from = ctx.state.things[thing].at;
    finish_move(ctx, thing, to, &check);
    cross_lines(ctx, thing, from, &check.special_lines);
    Ok(())
}

/// Whether the floor and ceiling that were found keep a thing out.
fn check_fit(rules: &Rules, actor: &Actor, check: &PositionCheck, kind: MoveKind) -> Option<Obstacle> {
    let highest_step = match (actor.is(ActorFlag::Missile), actor.is(ActorFlag::NoBlood)) {
        (true, _) => rules.step_up.missile,
        (_, true) => rules.step_up.bloodless,
        _ => rules.step_up.normal,
    };
    let (rise, speed) = (check.floor - actor.z, actor.momentum);
    let avoids_ledges = actor.flags.is_disjoint(ActorFlag::Dropoff | ActorFlag::Floats)
        && (kind == MoveKind::Step || !rules.momentum_leaves_ledges);
    if check.ceiling - check.floor < actor.height {
        Some(Obstacle::LowOpening)
    } else if check.ceiling - actor.z < actor.height || rise > highest_step {
        Some(Obstacle::WrongHeight)
    } else if avoids_ledges && check.floor - check.dropoff > rules.drop_off
        || actor.tipping && rise > speed.x.times(speed.x) + speed.y.times(speed.y)
    {
        Some(Obstacle::Ledge)
    } else {
        None
    }
}

/// Puts a thing at the point that was checked. It sets off no lines.
pub fn finish_move(ctx: &mut TicContext, thing: ThingId, to: Point, check: &PositionCheck) {
    set_position(ctx, thing, to, check.sector);
    check.apply_heights(&mut ctx.state.things[thing]);
}

/// Puts a thing on the floor at a point with no test, taking its floor and ceiling from that sector alone.
pub fn put_on_floor(ctx: &mut TicContext, thing: ThingId, at: Point) {
    let sector = ctx.geometry().sector_at(at);
    set_position(ctx, thing, at, sector);
    let (actor, heights) = (&mut ctx.state.things[thing], ctx.state.heights[sector.index()]);
    (actor.z, actor.floor, actor.dropoff) = (heights.floor, heights.floor, heights.floor);
    actor.ceiling = heights.ceiling;
}

/// `P_UnsetThingPosition` and `P_SetThingPosition`.
fn set_position(ctx: &mut TicContext, thing: ThingId, at: Point, sector: SectorId) {
    let things = &mut ctx.state.things;
    things.unlink(thing);
    let actor = &mut things[thing];
    (actor.at, actor.sector, actor.carrier_sectors) = (at, sector, None);
    if !actor.is(ActorFlag::NoBlockmap) {
        things.link(thing, ctx.data.blockmap().cell_of(at));
    }
    ctx.state.invalidate_looks_after_move(thing);
}
