//! One tic of a mover (`T_MovePlane` and its callers).

use noisebox_events::{EventId, What};
use noisebox_map::{Bounds, Fixed, Heights, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Category, Course, MoverKind, Plane};

use super::events::{record_mover_event, record_start};
use super::{height_of, sector_bounds};
use crate::context::TicContext;
use crate::physics::position::{Surroundings, check_position};
use crate::state::{Actor, Mover};

/// The radius of the widest monster.
const WIDEST_RADIUS: Fixed = Fixed::units(128);

#[derive(PartialEq)]
enum PlaneResult {
    Moved,
    Arrived,
    Blocked,
}

pub fn run_mover(ctx: &mut TicContext, index: usize) {
    let mover = &mut ctx.state.movers[index];
    if mover.finished || mover.is_in_stasis() {
        return;
    }
    let Mover { sector, rising, motion, cause, .. } = *mover;
    if mover.wait > 0 {
        mover.wait -= 1;
        if mover.wait == 0 {
            record_start(ctx, index, cause);
        }
        return;
    }
    let result = move_plane(ctx, index);
    let (mover, kind) = (&mut ctx.state.movers[index], motion.mover);
    if result == PlaneResult::Arrived {
        mover.finished = match motion.course {
            Course::OneWay => true,
            Course::AndBack => rising != motion.rising,
            Course::Perpetual | Course::Toggle => false,
        };
        mover.rising = !rising;
        mover.wait = if motion.course == Course::Toggle { Mover::STASIS } else { motion.wait };
        // A crusher never waits, and would record a stop at every stroke.
        if mover.finished || mover.wait > 0 {
            record_mover_event(ctx, sector, What::MoverStopped { mover: kind, rising }, cause);
        }
    } else if result == PlaneResult::Blocked
        && !motion.crushes
        && (kind == MoverKind::Lift && rising || kind == MoverKind::Door && motion.course != Course::OneWay)
    {
        mover.rising = !rising;
        let what = What::MoverReversed { mover: kind, rising: !rising, blocked: true };
        record_mover_event(ctx, sector, what, cause);
    }
}

/// A manual door that is used again reopens if it is closing, and otherwise starts to close.
pub fn reverse_door(ctx: &mut TicContext, index: usize, cause: EventId) {
    let door = &mut ctx.state.movers[index];
    (door.rising, door.wait, door.cause) = (door.is_closing(), 0, Some(cause));
    let what = What::MoverReversed { mover: door.motion.mover, rising: door.rising, blocked: false };
    let sector = door.sector;
    record_mover_event(ctx, sector, what, Some(cause));
}

fn move_plane(ctx: &mut TicContext, index: usize) -> PlaneResult {
    let Mover { sector, low, high, rising, motion, .. } = ctx.state.movers[index];
    let (kind, before) = (motion.mover, ctx.state.heights[sector.index()]);
    let low = if kind == MoverKind::Door { before.floor } else { low };
    let (from, goal) = (height_of(before, kind.plane()), if rising { high } else { low });
    let full_step = i64::from(from.0) + i64::from(motion.speed.0) * if rising { 1 } else { -1 };
    // Landing exactly on the goal is not yet arrival.
    let arrives = if rising { full_step > goal.0.into() } else { full_step < goal.0.into() };
    let to = if arrives { goal } else { Fixed(full_step as i32) };
    let after = match (kind, kind.plane()) {
        (MoverKind::Elevator, _) => Heights { floor: to, ceiling: before.ceiling + to - from },
        (_, Plane::Floor) => Heights { floor: to, ..before },
        (_, Plane::Ceiling) => Heights { ceiling: to, ..before },
    };
    let can_jam = match kind.plane() {
        Plane::Ceiling => !rising,
        Plane::Floor => rising || ctx.rules.sinking_floors_jam,
    };
    let keeps_crushing = motion.crushes && (!arrives || motion.course == Course::Toggle);
    let is_blocked = !change_sector(ctx, sector, after) && can_jam && !keeps_crushing;
    if is_blocked {
        change_sector(ctx, sector, before);
    }
    match (arrives, is_blocked) {
        (true, _) => PlaneResult::Arrived,
        (_, true) => PlaneResult::Blocked,
        _ => PlaneResult::Moved,
    }
}

/// `P_ChangeSector`: sets a sector's heights, and returns whether every shootable thing still fits.
fn change_sector(ctx: &mut TicContext, sector: SectorId, heights: Heights) -> bool {
    ctx.state.heights[sector.index()] = heights;
    ctx.state.look_cache.invalidate();
    let only_touching = ctx.rules.planes_check_touching_things;
    let mut bounds = sector_bounds(ctx.geometry(), sector);
    if only_touching {
        bounds = Bounds::around(bounds.min, WIDEST_RADIUS).union(Bounds::around(bounds.max, WIDEST_RADIUS));
    }
    let touches = |actor: &Actor| {
        ctx.data
            .sectors_touching(actor.bounds_at(actor.at), actor.sector, ctx.work)
            .any(|other| other == sector)
    };
    let affected = Surroundings::of(ctx).things_near(bounds).filter(|actor| !only_touching || touches(actor));
    let things: Vec<_> = affected.map(|actor| actor.id).collect();
    let mut all_fit = true;
    for thing in things {
        all_fit &= height_clip(ctx, thing);
    }
    all_fit
}

/// `P_ThingHeightClip`. Returns false if a shootable thing no longer fits.
fn height_clip(ctx: &mut TicContext, thing: ThingId) -> bool {
    let actor = &ctx.state.things[thing];
    let check = check_position(Surroundings::of(ctx), actor, actor.at);
    let actor = &mut ctx.state.things[thing];
    let was_on_floor = actor.z == actor.floor;
    check.apply_heights(actor);
    // A runner's own physics sets its height.
    if ctx.data.info[actor.kind].category != Category::Runner {
        actor.z = if was_on_floor { actor.floor } else { actor.z.min(actor.ceiling - actor.height) };
    }
    actor.ceiling - actor.floor >= actor.height || !actor.is(ActorFlag::Shootable)
}
