//! Moving a thing to a point.

use noisebox_map::{Fixed, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Engine, GameOption, MissileImpacts};

use super::lines::{bump_lines, cross_lines};
use super::position::check_position;
use super::targets::target_position;
use crate::context::TicContext;
use crate::geometry::Place;
use crate::state::{Contact, LevelState, Obstacle};

/// What moves a thing. Some games let momentum take it off a ledge that it would not step off.
#[derive(Clone, Copy, PartialEq)]
pub enum MoveKind {
    Momentum,
    Step,
    /// MBF: a dog follows its master down.
    Jump,
}

const HIGHEST_JUMP: Fixed = Fixed::units(128);
const HIGHEST_BOUNCER_STEP: Fixed = Fixed::units(16);

/// `P_TryMove`: only the destination is tested, never the path. The level's check says what a failure met.
pub fn try_move(ctx: &mut TicContext, thing: ThingId, to: Point, kind: MoveKind) -> bool {
    (ctx.state.check.has_headroom, ctx.state.check.fell_down) = (false, false);
    let is_clear = check_position(ctx, thing, to);
    let misfit =
        (is_clear && !ctx.state.things[thing].is(ActorFlag::NoClip)).then(|| check_fit(ctx, thing, kind));
    ctx.state.check.has_headroom |= misfit.is_some_and(|misfit| misfit != Some(Obstacle::LowOpening));
    if is_clear {
        ctx.state.check.obstacle = misfit.flatten();
    }
    if ctx.rules.bumping_activates_lines || ctx.rules.missile_impacts == MissileImpacts::PlayersShootAll {
        push_and_bump(ctx, thing);
    }
    match misfit.flatten() {
        _ if !is_clear => return false,
        Some(Obstacle::Ledge) => return false,
        Some(_) => return is_excused(ctx, thing),
        None => {}
    }
    let from = ctx.state.things[thing].at;
    finish_move(ctx, thing, to);
    cross_lines(ctx, thing, from);
    true
}

/// Heretic and Hexen: a blocked thing pushes what it met, and may set off the lines that it met.
fn push_and_bump(ctx: &mut TicContext, thing: ThingId) {
    let actor = &ctx.state.things[thing];
    if let Some(other) = ctx.state.check.blocking_thing()
        && ctx.state.things[other].is(ActorFlag::Pushable)
        && !actor.is(ActorFlag::Missile)
    {
        let push = actor.momentum >> 2;
        ctx.state.things[other].momentum += push;
    }
    if ctx.state.check.obstacle.is_some() || !ctx.rules.bumping_activates_lines {
        let check = ctx.state.check.clone();
        bump_lines(ctx, thing, &check);
        ctx.state.check = check;
    }
}

/// MBF: a player who does not fit is told that it moved, if it already touches the lines in its way.
fn is_excused(ctx: &TicContext, thing: ThingId) -> bool {
    let (check, actor) = (&ctx.state.check, &ctx.state.things[thing]);
    let mut lines = [check.ceiling_line, check.floor_line].into_iter().flatten();
    check.may_unstick && lines.all(|line| ctx.data.line(line).touches(actor.bounds_at(actor.at)))
}

/// Whether the floor and ceiling that were found keep a thing out.
fn check_fit(ctx: &mut TicContext, thing: ThingId, kind: MoveKind) -> Option<Obstacle> {
    let (rules, actor, check) = (ctx.rules, &ctx.state.things[thing], &ctx.state.check);
    let highest_step = match (actor.is(ActorFlag::Missile), actor.is(ActorFlag::NoBlood)) {
        (true, _) => rules.step_up.missile,
        (_, true) => rules.step_up.bloodless,
        _ => rules.step_up.normal,
    };
    let (rise, speed) = (check.floor - actor.z, actor.momentum);
    if check.ceiling - check.floor < actor.height {
        return Some(Obstacle::LowOpening);
    }
    if (check.ceiling - actor.z < actor.height || rise > highest_step) && !actor.is(ActorFlag::Teleporting) {
        return Some(Obstacle::WrongHeight);
    }
    let is_stuck_below = actor.tipping && rise > speed.x.times(speed.x) + speed.y.times(speed.y)
        || actor.is(ActorFlag::Bounces)
            && actor.flags.is_disjoint(ActorFlag::Missile | ActorFlag::NoGravity)
            && rise > HIGHEST_BOUNCER_STEP
            && !actor.is_sentient(ctx.type_of(thing));
    let minds_ledges = actor.flags.is_disjoint(ActorFlag::Dropoff | ActorFlag::Floats);
    (minds_ledges && stops_at_ledge(ctx, thing, kind) || is_stuck_below).then_some(Obstacle::Ledge)
}

fn stops_at_ledge(ctx: &mut TicContext, thing: ThingId, kind: MoveKind) -> bool {
    let (rules, actor, check) = (ctx.rules, &ctx.state.things[thing], &ctx.state.check);
    let (drop, most) = (check.floor - check.dropoff, rules.drop_off);
    if rules.has(GameOption::CompLedgeBlock) && !(rules.is_mbf21() && actor.animation.is_carried) {
        return drop > most;
    }
    if rules.has(GameOption::CompDropoff) {
        return drop > most && (kind == MoveKind::Step || rules.engine == Engine::Mbf);
    }
    let is_target_below =
        || actor.target.is_some_and(|target| target_position(ctx, target).z <= check.dropoff);
    if kind == MoveKind::Momentum || kind == MoveKind::Jump && drop <= HIGHEST_JUMP && is_target_below() {
        ctx.state.check.fell_down = !actor.is(ActorFlag::NoGravity) && actor.z - check.floor > most;
        false
    } else if rules.has(GameOption::Monkeys) {
        actor.floor - check.floor > most || actor.dropoff - check.dropoff > most
    } else {
        drop > most
    }
}

/// Puts a thing at a point, with the heights of the level's check. It sets off no lines.
pub fn finish_move(ctx: &mut TicContext, thing: ThingId, to: Point) {
    let check = &ctx.state.check;
    let is_checked = check.located.0 == to;
    let place = if is_checked { check.located.1 } else { ctx.geometry().locate(to) };
    let is_clear_of_lines = is_checked && check.is_clear_of_lines && (check.mover, check.at) == (thing, to);
    ctx.state.check.apply_heights(&mut ctx.state.things[thing]);
    link(ctx, thing, to, place, is_clear_of_lines);
}

/// Puts a thing on the floor at a point with no test, taking its floor and ceiling from that sector alone.
pub fn put_on_floor(ctx: &mut TicContext, thing: ThingId, at: Point) {
    set_position(ctx, thing, at);
    let actor = &mut ctx.state.things[thing];
    let heights = ctx.state.heights[actor.sector.index()];
    (actor.z, actor.floor, actor.dropoff) = (heights.floor, heights.floor, heights.floor);
    actor.ceiling = heights.ceiling;
}

/// `P_UnsetThingPosition` and `P_SetThingPosition`. The thing keeps its height, floor and ceiling.
pub fn set_position(ctx: &mut TicContext, thing: ThingId, at: Point) {
    let place = ctx.geometry().locate(at);
    link(ctx, thing, at, place, false);
}

fn link(ctx: &mut TicContext, thing: ThingId, at: Point, place: Place, is_clear_of_lines: bool) {
    let (data, things) = (ctx.data, &mut ctx.state.things);
    things.unlink(thing);
    let actor = &mut things[thing];
    (actor.at, actor.sector, actor.subsector) = (at, place.sector, place.subsector);
    let is_in_blockmap = !actor.is(ActorFlag::NoBlockmap) && !actor.removed;
    // A runner is carried by nothing, but must still be found by a plane that moves.
    let is_in_sectors = !actor.is(ActorFlag::NoSector) || !actor.is_on_tables && is_in_blockmap;
    if is_in_blockmap {
        let cell = data.blockmap().cell_of(at);
        things.link(thing, (data.is_drawn || data.has_cell(cell)).then_some(cell));
    }
    if is_in_sectors && ctx.rules.is_boom() {
        let check = &mut ctx.state.check;
        (check.at, check.bounds) = (at, ctx.state.things[thing].bounds_at(at));
        if !ctx.rules.is_mbf21() {
            check.mover = thing;
        }
    }
    let planes_use_contacts = ctx.rules.is_boom() || ctx.rules.zdoom_specials;
    if is_in_sectors && (is_in_blockmap && planes_use_contacts || !data.carriers.all.is_empty()) {
        update_contacts(ctx, thing, is_clear_of_lines);
    }
    ctx.state.invalidate_looks_after_move(thing);
}

/// Boom's `P_CreateSecNodeList`: a contact that goes on keeps its age.
fn update_contacts(ctx: &mut TicContext, thing: ThingId, is_clear_of_lines: bool) {
    let LevelState { things, contact_count, .. } = &mut *ctx.state;
    let actor = &mut things[thing];
    let mut touched = smallvec::SmallVec::<[SectorId; 8]>::new();
    if !is_clear_of_lines {
        let bounds = actor.bounds_at(actor.at);
        for line in ctx.data.lines_near(bounds, ctx.work).map(|line| ctx.data.line(line)) {
            if line.touches(bounds) {
                touched.extend([line.front].into_iter().chain(line.back));
            }
        }
    }
    touched.push(actor.sector);
    if !ctx.work.spend(touched.len().saturating_mul(touched.len() / 2 + actor.contacts.len())) {
        return;
    }
    actor.contacts.retain(|contact| touched.contains(&contact.sector));
    for sector in touched {
        if !actor.contacts.iter().any(|contact| contact.sector == sector) {
            *contact_count = contact_count.wrapping_add(1);
            actor.contacts.push(Contact { sector, order: *contact_count });
        }
    }
}
