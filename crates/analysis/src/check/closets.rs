//! Monsters that hear, but can never get to a player or see one.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{Fixed, LineFlag, LineId, Point, ThingFlag};
use noisebox_rules::{ActorFlag, ActorType, Trigger};

use super::areas::Area;
use super::roaming::{Way, by_monsters, is_for_monsters};
use super::survey::{Placed, Survey, grouped, name_monsters, name_skills};
use crate::explain::{Note, agreeing, ascending, is_mystery, named};

/// The most sides that are looked at for all closets together.
const MAX_LOOKS: usize = 20_000_000;
/// An opening no wider or higher than this is a slit or a sound tube.
const TIGHT: f64 = 16.0;
/// A tight opening that is deeper than this is a tube, which nothing sees through.
const DEEPEST_SLIT: f64 = 64.0;
/// The heights above a floor between which a slit is at eye level.
const EYE_LEVEL: [f64; 2] = [16.0, 64.0];

/// What keeps a monster from crossing a line. The likeliest to be the mistake comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Barrier {
    Flag,
    Step,
    Drop,
    Shut,
    Low,
    Narrow,
}

/// Why the monsters of a closet stay in it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Trap {
    Ambush,
    /// Its teleports work once each, and there are these.
    OneShot(Vec<LineId>),
    PlayersOnly(Vec<LineId>),
    NoDestination(Vec<LineId>),
    /// It cannot cross its teleports, or these are what lies between it and them.
    Barred(Barrier, Vec<LineId>),
    NoExit(Option<(Barrier, Vec<LineId>)>),
}

/// Where monsters of one size can walk from one area, without teleporting.
struct Closet {
    first_area: Area,
    /// `None` if they can leave, unless they lie in ambush.
    trap: Option<Trap>,
}

struct Search<'a> {
    survey: &'a Survey<'a>,
    looks: Cell<usize>,
}

impl Survey<'_> {
    /// One note for each closet and reason, and a caveat if the search was cut short.
    pub(super) fn trapped_monsters(&self, hears: &[bool]) -> Vec<Note> {
        let (search, mut closets) = (Search { survey: self, looks: Cell::new(MAX_LOOKS) }, BTreeMap::new());
        // A monster under a crusher is there to be killed.
        let is_shut_in = |thing: &&Placed| {
            hears[thing.sector.index()]
                && !self.visited[thing.area]
                && thing.kind.speed > Fixed::ZERO
                && !self.openings.travel.ceiling_moves(thing.sector)
        };
        let trapped = self.listeners().filter(is_shut_in).filter_map(|thing| {
            let Closet { first_area, trap } = closets
                .entry((thing.area, thing.kind.name))
                .or_insert_with(|| search.closet(thing))
                .as_ref()?;
            let lies_in_wait =
                self.map[thing.id].flags.contains(ThingFlag::Ambush) && !self.is_carried(thing);
            let trap = match trap {
                None | Some(Trap::OneShot(_)) if lies_in_wait => Trap::Ambush,
                trap => trap.clone()?,
            };
            Some(((*first_area, trap), thing))
        });
        let mut notes: Vec<_> = grouped(trapped)
            .into_iter()
            .filter_map(|((_, trap), monsters)| self.describe_trap(trap, &monsters))
            .collect();
        if search.looks.get() == 0 {
            notes.push(Note::caveat("The search for monsters that can never leave reached its limit, so some closets were not checked."));
        }
        notes
    }

    fn describe_trap(&self, trap: Trap, monsters: &[&Placed]) -> Option<Note> {
        let (who, things, sectors) = name_monsters(monsters);
        let one = |one, many| agreeing(monsters, one, many);
        let stopped_by = |barrier, lines: &[LineId]| {
            let does = match barrier {
                Barrier::Flag => agreeing(lines, "blocks monsters", "block monsters"),
                Barrier::Step => agreeing(lines, "is too high a step", "are steps that are too high"),
                Barrier::Drop => agreeing(lines, "is too far a drop", "are drops that are too far"),
                Barrier::Shut => {
                    agreeing(lines, "is shut, and nothing opens it", "are shut, and nothing opens them")
                }
                Barrier::Low => agreeing(lines, "is too low", "are too low"),
                Barrier::Narrow => agreeing(lines, "is too narrow", "are too narrow"),
            };
            format!("{} {does}", named("line", lines))
        };
        let (why, lines) = match trap {
            Trap::OneShot(lines) => {
                let count = |&skills: &_| {
                    monsters.iter().filter(|monster| self.is_in_single_player(monster, skills)).count()
                };
                let crowded: Vec<_> =
                    self.skills.iter().copied().filter(|skills| count(skills) > lines.len()).collect();
                let message = format!(
                    "Only {} of the {who} can ever leave on {}: {} {} once.",
                    lines.len(),
                    name_skills(&crowded),
                    named("line", &lines),
                    agreeing(&lines, "teleports only", "each teleport only"),
                );
                return (!crowded.is_empty())
                    .then(|| Note::new(message).things(things).sectors(sectors).lines(lines));
            }
            Trap::Ambush => (
                format!("{} the ambush flag, and can never see a player to wake", one("it has", "they have")),
                Vec::new(),
            ),
            Trap::PlayersOnly(lines) => (
                format!(
                    "{} {} no monsters",
                    named("line", &lines),
                    agreeing(&lines, "teleports", "teleport")
                ),
                lines,
            ),
            Trap::NoDestination(lines) => (
                format!("{} {} no destination", named("line", &lines), agreeing(&lines, "has", "have")),
                lines,
            ),
            Trap::Barred(barrier, lines) => (
                format!("on the way to {} teleport, {}", one("its", "their"), stopped_by(barrier, &lines)),
                lines,
            ),
            Trap::NoExit(Some((barrier, lines))) => {
                (format!("no teleport is in reach, and {}", stopped_by(barrier, &lines)), lines)
            }
            Trap::NoExit(None) => ("there is no teleport, and no opening".into(), Vec::new()),
        };
        let message = format!("{who} {} but can never leave: {why}.", one("hears", "hear"));
        Some(Note::new(message).things(things).sectors(sectors).lines(lines))
    }
}

impl Search<'_> {
    /// The areas that can be reached from some. `None` if a player can be in one, or the search is over its limit.
    fn spread(&self, mut waiting: Vec<Area>, passes: impl Fn(Area, Way) -> bool) -> Option<BTreeSet<Area>> {
        let (survey, mut reached) = (self.survey, BTreeSet::new());
        while let Some(area) = waiting.pop() {
            if reached.insert(area) {
                self.spend(area).filter(|()| !survey.visited[area])?;
                waiting.extend(
                    survey
                        .ways(area)
                        .filter(|&way| way.beyond != area && passes(area, way))
                        .map(|way| way.beyond),
                );
            }
        }
        Some(reached)
    }

    fn spend(&self, area: Area) -> Option<()> {
        self.looks.set(self.looks.get().saturating_sub(self.survey.facts.areas.sides(area).len()));
        (self.looks.get() > 0).then_some(())
    }

    fn barrier(&self, way: Way, monster: &ActorType) -> Option<Barrier> {
        let (survey, rules, floats) = (self.survey, &self.survey.info.rules, monster.is(ActorFlag::Floats));
        let sides = [way.from, way.to];
        let rise = survey.map[way.to].floor.to_f64() - survey.map[way.from].floor.to_f64();
        let is_level = floats || sides.iter().any(|&sector| survey.openings.travel.floor_moves(sector));
        let may_fall =
            monster.is(ActorFlag::Dropoff) || sides.iter().any(|sector| survey.has_belt[sector.index()]);
        let flags = match floats {
            _ if monster.is(ActorFlag::IgnoresMonsterBlocks) => LineFlag::Impassable.into(),
            true if rules.has_block_floaters_flag => LineFlag::Impassable | LineFlag::BlockFloaters,
            true => LineFlag::Impassable | LineFlag::BlockMonsters | LineFlag::BlockFloaters,
            false => LineFlag::Impassable | LineFlag::BlockMonsters | LineFlag::BlockLandMonsters,
        };
        Some(match () {
            () if survey.opening(way).is_shut() => Barrier::Shut,
            () if !survey.can_fit(way, monster.height) => Barrier::Low,
            () if survey.is_too_narrow(way.line, monster.radius + monster.radius) => Barrier::Narrow,
            () if survey.is_barred(way.line, flags) => Barrier::Flag,
            () if !is_level && rise > rules.step_up.normal.to_f64() => Barrier::Step,
            () if !is_level && !may_fall && -rise > rules.drop_off.to_f64() => Barrier::Drop,
            () => return None,
        })
    }

    /// Whether a line of sight might pass a way. Bars and slits are windows, unless `is_strict`; a sound tube never is.
    fn is_window(&self, area: Area, way: Way, eye_floor: f64, is_strict: bool) -> bool {
        let (survey, opening) = (self.survey, self.survey.opening(way));
        let (bottom, top) = (opening.floor.to_f64(), opening.ceiling.to_f64());
        let length = |way: Way| {
            let [from, to] = survey.map.ends(way.line);
            from.distance_to_segment([to; 2])
        };
        let is_wide = || {
            length(way) > TIGHT
                || self.spend(area).is_some()
                    && survey.ways(area).filter(|other| other.beyond == way.beyond).map(length).sum::<f64>()
                        > TIGHT
        };
        let is_shallow = |area| {
            let ([[x0, y0], [x1, y1]], bounds) =
                (survey.map.ends(way.line).map(Point::to_f64), survey.facts.areas.bounds(area));
            let [[left, low], [right, high]] = [bounds.min, bounds.max].map(Point::to_f64);
            let depth = (y1 - y0).abs() * (right - left) + (x1 - x0).abs() * (high - low);
            self.spend(area).is_some() && depth <= DEEPEST_SLIT * length(way)
        };
        let is_at_eye_level = top > eye_floor + EYE_LEVEL[0] && bottom < eye_floor + EYE_LEVEL[1];
        !opening.is_shut()
            && (top - bottom > TIGHT && is_wide()
                || !is_strict && is_at_eye_level && (is_shallow(area) || is_shallow(way.beyond)))
    }

    /// `None` unless the monster is shut away from every player, and from their sight.
    fn closet(&self, monster: &Placed) -> Option<Closet> {
        let (survey, kind) = (self.survey, monster.kind);
        let home = self.spread(vec![monster.area], |_, way| self.barrier(way, kind).is_none())?;
        let lines_in = |areas: &BTreeSet<Area>| {
            ascending(areas.iter().flat_map(|&area| survey.facts.areas.sides(area)).map(|side| side.line))
        };
        let in_view = |is_strict| {
            let eye_floor = survey.map[monster.sector].floor.to_f64();
            self.spread(home.iter().copied().collect(), |area, way| {
                self.is_window(area, way, eye_floor, is_strict)
            })
        };
        // A closet with a teleport is plainly meant to be left, so its slits are there for the sound.
        let hall = in_view(true)?;
        let teleports: Vec<_> =
            lines_in(&hall).into_iter().filter(|&line| survey.teleport(line).is_some()).collect();
        if teleports.is_empty() {
            in_view(false)?;
        }
        if survey.is_lenient
            && lines_in(&home).iter().any(|&line| is_mystery(&survey.map[line], &survey.info.rules))
        {
            return None;
        }
        let trap = self.trap(&home, &hall, teleports, kind).filter(|_| self.looks.get() > 0);
        Some(Closet { first_area: *hall.first()?, trap })
    }

    fn trap(
        &self,
        home: &BTreeSet<Area>,
        hall: &BTreeSet<Area>,
        teleports: Vec<LineId>,
        kind: &ActorType,
    ) -> Option<Trap> {
        let survey = self.survey;
        let ways = || home.iter().flat_map(|&area| survey.ways(area));
        let takes_monsters = |line: LineId| survey.teleport(line).filter(|special| is_for_monsters(*special));
        let crossed = ways().filter(|&way| self.barrier(way, kind).is_none()).map(|way| way.line);
        let sides = home.iter().flat_map(|&area| survey.facts.areas.sides(area)).map(|side| side.line);
        let used = sides.filter(|&line| {
            takes_monsters(line)
                .is_some_and(|special| by_monsters(special).any(|by| by.trigger != Trigger::Walk))
        });
        let exits = ascending(crossed.chain(used).filter(|&line| takes_monsters(line).is_some()));
        let (exits, dead_ends): (Vec<_>, Vec<_>) =
            exits.into_iter().partition(|&line| survey.may_lead_somewhere(line));
        if exits.is_empty() && !dead_ends.is_empty() {
            return Some(Trap::NoDestination(dead_ends));
        }
        if exits.iter().any(|&line| takes_monsters(line).is_some_and(|special| special.repeats)) {
            return None;
        }
        if !exits.is_empty() {
            return Some(Trap::OneShot(exits));
        }
        if !teleports.is_empty() && teleports.iter().all(|&line| takes_monsters(line).is_none()) {
            return Some(Trap::PlayersOnly(teleports));
        }
        let leads_on = |way: &Way| !home.contains(&way.beyond) || takes_monsters(way.line).is_some();
        let barriers = ways().filter(leads_on).filter(|way| {
            teleports.is_empty() || hall.contains(&way.beyond) || teleports.contains(&way.line)
        });
        let first =
            grouped(barriers.filter_map(|way| Some((self.barrier(way, kind)?, way.line)))).pop_first();
        Some(match first.map(|(barrier, lines)| (barrier, ascending(lines))) {
            Some((barrier, lines)) if !teleports.is_empty() => Trap::Barred(barrier, lines),
            first => Trap::NoExit(first),
        })
    }
}
