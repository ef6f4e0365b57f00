//! Starting movers (`EV_DoDoor`, `EV_DoPlat`, `EV_DoFloor` and the like).

use noisebox_events::Limit;
use noisebox_map::{Fixed, SectorId};
use noisebox_rules::{
    Change, Course, FRICTION_FLAG, GameOption, Goal, Model, Motion, MoverKind, NewType, PUSH_FLAG, Plane,
    SECRET_FLAG, Special,
};
use noisebox_scenario::limits;

use super::goals::{goal_height, numeric_model};
use super::height_of;
use crate::context::TicContext;
use crate::state::{LevelState, Mover, RandomCaller, SectorType, Surface};

pub const DOOR_SPEED: Fixed = Fixed::units(2);

/// The index of the mover that keeps a plane busy. Before Boom, a mover of either plane does.
pub fn active_mover(ctx: &TicContext, sector: SectorId, plane: Plane) -> Option<usize> {
    let state = &ctx.state.sectors[sector.index()];
    let any = || state.mover(Plane::Ceiling).or(state.mover(Plane::Floor));
    state.mover(plane).or_else(|| if ctx.rules.mover_per_plane { None } else { any() })
}

pub fn is_busy(ctx: &TicContext, sector: SectorId, plane: Plane) -> bool {
    active_mover(ctx, sector, plane).is_some()
}

fn is_free_for(ctx: &TicContext, sector: SectorId, kind: MoverKind) -> bool {
    !(is_busy(ctx, sector, kind.plane())
        || kind == MoverKind::Elevator && is_busy(ctx, sector, Plane::Ceiling))
}

/// Adds the mover that a line starts in a sector, unless that is busy. `front` is the sector before the line.
pub fn add_mover(
    ctx: &mut TicContext,
    sector: SectorId,
    mut motion: Motion,
    special: &Special,
    front: SectorId,
) {
    // Doom's manual doors do not look, so those that stay open start a second mover beside the first.
    let ignores_busy = special.tag.is_none()
        && ctx.rules.manual_doors_reverse
        && !special.is_generalized()
        && !special.is_parameterized;
    if !ignores_busy && !is_free_for(ctx, sector, motion.mover) {
        return;
    }
    let current = height_of(ctx.state.heights[sector.index()], motion.mover.plane());
    let mut goal = goal_height(ctx.geometry(), sector, motion, motion.goal);
    if motion.goal == Goal::FrontFloor {
        goal = ctx.state.heights[front.index()].floor;
    }
    if goal != current || !motion.offset_unless_level {
        goal += motion.offset;
    }
    if matches!(motion.goal, Goal::FrontFloor | Goal::Height) {
        motion.rising = goal > current;
    }
    if motion.mover == MoverKind::Lift && motion.course != Course::Toggle {
        goal = if motion.rising { goal.max(current) } else { goal.min(current) };
    }
    let surface =
        motion.change.and_then(|change| find_surface(ctx, sector, motion, goal, change, special, front));
    let Some(index) = force_mover(ctx, sector, motion, goal) else { return };
    match (motion.change, surface) {
        (Some(Change { on_arrival: false, .. }), Some(surface)) => {
            take_surface(ctx.state, sector, Plane::Floor, surface);
        }
        _ => ctx.state.movers[index].surface = surface,
    }
    if motion.mover == MoverKind::Lift {
        ctx.state.movers[index].tag = special.tag.unwrap_or(ctx.data.map[sector].tag);
    }
    if motion.mover == MoverKind::Lift && motion.course == Course::Perpetual {
        let high = goal_height(ctx.geometry(), sector, motion, Goal::Highest(Plane::Floor)).max(current);
        let caller = if special.is_generalized() {
            RandomCaller::GeneralizedLiftDirection
        } else {
            RandomCaller::LiftDirection
        };
        let lift = &mut ctx.state.movers[index];
        (lift.high, lift.rising) = (high, ctx.state.random.roll(caller) & 1 == 0);
    }
}

/// The flat and type that a mover's sector is to take.
fn find_surface(
    ctx: &TicContext,
    sector: SectorId,
    motion: Motion,
    goal: Fixed,
    change: Change,
    special: &Special,
    front: SectorId,
) -> Option<Surface> {
    let plane = motion.mover.plane();
    let searched = match motion.goal {
        Goal::Own(other) | Goal::Lowest(other) | Goal::Highest(other) => other,
        _ => plane,
    };
    let model = match change.model {
        Model::Trigger => front,
        Model::FirstNeighbour => ctx.geometry().neighbours(sector).next()?,
        // Without a model, Doom's own types put back what the sector began with.
        Model::Numeric => numeric_model(ctx.geometry(), sector, searched, goal)
            .or((!special.is_generalized()).then_some(sector))?,
    };
    Some(surface_of(ctx.state, model, plane, change.new_type))
}

fn surface_of(state: &LevelState, model: SectorId, plane: Plane, new_type: NewType) -> Surface {
    let model = &state.sectors[model.index()];
    let sector_type = match new_type {
        NewType::Kept => None,
        NewType::Zero => Some(SectorType::default()),
        NewType::Copied => Some(model.sector_type),
    };
    Surface { flat_of: model.flats_of[plane as usize], sector_type }
}

pub(super) fn take_surface(state: &mut LevelState, sector: SectorId, plane: Plane, surface: Surface) {
    let sector = &mut state.sectors[sector.index()];
    sector.flats_of[plane as usize] = surface.flat_of;
    sector.sector_type = surface.sector_type.unwrap_or(sector.sector_type);
}

/// Boom: gives a floor its model's flat and type at once.
pub fn change_floor(ctx: &mut TicContext, sector: SectorId, model: Model, front: SectorId) {
    let model = match model {
        Model::Trigger => Some(front),
        _ => numeric_model(ctx.geometry(), sector, Plane::Floor, ctx.state.heights[sector.index()].floor),
    };
    if let Some(model) = model {
        take_surface(
            ctx.state,
            sector,
            Plane::Floor,
            surface_of(ctx.state, model, Plane::Floor, NewType::Copied),
        );
    }
}

/// Adds a mover toward a height unless the sector is busy, and returns its index.
pub fn add_mover_to(ctx: &mut TicContext, sector: SectorId, motion: Motion, goal: Fixed) -> Option<usize> {
    if is_free_for(ctx, sector, motion.mover) { force_mover(ctx, sector, motion, goal) } else { None }
}

/// Adds a mover toward a height even if the sector is busy; `None` if there are too many.
pub fn force_mover(ctx: &mut TicContext, sector: SectorId, motion: Motion, goal: Fixed) -> Option<usize> {
    if ctx.state.movers.len() >= limits::MAX_MOVERS {
        ctx.report_limit(Limit::Movers);
        return None;
    }
    let current = height_of(ctx.state.heights[sector.index()], motion.mover.plane());
    let mut mover = Mover { tag: ctx.data.map[sector].tag, ..Mover::new(sector, motion, current, goal) };
    if motion.mover == MoverKind::Door && !motion.rising && motion.course == Course::OneWay {
        mover.high =
            goal_height(ctx.geometry(), sector, motion, Goal::Lowest(Plane::Ceiling)) - Fixed::units(4);
    }
    mover.yields |= !ctx.rules.has(GameOption::CompFloors) && motion.mover.plane() == Plane::Floor;
    Some(ctx.state.add_mover(mover))
}

/// Adds the door that a sector's type closes after 30 seconds or opens after five minutes.
pub fn spawn_timed_door(ctx: &mut TicContext, sector: SectorId, opens: bool) {
    let motion = Motion::door(true, DOOR_SPEED).then(Course::AndBack, if opens { 150 } else { 0 });
    // The closing door has no proper top: if it is blocked, it heads for height 0 and waits there for ever.
    let top = if opens {
        goal_height(ctx.geometry(), sector, motion, motion.goal) + motion.offset
    } else {
        Fixed::ZERO
    };
    let Some(index) = force_mover(ctx, sector, motion, top) else { return };
    let door = &mut ctx.state.movers[index];
    (door.rising, door.is_early, door.wait) = (opens, opens, if opens { 5 * 60 * 35 } else { 30 * 35 });
    ctx.state.sectors[sector.index()].sector_type.special &= SECRET_FLAG | FRICTION_FLAG | PUSH_FLAG;
}
