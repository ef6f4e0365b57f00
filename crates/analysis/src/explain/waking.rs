//! Why a monster woke, or has not.

use noisebox_doom::{Activity, Actor, Level, Target, flood};
use noisebox_events::{Event, Waking, What};
use noisebox_map::{Heights, Point, ThingId, Time};
use noisebox_rules::{ActorFlag, Category};
use noisebox_scenario::WakeBy;
use noisebox_world::{Timeline, World};

use super::causes::past;
use super::unknowns::{forgotten_events, outside, stopped, unknown_kind, waking_caveats};
use super::{Answer, Explainer, Hearing, Note, Openings, Reach, Spot, chain, grid};

const WHY_NOT: &str = "Why has it not woken?";

fn spot_of(event: &Event) -> Option<Spot> {
    Some(Spot { at: event.subject.at?, sector: event.subject.sector? })
}

impl Spot {
    pub(super) fn of(actor: &Actor) -> Self {
        Self { at: actor.at, sector: actor.sector }
    }
}

impl Answer {
    fn with(mut self, hearing: Option<Hearing>) -> Self {
        if let Some(Hearing { notes, route, walled_off, .. }) = hearing {
            self.notes.extend(notes);
            (self.route, self.walled_off) = (route, walled_off);
        }
        self
    }
}

/// Why a thing sleeps on although its sector has a sound target, if that is more than a matter of time.
pub(super) fn deafness(level: &Level, actor: &Actor) -> Option<&'static str> {
    let kind = level.type_of(actor);
    Some(match () {
        () if kind.category == Category::Unknown => return None,
        () if !kind.has_ears() => "This kind of thing never listens.",
        () if kind.look_period == 0 => "A creature hears only the sound grid, never the noise alert.",
        () if actor.is(ActorFlag::Dormant) => "It has the dormant flag, so it never looks or listens.",
        () if actor.is(ActorFlag::Ally) => "It is the player's ally, so an alert does not turn it hostile.",
        () if actor.is_ambush() => {
            "It has the ambush flag, so it wakes only once it has a line of sight to the source, in any direction."
        }
        () => return None,
    })
}

fn thing_caveats(world: &World, actor: &Actor) -> impl Iterator<Item = Note> {
    let (map, level) = (world.map(), world.level());
    let is_placed = level.source(actor).is_some();
    let in_void =
        is_placed.then(|| outside(map, world.space(), &world.title_of(actor.id), actor.at)).flatten();
    [unknown_kind(map, level.info(), actor.id), in_void].into_iter().flatten()
}

impl Explainer {
    /// Whether a thing would hear a shot fired at a point now.
    pub fn preview_shot(&self, world: &World, from: Point, id: ThingId) -> Option<Hearing> {
        let (openings, actor) = (self.openings(world), world.level().thing(id)?);
        let mut hearing = openings.hearing(openings.spot(from)?, Spot::of(actor));
        let deafness = deafness(world.level(), actor).filter(|_| hearing.reach.hears());
        hearing.notes.extend(deafness.map(Note::new));
        hearing.notes.extend(thing_caveats(world, actor));
        hearing.notes.extend(waking_caveats(
            world.map(),
            world.space(),
            world.level(),
            actor,
            hearing.route.as_ref(),
            actor.is_ambush(),
        ));
        Some(hearing)
    }

    /// Why a thing woke or sleeps; for one without ears, why it moves and what it has set off.
    pub fn thing(&mut self, timeline: &Timeline, id: ThingId) -> Option<Answer> {
        let world = timeline.world();
        let Some(actor) = world.level().thing(id) else { return self.absent(timeline, id) };
        let caveats: Vec<_> = thing_caveats(world, actor).collect();
        let mut answer = match self.thing_in_play(timeline, actor) {
            Some(answer) => answer,
            None if caveats.is_empty() => return None,
            None if world.level().type_of(actor).category == Category::Unknown => {
                Answer { question: "Does it listen?".into(), ..Answer::default() }
            }
            None => Answer { question: "Where is it?".into(), ..Answer::default() },
        };
        answer.notes.extend(waking_caveats(
            world.map(),
            world.space(),
            world.level(),
            actor,
            answer.route.as_ref(),
            actor.is_ambush(),
        ));
        answer.notes.extend(caveats.into_iter().chain(stopped(world.level())));
        Some(answer)
    }

    fn thing_in_play(&mut self, timeline: &Timeline, actor: &Actor) -> Option<Answer> {
        let (level, id) = (timeline.world().level(), actor.id);
        if level.is_doll(id) && actor.is_alive() {
            return Some(self.doll(timeline, actor));
        }
        let kind = level.type_of(actor);
        let is_woken_by_grid =
            self.scenario.settings.wake_by == WakeBy::Grid && actor.activity == Activity::Idle;
        if (kind.look_period == 0 || is_woken_by_grid)
            && let Some(mut answer) = self.latest_sound(timeline, id)
        {
            if kind.look_period > 0 && answer.question == grid::question(true) {
                answer.notes.extend(deafness(level, actor).map(Note::new));
            }
            // Something with a body may also be carried about, and set lines off.
            let deeds = self.mover(timeline, actor).filter(|_| !kind.has_ears());
            answer.notes.extend(deeds.into_iter().flat_map(|deeds| deeds.notes));
            return Some(answer);
        }
        match actor.activity {
            _ if !level.type_of(actor).has_ears() || !actor.is_alive() => self.mover(timeline, actor),
            _ if timeline.world().map().sectors.is_empty() => None,
            Activity::Idle => Some(self.asleep(timeline, actor)),
            _ => self.awake(timeline, actor),
        }
    }

    fn awake(&mut self, timeline: &Timeline, actor: &Actor) -> Option<Answer> {
        const QUESTION: &str = "Why did it wake?";
        if actor.woke?.0 >= timeline.world().event_count() {
            return Some(Answer::new(QUESTION, Note::new("It is waking at this moment.")));
        }
        let Some(woke) = timeline.event(actor.woke?) else {
            return forgotten_events(timeline).map(|note| Answer::new(QUESTION, note));
        };
        let What::Woke { why, .. } = woke.what else { return None };
        let cause = woke.cause.and_then(|cause| timeline.event(cause));
        let alert = cause.filter(|cause| matches!(cause.what, What::Alert { .. }));
        let reason = match (why, alert) {
            (Waking::Heard, Some(alert)) => format!("it heard the noise made at {} s", alert.time),
            (Waking::Saw, _) => "it saw its prey, which takes no sound".into(),
            _ => why.describe().into(),
        };
        let answer = Answer::new(QUESTION, Note::new(format!("At {} s {reason}.", woke.time)));
        if let Some(account) = cause.and_then(|noticed| self.noticed_sound(timeline, noticed)) {
            let notes = answer.notes.into_iter().chain(account.notes).collect();
            return Some(Answer {
                notes,
                chain: chain(timeline, woke.id),
                question: answer.question,
                ..account
            });
        }
        let hearing = alert.zip(spot_of(woke)).and_then(|(alert, to)| self.hearing_of(timeline, alert, to));
        Some(Answer { chain: chain(timeline, woke.id), ..answer.with(hearing) })
    }

    fn asleep(&mut self, timeline: &Timeline, actor: &Actor) -> Answer {
        let level = timeline.world().level();
        let kind = level.type_of(actor);
        let say = |message: &str| Answer::new(WHY_NOT, Note::new(message));
        if self.scenario.settings.wake_by == WakeBy::Grid || kind.look_period == 0 {
            return say("It hears by the sound grid, which has not yet taken it in.");
        }
        if let Some(heard) = level.heard(actor.sector) {
            let waits = format!("It has not looked yet: it looks once in {} tics.", kind.look_period);
            let is_dead = |maker| level.thing(maker).is_none_or(|maker| !maker.is_alive());
            let why = match heard.target {
                Target::Thing(maker) if is_dead(maker) => {
                    "Its maker is dead, and monsters ignore a dead sound target."
                }
                _ => deafness(level, actor).unwrap_or(&waits),
            };
            let hearing = timeline
                .event(heard.alert)
                .and_then(|alert| self.hearing_of(timeline, alert, Spot::of(actor)));
            let answer = say(&format!("Its sector has heard a noise. {why}")).with(hearing);
            return Answer { chain: chain(timeline, heard.alert), ..answer };
        }
        let mut recent = past(timeline).take_while(|event| event.what != What::HearingReset);
        let older = || {
            let heard = timeline.world().map().sector_ids().filter_map(|sector| level.heard(sector));
            timeline.event(heard.map(|heard| heard.alert).max()?)
        };
        let Some(alert) = recent.find(|event| matches!(event.what, What::Alert { .. })).or_else(older) else {
            let mut answer = say("Nothing has raised an alert yet, and it has not seen the player.");
            if let Some(player) = level.player() {
                let hearing = self.openings(timeline.world()).hearing(Spot::of(player), Spot::of(actor));
                let would = if hearing.reach.hears() { "would" } else { "would not" };
                answer.notes[0].message += &format!(" A shot from where the player is {would} reach it.");
                answer = answer.with(Some(hearing));
            }
            return answer;
        };
        let hearing = self.hearing_of(timeline, alert, Spot::of(actor));
        let mut answer = match hearing.as_ref().is_some_and(|hearing| hearing.reach.hears()) {
            true => say(&format!(
                "The noise at {} s reached its sector, but has since been forgotten there.",
                alert.time
            )),
            false => {
                let mut answer =
                    say(&format!("The noise at {} s did not reach its sector.", alert.time)).with(hearing);
                let now = spot_of(alert).map(|from| self.openings(timeline.world()).reach(from.sector));
                if now.is_some_and(|reach| reach[actor.sector.index()].hears()) {
                    answer
                        .notes
                        .push(Note::new("The way is open now, but that does not let an old sound through."));
                }
                answer
            }
        };
        answer.chain = chain(timeline, alert.id);
        answer
    }

    /// Whether an alert was heard at a spot, with the doors as they were then.
    fn hearing_of(&mut self, timeline: &Timeline, alert: &Event, to: Spot) -> Option<Hearing> {
        let (world, from) = (timeline.world(), spot_of(alert)?);
        if self.past.as_ref().is_none_or(|(known, _)| *known != alert.id) {
            self.past = Some((alert.id, heights_met(timeline, alert, from)));
        }
        let Some((_, Some(heights))) = &self.past else {
            let note =
                "The way that it went is left out: finding how the doors stood then would take too long.";
            return Some(Hearing {
                reach: Reach::Never,
                notes: vec![Note::caveat(note)],
                route: None,
                walled_off: None,
            });
        };
        Some(Openings::new(world.map(), world.space(), heights, &self.travel, &self.parts).hearing(from, to))
    }
}

fn heights_met(timeline: &Timeline, alert: &Event, from: Spot) -> Option<Vec<Heights>> {
    let world = timeline.world();
    let gives_the_alert = |heights: &Vec<Heights>| {
        let flood = flood(world.map(), world.space(), heights, from.sector);
        let [unblocked, after_one_block] = [1, 2].map(|mark| flood.marked(mark).count() as u32);
        alert.what == What::Alert { unblocked, after_one_block }
    };
    let start: Vec<_> = world.map().sectors.iter().map(|sector| sector.heights()).collect();
    let mut earlier = timeline.events().between(0, alert.id.0);
    let is_whole = timeline.events().get(0).is_some();
    if is_whole
        && !earlier.any(|event| matches!(event.what, What::MoverStarted { .. }))
        && gives_the_alert(&start)
    {
        return Some(start);
    }
    // A weapon raises its alert before that tic's doors move, and the script after.
    let before = timeline.heights_at(Time(alert.time.0.saturating_sub(1)))?;
    Some(before).filter(gives_the_alert).or_else(|| timeline.heights_at(alert.time))
}
