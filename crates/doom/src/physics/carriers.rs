//! What belts, wind, currents and point sources do each tic (`T_Scroll`, `T_Pusher`).

use noisebox_events::{EventId, Limit, Subject, What};
use noisebox_map::{Angle, Fixed, LineId, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Category, Effect, Response};

use crate::context::TicContext;
use crate::data::Carrier;
use crate::geometry::Geometry;
use crate::sight::check_sight;
use crate::state::{Actor, CarrierState, LevelState, PointSource, Ride, ThingCursor, Thinker};

/// A belt's push is this share of its flat's speed: 3/32.
pub const CARRY_FACTOR: Fixed = Fixed(6144);
/// A ride ends when a thing has not been pushed for this many tics.
const RIDE_TIMEOUT: u32 = 35;
/// The editor numbers of the point sources.
const PUSHER: i32 = 5001;
const PULLER: i32 = 5002;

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
    for actor in ctx.state.things.iter() {
        if let Some(number @ (PUSHER | PULLER)) = ctx.data.info[actor.kind].number {
            sources[actor.sector.index()] =
                Some(PointSource { thing: actor.id, at: actor.at, pushes: number == PUSHER });
        }
    }
    let start = |carrier: &Carrier| CarrierState {
        control_height: control_height(ctx.geometry(), carrier),
        source: sources[carrier.sector.index()],
        ..CarrierState::default()
    };
    ctx.state.carriers = ctx.data.carriers.all.iter().map(start).collect();
    if !ctx.state.carriers.is_empty() {
        ctx.state.thinkers.push(Thinker::Carriers);
    }
}

fn control_height(geometry: Geometry, carrier: &Carrier) -> Fixed {
    let heights = geometry.heights_of(geometry.data.line(carrier.line).front);
    heights.floor + heights.ceiling
}

pub fn run_carriers(ctx: &mut TicContext) {
    let carriers = &ctx.data.carriers;
    for (index, carrier) in carriers.all.iter().enumerate() {
        match carrier.effect {
            Effect::Scroll { drive, .. } => run_scroller(ctx, index, carrier, drive),
            Effect::PointForce if carrier.enabled => run_point_source(ctx, index, carrier),
            _ => {}
        }
    }
    let mut cursor = ThingCursor::default();
    while let Some(thing) = cursor.next(&ctx.state.things) {
        let actor = &mut ctx.state.things[thing];
        if !actor.flags.is_disjoint(ActorFlag::NoSector | ActorFlag::NoClip) {
            continue;
        }
        let sectors = actor.carrier_sectors.take().unwrap_or_else(|| find_carrier_sectors(ctx, thing));
        for &index in sectors.iter().flat_map(|sector| &carriers.by_sector[sector.index()]) {
            if !ctx.work.spend(1) {
                return;
            }
            let carrier = &carriers.all[index];
            if let Some((push, kind)) = push_on(ctx, &ctx.state.things[thing], index, carrier) {
                carry(ctx, thing, push, kind, carrier.sector, Some(carrier.line));
            }
        }
        ctx.state.things[thing].carrier_sectors = Some(sectors);
    }
}

/// The sectors with carriers that a thing touches, each once.
fn find_carrier_sectors(ctx: &TicContext, thing: ThingId) -> Vec<SectorId> {
    let (actor, mut sectors) = (&ctx.state.things[thing], Vec::new());
    for sector in ctx.data.sectors_touching(actor.bounds_at(actor.at), actor.sector, ctx.work) {
        let has_carriers = !ctx.data.carriers.by_sector[sector.index()].is_empty();
        if has_carriers && !ctx.work.scan(&sectors).contains(&sector) {
            sectors.push(sector);
        }
    }
    sectors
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
            (stands || submerged).then_some((ctx.state.carriers[index].push, ForceKind::Belt))
        }
        _ if !actor.is(ActorFlag::Player) => None,
        Effect::Current => {
            (actor.z <= surface.unwrap_or(floor)).then(|| (carrier.constant_push(false), ForceKind::Current))
        }
        _ => {
            let in_air = actor.z > surface.unwrap_or(actor.floor);
            let under_water = !in_air && surface.is_some_and(|surface| ctx.state.player.view_z < surface);
            (!under_water).then(|| (carrier.constant_push(!in_air), ForceKind::Wind))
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
        if !is_affected || actor.cell.is_none() || kind.category == Category::Runner {
            continue;
        }
        let force = carrier.force_at(actor.at - source.at, inverse_square);
        if force > Fixed::ZERO && check_sight(ctx.geometry(), actor.sight_body(), source_body) {
            let push = ((source.at - actor.at).bearing() + turn).times(force);
            carry(ctx, thing, push, force_kind, carrier.sector, Some(carrier.line));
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
