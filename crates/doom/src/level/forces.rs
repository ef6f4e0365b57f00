//! Describes each carrier: its direction, its speed, what it moves, and why it may not work.

use std::collections::BTreeSet;

use noisebox_map::{Angle, Fixed, LineId, Point, SectorId};
use noisebox_rules::{Effect, FRICTION_FLAG, PUSH_FLAG, Plane, Response, SectorEffect};

use super::Level;
use noisebox_engine::data::{Carrier, Friction, LevelData};
use noisebox_engine::physics::carriers::{CARRY_FACTOR, ForceKind};
use noisebox_engine::physics::friction::{ICE_FRICTION, is_icy};
use noisebox_engine::physics::momentum::{MAX_MOVE, STOP_SPEED};
use noisebox_engine::state::{CarrierState, LevelState};

/// One carrier, on one sector. Speeds are in units per second.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Force {
    pub kind: ForceKind,
    /// `None` for a control line that tags no sector.
    pub sector: Option<SectorId>,
    /// Boom's control line.
    pub line: Option<LineId>,
    pub response: Response,
    /// Degrees anticlockwise from east; 0 for a point source.
    pub direction: f64,
    /// The speed that the usual formula gives, which leaves out that pushes add up against friction.
    pub nominal: f64,
    /// The speed that a thing on the floor really settles at, as the carrier runs now. For a point source,
    /// what its force at half its reach would sustain.
    pub reached: f64,
    /// Whom it moves, in words.
    pub affects: &'static str,
    /// Why it cannot work.
    pub fault: Option<Fault>,
    /// A point source's place, and how far it reaches in map units.
    pub source: Option<(Point, f64)>,
    /// The flat that scrolls, if one does.
    pub flat: Option<Plane>,
    /// How far that flat has moved, wrapping at the edge of the map's range, and its speed now.
    pub flat_offset: Point,
    pub flat_speed: f64,
    /// For Heretic's lava, whose light strobes: whether it is bright now.
    pub blink: Option<bool>,
}

/// Why a carrier does nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    NoTaggedSector,
    NoNamedThing,
    NoPushFlag,
    NoZdoomPushFlag,
    NoSourceThing,
    NoStrength,
}

impl Fault {
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoTaggedSector => "no sector has its tag",
            Self::NoPushFlag => "its sector's type lacks flag 512",
            Self::NoZdoomPushFlag => "its sector's type lacks flag 4096",
            Self::NoNamedThing => "no point pusher or puller has its id",
            Self::NoSourceThing => "its sector holds no point pusher or puller",
            Self::NoStrength => "its strength is 0",
        }
    }
}

/// Whom a belt carries, by a bit each for objects, players and monsters.
const CARRIED: [&str; 8] = [
    "nothing",
    "objects on its floor",
    "players on its floor",
    "players and objects on its floor",
    "monsters on its floor",
    "monsters and objects on its floor",
    "players and monsters on its floor",
    "anything on its floor, or under its deep water",
];

fn per_second(per_tic: Point) -> f64 {
    libm::hypot(per_tic.x.to_f64(), per_tic.y.to_f64()) * 35.0
}

/// The speed at which friction balances a push each tic. A push below the stop speed never builds up.
fn steady_speed(push: Point, friction: Fixed) -> f64 {
    if push.x.abs().max(push.y.abs()) < STOP_SPEED {
        return per_second(push);
    }
    let settled = |part: Fixed| part.over(Fixed::ONE - friction).clamp(-MAX_MOVE, MAX_MOVE);
    per_second(Point::new(settled(push.x), settled(push.y)))
}

impl Force {
    fn new(kind: ForceKind, sector: Option<SectorId>, line: Option<LineId>, affects: &'static str) -> Self {
        Self {
            kind,
            sector,
            line,
            response: Response::Constant,
            direction: 0.0,
            nominal: 0.0,
            reached: 0.0,
            affects,
            fault: None,
            source: None,
            flat: None,
            flat_offset: Point::ZERO,
            flat_speed: 0.0,
            blink: None,
        }
    }
}

impl Level {
    /// Every carrier and scrolling flat, working or not: the control lines', then the sector types'.
    pub fn forces(&self) -> Vec<Force> {
        let data = &*self.data;
        let working = data.carriers.all.iter().zip(&self.state.carriers);
        let mut forces: Vec<_> =
            working.filter_map(|(carrier, state)| line_force(data, &self.state, carrier, state)).collect();
        let at_work = BTreeSet::from_iter(data.carriers.all.iter().filter_map(|carrier| carrier.line));
        for &(line, special) in
            data.specials.iter().filter(|entry| !at_work.contains(&entry.0) && !data.carriers.is_truncated)
        {
            let Some((special, untagged)) =
                special.and_then(|special| Some((special, Carrier::of_line(data, line, special)?)))
            else {
                continue;
            };
            let force = line_force(data, &self.state, &untagged, &CarrierState::default());
            forces.extend(force.map(|force| Force {
                sector: None,
                reached: 0.0,
                fault: Some(if special.names_things { Fault::NoNamedThing } else { Fault::NoTaggedSector }),
                ..force
            }));
        }
        forces.extend(data.map.sector_ids().filter_map(|sector| sector_force(data, &self.state, sector)));
        forces
    }
}

fn line_force(
    data: &LevelData,
    level: &LevelState,
    carrier: &Carrier,
    state: &CarrierState,
) -> Option<Force> {
    let new = |kind, affects| Force::new(kind, Some(carrier.sector), carrier.line, affects);
    let (mut heading, mut nominal) = (carrier.vector, carrier.vector >> 7);
    let (mut force, push) = match carrier.effect {
        Effect::Scroll { flat, carries, drive } => {
            let mut force = match carries {
                true => new(
                    ForceKind::Belt,
                    CARRIED[carrier.carries.iter().rfold(0, |bits, &bit| 2 * bits + usize::from(bit))],
                ),
                false => new(ForceKind::Flat, "nothing"),
            };
            nominal = carrier.vector >> 5;
            let (flat_step, push) = if drive == Response::Constant {
                (nominal, nominal.times(CARRY_FACTOR))
            } else {
                (state.flat_step, state.push)
            };
            heading = if flat_step == Point::ZERO { heading } else { flat_step };
            (force.response, force.flat) = (drive, flat);
            if flat.is_some() {
                (force.flat_offset, force.flat_speed) = (state.flat_offset, per_second(flat_step));
            }
            (force, if carries { push } else { Point::ZERO })
        }
        Effect::Wind => (
            new(ForceKind::Wind, "players: fully in the air, by half on the floor"),
            carrier.constant_push(true),
        ),
        Effect::Current => (
            new(ForceKind::Current, "players on its floor or in its deep water"),
            carrier.constant_push(false),
        ),
        Effect::PointForce => {
            let square = data.info.rules.inverse_square_points;
            let pulls = state.source.is_some_and(|source| !source.pushes);
            let kind = if pulls { ForceKind::PointPull } else { ForceKind::PointPush };
            let mut force = new(
                kind,
                if square {
                    "players, monsters and barrels in sight of it"
                } else {
                    "players in sight of it"
                },
            );
            force.source = state.source.map(|source| (source.at, 2.0 * f64::from(carrier.magnitude())));
            force.fault = state.source.is_none().then_some(Fault::NoSourceThing);
            heading = Point::ZERO;
            (force, Point::new(carrier.force_at(Point::units(carrier.magnitude(), 0), square), Fixed::ZERO))
        }
        _ => return None,
    };
    let needs_flag = !matches!(carrier.effect, Effect::Scroll { .. });
    force.fault = (needs_flag && !level.sectors[carrier.sector.index()].has(PUSH_FLAG))
        .then_some(if data.info.rules.sector_flag(PUSH_FLAG) == PUSH_FLAG {
            Fault::NoPushFlag
        } else {
            Fault::NoZdoomPushFlag
        })
        .or(force.fault);
    (force.direction, force.nominal) = (heading.bearing().degrees(), per_second(nominal));
    force.reached =
        if force.fault.is_some() { 0.0 } else { steady_speed(push, friction_of(data, level, carrier)) };
    Some(force)
}

/// The friction under a player in a carrier's sector.
fn friction_of(data: &LevelData, level: &LevelState, carrier: &Carrier) -> Fixed {
    let (sector, carriers) = (carrier.sector.index(), &data.carriers);
    let mut of_sector = carriers.by_sector[sector].iter().map(|&index| &carriers.all[index]);
    let line = of_sector
        .rfind(|other| other.effect == Effect::Friction)
        .filter(|_| level.sectors[sector].has(FRICTION_FLAG));
    line.map_or(Friction::NORMAL, |line| line.friction(true)).kept
}

fn sector_force(data: &LevelData, level: &LevelState, sector: SectorId) -> Option<Force> {
    let tic = level.tic;
    let new = |kind, affects| Force::new(kind, Some(sector), None, affects);
    let (mut force, angle, thrust) = match level.sector_effect(data, sector)? {
        SectorEffect::Scroll { angle, thrust, flat, lava } => {
            let mut force = new(ForceKind::Belt, "the player on its floor");
            let moved = |part: Fixed| Fixed(part.0.wrapping_mul(tic as i32));
            force.flat = (flat != Point::ZERO).then_some(Plane::Floor);
            (force.flat_offset, force.flat_speed) =
                (Point::new(moved(flat.x), moved(flat.y)), per_second(flat));
            force.blink = lava.then_some(tic % 20 < 5);
            (force, angle, thrust)
        }
        SectorEffect::Wind { angle, thrust } => {
            (new(ForceKind::Wind, "players and flagged things, once they are moving"), angle, thrust)
        }
        SectorEffect::Current { angle, thrust } => {
            (new(ForceKind::Current, "the player, zombies and practice targets on its floor"), angle, thrust)
        }
        _ => return None,
    };
    let icy = is_icy(data, level, sector);
    let push = angle.times(thrust >> u32::from(icy && force.kind == ForceKind::Belt));
    force.direction = (if thrust < Fixed::ZERO { angle + Angle::WEST } else { angle }).degrees();
    force.nominal = thrust.abs().to_f64() * 35.0;
    force.reached = steady_speed(push, if icy { ICE_FRICTION } else { Friction::NORMAL.kept });
    force.fault = (thrust == Fixed::ZERO).then_some(Fault::NoStrength);
    Some(force)
}
