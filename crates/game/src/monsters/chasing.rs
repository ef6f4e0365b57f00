//! A woken monster's turn (`A_Chase`), and its decision to attack.

use noisebox_engine::context::TicContext;
use noisebox_engine::state::{Activity, RandomCaller};
use noisebox_events::Waking;
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::{ActorFlag, GameOption};

use super::heading::choose_heading;
use super::searching::{find_target, follow_player, help_friend};
use super::stepping::step;
use crate::harm::GRUDGE;
use crate::shots::aim;
use crate::targets::{Quarry, distance_to, enter, face_target, is_friend, record_waking, sees, target_of};

pub fn chase(ctx: &mut TicContext, thing: ThingId) {
    let (settings, table, quarry) = (&ctx.data.settings, &ctx.type_of(thing).table, target_of(ctx, thing));
    let actor = &mut ctx.state.things[thing];
    if actor.woke.is_some() {
        actor.activity = if actor.is_alive() { Activity::Awake } else { actor.activity };
        if !settings.chase && !settings.attack {
            return;
        }
    }
    if actor.ai.reaction_time != 0 {
        actor.ai.reaction_time = actor.ai.reaction_time.wrapping_sub(1);
    }
    if actor.animation.threshold != 0 {
        actor.animation.threshold =
            if quarry.is_some_and(|quarry| quarry.is_alive) { actor.animation.threshold - 1 } else { 0 };
    }
    if actor.animation.strafe_count != 0 {
        face_target(ctx, thing);
    } else if let Some(heading) = actor.ai.move_dir.filter(|_| settings.chase) {
        let facing = Angle(actor.angle.0 & 7 << 29);
        let turn = (facing - Angle::eighths(heading.into())).0 as i32;
        actor.angle = facing - Angle::eighths(turn.signum());
    }
    let Some(quarry) = quarry.filter(|quarry| quarry.is(ActorFlag::Shootable)) else {
        if find_target(ctx, thing, true) {
            note_awake(ctx, thing);
        } else {
            enter(ctx, thing, table.spawn);
        }
        return;
    };
    note_awake(ctx, thing);
    if ctx.state.things[thing].flags.remove(ActorFlag::JustAttacked) {
        if !ctx.data.is_fast {
            choose_heading(ctx, thing);
        }
        return;
    }
    if settings.attack && starts_attack(ctx, thing, quarry)
        || ctx.rules.is_mbf()
            && ctx.state.things[thing].animation.threshold == 0
            && reconsiders(ctx, thing, quarry)
    {
        return;
    }
    let actor = &mut ctx.state.things[thing];
    actor.animation.strafe_count -= i32::from(actor.animation.strafe_count != 0);
    actor.ai.move_count = actor.ai.move_count.wrapping_sub(1);
    if actor.ai.move_count < 0 || !step(ctx, thing) {
        choose_heading(ctx, thing);
    }
    if table.active_sound != 0 {
        ctx.state.random.roll(RandomCaller::Voice);
    }
}

/// A monster that was raised or spawned in play may come to chase without ever having looked.
fn note_awake(ctx: &mut TicContext, thing: ThingId) {
    let actor = &ctx.state.things[thing];
    if actor.woke.is_none() && actor.is_alive() {
        record_waking(ctx, thing, Waking::Saw, actor.spawn_event);
    }
}

fn starts_attack(ctx: &mut TicContext, thing: ThingId, quarry: Quarry) -> bool {
    let table = &ctx.type_of(thing).table;
    let may_fire = table.missile.exists() && (ctx.data.is_fast || ctx.state.things[thing].ai.move_count == 0);
    let (state, mark) = if table.melee.exists() && is_in_reach(ctx, thing, quarry, table.melee_range) {
        (table.melee, (!table.missile.exists()).then_some(ActorFlag::JustHit))
    } else if may_fire && decides_to_fire(ctx, thing, quarry) {
        (table.missile, Some(ActorFlag::JustAttacked))
    } else {
        return false;
    };
    ctx.state.things[thing].activity = Activity::Attacking;
    enter(ctx, thing, state);
    ctx.state.things[thing].flags.extend(mark);
    true
}

pub fn are_friends(ctx: &TicContext, thing: ThingId, quarry: Quarry) -> bool {
    quarry.is(ActorFlag::Ally) && is_friend(ctx, thing)
}

/// `P_CheckMeleeRange`. It ignores height.
pub fn is_in_reach(ctx: &TicContext, thing: ThingId, quarry: Quarry, range: Fixed) -> bool {
    let radius = quarry.thing.map_or(quarry.body.radius, |other| ctx.type_of(other).radius);
    distance_to(ctx, thing, quarry.body) < ctx.rules.melee_range.unwrap_or(range - Fixed::units(20) + radius)
        && !are_friends(ctx, thing, quarry)
        && sees(ctx, thing, quarry.body)
}

/// `P_CheckMissileRange`.
fn decides_to_fire(ctx: &mut TicContext, thing: ThingId, quarry: Quarry) -> bool {
    if !sees(ctx, thing, quarry.body) {
        return false;
    }
    if ctx.state.things[thing].flags.remove(ActorFlag::JustHit) {
        return !is_friend(ctx, thing) || friend_fires_back(ctx, quarry);
    }
    let actor = &ctx.state.things[thing];
    let allowance = Fixed::units(if ctx.type_of(thing).table.melee.exists() { 64 } else { 192 });
    let distance = (distance_to(ctx, thing, quarry.body) - allowance).floor();
    let most = if actor.is(ActorFlag::FiresOften) { 160 } else { ctx.rules.min_missile_chance };
    let needed = (distance >> u32::from(actor.is(ActorFlag::HalvesRange))).min(most);
    let is_out_of_range =
        actor.is(ActorFlag::ShortRange) && distance > 896 || actor.is(ActorFlag::LongMelee) && distance < 196;
    !are_friends(ctx, thing, quarry)
        && actor.ai.reaction_time == 0
        && !is_out_of_range
        && ctx.state.random.roll(RandomCaller::MissileRange) >= needed
        && !is_friend_in_the_way(ctx, thing)
}

fn friend_fires_back(ctx: &mut TicContext, quarry: Quarry) -> bool {
    let mut defects = || ctx.state.random.roll(RandomCaller::FriendRetaliate) > 128;
    match (quarry.is(ActorFlag::Ally), quarry.is(ActorFlag::Player)) {
        _ if !quarry.is_alive => false,
        (false, _) => true,
        (true, true) => ctx.rules.has(GameOption::Infighting) || defects(),
        (true, false) => !quarry.is(ActorFlag::JustHit) && defects(),
    }
}

/// `P_HitFriend`.
pub fn is_friend_in_the_way(ctx: &mut TicContext, thing: ThingId) -> bool {
    let Some(quarry) = target_of(ctx, thing).filter(|_| is_friend(ctx, thing)) else { return false };
    let gap = quarry.body.at - ctx.state.things[thing].at;
    aim(ctx, thing, gap.bearing(), gap.rough_length(), false);
    ctx.state.aim_target.is_some_and(|found| Some(found) != quarry.thing && is_friend(ctx, found))
}

/// MBF: now and then a monster looks for a better target. Returns whether that ends its turn.
fn reconsiders(ctx: &mut TicContext, thing: ThingId, quarry: Quarry) -> bool {
    if ctx.rules.has(GameOption::HelpFriends) && help_friend(ctx, thing) {
        return true;
    }
    let animation = &mut ctx.state.things[thing].animation;
    if animation.pursue_count != 0 {
        animation.pursue_count -= 1;
        return false;
    }
    animation.pursue_count = GRUDGE;
    let is_friend = is_friend(ctx, thing);
    let is_fair_game =
        quarry.is(ActorFlag::Ally) != is_friend || !is_friend && ctx.rules.has(GameOption::Infighting);
    let keeps_target = quarry.is_alive
        && (ctx.rules.has(GameOption::CompPursuit) || is_fair_game && sees(ctx, thing, quarry.body));
    !keeps_target && find_target(ctx, thing, true)
        || is_friend
            && !ctx.type_of(thing).table.missile.exists()
            && !ctx.state.things[thing].flags.remove(ActorFlag::JustHit)
            && follow_player(ctx, thing)
}
