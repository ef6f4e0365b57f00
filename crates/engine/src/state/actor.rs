//! A thing in play.

use std::sync::Arc;

use enumset::EnumSet;
use noisebox_events::EventId;
use noisebox_map::{Angle, Bounds, Fixed, Map, Point, SectorId, Thing, ThingId};
use noisebox_rules::{ActorFlag, ActorType, ActorTypeId};
use smallvec::SmallVec;

use super::simplified::MonsterAi;
use super::{Animation, SideLink};
use crate::sight::SightBody;

/// A thing in play: the engines' `mobj_t`.
#[derive(Clone, Debug)]
pub struct Actor {
    /// A map thing's index in the map. Later things count on from there, and no id is used twice. Puffs,
    /// fog and the like are numbered apart.
    pub id: ThingId,
    /// Its type, in the level's `GameInfo`.
    pub kind: ActorTypeId,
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
    pub subsector: Option<u32>,
    /// They start as its type's and those that the map gives it.
    pub flags: EnumSet<ActorFlag>,
    pub activity: Activity,
    /// The event that woke it.
    pub woke: Option<EventId>,
    /// Whom a monster is after, or who fired a missile.
    pub target: Option<Target>,

    /// The highest floor, lowest ceiling and lowest floor under its box at its last move.
    pub floor: Fixed,
    pub ceiling: Fixed,
    pub dropoff: Fixed,
    /// Its type has states. Otherwise it runs on the simplified timers.
    pub is_on_tables: bool,
    pub animation: Animation,
    /// The simplified behaviour's tics until its next action; 0 is never.
    pub timer: u32,
    /// The tic in which it was spawned, or in which it died.
    pub since_tic: u32,
    pub ai: MonsterAi,
    /// The event that launched, spawned or resurrected it.
    pub spawn_event: Option<EventId>,
    pub ride: Option<Ride>,
    /// The last hit that threw it.
    pub thrown: Option<Ride>,
    /// Boom: the sectors that its box touches, the latest last.
    pub contacts: SmallVec<[Contact; 2]>,
    pub(super) side_link: Option<SideLink>,
    /// MBF: whether it is tipping off a ledge, and how far the torque is geared down.
    pub tipping: bool,
    pub gear: u8,
    /// It stands on another thing.
    pub on_thing: bool,
    /// A morphed thing's original type.
    pub unmorphed_kind: Option<ActorTypeId>,
    /// The description of a thing that was spawned during play.
    pub spawned_from: Option<Arc<Thing>>,
    /// Its source has `emits` or `shoots`.
    pub has_schedule: bool,
    /// Monsters may be looking for it, so its moves invalidate the look cache.
    pub is_looked_for: bool,
    /// Its animation is stopped, as in the recordings.
    #[cfg(feature = "staging")]
    pub frozen: bool,
    /// It was removed, or is not in this skill.
    pub removed: bool,
    pub is_in_blockmap: bool,
    /// Its last blockmap cell, and its neighbours in that cell's bucket. Leaving the blockmap keeps them.
    pub(super) cell: [i32; 2],
    pub(super) previous_in_bucket: Option<ThingId>,
    pub(super) next_in_bucket: Option<ThingId>,
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub sector: SectorId,
    /// A later contact has a higher number.
    pub order: u32,
}

/// A spell of being pushed.
#[derive(Clone, Copy, Debug)]
pub struct Ride {
    pub start: EventId,
    pub last_push_tic: u32,
}

/// What a thing is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl Target {
    pub fn thing(self) -> Option<ThingId> {
        match self {
            Self::Thing(id) => Some(id),
            Self::Place { .. } => None,
        }
    }
}

impl Activity {
    pub fn name(self) -> &'static str {
        ["idle", "awake", "attacking", "dead", "rising", "exploding"][self as usize]
    }
}

impl Actor {
    pub const MAX_GEAR: u8 = 22;

    /// A thing at rest, with no position yet.
    pub(super) fn new(id: ThingId, kind: &ActorType, tic: u32) -> Self {
        Self {
            id,
            kind: kind.id,
            at: Point::ZERO,
            z: Fixed::ZERO,
            momentum: Point::ZERO,
            momentum_z: Fixed::ZERO,
            angle: Angle::EAST,
            radius: kind.radius,
            height: kind.height,
            health: kind.health,
            sector: SectorId(0),
            subsector: None,
            is_on_tables: kind.type_number.is_some(),
            animation: Animation::default(),
            flags: kind.flags,
            activity: Activity::Idle,
            woke: None,
            target: None,
            floor: Fixed::ZERO,
            ceiling: Fixed::ZERO,
            dropoff: Fixed::ZERO,
            timer: if kind.type_number.is_some() {
                0
            } else {
                kind.look_period.max(kind.sector_check_period)
            },
            since_tic: tic,
            ai: MonsterAi::new(kind),
            spawn_event: None,
            ride: None,
            thrown: None,
            contacts: SmallVec::new(),
            side_link: None,
            tipping: false,
            gear: 0,
            on_thing: false,
            unmorphed_kind: None,
            spawned_from: None,
            has_schedule: false,
            is_looked_for: false,
            #[cfg(feature = "staging")]
            frozen: false,
            removed: false,
            is_in_blockmap: false,
            cell: [0; 2],
            previous_in_bucket: None,
            next_in_bucket: None,
        }
    }

    #[inline]
    pub fn is(&self, flag: ActorFlag) -> bool {
        self.flags.contains(flag)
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

    /// MBF's `sentient`: a living player, or a living thing that can chase.
    pub fn is_sentient(&self, kind: &ActorType) -> bool {
        if self.is_on_tables {
            return self.health > 0 && kind.table.see.exists();
        }
        self.is_alive() && (kind.chase_period > 0 || self.is(ActorFlag::Player))
    }

    /// Its entry in the map, or the description that it was spawned from. A missile has neither.
    pub fn source<'a>(&'a self, map: &'a Map) -> Option<&'a Thing> {
        self.spawned_from.as_deref().or_else(|| map.things.get(self.id.index()))
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = Target> {
        let heard = self.ai.heard_on_grid.map(|(target, _)| target);
        [self.target, self.animation.tracer, self.animation.last_enemy, heard].into_iter().flatten()
    }

    pub fn top(&self) -> Fixed {
        self.z + self.height
    }

    pub fn middle(&self) -> Fixed {
        self.z + (self.height >> 1)
    }

    #[inline]
    pub fn bounds_at(&self, at: Point) -> Bounds {
        Bounds::around(at, self.radius)
    }

    /// Whether its box would overlap one of this radius at `at`.
    #[inline]
    pub fn overlaps(&self, at: Point, radius: Fixed) -> bool {
        let (gap, reach) = (self.at - at, (self.radius + radius).0.unsigned_abs());
        gap.x.0.unsigned_abs() < reach && gap.y.0.unsigned_abs() < reach
    }

    pub fn sight_body(&self) -> SightBody {
        let Self { at, z, radius, height, sector, subsector, .. } = *self;
        SightBody { at, z, radius, height, sector, subsector }
    }

    /// Takes up to three tics off its state, by a random number, and leaves at least one.
    pub fn shorten(&mut self, roll: i32) {
        self.animation.tics = self.animation.tics.saturating_sub(roll & 3).max(1);
    }

    pub fn stop(&mut self) {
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
        if self.is_on_tables {
            feed(self.animation.state.0);
            feed(self.animation.tics as u32);
        }
    }
}
