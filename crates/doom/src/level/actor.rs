//! A thing in play.

use std::sync::Arc;

use enumset::EnumSet;
use noisebox_events::EventId;
use noisebox_map::{Angle, Bounds, Fixed, Point, SectorId, Thing, ThingId};
use noisebox_rules::{ActorFlag, ActorType};

use super::chase::Mind;

/// A thing in play: the engines' "map object".
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Actor {
    /// A map thing's place in the map's list. Later ones count on from there, and no id is used twice.
    pub id: ThingId,
    pub kind: &'static ActorType,
    pub at: Point,
    /// The height of its feet.
    pub z: Fixed,
    /// Units per tic.
    pub momentum: Point,
    pub momentum_z: Fixed,
    pub angle: Angle,
    pub radius: Fixed,
    pub height: Fixed,
    pub health: i32,
    /// The sector under its centre.
    pub sector: SectorId,
    /// Its kind's traits, as its map flags and its fate have changed them.
    pub flags: EnumSet<ActorFlag>,
    pub activity: Activity,
    /// The event that woke it.
    pub woke: Option<EventId>,
    /// Whom a monster is after, or who fired a missile.
    pub target: Option<Target>,

    /// The highest floor, lowest ceiling and lowest floor under its box at its last move.
    pub(super) floor: Fixed,
    pub(super) ceiling: Fixed,
    pub(super) lowest_floor: Fixed,
    /// Tics until its animation does something; 0 is never.
    pub(super) timer: u32,
    /// The clock when it was made, or when it died.
    pub(super) since: u32,
    pub(super) mind: Mind,
    /// What launched or spawned it.
    pub(super) origin: Option<EventId>,
    /// The event of being carried, and the clock when it last was.
    pub(super) carried: Option<(EventId, u32)>,
    /// The carrying sectors that it touches; `None` since it last moved.
    pub(super) touching: Option<Vec<SectorId>>,
    /// MBF: whether it is tipping off a ledge, and how far the nudge is geared down.
    pub(super) tipping: bool,
    pub(super) gear: u8,
    /// It rests on another thing.
    pub(super) perched: bool,
    /// What it was before it was morphed.
    pub(super) true_kind: Option<&'static ActorType>,
    pub(super) spawned_from: Option<Arc<Thing>>,
    /// Its source emits or shoots.
    pub(super) has_timers: bool,
    /// Monsters may be looking for it, so its moves change the view.
    pub(super) watched: bool,
    /// Its animation is stopped, as in the recordings.
    #[cfg(feature = "staging")]
    pub(super) frozen: bool,
    /// Left out by the skill, or removed.
    pub(super) gone: bool,
    /// Its blockmap cell, and the next thing in that cell's bucket.
    pub(super) cell: Option<[i32; 2]>,
    pub(super) previous_in_bucket: Option<ThingId>,
    pub(super) next_in_bucket: Option<ThingId>,
}

/// What a thing is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    Idle,
    Awake,
    Attacking,
    Dead,
    /// Being resurrected.
    Rising,
    Exploding,
}

/// A sound target, or whom a monster is after.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Thing(ThingId),
    /// The place of a noise, standing in for a thing. `z` is the noise's own height.
    Place {
        at: Point,
        z: Fixed,
    },
}

/// As much of a thing as a sight check needs.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    pub at: Point,
    pub z: Fixed,
    pub radius: Fixed,
    pub height: Fixed,
    pub sector: SectorId,
}

impl Activity {
    pub fn name(self) -> &'static str {
        ["idle", "awake", "attacking", "dead", "rising", "exploding"][self as usize]
    }
}

impl Actor {
    /// A thing at rest, not yet given a place.
    pub(super) fn new(id: ThingId, kind: &'static ActorType, since: u32) -> Self {
        Self {
            id,
            kind,
            at: Point::ZERO,
            z: Fixed::ZERO,
            momentum: Point::ZERO,
            momentum_z: Fixed::ZERO,
            angle: Angle::EAST,
            radius: kind.radius,
            height: kind.height,
            health: kind.health,
            sector: SectorId(0),
            flags: kind.flags,
            activity: Activity::Idle,
            woke: None,
            target: None,
            floor: Fixed::ZERO,
            ceiling: Fixed::ZERO,
            lowest_floor: Fixed::ZERO,
            timer: kind.look_period.max(kind.drift_period),
            since,
            mind: Mind::new(kind),
            origin: None,
            carried: None,
            touching: None,
            tipping: false,
            gear: 0,
            perched: false,
            true_kind: None,
            spawned_from: None,
            has_timers: false,
            watched: false,
            #[cfg(feature = "staging")]
            frozen: false,
            gone: false,
            cell: None,
            previous_in_bucket: None,
            next_in_bucket: None,
        }
    }

    pub fn is(&self, property: ActorFlag) -> bool {
        self.flags.contains(property)
    }

    pub fn is_ambush(&self) -> bool {
        self.is(ActorFlag::Ambush)
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.activity, Activity::Dead | Activity::Exploding)
    }

    /// The height of the highest floor under it.
    pub fn floor(&self) -> Fixed {
        self.floor
    }

    pub(super) fn top(&self) -> Fixed {
        self.z + self.height
    }

    pub(super) fn bounds_at(&self, at: Point) -> Bounds {
        Bounds::around(at, self.radius)
    }

    /// Whether its box would overlap one of this radius at `at`.
    pub(super) fn overlaps(&self, at: Point, radius: Fixed) -> bool {
        let (gap, reach) = (self.at - at, (self.radius + radius).0.unsigned_abs());
        gap.x.0.unsigned_abs() < reach && gap.y.0.unsigned_abs() < reach
    }

    pub(super) fn figure(&self) -> Figure {
        Figure { at: self.at, z: self.z, radius: self.radius, height: self.height, sector: self.sector }
    }

    pub(super) fn stop(&mut self) {
        (self.momentum, self.momentum_z) = (Point::ZERO, Fixed::ZERO);
    }

    pub(super) fn digest(&self, feed: &mut dyn FnMut(u32)) {
        let Self { at, z, momentum, momentum_z, .. } = *self;
        for length in [at.x, at.y, z, momentum.x, momentum.y, momentum_z, self.height] {
            feed(length.0 as u32);
        }
        for word in [self.id.0, self.angle.0, self.health as u32, self.activity as u32, self.timer] {
            feed(word);
        }
    }
}
