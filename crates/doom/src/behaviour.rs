//! Sends each of the physics' calls to whatever animates the thing: Doom's state tables, or the simplified timers.

use noisebox_engine::context::{Behaviour, Damage, TicContext};
use noisebox_engine::state::Target;
use noisebox_events::EventId;
use noisebox_game as game;
use noisebox_map::ThingId;
use noisebox_rules::{ActorFlag, Category, StateId};

use crate::simplified::{life, missiles};

pub struct ByType;

const TELEFRAG: i32 = 10_000;

fn is_on_tables(ctx: &TicContext, thing: ThingId) -> bool {
    ctx.state.things[thing].is_on_tables
}

/// A hit that takes no health, after which an idle victim goes for `blamed`.
pub fn graze(ctx: &mut TicContext, victim: ThingId, blamed: Option<Target>, cause: Option<EventId>) {
    let hit = if is_on_tables(ctx, victim) { game::graze } else { life::hit_blaming };
    hit(ctx, victim, blamed, cause);
}

pub fn kill(ctx: &mut TicContext, victim: ThingId, cause: Option<EventId>) {
    let kill = if is_on_tables(ctx, victim) { game::kill_outright } else { life::kill };
    kill(ctx, victim, cause);
}

impl Behaviour for ByType {
    fn explode_missile(&self, ctx: &mut TicContext, missile: ThingId, victim: Option<ThingId>) {
        match is_on_tables(ctx, missile) {
            true => game::explode(ctx, missile),
            false => missiles::explode(ctx, missile, victim),
        }
    }

    fn damage(&self, ctx: &mut TicContext, damage: Damage) {
        let Damage { victim, inflictor, source, cause, .. } = damage;
        let (has_tables, has_damage) = (ctx.rules.has_state_tables(), ctx.data.settings.damage);
        if is_on_tables(ctx, victim) && has_damage {
            return game::damage(ctx, damage);
        }
        if !ctx.state.things[victim].is(ActorFlag::Shootable) {
            return;
        }
        // Heretic's lava hurts in any scenario. A runner has no health to lose.
        let takes_health = if has_tables { has_damage } else { inflictor.is_none() };
        if takes_health && ctx.type_of(victim).category != Category::Runner {
            game::thrust(ctx, damage);
            life::damage(ctx, damage);
        } else if inflictor.is_some() {
            // Without damage there is no infighting: a monster's hit is blamed on its target.
            let blamed = source.and_then(|source| match ctx.type_of(source).category {
                Category::Monster => ctx.state.things[source].target,
                _ => Some(Target::Thing(source)),
            });
            graze(ctx, victim, blamed, cause);
        }
    }

    fn telefrag(&self, ctx: &mut TicContext, victim: ThingId, arrival: ThingId, cause: Option<EventId>) {
        match is_on_tables(ctx, victim) && ctx.data.settings.damage {
            true => game::damage(ctx, Damage::by(arrival, victim, TELEFRAG, cause)),
            false => kill(ctx, victim, cause),
        }
    }

    fn meet(&self, ctx: &mut TicContext, other: ThingId) -> bool {
        game::meet(ctx, other)
    }

    fn squeeze(&self, ctx: &mut TicContext, thing: ThingId, damage: i32, cause: Option<EventId>) -> bool {
        match is_on_tables(ctx, thing) {
            true => game::squeeze(ctx, thing, damage, cause),
            false => ctx.state.things[thing].is(ActorFlag::Shootable),
        }
    }

    fn enter_state(&self, ctx: &mut TicContext, thing: ThingId, state: StateId) {
        if is_on_tables(ctx, thing) {
            game::enter_state(ctx, thing, state);
        }
    }

    fn drop_weapon(&self, ctx: &mut TicContext) {
        game::drop_weapon(ctx);
    }

    fn zombify(&self, ctx: &mut TicContext, thing: ThingId, cause: Option<EventId>) {
        life::zombie_in_special_sector(ctx, thing, cause);
    }
}
