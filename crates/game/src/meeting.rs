//! What happens when a moving thing overlaps another (`PIT_CheckThing`).

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::momentum::end_charge;
use noisebox_engine::physics::position::blocks;
use noisebox_engine::state::RandomCaller;
use noisebox_events::What;
use noisebox_map::{Point, ThingId};
use noisebox_rules::{ActorFlag, ProjectileGroup, TypeNumber};

use crate::missiles::record_impact;
use crate::pickups::touch;
use crate::shots::spawn_blood;
use crate::targets::{motive, owner_of};

/// The mover of the level's check overlaps `other`. Returns whether it passes.
pub fn meet(ctx: &mut TicContext, other: ThingId) -> bool {
    let thing = ctx.state.check.mover;
    let (actor, met) = (&ctx.state.things[thing], &ctx.state.things[other]);
    if sets_off(ctx, thing, other) {
        ctx.behaviour.damage(ctx, Damage::blameless(other, met.health, motive(ctx, thing)));
        true
    } else if actor.is(ActorFlag::Charging) {
        let (to, is_hurt) = (met.at, met.is(ActorFlag::Shootable));
        let blow =
            is_hurt.then(|| ctx.record_event(thing, motive(ctx, thing), |kind| What::Shot { kind, to }));
        let amount = impact_damage(ctx, thing, RandomCaller::ChargeDamage);
        ctx.behaviour.damage(ctx, Damage::by(thing, other, amount, blow));
        // If the victim woke and stepped, it is the mover now, and is stopped instead.
        end_charge(ctx, ctx.state.check.mover);
        false
    } else if actor.is(ActorFlag::Missile) || actor.is(ActorFlag::Bounces) && !actor.is(ActorFlag::Solid) {
        actor.z > met.top() || actor.top() < met.z || missile_passes(ctx, thing, other)
    } else if met.is(ActorFlag::Touchable) {
        let is_solid = met.is(ActorFlag::Solid);
        if actor.flags.is_superset(ActorFlag::PicksUp | ActorFlag::Player) && ctx.data.settings.inventory {
            touch(ctx, other, thing);
        }
        !is_solid
    } else {
        !blocks(ctx.rules, met, actor)
    }
}

pub fn impact_damage(ctx: &mut TicContext, thing: ThingId, caller: RandomCaller) -> i32 {
    ctx.state.random.die(caller, 8).wrapping_mul(ctx.type_of(thing).table.damage)
}

/// MBF: whether a mover sets off a touchy thing.
fn sets_off(ctx: &TicContext, thing: ThingId, other: ThingId) -> bool {
    let (actor, met) = (&ctx.state.things[thing], &ctx.state.things[other]);
    let types = [thing, other].map(|id| ctx.type_of(id).type_number);
    let are_kin = types[0] == types[1] && !met.is(ActorFlag::Player)
        || [TypeNumber::PAIN_ELEMENTAL, TypeNumber::LOST_SOUL].iter().all(|&kin| types.contains(&Some(kin)));
    met.is(ActorFlag::Touchy)
        && actor.is(ActorFlag::Solid)
        && met.health > 0
        && (met.animation.is_armed || met.is_sentient(ctx.type_of(other)))
        && met.top() >= actor.z
        && actor.top() >= met.z
        && !are_kin
}

fn is_same_species(ctx: &TicContext, victim: ThingId, shooter: ThingId) -> bool {
    let (own, other) = (ctx.type_of(victim), ctx.type_of(shooter));
    match own.table.projectile_group {
        ProjectileGroup::OwnType => own.id == other.id && own.type_number.is_some(),
        ProjectileGroup::Nobody => false,
        group => group == other.table.projectile_group,
    }
}

fn missile_passes(ctx: &mut TicContext, missile: ThingId, victim: ThingId) -> bool {
    let (source, flags) = (owner_of(ctx, missile), ctx.state.things[victim].flags);
    if source == Some(victim) {
        return true;
    }
    let is_immune = source.is_some_and(|shooter| is_same_species(ctx, victim, shooter));
    if is_immune && !flags.contains(ActorFlag::Player) && !ctx.data.info.amounts.species_infight {
        return false;
    }
    let (actor, is_solid) = (&mut ctx.state.things[missile], flags.contains(ActorFlag::Solid));
    if !actor.is(ActorFlag::Missile) {
        if is_solid {
            actor.momentum =
                (Point::ZERO - actor.momentum) >> if actor.is(ActorFlag::NoGravity) { 0 } else { 2 };
        }
        return !is_solid;
    }
    if !flags.contains(ActorFlag::Shootable) {
        return !is_solid;
    }
    if actor.is(ActorFlag::Rips) {
        let (at, z, cause) = (actor.at, actor.z, actor.spawn_event);
        let amount = ((ctx.state.random.roll(RandomCaller::Mbf21) & 3) + 2)
            .wrapping_mul(ctx.type_of(missile).table.damage);
        if !flags.contains(ActorFlag::NoBlood) {
            spawn_blood(ctx, at, z, amount);
        }
        // Before MBF21 the blood has just become the mover.
        let mover = ctx.state.check.mover;
        ctx.behaviour.damage(
            ctx,
            Damage { victim, amount, inflictor: Some(mover), source: owner_of(ctx, mover), cause },
        );
        ctx.state.check.special_lines.clear();
        return true;
    }
    let (cause, amount) =
        (record_impact(ctx, missile), impact_damage(ctx, missile, RandomCaller::MissileDamage));
    ctx.behaviour.damage(ctx, Damage { victim, amount, inflictor: Some(missile), source, cause });
    false
}
