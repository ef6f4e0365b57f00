//! Ice and mud.

use noisebox_map::{Fixed, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Effect, FRICTION_FLAG, GameOption, Ice, SectorEffect};

use crate::context::TicContext;
use crate::data::{Friction, LevelData};
use crate::state::{Actor, LevelState};

pub const ICE_FRICTION: Fixed = Fixed(0xf900);

/// Heretic's and Hexen's ice.
pub fn is_icy(data: &LevelData, state: &LevelState, sector: SectorId) -> bool {
    match data.info.rules.ice {
        Ice::None => false,
        Ice::SectorType => state.sector_effect(data, sector) == Some(SectorEffect::Ice),
        Ice::Flat(flat) => data.map[sector].floor_flat.eq_ignore_ascii_case(flat),
    }
}

pub fn feels_friction(ctx: &TicContext, actor: &Actor) -> bool {
    ctx.rules.has(GameOption::VariableFriction)
        && actor.flags.is_disjoint(ActorFlag::NoClip | ActorFlag::NoGravity)
}

/// The friction under a thing. MBF looks it up; Boom has written it on the players.
pub fn friction_under(ctx: &TicContext, thing: ThingId) -> Friction {
    let actor = &ctx.state.things[thing];
    if !ctx.rules.is_mbf() {
        return actor.animation.friction;
    }
    let mut found = Friction::NORMAL;
    for sector in actor.contacts.iter().rev().map(|contact| contact.sector) {
        if !ctx.state.sectors[sector.index()].has(FRICTION_FLAG) || !feels_friction(ctx, actor) {
            continue;
        }
        let carriers = &ctx.data.carriers;
        let of_sector =
            ctx.work.scan(&carriers.by_sector[sector.index()]).iter().map(|&index| &carriers.all[index]);
        let last_line = of_sector.rev().find(|carrier| carrier.effect == Effect::Friction);
        let friction = last_line.map_or(Friction::NORMAL, |carrier| carrier.friction(true));
        let mut floors = [Some(sector), ctx.data.water_controls[sector.index()]].into_iter().flatten();
        if (friction.kept < found.kept || found.is_normal())
            && floors.any(|sector| actor.z <= ctx.state.heights[sector.index()].floor)
        {
            found = friction;
        }
    }
    found
}

/// `P_GetMoveFactor`: the friction under a thing that is about to push off. Mud gives a better grip with speed.
pub fn footing(ctx: &mut TicContext, thing: ThingId) -> Friction {
    let mut friction = friction_under(ctx, thing);
    if friction.is_normal() || !feels_friction(ctx, &ctx.state.things[thing]) {
        return Friction::NORMAL;
    }
    let actor = &mut ctx.state.things[thing];
    actor.animation.friction.thrust = Friction::NORMAL.thrust;
    if !friction.is_ice() {
        let speed = actor.momentum.rough_length().0;
        friction.thrust <<= [15_000, 30_000, 60_000].into_iter().filter(|&least| speed > least).count();
    }
    friction
}
