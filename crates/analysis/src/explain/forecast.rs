//! Playing a copy of the level on, to see where a carried thing goes and what stops it.

use noisebox_doom::{Actor, Level, Obstacle};
use noisebox_events::{Event, Log, What};
use noisebox_map::{Fixed, LineId, Map, Point, SectorId, ThingId, Time};
use noisebox_rules::{Plane, Refusal};
use noisebox_scenario::Cue;

const TICS_A_SECOND: u32 = 35;
/// How far ahead a forecast looks.
const MAX_TICS: u32 = 600 * TICS_A_SECOND;
const MAX_STEPS: usize = 24;
/// The most steps of work for one forecast, with one for each thing in each tic.
const MAX_WORK: usize = 4_000_000;
/// A thing that stays within a unit for this many tics may be held.
const STILL_TICS: u32 = 16;
/// A move of more than this in one tic is a teleport.
const LONGEST_MOVE: f64 = 48.0;

/// What keeps a thing where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hold {
    Plane(SectorId, Plane),
    Wall(LineId),
    Thing(ThingId),
    Ledge,
    NoPush,
}

pub(super) enum Happening {
    Event(Event),
    Stops(Hold),
    MovesOn,
}

pub(super) struct Step {
    pub tic: u32,
    pub at: Point,
    pub happening: Happening,
}

/// A thing's future. Tics are counted as the level counts them.
pub(super) struct Course {
    pub start: u32,
    pub end: u32,
    pub steps: Vec<Step>,
    /// Where it is at each tic in which it has moved on.
    trail: Vec<(u32, Point)>,
    /// What holds it at the end, and the level as it was when it stopped.
    pub rest: Option<(Hold, Level)>,
    /// It is still moving at the end, or the work ran out.
    pub is_cut_short: bool,
}

fn apart(a: Point, b: Point) -> f64 {
    a.distance_to_segment([b; 2])
}

/// `None` if it is free to move the way that it is pushed.
fn hold_on(map: &Map, level: &Level, actor: &Actor) -> Option<Hold> {
    let push = apart(actor.momentum, Point::ZERO);
    if push == 0.0 {
        return Some(Hold::NoPush);
    }
    // A blocked thing stops a little short, so a weak push is made longer to meet the obstacle.
    let ahead = actor.momentum.times(Fixed::from_f64((2.0 / push).clamp(1.0, 1000.0))?);
    let check = level.check_move(actor.id, actor.at + ahead);
    let sides = |line: LineId| map[line].sectors().map(|sector| (level.heights()[sector.index()], sector));
    let floor = check.floor_line.and_then(|line| sides(line).max_by_key(|side| side.0.floor));
    let ceiling = check.ceiling_line.and_then(|line| sides(line).min_by_key(|side| side.0.ceiling));
    let is_step = check.floor - actor.z > level.rules().step_up.normal;
    Some(match (check.obstacle?, floor, ceiling) {
        (Obstacle::Thing(thing), ..) => Hold::Thing(thing),
        (Obstacle::Wall(line), ..) => Hold::Wall(line),
        (Obstacle::MonsterBlock, ..) => Hold::Wall(check.last_line?),
        (Obstacle::Ledge, ..) => Hold::Ledge,
        (_, Some((_, sector)), _) if is_step || ceiling.is_none() => Hold::Plane(sector, Plane::Floor),
        (_, _, ceiling) => Hold::Plane(ceiling.map_or(actor.sector, |side| side.1), Plane::Ceiling),
    })
}

fn is_worth_telling(event: &Event) -> bool {
    match event.what {
        // A closet's loop takes it back over lines that it has used.
        What::LineRefused { why, .. } => why != Refusal::AlreadyUsedUp,
        What::LineFired { .. } | What::PickedUp { .. } | What::Killed { .. } => true,
        _ => false,
    }
}

impl Course {
    /// Plays on with the rest of a script, until the thing has been held for `patience` seconds.
    pub fn of(map: &Map, mut level: Level, script: &[Cue], thing: ThingId, patience: u32) -> Self {
        let (start, mut log, mut script) = (level.tics(), Log::default(), script.iter().peekable());
        let trail = Vec::from_iter(level.thing(thing).map(|actor| (start, actor.at)));
        let mut course = Self { start, end: start, steps: Vec::new(), trail, rest: None, is_cut_short: true };
        let (mut work, things) = (0, map.things.len());
        while course.end - start < MAX_TICS
            && course.steps.len() < MAX_STEPS
            && work < MAX_WORK
            && !level.has_stopped()
        {
            let next = Time((course.end + 1).saturating_mul(Time::TIC.0));
            while let Some(cue) = script.next_if(|cue| cue.time < next) {
                level.act(&cue.action, &mut log);
            }
            level.tic(&mut log);
            (course.end, work) = (course.end + 1, work + things + level.work_done() as usize);
            let Some(still_for) = course.follow(map, &level, thing, &mut log) else {
                course.is_cut_short = false;
                break;
            };
            if course.rest.is_some() && still_for >= patience * TICS_A_SECOND {
                course.is_cut_short = false;
                break;
            }
        }
        course
    }

    /// Takes in one tic, and returns for how many the thing has been still. `None` once it is dead or gone.
    fn follow(&mut self, map: &Map, level: &Level, thing: ThingId, log: &mut Log) -> Option<u32> {
        let (actor, tic, &(since, place)) = (level.thing(thing)?, self.end, self.trail.last()?);
        let has_moved = apart(place, actor.at) >= 1.0;
        if has_moved {
            self.trail.push((tic, actor.at));
            if self.rest.take().is_some() {
                self.steps.push(Step { tic, at: place, happening: Happening::MovesOn });
            }
        }
        let own =
            log.fresh.drain(..).filter(|event| event.subject.thing == Some(thing) && is_worth_telling(event));
        self.steps.extend(own.map(|event| Step {
            tic,
            at: event.subject.at.unwrap_or(place),
            happening: Happening::Event(event),
        }));
        let still_for = if has_moved { 0 } else { tic - since };
        if self.rest.is_none()
            && still_for > 0
            && still_for.is_multiple_of(STILL_TICS)
            && let Some(hold) = hold_on(map, level, actor)
        {
            self.steps.push(Step { tic: since, at: actor.at, happening: Happening::Stops(hold) });
            self.rest = Some((hold, level.clone()));
        }
        actor.is_alive().then_some(still_for)
    }

    pub fn has_moved(&self) -> bool {
        self.trail.len() > 1
    }

    /// Its way from a tic on, without the points along straight runs.
    pub fn path(&self, from: u32) -> Vec<Vec<Point>> {
        let first = self.trail.partition_point(|&(tic, _)| tic <= from).saturating_sub(1);
        let places: Vec<_> = self.trail[first..].iter().map(|&(_, at)| at).collect();
        let straightened = |stretch: &[Point]| {
            let mut kept: Vec<Point> = Vec::new();
            for &at in stretch {
                if matches!(kept[..], [.., before, last] if last.distance_to_segment([before, at]) < 0.05) {
                    kept.pop();
                }
                kept.push(at);
            }
            kept
        };
        places.chunk_by(|&a, &b| apart(a, b) <= LONGEST_MOVE).map(straightened).collect()
    }
}
