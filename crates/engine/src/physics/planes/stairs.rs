//! The lines that move a sector's neighbours too: stairs and donuts.

use noisebox_map::{Fixed, SectorId};
use noisebox_rules::{Course, Engine, GameOption, Goal, Motion, Plane, Stairs};

use super::starting::{add_mover_to, force_mover, is_busy};
use crate::context::TicContext;
use crate::state::{SectorType, Stride, Surface};

/// `EV_DoDonut`: the pillar, and the ring beyond its first line, both move to the floor outside the ring.
pub fn add_donut(ctx: &mut TicContext, pillar: SectorId, pillar_speed: Fixed, ring_speed: Fixed) {
    let (data, geometry, is_old) = (ctx.data, ctx.geometry(), ctx.rules.has(GameOption::CompFloors));
    let ring = data.space.lines_of(pillar).first().and_then(|&line| geometry.neighbour(pillar, line));
    let is_free = |ring| !is_busy(ctx, pillar, Plane::Floor) && (is_old || !is_busy(ctx, ring, Plane::Floor));
    let Some(ring) = ring.filter(|&ring| is_free(ring)) else { return };
    // Doom takes a one-sided line too, and then moves nothing.
    let mut backs = geometry.lines_of(ring).iter().map(|&line| data.line(line).back);
    let accepts_walls = ctx.rules.has_state_tables() && ctx.rules.has(GameOption::CompModel);
    let Some(outside) =
        backs.find(|&back| back != Some(pillar) && (accepts_walls || back.is_some())).flatten()
    else {
        return;
    };
    let (floor, flat_of) =
        (geometry.heights_of(outside).floor, ctx.state.sectors[outside.index()].flats_of[0]);
    let motion = |rising, speed| Motion::floor(rising, Goal::Own(Plane::Floor), 0, speed);
    if let Some(index) = force_mover(ctx, ring, motion(true, ring_speed), floor) {
        ctx.state.movers[index].surface = Some(Surface { flat_of, sector_type: Some(SectorType::default()) });
        force_mover(ctx, pillar, motion(false, pillar_speed), floor);
    }
}

/// `EV_BuildStairs`: a flight from each of the tagged sectors, which are ascending. Boom's generalized stairs,
/// and ZDoom's, have none of Doom's faults.
pub fn add_stairs(ctx: &mut TicContext, tagged: &[SectorId], stairs: Stairs, is_generalized: bool) {
    let mut next = 0;
    while let Some(&first) = tagged.get(next) {
        next += 1;
        let last = add_flight(ctx, first, stairs, is_generalized);
        // Doom resumes its search for tagged sectors above the last step, wherever that is.
        if let Some(last) = last.filter(|_| ctx.rules.has(GameOption::CompStairs) && !is_generalized) {
            next = tagged.partition_point(|&sector| sector <= last);
        }
    }
}

/// Each step is behind the first line that faces the one before. Returns the last, if there was a first.
fn add_flight(
    ctx: &mut TicContext,
    first: SectorId,
    stairs: Stairs,
    is_generalized: bool,
) -> Option<SectorId> {
    let (data, rules, Stairs { step, speed, any_flat, pause, reset, .. }) = (ctx.data, ctx.rules, stairs);
    let is_free = |ctx: &TicContext, sector: SectorId| {
        let is_building =
            |flight| ctx.work.scan(&ctx.state.movers).iter().any(|m| m.flight == flight && !m.finished);
        let flight = ctx.state.sectors[sector.index()].flight.filter(|_| is_generalized);
        !is_busy(ctx, sector, Plane::Floor) && (flight.is_none() || !is_building(flight))
    };
    if !is_free(ctx, first) {
        return None;
    }
    // Doom never set whether its stairs crush, so they hurt a thing but are held back by it.
    let crushes = !is_generalized && rules.has_state_tables() && (!rules.is_boom() || speed > Fixed::ONE);
    let motion = Motion {
        crushes,
        yields: true,
        ..Motion::floor(step > Fixed::ZERO, Goal::Own(Plane::Floor), 0, speed)
    };
    let motion = motion.then(if reset == 0 { Course::OneWay } else { Course::AndBack }, 0);
    let stride = (pause > 0).then(|| Stride {
        moving: step.abs().over(speed).floor() as u32,
        resting: pause.into(),
        moved: 0,
    });
    ctx.state.sectors[first.index()].has_lost_tag |= rules.stairs_lose_tag;
    let counts_busy = !is_generalized && (rules.has(GameOption::CompStairs) || rules.engine == Engine::Mbf);
    let flight = is_generalized.then_some(ctx.state.flight_count);
    ctx.state.flight_count = ctx.state.flight_count.wrapping_add(1);
    let (mut sector, mut floor) = (first, ctx.state.heights[first.index()].floor + step);
    loop {
        let index = add_mover_to(ctx, sector, motion, floor)?;
        let mover = &mut ctx.state.movers[index];
        (mover.flight, mover.reset, mover.stride) = (flight, reset.into(), stride);
        let state = &mut ctx.state.sectors[sector.index()];
        state.flight = flight.or(state.flight);
        let flat = |sector: SectorId| &data.map[ctx.state.sectors[sector.index()].flats_of[0]].floor_flat;
        let lines = ctx.geometry().lines_of(sector).iter().map(|&line| data.line(line));
        let facing = lines.filter(|line| line.front == sector);
        let behind = facing.filter_map(|line| if is_generalized { line.back } else { line.two_sided_back() });
        let next =
            behind.filter(|&next| any_flat || flat(next).eq_ignore_ascii_case(flat(first))).find(|&next| {
                let is_free = is_free(ctx, next);
                floor += if is_free || counts_busy { step } else { Fixed::ZERO };
                is_free
            });
        let Some(next) = next else { return Some(sector) };
        sector = next;
    }
}
