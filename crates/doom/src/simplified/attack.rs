//! A monster's attacks.

use noisebox_events::{SoundSource, What};
use noisebox_map::{Fixed, ThingId};
use noisebox_rules::ActorFlag;

use super::life::hit;
use super::volley::{Volley, fire_volley};
use noisebox_engine::context::TicContext;
use noisebox_engine::physics::hitscan::aim;
use noisebox_engine::physics::missiles::spawn_missile;
use noisebox_engine::physics::targets::target_body;
use noisebox_engine::sight::{SightBody, check_sight};
use noisebox_engine::state::simplified::MonsterAttack;
use noisebox_engine::state::{Activity, RandomCaller};
use noisebox_engine::volume;

const HITSCAN_RANGE: Fixed = Fixed::units(2048);

/// Starts an attack if the monster is in range for one, and returns whether it did.
pub fn try_attack(ctx: &mut TicContext, monster: ThingId, target: SightBody) -> bool {
    let kind = ctx.type_of(monster);
    let is_melee = kind.melee.is_some() && check_melee_range(ctx, monster, target);
    let may_fire =
        kind.ranged.is_some() && (ctx.state.things[monster].ai.move_count == 0 || ctx.data.is_nightmare());
    if !(is_melee || may_fire && check_missile_range(ctx, monster, target)) {
        return false;
    }
    let actor = &mut ctx.state.things[monster];
    actor.activity = Activity::Attacking;
    (actor.ai.attack, actor.ai.just_attacked) = (MonsterAttack { is_melee, next_tic: 0 }, !is_melee);
    continue_attack(ctx, monster);
    true
}

/// `P_CheckMeleeRange`.
fn check_melee_range(ctx: &TicContext, monster: ThingId, target: SightBody) -> bool {
    let actor = &ctx.state.things[monster];
    let range = ctx.rules.melee_range.unwrap_or(Fixed::units(44) + target.radius);
    (target.at - actor.at).rough_length() < range && check_sight(ctx.geometry(), actor.sight_body(), target)
}

/// `P_CheckMissileRange`.
fn check_missile_range(ctx: &mut TicContext, monster: ThingId, target: SightBody) -> bool {
    if !check_sight(ctx.geometry(), ctx.state.things[monster].sight_body(), target) {
        return false;
    }
    let kind = ctx.type_of(monster);
    let actor = &mut ctx.state.things[monster];
    if std::mem::take(&mut actor.ai.just_hit) {
        return true;
    }
    let distance = (target.at - actor.at).rough_length().floor();
    let needed = (distance - if kind.melee.is_some() { 64 } else { 192 }) >> kind.missile_range_shift;
    let needed = needed.min(kind.min_missile_chance.unwrap_or(ctx.rules.min_missile_chance));
    actor.ai.reaction_time == 0
        && (kind.firing_range[0]..=kind.firing_range[1]).contains(&distance)
        && ctx.state.random.roll(RandomCaller::MissileRange) >= needed
}

/// One tic of an attack.
pub fn continue_attack(ctx: &mut TicContext, monster: ThingId) {
    let (actor, kind) = (&ctx.state.things[monster], ctx.type_of(monster));
    let MonsterAttack { is_melee, next_tic: mut tic } = actor.ai.attack;
    let frames = if is_melee { kind.melee.as_ref() } else { kind.ranged.as_ref() };
    let target = actor.target.and_then(|target| target_body(ctx, target));
    if let Some((frames, target)) = frames.zip(target) {
        let shoots = kind.hitscans > 0 || kind.fires.is_some();
        if tic >= frames.length && shoots && check_sight(ctx.geometry(), actor.sight_body(), target) {
            tic -= frames.looped;
        }
        if tic < frames.length {
            let actor = &mut ctx.state.things[monster];
            actor.angle = (target.at - actor.at).bearing();
            (actor.ai.attack.next_tic, actor.timer) = (tic + 1, 1);
            if frames.strikes.contains(&tic) {
                strike(ctx, monster, target, is_melee);
            }
            return;
        }
    }
    let actor = &mut ctx.state.things[monster];
    (actor.activity, actor.timer) = (Activity::Awake, 1);
}

fn strike(ctx: &mut TicContext, monster: ThingId, target: SightBody, is_melee: bool) {
    let (actor, kind) = (&ctx.state.things[monster], ctx.type_of(monster));
    let (cause, angle) = (actor.woke, actor.angle);
    if kind.melee.is_some() && check_melee_range(ctx, monster, target) {
        let victim =
            ctx.state.things.get_target(actor.target).filter(|victim| victim.is(ActorFlag::Shootable));
        if let Some(victim) = victim.map(|victim| victim.id) {
            let blow = ctx.record_event(monster, cause, |kind| What::Shot { kind, to: target.at });
            hit(ctx, victim, Some(monster), Some(blow));
        }
    } else if is_melee && kind.melee != kind.ranged {
        // The target stepped out of reach of an attack that has no ranged form.
    } else if let Some(missile) = kind.fires.and_then(|name| ctx.data.info.missile(name)) {
        let slope = (target.z - actor.z).over((target.at - actor.at).rough_length().max(missile.speed));
        ctx.start_sound(monster, SoundSource::Monster, volume::MONSTER_SHOT, cause);
        spawn_missile(ctx, monster, missile, angle, slope, cause);
    } else if kind.hitscans > 0 {
        let slope = aim(ctx, monster, angle, HITSCAN_RANGE, false).map_or(Fixed::ZERO, |aim| aim.slope);
        ctx.start_sound(monster, SoundSource::Monster, volume::MONSTER_SHOT, cause);
        let volley = Volley {
            hitscans: kind.hitscans,
            range: HITSCAN_RANGE,
            slope,
            spread: 1 << 20,
            caller: RandomCaller::Shared,
        };
        let (shot, victims) = fire_volley(ctx, monster, volley, cause);
        victims.into_iter().for_each(|victim| hit(ctx, victim, Some(monster), Some(shot)));
    }
}
