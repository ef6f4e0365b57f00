//! The timing and firing of the player's weapon.

use noisebox_events::{EventId, SoundSource, Waking, What};
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::{ActorFlag, Weapon};

use super::life::hit;
use super::look::wake_up;
use super::volley::{Volley, fire_volley};
use noisebox_engine::context::TicContext;
use noisebox_engine::physics::hitscan::aim;
use noisebox_engine::physics::missiles::spawn_missile;
use noisebox_engine::physics::noise::noise_alert_from;
use noisebox_engine::sight::check_sight;
use noisebox_engine::state::simplified::WeaponAttack;
use noisebox_engine::state::{Activity, RandomCaller, Target, ThingCursor};

const AUTOAIM_RANGE: Fixed = Fixed::units(1024);
/// 5.6°: how far to each side autoaim looks, and the gap in a fan of missiles.
const AUTOAIM_SWEEP: u32 = 1 << 26;
const IDLE_SOUND_TICS: u32 = 16;

/// Stands in for `P_MovePsprites`.
pub fn run_weapon(ctx: &mut TicContext, player: ThingId) {
    let (weapon, is_held) = (ctx.state.player.weapon.clone(), ctx.state.player.command.attack);
    let timer = &mut ctx.state.player.weapon_timer;
    timer.held_since_change &= is_held;
    let wants_to_fire =
        timer.fire_queued || is_held && !(timer.held_since_change && weapon.needs_fresh_press);
    let mut is_refire = false;
    if let Some(attack) = &mut timer.attack {
        attack.tic += 1;
        let refire = weapon.refire.as_ref().filter(|_| !attack.is_refire);
        if attack.tic < refire.map_or(weapon.repeat, |refire| refire.first_repeat) {
            return shoot_if_due(ctx, player, &weapon);
        }
        (timer.attack, timer.ready_tics, is_refire) = (None, 0, is_held);
    }
    let ready_tics = timer.ready_tics;
    timer.ready_tics += 1;
    if !(wants_to_fire && ready_tics.is_multiple_of(weapon.poll_period)) {
        if ready_tics.is_multiple_of(IDLE_SOUND_TICS) {
            ctx.start_sound(player, SoundSource::Weapon, weapon.idle_volume, None);
        }
        return;
    }
    timer.fire_queued = false;
    let event =
        ctx.record_event(player, None, |_| What::Attack { weapon: weapon.label, alerts: weapon.alerts });
    ctx.state.player.weapon_timer.attack = Some(WeaponAttack { event, tic: 0, is_refire });
    shoot_if_due(ctx, player, &weapon);
    if weapon.alerts {
        noise_alert_from(ctx, player, player, Some(event));
    }
}

fn shoot_if_due(ctx: &mut TicContext, player: ThingId, weapon: &Weapon) {
    let Some(attack) = ctx.state.player.weapon_timer.attack else { return };
    let refire = weapon.refire.as_ref().filter(|_| attack.is_refire);
    let shots = refire.map_or(&weapon.shots, |refire| &refire.shots);
    let Some(shot_index) = shots.iter().position(|&tic| tic == attack.tic) else { return };
    let cause = Some(attack.event);
    ctx.start_sound(player, SoundSource::Weapon, weapon.volume, cause);
    let (angle, slope) = autoaim(ctx, player);
    // Hexen's hammer is swung first and thrown second.
    let swings_then_throws = shots.len() > 1 && weapon.hitscans > 0 && !weapon.missiles.is_empty();
    if weapon.hitscans > 0 && (!swings_then_throws || shot_index == 0) {
        let is_accurate = weapon.first_shot_accurate && !attack.is_refire;
        let volley = Volley {
            hitscans: weapon.hitscans,
            range: weapon.range,
            slope,
            spread: if is_accurate { 0 } else { 1 << (18 + u32::from(weapon.spreads_wide)) },
            caller: RandomCaller::BulletSpread,
        };
        let (shot, victims) = fire_volley(ctx, player, volley, cause);
        for victim in victims {
            if weapon.stabs {
                wake_witnesses(ctx, player, victim, shot);
            }
            hit(ctx, victim, Some(player), Some(shot));
        }
    }
    if !swings_then_throws || shot_index > 0 {
        let (info, last) = (&ctx.data.info, weapon.missiles.len() as i32 - 1);
        for (index, kind) in (0..).zip(weapon.missiles.iter().filter_map(|name| info.missile(name))) {
            let turn = Angle(((last - 2 * index) * (AUTOAIM_SWEEP as i32 / 2)) as u32);
            spawn_missile(ctx, player, kind, angle + turn, slope, cause);
        }
    }
}

/// The angle and slope to a shootable thing ahead or just to one side; without one, straight ahead.
fn autoaim(ctx: &TicContext, player: ThingId) -> (Angle, Fixed) {
    let facing = ctx.state.things[player].angle;
    let sweep = [0, AUTOAIM_SWEEP, AUTOAIM_SWEEP.wrapping_neg()].map(|turn| facing + Angle(turn));
    let aim_at = |angle| Some((angle, aim(ctx, player, angle, AUTOAIM_RANGE, false)?.slope));
    sweep.into_iter().find_map(aim_at).unwrap_or((facing, Fixed::ZERO))
}

/// Strife's `P_DoPunchAlert`: in a sector with no sound target, the guards who see a stabbing wake.
fn wake_witnesses(ctx: &mut TicContext, player: ThingId, victim: ThingId, stab: EventId) {
    let sector = ctx.state.things[victim].sector;
    if ctx.state.things[victim].activity != Activity::Idle
        || ctx.type_of(victim).chase_period == 0
        || ctx.state.sound_target(sector).is_some()
    {
        return;
    }
    let mut cursor = ThingCursor::default();
    while let Some(guard) = cursor.next(&ctx.state.things) {
        let actor = &ctx.state.things[guard];
        let is_on_watch =
            actor.is(ActorFlag::Guard) && actor.activity == Activity::Idle && actor.sector == sector;
        let sees =
            |other| check_sight(ctx.geometry(), actor.sight_body(), ctx.state.things[other].sight_body());
        if guard != victim && is_on_watch && (sees(player) || sees(victim)) {
            wake_up(ctx, guard, Target::Thing(player), Waking::Witnessed, Some(stab));
        }
    }
}
