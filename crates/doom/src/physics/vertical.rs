//! Falling, floating and landing.

use noisebox_events::SoundSource;
use noisebox_map::{Fixed, ThingId};
use noisebox_rules::ActorFlag;

use super::missiles::missile_hit_floor;
use super::noise::noise_alert_from;
use super::position::{Surroundings, passes_over_things};
use super::targets::target_body;
use crate::context::TicContext;
use crate::volume;

/// Hexen: a player who lands faster than this raises the alert.
const NOISY_FALL: Fixed = Fixed::units(-23);

/// `P_ZMovement`.
pub fn z_movement(ctx: &mut TicContext, thing: ThingId) {
    let on_thing = lands_on_thing(ctx, thing);
    let actor = &mut ctx.state.things[thing];
    actor.on_thing = on_thing;
    if on_thing {
        actor.momentum_z = Fixed::ZERO;
        return;
    }
    let old_z = actor.z;
    actor.z += actor.momentum_z;
    if actor.is(ActorFlag::Floats) {
        float_toward_target(ctx, thing);
    }
    let actor = &mut ctx.state.things[thing];
    let explodes = actor.is(ActorFlag::Missile) && !actor.is(ActorFlag::NoClip);
    if actor.z <= actor.floor {
        let fall = actor.momentum_z;
        (actor.z, actor.momentum_z) = (actor.floor, fall.max(Fixed::ZERO));
        if explodes {
            return missile_hit_floor(ctx, thing, fall);
        }
        if old_z > actor.floor {
            alert_if_landing_is_noisy(ctx, thing, fall);
        }
    } else if !actor.is(ActorFlag::NoGravity) {
        let gravity = if actor.is(ActorFlag::LowGravity) { Fixed::ONE >> 3 } else { Fixed::ONE };
        actor.momentum_z -= if actor.momentum_z == Fixed::ZERO { gravity + gravity } else { gravity };
    }
    let actor = &mut ctx.state.things[thing];
    if actor.top() > actor.ceiling {
        (actor.z, actor.momentum_z) = (actor.ceiling - actor.height, actor.momentum_z.min(Fixed::ZERO));
        if explodes {
            ctx.behaviour.explode_missile(ctx, thing, None);
        }
    }
    if ctx.state.things[thing].z != old_z {
        ctx.state.invalidate_looks_after_move(thing);
    }
}

fn float_toward_target(ctx: &mut TicContext, monster: ThingId) {
    let Some(target) = ctx.state.things[monster].target.and_then(|target| target_body(ctx, target)) else {
        return;
    };
    let actor = &mut ctx.state.things[monster];
    let gap = target.z + (actor.height >> 1) - actor.z;
    if (target.at - actor.at).rough_length() < gap.abs().times(Fixed::units(3)) {
        actor.z += if gap < Fixed::ZERO { -ctx.rules.float_speed } else { ctx.rules.float_speed };
    }
}

fn lands_on_thing(ctx: &TicContext, thing: ThingId) -> bool {
    let actor = &ctx.state.things[thing];
    let next_z = actor.z + actor.momentum_z;
    let falls = actor.momentum_z < Fixed::ZERO || actor.on_thing && actor.momentum_z == Fixed::ZERO;
    falls
        && passes_over_things(ctx.rules, actor)
        && actor.is(ActorFlag::Solid)
        && Surroundings::of(ctx).things_near(actor.bounds_at(actor.at)).any(|other| {
            other.is(ActorFlag::Solid)
                && other.overlaps(actor.at, actor.radius)
                && actor.z > other.top()
                && (actor.on_thing || next_z <= other.top())
        })
}

/// Hexen: a player's hard landing, or any splash, raises the alert.
fn alert_if_landing_is_noisy(ctx: &mut TicContext, thing: ThingId, fall: Fixed) {
    let actor = &ctx.state.things[thing];
    let Some(liquids) = ctx.rules.noisy_landings.filter(|_| actor.is(ActorFlag::Player)) else { return };
    let flat = &ctx.data.map[actor.sector].floor_flat;
    let splashes = actor.floor == ctx.state.heights[actor.sector.index()].floor
        && liquids.iter().any(|liquid| liquid.eq_ignore_ascii_case(flat));
    if splashes || fall < NOISY_FALL {
        let sound = ctx.start_sound(thing, SoundSource::Impact, volume::IMPACT, None);
        noise_alert_from(ctx, thing, thing, sound);
    }
}
