//! From a line's special to the movers that it starts (`EV_DoDoor`, `EV_DoPlat`, `EV_DoFloor` and kin).

use noisebox_events::Limit;
use noisebox_map::{Fixed, Heights, LineId, SectorId};
use noisebox_rules::{
    ActorFlag, Course, Effect, Goal, Motion, MoverKind, Plane, Refusal, SectorEffect, Special,
};
use noisebox_scenario::limits;

use super::Level;
use super::movers::Mover;
use super::triggers::Attempt;

pub(super) const DOOR_SPEED: Fixed = Fixed::units(2);

pub(super) fn height_of(heights: Heights, plane: Plane) -> Fixed {
    if plane == Plane::Floor { heights.floor } else { heights.ceiling }
}

impl Level {
    pub(super) fn start_movers(&mut self, attempt: Attempt, special: Special) -> Result<(), Refusal> {
        let sectors: Vec<_> = match special.tag {
            None => self.layout.edge(attempt.line).back.into_iter().collect(),
            Some(0) if !self.rules.tag_zero_matches => return Err(Refusal::NoTag),
            Some(tag) => self.layout.tagged(tag).collect(),
        };
        self.work.spend(sectors.len());
        let &first = sectors.first().ok_or(Refusal::NoSector)?;
        if special.tag.is_none()
            && special.repeats
            && !self.rules.hexen_specials
            && let Some(door) = self.mover_of(first, Plane::Ceiling)
            && self.movers[door].kind == MoverKind::Door
        {
            // Monsters reopen doors, but never close them.
            if self.movers[door].is_closing() || self.things[attempt.thing].is(ActorFlag::Player) {
                let fired = self.fire(attempt, special, false);
                self.turn_door(door, fired);
                return Ok(());
            }
            return Err(Refusal::Busy);
        }
        let running = self.movers.len();
        sectors.into_iter().for_each(|sector| self.plan(sector, special.effect, attempt.line));
        if self.movers.len() == running {
            return Err(Refusal::Busy);
        }
        let fired = self.fire(attempt, special, !special.repeats);
        (running..self.movers.len()).for_each(|mover| self.announce_start(mover, Some(fired)));
        Ok(())
    }

    fn plan(&mut self, sector: SectorId, effect: Effect, line: LineId) {
        match effect {
            Effect::Move(motion) if motion.goal == Goal::FrontFloor => {
                let floor = self.heights[self.layout.edge(line).front.index()].floor;
                let rising = floor > self.heights[sector.index()].floor;
                self.add_mover_to(sector, Motion { rising, ..motion }, floor);
            }
            Effect::Move(motion) => _ = self.add_mover(sector, motion),
            Effect::Widen => {
                self.add_mover(sector, Motion::ceiling(true, Goal::Highest(Plane::Ceiling), 0, Fixed::ONE));
                self.add_mover(sector, Motion::floor(false, Goal::Lowest(Plane::Floor), 0, Fixed::ONE));
            }
            Effect::Donut => self.plan_donut(sector),
            Effect::Stairs { step, speed, any_flat } => self.plan_stairs(sector, step, speed, any_flat),
            _ => {}
        }
    }

    /// The pillar and the ring beyond its first line both come to the floor outside the ring.
    fn plan_donut(&mut self, pillar: SectorId) {
        let layout = self.layout.clone();
        let Some(ring) = layout.space.lines_of(pillar).first().and_then(|&line| self.across(line, pillar))
        else {
            return;
        };
        let mut backs =
            self.work.over(layout.space.lines_of(ring)).iter().filter_map(|&line| layout.edge(line).beyond());
        let Some(outside) = backs.find(|&back| back != pillar) else { return };
        let floor = self.heights[outside.index()].floor;
        let half_speed = |rising| Motion::floor(rising, Goal::Own(Plane::Floor), 0, Fixed::ONE >> 1);
        if self.add_mover_to(pillar, half_speed(false), floor) {
            self.add_mover_to(ring, half_speed(true), floor);
        }
    }

    /// Each stair is behind the first line that faces the one before.
    fn plan_stairs(&mut self, first: SectorId, step: Fixed, speed: Fixed, any_flat: bool) {
        let layout = self.layout.clone();
        let motion = Motion::floor(step > Fixed::ZERO, Goal::Own(Plane::Floor), 0, speed);
        let (mut stair, mut floor) = (Some(first), self.heights[first.index()].floor + step);
        while let Some(sector) = stair.filter(|&sector| self.add_mover_to(sector, motion, floor)) {
            let edges = self.lines_of(sector).iter().map(|&line| layout.edge(line));
            stair =
                edges.filter(|edge| edge.front == sector).filter_map(|edge| edge.beyond()).find(|&next| {
                    (any_flat || layout.map[next].floor_flat == layout.map[first].floor_flat)
                        && self.mover_of(next, Plane::Floor).is_none()
                });
            floor += step;
        }
    }

    pub(super) fn lines_of(&self, sector: SectorId) -> &[LineId] {
        self.work.over(self.layout.space.lines_of(sector))
    }

    /// `getNextSector`.
    fn across(&self, line: LineId, sector: SectorId) -> Option<SectorId> {
        let edge = self.layout.edge(line);
        let back = if self.rules.true_neighbours {
            edge.back.filter(|&back| back != edge.front)
        } else {
            edge.beyond()
        };
        back.map(|back| if edge.front == sector { back } else { edge.front })
    }

    pub(super) fn goal_height(&self, sector: SectorId, motion: Motion, goal: Goal) -> Fixed {
        let own = self.heights[sector.index()];
        let here = height_of(own, motion.mover.plane());
        let neighbours = |plane| {
            let sectors = self.lines_of(sector).iter().filter_map(|&line| self.across(line, sector));
            sectors.map(move |other| height_of(self.heights[other.index()], plane))
        };
        let found = match goal {
            Goal::Lowest(Plane::Floor) => neighbours(Plane::Floor).chain([own.floor]).min(),
            // A rising floor stops at its own ceiling.
            Goal::Lowest(plane) if motion.mover == MoverKind::Floor => {
                neighbours(plane).chain([own.ceiling]).min()
            }
            Goal::Lowest(plane) => neighbours(plane).min(),
            Goal::Highest(plane) => neighbours(plane).max(),
            Goal::Next(plane) if motion.rising => neighbours(plane).filter(|&height| height > here).min(),
            Goal::Next(plane) => neighbours(plane).filter(|&height| height < here).max(),
            Goal::Own(plane) => Some(height_of(own, plane)),
            Goal::FrontFloor => None,
        };
        found.unwrap_or(here)
    }

    /// Adds a mover unless the sector is busy, and says whether it did.
    pub(super) fn add_mover(&mut self, sector: SectorId, motion: Motion) -> bool {
        let here = height_of(self.heights[sector.index()], motion.mover.plane());
        let mut goal = self.goal_height(sector, motion, motion.goal);
        // "8 above the highest floor" leaves a floor that is already level with it alone.
        if goal != here || motion.goal != Goal::Highest(Plane::Floor) {
            goal += motion.offset;
        }
        if motion.mover == MoverKind::Lift {
            goal = if motion.rising { goal.max(here) } else { goal.min(here) };
        }
        if motion.course == Course::Toggle
            && let Some(toggle) = self.mover_of(sector, Plane::Floor)
            && self.movers[toggle].is_in_stasis()
        {
            let mut old = self.movers[toggle].clone();
            self.movers[toggle].finished = true;
            old.resume(self.things.next_id);
            self.movers.push(old);
            return true;
        }
        self.add_mover_to(sector, motion, goal)
    }

    pub(super) fn add_mover_to(&mut self, sector: SectorId, motion: Motion, goal: Fixed) -> bool {
        let needs_ceiling = motion.mover == MoverKind::Elevator;
        if self.is_full_of_movers()
            || self.mover_of(sector, motion.mover.plane()).is_some()
            || needs_ceiling && self.mover_of(sector, Plane::Ceiling).is_some()
        {
            return false;
        }
        let here = height_of(self.heights[sector.index()], motion.mover.plane());
        let mut mover = Mover::new(sector, motion, here, goal, self.things.next_id);
        if motion.mover == MoverKind::Lift && motion.course == Course::Perpetual {
            mover.high = self.goal_height(sector, motion, Goal::Highest(Plane::Floor)).max(here);
            mover.rising = self.random.roll() & 1 == 0;
        } else if motion.mover == MoverKind::Door && !motion.rising && motion.course == Course::OneWay {
            mover.high = self.goal_height(sector, motion, Goal::Lowest(Plane::Ceiling)) - Fixed::units(4);
        }
        self.movers.push(mover);
        true
    }

    fn is_full_of_movers(&mut self) -> bool {
        let is_full = self.movers.len() >= limits::MAX_MOVERS;
        if is_full {
            self.reach(Limit::Movers);
        }
        is_full
    }

    /// The doors that sector types start on a timer.
    pub(super) fn start_sector_doors(&mut self) {
        for sector in self.layout.map.sector_ids() {
            let (opens, delay) = match self.layout.effects[sector.index()] {
                Some(SectorEffect::DoorClosesAfter30Seconds) => (false, 30 * 35),
                Some(SectorEffect::DoorOpensAfter5Minutes) => (true, 5 * 60 * 35),
                _ => continue,
            };
            if self.is_full_of_movers() {
                return;
            }
            let motion = Motion::door(true, DOOR_SPEED).then(Course::AndBack, 150);
            let top = self.goal_height(sector, motion, motion.goal) + motion.offset;
            let mut door =
                Mover::new(sector, motion, self.heights[sector.index()].floor, top, self.things.next_id);
            (door.before, door.rising, door.resting) = (None, opens, delay);
            self.movers.push(door);
        }
    }
}
