//! Putting things into a level.

use std::sync::Arc;

use noisebox_events::{Limit, What};
use noisebox_map::{Angle, Fixed, Point, Thing, ThingFlag, ThingId};
use noisebox_rules::{ActorFlag, ActorType, Category, GameOption, Rules, TypeNumber};
use noisebox_scenario::limits;

use super::movement::put_on_floor;
use crate::context::TicContext;
use crate::data::LevelData;
use crate::state::{LevelState, RandomCaller};

/// `P_SpawnMobj`, on the floor; `None` if too many things are alive.
pub fn spawn(ctx: &mut TicContext, kind: &ActorType, at: Point) -> Option<ThingId> {
    let (things, is_effect) = (&ctx.state.things, kind.category == Category::Effect);
    let count = if is_effect { things.effect_count() } else { things.count() - things.effect_count() };
    // A demo of a crowded map needs all that the game would spawn.
    let limit = limits::MAX_SPAWNED * if ctx.data.demo.is_some() { limits::DEMO_ALLOWANCE } else { 1 };
    if count >= ctx.data.map.things.len() + limit {
        ctx.report_limit(Limit::Spawned);
        return None;
    }
    let thing = ctx.state.add_thing(kind)?;
    if ctx.data.is_nightmare() {
        ctx.state.things[thing].ai.reaction_time = 0;
    }
    if kind.type_number.is_some() {
        start_animation(ctx, thing, kind);
    }
    put_on_floor(ctx, thing, at);
    Some(thing)
}

/// Puts a new thing in its first state, without running that state's action.
fn start_animation(ctx: &mut TicContext, thing: ThingId, kind: &ActorType) {
    let LevelState { things, random, serial_count, .. } = &mut *ctx.state;
    let actor = &mut things[thing];
    if !ctx.rules.is_mbf() {
        actor.flags -= ActorFlag::Touchy | ActorFlag::Bounces | ActorFlag::Ally;
    } else if kind.type_number == Some(TypeNumber::PLAYER) {
        actor.flags |= ActorFlag::Ally;
    }
    // It is to look for one of four players first, and in one case gives up before it reaches the only one.
    actor.ai.skips_first_sight = random.roll(RandomCaller::Spawn) % 4 == 1;
    actor.animation.serial = std::mem::replace(serial_count, serial_count.wrapping_add(1));
    (actor.animation.state, actor.animation.tics) =
        (kind.table.spawn, ctx.data.tics_of(&ctx.data.info[kind.table.spawn]));
    update_side(ctx, thing);
}

/// MBF: puts a living monster at the tail of its side's list, and takes anything else out of the lists.
pub fn update_side(ctx: &mut TicContext, thing: ThingId) {
    if ctx.rules.is_mbf() && is_living_monster(ctx, thing) {
        ctx.state.things.join_side(thing);
    } else {
        ctx.state.things.leave_side(thing);
    }
}

pub fn is_living_monster(ctx: &TicContext, thing: ThingId) -> bool {
    let actor = &ctx.state.things[thing];
    actor.health > 0
        && (actor.is(ActorFlag::CountsAsKill)
            || ctx.type_of(thing).type_number == Some(TypeNumber::LOST_SOUL))
}

/// Spawns one of the types of Doom's table at a height; `None` if the game has no such type, or no room.
pub fn spawn_type(ctx: &mut TicContext, number: TypeNumber, at: Point, z: Fixed) -> Option<ThingId> {
    let thing = spawn(ctx, ctx.data.info.of_type(number)?, at)?;
    ctx.state.things[thing].z = z;
    Some(thing)
}

/// `P_SpawnMapThing`, whatever the skill.
pub fn spawn_map_thing(ctx: &mut TicContext, kind: &ActorType, source: &Thing) -> Option<ThingId> {
    let (rules, thing) = (ctx.rules, spawn(ctx, kind, source.at)?);
    let actor = &mut ctx.state.things[thing];
    actor.z =
        if kind.is(ActorFlag::Hangs) { actor.ceiling - actor.height - source.z } else { actor.z + source.z };
    actor.angle = spawn_angle(rules, kind, source);
    for (map_flag, actor_flag, applies) in [
        (ThingFlag::Ambush, ActorFlag::Ambush, true),
        (ThingFlag::Dormant, ActorFlag::Dormant, rules.has_dormant_flag),
        (ThingFlag::StandsStill, ActorFlag::StandsStill, rules.has_ally_and_stand_flags),
        (ThingFlag::Ally, ActorFlag::Ally, rules.has_ally_and_stand_flags),
    ] {
        if applies && source.flags.contains(map_flag) {
            actor.flags |= actor_flag;
        }
    }
    let is_friend = actor.is_on_tables && rules.is_mbf() && source.flags.contains(ThingFlag::Ally);
    actor.has_schedule = source.emits.is_some() || source.shoots.is_some();
    if kind.category == Category::Runner {
        actor.is_looked_for = true;
        ctx.state.players.push(thing);
    }
    if is_friend && ctx.state.things[thing].flags.insert(ActorFlag::Ally) {
        update_side(ctx, thing);
    }
    Some(thing)
}

/// The engines round a map thing's angle. noisebox's own things keep theirs.
fn spawn_angle(rules: &Rules, kind: &ActorType, source: &Thing) -> Angle {
    let degrees = source.angle.rem_euclid(360);
    let exact = || Angle::from_degrees(Fixed::units(degrees));
    match kind.category {
        _ if kind.is(ActorFlag::Pinned) || source.shoots.is_some() => exact(),
        Category::Runner | Category::Creature => exact(),
        Category::Monster | Category::Player => Angle::eighths(source.angle / 45),
        _ if rules.fine_thing_angles => Angle(((degrees * 256 / 360) as u32) << 24),
        _ => Angle::eighths(source.angle / 45),
    }
}

/// Spawns a map thing after the level has started, and records it.
pub fn spawn_during_play(ctx: &mut TicContext, source: Arc<Thing>) -> Option<ThingId> {
    let thing = spawn_map_thing(ctx, ctx.data.info.kind_or_inert(&source.kind), &source)?;
    let event = ctx.record_event(thing, None, |kind| What::Spawned { kind });
    let actor = &mut ctx.state.things[thing];
    (actor.spawned_from, actor.spawn_event) = (Some(source), Some(event));
    ctx.state.look_cache.invalidate();
    Some(thing)
}

/// Whether a map thing's flags let it into a single-player game at this skill.
pub fn is_in_this_game(data: &LevelData, source: &Thing) -> bool {
    let other_skill = match data.settings.skill {
        0..=2 => ThingFlag::NotEasy,
        3 => ThingFlag::NotMedium,
        _ => ThingFlag::NotHard,
    };
    let rules = &data.info.rules;
    let is_for_this_mode = match rules.has(GameOption::CoopSpawns) {
        true => !(rules.is_boom() && source.flags.contains(ThingFlag::NotCoop)),
        false => !source.flags.contains(ThingFlag::NotSingle),
    };
    is_for_this_mode
        && !source.flags.contains(other_skill)
        && rules.other_class_flag.is_none_or(|flag| !source.flags.contains(flag))
}

/// Makes a thing the player. An earlier one becomes a voodoo doll.
pub fn make_player(state: &mut LevelState, thing: ThingId) {
    state.players.retain(|&other| Some(other) != state.player.id);
    state.players.insert(0, thing);
    state.player.id = Some(thing);
    state.things[thing].is_looked_for = true;
    if state.things[thing].is_on_tables {
        state.things[thing].health = state.player.inventory.health;
    }
    state.look_cache.invalidate();
}
