//! How a monster chooses its heading (`P_NewChaseDir`).

use noisebox_engine::context::TicContext;
use noisebox_engine::state::RandomCaller;
use noisebox_map::{Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, GameOption, TypeNumber, WeaponFlag};

use super::stepping::{ceiling_threat, is_lift, step};
use crate::targets::{Quarry, is_friend, target_of};

const LEDGE: Fixed = Fixed::units(24);

pub fn choose_heading(ctx: &mut TicContext, thing: ThingId) {
    let Some(quarry) = target_of(ctx, thing) else { return };
    ctx.state.things[thing].animation.strafe_count = 0;
    let mut way = quarry.body.at - ctx.state.things[thing].at;
    if ctx.rules.is_mbf() {
        let away = way_off_ledge(ctx, thing);
        if away != Point::ZERO {
            head(ctx, thing, away);
            ctx.state.things[thing].ai.move_count = 1;
            return;
        }
        if gives_way(ctx, thing, quarry, way.rough_length()) {
            way = Point::ZERO - way;
        } else if backs_off(ctx, thing, quarry, way.rough_length()) {
            ctx.state.things[thing].animation.strafe_count =
                ctx.state.random.roll(RandomCaller::BackOff) & 15;
            way = Point::ZERO - way;
        }
    }
    head(ctx, thing, way);
    let actor = &mut ctx.state.things[thing];
    if actor.animation.strafe_count != 0 {
        actor.ai.move_count = actor.animation.strafe_count;
    }
}

/// Tests each heading by really stepping, the best first.
fn head(ctx: &mut TicContext, thing: ThingId, way: Point) {
    let old = ctx.state.things[thing].ai.move_dir;
    let reverse = old.map(|heading| (heading + 4) % 8);
    let takes = |ctx: &mut TicContext, heading: Option<u8>| {
        ctx.state.things[thing].ai.move_dir = heading;
        let has_stepped = heading.is_some() && step(ctx, thing);
        if has_stepped {
            ctx.state.things[thing].ai.move_count = ctx.state.random.roll(RandomCaller::Walk) & 15;
        }
        has_stepped
    };
    let tries = |ctx: &mut TicContext, heading: Option<u8>| heading != reverse && takes(ctx, heading);
    let toward = |gap: Fixed, positive, negative| {
        (gap > Fixed::units(10)).then_some(positive).or((gap < Fixed::units(-10)).then_some(negative))
    };
    let mut axes = [toward(way.x, 0, 4), toward(way.y, 2, 6)];
    if tries(ctx, axes[0].zip(axes[1]).map(|(x, y)| if (x, y) == (0, 6) { 7 } else { (x + y) / 2 })) {
        return;
    }
    if ctx.state.random.roll(RandomCaller::DirectionSwap) > 200 || way.y.abs() > way.x.abs() {
        axes.reverse();
    }
    if tries(ctx, axes[0]) || tries(ctx, axes[1]) || takes(ctx, old) {
        return;
    }
    let is_anticlockwise = ctx.state.random.roll(RandomCaller::DirectionOrder) & 1 == 1;
    if !(0..8).any(|turn| tries(ctx, Some(if is_anticlockwise { turn } else { 7 - turn })))
        && !takes(ctx, reverse)
    {
        ctx.state.things[thing].ai.move_dir = None;
    }
}

/// MBF: the way back for a walker that overhangs a drop, or none.
fn way_off_ledge(ctx: &TicContext, thing: ThingId) -> Point {
    let actor = &ctx.state.things[thing];
    if actor.floor - actor.dropoff <= LEDGE
        || actor.z > actor.floor
        || !actor.flags.is_disjoint(ActorFlag::Dropoff | ActorFlag::Floats)
        || ctx.rules.has(GameOption::CompDropoff)
    {
        return Point::ZERO;
    }
    let away_from = |line| {
        let line = ctx.data.line(line);
        let [front, back] = [line.front, line.back?].map(|sector| ctx.geometry().heights_of(sector).floor);
        let is_drop = |high: Fixed, low: Fixed| high == actor.z && low < actor.z - LEDGE;
        let along = is_drop(back, front).then_some(line.ray.delta);
        let along = along.or(is_drop(front, back).then(|| Point::ZERO - line.ray.delta))?.bearing();
        Some(Point::new(-along.sin(), along.cos()).times(Fixed::units(32)))
    };
    let lines = ctx.data.lines_touching(actor.bounds_at(actor.at), ctx.work);
    lines.into_iter().filter_map(away_from).fold(Point::ZERO, |sum, way| sum + way)
}

/// MBF: a friend keeps its distance from a friend that it follows.
fn gives_way(ctx: &TicContext, thing: ThingId, quarry: Quarry, distance: Fixed) -> bool {
    is_friend(ctx, thing)
        && quarry.is(ActorFlag::Ally)
        && distance < Fixed::units(ctx.rules.options.friend_distance)
        && !is_lift(ctx, quarry.body.sector)
        && ceiling_threat(ctx, thing).is_none()
}

/// MBF: a monster that can shoot backs away from an enemy that can only strike.
fn backs_off(ctx: &TicContext, thing: ThingId, quarry: Quarry, distance: Fixed) -> bool {
    let kind = ctx.type_of(thing);
    let is_enemy = quarry.is_alive && quarry.is(ActorFlag::Ally) != is_friend(ctx, thing);
    let can_shoot = kind.table.missile.exists() && kind.type_number != Some(TypeNumber::LOST_SOUL);
    let threatens = |enemy: ThingId| {
        let enemy = &ctx.type_of(enemy).table;
        let is_within = |times: i32| distance < Fixed(enemy.melee_range.0.wrapping_mul(times));
        !enemy.missile.exists() && is_within(2)
            || quarry.is(ActorFlag::Player)
                && is_within(3)
                && ctx.state.player.weapon.table.is(WeaponFlag::FleeMelee)
    };
    ctx.rules.has(GameOption::MonsterBacking) && is_enemy && can_shoot && quarry.thing.is_some_and(threatens)
}
