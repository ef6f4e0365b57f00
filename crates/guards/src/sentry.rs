//! One guard in play.

use noisebox_events::{EventId, GuardChange};
use noisebox_map::{Guard, Point, Reaction, SectorId, Thing, Time};
use serde::Serialize;

use crate::ground::{Ground, Spot, distance, point, toward};

const TICS_PER_SECOND: f64 = 35.0;
/// Degrees in a tic.
const TURN: i32 = 12;
/// How long it stands at each place of its patrol.
const PAUSE: Time = Time(Time::SECOND.0 / 2);
/// How near a door it is when it opens it, and how far past when it shuts it, in map units.
const ARM: f64 = 28.0;

/// What a guard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Duty {
    /// At its post, on its patrol, or on the way back to them.
    Calm,
    Turned,
    Going,
    /// Waiting where it went to look.
    Looking,
}

impl Duty {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Calm => "calm",
            Self::Turned => "facing a sound",
            Self::Going => "going to look",
            Self::Looking => "looking round",
        }
    }
}

/// What a guard does in one tic.
#[derive(Default)]
pub struct Move {
    pub to: Point,
    /// Degrees anticlockwise from east.
    pub facing: i32,
    pub opens: Option<SectorId>,
    pub shuts: Option<SectorId>,
    pub change: Option<GuardChange>,
    /// How many squares it searched.
    pub work: usize,
}

#[derive(Clone)]
pub struct Sentry {
    /// The event of its latest reaction, which causes the rest.
    pub cause: Option<EventId>,
    settings: Guard,
    post: (Point, i32),
    duty: Duty,
    /// The place of its round that it heads for: 0 is its post.
    stop: usize,
    /// Where it wants to go, until the way there is found.
    goal: Option<Point>,
    /// The corners still to walk to, the next one last.
    route: Vec<Spot>,
    facing: i32,
    wants_to_face: i32,
    waits: Time,
    /// The doors that it has opened and not yet shut, and whether it has been in each.
    doors: Vec<(SectorId, bool)>,
}

impl Sentry {
    /// `None` if the thing is no guard.
    pub fn new(thing: &Thing) -> Option<Self> {
        let facing = thing.angle.rem_euclid(360);
        Some(Self {
            cause: None,
            settings: thing.guard.clone()?,
            post: (thing.at, facing),
            duty: Duty::Calm,
            stop: 0,
            goal: None,
            route: Vec::new(),
            facing,
            wants_to_face: facing,
            waits: Time::ZERO,
            doors: Vec::new(),
        })
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    pub fn duty(&self) -> Duty {
        self.duty
    }

    /// It has noticed a sound that was made at a place, and came to it from a direction in degrees.
    pub fn notice(&mut self, source: Point, from: u16) -> Option<GuardChange> {
        let (duty, goal, change) = match self.settings.reaction {
            Reaction::Ignore => return None,
            Reaction::Turn => (Duty::Turned, None, GuardChange::Turned(from)),
            Reaction::Look => (Duty::Going, Some(source), GuardChange::WentToLook(source)),
        };
        (self.duty, self.goal, self.wants_to_face) = (duty, goal, from.into());
        self.waits = if goal.is_some() { Time::ZERO } else { self.settings.calms_after };
        self.route.clear();
        Some(change)
    }

    /// Runs one tic from where the guard is now.
    pub fn tic(&mut self, at: Point, ground: &Ground) -> Move {
        let mut step = Move { to: at, ..Move::default() };
        if let Some(goal) = self.goal.take() {
            self.route = ground.route(at.to_f64(), goal.to_f64(), &mut step.work);
        }
        if !self.route.is_empty() {
            self.walk(ground, &mut step);
        } else if self.waits > Time::ZERO {
            self.waits = Time(self.waits.0.saturating_sub(Time::TIC.0));
        } else {
            step.change = self.go_on();
        }
        step.shuts = self.door_to_shut(step.to.to_f64(), ground);
        let turn = (self.wants_to_face - self.facing + 180).rem_euclid(360) - 180;
        self.facing = (self.facing + turn.clamp(-TURN, TURN)).rem_euclid(360);
        Move { facing: self.facing, ..step }
    }

    /// Chooses what to do after walking and waiting.
    fn go_on(&mut self) -> Option<GuardChange> {
        let patrol = &self.settings.patrol;
        let change = match self.duty {
            Duty::Going => {
                (self.duty, self.waits) = (Duty::Looking, self.settings.calms_after);
                return Some(GuardChange::Arrived);
            }
            Duty::Turned | Duty::Looking => Some(GuardChange::Calmed),
            Duty::Calm if patrol.is_empty() => {
                self.wants_to_face = self.post.1;
                return None;
            }
            Duty::Calm => {
                self.stop = (self.stop + 1) % (patrol.len() + 1);
                None
            }
        };
        self.goal = Some(self.stop.checked_sub(1).map_or(self.post.0, |stop| patrol[stop]));
        (self.duty, self.waits) = (Duty::Calm, PAUSE);
        change
    }

    fn walk(&mut self, ground: &Ground, step: &mut Move) {
        let (from, corner) = (step.to.to_f64(), self.route[self.route.len() - 1]);
        let stride = f64::from(self.settings.speed) / TICS_PER_SECOND;
        if distance(from, corner) >= 1.0 {
            self.wants_to_face =
                libm::round(libm::atan2(corner[1] - from[1], corner[0] - from[0]).to_degrees()) as i32;
        }
        let ahead = toward(from, corner, stride + ARM);
        if let Some(door) = ground.door_between(from, ahead, |door| !ground.has_headroom(door)) {
            step.opens = Some(door);
            if self.doors.iter().all(|known| known.0 != door) {
                self.doors.push((door, false));
            }
            return;
        }
        let to = toward(from, corner, stride);
        if !ground.is_walkable(from, to) {
            // A lift has moved, or something has carried it off its way.
            return self.route.clear();
        }
        step.to = point(to);
        if to == corner {
            self.route.pop();
        }
    }

    /// A door that it opened, once it has gone through or stopped, and is clear of it.
    fn door_to_shut(&mut self, at @ [x, y]: Spot, ground: &Ground) -> Option<SectorId> {
        let is_done = |(door, was_in): &mut (SectorId, bool)| {
            *was_in |= ground.door_at(at) == Some(*door);
            let mut around = [[ARM, 0.0], [0.0, ARM], [-ARM, 0.0], [0.0, -ARM]].into_iter();
            let is_near = ground.door_at(at) == Some(*door)
                || around.any(|[east, north]| {
                    ground.door_between(at, [x + east, y + north], |near| near == *door).is_some()
                });
            (*was_in || self.route.is_empty()) && !is_near
        };
        let done = self.doors.iter_mut().position(is_done)?;
        Some(self.doors.remove(done).0)
    }
}
