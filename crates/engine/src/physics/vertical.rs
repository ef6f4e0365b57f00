//! Falling, floating and landing.

use noisebox_events::SoundSource;
use noisebox_map::{Fixed, ThingId};
use noisebox_rules::{ActorFlag, GameOption};

use super::missiles::{is_lost_in_sky, missile_hit_floor};
use super::noise::noise_alert_from;
use super::position::{passes_over_things, things_near};
use super::targets::{target_body, target_position};
use crate::context::{Damage, TicContext};
use crate::state::{Actor, VIEW_HEIGHT};
use crate::volume;

/// Hexen: a player who lands faster than this raises the alert.
const NOISY_FALL: Fixed = Fixed::units(-23);

/// A player who lands faster than this crouches for a moment.
const HARD_FALL: Fixed = Fixed::units(-8);

/// `P_ZMovement`.
pub fn z_movement(ctx: &mut TicContext, thing: ThingId) {
    let (on_thing, old_z) = (lands_on_thing(ctx, thing), ctx.state.things[thing].z);
    let (actor, player) = (&mut ctx.state.things[thing], &mut ctx.state.player);
    actor.on_thing = on_thing;
    if on_thing {
        actor.momentum_z = Fixed::ZERO;
    } else if actor.is(ActorFlag::Bounces) && actor.is_on_tables && actor.momentum_z != Fixed::ZERO {
        if bounce(ctx, thing) {
            float_and_fall(ctx, thing, old_z);
        }
    } else {
        if actor.z < actor.floor && moves_the_eye(ctx.rules.is_boom(), player.id, actor) {
            player.view_height -= actor.floor - actor.z;
            player.view_speed = (VIEW_HEIGHT - player.view_height) >> 3;
        }
        actor.z += actor.momentum_z;
        float_and_fall(ctx, thing, old_z);
    }
    if ctx.state.things[thing].z != old_z {
        ctx.state.invalidate_looks_after_move(thing);
    }
}

/// Before Boom, a voodoo doll's steps and falls move the player's eye too.
fn moves_the_eye(is_boom: bool, player: Option<ThingId>, actor: &Actor) -> bool {
    actor.is(ActorFlag::Player) && (!is_boom || player == Some(actor.id))
}

fn float_and_fall(ctx: &mut TicContext, thing: ThingId, old_z: Fixed) {
    let actor = &ctx.state.things[thing];
    if actor.is(ActorFlag::Floats) && actor.flags.is_disjoint(ActorFlag::Charging | ActorFlag::InFloat) {
        float_toward_target(ctx, thing);
    }
    let actor = &mut ctx.state.things[thing];
    let explodes = actor.is(ActorFlag::Missile) && !actor.is(ActorFlag::NoClip);
    if actor.z <= actor.floor {
        let fall = land(ctx, thing);
        if explodes {
            return missile_hit_floor(ctx, thing, fall);
        }
        if old_z > ctx.state.things[thing].floor {
            alert_if_landing_is_noisy(ctx, thing, fall);
        }
    } else if !actor.is(ActorFlag::NoGravity) || actor.is(ActorFlag::LowGravity) && actor.is_on_tables {
        let gravity = if actor.is(ActorFlag::LowGravity) { Fixed::ONE >> 3 } else { Fixed::ONE };
        actor.momentum_z -= if actor.momentum_z == Fixed::ZERO { gravity + gravity } else { gravity };
    }
    let actor = &mut ctx.state.things[thing];
    if actor.top() > actor.ceiling {
        actor.z = actor.ceiling - actor.height;
        actor.momentum_z = match actor.is(ActorFlag::Charging) {
            true if ctx.rules.has(GameOption::CompSoul) => -actor.momentum_z.min(Fixed::ZERO),
            true => (-actor.momentum_z).min(Fixed::ZERO),
            false => actor.momentum_z.min(Fixed::ZERO),
        };
        let sector = actor.sector;
        if explodes && ctx.rules.sky_swallows_rising_missiles && ctx.state.has_sky(ctx.data, sector) {
            ctx.state.things.remove(thing);
        } else if explodes {
            ctx.behaviour.explode_missile(ctx, thing, None);
        }
    }
}

/// Puts a thing on the floor that it has reached, and returns its vertical momentum as it arrived.
fn land(ctx: &mut TicContext, thing: ThingId) -> Fixed {
    let (actor, player, rules) = (&mut ctx.state.things[thing], &mut ctx.state.player, ctx.rules);
    // A lost soul bounces, except in the first programs, which turn it round only after stopping it.
    let (is_charging, turns_late) = (actor.is(ActorFlag::Charging), ctx.data.complevel() == 2);
    if is_charging && !turns_late && !(rules.is_mbf21() && rules.has(GameOption::CompSoul)) {
        actor.momentum_z = -actor.momentum_z;
    }
    let fall = actor.momentum_z;
    if fall < Fixed::ZERO {
        if fall < HARD_FALL && moves_the_eye(rules.is_boom(), player.id, actor) {
            player.view_speed = fall >> 3;
        }
        set_off_if_armed(ctx, thing);
        ctx.state.things[thing].momentum_z = Fixed::ZERO;
    }
    let actor = &mut ctx.state.things[thing];
    actor.z = actor.floor;
    if is_charging && turns_late {
        actor.momentum_z = -actor.momentum_z;
    }
    fall
}

/// MBF: a touchy thing that has been at rest dies when it lands. Returns whether it did.
fn set_off_if_armed(ctx: &mut TicContext, thing: ThingId) -> bool {
    let actor = &ctx.state.things[thing];
    let goes_off = actor.is(ActorFlag::Touchy) && actor.animation.is_armed && actor.health > 0;
    if goes_off {
        ctx.behaviour.damage(ctx, Damage::blameless(thing, actor.health, None));
    }
    goes_off
}

/// MBF: the vertical move of a bouncing thing. Returns whether it goes on to float, as a living floater does.
fn bounce(ctx: &mut TicContext, thing: ThingId) -> bool {
    let kind = ctx.type_of(thing);
    let actor = &ctx.state.things[thing];
    let is_under_sky = ctx.state.has_sky(ctx.data, actor.sector);
    let actor = &mut ctx.state.things[thing];
    let (has_weight, is_missile) = (!actor.is(ActorFlag::NoGravity), actor.is(ActorFlag::Missile));
    let floats = actor.is(ActorFlag::Floats) && actor.is_sentient(kind);
    actor.z += actor.momentum_z;
    if actor.z <= actor.floor {
        actor.z = actor.floor;
        if actor.momentum_z < Fixed::ZERO {
            actor.momentum_z = -actor.momentum_z;
            if has_weight {
                let kept = match (actor.is(ActorFlag::Floats), actor.is(ActorFlag::Dropoff)) {
                    (true, true) => Fixed(55_705),
                    (true, false) => Fixed(45_875),
                    _ => Fixed(29_491),
                };
                let rebound = actor.momentum_z.times(kept);
                actor.momentum_z =
                    if rebound.0 <= kind.table.mass.wrapping_mul(1024) { Fixed::ZERO } else { rebound };
            }
            return !set_off_if_armed(ctx, thing) && floats;
        }
    } else if actor.z >= actor.ceiling - actor.height {
        actor.z = actor.ceiling - actor.height;
        if actor.momentum_z > Fixed::ZERO {
            if is_under_sky && is_missile {
                ctx.state.things.remove(thing);
            } else if !is_under_sky || !has_weight {
                actor.momentum_z = -actor.momentum_z;
            }
            return floats;
        }
    } else {
        actor.momentum_z -= Fixed(if has_weight { kind.table.mass.wrapping_mul(256) } else { 0 });
        return floats;
    }
    actor.momentum_z = Fixed::ZERO;
    if is_missile && is_lost_in_sky(ctx, thing) {
        ctx.state.things.remove(thing);
    } else if is_missile {
        ctx.behaviour.explode_missile(ctx, thing, None);
    }
    floats
}

fn float_toward_target(ctx: &mut TicContext, monster: ThingId) {
    let actor = &ctx.state.things[monster];
    let body = |target| {
        if actor.is_on_tables { Some(target_position(ctx, target)) } else { target_body(ctx, target) }
    };
    let Some(target) = actor.target.and_then(body) else { return };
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
        && things_near(ctx, actor.bounds_at(actor.at)).any(|other| {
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
