//! A map as it starts, with what the checks share.

use std::collections::BTreeMap;

use noisebox_doom::{Force, ForceKind, Level};
use noisebox_map::{Fixed, Map, SectorId, Space, ThingFlag, ThingId};
use noisebox_rules::{ActorFlag, ActorType, Aim, Category, GameInfo, Omission};
use noisebox_scenario::Scenario;

use super::areas::{Area, Areas};
use crate::explain::{Openings, Portals, ascending, is_mystery, may_have_scripts, named};

/// The flags that keep a thing out of skills 1 and 2, skill 3, and skills 4 and 5.
const ABSENCES: [ThingFlag; 3] = [ThingFlag::NotEasy, ThingFlag::NotMedium, ThingFlag::NotHard];

/// Skills that have the same things, by the flag that leaves a thing out of them.
pub(super) type Skills = ThingFlag;

pub(super) fn skills(only: Option<u8>) -> &'static [Skills] {
    match only {
        None => &ABSENCES,
        Some(..=2) => &ABSENCES[..1],
        Some(3) => &ABSENCES[1..2],
        Some(_) => &ABSENCES[2..],
    }
}

/// "skills 1, 2 and 3", or "any skill".
pub(super) fn name_skills(skills: &[Skills]) -> String {
    if skills == ABSENCES {
        return "any skill".into();
    }
    let numbers = |skills: &Skills| match skills {
        ThingFlag::NotEasy => &[1, 2][..],
        ThingFlag::NotMedium => &[3],
        _ => &[4, 5],
    };
    named("skill", &skills.iter().flat_map(numbers).collect::<Vec<_>>())
}

#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub id: ThingId,
    pub kind: &'a ActorType,
    pub sector: SectorId,
    pub area: Area,
    pub is_outside: bool,
}

/// What is the same whatever is assumed about the parts that are not simulated.
pub(super) struct Facts<'a> {
    pub areas: Areas<'a>,
    /// Every thing, on any skill.
    pub things: Vec<Placed<'a>>,
    pub forces: Vec<Force>,
    pub portals: Portals,
    pub runs_scripts: bool,
    /// For each vertex, whether a wall ends there.
    pub is_at_wall: Vec<bool>,
    /// Teleport destinations and things of unknown kinds, by their sectors' tags.
    spots: BTreeMap<i32, Vec<Placed<'a>>>,
    by_id: BTreeMap<i32, Vec<Placed<'a>>>,
}

impl<'a> Facts<'a> {
    pub fn of(map: &'a Map, space: &'a Space, level: &'a Level) -> Self {
        let areas = Areas::of(map, space);
        let place = |id: ThingId| {
            let (at, kind) = (map[id].at, level.info().kind_or_inert(&map[id].kind));
            let inside = space.sector_containing(map, at);
            let sector = inside.or_else(|| space.sector_at(map, at))?;
            let is_outside = inside.is_none() && space.nearest_line(map, at, Fixed::ONE).is_none();
            Some(Placed { id, kind, sector, area: areas.at(at, sector)?, is_outside })
        };
        let things: Vec<_> = map.thing_ids().filter_map(place).collect();
        let is_spot = |thing: &&Placed| {
            thing.kind.is_teleport_destination() || thing.kind.category == Category::Unknown
        };
        let spots = things
            .iter()
            .filter(is_spot)
            .flat_map(|&spot| map[spot.sector].tags().map(move |tag| (tag, spot)));
        let mut is_at_wall = vec![false; map.vertices.len()];
        for wall in map.lines.iter().filter(|line| line.back.is_none()) {
            (is_at_wall[wall.from.index()], is_at_wall[wall.to.index()]) = (true, true);
        }
        Self {
            spots: grouped(spots),
            by_id: grouped(
                things.iter().map(|&thing| (map[thing.id].tag, thing)).filter(|entry| entry.0 != 0),
            ),
            forces: level.forces(),
            portals: Portals::of(map),
            runs_scripts: map.lines.iter().any(|line| level.rules().omission(line) == Some(Omission::Script)),
            areas,
            things,
            is_at_wall,
        }
    }

    /// The things that a teleport may lead to, on any skill.
    pub fn destinations(&self, aim: Aim) -> &[Placed<'a>] {
        let found = match aim {
            Aim::Destination(tag) => self.spots.get(&tag),
            Aim::Things(tag) => self.by_id.get(&tag),
            _ => None,
        };
        found.map_or(&[], Vec::as_slice)
    }
}

pub(super) struct Survey<'a> {
    pub scenario: &'a Scenario,
    pub map: &'a Map,
    pub info: &'a GameInfo,
    pub facts: &'a Facts<'a>,
    pub openings: Openings<'a>,
    pub skills: &'static [Skills],
    /// Whether what is not simulated is taken to work in the map's favour, or to do nothing.
    pub is_lenient: bool,
    /// Whether a script is taken to act on whatever has a tag.
    pub is_scripted: bool,
    /// For each sector, whether a monster may be carried in it.
    pub has_belt: Vec<bool>,
    /// For each area, whether a player might ever stand in it.
    pub visited: Vec<bool>,
}

impl<'a> Survey<'a> {
    pub fn new(
        scenario: &'a Scenario,
        info: &'a GameInfo,
        facts: &'a Facts<'a>,
        openings: Openings<'a>,
        skills: &'static [Skills],
        is_lenient: bool,
    ) -> Self {
        let map = &*scenario.map;
        let mut has_belt = vec![false; map.sectors.len()];
        let belts = facts.forces.iter().filter(|force| force.kind == ForceKind::Belt && force.line.is_some());
        belts.filter_map(|belt| belt.sector).for_each(|sector| has_belt[sector.index()] = true);
        for (sector, has_belt) in map.sectors.iter().zip(&mut has_belt) {
            *has_belt |= ["xscrollfloor", "yscrollfloor"].iter().any(|key| sector.extra.get(key).is_some());
        }
        let is_scripted = is_lenient && may_have_scripts(map);
        let mut survey = Self {
            scenario,
            map,
            info,
            facts,
            openings,
            skills,
            is_lenient,
            is_scripted,
            has_belt,
            visited: Vec::new(),
        };
        survey.visited = survey.player_range();
        survey
    }

    /// Whether the map has anything that a lenient survey assumes more of.
    pub fn has_doubts(&self) -> bool {
        may_have_scripts(self.map)
            || self.info.boss_actions.is_some()
            || !self.facts.portals.sectors.is_empty()
            || self.map.lines.iter().any(|line| is_mystery(line, &self.info.rules))
            || self.facts.things.iter().any(|thing| thing.kind.category == Category::Unknown)
    }

    pub fn is_on(&self, thing: &Placed, skills: Skills) -> bool {
        thing.kind.category == Category::Player || !self.map[thing.id].flags.contains(skills)
    }

    pub fn is_in_single_player(&self, thing: &Placed, skills: Skills) -> bool {
        self.is_on(thing, skills)
            && (thing.kind.category == Category::Player
                || !self.map[thing.id].flags.contains(ThingFlag::NotSingle))
    }

    /// The things that appear on a skill that is checked.
    pub fn things(&self) -> impl DoubleEndedIterator<Item = &'a Placed<'a>> {
        self.facts.things.iter().filter(|thing| self.skills.iter().any(|&skills| self.is_on(thing, skills)))
    }

    /// The monsters that are meant to wake by a shot, as far as can be told.
    pub fn listeners(&self) -> impl Iterator<Item = &'a Placed<'a>> {
        self.things().filter(|thing| {
            let source = &self.map[thing.id];
            let is_scripts = self.is_scripted && (source.tag != 0 || self.map[thing.sector].tag != 0);
            thing.kind.category == Category::Monster
                && thing.kind.look_period > 0
                && thing.kind.is(ActorFlag::Shootable)
                && !thing.kind.is(ActorFlag::Ally)
                && source.flags.is_disjoint(ThingFlag::Dormant | ThingFlag::Ally)
                && !thing.is_outside
                && !is_scripts
        })
    }
}

/// The values of each key, in the order of the keys.
pub(super) fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups = BTreeMap::<K, Vec<V>>::new();
    pairs.into_iter().for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

/// "imp 3 in sector 5", or "4 monsters in sectors 5 and 6", and the note's places.
pub(super) fn name_monsters(monsters: &[&Placed]) -> (String, Vec<ThingId>, Vec<SectorId>) {
    let sectors = ascending(monsters.iter().map(|monster| monster.sector));
    let who = match monsters {
        [one] => format!("{} {}", one.kind.label, one.id),
        _ => format!("{} monsters", monsters.len()),
    };
    (
        format!("{who} in {}", named("sector", &sectors)),
        monsters.iter().map(|monster| monster.id).collect(),
        sectors,
    )
}
