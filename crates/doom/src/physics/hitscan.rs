//! Aiming and tracing hitscans.

use noisebox_map::{Angle, Fixed, LineId, Point, Ray, ThingId};
use noisebox_rules::ActorFlag;

use crate::geometry::Geometry;
use crate::state::{Actor, Things};

/// The steepest that anyone aims, up or down.
const MAX_SLOPE: Fixed = Fixed(40960);

/// Where a hitscan went.
pub struct Hitscan {
    /// The special lines that it met, the one that stopped it included.
    pub special_lines: Vec<LineId>,
    pub victim: Option<ThingId>,
    pub end: Point,
}

#[derive(Clone, Copy)]
enum Intercept<'a> {
    Line(LineId),
    Thing(&'a Actor),
}

fn shoot_z(shooter: &Actor) -> Fixed {
    shooter.middle() + Fixed::units(8)
}

/// The lines and shootable things along a shot, nearest first, each with its fraction of the range.
fn intercepts<'a>(
    geometry: Geometry,
    things: &'a Things,
    shooter: &Actor,
    angle: Angle,
    range: Fixed,
) -> (Ray, Vec<(Fixed, Intercept<'a>)>) {
    let (Geometry { data, work, .. }, from) = (geometry, shooter.at);
    let (ray, lines) = data.sorted_intercepts(from, from + angle.times(range), work);
    let mut all: Vec<_> =
        lines.into_iter().map(|(fraction, line)| (fraction, Intercept::Line(line))).collect();
    if !work.spend(1 + things.count()) {
        return (ray, all);
    }
    let has_positive_slope = (ray.delta.x.0 ^ ray.delta.y.0) > 0;
    for actor in things.iter() {
        if actor.id == shooter.id || !actor.is(ActorFlag::Shootable) || !actor.overlaps(from, range) {
            continue;
        }
        // The engine tests the diagonal of the box that lies most across the ray.
        let corner = Point::new(actor.radius, if has_positive_slope { -actor.radius } else { actor.radius });
        let diagonal = Ray::between(actor.at - corner, actor.at + corner);
        let fraction = ray.fraction_at(diagonal);
        if ray.has_behind_finely(diagonal.start) != ray.has_behind_finely(diagonal.end())
            && (Fixed::ZERO..=Fixed::ONE).contains(&fraction)
            && work.spend(all.len())
        {
            let index = all.partition_point(|earlier| earlier.0 <= fraction);
            all.insert(index, (fraction, Intercept::Thing(actor)));
        }
    }
    (ray, all)
}

/// `P_AimLineAttack`: the slope to the middle of what can be seen of the first shootable thing ahead.
pub fn aim(
    geometry: Geometry,
    things: &Things,
    shooter: ThingId,
    angle: Angle,
    range: Fixed,
) -> Option<Fixed> {
    let shooter = &things[shooter];
    let (z, mut bottom_slope, mut top_slope) = (shoot_z(shooter), -MAX_SLOPE, MAX_SLOPE);
    for (fraction, intercept) in intercepts(geometry, things, shooter, angle, range).1 {
        let slope_to = |height: Fixed| (height - z).over(range.times(fraction));
        match intercept {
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
            Intercept::Thing(actor) => {
                let (feet, head) = (slope_to(actor.z), slope_to(actor.top()));
                if head >= bottom_slope && feet <= top_slope {
                    return Some((head.min(top_slope) + feet.max(bottom_slope)) >> 1);
                }
            }
        }
    }
    None
}

/// `P_LineAttack`, without its effects.
pub fn trace_hitscan(
    geometry: Geometry,
    things: &Things,
    shooter: ThingId,
    angle: Angle,
    range: Fixed,
    slope: Fixed,
) -> Hitscan {
    let shooter = &things[shooter];
    let (ray, all) = intercepts(geometry, things, shooter, angle, range);
    let mut hitscan = Hitscan { special_lines: Vec::new(), victim: None, end: ray.end() };
    for (fraction, intercept) in all {
        let height = shoot_z(shooter) + slope.times(range.times(fraction));
        let stops = match intercept {
            Intercept::Line(id) => {
                let line = geometry.data.line(id);
                hitscan.special_lines.extend(line.special_index.map(|_| id));
                line.two_sided_back().is_none_or(|back| {
                    let (front, back) = (geometry.heights_of(line.front), geometry.heights_of(back));
                    front.floor != back.floor && height < front.floor.max(back.floor)
                        || front.ceiling != back.ceiling && height > front.ceiling.min(back.ceiling)
                })
            }
            Intercept::Thing(actor) => {
                hitscan.victim = (actor.z..=actor.top()).contains(&height).then_some(actor.id);
                hitscan.victim.is_some()
            }
        };
        if stops {
            hitscan.end = ray.start + ray.delta.times(fraction);
            break;
        }
    }
    hitscan
}
