//! Who sets off a special line, by crossing, using, shooting or bumping it, and what becomes of the line.

use noisebox_events::{EventId, Subject, What};
use noisebox_map::{Fixed, LineFlag, LineId, Point, Ray};
use noisebox_rules::{ActorFlag, Alarm, Category, Effect, MissileImpacts, Refusal, Special, Trigger, Who};

use super::collide::{Obstacle, Probe};
use super::layout::Edge;
use super::{Activity, Level, work};

/// How long a line keeps from repeating a refusal.
const QUIET_TICS: u32 = 35;
const USE_RANGE: Fixed = Fixed::units(64);

/// What has become of a special line.
#[derive(Clone, Default)]
pub(super) struct LineState {
    pub used_up: bool,
    /// Strife's glass has lost its impassable flag.
    pub broken: bool,
    /// The last refusal recorded, of whom, and the clock until which it is not repeated.
    refused: Option<(Refusal, &'static str, u32)>,
    /// The refusals that each kind of thing has had, of the sort that need be said only once.
    turned_away: Vec<(Refusal, &'static str)>,
}

/// A line as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineStatus {
    /// Its type; 0 once it is used up.
    pub special: i32,
    pub used_up: bool,
    /// Strife's glass loses this flag when it breaks.
    pub impassable: bool,
}

/// One thing's try at one line.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    pub thing: usize,
    pub line: LineId,
    pub trigger: Trigger,
    pub from_behind: bool,
    pub cause: Option<EventId>,
}

impl Level {
    /// A line as it is now; `None` if the map has no such line.
    pub fn line(&self, line: LineId) -> Option<LineStatus> {
        let edge = self.layout.edges.get(line.index())?;
        let used_up = edge.special.is_some_and(|place| self.lines[place as usize].used_up);
        let special = if used_up { 0 } else { self.layout.map[line].special };
        Some(LineStatus { special, used_up, impassable: self.is_impassable(edge) })
    }

    pub(super) fn is_impassable(&self, edge: &Edge) -> bool {
        edge.flags.contains(LineFlag::Impassable)
            && edge.special.is_none_or(|place| !self.lines[place as usize].broken)
    }

    /// What a line was made to do, used up or not.
    fn meaning(&self, line: LineId) -> Option<Special> {
        self.layout.specials[self.layout.edge(line).special? as usize].1
    }

    fn state_of(&mut self, line: LineId) -> &mut LineState {
        &mut self.lines[self.layout.edge(line).special.unwrap_or_default() as usize]
    }

    fn is_used_up(&self, line: LineId) -> bool {
        self.line(line).is_some_and(|line| line.used_up)
    }

    /// Why a thing is on the move: its launch, its waking, or whatever carries it.
    pub(super) fn motive(&self, thing: usize) -> Option<EventId> {
        let actor = &self.things[thing];
        let walks = actor.activity == Activity::Awake && self.settings.chase
            || self.player.id == Some(actor.id) && self.player.is_walking();
        let carried = self.carried_by(thing).filter(|_| !walks);
        carried.or(actor.woke).or(actor.origin.filter(|_| !actor.is(ActorFlag::Player)))
    }

    fn attempt(&self, thing: usize, line: LineId, trigger: Trigger) -> Attempt {
        let from_behind = self.layout.edge(line).ray.has_behind(self.things[thing].at);
        Attempt { thing, line, trigger, from_behind, cause: self.motive(thing) }
    }

    /// Goes through the lines that a thing's box touches after a move, last first.
    pub(super) fn cross_lines(&mut self, thing: usize, from: Point, touched: &[LineId]) {
        self.note_skipped_lines(thing, from, touched);
        for &line in touched.iter().rev() {
            let (ray, attempt) = (self.layout.edge(line).ray, self.attempt(thing, line, Trigger::Walk));
            if ray.has_behind(from) != attempt.from_behind
                && self.cross(Attempt { from_behind: !attempt.from_behind, ..attempt })
            {
                return;
            }
        }
    }

    /// Finds the lines that a missile's centre crossed unseen by the engine. It only explains; nothing fires.
    pub(super) fn note_skipped_lines(&mut self, thing: usize, from: Point, touched: &[LineId]) {
        let actor = &self.things[thing];
        if !actor.is(ActorFlag::Missile) || self.lines.is_empty() {
            return;
        }
        let (path, mut skipped) = (Ray::between(from, actor.at), Vec::new());
        let lists = self.layout.space.blocks().lists_along([from, actor.at]);
        for &line in lists.flat_map(|list| self.work.over(list)) {
            let Edge { ray, special, back, .. } = *self.layout.edge(line);
            if special.is_some()
                && back.is_some()
                && ray.has_behind(from) != ray.has_behind(actor.at)
                && path.has_behind_finely(ray.start) != path.has_behind_finely(ray.end())
                && !self.work.over(touched).contains(&line)
                && !self.work.over(&skipped).contains(&line)
            {
                skipped.push(line);
            }
        }
        for line in skipped {
            let attempt = self.attempt(thing, line, Trigger::Walk);
            if let Some(Special { number, .. }) = self.admit_crossing(attempt) {
                self.tell_line(attempt, |kind| What::LineSkipped { kind, number });
            }
        }
    }

    /// `P_CrossSpecialLine`. Returns whether a teleport found its destination, which ends the list.
    fn cross(&mut self, attempt: Attempt) -> bool {
        let Some(special) = self.admit_crossing(attempt) else { return false };
        let outcome = self.activate(attempt, special);
        matches!(special.effect, Effect::Teleport(_))
            && matches!(outcome, Ok(()) | Err(Refusal::DestinationOccupied))
    }

    /// The line's special, if this thing may set it off by crossing it. A refusal is recorded.
    fn admit_crossing(&mut self, attempt: Attempt) -> Option<Special> {
        let (actor, meaning) = (&self.things[attempt.thing], self.meaning(attempt.line));
        let verdict = match meaning {
            None if actor.is(ActorFlag::Player) => Err(Refusal::NotSimulated),
            None => return None,
            Some(special) if special.trigger != Trigger::Walk && special.effect != Effect::BreakGlass => {
                return None;
            }
            Some(_) if self.is_used_up(attempt.line) => Err(Refusal::AlreadyUsedUp),
            Some(special) => self.rules.admits(&special, actor.kind, actor.flags).and_then(|()| {
                let secret = self.layout.edge(attempt.line).flags.contains(LineFlag::Secret);
                match special.who {
                    _ if self.settings.refuse_missiles && actor.kind.is(ActorFlag::Missile) => {
                        Err(Refusal::Repaired)
                    }
                    Who::FlaggedMonsters if secret => Err(Refusal::Secret),
                    _ => Ok(()),
                }
            }),
        };
        verdict.map_err(|why| self.turn_away(attempt, why)).ok().and(meaning)
    }

    /// `P_UseLines`.
    pub(super) fn use_lines(&mut self, player: usize) {
        let (at, angle) = (self.things[player].at, self.things[player].angle);
        for (_, line) in self.layout.trace(at, at + angle.times(USE_RANGE), &self.work).1 {
            let edge = *self.layout.edge(line);
            if edge.special.is_none() || self.is_used_up(line) {
                let opening = |back: noisebox_map::SectorId| {
                    self.heights[edge.front.index()].opening(self.heights[back.index()])
                };
                if edge.back.is_none_or(|back| opening(back).is_shut()) {
                    return;
                }
                continue;
            }
            let attempt = Attempt { cause: None, ..self.attempt(player, line, Trigger::Use) };
            match self.meaning(line) {
                None => self.refuse(attempt, Refusal::NotSimulated, false),
                Some(special) if special.trigger != Trigger::Use => {}
                Some(_) if attempt.from_behind => self.refuse(attempt, Refusal::WrongSide, false),
                Some(special) => _ = self.activate(attempt, special),
            }
            if !(self.rules.pass_use && edge.flags.contains(LineFlag::PassUse)) {
                return;
            }
        }
    }

    /// A monster's step failed against these lines. Returns whether the bump counts as its step.
    pub(super) fn monster_uses(&mut self, monster: usize, touched: &[LineId]) -> bool {
        let mut counts = false;
        for &line in touched.iter().rev() {
            let usable = |special: &Special| special.trigger == Trigger::Use && !self.is_used_up(line);
            let Some(special) = self.meaning(line).filter(usable) else { continue };
            let attempt = Attempt { from_behind: false, ..self.attempt(monster, line, Trigger::Use) };
            if special.who == Who::Players {
                counts |= !self.rules.hexen_specials && (32..=34).contains(&special.number);
            } else if self.layout.edge(line).flags.contains(LineFlag::Secret) {
                self.turn_away(attempt, Refusal::Secret);
            } else {
                _ = self.activate(attempt, special);
                counts = true;
            }
        }
        counts
    }

    /// `P_ShootSpecialLine`.
    pub(super) fn shoot_line(&mut self, shooter: usize, line: LineId, cause: Option<EventId>) {
        let Some(special) = self.meaning(line).filter(|special| special.trigger == Trigger::Gun) else {
            return;
        };
        let attempt = Attempt { cause, from_behind: false, ..self.attempt(shooter, line, Trigger::Gun) };
        if self.is_used_up(line) {
            self.turn_away(attempt, Refusal::AlreadyUsedUp);
        } else if special.who == Who::Players && !self.things[shooter].is(ActorFlag::Player) {
            self.turn_away(attempt, Refusal::PlayersOnly);
        } else {
            _ = self.activate(attempt, special);
        }
    }

    /// Heretic's and Hexen's ways of working a line by running into it.
    pub(super) fn bump_lines(&mut self, thing: usize, probe: &Probe) {
        let actor = &self.things[thing];
        let wall = match probe.obstacle {
            Some(Obstacle::Wall(line)) => Some(line),
            Some(Obstacle::Ledge) => return,
            None if probe.floor <= actor.z || self.rules.hexen_specials => return,
            _ => None,
        };
        let lines = wall.into_iter().chain(probe.touched.iter().rev().copied());
        if self.rules.missile_impacts == MissileImpacts::PlayersShootAll && actor.is(ActorFlag::Missile) {
            let cause = actor.origin;
            if let Some(player) =
                self.target_thing(actor.target).filter(|&owner| self.things[owner].is(ActorFlag::Player))
            {
                lines.for_each(|line| self.shoot_line(player, line, cause));
            }
        } else if self.rules.hexen_specials
            && !actor.flags.is_disjoint(ActorFlag::Player | ActorFlag::Missile)
        {
            let trigger = if actor.is(ActorFlag::PushesWalls) { Trigger::Push } else { Trigger::Gun };
            let flagged = actor.is(ActorFlag::PushesWalls) || actor.is(ActorFlag::Impact);
            let is_missile = actor.is(ActorFlag::Missile);
            for line in lines {
                let answers = |special: &Special| special.trigger == trigger && !self.is_used_up(line);
                let Some(special) = self.meaning(line).filter(answers) else { continue };
                let mut attempt = self.attempt(thing, line, trigger);
                attempt.from_behind &= wall != Some(line);
                if flagged {
                    _ = self.activate(attempt, special);
                } else if is_missile {
                    self.turn_away(attempt, Refusal::NotFlagged);
                }
            }
        }
    }

    /// Runs a special for a thing that is allowed to set it off.
    fn activate(&mut self, attempt: Attempt, special: Special) -> Result<(), Refusal> {
        if self.has_stopped() {
            return Err(Refusal::Busy);
        }
        let outcome = match special.effect {
            Effect::Teleport(teleport) => self.teleport(attempt, special, teleport),
            Effect::Alarm(alarm) => self.sound_alarm(attempt, special, alarm),
            Effect::BreakGlass => {
                self.state_of(attempt.line).broken = true;
                // A crossing clears the special only along with the pane's texture.
                let bare = self.layout.map[attempt.line].front_side.middle.is_empty();
                self.fire(attempt, special, attempt.trigger == Trigger::Gun || !bare);
                Ok(())
            }
            _ => self.start_movers(attempt, special),
        };
        if let Err(why) = outcome {
            let manual = special.tag.is_none() && (!self.rules.hexen_specials || special.number == 11);
            let wasted = self.rules.wastes_lines && (special.trigger != Trigger::Use || manual)
                || self.rules.hexen_specials && manual;
            self.refuse(attempt, why, wasted && !special.repeats);
        }
        outcome
    }

    fn sound_alarm(&mut self, attempt: Attempt, special: Special, alarm: Alarm) -> Result<(), Refusal> {
        let actor = &self.things[attempt.thing];
        // There is no inventory, so the player has neither uniform nor chalice.
        let sounds = match alarm {
            Alarm::Always | Alarm::WithoutUniform => true,
            Alarm::NearFloor => actor.z < actor.floor + Fixed::units(16),
            Alarm::WithChalice => false,
            Alarm::WithFlamethrower => self.player.weapon.name == "flamethrower",
        };
        if !sounds {
            return Err(Refusal::AlarmCondition);
        }
        let fired = self.fire(attempt, special, false);
        self.alert_from(attempt.thing, attempt.thing, Some(fired));
        Ok(())
    }

    /// Records that a line's action has started.
    pub(super) fn fire(&mut self, attempt: Attempt, special: Special, used_up: bool) -> EventId {
        self.state_of(attempt.line).used_up = used_up;
        self.tell_line(attempt, |kind| What::LineFired { kind, special, used_up })
    }

    /// Refuses a thing that has no business with the line. Whoever is watching wants to know each time about
    /// the player and about shots fired by hand; of the rest, once for each kind is enough.
    fn turn_away(&mut self, attempt: Attempt, why: Refusal) {
        let actor = &self.things[attempt.thing];
        let by_monster =
            self.target_thing(actor.target).is_some_and(|owner| self.things[owner].kind.pace > 0);
        let always = actor.kind.is(ActorFlag::Missile) && !by_monster
            || actor.is(ActorFlag::Player) && !matches!(why, Refusal::AlreadyUsedUp | Refusal::NotSimulated);
        let said = (why, actor.kind.label);
        let state = self.state_of(attempt.line);
        if !always {
            if state.turned_away.contains(&said) {
                return;
            }
            state.turned_away.push(said);
        }
        self.refuse(attempt, why, false);
    }

    /// Records a refusal, unless it has just been said. A crowd that keeps trying keeps the line quiet.
    fn refuse(&mut self, attempt: Attempt, why: Refusal, used_up: bool) {
        let (kind, clock) = (self.things[attempt.thing].kind, self.clock);
        let who = if kind.category == Category::Monster { "" } else { kind.label };
        let state = self.state_of(attempt.line);
        let repeated = state.refused.is_some_and(|last| last.0 == why && last.1 == who && clock < last.2);
        if !(repeated && kind.is(ActorFlag::Missile)) {
            state.refused = Some((why, who, clock + QUIET_TICS));
        }
        state.used_up |= used_up;
        #[cfg(feature = "staging")]
        let repeated = repeated && !self.verbose;
        if used_up || !repeated {
            let number = self.layout.map[attempt.line].special;
            self.tell_line(attempt, |kind| What::LineRefused { kind, number, why, used_up });
        }
    }

    fn tell_line(&mut self, attempt: Attempt, what: impl FnOnce(&'static str) -> What) -> EventId {
        self.work.spend(work::EVENT);
        let subject = Subject { line: Some(attempt.line), ..self.about(attempt.thing) };
        self.log.record(what(self.things[attempt.thing].kind.label), subject, attempt.cause)
    }
}
