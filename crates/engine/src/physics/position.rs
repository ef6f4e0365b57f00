//! Whether a thing fits at a point.

use noisebox_map::{Bounds, Fixed, LineFlag, LineId, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Rules};

use super::cells::{cells_around, each_thing_in};
use crate::context::TicContext;
use crate::data::LineData;
use crate::geometry::Geometry;
use crate::state::{Actor, LevelState, Obstacle, PositionCheck, Target};

/// Doom's hit list holds 8 lines. The next four overwrite the box with their addresses, which follow from this.
const LINES_ADDRESS: i32 = 0x01c0_9c98;
const LINE_SIZE: i32 = 62;

/// `P_CheckPosition`. It fills the level's [`PositionCheck`], and has the effects of meeting things: a missile
/// hurts, and a player picks up.
pub fn check_position(ctx: &mut TicContext, thing: ThingId, at: Point) -> bool {
    let LevelState { check, things, heights, changed_flags, player, .. } = &mut *ctx.state;
    let actor = &things[thing];
    check.begin(Geometry { data: ctx.data, heights, changed_flags, work: ctx.work }, actor, at);
    check.may_unstick = ctx.rules.frees_stuck_players && player.id == Some(thing);
    if actor.is(ActorFlag::NoClip) {
        return true;
    }
    let cells = cells_around(ctx.data, check.bounds);
    each_thing_in(ctx, cells, passes_thing) && passes_lines(ctx)
}

/// The heights and special lines under a thing's box, ignoring every obstacle.
pub fn check_heights(ctx: &mut TicContext, thing: ThingId, at: Point) {
    let LevelState { check, things, heights, changed_flags, .. } = &mut *ctx.state;
    let geometry = Geometry { data: ctx.data, heights, changed_flags, work: ctx.work };
    check.begin(geometry, &things[thing], at);
    for id in ctx.data.lines_touching(check.bounds, ctx.work) {
        if let Some(back) = ctx.data.line(id).back {
            narrow(check, geometry, id, back);
        }
    }
}

/// The things that the engine would check for a box, in its order.
pub fn things_near<'a>(ctx: &'a TicContext, bounds: Bounds) -> impl Iterator<Item = &'a Actor> {
    let (things, [first, last]) = (&ctx.state.things, cells_around(ctx.data, bounds));
    let cells =
        (first[0]..=last[0]).flat_map(move |column| (first[1]..=last[1]).map(move |row| [column, row]));
    cells.take_while(|_| ctx.work.spend(1)).flat_map(|cell| things.in_cell(cell, ctx.work))
}

/// Whether a thing's box would be clear of walls and solid things at a point, even if it is not solid itself.
pub fn has_room(ctx: &mut TicContext, thing: ThingId, at: Point) -> bool {
    let actor = &ctx.state.things[thing];
    let blocks =
        |other: &Actor| other.id != thing && other.is(ActorFlag::Solid) && other.overlaps(at, actor.radius);
    let is_occupied = things_near(ctx, actor.bounds_at(at)).any(blocks);
    !is_occupied && check_position(ctx, thing, at)
}

pub fn passes_over_things(rules: &Rules, actor: &Actor) -> bool {
    rules.all_pass_over || actor.is(ActorFlag::PassesOver)
}

/// `PIT_CheckThing`.
#[inline]
fn passes_thing(ctx: &mut TicContext, id: ThingId) -> bool {
    use ActorFlag::{Bounces, Charging, Missile, Shootable, Solid, Touchable, Touchy};
    let (check, other) = (&ctx.state.check, &ctx.state.things[id]);
    let actor = &ctx.state.things[check.mover];
    if !other.overlaps(check.at, actor.radius)
        || id == actor.id
        || other.flags.is_disjoint(Solid | Shootable | Touchable | Touchy)
    {
        return true;
    }
    let has_effect = !actor.flags.is_disjoint(Missile | Charging | Bounces)
        || !other.flags.is_disjoint(Touchable | Touchy);
    let passes = if has_effect && actor.is_on_tables {
        ctx.behaviour.meet(ctx, id)
    } else {
        !blocks(ctx.rules, other, actor)
    };
    if !passes {
        ctx.state.check.obstacle = Some(Obstacle::Thing(id));
    }
    passes
}

/// Whether `other` stops an `actor` that overlaps it.
pub fn blocks(rules: &Rules, other: &Actor, actor: &Actor) -> bool {
    let is_over_or_under = actor.z > other.top() || actor.top() < other.z;
    if actor.is(ActorFlag::Missile) {
        let stops = if other.is(ActorFlag::Shootable) {
            !actor.is(ActorFlag::Rips)
        } else {
            other.is(ActorFlag::Solid)
        };
        return stops && !is_over_or_under && actor.target != Some(Target::Thing(other.id));
    }
    other.is(ActorFlag::Solid)
        && !(is_over_or_under && passes_over_things(rules, actor))
        && (!rules.only_solids_collide || actor.is(ActorFlag::Solid) && !other.is(ActorFlag::NoClip))
}

fn passes_lines(ctx: &mut TicContext) -> bool {
    let (data, mut is_clear) = (ctx.data, true);
    let [columns, rows] = data.blockmap().cells_under(ctx.state.check.bounds);
    for column in columns {
        for row in rows.clone() {
            let lines = ctx.work.scan(data.lines_in([column, row]));
            for &id in lines {
                let line = data.line(id);
                if line.touches(ctx.state.check.bounds) {
                    is_clear = false;
                    if let Some(obstacle) = meet_line(ctx, id, line) {
                        (ctx.state.check.obstacle, ctx.state.check.last_line) = (Some(obstacle), Some(id));
                        return false;
                    }
                }
            }
            ctx.state.check.last_line = lines.last().copied().or(ctx.state.check.last_line);
        }
    }
    ctx.state.check.is_clear_of_lines = is_clear;
    true
}

/// `PIT_CheckLine`, for a line that the box touches.
fn meet_line(ctx: &mut TicContext, id: LineId, line: &LineData) -> Option<Obstacle> {
    let (check, rules) = (&ctx.state.check, ctx.rules);
    let actor = &ctx.state.things[check.mover];
    let is_stuck = check.may_unstick && line.touches(actor.bounds_at(actor.at));
    let Some(back) = line.back else {
        let step = check.at - actor.at;
        let leaves = is_stuck && step.x.times(line.ray.delta.y) > step.y.times(line.ray.delta.x);
        ctx.state.check.blocking_line = Some(id);
        return (!leaves).then_some(Obstacle::Wall(id));
    };
    if let Some(obstacle) = check_line_flags(ctx, actor, id, line) {
        return (!is_stuck).then_some(obstacle);
    }
    let LevelState { check, heights, changed_flags, lines, .. } = &mut *ctx.state;
    let is_listed =
        narrow(check, Geometry { data: ctx.data, heights, changed_flags, work: ctx.work }, id, back);
    if is_listed && check.special_lines.len() > 8 && rules.has_state_tables() && !rules.is_boom() {
        let live = check.special_lines.iter().filter(|&&line| !lines.is_used_up(ctx.data.line(line)));
        let (address, Bounds { min, max }) =
            (Fixed(LINES_ADDRESS + LINE_SIZE * id.0 as i32), &mut check.bounds);
        match live.count() {
            _ if lines.is_used_up(line) => {}
            9 => max.y = address,
            10 => min.y = address,
            11 => min.x = address,
            12 => max.x = address,
            _ => {}
        }
    }
    None
}

/// Narrows the floor and ceiling to a line's opening. Returns whether that added it to the special lines.
fn narrow(check: &mut PositionCheck, geometry: Geometry, id: LineId, back: SectorId) -> bool {
    let line = geometry.data.line(id);
    let (front, back) = (geometry.heights_of(line.front), geometry.heights_of(back));
    let opening = front.opening(back);
    if opening.ceiling < check.ceiling {
        (check.ceiling, check.ceiling_line, check.blocking_line) = (opening.ceiling, Some(id), Some(id));
    }
    if opening.floor > check.floor {
        (check.floor, check.floor_line, check.blocking_line) = (opening.floor, Some(id), Some(id));
    }
    check.dropoff = check.dropoff.min(front.floor.min(back.floor));
    let is_new = line.special_index.is_some() && !geometry.work.scan(&check.special_lines).contains(&id);
    check.special_lines.extend(is_new.then_some(id));
    is_new
}

/// Whether a two-sided line's flags stop a thing.
fn check_line_flags(ctx: &TicContext, actor: &Actor, id: LineId, line: &LineData) -> Option<Obstacle> {
    let (rules, flags) = (ctx.rules, ctx.geometry().flags_of(id));
    if actor.is(ActorFlag::Missile) || actor.is(ActorFlag::Bounces) && actor.is_on_tables {
        return ctx.geometry().blocks(id, LineFlag::BlockProjectiles).then_some(Obstacle::Wall(id));
    }
    let (is_player, floats) = (actor.is(ActorFlag::Player), actor.is(ActorFlag::Floats));
    let clears_railing = rules.has_railings
        && flags.contains(LineFlag::Railing)
        && actor.z >= ctx.state.check.floor + Fixed::units(32);
    if flags.contains(LineFlag::Impassable) && !ctx.state.lines.is_broken(line) && !clears_railing
        || flags.contains(LineFlag::BlockEverything)
        || is_player && flags.contains(LineFlag::BlockPlayers)
    {
        return Some(Obstacle::Wall(id));
    }
    let blocking_flags = match floats {
        true if rules.has_block_floaters_flag => LineFlag::BlockFloaters.into(),
        true => LineFlag::BlockMonsters | LineFlag::BlockFloaters,
        false => LineFlag::BlockMonsters | LineFlag::BlockLandMonsters,
    };
    let is_exempt = is_player
        || actor.is(ActorFlag::IgnoresMonsterBlocks)
        || actor.is_on_tables && actor.is(ActorFlag::Ally);
    (!flags.is_disjoint(blocking_flags) && !is_exempt).then_some(Obstacle::MonsterBlock)
}
