//! Whether a thing fits at a point.

use noisebox_map::{Bounds, Fixed, LineFlag, LineId, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Rules};

use crate::context::TicContext;
use crate::data::LineData;
use crate::geometry::Geometry;
use crate::state::{Actor, LineStates, Target, Things};

/// All that a position check reads.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    geometry: Geometry<'a>,
    things: &'a Things,
    lines: &'a LineStates,
    player: Option<ThingId>,
}

impl<'a> Surroundings<'a> {
    pub fn of(ctx: &'a TicContext) -> Self {
        let state = &*ctx.state;
        Self { geometry: ctx.geometry(), things: &state.things, lines: &state.lines, player: state.player.id }
    }

    fn rules(&self) -> &'a Rules {
        &self.geometry.data.info.rules
    }

    /// The things that the engine would check for a box, in its order.
    pub fn things_near(self, bounds: Bounds) -> impl Iterator<Item = &'a Actor> {
        self.things.near(bounds, self.geometry.data.blockmap(), self.geometry.work)
    }
}

/// What a thing's box meets at a point.
pub struct PositionCheck {
    pub sector: SectorId,
    pub floor: Fixed,
    pub ceiling: Fixed,
    /// The lowest floor under the box.
    pub dropoff: Fixed,
    /// The line that last lowered the ceiling.
    pub ceiling_line: Option<LineId>,
    /// The last line that was checked, touched or not.
    pub last_line: Option<LineId>,
    /// The special lines touched, in the order met: the engines' `spechit`.
    pub special_lines: Vec<LineId>,
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Obstacle {
    Thing(ThingId),
    /// A one-sided or impassable line.
    Wall(LineId),
    /// A line that blocks monsters or floaters.
    MonsterBlock,
    /// The opening is lower than the thing is tall.
    LowOpening,
    /// The thing would fit at another height.
    WrongHeight,
    Ledge,
}

impl PositionCheck {
    /// The result for a box that touches nothing.
    fn at_centre(geometry: Geometry, at: Point) -> Self {
        let sector = geometry.sector_at(at);
        let heights = geometry.heights_of(sector);
        Self {
            sector,
            floor: heights.floor,
            ceiling: heights.ceiling,
            dropoff: heights.floor,
            ceiling_line: None,
            last_line: None,
            special_lines: Vec::new(),
            obstacle: None,
        }
    }

    /// Narrows the floor and ceiling to the opening of a line that the box lies across.
    fn narrow(&mut self, geometry: Geometry, id: LineId, back: SectorId) {
        let line = geometry.data.line(id);
        let (front, back) = (geometry.heights_of(line.front), geometry.heights_of(back));
        let opening = front.opening(back);
        if opening.ceiling < self.ceiling {
            (self.ceiling, self.ceiling_line) = (opening.ceiling, Some(id));
        }
        self.floor = self.floor.max(opening.floor);
        self.dropoff = self.dropoff.min(front.floor.min(back.floor));
        if line.special_index.is_some() && !geometry.work.scan(&self.special_lines).contains(&id) {
            self.special_lines.push(id);
        }
    }

    pub fn blocking_thing(&self) -> Option<ThingId> {
        match self.obstacle {
            Some(Obstacle::Thing(thing)) => Some(thing),
            _ => None,
        }
    }

    /// Gives a thing the floor, ceiling and dropoff that were found.
    pub fn apply_heights(&self, actor: &mut Actor) {
        (actor.floor, actor.ceiling, actor.dropoff) = (self.floor, self.ceiling, self.dropoff);
    }
}

/// The heights and special lines under a thing's box, ignoring every obstacle.
pub fn check_heights(geometry: Geometry, actor: &Actor, at: Point) -> PositionCheck {
    let (mut check, bounds) = (PositionCheck::at_centre(geometry, at), actor.bounds_at(at));
    for id in geometry.data.lines_near(bounds, geometry.work) {
        let line = geometry.data.line(id);
        if let Some(back) = line.back.filter(|_| line.ray.touches(bounds)) {
            check.narrow(geometry, id, back);
        }
    }
    check
}

/// `P_CheckPosition`.
pub fn check_position(around: Surroundings, actor: &Actor, at: Point) -> PositionCheck {
    let mut check = PositionCheck::at_centre(around.geometry, at);
    if !actor.is(ActorFlag::NoClip) {
        let mut near = around.things_near(actor.bounds_at(at));
        let blocker = near.find(|other| other.id != actor.id && blocks(around.rules(), other, actor, at));
        check.obstacle = match blocker {
            Some(other) => Some(Obstacle::Thing(other.id)),
            None => check_lines(around, actor, at, &mut check),
        };
    }
    check
}

/// Whether a thing's box would be clear of walls and solid things at a point, even if it is not solid itself.
pub fn has_room(around: Surroundings, actor: &Actor, at: Point) -> bool {
    let blocks = |other: &Actor| {
        other.id != actor.id && other.is(ActorFlag::Solid) && other.overlaps(at, actor.radius)
    };
    !around.things_near(actor.bounds_at(at)).any(blocks)
        && check_position(around, actor, at).obstacle.is_none()
}

pub fn passes_over_things(rules: &Rules, actor: &Actor) -> bool {
    rules.all_pass_over || actor.is(ActorFlag::PassesOver)
}

/// `PIT_CheckThing`: whether `other` keeps `actor` from a point.
fn blocks(rules: &Rules, other: &Actor, actor: &Actor, at: Point) -> bool {
    if !other.overlaps(at, actor.radius) {
        return false;
    }
    let is_over_or_under = actor.z > other.top() || actor.top() < other.z;
    if actor.is(ActorFlag::Missile) {
        let stops = if other.is(ActorFlag::Shootable) {
            !actor.is(ActorFlag::Rips)
        } else {
            other.is(ActorFlag::Solid)
        };
        return stops && !is_over_or_under && actor.target != Some(Target::Thing(other.id));
    }
    other.is(ActorFlag::Solid)
        && !(is_over_or_under && passes_over_things(rules, actor))
        && (actor.is(ActorFlag::Solid) || !rules.only_solids_collide)
}

/// `PIT_CheckLine` for each line near the box.
fn check_lines(
    around: Surroundings,
    actor: &Actor,
    at: Point,
    check: &mut PositionCheck,
) -> Option<Obstacle> {
    let (Geometry { data, work, .. }, bounds) = (around.geometry, actor.bounds_at(at));
    for id in data.lines_near(bounds, work) {
        let line = data.line(id);
        check.last_line = Some(id);
        if !line.ray.touches(bounds) {
            continue;
        }
        let is_stuck = || {
            around.rules().frees_stuck_players
                && around.player == Some(actor.id)
                && line.ray.touches(actor.bounds_at(actor.at))
        };
        let Some(back) = line.back else {
            if is_stuck() && at != actor.at && !at.is_behind(actor.at, line.ray.delta) {
                continue;
            }
            return Some(Obstacle::Wall(id));
        };
        if let Some(obstacle) = check_line_flags(around, actor, id, line, check.floor) {
            if is_stuck() {
                continue;
            }
            return Some(obstacle);
        }
        check.narrow(around.geometry, id, back);
    }
    None
}

/// Whether a two-sided line's flags stop a thing.
fn check_line_flags(
    around: Surroundings,
    actor: &Actor,
    id: LineId,
    line: &LineData,
    floor: Fixed,
) -> Option<Obstacle> {
    if actor.is(ActorFlag::Missile) {
        return None;
    }
    let rules = around.rules();
    let clears_railing =
        rules.has_railings && line.flags.contains(LineFlag::Railing) && actor.z >= floor + Fixed::units(32);
    if around.lines.is_impassable(line) && !clears_railing {
        return Some(Obstacle::Wall(id));
    }
    let blocking_flag = if rules.has_block_floaters_flag && actor.is(ActorFlag::Floats) {
        LineFlag::BlockFloaters
    } else {
        LineFlag::BlockMonsters
    };
    let is_exempt = actor.is(ActorFlag::Player) || actor.is(ActorFlag::IgnoresMonsterBlocks);
    (line.flags.contains(blocking_flag) && !is_exempt).then_some(Obstacle::MonsterBlock)
}
