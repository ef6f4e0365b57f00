//! The attacks of Doom's monsters.

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::movement::set_position;
use noisebox_engine::physics::spawn::spawn_type;
use noisebox_engine::state::{RandomCaller, Target};
use noisebox_engine::volume;
use noisebox_events::{SoundSource, What};
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::TypeNumber;

use super::chasing::{are_friends, is_friend_in_the_way, is_in_reach};
use crate::blast::blast;
use crate::missiles::{bend, fire_at};
use crate::shots::{BULLET_RANGE, Volley, aim};
use crate::targets::{Quarry, enter, face_target, motive, owner_of, random_turn, sees, target_of, tracer_of};

/// 11.25°, the gap between a mancubus's fireballs.
pub const FIREBALL_SPREAD: i32 = 1 << 27;
/// How far from its victim an arch-vile's fire burns.
const FIRE_DISTANCE: Fixed = Fixed::units(24);

/// A blow of one die's throw times a base.
#[derive(Clone, Copy)]
pub struct Blow {
    pub faces: i32,
    pub base: i32,
    pub caller: RandomCaller,
}

pub fn sound_shot(ctx: &mut TicContext, thing: ThingId) {
    ctx.start_sound(thing, SoundSource::Monster, volume::MONSTER_SHOT, motive(ctx, thing));
}

/// Hurts a target in person.
pub fn strike(ctx: &mut TicContext, thing: ThingId, quarry: Quarry, amount: i32) {
    if let Some(victim) = quarry.thing {
        let blow =
            ctx.record_event(thing, motive(ctx, thing), |kind| What::Shot { kind, to: quarry.body.at });
        ctx.behaviour.damage(ctx, Damage::by(thing, victim, amount, Some(blow)));
    }
}

/// Strikes a target that is in reach, and otherwise fires a missile at it, if it has one.
pub fn strike_or_fire(ctx: &mut TicContext, thing: ThingId, blow: Option<Blow>, missile: Option<TypeNumber>) {
    let Some(quarry) = target_of(ctx, thing) else { return };
    if let Some(blow) = blow.filter(|_| is_in_reach(ctx, thing, quarry, ctx.type_of(thing).table.melee_range))
    {
        let amount = ctx.state.random.die(blow.caller, blow.faces) * blow.base;
        strike(ctx, thing, quarry, amount);
    } else if let Some(missile) = missile {
        sound_shot(ctx, thing);
        fire_at(ctx, thing, quarry, missile);
    }
}

pub fn fire_gun(ctx: &mut TicContext, thing: ThingId, pellets: u32, caller: RandomCaller) {
    if face_target(ctx, thing).is_none() {
        return;
    }
    sound_shot(ctx, thing);
    let (facing, mut volley) =
        (ctx.state.things[thing].angle, Volley::new(thing, BULLET_RANGE, motive(ctx, thing)));
    let slope = aim(ctx, thing, facing, BULLET_RANGE, false);
    for _ in 0..pellets {
        let angle = facing + random_turn(ctx, caller, 20);
        let damage = 3 * ctx.state.random.die(caller, 5);
        volley.fire(ctx, angle, slope, damage);
    }
}

/// `A_CPosRefire` and `A_SpidRefire`. Under MBF the two differ in when they stop firing at a friend.
pub fn refire(ctx: &mut TicContext, thing: ThingId, is_spider: bool) {
    let quarry = face_target(ctx, thing);
    let (caller, odds) =
        if is_spider { (RandomCaller::SpiderRefire, 10) } else { (RandomCaller::ChaingunnerRefire, 40) };
    let is_at_friend = quarry.is_some_and(|quarry| are_friends(ctx, thing, quarry));
    let stops = is_friend_in_the_way(ctx, thing)
        || match ctx.state.random.roll(caller) < odds {
            true => is_at_friend && !is_spider,
            false => {
                is_at_friend && is_spider
                    || !quarry.is_some_and(|quarry| quarry.is_alive && sees(ctx, thing, quarry.body))
            }
        };
    if stops {
        enter(ctx, thing, ctx.type_of(thing).table.see);
    }
}

/// `A_SkelMissile`.
pub fn fire_homing_missile(ctx: &mut TicContext, thing: ThingId) {
    let Some(quarry) = face_target(ctx, thing) else { return };
    sound_shot(ctx, thing);
    ctx.state.things[thing].z += Fixed::units(16);
    let missile = fire_at(ctx, thing, quarry, TypeNumber::REVENANT_MISSILE);
    ctx.state.things[thing].z -= Fixed::units(16);
    if let Some(missile) = missile {
        ctx.state.things[missile].animation.tracer = ctx.state.things[thing].target;
        let actor = &mut ctx.state.things[missile];
        actor.at += actor.momentum;
    }
}

/// A mancubus turns itself, which changes nothing of its aim, and fires two fireballs, each perhaps bent aside.
pub fn fire_fireballs(ctx: &mut TicContext, thing: ThingId, turn: i32, bends: [Option<i32>; 2]) {
    if face_target(ctx, thing).is_none() {
        return;
    }
    sound_shot(ctx, thing);
    ctx.state.things[thing].angle += Angle(turn as u32);
    for turn in bends {
        let fireball = target_of(ctx, thing)
            .and_then(|quarry| fire_at(ctx, thing, quarry, TypeNumber::MANCUBUS_FIREBALL));
        if let Some((fireball, turn)) = fireball.zip(turn) {
            bend(ctx, fireball, Angle(turn as u32));
        }
    }
}

/// `A_VileTarget`.
pub fn light_fire(ctx: &mut TicContext, vile: ThingId) {
    let Some(Quarry { body, .. }) = face_target(ctx, vile) else { return };
    // Before MBF it takes the target's x for its y.
    let at = Point::new(body.at.x, if ctx.rules.is_mbf() { body.at.y } else { body.at.x });
    let Some(fire) = spawn_type(ctx, TypeNumber::VILE_FIRE, at, body.z) else { return };
    let actor = &mut ctx.state.things[vile];
    let victim = actor.target;
    actor.animation.tracer = Some(Target::Thing(fire));
    let actor = &mut ctx.state.things[fire];
    (actor.target, actor.animation.tracer) = (Some(Target::Thing(vile)), victim);
    follow_victim(ctx, fire);
}

/// `A_Fire`: it keeps in front of its victim while the arch-vile can see that.
pub fn follow_victim(ctx: &mut TicContext, fire: ThingId) {
    let Some((victim, vile)) = tracer_of(ctx, fire).zip(owner_of(ctx, fire)) else { return };
    if sees(ctx, vile, victim.body) {
        let facing = victim.thing.map_or(Angle::EAST, |victim| ctx.state.things[victim].angle);
        ctx.state.things[fire].z = victim.body.z;
        set_position(ctx, fire, victim.body.at + facing.times(FIRE_DISTANCE));
    }
}

/// `A_VileAttack`.
pub fn burn(ctx: &mut TicContext, vile: ThingId) {
    let Some(quarry) = face_target(ctx, vile).filter(|quarry| sees(ctx, vile, quarry.body)) else { return };
    strike(ctx, vile, quarry, 20);
    if let Some(victim) = quarry.thing.filter(|_| ctx.data.settings.damage) {
        let lift = Fixed::units(1000).0.checked_div(ctx.type_of(victim).table.mass);
        ctx.state.things[victim].momentum_z = Fixed(lift.unwrap_or(0));
    }
    let actor = &ctx.state.things[vile];
    if let Some((fire, quarry)) = actor.animation.tracer.and_then(Target::thing).zip(target_of(ctx, vile)) {
        // It is not relinked, so its sight is still from its old sector.
        ctx.state.things[fire].at = quarry.body.at - actor.angle.times(FIRE_DISTANCE);
        blast(ctx, fire, Some(vile), 70, 70);
    }
}
