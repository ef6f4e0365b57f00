//! What a plane that has moved does to the things around it.

use noisebox_events::EventId;
use noisebox_map::{Bounds, SectorId, ThingId};
use noisebox_rules::{Category, GameOption};

use crate::context::TicContext;
use crate::physics::cells::{cells_around, each_thing_in};
use crate::physics::position::{check_position, things_near};
use crate::state::Actor;

/// `P_ChangeSector`. Returns whether no thing is in the plane's way.
pub(super) fn change_sector(
    ctx: &mut TicContext,
    sector: SectorId,
    damage: i32,
    cause: Option<EventId>,
) -> bool {
    let (bounds, mut all_fit) = (ctx.data.sector_bounds[sector.index()], true);
    let mut refit = |ctx: &mut TicContext, thing| {
        all_fit &= height_clip(ctx, thing) || !ctx.behaviour.squeeze(ctx, thing, damage, cause);
        true
    };
    if ctx.rules.has(GameOption::CompFloors) {
        each_thing_in(ctx, cells_around(ctx.data, bounds), refit);
        return all_fit;
    }
    // Boom takes the things that touch the sector, the latest to arrive first, and those that arrive meanwhile.
    let reach = ctx.data.widest_radius;
    let near = Bounds::around(bounds.min, reach).union(Bounds::around(bounds.max, reach));
    let (mut waiting, mut listed_to) = (Vec::new(), 0);
    loop {
        if listed_to != ctx.state.contact_count {
            let arrival = |actor: &Actor| {
                let contact = actor.contacts.iter().find(|contact| contact.sector == sector)?;
                (contact.order > listed_to).then_some((contact.order, actor.id))
            };
            waiting.extend(things_near(ctx, near).filter_map(arrival));
            waiting.sort_unstable();
            listed_to = ctx.state.contact_count;
        }
        let Some((_, thing)) = waiting.pop() else { return all_fit };
        if ctx.state.things.get(thing).is_some_and(|actor| actor.contacts.iter().any(|c| c.sector == sector))
        {
            refit(ctx, thing);
        }
    }
}

/// `P_ThingHeightClip`. Returns whether the thing still fits.
fn height_clip(ctx: &mut TicContext, thing: ThingId) -> bool {
    let actor = &ctx.state.things[thing];
    let was_on_floor = actor.z == actor.floor;
    check_position(ctx, thing, actor.at);
    let actor = &mut ctx.state.things[thing];
    ctx.state.check.apply_heights(actor);
    // A runner's own physics sets its height.
    if ctx.data.info[actor.kind].category != Category::Runner {
        actor.z = if was_on_floor { actor.floor } else { actor.z.min(actor.ceiling - actor.height) };
    }
    if was_on_floor && actor.tipping && actor.gear >= Actor::MAX_GEAR {
        actor.gear = 0;
    }
    actor.ceiling - actor.floor >= actor.height
}
