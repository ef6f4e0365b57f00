//! MBF's objects that tip off ledges.

use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::ActorFlag;

use crate::context::TicContext;
use crate::state::Actor;

/// `P_ApplyTorque`: an object at rest with its centre beyond a ledge is nudged off it.
pub fn apply_torque(ctx: &mut TicContext, thing: ThingId) {
    let (actor, heights) = (&mut ctx.state.things[thing], &ctx.state.heights);
    if actor.z <= actor.dropoff || actor.is(ActorFlag::NoGravity) {
        (actor.tipping, actor.gear) = (false, 0);
        return;
    }
    for id in ctx.data.lines_touching(actor.bounds_at(actor.at), ctx.work) {
        let line = ctx.data.line(id);
        let Some(back) = line.back else { continue };
        let (start, delta) = (line.ray.start, line.ray.delta);
        let moment =
            |along: Fixed, to: Fixed, from: Fixed| along.floor().wrapping_mul(to.floor() - from.floor());
        let lever = moment(delta.x, actor.at.y, start.y).wrapping_sub(moment(delta.y, actor.at.x, start.x));
        let [under, beyond] = if lever < 0 { [line.front, back] } else { [back, line.front] };
        if heights[under.index()].floor >= actor.z || heights[beyond.index()].floor < actor.z {
            continue;
        }
        let (long, short) = (delta.x.abs().max(delta.y.abs()), delta.x.abs().min(delta.y.abs()));
        let cosine = Angle::of_slope(short.over(long).0 as u32 >> 5).cos().0;
        let geared = if actor.gear < 6 { cosine << (6 - actor.gear) } else { cosine >> (actor.gear - 6) };
        let mut push = delta.times(Fixed(lever).times(Fixed(geared)).over(long));
        let mut energy = push.x.times(push.x) + push.y.times(push.y);
        while energy > Fixed::units(4) && actor.gear < Actor::MAX_GEAR {
            (actor.gear, push, energy) = (actor.gear + 1, push >> 1, energy >> 1);
        }
        actor.momentum += Point::new(-push.y, push.x);
    }
    let was_tipping = std::mem::replace(&mut actor.tipping, actor.momentum != Point::ZERO);
    actor.gear = if was_tipping || actor.tipping { (actor.gear + 1).min(Actor::MAX_GEAR) } else { 0 };
}
