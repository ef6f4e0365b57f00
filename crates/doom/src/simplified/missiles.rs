//! How missiles end.

use noisebox_events::{SoundSource, What};
use noisebox_map::{Angle, Bounds, Fixed, ThingId};
use noisebox_rules::ActorFlag;

use super::life::hit;
use noisebox_engine::context::TicContext;
use noisebox_engine::physics::hitscan::trace_hitscan;
use noisebox_engine::physics::lines::shoot_line;
use noisebox_engine::physics::noise::noise_alert_from;
use noisebox_engine::state::Activity;
use noisebox_engine::volume;

const EXPLOSION_TICS: u32 = 14;
/// A missile that meets nothing is removed after a minute, or this far outside the map.
const MAX_FLIGHT_TICS: u32 = 2100;
const MAP_MARGIN: Fixed = Fixed::units(1024);

/// `P_ExplodeMissile`.
pub fn explode(ctx: &mut TicContext, missile: ThingId, victim: Option<ThingId>) {
    let kind = ctx.type_of(missile);
    let actor = &mut ctx.state.things[missile];
    actor.stop();
    actor.flags -= ActorFlag::Missile;
    (actor.activity, actor.timer) = (Activity::Exploding, EXPLOSION_TICS);
    let (launched, owner) = (actor.spawn_event, actor.target);
    let impact = Some(ctx.record_event(missile, launched, |kind| What::Impact { kind }));
    ctx.start_sound(missile, SoundSource::Impact, volume::IMPACT, impact);
    let owner = ctx.state.things.get_target(owner).map(|owner| owner.id);
    if let Some(victim) = victim.filter(|&victim| ctx.state.things[victim].is(ActorFlag::Shootable)) {
        hit(ctx, victim, owner, impact);
    }
    if let Some(player) = owner.filter(|&owner| ctx.state.things[owner].is(ActorFlag::Player))
        && kind.is(ActorFlag::AlertsOnImpact)
    {
        noise_alert_from(ctx, missile, player, impact);
    }
    if kind.blast_range > Fixed::ZERO {
        for angle in [Angle::EAST, Angle::NORTH, Angle::WEST, Angle::SOUTH] {
            let blast = trace_hitscan(ctx, missile, angle, kind.blast_range, Fixed::ZERO);
            blast.special_lines.into_iter().for_each(|line| shoot_line(ctx, missile, line, impact));
        }
    }
}

pub fn remove_if_lost(ctx: &mut TicContext, missile: ThingId) {
    let (actor, map) = (&ctx.state.things[missile], ctx.data.bounds);
    let near_map = Bounds::around(map.min, MAP_MARGIN).union(Bounds::around(map.max, MAP_MARGIN));
    if ctx.state.tic - actor.since_tic > MAX_FLIGHT_TICS || !near_map.contains(actor.at) {
        ctx.state.things.remove(missile);
    }
}
