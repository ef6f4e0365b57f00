//! Starting movers (`EV_DoDoor`, `EV_DoPlat`, `EV_DoFloor` and the like).

use noisebox_events::Limit;
use noisebox_map::{Fixed, LineId, SectorId};
use noisebox_rules::{Course, Effect, Goal, Motion, MoverKind, Plane, SectorEffect};
use noisebox_scenario::limits;

use super::height_of;
use crate::context::TicContext;
use crate::geometry::Geometry;
use crate::state::{Mover, RandomCaller};

pub const DOOR_SPEED: Fixed = Fixed::units(2);

/// The index of the mover that keeps a plane busy.
pub fn active_mover(ctx: &TicContext, sector: SectorId, plane: Plane) -> Option<usize> {
    ctx.work.scan(&ctx.state.movers).iter().position(|mover| {
        let kind = mover.motion.mover;
        mover.sector == sector
            && !mover.finished
            && (!ctx.rules.mover_per_plane || kind.plane() == plane || kind == MoverKind::Elevator)
    })
}

/// Adds the movers that a line's effect starts from one sector.
pub fn add_movers(ctx: &mut TicContext, sector: SectorId, effect: Effect, line: LineId) {
    match effect {
        Effect::Move(motion) if motion.goal == Goal::FrontFloor => {
            let floor = ctx.state.heights[ctx.data.line(line).front.index()].floor;
            let rising = floor > ctx.state.heights[sector.index()].floor;
            add_mover_to(ctx, sector, Motion { rising, ..motion }, floor);
        }
        Effect::Move(motion) => add_mover(ctx, sector, motion),
        Effect::Widen => {
            add_mover(ctx, sector, Motion::ceiling(true, Goal::Highest(Plane::Ceiling), 0, Fixed::ONE));
            add_mover(ctx, sector, Motion::floor(false, Goal::Lowest(Plane::Floor), 0, Fixed::ONE));
        }
        Effect::Donut => add_donut(ctx, sector),
        Effect::Stairs { step, speed, any_flat } => add_stairs(ctx, sector, step, speed, any_flat),
        _ => {}
    }
}

/// `EV_DoDonut`: the pillar and the ring beyond its first line both move to the floor outside the ring.
fn add_donut(ctx: &mut TicContext, pillar: SectorId) {
    let (data, geometry) = (ctx.data, ctx.geometry());
    let Some(ring) = data.space.lines_of(pillar).first().and_then(|&line| geometry.neighbour(pillar, line))
    else {
        return;
    };
    let mut backs = geometry.lines_of(ring).iter().filter_map(|&line| data.line(line).two_sided_back());
    let Some(outside) = backs.find(|&back| back != pillar) else { return };
    let floor = geometry.heights_of(outside).floor;
    let half_speed = |rising| Motion::floor(rising, Goal::Own(Plane::Floor), 0, Fixed::ONE >> 1);
    if add_mover_to(ctx, pillar, half_speed(false), floor) {
        add_mover_to(ctx, ring, half_speed(true), floor);
    }
}

/// `EV_BuildStairs`: each stair is behind the first line that faces the one before.
fn add_stairs(ctx: &mut TicContext, first: SectorId, step: Fixed, speed: Fixed, any_flat: bool) {
    let (data, motion) = (ctx.data, Motion::floor(step > Fixed::ZERO, Goal::Own(Plane::Floor), 0, speed));
    let (mut stair, mut floor) = (Some(first), ctx.state.heights[first.index()].floor + step);
    while let Some(sector) = stair.filter(|&sector| add_mover_to(ctx, sector, motion, floor)) {
        let lines = ctx.geometry().lines_of(sector).iter().map(|&line| data.line(line));
        let mut behind = lines.filter(|line| line.front == sector).filter_map(|line| line.two_sided_back());
        stair = behind.find(|&next| {
            (any_flat || data.map[next].floor_flat == data.map[first].floor_flat)
                && active_mover(ctx, next, Plane::Floor).is_none()
        });
        floor += step;
    }
}

/// The height that a goal stands for, without the motion's offset.
pub fn goal_height(geometry: Geometry, sector: SectorId, motion: Motion, goal: Goal) -> Fixed {
    let own = geometry.heights_of(sector);
    let current = height_of(own, motion.mover.plane());
    let neighbours = |plane| {
        let sectors = geometry.lines_of(sector).iter().filter_map(|&line| geometry.neighbour(sector, line));
        sectors.map(move |other| height_of(geometry.heights_of(other), plane))
    };
    let found = match goal {
        Goal::Lowest(Plane::Floor) => neighbours(Plane::Floor).chain([own.floor]).min(),
        // A rising floor stops at its own ceiling.
        Goal::Lowest(plane) if motion.mover == MoverKind::Floor => {
            neighbours(plane).chain([own.ceiling]).min()
        }
        Goal::Lowest(plane) => neighbours(plane).min(),
        Goal::Highest(plane) => neighbours(plane).max(),
        Goal::Next(plane) if motion.rising => neighbours(plane).filter(|&height| height > current).min(),
        Goal::Next(plane) => neighbours(plane).filter(|&height| height < current).max(),
        Goal::Own(plane) => Some(height_of(own, plane)),
        Goal::FrontFloor => None,
    };
    found.unwrap_or(current)
}

/// Adds a mover toward the motion's own goal, unless the sector is busy.
fn add_mover(ctx: &mut TicContext, sector: SectorId, motion: Motion) {
    let current = height_of(ctx.state.heights[sector.index()], motion.mover.plane());
    let mut goal = goal_height(ctx.geometry(), sector, motion, motion.goal);
    // "8 above the highest floor" does not move a floor that is already level with it.
    if goal != current || motion.goal != Goal::Highest(Plane::Floor) {
        goal += motion.offset;
    }
    if motion.mover == MoverKind::Lift {
        goal = if motion.rising { goal.max(current) } else { goal.min(current) };
    }
    if motion.course == Course::Toggle
        && let Some(index) = active_mover(ctx, sector, Plane::Floor)
        && ctx.state.movers[index].is_in_stasis()
    {
        let resumed = Mover { wait: 0, ..ctx.state.movers[index] };
        ctx.state.movers[index].finished = true;
        ctx.state.add_mover(resumed);
    } else {
        add_mover_to(ctx, sector, motion, goal);
    }
}

/// Adds a mover toward a height unless the sector is busy, and returns whether it did.
pub fn add_mover_to(ctx: &mut TicContext, sector: SectorId, motion: Motion, goal: Fixed) -> bool {
    let needs_ceiling = motion.mover == MoverKind::Elevator;
    if !has_room_for_mover(ctx)
        || active_mover(ctx, sector, motion.mover.plane()).is_some()
        || needs_ceiling && active_mover(ctx, sector, Plane::Ceiling).is_some()
    {
        return false;
    }
    let current = height_of(ctx.state.heights[sector.index()], motion.mover.plane());
    let mut mover = Mover::new(sector, motion, current, goal);
    if motion.mover == MoverKind::Lift && motion.course == Course::Perpetual {
        mover.high = goal_height(ctx.geometry(), sector, motion, Goal::Highest(Plane::Floor)).max(current);
        mover.rising = ctx.state.random.roll(RandomCaller::Plats) & 1 == 0;
    } else if motion.mover == MoverKind::Door && !motion.rising && motion.course == Course::OneWay {
        mover.high =
            goal_height(ctx.geometry(), sector, motion, Goal::Lowest(Plane::Ceiling)) - Fixed::units(4);
    }
    ctx.state.add_mover(mover);
    true
}

/// Reports the limit if there is no room.
fn has_room_for_mover(ctx: &mut TicContext) -> bool {
    let has_room = ctx.state.movers.len() < limits::MAX_MOVERS;
    if !has_room {
        ctx.report_limit(Limit::Movers);
    }
    has_room
}

/// Adds the doors that sector types start on a timer.
pub fn spawn_timed_doors(ctx: &mut TicContext) {
    for sector in ctx.data.map.sector_ids() {
        let (rising, wait) = match ctx.data.sector_effects[sector.index()] {
            Some(SectorEffect::DoorClosesAfter30Seconds) => (false, 30 * 35),
            Some(SectorEffect::DoorOpensAfter5Minutes) => (true, 5 * 60 * 35),
            _ => continue,
        };
        if !has_room_for_mover(ctx) {
            return;
        }
        let motion = Motion::door(true, DOOR_SPEED).then(Course::AndBack, 150);
        let top = goal_height(ctx.geometry(), sector, motion, motion.goal) + motion.offset;
        let door = Mover::new(sector, motion, ctx.state.heights[sector.index()].floor, top);
        ctx.state.add_mover(Mover { rising, wait, ..door });
    }
}
