//! Putting things into a level.

use std::sync::Arc;

use noisebox_events::{Limit, What};
use noisebox_map::{Angle, Fixed, Point, Thing, ThingFlag, ThingId};
use noisebox_rules::{ActorFlag, ActorType, Category, Rules};
use noisebox_scenario::limits;

use super::movement::put_on_floor;
use crate::context::TicContext;
use crate::data::LevelData;
use crate::state::LevelState;

/// `P_SpawnMobj`, on the floor; `None` if too many things are alive.
pub fn spawn(ctx: &mut TicContext, kind: &ActorType, at: Point) -> Option<ThingId> {
    if ctx.state.things.count() >= ctx.data.map.things.len() + limits::MAX_SPAWNED {
        ctx.report_limit(Limit::Spawned);
        return None;
    }
    let thing = ctx.state.add_thing(kind)?;
    if ctx.data.is_nightmare() {
        ctx.state.things[thing].ai.reaction_time = 0;
    }
    put_on_floor(ctx, thing, at);
    Some(thing)
}

/// `P_SpawnMapThing`, whatever the skill.
pub fn spawn_map_thing(ctx: &mut TicContext, source: &Thing) -> Option<ThingId> {
    let (rules, kind) = (ctx.rules, ctx.data.info.kind_or_inert(&source.kind));
    let thing = spawn(ctx, kind, source.at)?;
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
    actor.has_schedule = source.emits.is_some() || source.shoots.is_some();
    if kind.category == Category::Runner {
        actor.is_looked_for = true;
        ctx.state.players.push(thing);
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
    let thing = spawn_map_thing(ctx, &source)?;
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
    source.flags.is_disjoint(other_skill | ThingFlag::NotSingle)
        && data.info.rules.other_class_flag.is_none_or(|flag| !source.flags.contains(flag))
}

/// Makes a thing the player. An earlier one becomes a voodoo doll.
pub fn make_player(state: &mut LevelState, thing: ThingId) {
    state.players.retain(|&other| Some(other) != state.player.id);
    state.players.insert(0, thing);
    state.player.id = Some(thing);
    state.things[thing].is_looked_for = true;
    state.look_cache.invalidate();
}
