//! A thing's own movement in a tic, and its horizontal part.

use noisebox_map::{Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, Category, GameOption, Ice, SectorEffect, StateId};

use super::carriers::{ForceKind, carry};
use super::friction::{ICE_FRICTION, friction_under, is_icy};
use super::missiles::{missile_blocked, move_fast_missile};
use super::movement::{MoveKind, try_move};
use super::player::{RUNNING_STATES, STANDING_STATE};
use super::slide::{slide_along_walls, slide_around_thing};
use super::torque::apply_torque;
use super::vertical::z_movement;
use crate::context::TicContext;
use crate::data::Friction;
use crate::state::Actor;

/// The most that a thing moves along each axis in a tic.
pub const MAX_MOVE: Fixed = Fixed::units(30);
/// Momentum strictly within this on both axes is dropped.
pub const STOP_SPEED: Fixed = Fixed(4096);

/// Whether [`move_thing`] would do nothing. That is so for most things in most tics.
#[inline]
pub fn is_at_rest(can_tip: bool, actor: &Actor) -> bool {
    use ActorFlag::{Charging, FastMissile, Pinned, Touchy};
    actor.momentum == Point::ZERO
        && actor.momentum_z == Fixed::ZERO
        && actor.z == actor.floor
        && actor.flags.is_disjoint(Pinned | FastMissile | Charging | Touchy)
        && !(can_tip && (actor.z > actor.dropoff || actor.tipping || actor.gear > 0))
}

/// The part of `P_MobjThinker` before the animation.
pub fn move_thing(ctx: &mut TicContext, thing: ThingId) {
    let actor = &mut ctx.state.things[thing];
    let kind = &ctx.data.info[actor.kind];
    if actor.is(ActorFlag::Pinned) {
        let rise = ctx.state.heights[actor.sector.index()].floor - actor.floor;
        actor.floor += rise;
        actor.z += rise;
        return;
    }
    if actor.is(ActorFlag::FastMissile) && actor.is(ActorFlag::Missile) {
        return move_fast_missile(ctx, thing);
    }
    // A runner has its own physics.
    if kind.category == Category::Runner {
        return;
    }
    if actor.momentum != Point::ZERO {
        xy_movement(ctx, thing);
        ctx.state.things[thing].animation.is_carried = false;
    } else if actor.is(ActorFlag::Charging) {
        end_charge(ctx, thing);
    }
    let actor = &mut ctx.state.things[thing];
    if actor.removed {
        return;
    }
    let hovers = ctx.rules.hovering_skips_vertical && actor.is(ActorFlag::NoGravity);
    if actor.z != actor.floor && !hovers || actor.momentum_z != Fixed::ZERO {
        z_movement(ctx, thing);
    } else if actor.momentum == Point::ZERO && !actor.is_sentient(kind) {
        actor.animation.is_armed = true;
        if !ctx.rules.has(GameOption::CompFalloff) {
            apply_torque(ctx, thing);
        }
    }
}

/// A lost soul stops, and looks again.
pub fn end_charge(ctx: &mut TicContext, thing: ThingId) {
    let actor = &mut ctx.state.things[thing];
    actor.flags -= ActorFlag::Charging;
    actor.stop();
    ctx.behaviour.enter_state(ctx, thing, ctx.type_of(thing).table.spawn);
}

/// `P_XYMovement`.
fn xy_movement(ctx: &mut TicContext, thing: ThingId) {
    let (rules, actor) = (ctx.rules, &ctx.state.things[thing]);
    let (from, sector) = (actor.at, actor.sector);
    if (actor.is(ActorFlag::WindThrust) || rules.zdoom_specials && actor.is(ActorFlag::Player))
        && let Some(SectorEffect::Wind { angle, thrust }) = ctx.state.sector_effect(ctx.data, sector)
    {
        carry(ctx, thing, angle.times(thrust), ForceKind::Wind, sector, None);
    }
    let momentum = &mut ctx.state.things[thing].momentum;
    *momentum = Point::new(momentum.x.clamp(-MAX_MOVE, MAX_MOVE), momentum.y.clamp(-MAX_MOVE, MAX_MOVE));
    let whole = *momentum;
    let is_fast = |part: Fixed| (if rules.splits_negative_moves { part.abs() } else { part }) > MAX_MOVE >> 1;
    if is_fast(whole.x) || is_fast(whole.y) {
        xy_step(ctx, thing, Point::new(Fixed(whole.x.0 / 2), Fixed(whole.y.0 / 2)));
        xy_step(ctx, thing, whole >> 1);
    } else {
        xy_step(ctx, thing, whole);
    }
    if is_gliding(ctx, thing) || try_stop(ctx, thing) {
        return;
    }
    // Ice by sector type is taken before the move, and ice by flat after it.
    let underfoot = if rules.ice == Ice::SectorType { sector } else { ctx.state.things[thing].sector };
    let has_moved = rules.is_mbf() || ctx.state.things[thing].at != from;
    let kept = match is_icy(ctx.data, ctx.state, underfoot) {
        true => ICE_FRICTION,
        false if has_moved => friction_under(ctx, thing).kept,
        false => Friction::NORMAL.kept,
    };
    let (actor, player) = (&mut ctx.state.things[thing], &mut ctx.state.player);
    (actor.momentum, actor.animation.friction.kept) = (actor.momentum.times(kept), Friction::NORMAL.kept);
    if player.id == Some(thing) {
        player.bob_momentum = player.bob_momentum.times(Friction::NORMAL.kept);
    }
}

fn xy_step(ctx: &mut TicContext, thing: ThingId, by: Point) {
    let Some(to) = ctx.state.things.get(thing).map(|actor| actor.at + by) else { return };
    if try_move(ctx, thing, to, MoveKind::Momentum) {
        return;
    }
    let actor = &ctx.state.things[thing];
    let is_on_ice = || {
        !actor.is(ActorFlag::Player)
            && ctx.state.check.blocking_line.is_some()
            && actor.z <= actor.floor
            && friction_under(ctx, thing).is_ice()
    };
    if ctx.rules.is_mbf() && !actor.is(ActorFlag::Missile) && (actor.is(ActorFlag::Bounces) || is_on_ice()) {
        rebound(ctx, thing);
    } else if actor.is(ActorFlag::Slides) {
        if ctx.rules.slides_around_things && ctx.state.check.blocking_thing().is_some() {
            slide_around_thing(ctx, thing, to);
        } else {
            slide_along_walls(ctx, thing);
        }
    } else if actor.is(ActorFlag::Missile) {
        missile_blocked(ctx, thing);
    } else {
        ctx.state.things[thing].momentum = Point::ZERO;
    }
}

/// MBF: reflects a thing's momentum in the line that blocked it. A thing with weight keeps half of the rebound.
fn rebound(ctx: &mut TicContext, thing: ThingId) {
    let actor = &mut ctx.state.things[thing];
    let Some(wall) = ctx.state.check.blocking_line.map(|line| ctx.data.line(line).ray.delta) else {
        actor.momentum = Point::ZERO;
        return;
    };
    let dot = |x: i32, y: i32| wall.x.floor().wrapping_mul(x).wrapping_add(wall.y.floor().wrapping_mul(y));
    let share = dot(actor.momentum.x.0, actor.momentum.y.0).checked_div(dot(wall.x.floor(), wall.y.floor()));
    let along = wall.times(Fixed(share.unwrap_or(0)));
    actor.momentum = along + along - actor.momentum;
    if !actor.is(ActorFlag::NoGravity) {
        let sum = actor.momentum + along;
        actor.momentum = Point::new(Fixed(sum.x.0 / 2), Fixed(sum.y.0 / 2));
    }
}

/// Whether a thing escapes the floor's friction in this tic. It applies the air's, where there is any.
fn is_gliding(ctx: &mut TicContext, thing: ThingId) -> bool {
    let actor = &mut ctx.state.things[thing];
    if actor.removed || !actor.flags.is_disjoint(ActorFlag::Missile | ActorFlag::Charging) {
        return true;
    }
    if actor.z > actor.floor && !actor.on_thing {
        if let Some(friction) = ctx.rules.player_air_friction.filter(|_| actor.is(ActorFlag::Player)) {
            actor.momentum = actor.momentum.times(friction);
        }
        return true;
    }
    let slips_off = actor.is(ActorFlag::Corpse)
        || actor.tipping
        || actor.is(ActorFlag::Bounces) && actor.z > actor.dropoff;
    slips_off
        && speed(actor) > Fixed::ONE >> 2
        && actor.floor != ctx.state.heights[actor.sector.index()].floor
}

fn speed(actor: &Actor) -> Fixed {
    actor.momentum.x.abs().max(actor.momentum.y.abs())
}

/// Stops a thing that is slow enough, and returns whether it did.
fn try_stop(ctx: &mut TicContext, thing: ThingId) -> bool {
    let (actor, player, rules) = (&mut ctx.state.things[thing], &mut ctx.state.player, ctx.rules);
    let (is_player, is_doll) = (player.id == Some(thing), actor.is(ActorFlag::Player));
    let doll_reads_input =
        !rules.dolls_ignore_input || actor.animation.is_carried && !rules.has(GameOption::CompVoodooScroller);
    if speed(actor) >= STOP_SPEED || (is_player || is_doll && doll_reads_input) && player.is_walking() {
        return false;
    }
    actor.momentum = Point::ZERO;
    if is_player {
        player.bob_momentum = Point::ZERO;
    }
    if let Some(player) = player.id.filter(|_| actor.is_on_tables && (is_player || is_doll && rules.is_mbf()))
    {
        let StateId(state) = ctx.state.things[player].animation.state;
        if RUNNING_STATES.contains(&state) {
            ctx.behaviour.enter_state(ctx, player, STANDING_STATE);
        }
    }
    true
}
