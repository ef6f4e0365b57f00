//! Damage and death.

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::spawn::spawn_type;
use noisebox_engine::state::{Activity, Actor, Power, RandomCaller, Ride, Target};
use noisebox_events::{EventId, Waking, What};
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, Category, GameOption, StateId, TypeNumber, WeaponFlag};

use crate::targets::{Quarry, enter, is_friend, record_waking, set_target, target_of, wake};

/// How many calls of `A_Chase` a monster stays with an attacker for.
pub const GRUDGE: i32 = 100;
pub const TELEFRAG: i32 = 10_000;
/// Invulnerability stops only less than this.
const UNSTOPPABLE: i32 = 1000;
const GIBS: StateId = StateId(895);
/// The type of sector in which the player cannot die.
pub const EXIT_SECTOR: i32 = 11;

/// Records a hit. Those of one shot on one victim make one event.
fn record_hit(ctx: &mut TicContext, harm: Damage) -> EventId {
    let Damage { victim, amount, inflictor, cause, .. } = harm;
    let place = |id: EventId| id.0.checked_sub(ctx.log.fresh.first()?.id.0);
    let earlier = ctx.state.things[victim].animation.last_hit.and_then(place).filter(|_| cause.is_some());
    if let Some(event) = earlier.and_then(|place| ctx.log.fresh.get_mut(place as usize))
        && (event.cause, event.time) == (cause, ctx.log.now)
        && let What::Hit { damage, .. } = &mut event.what
    {
        *damage = damage.saturating_add(amount);
        return event.id;
    }
    // An arch-vile's fire and the like have no number that a reader could look up.
    let shown = inflictor.filter(|&id| ctx.type_of(id).category != Category::Effect).or(harm.source);
    let by = shown.map(|id| (ctx.type_of(id).label, id));
    let hit = ctx.record_event(victim, cause, |kind| What::Hit { kind, damage: amount, by });
    ctx.state.things[victim].animation.last_hit = Some(hit);
    hit
}

/// A hit that takes no health. It wakes an idle monster, which goes for `blamed`.
pub fn graze(ctx: &mut TicContext, victim: ThingId, blamed: Option<Target>, cause: Option<EventId>) {
    let hit = record_hit(ctx, Damage::blameless(victim, 0, cause));
    let has_ears = ctx.type_of(victim).has_ears();
    let actor = &mut ctx.state.things[victim];
    if has_ears {
        (actor.ai.reaction_time, actor.flags) = (0, actor.flags | ActorFlag::JustHit);
    }
    if let Some(blamed) = blamed.filter(|_| has_ears && actor.activity == Activity::Idle) {
        wake(ctx, victim, blamed, Waking::Hurt, Some(hit));
    }
}

/// `P_DamageMobj`, whether or not the scenario has damage.
pub fn damage(ctx: &mut TicContext, mut harm: Damage) {
    let Damage { victim, source, .. } = harm;
    let (actor, kind) = (&mut ctx.state.things[victim], &ctx.data.info);
    let kind = &kind[actor.kind];
    if actor.flags.is_disjoint(ActorFlag::Shootable | ActorFlag::Bounces) || actor.health <= 0 {
        return;
    }
    if actor.is(ActorFlag::Charging) {
        actor.stop();
    }
    let is_player = actor.is(ActorFlag::Player);
    harm.amount >>= u32::from(is_player && ctx.data.settings.skill <= 1);
    let is_thrown = thrust(ctx, harm);
    let taken = if is_player { hurt_player(ctx, harm) } else { Some(harm.amount) };
    let hit = record_hit(ctx, Damage { amount: taken.unwrap_or(0), ..harm });
    let actor = &mut ctx.state.things[victim];
    if is_thrown {
        actor.thrown = Some(Ride { start: hit, last_push_tic: ctx.state.tic });
    }
    let Some(taken) = taken else { return };
    actor.health = actor.health.wrapping_sub(taken);
    if actor.health <= 0 {
        return kill(ctx, victim, Some(hit));
    }
    if ctx.rules.is_mbf() {
        actor.target = if is_player { source.map(Target::Thing) } else { actor.target };
        if actor.health.wrapping_mul(2) < kind.health {
            ctx.state.things.join_side(victim);
            ctx.state.things.start_side_at(victim);
        }
    }
    let roll = ctx.state.random.roll(RandomCaller::PainChance);
    let flinches = roll < kind.table.pain_chance && !ctx.state.things[victim].is(ActorFlag::Charging);
    if flinches {
        if !ctx.rules.is_mbf() {
            ctx.state.things[victim].flags |= ActorFlag::JustHit;
        }
        if kind.has_ears() {
            record_waking(ctx, victim, Waking::Hurt, Some(hit));
        }
        enter(ctx, victim, kind.table.pain);
    }
    ctx.state.things[victim].ai.reaction_time = 0;
    if ctx.state.player.id == Some(victim) {
        ctx.state.player.reaction_time = 0;
    }
    if let Some(source) = source.filter(|&source| turns_on(ctx, victim, source)) {
        retaliate(ctx, victim, source, hit);
    }
    let spares = |other: Quarry| other.thing != source && other.is(ActorFlag::Ally) && is_friend(ctx, victim);
    if flinches && ctx.rules.is_mbf() && !target_of(ctx, victim).is_some_and(spares) {
        ctx.state.things[victim].flags |= ActorFlag::JustHit;
    }
}

/// Throws a victim away from the inflictor, and returns whether it did.
pub fn thrust(ctx: &mut TicContext, harm: Damage) -> bool {
    let (things, amount) = (&ctx.state.things, harm.amount);
    let (actor, is_player) = (&things[harm.victim], |id: ThingId| things[id].is(ActorFlag::Player));
    let holds_on =
        harm.source.is_some_and(is_player) && ctx.state.player.weapon.table.is(WeaponFlag::NoThrust);
    let Some(from) = harm.inflictor.filter(|_| !actor.is(ActorFlag::NoClip) && !holds_on) else {
        return false;
    };
    let mass = ctx.type_of(harm.victim).table.mass;
    let mut angle = (actor.at - things[from].at).bearing();
    let mut force = amount.wrapping_mul(819_200).checked_div(mass).unwrap_or(0);
    // One that is shot dead from below sometimes falls toward the shooter.
    if amount < 40
        && amount > actor.health
        && actor.z - things[from].z > Fixed::units(64)
        && ctx.state.random.roll(RandomCaller::FallForward) & 1 == 1
    {
        (angle, force) = (angle + Angle::WEST, force.wrapping_mul(4));
    }
    let actor = &mut ctx.state.things[harm.victim];
    actor.momentum += angle.times(Fixed(force));
    if actor.tipping && actor.gear >= Actor::MAX_GEAR {
        actor.gear = 0;
    }
    true
}

/// Takes harm to the player or a doll off the armour and the player's own health. Returns what the thing loses.
fn hurt_player(ctx: &mut TicContext, harm: Damage) -> Option<i32> {
    let (actor, player) = (&ctx.state.things[harm.victim], &mut ctx.state.player);
    let is_safe = ctx.state.sectors[actor.sector.index()].sector_type.special == EXIT_SECTOR;
    let amount = if is_safe { harm.amount.min(actor.health - 1) } else { harm.amount };
    let inventory = &mut player.inventory;
    if amount < UNSTOPPABLE && inventory.has(Power::Invulnerability) {
        return None;
    }
    let mut absorbed = 0;
    if inventory.armour_class != 0 {
        absorbed = amount / if inventory.armour_class == 1 { 3 } else { 2 };
        if inventory.armour <= absorbed {
            (absorbed, inventory.armour_class) = (inventory.armour, 0);
        }
        inventory.armour = inventory.armour.wrapping_sub(absorbed);
    }
    let taken = amount.wrapping_sub(absorbed);
    (inventory.health, player.attacker) = (inventory.health.wrapping_sub(taken).max(0), harm.source);
    ctx.state.look_cache.invalidate();
    Some(taken)
}

fn turns_on(ctx: &TicContext, victim: ThingId, source: ThingId) -> bool {
    let (actor, [own, other]) =
        (&ctx.state.things[victim], [victim, source].map(|id| &ctx.type_of(id).table));
    source != victim
        && !ctx.state.things[source].is(ActorFlag::NeverBlamed)
        && (actor.animation.threshold == 0 || actor.is(ActorFlag::NoThreshold))
        && (own.infighting_group.is_none() || own.infighting_group != other.infighting_group)
        && (ctx.rules.has(GameOption::Infighting) || is_friend(ctx, victim) != is_friend(ctx, source))
}

fn retaliate(ctx: &mut TicContext, victim: ThingId, source: ThingId, hit: EventId) {
    let (actor, kind, new) = (&ctx.state.things[victim], ctx.type_of(victim), Some(Target::Thing(source)));
    let old = actor.target;
    let forgets_last_enemy =
        actor.animation.last_enemy.map(|last| Quarry::of(ctx, last)).is_none_or(|last| {
            let is_on_its_side = last.is(ActorFlag::Ally) == actor.is(ActorFlag::Ally);
            !last.is_alive
                || if ctx.rules.is_mbf() { is_on_its_side && old != new } else { !last.is(ActorFlag::Player) }
        });
    set_target(ctx, victim, new);
    let animation = &mut ctx.state.things[victim].animation;
    (animation.threshold, animation.last_enemy) =
        (GRUDGE, if forgets_last_enemy { old } else { animation.last_enemy });
    let wakes = animation.state == kind.table.spawn && kind.table.see.exists();
    if wakes && kind.has_ears() {
        record_waking(ctx, victim, Waking::Hurt, Some(hit));
    }
    if old != new && kind.has_ears() && !ctx.state.things[source].is(ActorFlag::Player) {
        let enemy = (ctx.type_of(source).label, source);
        let quarrel = ctx.record_event(victim, Some(hit), |kind| What::TurnedOn { kind, enemy });
        ctx.state.things[victim].animation.provocation = Some(quarrel);
    }
    if wakes {
        enter(ctx, victim, kind.table.see);
    }
}

/// Kills a thing with no hit, even in a scenario without damage. There a doll's death spares the player.
pub fn kill_outright(ctx: &mut TicContext, victim: ThingId, cause: Option<EventId>) {
    ctx.state.things[victim].health = 0;
    if takes_player_along(ctx, victim) {
        ctx.state.player.inventory.health = 0;
    }
    kill(ctx, victim, cause);
}

fn takes_player_along(ctx: &TicContext, victim: ThingId) -> bool {
    ctx.state.player.id == Some(victim)
        || ctx.data.settings.damage && ctx.state.things[victim].is(ActorFlag::Player)
}

/// `P_KillMobj`.
fn kill(ctx: &mut TicContext, victim: ThingId, cause: Option<EventId>) {
    let (killed, kind) = (ctx.record_event(victim, cause, |kind| What::Killed { kind }), ctx.type_of(victim));
    ctx.state.look_cache.invalidate();
    ctx.state.things.leave_side(victim);
    if takes_player_along(ctx, victim) {
        ctx.state.player.is_dead = true;
        ctx.behaviour.drop_weapon(ctx);
    }
    let actor = &mut ctx.state.things[victim];
    actor.flags -= ActorFlag::Shootable | ActorFlag::Floats | ActorFlag::Charging;
    actor.flags |= ActorFlag::Corpse | ActorFlag::Dropoff;
    if kind.type_number != Some(TypeNumber::LOST_SOUL) {
        actor.flags -= ActorFlag::NoGravity;
    }
    if actor.is(ActorFlag::Player) {
        actor.flags -= ActorFlag::Solid;
    }
    ctx.state.player.inventory.kills += u32::from(actor.is(ActorFlag::CountsAsKill));
    (actor.height, actor.activity, actor.woke) = (actor.height >> 2, Activity::Dead, None);
    actor.animation.ending = Some(killed);
    let is_gibbed = actor.health < kind.health.wrapping_neg() && kind.table.gib.exists();
    enter(ctx, victim, if is_gibbed { kind.table.gib } else { kind.table.death });
    let actor = &mut ctx.state.things[victim];
    actor.shorten(ctx.state.random.roll(RandomCaller::DeathTics));
    let at = actor.at;
    let item = kind.table.drops.filter(|_| ctx.data.settings.inventory);
    if let Some(item) = item.and_then(|item| spawn_type(ctx, item, at, Fixed::ZERO)) {
        let item = &mut ctx.state.things[item];
        (item.z, item.flags, item.spawn_event) = (item.floor, item.flags | ActorFlag::Dropped, Some(killed));
    }
}

/// `PIT_ChangeSector` for a thing that does not fit. Returns whether it is in the plane's way.
pub fn squeeze(ctx: &mut TicContext, thing: ThingId, amount: i32, cause: Option<EventId>) -> bool {
    let (actor, kind) = (&ctx.state.things[thing], ctx.type_of(thing));
    if actor.health <= 0 {
        enter(ctx, thing, GIBS);
        let actor = &mut ctx.state.things[thing];
        (actor.flags, actor.radius, actor.height) =
            (actor.flags - ActorFlag::Solid, Fixed::ZERO, Fixed::ZERO);
    } else if actor.is(ActorFlag::Dropped) {
        ctx.state.things.remove(thing);
    } else if actor.is(ActorFlag::Touchy) && (actor.animation.is_armed || actor.is_sentient(kind)) {
        ctx.behaviour.damage(ctx, Damage::blameless(thing, actor.health, cause));
    } else if actor.is(ActorFlag::Shootable) {
        if amount > 0 && ctx.state.tic.is_multiple_of(4) && ctx.data.settings.damage {
            damage(ctx, Damage::blameless(thing, amount, cause));
            let actor = &ctx.state.things[thing];
            if let Some(blood) =
                spawn_type(ctx, TypeNumber::BLOOD, actor.at, actor.z + Fixed(actor.height.0 / 2))
            {
                let spurt = [(); 2].map(|()| Fixed(ctx.state.random.spread(RandomCaller::CrushBlood) << 12));
                ctx.state.things[blood].momentum = Point::from(spurt);
            }
        }
        return true;
    }
    false
}
