//! Sliding along walls and around things.

use noisebox_map::{Angle, Fixed, LineId, Point, Ray, ThingId};
use noisebox_rules::Rules;

use super::friction::friction_under;
use super::movement::{MoveKind, try_move};
use super::traverse::lines_along;
use crate::context::TicContext;
use crate::geometry::Geometry;
use crate::state::Actor;

/// A sliding thing stops this fraction of its move short of the wall.
const MARGIN: Fixed = Fixed(2048);

/// `P_SlideMove`.
pub fn slide_along_walls(ctx: &mut TicContext, thing: ThingId) {
    let momentum = |ctx: &TicContext| ctx.state.things[thing].momentum;
    for _ in 0..2 {
        let Some((fraction, wall)) = first_wall(ctx.geometry(), &ctx.state.things[thing]) else { break };
        if fraction > MARGIN && !move_by(ctx, thing, momentum(ctx).times(fraction - MARGIN)) {
            break;
        }
        if fraction >= Fixed::ONE {
            return;
        }
        let rest = momentum(ctx).times(Fixed::ONE - fraction);
        let is_on_ice = bounces_on_ice(ctx, thing, rest);
        let (actor, player) = (&mut ctx.state.things[thing], &mut ctx.state.player);
        let slide = along_wall(ctx.rules, ctx.data.line(wall).ray, actor.at, rest, is_on_ice);
        actor.momentum = slide;
        if player.id == Some(thing) {
            let slower = |bob: Fixed, slide: Fixed| if bob.abs() > slide.abs() { slide } else { bob };
            player.bob_momentum =
                Point::new(slower(player.bob_momentum.x, slide.x), slower(player.bob_momentum.y, slide.y));
        }
        if move_by(ctx, thing, momentum(ctx)) {
            return;
        }
    }
    if !move_by(ctx, thing, Point::new(Fixed::ZERO, momentum(ctx).y)) {
        move_by(ctx, thing, Point::new(momentum(ctx).x, Fixed::ZERO));
    }
}

/// Hexen: a thing whose move to `to` was blocked by another tries each axis alone.
pub fn slide_around_thing(ctx: &mut TicContext, thing: ThingId, to: Point) {
    let at = ctx.state.things[thing].at;
    if try_move(ctx, thing, Point::new(at.x, to.y), MoveKind::Momentum) {
        ctx.state.things[thing].momentum.x = Fixed::ZERO;
    } else if try_move(ctx, thing, Point::new(to.x, at.y), MoveKind::Momentum) {
        ctx.state.things[thing].momentum.y = Fixed::ZERO;
    } else {
        ctx.state.things[thing].momentum = Point::ZERO;
    }
}

fn move_by(ctx: &mut TicContext, thing: ThingId, by: Point) -> bool {
    try_move(ctx, thing, ctx.state.things[thing].at + by, MoveKind::Momentum)
}

/// The nearest line that stops one of the three leading corners, and its fraction of the move.
fn first_wall(geometry: Geometry, actor: &Actor) -> Option<(Fixed, LineId)> {
    let data = geometry.data;
    let leading = |part: Fixed| if part > Fixed::ZERO { actor.radius } else { -actor.radius };
    let (x, y) = (leading(actor.momentum.x), leading(actor.momentum.y));
    let blocks = |&(_, line): &(Fixed, LineId)| {
        let line = data.line(line);
        let Some(back) = line.two_sided_back() else { return !line.ray.has_behind(actor.at) };
        let opening = geometry.heights_of(line.front).opening(geometry.heights_of(back));
        opening.ceiling - opening.floor < actor.height
            || opening.ceiling - actor.z < actor.height
            || opening.floor - actor.z > data.info.rules.step_up.normal
    };
    let corners = [Point::new(x, y), Point::new(-x, y), Point::new(x, -y)].map(|corner| actor.at + corner);
    let wall_from = |corner: Point| lines_along(geometry, corner, corner + actor.momentum).find(blocks);
    corners.into_iter().filter_map(wall_from).min_by_key(|wall| wall.0)
}

fn bounces_on_ice(ctx: &TicContext, thing: ThingId, rest: Point) -> bool {
    let actor = &ctx.state.things[thing];
    let has_footing = match ctx.rules.is_mbf() {
        true => actor.z <= actor.floor && rest.rough_length() > Fixed::units(4),
        false => ctx.state.player.is_on_ground,
    };
    has_footing && friction_under(ctx, thing).is_ice()
}

/// `P_HitSlideLine`: the part of a move that runs along a wall. On ice, a steep one rebounds at half speed.
fn along_wall(rules: &Rules, wall: Ray, from: Point, rest: Point, is_on_ice: bool) -> Point {
    let half = Point::new(Fixed(rest.x.0 / 2), Fixed(rest.y.0 / 2));
    if wall.delta.y == Fixed::ZERO {
        let rebounds = is_on_ice && rest.y.abs() > rest.x.abs();
        return if rebounds { Point::new(half.x, -half.y) } else { Point::new(rest.x, Fixed::ZERO) };
    }
    if wall.delta.x == Fixed::ZERO {
        let rebounds = is_on_ice && rest.x.abs() > rest.y.abs();
        return if rebounds { Point::new(-half.x, half.y) } else { Point::new(Fixed::ZERO, rest.y) };
    }
    let half_turn = |wanted| if wanted { Angle::WEST } else { Angle::EAST };
    let heading = wall.delta.bearing() + half_turn(wall.has_behind(from));
    let turn = rest.bearing() + Angle(rules.slide_nudge) - heading;
    if is_on_ice && turn > Angle::eighths(1) && turn < Angle::eighths(3) {
        return (heading - turn).times(Fixed(rest.rough_length().0 / 2));
    }
    heading.times(rest.rough_length().times((turn + half_turn(turn > Angle::WEST)).cos()))
}
