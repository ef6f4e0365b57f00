//! Testing a destination and moving there (`P_CheckPosition`, `P_TryMove`).

use noisebox_map::{Fixed, LineFlag, LineId, Point, SectorId};
use noisebox_rules::ActorFlag;

use super::layout::Edge;
use super::{Actor, Level, Target};

/// What a thing's box meets at a destination.
pub(super) struct Probe {
    pub sector: SectorId,
    pub floor: Fixed,
    pub ceiling: Fixed,
    pub lowest_floor: Fixed,
    /// The line that last lowered the ceiling.
    pub ceiling_line: Option<LineId>,
    /// The last line that the scan looked at, touched or not.
    pub last_line: Option<LineId>,
    /// The special lines touched, in the order met.
    pub touched: Vec<LineId>,
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Obstacle {
    Thing(usize),
    /// One-sided or impassable.
    Wall(LineId),
    /// A line that blocks monsters or floaters.
    Fence,
    /// The gap is lower than the thing.
    Gap,
    /// The thing would fit at another height.
    Altitude,
    Ledge,
}

/// What moves a thing: the games treat ledges differently for each.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Impulse {
    Momentum,
    Step,
}

impl Level {
    fn bare_probe(&self, at: Point) -> Probe {
        let sector = self.sector_at(at);
        let heights = self.heights[sector.index()];
        Probe {
            sector,
            floor: heights.floor,
            ceiling: heights.ceiling,
            lowest_floor: heights.floor,
            ceiling_line: None,
            last_line: None,
            touched: Vec::new(),
            obstacle: None,
        }
    }

    /// What lies under the box of a thing that nothing here may stop.
    pub(super) fn survey(&self, thing: usize, at: Point) -> Probe {
        let (mut probe, bounds) = (self.bare_probe(at), self.things[thing].bounds_at(at));
        for id in self.layout.lines_near(bounds, &self.work) {
            let edge = self.layout.edge(id);
            if let Some(back) = edge.back.filter(|_| edge.ray.touches(bounds)) {
                self.straddle(&mut probe, id, back);
            }
        }
        probe
    }

    /// `P_CheckPosition`.
    pub(super) fn probe(&self, thing: usize, at: Point) -> Probe {
        let (actor, mut probe) = (&self.things[thing], self.bare_probe(at));
        if !actor.is(ActorFlag::NoClip) {
            let mut near = self.things_near(actor.bounds_at(at));
            let other =
                near.find(|&other| other != thing && self.is_stopped_by(actor, at, &self.things[other]));
            probe.obstacle = other.map(Obstacle::Thing).or_else(|| self.scan_lines(actor, at, &mut probe));
        }
        probe
    }

    /// `PIT_CheckThing`.
    fn is_stopped_by(&self, actor: &Actor, at: Point, other: &Actor) -> bool {
        if !other.overlaps(at, actor.radius) {
            return false;
        }
        let clear = actor.z > other.top() || actor.top() < other.z;
        if actor.is(ActorFlag::Missile) {
            let stops = if other.is(ActorFlag::Shootable) {
                !actor.is(ActorFlag::Rips)
            } else {
                other.is(ActorFlag::Solid)
            };
            return stops && !clear && actor.target != Some(Target::Thing(other.id));
        }
        other.is(ActorFlag::Solid)
            && !(clear && self.passes_over(actor))
            && (actor.is(ActorFlag::Solid) || !self.rules.only_solids_collide)
    }

    pub(super) fn passes_over(&self, actor: &Actor) -> bool {
        self.rules.all_pass_over || actor.is(ActorFlag::PassesOver)
    }

    /// `PIT_CheckLine` for each line near the box.
    fn scan_lines(&self, actor: &Actor, at: Point, probe: &mut Probe) -> Option<Obstacle> {
        let bounds = actor.bounds_at(at);
        for id in self.layout.lines_near(bounds, &self.work) {
            let edge = self.layout.edge(id);
            probe.last_line = Some(id);
            if !edge.ray.touches(bounds) {
                continue;
            }
            let stuck = || {
                self.rules.frees_stuck_players
                    && self.player.id == Some(actor.id)
                    && edge.ray.touches(actor.bounds_at(actor.at))
            };
            let Some(back) = edge.back else {
                if stuck() && at != actor.at && !at.is_behind(actor.at, edge.ray.delta) {
                    continue;
                }
                return Some(Obstacle::Wall(id));
            };
            if let Some(obstacle) = self.barrier(actor, id, edge, probe.floor) {
                if stuck() {
                    continue;
                }
                return Some(obstacle);
            }
            self.straddle(probe, id, back);
        }
        None
    }

    /// Narrows a probe to the opening of a line that the box lies across.
    fn straddle(&self, probe: &mut Probe, id: LineId, back: SectorId) {
        let edge = self.layout.edge(id);
        let (front, back) = (self.heights[edge.front.index()], self.heights[back.index()]);
        let opening = front.opening(back);
        if opening.ceiling < probe.ceiling {
            (probe.ceiling, probe.ceiling_line) = (opening.ceiling, Some(id));
        }
        probe.floor = probe.floor.max(opening.floor);
        probe.lowest_floor = probe.lowest_floor.min(front.floor.min(back.floor));
        if edge.special.is_some() && !self.work.over(&probe.touched).contains(&id) {
            probe.touched.push(id);
        }
    }

    /// Whether a two-sided line's flags stop a thing.
    fn barrier(&self, actor: &Actor, id: LineId, edge: &Edge, floor: Fixed) -> Option<Obstacle> {
        if actor.is(ActorFlag::Missile) {
            return None;
        }
        let strife = self.rules.strife_flags;
        let vaults = strife && edge.flags.contains(LineFlag::Railing) && actor.z >= floor + Fixed::units(32);
        if self.is_impassable(edge) && !vaults {
            return Some(Obstacle::Wall(id));
        }
        let fence = if strife && actor.is(ActorFlag::Floats) {
            LineFlag::BlockFloaters
        } else {
            LineFlag::BlockMonsters
        };
        let exempt = actor.is(ActorFlag::Player) || actor.is(ActorFlag::IgnoresMonsterBlocks);
        (edge.flags.contains(fence) && !exempt).then_some(Obstacle::Fence)
    }

    /// Whether the floor and ceiling found leave a thing no way in.
    fn misfit(&self, actor: &Actor, probe: &Probe, impulse: Impulse) -> Option<Obstacle> {
        let [usual, bloodless, missile] = self.rules.step_up;
        let highest_step = match (actor.is(ActorFlag::Missile), actor.is(ActorFlag::NoBlood)) {
            (true, _) => missile,
            (_, true) => bloodless,
            _ => usual,
        };
        let (rise, speed) = (probe.floor - actor.z, actor.momentum);
        let minds_ledges = actor.flags.is_disjoint(ActorFlag::Dropoff | ActorFlag::Floats)
            && (impulse == Impulse::Step || !self.rules.momentum_leaves_ledges);
        if probe.ceiling - probe.floor < actor.height {
            Some(Obstacle::Gap)
        } else if probe.ceiling - actor.z < actor.height || rise > highest_step {
            Some(Obstacle::Altitude)
        } else if minds_ledges && probe.floor - probe.lowest_floor > self.rules.drop_off
            || actor.tipping && rise > speed.x.times(speed.x) + speed.y.times(speed.y)
        {
            Some(Obstacle::Ledge)
        } else {
            None
        }
    }

    /// Tests a destination, and works the lines that a blocked move works.
    pub(super) fn test_move(&mut self, thing: usize, at: Point, impulse: Impulse) -> Probe {
        let (mut probe, actor) = (self.probe(thing, at), &self.things[thing]);
        if probe.obstacle.is_none() && !actor.is(ActorFlag::NoClip) {
            probe.obstacle = self.misfit(actor, &probe, impulse);
        }
        if let Some(Obstacle::Thing(other)) = probe.obstacle
            && self.things[other].is(ActorFlag::Pushable)
            && !actor.is(ActorFlag::Missile)
        {
            let shove = actor.momentum >> 2;
            self.things[other].momentum += shove;
        }
        self.bump_lines(thing, &probe);
        probe
    }

    /// `P_TryMove`: only the destination is tested, never the path. A failure says what was met.
    pub(super) fn try_move(&mut self, thing: usize, at: Point, impulse: Impulse) -> Result<(), Probe> {
        let probe = self.test_move(thing, at, impulse);
        if probe.obstacle.is_some() {
            return Err(probe);
        }
        let from = self.things[thing].at;
        self.relink(thing, at, probe.sector);
        self.things[thing].settle(&probe);
        self.cross_lines(thing, from, &probe.touched);
        Ok(())
    }
}

impl Actor {
    pub(super) fn settle(&mut self, probe: &Probe) {
        (self.floor, self.ceiling, self.lowest_floor) = (probe.floor, probe.ceiling, probe.lowest_floor);
    }
}
