//! Monsters and weapons that run on timers, not on the games' state tables.
//!
//! The periods and odds are the engines'; the order of random draws is not. All movement is the shared physics'.

mod attack;
mod chase;
pub mod life;
pub mod look;
mod missiles;
mod schedule;
mod volley;
mod weapon;

use noisebox_events::EventId;
use noisebox_map::ThingId;
use noisebox_rules::ActorFlag;

use crate::context::{Behaviour, TicContext};
use crate::physics::momentum::{is_at_rest, move_thing};
use crate::physics::player::player_think;
use crate::state::{Activity, LevelState, RandomCaller};

pub struct Simplified;

impl Behaviour for Simplified {
    fn explode_missile(&self, ctx: &mut TicContext, missile: ThingId, victim: Option<ThingId>) {
        missiles::explode(ctx, missile, victim);
    }

    fn damage(&self, ctx: &mut TicContext, thing: ThingId, amount: i32, cause: Option<EventId>) {
        life::damage(ctx, thing, amount, cause);
    }

    fn telefrag(&self, ctx: &mut TicContext, victim: ThingId, cause: Option<EventId>) {
        life::kill(ctx, victim, cause);
    }

    fn zombify(&self, ctx: &mut TicContext, thing: ThingId, cause: Option<EventId>) {
        life::zombie_in_special_sector(ctx, thing, cause);
    }
}

/// Randomises a map thing's first timer, so that monsters do not all look in the same tic.
pub fn stagger_timer(state: &mut LevelState, thing: ThingId) {
    let actor = &mut state.things[thing];
    if actor.timer > 0 {
        actor.timer = 1 + state.random.roll(RandomCaller::SpawnThing) % actor.timer;
        actor.ai.skips_first_sight = state.random.roll(RandomCaller::LastLook) < 64;
    }
}

/// `P_PlayerThink`.
pub fn run_player(ctx: &mut TicContext) {
    let Some(actor) = ctx.state.player_thing() else { return };
    let player = actor.id;
    if actor.is_alive() {
        player_think(ctx, player);
        weapon::run_weapon(ctx, player);
    } else {
        let timer = &mut ctx.state.player.weapon_timer;
        (timer.attack, timer.fire_queued) = (None, false);
    }
}

/// `P_MobjThinker`.
pub fn run_thing(ctx: &mut TicContext, thing: ThingId) {
    let mut actor = &mut ctx.state.things[thing];
    if actor.removed || ctx.work.is_spent() {
        return;
    }
    if !is_at_rest(ctx.rules, actor) {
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
    let has_schedule = actor.has_schedule;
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
    if has_schedule {
        schedule::run_schedule(ctx, thing);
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
