//! Why a line fired, a door moved or a thing was carried, or why not.

use noisebox_doom::Actor;
use noisebox_events::{Event, What};
use noisebox_map::{LineId, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, ActorType, Effect, Refusal, Special, Trigger, Who};
use noisebox_scenario::Action;
use noisebox_world::{Timeline, World};

use super::causes::{is_mere_sound, past};
use super::unknowns::{forgotten_events, stopped};
use super::{Answer, Explainer, Note, agreeing, ascending, chain, listed, named};

fn is_about_a_line(event: &Event) -> bool {
    matches!(event.what, What::LineFired { .. } | What::LineRefused { .. } | What::LineSkipped { .. })
}

fn told(event: &Event) -> Note {
    Note::new(format!("At {} s: {}", event.time, event.describe())).lines(event.subject.line)
}

fn from_event(question: &str, timeline: &Timeline, event: &Event) -> Answer {
    Answer { chain: chain(timeline, event.id), ..Answer::new(question, told(event)) }
}

fn waiting_for(special: &Special) -> &'static str {
    match (special.trigger, special.who) {
        (Trigger::Use, _) => "Nobody has used it.",
        (Trigger::Gun, _) => "No shot has hit it.",
        (Trigger::Push, _) => "Nothing has bumped into it.",
        (_, Who::Players) => "No player has crossed it, and it is for players only.",
        (_, Who::Anyone) => {
            "Nothing has crossed it. A player, a monster or a carried thing would set it off."
        }
        (_, Who::NonPlayers | Who::FlaggedMonsters) => "No monster has crossed it, and it ignores players.",
        (_, Who::FlaggedMissiles) => "No projectile has crossed it, and it is for projectiles only.",
    }
}

fn moves_planes(special: &Special) -> bool {
    matches!(
        special.effect,
        Effect::Move(_) | Effect::Donut { .. } | Effect::Stairs { .. } | Effect::Widen { .. }
    )
}

impl Answer {
    /// For an answer that rests on there being no such event.
    fn searched(mut self, timeline: &Timeline) -> Self {
        self.notes.extend(forgotten_events(timeline).into_iter().chain(stopped(timeline.world().level())));
        self
    }
}

impl Explainer {
    /// The lines that move a sector's floor or ceiling.
    pub(super) fn lines_moving(&self, sector: SectorId) -> Vec<LineId> {
        let (map, rules) = (&self.scenario.map, self.scenario.rules_in_force());
        let works_it = |&line: &LineId| {
            rules.special(&map[line]).is_some_and(|special| {
                moves_planes(&special)
                    && special.tag.map_or(map[line].back == Some(sector), |tag| {
                        tag != 0 && map[sector].tags().any(|own| own == tag)
                    })
            })
        };
        map.line_ids().filter(works_it).collect()
    }

    /// What moves a sector that no line does, if anything might.
    pub(super) fn other_mover(&self, world: &World, sector: SectorId) -> Option<Note> {
        let (info, tag) = (world.level().info(), self.scenario.map[sector].tag);
        let action = info.boss_actions.iter().flatten().find(|action| action.tag == tag && tag != 0);
        if let Some(boss) = action.and_then(|action| info.of_type(action.boss)) {
            let death = format!("The death of the last {}", boss.label);
            return Some(match self.travel.is_guessed(sector) {
                true => {
                    Note::caveat(format!("{death} acts on sector {sector}, in a way that is not simulated."))
                }
                false => Note::new(format!("{death} moves sector {sector}.")),
            });
        }
        self.openings(world).movers_caveat([sector]).or_else(|| {
            let message =
                format!("No line moves sector {sector} by its tag. A timer, a death or a run of stairs may.");
            self.travel.moves(sector).then(|| Note::new(message))
        })
    }

    /// Why a special line fired or did not, or whether a block line blocks. `None` for a plain line.
    pub fn line(&self, timeline: &Timeline, id: LineId) -> Option<Answer> {
        let line = self.scenario.map.lines.get(id.index())?;
        if line.special == 0 {
            return self.block_line(timeline, id);
        }
        let Some(special) = self.scenario.rules_in_force().special(line) else {
            let unknown =
                format!("Type {} is not simulated in {}.", line.special, self.scenario.rules.label());
            return Some(Answer::new("Why has it not fired?", Note::caveat(unknown)));
        };
        if special.trigger == Trigger::Always {
            return self.carrier(timeline, |line, _| line == Some(id));
        }
        let tries =
            || past(timeline).filter(|event| event.subject.line == Some(id) && is_about_a_line(event));
        let fired = |event: &Event| matches!(event.what, What::LineFired { .. });
        let mut answer = match tries().next() {
            Some(last) if fired(last) => return Some(from_event("Why did it fire?", timeline, last)),
            Some(last) => {
                let mut answer = from_event("Why did it not fire?", timeline, last);
                let spent = |event: &&Event| {
                    fired(event) || matches!(event.what, What::LineRefused { used_up: true, .. })
                };
                answer.notes.extend(tries().skip(1).find(spent).map(told));
                answer
            }
            None => Answer::new("Why has it not fired?", Note::new(waiting_for(&special))).searched(timeline),
        };
        answer.notes.extend(self.lacks_a_target(id, &special));
        if special.trigger == Trigger::Walk && special.who != Who::Players {
            answer.notes.extend(self.missiles_at(&special));
        }
        Some(answer)
    }

    fn block_line(&self, timeline: &Timeline, id: LineId) -> Option<Answer> {
        let (openings, line) = (self.openings(timeline.world()), &self.scenario.map[id]);
        let regions = openings.blocks(id).then(|| openings.regions())?;
        let message = match line.back.filter(|_| line.is_two_sided()) {
            None => "No. Sound never passes a wall, so the flag adds nothing.".into(),
            Some(back) if back == line.front => {
                format!(
                    "No. It has sector {back} on both sides, and the flag counts only between two sectors."
                )
            }
            Some(back) if regions[back.index()] == regions[line.front.index()] => {
                format!(
                    "No. Sound gets from sector {} to sector {back} by a way without a block line.",
                    line.front
                )
            }
            Some(_) => "It stops a sound that has already crossed one block line, and no other.".into(),
        };
        Some(Answer::new("Does it block sound?", Note::new(message)))
    }

    fn lacks_a_target(&self, id: LineId, special: &Special) -> Option<Note> {
        let (map, rules) = (&self.scenario.map, self.scenario.rules_in_force());
        let message = match special.tag {
            _ if !moves_planes(special) => return None,
            None if map[id].back.is_none() => "It works the sector behind it, and has none.".into(),
            None if map[id].back == Some(map[id].front) => {
                format!("It has sector {} on both sides, so it would move the whole room.", map[id].front)
            }
            Some(0) if rules.accepts_tag_zero(special) => {
                "It has no tag, so it would move every untagged sector.".into()
            }
            Some(0) => "It has no tag, so it will do nothing.".into(),
            Some(tag) if map.sectors.iter().all(|sector| sector.tags().all(|own| own != tag)) => {
                format!("No sector has its tag, {tag}, so it will do nothing.")
            }
            _ => return None,
        };
        Some(Note::new(message))
    }

    fn admits(&self, special: &Special, missile: &ActorType) -> Result<(), Refusal> {
        self.scenario.rules_in_force().may_cross(special, missile)?;
        if self.scenario.settings.refuse_missiles { Err(Refusal::Repaired) } else { Ok(()) }
    }

    /// Which of the game's projectiles a walk-over line admits, and why it refuses the others.
    fn missiles_at(&self, special: &Special) -> Vec<Note> {
        let rules = self.scenario.rules_in_force();
        let stays = matches!(special.effect, Effect::Teleport(_)) && !rules.teleports_missiles;
        if stays && (special.repeats || !rules.wastes_lines) {
            return vec![Note::new("Projectiles never teleport.")];
        }
        let (mut admitted, mut refused, mut reason) = (Vec::new(), Vec::new(), None);
        for missile in self.scenario.info().missiles() {
            match self.admits(special, missile) {
                Ok(()) => admitted.push(missile.label),
                Err(Refusal::Excluded(_)) => refused.push(missile.label),
                Err(why) => reason = reason.or(Some(why)),
            }
        }
        let game = self.scenario.rules.label();
        let mut notes = vec![match (admitted.is_empty(), reason) {
            (true, Some(why)) => format!("No projectile sets it off: {}.", why.describe("projectile")),
            _ if stays => format!("These projectiles use it up, and do not teleport: {}.", listed(&admitted)),
            _ => format!("These projectiles can set it off: {}.", listed(&admitted)),
        }];
        if !refused.is_empty() {
            notes.push(format!(
                "{} {} on {game}'s exclusion list.",
                listed(&refused),
                agreeing(&refused, "is", "are")
            ));
        }
        notes.into_iter().map(Note::new).collect()
    }

    /// Why a door, lift or floor moved or did not, or whether a carrier works. `None` for a plain sector.
    pub fn sector(&self, timeline: &Timeline, id: SectorId) -> Option<Answer> {
        let (map, rules) = (&self.scenario.map, self.scenario.rules_in_force());
        let sector = map.sectors.get(id.index())?;
        let moved = |event: &&Event| {
            event.subject.sector == Some(id)
                && matches!(event.what, What::MoverStarted { .. } | What::MoverReversed { .. })
        };
        if let Some(last) = past(timeline).find(moved) {
            let mut answer = from_event("Why did it move?", timeline, last);
            if last.cause.is_none() {
                answer
                    .notes
                    .push(Note::new("No line did this: it was done by hand, by the script or by a timer."));
            }
            return Some(answer);
        }
        let lines = self.lines_moving(id);
        let tried = |event: &&Event| {
            is_about_a_line(event)
                && event.subject.line.is_some_and(|line| lines.binary_search(&line).is_ok())
        };
        const QUESTION: &str = "Why has it not moved?";
        if let Some(last) = past(timeline).find(tried) {
            return Some(from_event(QUESTION, timeline, last));
        }
        let does = lines.first().and_then(|&line| rules.describe_line(&map[line]));
        let note = match does {
            Some(does) => {
                Note::new(format!("Nothing has set off {}: {does}.", named("line", &lines))).lines(lines)
            }
            None => match self.other_mover(timeline.world(), id) {
                Some(note) => note,
                None if sector.heights().is_shut() => {
                    Note::new("It is shut, and nothing in the map opens it.")
                }
                None => return self.carrier(timeline, |_, sector| sector == Some(id)),
            },
        };
        Some(Answer::new(QUESTION, note).searched(timeline))
    }

    /// The action that would open or shut the door at a point, if there is one. Any sector that is or was shut is a
    /// door.
    pub fn door_action(&self, world: &World, at: Point) -> Option<Action> {
        let sector = world.space().sector_containing(world.map(), at)?;
        let (start, now) = (world.map()[sector].heights(), world.level().heights()[sector.index()]);
        let is_door =
            start.is_shut() || self.travel.ceiling_moves(sector) && !self.travel.floor_moves(sector);
        if now.is_shut() { Some(Action::Open(sector)) } else { is_door.then_some(Action::Shut(sector)) }
    }

    fn carrier(
        &self,
        timeline: &Timeline,
        is_meant: impl Fn(Option<LineId>, Option<SectorId>) -> bool,
    ) -> Option<Answer> {
        const MAX_NOTES: usize = 8;
        let forces = timeline.world().level().forces();
        let note = |force: &noisebox_doom::Force| {
            let place = force.sector.map(|sector| format!(" in sector {sector}")).unwrap_or_default();
            let does = match force.fault {
                Some(fault) => format!("cannot work: {}", fault.describe()),
                None => format!("moves {}", force.affects),
            };
            Note::new(format!("The {}{place} {does}.", force.kind.label()))
                .lines(force.line)
                .sectors(force.sector)
        };
        let notes: Vec<_> = forces
            .iter()
            .filter(|force| is_meant(force.line, force.sector))
            .take(MAX_NOTES)
            .map(note)
            .collect();
        (!notes.is_empty()).then(|| Answer {
            question: "What does it carry?".into(),
            notes,
            ..Answer::default()
        })
    }

    /// A thing that does not listen: what it last did to a line, or what last moved it.
    pub(super) fn mover(&self, timeline: &Timeline, actor: &Actor) -> Option<Answer> {
        if let Some(answer) = self.last_deed(timeline, actor.id) {
            return Some(answer);
        }
        if actor.is(ActorFlag::Missile) {
            let rules = self.scenario.rules_in_force();
            let kind = timeline.world().level().type_of(actor);
            let walk_overs = self.scenario.map.lines.iter().filter_map(|line| rules.special(line));
            let verdicts = walk_overs.filter(|special| special.trigger == Trigger::Walk).map(|special| {
                match self.admits(&special, kind) {
                    Ok(()) => format!("It can set off a line of type {}.", special.number),
                    Err(why) => format!(
                        "It cannot set off a line of type {}: {}.",
                        special.number,
                        why.describe(kind.label)
                    ),
                }
            });
            let mut answer =
                Answer::new("Why has it set off nothing?", Note::new("It has crossed no special line."));
            answer.notes.extend(ascending(verdicts).into_iter().take(8).map(Note::new));
            return Some(answer);
        }
        let answer = self.carrier(timeline, |_, sector| sector == Some(actor.sector))?;
        Some(Answer { question: "Why is it not carried?".into(), ..answer })
    }

    fn last_deed(&self, timeline: &Timeline, id: ThingId) -> Option<Answer> {
        past(timeline)
            .filter(|event| event.subject.thing == Some(id) && !is_mere_sound(&event.what))
            .find_map(|event| {
                let question = match event.what {
                    What::LineFired { .. } => "Why did it set off a line?",
                    What::LineRefused { .. } | What::LineSkipped { .. } => "Why did it not set off the line?",
                    What::Carried { .. } | What::Teleported { .. } => "Why did it move?",
                    What::Killed { .. } => "Why did it die?",
                    _ => return None,
                };
                Some(from_event(question, timeline, event))
            })
    }

    /// A thing that is gone, or that this game leaves out.
    pub(super) fn absent(&self, timeline: &Timeline, id: ThingId) -> Option<Answer> {
        let skill = self.scenario.settings.skill;
        let left_out = self.scenario.map.things.get(id.index()).map(|_| {
            let message = match timeline.was_at_start(id) {
                true => "It was in play at the start, and has since been removed.".into(),
                false => format!("It is not in a single-player game on skill {skill}."),
            };
            Answer::new("Why is it not here?", Note::new(message))
        });
        self.last_deed(timeline, id).or(left_out)
    }
}
