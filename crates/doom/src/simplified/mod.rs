//! Things and weapons that run on timers: those of Heretic, Hexen and Strife, and noisebox's own.
//!
//! The periods and odds are the engines'; the order of random draws is not. All movement is the shared physics'.

mod attack;
mod chase;
pub mod life;
pub mod look;
pub mod missiles;
pub mod schedule;
mod volley;
mod weapon;

use noisebox_map::ThingId;
use noisebox_rules::{ActorFlag, GameOption};

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::momentum::{is_at_rest, move_thing};
use noisebox_engine::physics::player::{feel_sector_type, follow_command, use_on_press};
use noisebox_engine::state::{Activity, LevelState, RandomCaller};

/// Randomises a map thing's first timer, so that monsters do not all look in the same tic.
pub fn stagger_timer(state: &mut LevelState, thing: ThingId) {
    let actor = &mut state.things[thing];
    if actor.timer > 0 {
        actor.timer = 1 + state.random.roll(RandomCaller::MapThingTics) as u32 % actor.timer;
        actor.ai.skips_first_sight = state.random.roll(RandomCaller::Spawn) < 64;
    }
}

/// `P_PlayerThink`. For Doom's player it runs only the custom weapon.
pub fn run_player(ctx: &mut TicContext, player: ThingId) {
    let actor = &ctx.state.things[player];
    if ctx.state.player.weapon.slot.is_some() {
        return;
    }
    if actor.is_alive() {
        if !actor.is_on_tables {
            follow_command(ctx, player);
            feel_sector_type(ctx, player);
            use_on_press(ctx, player);
        }
        weapon::run_weapon(ctx, player);
    } else {
        let timer = &mut ctx.state.player.weapon_timer;
        (timer.attack, timer.fire_queued) = (None, false);
    }
}

/// `P_MobjThinker`.
pub fn run_thing(ctx: &mut TicContext, thing: ThingId) {
    let mut actor = &mut ctx.state.things[thing];
    if !is_at_rest(!ctx.rules.has(GameOption::CompFalloff), actor) {
        move_thing(ctx, thing);
        actor = &mut ctx.state.things[thing];
    }
    #[cfg(feature = "staging")]
    if actor.frozen {
        return;
    }
    if actor.removed {
        return;
    }
    if actor.timer > 0 {
        actor.timer -= 1;
        if actor.timer == 0 {
            run_action(ctx, thing);
        }
    } else if actor.is(ActorFlag::Missile) {
        missiles::remove_if_lost(ctx, thing);
    } else if actor.activity == Activity::Dead {
        life::nightmare_respawn(ctx, thing);
    }
}

/// What a thing does when its timer runs out.
fn run_action(ctx: &mut TicContext, thing: ThingId) {
    let actor = &mut ctx.state.things[thing];
    let kind = &ctx.data.info[actor.kind];
    match actor.activity {
        Activity::Exploding => ctx.state.things.remove(thing),
        Activity::Dead => {}
        _ if kind.sector_check_period > 0 => {
            actor.timer = kind.sector_check_period;
            life::zombie_in_special_sector(ctx, thing, None);
        }
        Activity::Idle => look::look(ctx, thing),
        Activity::Awake if kind.forgets_after > 0 => look::clear_sound_target(ctx, thing),
        Activity::Awake => chase::chase(ctx, thing),
        Activity::Attacking => attack::continue_attack(ctx, thing),
        Activity::Rising => life::finish_rising(ctx, thing),
    }
}
