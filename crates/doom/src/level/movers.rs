//! Doors, lifts, floors and ceilings in motion (`T_MovePlane` and its callers).

use noisebox_events::{EventId, SoundSource, Subject, What};
use noisebox_map::{Bounds, Fixed, Heights, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Category, Course, Motion, MoverKind, Plane};

use super::plans::height_of;
use super::{Level, volume, work};

/// A plane going between two heights.
#[derive(Clone)]
pub(super) struct Mover {
    pub sector: SectorId,
    pub kind: MoverKind,
    /// The id of the first thing that thinks after it. The level's own timed doors have none.
    pub before: Option<ThingId>,
    low: Fixed,
    pub high: Fixed,
    /// The way that it is going, or will go after its rest.
    pub rising: bool,
    /// Tics of rest left.
    pub resting: u32,
    pub finished: bool,
    motion: Motion,
    /// What started it.
    cause: Option<EventId>,
}

/// A toggle rests until its line is used again.
const STASIS: u32 = u32::MAX;

impl Mover {
    pub fn new(sector: SectorId, motion: Motion, here: Fixed, goal: Fixed, before: ThingId) -> Self {
        let (low, high) = if motion.rising { (here, goal) } else { (goal, here) };
        let (kind, rising, before) = (motion.mover, motion.rising, Some(before));
        Self { sector, kind, before, low, high, rising, resting: 0, finished: false, motion, cause: None }
    }

    pub fn is_closing(&self) -> bool {
        !self.rising && self.resting == 0
    }

    pub fn is_in_stasis(&self) -> bool {
        self.resting == STASIS
    }

    pub fn resume(&mut self, before: ThingId) {
        (self.resting, self.before) = (0, Some(before));
    }

    pub fn digest(&self, feed: &mut dyn FnMut(u32)) {
        for word in [self.sector.0, self.low.0 as u32, self.high.0 as u32, self.rising.into(), self.resting] {
            feed(word);
        }
    }
}

/// How a step of a plane went.
#[derive(PartialEq)]
enum Step {
    Moved,
    Arrived,
    Blocked,
}

impl Level {
    /// The mover that keeps a plane busy.
    pub(super) fn mover_of(&self, sector: SectorId, plane: Plane) -> Option<usize> {
        self.work.over(&self.movers).iter().position(|mover| {
            mover.sector == sector
                && !mover.finished
                && (!self.rules.mover_per_plane
                    || mover.kind.plane() == plane
                    || mover.kind == MoverKind::Elevator)
        })
    }

    pub(super) fn run_mover(&mut self, index: usize) {
        let mover = &mut self.movers[index];
        if mover.finished || mover.is_in_stasis() {
            return;
        }
        if mover.resting > 0 {
            mover.resting -= 1;
            if mover.resting == 0 {
                let cause = mover.cause;
                self.announce_start(index, cause);
            }
            return;
        }
        let Mover { kind, rising, motion, cause, .. } = *mover;
        let step = self.step_mover(index);
        let mover = &mut self.movers[index];
        if step == Step::Arrived {
            mover.finished = match motion.course {
                Course::OneWay => true,
                Course::AndBack => rising != motion.rising,
                Course::Perpetual | Course::Toggle => false,
            };
            mover.rising = !rising;
            mover.resting = if motion.course == Course::Toggle { STASIS } else { motion.wait };
            // A crusher never rests, and would say so for ever.
            if mover.finished || mover.resting > 0 {
                self.tell_mover(index, What::MoverStopped { mover: kind, rising }, cause);
            }
        } else if step == Step::Blocked
            && !motion.crushes
            && (kind == MoverKind::Lift && rising
                || kind == MoverKind::Door && motion.course != Course::OneWay)
        {
            mover.rising = !rising;
            self.tell_mover(
                index,
                What::MoverReversed { mover: kind, rising: !rising, blocked: true },
                cause,
            );
        }
    }

    /// A manual door that is used again reopens if it is closing, and otherwise starts to close.
    pub(super) fn turn_door(&mut self, index: usize, cause: EventId) {
        let door = &mut self.movers[index];
        (door.rising, door.resting, door.cause) = (door.is_closing(), 0, Some(cause));
        let what = What::MoverReversed { mover: door.kind, rising: door.rising, blocked: false };
        self.tell_mover(index, what, Some(cause));
    }

    pub(super) fn announce_start(&mut self, index: usize, cause: Option<EventId>) {
        let mover = &mut self.movers[index];
        mover.cause = cause;
        let (kind, rising, sector) = (mover.kind, mover.rising, mover.sector);
        let started = self.tell_mover(index, What::MoverStarted { mover: kind, rising }, cause);
        self.movers[index].cause = cause.or(Some(started));
        let (source, volume) = if kind == MoverKind::Door {
            (SoundSource::Door, volume::DOOR)
        } else {
            (SoundSource::Lift, volume::LIFT)
        };
        let (subject, z) = self.mouth_of(sector);
        self.sound_at(subject, z, source, volume, Some(started));
    }

    /// Where a moving sector is heard: its middle, or if it is shut, just outside its first open side.
    fn mouth_of(&self, sector: SectorId) -> (Subject, Fixed) {
        let mut subject = self.about_sector(sector);
        let mut heights = self.heights[sector.index()];
        let outside = self.lines_of(sector).iter().find_map(|&line| {
            let edge = self.layout.edge(line);
            let (other, side) = if edge.front == sector { (edge.back?, 2) } else { (edge.front, -2) };
            let out = (edge.ray.delta.bearing() + noisebox_map::Angle::eighths(side)).times(Fixed::units(24));
            let beyond = self.heights[other.index()];
            (heights.is_shut() && !beyond.is_shut())
                .then_some((edge.ray.start + (edge.ray.delta >> 1) + out, beyond))
        });
        if let Some((at, beyond)) = outside {
            (subject.at, heights) = (Some(at), beyond);
        }
        (subject, heights.floor + ((heights.ceiling - heights.floor) >> 1).min(Fixed::units(32)))
    }

    fn about_sector(&self, sector: SectorId) -> Subject {
        let Bounds { min, max } = self.bounds_of(sector);
        Subject { sector: Some(sector), at: Some((min >> 1) + (max >> 1)), ..Subject::default() }
    }

    fn bounds_of(&self, sector: SectorId) -> Bounds {
        Bounds::of(self.lines_of(sector).iter().flat_map(|&line| self.layout.map.ends(line)))
    }

    fn tell_mover(&mut self, index: usize, what: What, cause: Option<EventId>) -> EventId {
        self.work.spend(work::EVENT);
        self.log.record(what, self.about_sector(self.movers[index].sector), cause)
    }

    fn step_mover(&mut self, index: usize) -> Step {
        let Mover { sector, kind, low, high, rising, motion, .. } = self.movers[index];
        let before = self.heights[sector.index()];
        let low = if kind == MoverKind::Door { before.floor } else { low };
        let (here, goal) = (height_of(before, kind.plane()), if rising { high } else { low });
        let full_step = i64::from(here.0) + i64::from(motion.speed.0) * if rising { 1 } else { -1 };
        // Landing exactly on the goal is not yet arrival.
        let arrives = if rising { full_step > goal.0.into() } else { full_step < goal.0.into() };
        let to = if arrives { goal } else { Fixed(full_step as i32) };
        let after = match (kind, kind.plane()) {
            (MoverKind::Elevator, _) => Heights { floor: to, ceiling: before.ceiling + to - here },
            (_, Plane::Floor) => Heights { floor: to, ..before },
            (_, Plane::Ceiling) => Heights { ceiling: to, ..before },
        };
        let can_jam = match kind.plane() {
            Plane::Ceiling => !rising,
            Plane::Floor => rising || self.rules.sinking_floors_jam,
        };
        let presses_on = motion.crushes && (!arrives || motion.course == Course::Toggle);
        let blocked = !self.change_sector(sector, after) && can_jam && !presses_on;
        if blocked {
            self.change_sector(sector, before);
        }
        match (arrives, blocked) {
            (true, _) => Step::Arrived,
            (_, true) => Step::Blocked,
            _ => Step::Moved,
        }
    }

    /// `P_ChangeSector`: sets a sector's heights, and returns whether every shootable thing still fits.
    fn change_sector(&mut self, sector: SectorId, heights: Heights) -> bool {
        self.heights[sector.index()] = heights;
        self.change_view();
        let disturbed = |&thing: &usize| {
            let actor = &self.things[thing];
            !self.rules.planes_disturb_touching
                || self
                    .layout
                    .touched(actor.at, actor.radius, actor.sector, &self.work)
                    .any(|touched| touched == sector)
        };
        let mut bounds = self.bounds_of(sector);
        if self.rules.planes_disturb_touching {
            // Far enough out for the widest monster.
            let reach = Fixed::units(128);
            bounds = Bounds::around(bounds.min, reach).union(Bounds::around(bounds.max, reach));
        }
        let things: Vec<_> = self.things_near(bounds).filter(disturbed).collect();
        let mut all_fit = true;
        for thing in things {
            all_fit &= self.refit(thing);
        }
        all_fit
    }

    /// `P_ThingHeightClip`.
    fn refit(&mut self, thing: usize) -> bool {
        let probe = self.probe(thing, self.things[thing].at);
        let actor = &mut self.things[thing];
        let stood = actor.z == actor.floor;
        actor.settle(&probe);
        // A runner's height is its own physics' business.
        if actor.kind.category != Category::Runner {
            actor.z = if stood { actor.floor } else { actor.z.min(actor.ceiling - actor.height) };
        }
        actor.ceiling - actor.floor >= actor.height || !actor.is(ActorFlag::Shootable)
    }
}
