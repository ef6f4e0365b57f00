//! Teleports of every kind.

use noisebox_events::{EventId, SoundSource, Subject, What};
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{
    ActorFlag, GameOption, Refusal, Special, Stomping, TELEPORT_DESTINATION, Teleport, TypeNumber,
};

use super::activation::{Attempt, record_fired};
use crate::context::TicContext;
use crate::geometry::Geometry;
use crate::physics::cells::{cells_around, each_thing_in};
use crate::physics::movement::finish_move;
use crate::physics::player::update_view;
use crate::physics::position::things_near;
use crate::physics::spawn::spawn_type;
use crate::state::{Actor, LevelState, RandomCaller};
use crate::volume;

/// How long the player's controls are ignored after a noisy teleport.
const FREEZE_TICS: u32 = 18;
/// How far ahead of the destination its fog appears.
const FOG_DISTANCE: Fixed = Fixed::units(20);

struct Destination {
    at: Point,
    /// The new facing, or for Boom's silent kinds how far the thing is turned.
    angle: Angle,
    /// The floor that height is measured from, if it is not the one at `at`.
    floor: Option<Fixed>,
    /// ZDoom: how far above the floor it is.
    height: Fixed,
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
        _ => thing_destination(ctx, attempt, special, style),
    };
    let destination = destination.ok_or(Refusal::NoDestination)?;
    if !may_arrive(ctx, thing, destination.at, false) {
        return Err(Refusal::DestinationOccupied);
    }
    let fired = Some(record_fired(ctx, attempt, special, !special.repeats));
    let is_audible = matches!(style, Teleport::Noisy | Teleport::NoisyArrival | Teleport::Unstopped);
    let leaves_fog = is_audible && style != Teleport::NoisyArrival;
    if leaves_fog {
        ctx.start_sound(thing, SoundSource::Teleport, volume::TELEPORT, fired);
    }
    // The arrival is recorded first, as the cause of what it kills.
    let (subject, actor) =
        (Subject { thing: Some(thing), ..ctx.subject_at(destination.at) }, &ctx.state.things[thing]);
    let (from_z, altitude) = (actor.z, actor.z - actor.floor);
    let middle = ctx.state.heights[ctx.state.check.located.1.sector.index()].floor + (actor.height >> 1);
    let teleported =
        Some(ctx.log.record(What::Teleported { kind: ctx.type_of(thing).label, from }, subject, fired));
    if is_audible {
        ctx.start_sound_at(subject, middle, SoundSource::Teleport, volume::TELEPORT, teleported);
    }
    stomp_and_move(ctx, thing, destination.at, teleported);
    arrive(ctx, thing, &destination, style, altitude);
    let actor = &mut ctx.state.things[thing];
    if special.keeps_height || destination.height != Fixed::ZERO {
        actor.z = actor.floor + if destination.height == Fixed::ZERO { altitude } else { destination.height };
    }
    if leaves_fog {
        spawn_type(ctx, TypeNumber::TELEPORT_FOG, from, from_z);
    }
    if is_audible {
        let ahead = destination.at + destination.angle.times(FOG_DISTANCE);
        spawn_type(ctx, TypeNumber::TELEPORT_FOG, ahead, ctx.state.things[thing].z);
    }
    if style == (Teleport::Quiet { zombifies: true }) {
        ctx.behaviour.zombify(ctx, thing, teleported);
    }
    Ok(())
}

fn arrive(ctx: &mut TicContext, thing: ThingId, destination: &Destination, style: Teleport, altitude: Fixed) {
    let (actor, angle) = (&mut ctx.state.things[thing], destination.angle);
    let is_player = ctx.state.player.id == Some(thing);
    // Final Doom's program forgets to put it on the floor.
    if ctx.data.complevel() != 4 {
        actor.z = actor.floor;
    }
    match style {
        Teleport::Silent | Teleport::Turning | Teleport::LineToLine { .. } => {
            actor.z = destination.floor.unwrap_or(actor.floor) + altitude;
            actor.angle += angle;
            actor.momentum = actor.momentum.rotated(angle);
            if is_player {
                let view_speed = std::mem::take(&mut ctx.state.player.view_speed);
                update_view(ctx, thing);
                ctx.state.player.view_speed = view_speed;
            }
        }
        _ if actor.is(ActorFlag::Missile) => {
            actor.z = (actor.floor + altitude).min(actor.ceiling - actor.height);
            (actor.angle, actor.momentum) = (angle, angle.times(ctx.data.info[actor.kind].speed));
        }
        Teleport::Seamless => {}
        Teleport::Unstopped => actor.angle = angle,
        Teleport::Noisy | Teleport::NoisyArrival | Teleport::Quiet { .. } => {
            actor.angle = angle;
            actor.stop();
            if is_player {
                let player = &mut ctx.state.player;
                (player.reaction_time, player.bob_momentum) = (FREEZE_TICS, Point::ZERO);
                player.view_z = actor.z + player.view_height;
            }
        }
    }
}

/// The first destination thing in the lowest-numbered tagged sector, or any thing with the id. ZDoom
/// prefers those that are destinations.
fn thing_destination(
    ctx: &mut TicContext,
    attempt: Attempt,
    special: Special,
    style: Teleport,
) -> Option<Destination> {
    let (data, things, tag) = (ctx.data, &ctx.state.things, special.tag.unwrap_or_default());
    let is_in = |actor: &Actor, tag| data.map[actor.sector].tags().any(|own| own == tag);
    let is_destination = |actor: &&Actor| data.info[actor.kind].is_teleport_destination();
    ctx.work.spend(things.count());
    let spot = if special.names_things {
        let has_id =
            |actor: &&Actor| tag != 0 && actor.source(&data.map).is_some_and(|source| source.tag == tag);
        let mut spots: Vec<_> = things
            .iter()
            .filter(has_id)
            .filter(|spot| special.within == 0 || is_in(spot, special.within))
            .collect();
        if ctx.rules.zdoom_specials && spots.iter().any(is_destination) {
            spots.retain(is_destination);
        }
        spots[(ctx.state.random.roll(RandomCaller::Shared) as usize).checked_rem(spots.len())?]
    } else {
        things.iter().filter(is_destination).filter(|spot| is_in(spot, tag)).min_by_key(|spot| spot.sector)?
    };
    let turn = data.line(attempt.line).ray.delta.bearing() - spot.angle + Angle::NORTH;
    let angle = match style {
        Teleport::Silent => turn,
        Teleport::Turning => Angle::EAST - turn,
        _ => spot.angle,
    };
    let has_height = is_destination(&spot) && data.info[spot.kind].stock_number != Some(TELEPORT_DESTINATION);
    Some(Destination {
        at: spot.at,
        angle,
        floor: None,
        height: if has_height { spot.z - spot.floor } else { Fixed::ZERO },
    })
}

/// Boom: the same place along the first other two-sided line with the tag.
fn line_destination(ctx: &TicContext, attempt: Attempt, tag: i32, reversed: bool) -> Option<Destination> {
    let (map, actor) = (&ctx.data.map, &ctx.state.things[attempt.thing]);
    ctx.work.spend(map.lines.len());
    let far = map.line_ids().find(|&line| {
        line != attempt.line
            && map[line].back.is_some()
            && (map[line].tag == tag || map[line].ids().any(|id| id == tag))
    })?;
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
    let behind = reversed || ctx.state.player.id == Some(actor.id) && front < back;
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
    Some(Destination { at, angle, floor: Some(front.max(back)), height: Fixed::ZERO })
}

/// `P_TeleportMove` for a monster that the boss has spawned: it kills what it overlaps, if it may.
pub fn teleport_move(ctx: &mut TicContext, thing: ThingId, at: Point, cause: Option<EventId>) {
    if may_arrive(ctx, thing, at, true) {
        stomp_and_move(ctx, thing, at, cause);
    }
}

/// Begins a check at a destination, and returns whether the thing may kill all that is in its way there.
fn may_arrive(ctx: &mut TicContext, thing: ThingId, at: Point, is_from_boss: bool) -> bool {
    let LevelState { check, things, heights, changed_flags, .. } = &mut *ctx.state;
    let blocking_line = check.blocking_line;
    check.begin(Geometry { data: ctx.data, heights, changed_flags, work: ctx.work }, &things[thing], at);
    check.blocking_line = blocking_line;
    let actor = &ctx.state.things[thing];
    let stomps = |victim: &Actor| match ctx.rules.stomping {
        Stomping::Flagged => actor.is(ActorFlag::Stomps),
        _ if actor.is(ActorFlag::Player) => true,
        Stomping::Players if ctx.rules.has(GameOption::CompTelefrag) => ctx.data.slot[1] == 30,
        Stomping::Players => is_from_boss,
        Stomping::EitherIsPlayer => victim.is(ActorFlag::Player),
    };
    things_near(ctx, actor.bounds_at(at)).filter(|other| is_in_the_way(ctx, other)).all(stomps)
}

fn is_in_the_way(ctx: &TicContext, other: &Actor) -> bool {
    let check = &ctx.state.check;
    other.id != check.mover
        && other.is(ActorFlag::Shootable)
        && other.overlaps(check.at, ctx.state.things[check.mover].radius)
}

/// `PIT_StompThing` for each thing in the way, and then the move.
fn stomp_and_move(ctx: &mut TicContext, thing: ThingId, at: Point, cause: Option<EventId>) {
    each_thing_in(ctx, cells_around(ctx.data, ctx.state.check.bounds), |ctx, other| {
        if is_in_the_way(ctx, &ctx.state.things[other]) {
            ctx.behaviour.telefrag(ctx, other, ctx.state.check.mover, cause);
        }
        true
    });
    finish_move(ctx, thing, at);
}
