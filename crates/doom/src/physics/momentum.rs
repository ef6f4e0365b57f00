//! A thing's own movement in a tic, and its horizontal part.

use noisebox_map::{Fixed, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Category, Ice, Rules, SectorEffect};

use super::carriers::{ForceKind, carry};
use super::missiles::{missile_blocked, move_fast_missile};
use super::movement::{MoveKind, try_move};
use super::slide::{slide_along_walls, slide_around_thing};
use super::torque::apply_torque;
use super::vertical::z_movement;
use crate::context::TicContext;
use crate::data::LevelData;
use crate::state::Actor;

/// The most that a thing moves along each axis in a tic.
pub const MAX_MOVE: Fixed = Fixed::units(30);
/// Momentum strictly within this on both axes is dropped.
pub const STOP_SPEED: Fixed = Fixed(4096);
pub const FRICTION: Fixed = Fixed(0xe800);
pub const ICE_FRICTION: Fixed = Fixed(0xf900);

/// Whether [`move_thing`] would do nothing. That is so for most things in most tics.
#[inline]
pub fn is_at_rest(rules: &Rules, actor: &Actor) -> bool {
    actor.momentum == Point::ZERO
        && actor.momentum_z == Fixed::ZERO
        && actor.z == actor.floor
        && !actor.is(ActorFlag::Pinned)
        && !actor.is(ActorFlag::FastMissile)
        && !(rules.tipping && (actor.z > actor.dropoff || actor.tipping || actor.gear > 0))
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
    }
    let actor = &ctx.state.things[thing];
    if actor.removed {
        return;
    }
    let hovers = ctx.rules.hovering_skips_vertical && actor.is(ActorFlag::NoGravity);
    if actor.z != actor.floor && !hovers || actor.momentum_z != Fixed::ZERO {
        z_movement(ctx, thing);
    } else if ctx.rules.tipping && actor.momentum == Point::ZERO && !actor.is_sentient(kind) {
        apply_torque(ctx, thing);
    }
}

/// `P_XYMovement`.
fn xy_movement(ctx: &mut TicContext, thing: ThingId) {
    let (rules, sector) = (ctx.rules, ctx.state.things[thing].sector);
    let effect = ctx.data.sector_effects[sector.index()];
    if let Some(SectorEffect::Wind { angle, thrust }) = effect
        && ctx.state.things[thing].is(ActorFlag::WindThrust)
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
    // Ice by sector type is taken before the move, and ice by flat after it.
    let underfoot = if rules.ice == Ice::SectorType { sector } else { ctx.state.things[thing].sector };
    apply_friction(ctx, thing, if is_icy(ctx.data, underfoot) { ICE_FRICTION } else { FRICTION });
}

fn xy_step(ctx: &mut TicContext, thing: ThingId, by: Point) {
    let Some(to) = ctx.state.things.get(thing).map(|actor| actor.at + by) else { return };
    let Err(check) = try_move(ctx, thing, to, MoveKind::Momentum) else { return };
    let actor = &mut ctx.state.things[thing];
    if actor.is(ActorFlag::Slides) {
        if ctx.rules.slides_around_things && check.blocking_thing().is_some() {
            slide_around_thing(ctx, thing, to);
        } else {
            slide_along_walls(ctx, thing);
        }
    } else if actor.is(ActorFlag::Missile) {
        missile_blocked(ctx, thing, &check);
    } else {
        actor.momentum = Point::ZERO;
    }
}

pub fn is_icy(data: &LevelData, sector: SectorId) -> bool {
    match data.info.rules.ice {
        Ice::None => false,
        Ice::SectorType => data.sector_effects[sector.index()] == Some(SectorEffect::Ice),
        Ice::Flat(flat) => data.map[sector].floor_flat.eq_ignore_ascii_case(flat),
    }
}

fn apply_friction(ctx: &mut TicContext, thing: ThingId, friction: Fixed) {
    let (actor, player) = (&mut ctx.state.things[thing], &ctx.state.player);
    let speed = actor.momentum.x.abs().max(actor.momentum.y.abs());
    if actor.is(ActorFlag::Missile) {
        return;
    }
    if actor.z > actor.floor && !actor.on_thing {
        if let Some(friction) = ctx.rules.player_air_friction.filter(|_| actor.is(ActorFlag::Player)) {
            actor.momentum = actor.momentum.times(friction);
        }
        return;
    }
    let overhangs = actor.floor != ctx.state.heights[actor.sector.index()].floor;
    if (actor.is(ActorFlag::Corpse) || actor.tipping) && speed > Fixed::ONE >> 2 && overhangs {
        return;
    }
    let reads_input =
        player.id == Some(thing) || actor.is(ActorFlag::Player) && !ctx.rules.dolls_ignore_input;
    let stops = speed < STOP_SPEED && !(reads_input && player.is_walking());
    actor.momentum = if stops { Point::ZERO } else { actor.momentum.times(friction) };
}
