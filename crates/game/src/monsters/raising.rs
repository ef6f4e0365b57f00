//! Monsters that come back: raised by an arch-vile, or respawned.

use std::sync::Arc;

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::cells::{cells_around, each_thing_in};
use noisebox_engine::physics::position::check_position;
use noisebox_engine::physics::spawn::{spawn, spawn_type, update_side};
use noisebox_engine::state::{Activity, RandomCaller, Target};
use noisebox_events::{EventId, What};
use noisebox_map::{Angle, Bounds, Fixed, Point, ThingFlag, ThingId};
use noisebox_rules::{ActorFlag, GameOption, StateId, TypeNumber};

use super::chasing::chase;
use super::stepping::stride;
use crate::targets::{Quarry, enter, face, motive, set_target, take_side};

pub const VILE_HEALING: StateId = StateId(266);
const RESPAWN_TICS: i32 = 420;
const RESPAWN_REACTION_TIME: i32 = 18;

/// `A_VileChase`: raises a corpse that its next step would bring within `radius`, and otherwise chases.
pub fn heal_or_chase(ctx: &mut TicContext, healer: ThingId, radius: Fixed, healing: StateId) {
    let (actor, speed) = (&ctx.state.things[healer], ctx.data.table_speed(ctx.type_of(healer)));
    let mut found = None;
    if let Some(heading) = actor.ai.move_dir.filter(|_| ctx.data.settings.chase) {
        let next = actor.at + stride(heading, speed);
        each_thing_in(ctx, cells_around(ctx.data, Bounds::around(next, Fixed::units(32))), |ctx, other| {
            found = can_rise(ctx, other, next, radius).then_some(other);
            found.is_none()
        });
    }
    let Some(corpse) = found else { return chase(ctx, healer) };
    face(ctx, healer, Quarry::of(ctx, Target::Thing(corpse)));
    enter(ctx, healer, healing);
    raise(ctx, corpse, motive(ctx, healer));
    take_side(ctx, corpse, healer);
    update_side(ctx, corpse);
}

/// `PIT_VileCheck`. Even a corpse that has no room is stopped.
fn can_rise(ctx: &mut TicContext, corpse: ThingId, near: Point, radius: Fixed) -> bool {
    let kind = ctx.type_of(corpse);
    let actor = &mut ctx.state.things[corpse];
    let (gap, size) = (actor.at - near, (actor.radius, actor.height));
    if !actor.is(ActorFlag::Corpse)
        || actor.animation.tics != -1
        || !kind.table.raise.exists()
        || gap.x.abs().max(gap.y.abs()) > kind.radius + radius
    {
        return false;
    }
    actor.momentum = Point::ZERO;
    let at = actor.at;
    if ctx.rules.has(GameOption::CompVile) {
        return check_position(ctx, corpse, at);
    }
    (actor.radius, actor.height, actor.flags) = (kind.radius, kind.height, actor.flags | ActorFlag::Solid);
    let has_room = check_position(ctx, corpse, at);
    let actor = &mut ctx.state.things[corpse];
    ((actor.radius, actor.height), actor.flags) = (size, actor.flags - ActorFlag::Solid);
    has_room
}

/// The corpse regains its type's health and flags, and so loses its ambush flag.
fn raise(ctx: &mut TicContext, corpse: ThingId, cause: Option<EventId>) {
    let (raised, kind) =
        (ctx.record_event(corpse, cause, |kind| What::Resurrected { kind }), ctx.type_of(corpse));
    let actor = &mut ctx.state.things[corpse];
    (actor.activity, actor.spawn_event, actor.animation.ending) = (Activity::Rising, Some(raised), None);
    if kind.table.raise.exists() {
        enter(ctx, corpse, kind.table.raise);
    }
    set_target(ctx, corpse, None);
    let actor = &mut ctx.state.things[corpse];
    // Doom's crushed corpse has no size to multiply, and rises as a ghost.
    (actor.radius, actor.height) = match ctx.rules.has(GameOption::CompVile) {
        true => (actor.radius, Fixed(actor.height.0 << 2)),
        false => (kind.radius, kind.height),
    };
    (actor.flags, actor.health) = (kind.flags | (actor.flags & ActorFlag::Ally), kind.health);
    if ctx.rules.is_mbf() {
        actor.animation.last_enemy = None;
    }
    ctx.state.look_cache.invalidate();
}

/// A script raises any corpse. One that no arch-vile could raise is on its feet at once.
pub fn resurrect(ctx: &mut TicContext, corpse: ThingId) {
    raise(ctx, corpse, None);
    update_side(ctx, corpse);
    let kind = ctx.type_of(corpse);
    let actor = &mut ctx.state.things[corpse];
    actor.momentum = Point::ZERO;
    if !kind.table.raise.exists() {
        actor.activity = Activity::Idle;
        enter(ctx, corpse, kind.table.spawn);
    }
}

/// `P_NightmareRespawn`, when it is due: a new monster at the old one's place on the map.
pub fn count_to_respawn(ctx: &mut TicContext, corpse: ThingId) {
    let (kind, actor) = (ctx.type_of(corpse), &mut ctx.state.things[corpse]);
    actor.ai.move_count = actor.ai.move_count.wrapping_add(1);
    if actor.ai.move_count < RESPAWN_TICS
        || !ctx.state.tic.is_multiple_of(32)
        || ctx.state.random.roll(RandomCaller::Respawn) > 4
    {
        return;
    }
    let (source, lies_at, sector) =
        (actor.source(&ctx.data.map).cloned().map(Arc::new), actor.at, actor.sector);
    // A monster that was made in play has no place on the map, so Doom sends it to the origin.
    let at = source.as_ref().map_or(Point::ZERO, |source| source.at);
    let at = if at == Point::ZERO && !ctx.rules.has(GameOption::CompRespawn) { lies_at } else { at };
    if !check_position(ctx, corpse, at) {
        return;
    }
    for (at, sector) in [(lies_at, sector), (at, ctx.geometry().sector_at(at))] {
        spawn_type(ctx, TypeNumber::TELEPORT_FOG, at, ctx.state.heights[sector.index()].floor);
    }
    let Some(monster) = spawn(ctx, kind, at) else { return };
    let spawned = ctx.record_event(monster, None, |kind| What::Spawned { kind });
    take_side(ctx, monster, corpse);
    let has_schedule = ctx.state.things[corpse].has_schedule;
    let actor = &mut ctx.state.things[monster];
    if let Some(source) = &source {
        actor.angle = Angle::eighths(source.angle / 45);
        actor.flags.extend(source.flags.contains(ThingFlag::Ambush).then_some(ActorFlag::Ambush));
    }
    actor.z = if kind.is(ActorFlag::Hangs) { actor.ceiling - actor.height } else { actor.z };
    (actor.spawned_from, actor.spawn_event, actor.has_schedule) = (source, Some(spawned), has_schedule);
    actor.ai.reaction_time = RESPAWN_REACTION_TIME;
    ctx.state.things.remove(corpse);
}
