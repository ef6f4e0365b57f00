//! Aiming and tracing hitscans.

use noisebox_map::{Angle, Fixed, LineFlag, LineId, Point, ThingId};
use noisebox_rules::ActorFlag;

use super::traverse::{Intercept, traverse};
use crate::context::TicContext;
use crate::state::Actor;

/// The steepest that anyone aims, up or down.
const MAX_SLOPE: Fixed = Fixed(40960);

/// What an aim found.
#[derive(Clone, Copy)]
pub struct Aim {
    pub slope: Fixed,
    pub target: ThingId,
}

/// Where a hitscan went.
pub struct Hitscan {
    /// The special lines that it met, the one that stopped it included.
    pub special_lines: Vec<LineId>,
    pub victim: Option<ThingId>,
    pub wall: Option<LineId>,
    pub end: Point,
    /// Where its puff or blood goes, a little short of the end.
    pub mark: Point,
    pub mark_z: Fixed,
}

fn shoot_z(shooter: &Actor) -> Fixed {
    shooter.middle() + Fixed::units(8)
}

/// Only the range's whole units set the end of the ray.
fn end_of(shooter: &Actor, angle: Angle, range: Fixed) -> Point {
    shooter.at + angle.times(Fixed::units(range.floor()))
}

/// `P_AimLineAttack`: the slope to the middle of what can be seen of the first shootable thing ahead. A friend's
/// careful aim passes over other friends.
pub fn aim(ctx: &TicContext, shooter: ThingId, angle: Angle, range: Fixed, is_careful: bool) -> Option<Aim> {
    let (geometry, shooter) = (ctx.geometry(), &ctx.state.things[shooter]);
    let (z, mut bottom_slope, mut top_slope) = (shoot_z(shooter), -MAX_SLOPE, MAX_SLOPE);
    let spares_friends = is_careful && shooter.is(ActorFlag::Ally);
    let met = traverse(geometry, Some(&ctx.state.things), shooter.at, end_of(shooter, angle, range)).1;
    for (fraction, intercept) in met {
        let slope_to = |height: Fixed| (height - z).over(range.times(fraction));
        match intercept {
            Intercept::Line(line) if geometry.blocks(line, LineFlag::BlockHitscan) => return None,
            Intercept::Line(line) => {
                let line = geometry.data.line(line);
                let (front, back) =
                    (geometry.heights_of(line.front), geometry.heights_of(line.two_sided_back()?));
                let opening = front.opening(back);
                if front.floor != back.floor {
                    bottom_slope = bottom_slope.max(slope_to(opening.floor));
                }
                if front.ceiling != back.ceiling {
                    top_slope = top_slope.min(slope_to(opening.ceiling));
                }
                if opening.is_shut() || top_slope <= bottom_slope {
                    return None;
                }
            }
            Intercept::Thing(actor) if actor.id == shooter.id => {}
            Intercept::Thing(actor)
                if spares_friends && actor.is(ActorFlag::Ally) && !actor.is(ActorFlag::Player) => {}
            Intercept::Thing(actor) => {
                let (feet, head) = (slope_to(actor.z), slope_to(actor.top()));
                if head >= bottom_slope && feet <= top_slope {
                    let slope = Fixed((head.min(top_slope) + feet.max(bottom_slope)).0 / 2);
                    return Some(Aim { slope, target: actor.id });
                }
            }
        }
    }
    None
}

/// `P_LineAttack`, without its effects.
pub fn trace_hitscan(
    ctx: &TicContext,
    shooter: ThingId,
    angle: Angle,
    range: Fixed,
    slope: Fixed,
) -> Hitscan {
    let (geometry, shooter) = (ctx.geometry(), &ctx.state.things[shooter]);
    let (ray, met) = traverse(geometry, Some(&ctx.state.things), shooter.at, end_of(shooter, angle, range));
    let (z, end) = (shoot_z(shooter), ray.end());
    let mut hitscan =
        Hitscan { special_lines: Vec::new(), victim: None, wall: None, end, mark: end, mark_z: z };
    for (fraction, intercept) in met {
        let slope_to = |height: Fixed| (height - z).over(range.times(fraction));
        let short_by = match intercept {
            Intercept::Line(id) => {
                let line = geometry.data.line(id);
                hitscan.special_lines.extend(line.special_index.map(|_| id));
                let passes = line.two_sided_back().is_some_and(|back| {
                    let (front, back) = (geometry.heights_of(line.front), geometry.heights_of(back));
                    (front.floor == back.floor || slope_to(front.floor.max(back.floor)) <= slope)
                        && (front.ceiling == back.ceiling
                            || slope_to(front.ceiling.min(back.ceiling)) >= slope)
                });
                if passes && !geometry.blocks(id, LineFlag::BlockHitscan) {
                    continue;
                }
                hitscan.wall = Some(id);
                Fixed::units(4)
            }
            Intercept::Thing(actor) => {
                if actor.id == shooter.id || slope_to(actor.top()) < slope || slope_to(actor.z) > slope {
                    continue;
                }
                hitscan.victim = Some(actor.id);
                Fixed::units(10)
            }
        };
        let short = fraction - short_by.over(range);
        (hitscan.end, hitscan.mark) =
            (ray.start + ray.delta.times(fraction), ray.start + ray.delta.times(short));
        hitscan.mark_z = z + slope.times(short.times(range));
        break;
    }
    hitscan
}
