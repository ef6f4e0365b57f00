//! What belts, wind, currents and point sources do each tic (`T_Scroll`, `T_Pusher`).

use noisebox_events::{EventId, Limit, Subject, What};
use noisebox_map::{Angle, Fixed, LineId, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Category, Effect, FRICTION_FLAG, GameOption, PUSH_FLAG, Response};

use super::friction::feels_friction;
use crate::context::TicContext;
use crate::data::{Carrier, PULLER, PUSHER};
use crate::geometry::Geometry;
use crate::sight::check_sight;
use crate::state::{Actor, CarrierState, Contact, LevelState, PointSource, Ride, ThingCursor, Thinker};

/// A belt's push is this share of its flat's speed: 3/32.
pub const CARRY_FACTOR: Fixed = Fixed(6144);
/// A ride ends when a thing has not been pushed for this many tics.
const RIDE_TIMEOUT: u32 = 35;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ForceKind {
    Belt,
    /// A flat that scrolls and carries nothing.
    Flat,
    Wind,
    Current,
    PointPush,
    PointPull,
}

impl ForceKind {
    pub fn name(self) -> &'static str {
        ["belt", "flat", "wind", "current", "point-push", "point-pull"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["belt", "scrolling flat", "wind", "current", "point pusher", "point puller"][self as usize]
    }
}

/// `P_SpawnScrollers` and `P_SpawnPushers`.
pub fn spawn_carriers(ctx: &mut TicContext) {
    if ctx.data.carriers.is_truncated {
        ctx.report_limit(Limit::Carriers);
    }
    // A sector's last source is the one that counts.
    let mut sources = vec![None; ctx.state.heights.len()];
    let as_source = |actor: &Actor| {
        let number =
            ctx.data.info[actor.kind].stock_number.filter(|number| [PUSHER, PULLER].contains(number))?;
        Some(PointSource { thing: actor.id, at: actor.at, pushes: number == PUSHER })
    };
    for actor in ctx.state.things.iter() {
        sources[actor.sector.index()] = as_source(actor).or(sources[actor.sector.index()]);
    }
    let start = |carrier: &Carrier| CarrierState {
        control_height: control_height(ctx.geometry(), carrier),
        source: carrier
            .source
            .map_or(sources[carrier.sector.index()], |thing| as_source(ctx.state.things.get(thing)?)),
        ..CarrierState::default()
    };
    ctx.state.carriers = ctx.data.carriers.all.iter().map(start).collect();
    if !ctx.state.carriers.is_empty() {
        ctx.state.thinkers.push(Thinker::Carriers);
    }
}

fn control_height(geometry: Geometry, carrier: &Carrier) -> Fixed {
    let heights =
        geometry.heights_of(carrier.line.map_or(carrier.sector, |line| geometry.data.line(line).front));
    heights.floor + heights.ceiling
}

pub fn run_carriers(ctx: &mut TicContext) {
    let carriers = &ctx.data.carriers;
    for (index, carrier) in carriers.all.iter().enumerate() {
        match carrier.effect {
            Effect::Scroll { drive, .. } => run_scroller(ctx, index, carrier, drive),
            Effect::PointForce if has_push_flag(ctx, carrier) && ctx.rules.has(GameOption::AllowPushers) => {
                run_point_source(ctx, index, carrier)
            }
            _ => {}
        }
    }
    let mut cursor = ThingCursor::default();
    while let Some(actor) = cursor.next_actor(&ctx.state.things) {
        let has_carriers = |contact: &Contact| !carriers.by_sector[contact.sector.index()].is_empty();
        if !actor.contacts.iter().any(has_carriers)
            || !actor.flags.is_disjoint(ActorFlag::NoSector | ActorFlag::NoClip)
        {
            continue;
        }
        let (thing, contacts) = (actor.id, actor.contacts.clone());
        for &index in contacts.iter().flat_map(|contact| &carriers.by_sector[contact.sector.index()]) {
            if !ctx.work.spend(1) {
                return;
            }
            let carrier = &carriers.all[index];
            if carrier.effect == Effect::Friction {
                write_friction(ctx, thing, carrier);
            } else if let Some((push, kind)) = push_on(ctx, &ctx.state.things[thing], index, carrier) {
                ctx.state.things[thing].animation.is_carried = true;
                carry(ctx, thing, push, kind, carrier.sector, carrier.line);
            }
        }
    }
}

fn has_push_flag(ctx: &TicContext, carrier: &Carrier) -> bool {
    ctx.state.sectors[carrier.sector.index()].has(PUSH_FLAG)
}

/// Boom's `T_Friction`: a player keeps the lowest friction of the floors that it stands on.
fn write_friction(ctx: &mut TicContext, thing: ThingId, carrier: &Carrier) {
    let (actor, sector) = (&ctx.state.things[thing], carrier.sector.index());
    if ctx.rules.is_mbf() || !actor.is(ActorFlag::Player) || !feels_friction(ctx, actor) {
        return;
    }
    let (new, old) = (carrier.friction(false), actor.animation.friction);
    let stands = ctx.state.sectors[sector].has(FRICTION_FLAG) && actor.z <= ctx.state.heights[sector].floor;
    if stands && (old.is_normal() || new.kept < old.kept) {
        ctx.state.things[thing].animation.friction = new;
    }
}

fn run_scroller(ctx: &mut TicContext, index: usize, carrier: &Carrier, response: Response) {
    let height = control_height(ctx.geometry(), carrier);
    let scroller = &mut ctx.state.carriers[index];
    let change = height - std::mem::replace(&mut scroller.control_height, height);
    let scale = if response == Response::Constant { Fixed::ONE } else { change };
    if response != Response::Accelerative {
        (scroller.push, scroller.flat_step) = (Point::ZERO, Point::ZERO);
    }
    scroller.flat_step += (carrier.vector >> 5).times(scale);
    scroller.push += (carrier.vector >> 5).times(CARRY_FACTOR).times(scale);
    scroller.flat_offset += scroller.flat_step;
}

/// A carrier's push on a thing that touches its sector.
fn push_on(ctx: &TicContext, actor: &Actor, index: usize, carrier: &Carrier) -> Option<(Point, ForceKind)> {
    let floor_of = |sector: SectorId| ctx.state.heights[sector.index()].floor;
    let floor = floor_of(carrier.sector);
    let surface = ctx.data.water_controls[carrier.sector.index()].map(floor_of);
    match carrier.effect {
        Effect::Scroll { .. } => {
            let stands = !actor.is(ActorFlag::NoGravity) && actor.z <= floor;
            let submerged = surface.is_some_and(|surface| surface > floor && actor.z < surface);
            let push = ctx.state.carriers[index].push;
            let is_monster = ctx.data.info[actor.kind].category == Category::Monster && actor.is_alive();
            let is_carried =
                carrier.carries[if actor.is(ActorFlag::Player) { 1 } else { 2 * usize::from(is_monster) }];
            ((stands || submerged) && is_carried && push != Point::ZERO).then_some((push, ForceKind::Belt))
        }
        _ if !actor.is(ActorFlag::Player)
            || actor.is(ActorFlag::NoGravity)
            || !has_push_flag(ctx, carrier) =>
        {
            None
        }
        Effect::Current => {
            let is_in_it = actor.z <= surface.unwrap_or(floor);
            Some((if is_in_it { carrier.constant_push(false) } else { Point::ZERO }, ForceKind::Current))
        }
        _ => {
            let in_air = actor.z > surface.unwrap_or(actor.floor);
            let under_water = !in_air && surface.is_some_and(|surface| ctx.state.player.view_z < surface);
            Some((if under_water { Point::ZERO } else { carrier.constant_push(!in_air) }, ForceKind::Wind))
        }
    }
}

/// `PIT_PushThing` for every thing.
fn run_point_source(ctx: &mut TicContext, index: usize, carrier: &Carrier) {
    let Some(source) = ctx.state.carriers[index].source else { return };
    let Some(source_body) = ctx.state.things.get(source.thing).map(Actor::sight_body) else { return };
    if !ctx.work.spend(1 + ctx.state.things.count()) {
        return;
    }
    let inverse_square = ctx.rules.inverse_square_points;
    let (turn, force_kind) =
        if source.pushes { (Angle::WEST, ForceKind::PointPush) } else { (Angle::EAST, ForceKind::PointPull) };
    let mut cursor = ThingCursor::default();
    while let Some(thing) = cursor.next(&ctx.state.things) {
        let actor = &ctx.state.things[thing];
        let kind = &ctx.data.info[actor.kind];
        let is_affected = if inverse_square {
            actor.is(ActorFlag::Shootable) || actor.is_sentient(kind)
        } else {
            actor.is(ActorFlag::Player)
        };
        if !is_affected
            || !actor.is_in_blockmap
            || actor.is(ActorFlag::NoClip)
            || kind.category == Category::Runner
        {
            continue;
        }
        let force = carrier.force_at(actor.at - source.at, inverse_square);
        if force > Fixed::ZERO && check_sight(ctx.geometry(), actor.sight_body(), source_body) {
            let push = ((source.at - actor.at).bearing() + turn).times(force);
            ctx.state.things[thing].animation.is_carried = true;
            carry(ctx, thing, push, force_kind, carrier.sector, carrier.line);
        }
    }
}

/// Adds a carrier's push to a thing's momentum, and records the start of a ride.
pub fn carry(
    ctx: &mut TicContext,
    thing: ThingId,
    push: Point,
    by: ForceKind,
    sector: SectorId,
    line: Option<LineId>,
) {
    if push == Point::ZERO {
        return;
    }
    let start = ride_event(ctx.state, thing).unwrap_or_else(|| {
        let what = What::Carried { kind: ctx.type_of(thing).label, by: by.label() };
        let subject = Subject { sector: Some(sector), line, ..ctx.subject(thing) };
        ctx.log.record(what, subject, ctx.state.things[thing].spawn_event)
    });
    let actor = &mut ctx.state.things[thing];
    actor.momentum += push;
    actor.ride = Some(Ride { start, last_push_tic: ctx.state.tic });
}

/// The event that started the ride that a thing is on.
pub fn ride_event(state: &LevelState, thing: ThingId) -> Option<EventId> {
    let ride = state.things[thing].ride?;
    (state.tic - ride.last_push_tic <= RIDE_TIMEOUT).then_some(ride.start)
}
