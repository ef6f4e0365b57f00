//! Teleports of every kind.

use noisebox_events::{SoundSource, What};
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, Refusal, Special, Stomping, TELEPORT_DESTINATION, Teleport};

use super::activation::{Attempt, record_fired};
use crate::context::TicContext;
use crate::physics::movement::put_on_floor;
use crate::physics::position::Surroundings;
use crate::state::{Actor, RandomCaller};
use crate::volume;

/// How long the player's controls are ignored after a noisy teleport.
const FREEZE_TICS: u32 = 18;

struct Destination {
    at: Point,
    /// The new facing, or for Boom's silent kinds how far the thing is turned.
    angle: Angle,
    /// The floor that height is measured from, if it is not the one at `at`.
    floor: Option<Fixed>,
}

pub fn teleport(
    ctx: &mut TicContext,
    attempt: Attempt,
    special: Special,
    style: Teleport,
) -> Result<(), Refusal> {
    let (thing, actor) = (attempt.thing, &ctx.state.things[attempt.thing]);
    if actor.is(ActorFlag::NoTeleport) || actor.is(ActorFlag::Missile) && !ctx.rules.teleports_missiles {
        return Err(Refusal::MissilesNeverTeleport);
    }
    if attempt.from_behind {
        return Err(Refusal::WrongSide);
    }
    let (from, tag) = (actor.at, special.tag.unwrap_or_default());
    let destination = match style {
        Teleport::LineToLine { reversed } => line_destination(ctx, attempt, tag, reversed),
        _ => thing_destination(ctx, attempt, tag, style),
    };
    let destination = destination.ok_or(Refusal::NoDestination)?;
    let victims = telefrag_victims(ctx, thing, destination.at)?;
    let fired = Some(record_fired(ctx, attempt, special, !special.repeats));
    let is_audible = style == Teleport::Noisy;
    if is_audible {
        ctx.start_sound(thing, SoundSource::Teleport, volume::TELEPORT, fired);
    }
    arrive(ctx, thing, &destination, style);
    let teleported = Some(ctx.record_event(thing, fired, |kind| What::Teleported { kind, from }));
    if is_audible {
        ctx.start_sound(thing, SoundSource::Teleport, volume::TELEPORT, teleported);
    }
    victims.into_iter().for_each(|victim| ctx.behaviour.telefrag(ctx, victim, teleported));
    if style == (Teleport::Quiet { zombifies: true }) {
        ctx.behaviour.zombify(ctx, thing, teleported);
    }
    Ok(())
}

fn arrive(ctx: &mut TicContext, thing: ThingId, destination: &Destination, style: Teleport) {
    let altitude = ctx.state.things[thing].z - ctx.state.things[thing].floor;
    put_on_floor(ctx, thing, destination.at);
    let (actor, angle) = (&mut ctx.state.things[thing], destination.angle);
    match style {
        Teleport::Silent | Teleport::LineToLine { .. } => {
            actor.z = destination.floor.unwrap_or(actor.floor) + altitude;
            actor.angle += angle;
            actor.momentum = actor.momentum.rotated(angle);
        }
        _ if actor.is(ActorFlag::Missile) => {
            actor.z = (actor.floor + altitude).min(actor.ceiling - actor.height);
            (actor.angle, actor.momentum) = (angle, angle.times(ctx.data.info[actor.kind].speed));
        }
        Teleport::Seamless => {}
        Teleport::Noisy | Teleport::Quiet { .. } => {
            actor.angle = angle;
            actor.stop();
            if ctx.state.player.id == Some(thing) {
                ctx.state.player.reaction_time = FREEZE_TICS;
            }
        }
    }
}

/// The first destination thing in the lowest-numbered tagged sector, or in Hexen any thing with the id.
fn thing_destination(
    ctx: &mut TicContext,
    attempt: Attempt,
    tag: i32,
    style: Teleport,
) -> Option<Destination> {
    let (data, things) = (ctx.data, &ctx.state.things);
    ctx.work.spend(things.count());
    let spot = if ctx.rules.teleports_to_thing_ids {
        let has_id =
            |actor: &&Actor| tag != 0 && actor.source(&data.map).is_some_and(|source| source.tag == tag);
        let spots: Vec<_> = things.iter().filter(has_id).collect();
        spots[(ctx.state.random.roll(RandomCaller::Teleport) as usize).checked_rem(spots.len())?]
    } else {
        let spots = things.iter().filter(|actor| data.info[actor.kind].number == Some(TELEPORT_DESTINATION));
        spots.filter(|spot| data.map[spot.sector].tag == tag).min_by_key(|spot| spot.sector)?
    };
    let turn = data.line(attempt.line).ray.delta.bearing() - spot.angle + Angle::NORTH;
    Some(Destination {
        at: spot.at,
        angle: if style == Teleport::Silent { turn } else { spot.angle },
        floor: None,
    })
}

/// Boom: the same place along the first other two-sided line with the tag.
fn line_destination(ctx: &TicContext, attempt: Attempt, tag: i32, reversed: bool) -> Option<Destination> {
    let (map, actor) = (&ctx.data.map, &ctx.state.things[attempt.thing]);
    ctx.work.spend(map.lines.len());
    let far = map
        .line_ids()
        .find(|&line| line != attempt.line && map[line].tag == tag && map[line].back.is_some())?;
    let (entry, exit) = (ctx.data.line(attempt.line).ray, ctx.data.line(far).ray);
    let offset = actor.at - entry.start;
    let along = if entry.delta.x.abs() > entry.delta.y.abs() {
        offset.x.over(entry.delta.x)
    } else {
        offset.y.over(entry.delta.y)
    };
    let (along, flip) = if reversed { (Fixed::ONE - along, Angle::EAST) } else { (along, Angle::WEST) };
    let [front, back] =
        [map[far].front, map[far].back?].map(|sector| ctx.state.heights[sector.index()].floor);
    // It must come out on the side that it is heading for, or it would cross this line again at once.
    let behind = reversed || actor.is(ActorFlag::Player) && front < back;
    let mut at = exit.end() - exit.delta.times(along);
    for _ in 0..10 {
        if exit.has_behind(at) == behind {
            break;
        }
        if exit.delta.x.abs() > exit.delta.y.abs() {
            at.y += Fixed(if (exit.delta.x.0 < 0) == behind { -1 } else { 1 });
        } else {
            at.x += Fixed(if (exit.delta.y.0 < 0) == behind { 1 } else { -1 });
        }
    }
    let angle = flip + exit.delta.bearing() - entry.delta.bearing();
    Some(Destination { at, angle, floor: Some(front.max(back)) })
}

/// `PIT_StompThing`: those whom the arrival kills, unless one of them blocks it.
fn telefrag_victims(ctx: &TicContext, thing: ThingId, at: Point) -> Result<Vec<ThingId>, Refusal> {
    let actor = &ctx.state.things[thing];
    let is_in_the_way = |other: &&Actor| {
        other.id != thing && other.is(ActorFlag::Shootable) && other.overlaps(at, actor.radius)
    };
    let near = Surroundings::of(ctx).things_near(actor.bounds_at(at));
    let victims: Vec<_> = near.filter(is_in_the_way).map(|other| other.id).collect();
    let stomps = |&victim: &ThingId| match ctx.rules.stomping {
        Stomping::Flagged => actor.is(ActorFlag::Stomps),
        _ if actor.is(ActorFlag::Player) => true,
        Stomping::Players => false,
        Stomping::PlayersOrMap30 => ctx.data.map.name.eq_ignore_ascii_case("MAP30"),
        Stomping::EitherIsPlayer => ctx.state.things[victim].is(ActorFlag::Player),
    };
    if victims.iter().all(stomps) { Ok(victims) } else { Err(Refusal::DestinationOccupied) }
}
