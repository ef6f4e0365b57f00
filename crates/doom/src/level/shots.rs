//! Hitscans (`P_AimLineAttack`, `P_LineAttack`).

use noisebox_events::{EventId, What};
use noisebox_map::{Angle, Fixed, LineId, Point, Ray};
use noisebox_rules::ActorFlag;

use super::{Actor, Level};

/// The steepest that anyone aims, up or down.
const MAX_SLOPE: Fixed = Fixed(40960);

/// Where a hitscan went.
pub(super) struct Hitscan {
    /// The special lines that it met, the one that stopped it included.
    pub lines: Vec<LineId>,
    pub victim: Option<usize>,
    pub end: Point,
}

/// Several hitscans at once.
pub(super) struct Volley {
    pub rays: u32,
    pub range: Fixed,
    pub slope: Fixed,
    /// The raw angle for each unit of a spread roll.
    pub spread: i32,
}

#[derive(Clone, Copy)]
enum Met {
    Line(LineId),
    Thing(usize),
}

fn muzzle(shooter: &Actor) -> Fixed {
    shooter.z + (shooter.height >> 1) + Fixed::units(8)
}

impl Level {
    /// The lines and shootable things along a shot, nearest first, each with its fraction of the range.
    fn in_line_of_fire(&self, shooter: usize, angle: Angle, range: Fixed) -> (Ray, Vec<(Fixed, Met)>) {
        let from = self.things[shooter].at;
        let (ray, lines) = self.layout.trace(from, from + angle.times(range), &self.work);
        let mut met: Vec<_> = lines.into_iter().map(|(fraction, line)| (fraction, Met::Line(line))).collect();
        let rising = (ray.delta.x.0 ^ ray.delta.y.0) > 0;
        for (other, actor) in self.work.over(&self.things).iter().enumerate() {
            if other == shooter
                || actor.gone
                || !actor.is(ActorFlag::Shootable)
                || !actor.overlaps(from, range)
            {
                continue;
            }
            // The engine tests the diagonal of the box that lies most across the ray.
            let corner = Point::new(actor.radius, if rising { -actor.radius } else { actor.radius });
            let diagonal = Ray::between(actor.at - corner, actor.at + corner);
            let fraction = ray.fraction_at(diagonal);
            if ray.has_behind_finely(diagonal.start) != ray.has_behind_finely(diagonal.end())
                && (Fixed::ZERO..=Fixed::ONE).contains(&fraction)
                && self.work.spend(met.len())
            {
                met.insert(
                    met.partition_point(|earlier| earlier.0 <= fraction),
                    (fraction, Met::Thing(other)),
                );
            }
        }
        (ray, met)
    }

    /// The slope to the middle of what can be seen of the first shootable thing ahead.
    pub(super) fn aim(&self, shooter: usize, angle: Angle, range: Fixed) -> Option<Fixed> {
        let (z, mut low, mut high) = (muzzle(&self.things[shooter]), -MAX_SLOPE, MAX_SLOPE);
        for (fraction, met) in self.in_line_of_fire(shooter, angle, range).1 {
            let slope_to = |height: Fixed| (height - z).over(range.times(fraction));
            match met {
                Met::Line(line) => {
                    let edge = self.layout.edge(line);
                    let (front, back) =
                        (self.heights[edge.front.index()], self.heights[edge.beyond()?.index()]);
                    let opening = front.opening(back);
                    if front.floor != back.floor {
                        low = low.max(slope_to(opening.floor));
                    }
                    if front.ceiling != back.ceiling {
                        high = high.min(slope_to(opening.ceiling));
                    }
                    if opening.is_shut() || high <= low {
                        return None;
                    }
                }
                Met::Thing(thing) => {
                    let (feet, top) = (slope_to(self.things[thing].z), slope_to(self.things[thing].top()));
                    if top >= low && feet <= high {
                        return Some((top.min(high) + feet.max(low)) >> 1);
                    }
                }
            }
        }
        None
    }

    pub(super) fn cast(&self, shooter: usize, angle: Angle, range: Fixed, slope: Fixed) -> Hitscan {
        let z = muzzle(&self.things[shooter]);
        let (ray, all) = self.in_line_of_fire(shooter, angle, range);
        let mut cast = Hitscan { lines: Vec::new(), victim: None, end: ray.end() };
        for (fraction, met) in all {
            let height = z + slope.times(range.times(fraction));
            let stops = match met {
                Met::Line(line) => {
                    let edge = self.layout.edge(line);
                    cast.lines.extend(edge.special.map(|_| line));
                    edge.beyond().is_none_or(|back| {
                        let (front, back) = (self.heights[edge.front.index()], self.heights[back.index()]);
                        front.floor != back.floor && height < front.floor.max(back.floor)
                            || front.ceiling != back.ceiling && height > front.ceiling.min(back.ceiling)
                    })
                }
                Met::Thing(thing) => {
                    let actor = &self.things[thing];
                    cast.victim = (actor.z..=actor.top()).contains(&height).then_some(thing);
                    cast.victim.is_some()
                }
            };
            if stops {
                cast.end = ray.start + ray.delta.times(fraction);
                break;
            }
        }
        cast
    }

    /// Fires the way that the shooter faces. Returns the event and those hit, each once, still to be hurt.
    pub(super) fn volley(
        &mut self,
        shooter: usize,
        volley: Volley,
        cause: Option<EventId>,
    ) -> (EventId, Vec<usize>) {
        let ray = |level: &mut Self| {
            let angle = level.things[shooter].angle + Angle((level.random.spread() * volley.spread) as u32);
            level.cast(shooter, angle, volley.range, volley.slope)
        };
        let mut all = ray(self);
        let mut victims = Vec::from_iter(all.victim);
        for _ in 1..volley.rays {
            let mut cast = ray(self);
            cast.lines.retain(|line| !self.work.over(&all.lines).contains(line));
            all.lines.extend(cast.lines);
            victims.extend(cast.victim.filter(|victim| !victims.contains(victim)));
        }
        let shot = self.tell(shooter, cause, |kind| What::Shot { kind, to: all.end });
        all.lines.into_iter().for_each(|line| self.shoot_line(shooter, line, Some(shot)));
        (shot, victims)
    }
}
