//! One tic of a mover (`T_MovePlane` and its callers).

use noisebox_events::{EventId, What};
use noisebox_map::{Fixed, Heights, SectorId};
use noisebox_rules::{Course, GameOption, MoverKind, Plane};

use super::crushing::change_sector;
use super::events::{record_mover_event, record_start, record_stop};
use super::height_of;
use super::starting::take_surface;
use crate::context::TicContext;
use crate::physics::lights::light_with_door;
use crate::state::{LevelState, Mover};

/// The speed of a slow crusher that has met a thing.
const CRUSHING_SPEED: Fixed = Fixed(1 << 13);

#[derive(Clone, Copy, PartialEq)]
enum PlaneResult {
    Moved,
    Arrived,
    Blocked,
}

pub fn run_mover(ctx: &mut TicContext, index: usize) {
    let mover = &mut ctx.state.movers[index];
    if mover.reset == 1 && !mover.finished {
        (mover.rising, mover.wait, mover.stride) = (!mover.motion.rising, 0, None);
        let cause = mover.cause;
        record_start(ctx, index, cause);
    }
    let mover = &mut ctx.state.movers[index];
    mover.reset = mover.reset.saturating_sub(1);
    if mover.finished || mover.is_stopped || mover.wait == Mover::ENDLESS {
        return;
    }
    let Mover { sector, rising, motion, cause, .. } = *mover;
    if mover.wait > 0 {
        mover.wait -= 1;
        if mover.wait == 0 {
            mover.is_early = false;
            if motion.mover == MoverKind::Lift {
                mover.rising = ctx.state.heights[sector.index()].floor == mover.low;
            }
            record_start(ctx, index, cause);
        }
        return;
    }
    let result = step(ctx, index);
    follow_door_with_light(ctx, index, result);
    let mover = &mut ctx.state.movers[index];
    let turns_back = match motion.mover {
        MoverKind::Lift => rising,
        MoverKind::Door => motion.rising || motion.course != Course::OneWay,
        _ => false,
    };
    match result {
        PlaneResult::Arrived => arrive(ctx, index),
        PlaneResult::Blocked if turns_back => {
            mover.rising = !rising;
            let what = What::MoverReversed { mover: motion.mover, rising: !rising, blocked: true };
            record_mover_event(ctx, sector, what, cause);
        }
        PlaneResult::Blocked if motion.slows => mover.speed = CRUSHING_SPEED,
        _ => {
            if let Some(stride) = &mut mover.stride {
                stride.moved += 1;
                mover.wait = if stride.moved.is_multiple_of(stride.moving) { stride.resting } else { 0 };
            }
        }
    }
}

fn arrive(ctx: &mut TicContext, index: usize) {
    let (mover, rules) = (&mut ctx.state.movers[index], ctx.rules);
    let Mover { rising, motion, surface, sector, .. } = *mover;
    let (is_outward, is_lift) = (rising == motion.rising, motion.mover == MoverKind::Lift);
    let finishes = match motion.course {
        _ if mover.is_early => return,
        // A door that was turned round arrives where it has no next step, and stays busy there.
        Course::OneWay if !is_outward && !is_lift => return,
        Course::OneWay if !is_outward => !rules.has(GameOption::CompFloors),
        Course::OneWay => !(is_lift && rules.raised_lifts_stay_busy),
        Course::AndBack => !is_outward,
        Course::Perpetual | Course::Toggle => false,
    };
    let is_crusher = motion.mover == MoverKind::Ceiling && !finishes;
    (mover.rising, mover.speed, mover.is_stopped) = (
        !rising,
        if is_outward { motion.return_speed } else { motion.speed },
        motion.course == Course::Toggle,
    );
    if !is_crusher && !mover.is_stopped {
        mover.wait = if motion.wait == 0 { Mover::ENDLESS } else { motion.wait };
    }
    if finishes {
        surface
            .into_iter()
            .for_each(|surface| take_surface(ctx.state, sector, motion.mover.plane(), surface));
        finish_mover(ctx.state, index);
    }
    // A crusher never waits, and would record a stop at every stroke.
    if !is_crusher {
        record_stop(ctx, index, rising);
    }
}

/// Ends a mover. Its planes are free at once, even if a second mover is at work on them.
pub fn finish_mover(state: &mut LevelState, index: usize) {
    let mover = &mut state.movers[index];
    mover.finished = true;
    for plane in mover.motion.mover.planes() {
        state.sectors[mover.sector.index()].movers[plane as usize] = None;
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

/// Boom switches a door's lights when it arrives, and MBF fades them all the way.
fn follow_door_with_light(ctx: &mut TicContext, index: usize, result: PlaneResult) {
    let Mover { sector, high, rising, light_tag, .. } = ctx.state.movers[index];
    let Heights { floor, ceiling } = ctx.state.heights[sector.index()];
    if light_tag == 0 || high == floor {
        return;
    }
    if ctx.rules.is_mbf() {
        light_with_door(ctx, light_tag, (ceiling - floor).over(high - floor));
    } else if result == PlaneResult::Arrived {
        light_with_door(ctx, light_tag, Fixed::units(rising.into()));
    }
}

fn step(ctx: &mut TicContext, index: usize) -> PlaneResult {
    let Mover { sector, low, high, rising, motion, .. } = ctx.state.movers[index];
    let heights = ctx.state.heights[sector.index()];
    let goal = match motion.mover {
        _ if rising => high,
        MoverKind::Door => heights.floor,
        _ => low,
    };
    if motion.mover != MoverKind::Elevator {
        return move_plane(ctx, index, motion.mover.plane(), goal);
    }
    // The plane that closes in on things moves first, and the other only if that could.
    let mut planes = [(Plane::Floor, goal), (Plane::Ceiling, goal + heights.ceiling - heights.floor)];
    if !rising {
        planes.reverse();
    }
    let result = move_plane(ctx, index, planes[0].0, planes[0].1);
    if result != PlaneResult::Blocked {
        move_plane(ctx, index, planes[1].0, planes[1].1);
    }
    result
}

fn move_plane(ctx: &mut TicContext, index: usize, plane: Plane, goal: Fixed) -> PlaneResult {
    let Mover { sector, rising, speed, motion, yields, cause, .. } = ctx.state.movers[index];
    let (before, is_old) = (ctx.state.heights[sector.index()], ctx.rules.has(GameOption::CompFloors));
    let (closes_in, is_toggle) = (rising == (plane == Plane::Floor), motion.course == Course::Toggle);
    let goal = match plane {
        _ if is_old || !closes_in || is_toggle => goal,
        Plane::Floor => goal.min(before.ceiling),
        Plane::Ceiling => goal.max(before.floor),
    };
    let from = height_of(before, plane);
    let full_step = if rising { from + speed } else { from - speed };
    // Landing exactly on the goal is not yet arrival.
    let arrives = is_toggle || if rising { full_step > goal } else { full_step < goal };
    // A floor hurts whichever way it goes, a ceiling only on its way down, and a toggle only on its way back.
    let crushes = motion.crushes && (motion.mover == MoverKind::Floor || closes_in != is_toggle);
    let damage = if crushes { motion.damage.into() } else { 0 };
    let all_fit = set_height(ctx, sector, plane, if arrives { goal } else { full_step }, damage, cause)
        || !closes_in && ctx.rules.opening_planes_ignore_things;
    let is_blocked = !all_fit && (closes_in || is_old && plane == Plane::Floor);
    if if arrives { !all_fit } else { is_blocked && (yields || !crushes) } {
        set_height(ctx, sector, plane, from, damage, cause);
    }
    match (arrives, is_blocked) {
        (true, _) => PlaneResult::Arrived,
        (_, true) => PlaneResult::Blocked,
        _ => PlaneResult::Moved,
    }
}

fn set_height(
    ctx: &mut TicContext,
    sector: SectorId,
    plane: Plane,
    height: Fixed,
    damage: i32,
    cause: Option<EventId>,
) -> bool {
    let heights = &mut ctx.state.heights[sector.index()];
    *(if plane == Plane::Floor { &mut heights.floor } else { &mut heights.ceiling }) = height;
    ctx.state.look_cache.invalidate();
    change_sector(ctx, sector, damage, cause)
}
