//! Explosions.

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::cells::each_thing_in_cell;
use noisebox_engine::state::Blast;
use noisebox_engine::volume;
use noisebox_events::{SoundSource, What};
use noisebox_map::{Bounds, Fixed, ThingId};
use noisebox_rules::{ActorFlag, Category, TypeNumber};

use crate::targets::{motive, owner_of, sees};

/// `A_Explode`, with a damage and a radius in whole units.
pub fn explode_around(ctx: &mut TicContext, thing: ThingId, damage: i32, radius: i32) {
    blast(ctx, thing, owner_of(ctx, thing), damage, radius);
}

/// `P_RadiusAttack`. It ignores height.
pub fn blast(ctx: &mut TicContext, spot: ThingId, source: Option<ThingId>, damage: i32, radius: i32) {
    if !ctx.data.settings.damage {
        return;
    }
    let shown = source.filter(|_| ctx.type_of(spot).category == Category::Effect).unwrap_or(spot);
    let (what, at) = (What::Exploded { kind: ctx.type_of(shown).label, radius }, ctx.state.things[spot].at);
    let subject = noisebox_events::Subject { thing: Some(shown), ..ctx.subject(spot) };
    let cause = Some(ctx.log.record(what, subject, motive(ctx, shown)));
    ctx.start_sound_at(subject, ctx.state.things[spot].middle(), SoundSource::Impact, volume::BLAST, cause);
    ctx.state.blast = Blast { spot, source, damage, radius, cause };
    let Bounds { min, max } = Bounds::around(at, Fixed::units(radius.clamp(0, 32_767)));
    let [first, last] = [min, max].map(|corner| ctx.data.blockmap().cell_of(corner));
    for row in first[1]..=last[1] {
        for column in first[0]..=last[0] {
            each_thing_in_cell(ctx, [column, row], |ctx, thing| {
                reach(ctx, thing);
                true
            });
        }
    }
}

/// `PIT_RadiusAttack`.
fn reach(ctx: &mut TicContext, victim: ThingId) {
    let Blast { spot, source, damage, radius, cause } = ctx.state.blast;
    let (actor, centre) = (&ctx.state.things[victim], &ctx.state.things[spot]);
    let is_cyberdemon = |id| ctx.type_of(id).type_number == Some(TypeNumber::CYBERDEMON);
    let is_spared = match centre.is(ActorFlag::Bounces) {
        true => is_cyberdemon(victim) && source.is_some_and(is_cyberdemon),
        false => {
            !actor.flags.is_disjoint(ActorFlag::BlastProof | ActorFlag::Boss)
                && !centre.is(ActorFlag::ForcesBlast)
        }
    };
    let group = ctx.type_of(victim).table.splash_group;
    let gap = actor.at - centre.at;
    let distance = (gap.x.abs().max(gap.y.abs()) - actor.radius).floor().max(0);
    if actor.flags.is_disjoint(ActorFlag::Shootable | ActorFlag::Bounces)
        || is_spared
        || group.is_some() && group == ctx.type_of(spot).table.splash_group
        || distance >= radius
        || !sees(ctx, victim, centre.sight_body())
    {
        return;
    }
    let amount = if damage == radius {
        damage - distance
    } else {
        (damage.wrapping_mul(radius - distance) / radius).wrapping_add(1)
    };
    ctx.behaviour.damage(ctx, Damage { victim, amount, inflictor: Some(spot), source, cause });
}
