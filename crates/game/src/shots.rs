//! Hitscans, and the puffs and blood that they leave.

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::hitscan::{self, Hitscan, trace_hitscan};
use noisebox_engine::physics::lines::shoot_line;
use noisebox_engine::physics::spawn::spawn_type;
use noisebox_engine::state::RandomCaller;
use noisebox_events::{EventId, What};
use noisebox_map::{Angle, Fixed, LineId, Point, ThingId};
use noisebox_rules::{ActorFlag, StateId, TypeNumber};

use crate::targets::enter;

pub const MELEE_RANGE: Fixed = Fixed::units(64);
pub const AUTOAIM_RANGE: Fixed = Fixed::units(1024);
pub const BULLET_RANGE: Fixed = Fixed::units(2048);
const PUFF_WITHOUT_SPARK: StateId = StateId(95);

/// `P_AimLineAttack`: the slope to what it finds, or level. That thing is left as the level's aim target.
pub fn aim(ctx: &mut TicContext, shooter: ThingId, angle: Angle, range: Fixed, is_careful: bool) -> Fixed {
    let found = hitscan::aim(ctx, shooter, angle, range, is_careful);
    (ctx.state.attack_range, ctx.state.aim_target) = (range, found.map(|found| found.target));
    found.map_or(Fixed::ZERO, |found| found.slope)
}

/// Under MBF, an aim that takes a friend only if there is nothing else.
pub fn aim_past_friends(ctx: &mut TicContext, shooter: ThingId, angle: Angle, range: Fixed) -> Fixed {
    let slope = aim(ctx, shooter, angle, range, ctx.rules.is_mbf());
    if ctx.rules.is_mbf() && ctx.state.aim_target.is_none() {
        aim(ctx, shooter, angle, range, false)
    } else {
        slope
    }
}

/// The hitscans of one shot. They make one event, and work each gun line once.
pub struct Volley {
    shooter: ThingId,
    range: Fixed,
    cause: Option<EventId>,
    event: Option<EventId>,
    lines: Vec<LineId>,
}

impl Volley {
    pub fn new(shooter: ThingId, range: Fixed, cause: Option<EventId>) -> Self {
        Self { shooter, range, cause, event: None, lines: Vec::new() }
    }

    /// `P_LineAttack`.
    pub fn fire(&mut self, ctx: &mut TicContext, angle: Angle, slope: Fixed, damage: i32) {
        ctx.state.attack_range = self.range;
        let hitscan = trace_hitscan(ctx, self.shooter, angle, self.range, slope);
        let record =
            || ctx.record_event(self.shooter, self.cause, |kind| What::Shot { kind, to: hitscan.end });
        let shot = Some(*self.event.get_or_insert_with(record));
        for &line in &hitscan.special_lines {
            if !ctx.work.scan(&self.lines).contains(&line) {
                self.lines.push(line);
                shoot_line(ctx, self.shooter, line, shot);
            }
        }
        let Hitscan { mark, mark_z, .. } = hitscan;
        if let Some(victim) = hitscan.victim {
            match ctx.state.things[victim].is(ActorFlag::NoBlood) {
                true => spawn_puff(ctx, mark, mark_z),
                false => spawn_blood(ctx, mark, mark_z, damage),
            }
            if damage != 0 {
                ctx.behaviour.damage(ctx, Damage::by(self.shooter, victim, damage, shot));
            }
        } else if hitscan.wall.is_some_and(|wall| !is_sky(ctx, wall, mark_z)) {
            spawn_puff(ctx, mark, mark_z);
        }
    }
}

fn is_sky(ctx: &TicContext, wall: LineId, z: Fixed) -> bool {
    let (line, has_sky) = (ctx.data.line(wall), |sector| ctx.state.has_sky(ctx.data, sector));
    let is_above = |sector| z > ctx.geometry().heights_of(sector).ceiling;
    has_sky(line.front)
        && (is_above(line.front)
            || line.back.is_some_and(|back| has_sky(back) && (!ctx.rules.is_boom() || is_above(back))))
}

fn spawn_mark(
    ctx: &mut TicContext,
    kind: TypeNumber,
    at: Point,
    z: Fixed,
    rise: i32,
    caller: RandomCaller,
) -> Option<ThingId> {
    let z = z + Fixed(ctx.state.random.spread(caller) << 10);
    let mark = spawn_type(ctx, kind, at, z)?;
    let actor = &mut ctx.state.things[mark];
    actor.momentum_z = Fixed::units(rise);
    actor.shorten(ctx.state.random.roll(caller));
    Some(mark)
}

pub fn spawn_puff(ctx: &mut TicContext, at: Point, z: Fixed) {
    let puff = spawn_mark(ctx, TypeNumber::PUFF, at, z, 1, RandomCaller::Puff);
    if let Some(puff) = puff.filter(|_| ctx.state.attack_range == MELEE_RANGE) {
        enter(ctx, puff, PUFF_WITHOUT_SPARK);
    }
}

/// Less damage starts the animation later.
pub fn spawn_blood(ctx: &mut TicContext, at: Point, z: Fixed, damage: i32) {
    if let Some(blood) =
        spawn_mark(ctx, TypeNumber::BLOOD, at, z, 2, RandomCaller::Blood).filter(|_| damage <= 12)
    {
        enter(ctx, blood, StateId(if damage >= 9 { 91 } else { 92 }));
    }
}

/// MBF21's arguments give angles in 16.16 degrees. This is the size of one, whatever its sign.
pub fn arc(degrees: i32) -> Angle {
    Angle(((u64::from(degrees.unsigned_abs()) * 11_930_464) >> 16) as u32)
}

/// MBF21: a random turn of at most this many degrees either way.
fn scatter(ctx: &mut TicContext, degrees: i32) -> Angle {
    Angle((i64::from(arc(degrees).0) * i64::from(ctx.state.random.spread(RandomCaller::Mbf21)) / 255) as u32)
}

/// MBF21's bullets. The arguments are the two spreads, the count, and the base and die of the damage.
pub fn fire_bullets(
    ctx: &mut TicContext,
    shooter: ThingId,
    slope: Fixed,
    arguments: [i32; 5],
    cause: Option<EventId>,
) {
    let ([across, up, count, base, faces], mut volley) =
        (arguments, Volley::new(shooter, BULLET_RANGE, cause));
    for _ in (0..count).take_while(|_| ctx.work.spend(1)) {
        let damage = ctx.state.random.die(RandomCaller::Mbf21, faces).wrapping_mul(base);
        let angle = ctx.state.things[shooter].angle + scatter(ctx, across);
        let slope = slope + scatter(ctx, up).slope_below();
        volley.fire(ctx, angle, slope, damage);
    }
}
