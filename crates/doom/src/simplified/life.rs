//! Being hit, killed, raised, respawned and morphed.

use std::sync::Arc;

use enumset::{EnumSet, enum_set};
use noisebox_events::{EventId, Waking, What};
use noisebox_map::{Point, ThingId};
use noisebox_rules::{ActorFlag, ActorType, Category, SectorEffect};

use super::look::{look, look_for_players, make_idle, wake_up};
use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::carriers::{ForceKind, carry};
use noisebox_engine::physics::noise::noise_alert;
use noisebox_engine::physics::position::has_room;
use noisebox_engine::physics::spawn::spawn_during_play;
use noisebox_engine::state::simplified::MonsterAi;
use noisebox_engine::state::{Activity, RandomCaller, Target};

/// About how long a body takes to fall.
const DYING_TICS: u32 = 25;
/// What a hit of the custom weapon takes, where Doom's things can be hurt: the mean of a bullet's.
const HIT_DAMAGE: i32 = 10;
const RESPAWN_REACTION_TIME: i32 = 18;
/// The flags that a map gives a thing, which survive a change of type.
const MAP_FLAGS: EnumSet<ActorFlag> =
    enum_set!(ActorFlag::Ambush | ActorFlag::Dormant | ActorFlag::StandsStill | ActorFlag::Ally);

pub(super) fn hit(ctx: &mut TicContext, victim: ThingId, attacker: Option<ThingId>, cause: Option<EventId>) {
    let inflictor = attacker.or(Some(victim));
    ctx.behaviour.damage(ctx, Damage { victim, amount: HIT_DAMAGE, inflictor, source: attacker, cause });
}

/// A hit after which an idle victim goes for `blamed`.
pub fn hit_blaming(ctx: &mut TicContext, victim: ThingId, blamed: Option<Target>, cause: Option<EventId>) {
    let hit = Some(ctx.record_event(victim, cause, |kind| What::Hit { kind, damage: 0, by: None }));
    let kind = ctx.type_of(victim);
    let actor = &mut ctx.state.things[victim];
    (actor.ai.reaction_time, actor.ai.just_hit) = (0, true);
    // Strife's practice target also checks its sector in its pain frame.
    if kind.sector_check_period > 0 && kind.is(ActorFlag::NoBlood) {
        actor.timer = kind.sector_check_period;
        zombie_in_special_sector(ctx, victim, hit);
    }
    let Some(blamed) = blamed else { return };
    let actor = &ctx.state.things[victim];
    if actor.activity == Activity::Idle && kind.has_ears() && !actor.is(ActorFlag::Dormant) {
        wake_up(ctx, victim, blamed, Waking::Hurt, hit);
    }
    if kind.is(ActorFlag::AlertsWhenHurt) {
        noise_alert(ctx, blamed, ctx.subject(victim), hit);
        ctx.state.things[victim].timer = kind.forgets_after;
    }
}

/// Takes health. A creature that survives goes for the source.
pub fn damage(ctx: &mut TicContext, Damage { victim, amount, inflictor, source, cause }: Damage) {
    let by = inflictor.map(|id| (ctx.type_of(id).label, id));
    let hit = Some(ctx.record_event(victim, cause, |kind| What::Hit { kind, damage: amount, by }));
    take_health(ctx, victim, amount, hit);
    let is_roused = ctx.state.things[victim].activity == Activity::Idle && ctx.type_of(victim).has_ears();
    if let Some(source) = source.filter(|_| is_roused) {
        wake_up(ctx, victim, Target::Thing(source), Waking::Hurt, hit);
    }
}

fn take_health(ctx: &mut TicContext, thing: ThingId, amount: i32, cause: Option<EventId>) {
    let health = &mut ctx.state.things[thing].health;
    *health -= amount;
    if *health <= 0 {
        kill(ctx, thing, cause);
    }
}

/// Strife's `A_ZombieInSpecialSector`: a current carries the thing, and any ordinary floor kills it.
pub fn zombie_in_special_sector(ctx: &mut TicContext, thing: ThingId, cause: Option<EventId>) {
    let actor = &ctx.state.things[thing];
    let sector = actor.sector;
    if actor.z != ctx.state.heights[sector.index()].floor {
        return;
    }
    if let Some(SectorEffect::Current { angle, thrust }) = ctx.state.sector_effect(ctx.data, sector) {
        carry(ctx, thing, angle.times(thrust), ForceKind::Current, sector, None);
    } else if ctx.data.map[sector].special <= 15 && actor.is(ActorFlag::Shootable) {
        take_health(ctx, thing, 999, cause);
    }
}

pub fn kill(ctx: &mut TicContext, thing: ThingId, cause: Option<EventId>) {
    ctx.record_event(thing, cause, |kind| What::Killed { kind });
    make_corpse(ctx, thing);
}

/// `P_KillMobj`.
pub fn make_corpse(ctx: &mut TicContext, thing: ThingId) {
    let actor = &mut ctx.state.things[thing];
    actor.flags -= ActorFlag::Solid
        | ActorFlag::Shootable
        | ActorFlag::Floats
        | ActorFlag::NoGravity
        | ActorFlag::PassesOver;
    actor.flags |= ActorFlag::Corpse | ActorFlag::Dropoff;
    actor.height = ctx.rules.corpse_height.unwrap_or(actor.height >> 2);
    (actor.activity, actor.timer, actor.since_tic) = (Activity::Dead, DYING_TICS, ctx.state.tic);
    (actor.health, actor.target, actor.woke) = (actor.health.min(0), None, None);
    ctx.state.look_cache.invalidate();
}

/// Gives a thing a type, with that type's size, health and flags. A morphed player gets the morph's weapon.
pub fn set_type(ctx: &mut TicContext, thing: ThingId, kind: &ActorType) {
    let (actor, player) = (&mut ctx.state.things[thing], &mut ctx.state.player);
    actor.flags = kind.flags | (actor.flags & MAP_FLAGS);
    (actor.kind, actor.radius, actor.height, actor.health) = (kind.id, kind.radius, kind.height, kind.health);
    actor.ai = MonsterAi::new(kind);
    if let Some(morphs) = ctx.rules.morphs.filter(|_| player.id == Some(thing))
        && (kind.name == morphs.player || player.weapon.name == morphs.weapon)
        && let Some(weapon) =
            ctx.data.info.weapon(if kind.name == morphs.player { morphs.weapon } else { "" })
    {
        player.select_weapon(weapon, ctx.data);
    }
    ctx.state.look_cache.invalidate();
}

/// The corpse regains its health and loses its ambush flag.
pub fn resurrect(ctx: &mut TicContext, corpse: ThingId, cause: Option<EventId>) {
    let raised = ctx.record_event(corpse, cause, |kind| What::Resurrected { kind });
    let kind = ctx.type_of(corpse);
    set_type(ctx, corpse, kind);
    let actor = &mut ctx.state.things[corpse];
    actor.flags -= ActorFlag::Ambush;
    actor.momentum = Point::ZERO;
    (actor.activity, actor.timer, actor.spawn_event) = (Activity::Rising, 1, Some(raised));
}

/// A raised monster has no target, so it takes any player in sight or else listens to its sector.
pub(super) fn finish_rising(ctx: &mut TicContext, thing: ThingId) {
    make_idle(ctx, thing);
    let kind = ctx.type_of(thing);
    ctx.state.things[thing].timer = kind.look_period.max(kind.sector_check_period);
    match look_for_players(ctx, thing, true) {
        _ if kind.look_period == 0 => {}
        Some(player) => wake_up(ctx, thing, player, Waking::Saw, ctx.state.things[thing].spawn_event),
        None => look(ctx, thing),
    }
}

/// `P_NightmareRespawn`, when it is due: a new monster at the old one's place on the map.
pub(super) fn nightmare_respawn(ctx: &mut TicContext, corpse: ThingId) {
    let (actor, tic) = (&ctx.state.things[corpse], ctx.state.tic);
    let is_due = ctx.data.is_nightmare()
        && ctx.data.info[actor.kind].category == Category::Monster
        && ctx.rules.respawn_tics.is_some_and(|tics| tic - actor.since_tic >= tics + DYING_TICS);
    if !is_due || !tic.is_multiple_of(32) || ctx.state.random.roll(RandomCaller::Respawn) > 4 {
        return;
    }
    let source = actor.source(&ctx.data.map).cloned();
    let Some(source) = source.filter(|source| has_room(ctx, corpse, source.at)) else { return };
    if let Some(monster) = spawn_during_play(ctx, Arc::new(source)) {
        ctx.state.things[monster].ai.reaction_time = RESPAWN_REACTION_TIME;
        ctx.state.things.remove(corpse);
    }
}

/// Morphs a thing into the game's chicken or pig, or back.
pub fn morph(ctx: &mut TicContext, thing: ThingId) -> Result<(), &'static str> {
    let morphs = ctx.rules.morphs.ok_or("this game has no morphing")?;
    let (actor, kind, info) = (&ctx.state.things[thing], ctx.type_of(thing), &ctx.data.info);
    let morphed_name = match kind.category {
        _ if !actor.is_alive() => return Err("the thing is dead"),
        Category::Monster => morphs.monster,
        Category::Player => morphs.player,
        _ => return Err("only monsters and players can be morphed"),
    };
    let (into, unmorphed_kind) = match actor.unmorphed_kind {
        Some(original) => (&info[original], None),
        None => (info.kind_named(morphed_name).unwrap_or(kind), Some(kind.id)),
    };
    ctx.record_event(thing, None, |kind| What::Morphed { kind, into: into.label });
    set_type(ctx, thing, into);
    let actor = &mut ctx.state.things[thing];
    actor.unmorphed_kind = unmorphed_kind;
    actor.timer = if actor.activity == Activity::Idle { into.look_period } else { 1 };
    Ok(())
}
