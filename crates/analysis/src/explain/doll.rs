//! A voodoo doll's machine: what holds the doll, what would free it, and which lines it will cross.

use std::collections::BTreeMap;

use noisebox_doom::{Actor, ForceKind, Level};
use noisebox_events::{Log, What, capitalised};
use noisebox_map::{LineId, SectorId, ThingId, Time};
use noisebox_rules::{Aim, Mover, Plane, Refusal, Response};
use noisebox_scenario::Action;
use noisebox_world::{Timeline, World};

use super::causes::past;
use super::forecast::{Course, Happening, Hold, Step};
use super::{Answer, Explainer, Forecast, ForecastStep, Note, agreeing, ascending, chain, named};

/// For how many seconds a held doll is watched, in case the map or a line that is tried frees it.
const PATIENCE: u32 = 60;
const PATIENCE_WITH_A_LINE: u32 = 20;
/// How many different line types are tried on what holds it.
const MAX_TRIES: usize = 4;

/// A doll's future, which holds until the scenario changes.
pub(super) struct Outlook {
    doll: ThingId,
    course: Course,
    /// The lines that act on what holds it in the end.
    tried: Vec<LineId>,
    /// Those of them that free it, and its course after the first.
    freeing: Vec<LineId>,
    freed: Option<Course>,
}

impl Hold {
    fn place(self, note: Note) -> Note {
        match self {
            Self::Plane(sector, _) => note.sectors([sector]),
            Self::Wall(line) => note.lines([line]),
            Self::Thing(thing) => note.things([thing]),
            Self::Ledge | Self::NoPush => note,
        }
    }
}

impl Outlook {
    fn covers(&self, doll: ThingId, tic: u32) -> bool {
        self.doll == doll && (self.course.start..=self.course.start.midpoint(self.course.end)).contains(&tic)
    }
}

impl Explainer {
    pub(super) fn doll(&mut self, timeline: &Timeline, actor: &Actor) -> Answer {
        let (world, now) = (timeline.world(), timeline.world().level().tics());
        let kept = self.outlook.take().filter(|outlook| outlook.covers(actor.id, now));
        let outlook = kept.unwrap_or_else(|| self.look_ahead(world, actor.id));
        let mut answer = self.tell(world, actor, &outlook);
        let crossed = past(timeline).find(|event| {
            event.subject.thing == Some(actor.id) && matches!(event.what, What::LineFired { .. })
        });
        answer.chain = crossed.map(|event| chain(timeline, event.id)).unwrap_or_default();
        self.outlook = Some(outlook);
        answer
    }

    fn look_ahead(&self, world: &World, doll: ThingId) -> Outlook {
        let (map, script) = (world.map(), &self.scenario.script);
        let to_come = &script[script.partition_point(|cue| cue.time <= world.now())..];
        let course = Course::of(map, world.level().clone(), to_come, doll, PATIENCE);
        let (mut tried, mut freeing, mut freed) = (Vec::new(), Vec::new(), None);
        if let Some((hold, level)) = &course.rest {
            tried = ascending(
                self.sectors_to_move(level, doll, *hold).into_iter().flat_map(|id| self.lines_moving(id)),
            );
            // Lines of one type and tag do the same, so one stands for all.
            let mut alike = BTreeMap::<_, Vec<_>>::new();
            for &line in tried.iter().filter(|&&line| level.line(line).is_some_and(|status| !status.used_up))
            {
                alike.entry((map[line].special, map[line].tag, map[line].args)).or_default().push(line);
            }
            for lines in ascending(alike.into_values()).into_iter().take(MAX_TRIES) {
                let mut level = level.clone();
                level.act(&Action::SetOff(lines[0]), &mut Log::default());
                let after = Course::of(map, level, &[], doll, PATIENCE_WITH_A_LINE);
                if after.has_moved() {
                    freeing.extend(lines);
                    freed.get_or_insert(after);
                }
            }
        }
        Outlook { doll, course, tried, freeing: ascending(freeing), freed }
    }

    /// The sectors whose moving might end a hold. An idle belt may wait for its control sector, and a doll may stand
    /// above its belt.
    fn sectors_to_move(&self, level: &Level, doll: ThingId, hold: Hold) -> Vec<SectorId> {
        let Some(actor) = level.thing(doll).filter(|_| !level.heights().is_empty()) else {
            return Vec::new();
        };
        let under = || actor.contacts.iter().map(|contact| contact.sector).chain([actor.sector]);
        match hold {
            Hold::Plane(sector, _) => vec![sector],
            Hold::Wall(_) | Hold::Ledge => Vec::new(),
            Hold::Thing(thing) => Vec::from_iter(level.thing(thing).map(|other| other.sector)),
            Hold::NoPush => {
                let idle = level.forces().into_iter().filter(|force| {
                    force.response != Response::Constant && under().any(|sector| force.sector == Some(sector))
                });
                idle.filter_map(|force| Some(self.scenario.map[force.line?].front)).chain(under()).collect()
            }
        }
    }

    fn tell(&self, world: &World, actor: &Actor, outlook: &Outlook) -> Answer {
        let (course, now) = (&outlook.course, world.level().tics());
        let (before, ahead) =
            course.steps.split_at(course.steps.iter().take_while(|step| step.tic <= now).count());
        let held = before.last().and_then(|step| match step.happening {
            Happening::Stops(hold) => Some(hold),
            _ => None,
        });
        let mut answer = match held {
            Some(hold) => Answer::new("What holds it?", self.describe_hold(world, actor, hold)),
            None => Answer::new("Where is it going?", self.describe_way(world, course)),
        };
        if !ahead.is_empty() {
            answer.forecasts.push(self.forecast(world, "If nothing else is done".into(), course, ahead, now));
        }
        if let Some((hold, level)) = &course.rest {
            answer.notes.extend(self.what_frees(
                world,
                outlook,
                level,
                *hold,
                held.is_none() || ahead.is_empty(),
            ));
        }
        if let Some(freed) = &outlook.freed {
            let then = if ahead.is_empty() { "" } else { "then " };
            let title = format!("If line {} is {then}set off", outlook.freeing[0]);
            answer.forecasts.push(self.forecast(world, title, freed, &freed.steps, freed.start));
        }
        let shown = ahead.iter().chain(outlook.freed.iter().flat_map(|freed| &freed.steps));
        answer.notes.extend(unsimulated_lines(shown));
        if course.is_cut_short {
            let seconds = Time((course.end - now) * Time::TIC.0).seconds() as u32;
            answer.notes.push(Note::new(format!("This looks {seconds} s ahead.")));
        }
        Answer { freed_by: outlook.freeing.clone(), ..answer }
    }

    /// "the door in sector 4".
    fn holder(&self, world: &World, hold: Hold) -> String {
        match hold {
            Hold::Plane(sector, plane) => {
                let noun = match (plane, self.movers[sector.index()]) {
                    (Plane::Ceiling, Some(Mover::Door)) => "door",
                    (Plane::Ceiling, _) => "low ceiling",
                    (Plane::Floor, Some(Mover::Lift)) => "lift",
                    (Plane::Floor, _) => "raised floor",
                };
                format!("the {noun} in sector {sector}")
            }
            Hold::Wall(line) if world.map()[line].back.is_none() => format!("the wall at line {line}"),
            Hold::Wall(line) => format!("the blocking line {line}"),
            Hold::Thing(thing) => world.title_of(thing),
            Hold::Ledge => "a ledge".into(),
            Hold::NoPush => "nothing".into(),
        }
    }

    fn describe_way(&self, world: &World, course: &Course) -> Note {
        match course.rest {
            Some((Hold::NoPush, _)) => Note::new("It is on its way to where nothing pushes it."),
            Some((hold, _)) => hold
                .place(Note::new(format!("It is on its way, until {} holds it.", self.holder(world, hold)))),
            None => Note::new("It is on its way, and sets off lines as the player would."),
        }
    }

    fn describe_hold(&self, world: &World, actor: &Actor, hold: Hold) -> Note {
        let is_under =
            |sector| sector == actor.sector || actor.contacts.iter().any(|contact| contact.sector == sector);
        let forces = world.level().forces().into_iter().filter(|force| force.kind != ForceKind::Flat);
        let carrier = forces
            .filter_map(|force| Some((force.sector.filter(|&sector| is_under(sector))?, force)))
            .min_by_key(|found| found.1.fault.is_some());
        let name =
            carrier.as_ref().map(|(sector, force)| format!("the {} in sector {sector}", force.kind.label()));
        if hold != Hold::NoPush {
            let pushed = name.map_or("it is pushed".into(), |name| format!("{name} pushes it"));
            return hold.place(Note::new(format!("{pushed}, but {} holds it.", self.holder(world, hold))));
        }
        let Some((name, (sector, force))) = name.zip(carrier) else {
            return Note::new("Nothing pushes it: it stands on no belt, and in no wind or current.");
        };
        let why = match (force.fault, force.line) {
            (Some(fault), _) => format!("{name} cannot work, since {}", fault.describe()),
            (None, Some(line)) if force.response != Response::Constant => {
                format!(
                    "{name} is still until sector {}, in front of its line, moves",
                    world.map()[line].front
                )
            }
            _ => format!("it stands above {name}"),
        };
        Note::new(format!("Nothing pushes it: {why}.")).sectors([sector]).lines(force.line)
    }

    fn what_frees(
        &self,
        world: &World,
        outlook: &Outlook,
        level: &Level,
        hold: Hold,
        is_named: bool,
    ) -> Vec<Note> {
        let (map, Outlook { tried, freeing, .. }) = (world.map(), outlook);
        if let Some(does) = freeing.first().and_then(|&line| level.rules().describe_line(&map[line])) {
            let (subject, one) = (named("line", freeing), |one, many| agreeing(freeing, one, many));
            let deed = match hold {
                Hold::Plane(_, Plane::Ceiling) if is_named => format!("{} that", one("opens", "open")),
                Hold::Plane(_, Plane::Floor) if is_named => format!("{} that", one("lowers", "lower")),
                _ if is_named => "would free it".into(),
                _ => "would free it where it stops next".into(),
            };
            let is_alike = freeing.iter().all(|&line| map[line].special == map[freeing[0]].special);
            let does = if is_alike { format!(": {does}") } else { String::new() };
            return vec![Note::new(format!("{subject} {deed}{does}.")).lines(freeing.clone())];
        }
        let sectors = ascending(self.sectors_to_move(level, outlook.doll, hold));
        let unmoved = sectors.into_iter().filter(|&sector| self.lines_moving(sector).is_empty());
        let mut notes: Vec<_> = unmoved.filter_map(|sector| self.other_mover(world, sector)).collect();
        if !tried.is_empty() {
            let are_spent = tried.iter().all(|&line| level.line(line).is_some_and(|status| status.used_up));
            let why = match are_spent {
                true => format!("{} used up by then", agreeing(tried, "is", "are")),
                false => {
                    format!("{} not free it within {PATIENCE_WITH_A_LINE} s", agreeing(tried, "does", "do"))
                }
            };
            notes.push(
                Note::new(format!("{} could move what holds it, but {why}.", named("line", tried)))
                    .lines(tried.clone()),
            );
        }
        match hold {
            Hold::Thing(thing) => {
                let message = format!("It goes on once {} has moved, died or gone.", world.title_of(thing));
                notes.insert(0, Note::new(message).things([thing]));
            }
            Hold::Plane(sector, _) if notes.is_empty() => {
                notes.push(Note::new(format!("Nothing in the map moves sector {sector}.")))
            }
            Hold::NoPush => notes.extend(unknown_pushers(world, outlook.doll)),
            _ => {}
        }
        notes
    }

    fn forecast(&self, world: &World, title: String, course: &Course, steps: &[Step], from: u32) -> Forecast {
        // A freed doll is still held while its door opens.
        let is_news = |step: &&Step| step.tic > course.start;
        let steps = steps.iter().filter(is_news).map(|step| {
            let (message, lines, sectors) = self.describe_step(world, &step.happening);
            let tics = step.tic.saturating_sub(from);
            let seconds = libm::round(Time(tics * Time::TIC.0).seconds() * 1000.0) / 1000.0;
            ForecastStep { tics, seconds, message: capitalised(message), at: step.at, lines, sectors }
        });
        Forecast { title, steps: steps.collect(), path: course.path(from) }
    }

    fn describe_step(&self, world: &World, happening: &Happening) -> (String, Vec<LineId>, Vec<SectorId>) {
        let plain = |message: &str| (message.to_owned(), Vec::new(), Vec::new());
        let event = match *happening {
            Happening::MovesOn => return plain("it moves on."),
            Happening::Stops(Hold::NoPush) => return plain("it comes to rest."),
            Happening::Stops(hold) => {
                let sectors = if let Hold::Plane(sector, _) = hold { vec![sector] } else { Vec::new() };
                return (format!("it stops at {}.", self.holder(world, hold)), Vec::new(), sectors);
            }
            Happening::Event(ref event) => event,
        };
        let map = world.map();
        match (&event.what, event.subject.line) {
            (What::LineFired { special, .. }, Some(line)) => {
                let sectors: Vec<_> = match world.level().rules().aim(&map[line]) {
                    Some(Aim::Sectors(tag)) => {
                        map.sector_ids().filter(|&sector| map[sector].tags().any(|own| own == tag)).collect()
                    }
                    Some(Aim::Behind(sector)) => vec![sector],
                    _ => Vec::new(),
                };
                let target = if sectors.is_empty() {
                    String::new()
                } else {
                    format!(", for {}", named("sector", &sectors))
                };
                (format!("line {line}{target}: {}.", special.describe()), vec![line], sectors)
            }
            (What::LineRefused { kind, why, .. }, Some(line)) => {
                (format!("line {line} does nothing: {}.", why.describe(kind)), vec![line], Vec::new())
            }
            (What::PickedUp { item: (item, id), .. }, _) => plain(&format!("it picks up {item} {id}.")),
            (What::Killed { .. }, _) => plain("it is killed."),
            _ => plain(&event.describe()),
        }
    }
}

fn unsimulated_lines<'a>(steps: impl Iterator<Item = &'a Step>) -> Option<Note> {
    let lines = ascending(steps.filter_map(|step| match &step.happening {
        Happening::Event(event)
            if matches!(event.what, What::LineRefused { why: Refusal::NotSimulated, .. }) =>
        {
            event.subject.line
        }
        _ => None,
    }));
    let (subject, is) = (named("line", &lines), agreeing(&lines, "is", "are"));
    let message = format!("{subject} on its way {is} not simulated, so what follows may differ in the game.");
    (!lines.is_empty()).then(|| Note::caveat(message).lines(lines))
}

/// Says so if a line that is not simulated has the tag of a doll's sector, as a belt's line would.
fn unknown_pushers(world: &World, doll: ThingId) -> Option<Note> {
    let (map, level) = (world.map(), world.level());
    let tag = Some(map.sectors.get(level.thing(doll)?.sector.index())?.tag).filter(|&tag| tag != 0)?;
    let names_it = |&line: &LineId| {
        super::is_mystery(&map[line], level.rules()) && [map[line].tag, map[line].args[0]].contains(&tag)
    };
    let lines: Vec<_> = map.line_ids().filter(names_it).collect();
    let (subject, has) = (
        named("line", &lines),
        agreeing(&lines, "has its sector's tag but is", "have its sector's tag but are"),
    );
    let message =
        format!("{subject} {has} not simulated in {}, and may carry it in the game.", level.rules().label);
    (!lines.is_empty()).then(|| Note::caveat(message).lines(lines))
}
