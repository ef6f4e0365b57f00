//! Teleports without a destination.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{LineFlag, LineId, SectorId, ThingFlag};
use noisebox_rules::{Aim, Category, Effect, Special, Trigger};

use super::areas::Area;
use super::roaming::{Way, is_for_monsters, is_for_players};
use super::survey::{Placed, Skills, Survey, grouped, name_skills};
use crate::explain::{BOSS_TAGS, Note, agreeing, named};

/// How many doors in a row, each opened from behind the last, are followed.
const MAX_ROUNDS: usize = 64;

/// Who may get to each area in a single-player game on some skills.
struct Visitors {
    skills: Skills,
    player: Vec<bool>,
    /// Monsters that are shut away from the player, with no teleport that works.
    stranded: Vec<bool>,
}

impl Survey<'_> {
    fn teleports(&self) -> BTreeMap<Aim, Vec<(LineId, Special)>> {
        let teleports = self.aimed_lines().filter(|found| matches!(found.1.effect, Effect::Teleport(_)));
        grouped(teleports.map(|(line, special, aim)| (aim, (line, special))))
    }

    /// Whether a teleport has a destination on any skill that is checked, or a script may make one.
    pub(super) fn may_lead_somewhere(&self, line: LineId) -> bool {
        match self.info.rules.aim(&self.map[line]) {
            Some(Aim::Things(_)) if self.is_lenient && self.facts.runs_scripts => true,
            Some(aim @ (Aim::Things(_) | Aim::Destination(_))) => {
                self.destinations(aim).any(|spot| self.skills.iter().any(|&skills| self.is_on(spot, skills)))
            }
            aim => aim != Some(Aim::Untagged),
        }
    }

    fn sectors_with(&self, tag: i32) -> Vec<SectorId> {
        self.map.sector_ids().filter(|&sector| self.map[sector].tags().any(|own| own == tag)).collect()
    }

    /// One note for each destination that is missing, in every game or in some.
    pub(super) fn missing_destinations(&self) -> Vec<Note> {
        let exits = self.exits();
        let visitors =
            LazyCell::new(|| self.skills.iter().map(|&skills| self.visitors(skills)).collect::<Vec<_>>());
        let note = |(aim, found): (Aim, Vec<(LineId, Special)>)| {
            let lines: Vec<_> = found.iter().map(|found| found.0).collect();
            let (subject, its) = (named("line", &lines), agreeing(&lines, "its", "their"));
            let teleports = agreeing(&lines, "teleports", "teleport");
            let spots: Vec<_> = self.destinations(aim).collect();
            let mut sectors = Vec::new();
            let why = match aim {
                // A script can make a thing with an id.
                Aim::Things(_) if self.is_lenient && self.facts.runs_scripts => return None,
                _ if !spots.is_empty() => {
                    let is_always_there =
                        |skills| spots.iter().any(|spot| self.is_in_single_player(spot, skills));
                    let when = (!self.skills.iter().all(|&skills| is_always_there(skills)))
                        .then(|| self.when_missing(&found, &spots, &visitors))??;
                    let things: Vec<_> = spots.iter().map(|spot| spot.id).collect();
                    let (place, is) = (named("thing", &things), agreeing(&things, "is", "are"));
                    let noun = agreeing(&things, "destination", "destinations");
                    let message = format!(
                        "{subject} {teleports} nobody {when}: {its} {noun}, {place}, {is} left out there."
                    );
                    return Some(Note::new(message).lines(lines).things(things));
                }
                Aim::Line(tag) if exits.get(&tag).is_some_and(|exits| exits[..] != lines[..1]) => {
                    return None;
                }
                Aim::Line(tag) => format!("no other two-sided line has the tag {tag}"),
                Aim::Things(tag) => format!("no thing has the id {tag}"),
                Aim::Destination(tag) if tag != 0 => {
                    sectors = self.sectors_with(tag);
                    match sectors.is_empty() {
                        true => format!("no sector has {its} tag, {tag}"),
                        false => format!(
                            "there is no teleport destination in {}, with {its} tag, {tag}",
                            named("sector", &sectors)
                        ),
                    }
                }
                _ => format!("{} no tag", agreeing(&lines, "it has", "they have")),
            };
            Some(Note::new(format!("{subject} {teleports} nobody: {why}.")).lines(lines).sectors(sectors))
        };
        self.teleports().into_iter().filter_map(note).collect()
    }

    fn visitors(&self, skills: Skills) -> Visitors {
        let present = || self.facts.things.iter().filter(|thing| self.is_in_single_player(thing, skills));
        let starts =
            |category| present().filter(move |thing| thing.kind.category == category).map(|thing| thing.area);
        let player = self.range_by_switches(starts(Category::Player).collect());
        let walks = |way: Way| self.may_walk(way) && !self.is_barred(way.line, [LineFlag::BlockMonsters]);
        let walk = |starts| self.range(starts, &walks, &|_| false);
        // A closet often has one teleport for some skills and another for the rest.
        let has_spot: BTreeSet<_> = self
            .teleports()
            .into_keys()
            .filter(|&aim| {
                matches!(aim, Aim::Line(_))
                    || self.destinations(aim).any(|spot| self.is_in_single_player(spot, skills))
            })
            .collect();
        let working = self
            .aimed_lines()
            .filter(|(_, special, aim)| is_for_monsters(*special) && has_spot.contains(aim));
        let can_leave = walk(working.flat_map(|(line, ..)| self.facts.areas.along(line)).collect());
        let stranded = starts(Category::Monster).filter(|&area| !self.visited[area] && !can_leave[area]);
        Visitors { skills, stranded: walk(stranded.collect()), player }
    }

    /// A player's range, in which a shut sector opens only once one of its lines is reached. A map for deathmatch too
    /// may have doors that only a deathmatch start can open.
    fn range_by_switches(&self, starts: Vec<Area>) -> Vec<bool> {
        let (mut worked, mut reached) = (BTreeSet::new(), Vec::new());
        for _ in 0..MAX_ROUNDS {
            let is_open = |sector: SectorId| {
                !self.map[sector].heights().is_shut()
                    || worked.contains(&Aim::Behind(sector))
                    || self.map[sector].tags().any(|tag| worked.contains(&Aim::Sectors(tag)))
                    || BOSS_TAGS.contains(&self.map[sector].tag)
            };
            reached =
                self.range(starts.clone(), &|way| self.may_walk(way) && is_open(way.to), &is_for_players);
            let known = worked.len();
            let met = self
                .aimed_lines()
                .filter(|(line, ..)| self.facts.areas.along(*line).any(|area| reached[area]));
            worked.extend(met.map(|(.., aim)| aim));
            if worked.len() == known {
                break;
            }
        }
        reached
    }

    /// "on skill 3" or "in single player", if somebody needs a teleport while its destinations are left out.
    fn when_missing(
        &self,
        lines: &[(LineId, Special)],
        spots: &[&Placed],
        visitors: &[Visitors],
    ) -> Option<String> {
        let is_met = |visitors: &&Visitors| {
            lines.iter().any(|&(line, special)| {
                let meets = |range: &[bool]| {
                    let mut sides = self.facts.areas.along(line).map(|area| range[area]);
                    if special.trigger == Trigger::Walk {
                        sides.all(|is_in| is_in)
                    } else {
                        sides.any(|is_in| is_in)
                    }
                };
                is_for_players(special) && meets(&visitors.player)
                    || is_for_monsters(special) && meets(&visitors.stranded)
            })
        };
        let lacks =
            |visitors: &&Visitors| !spots.iter().any(|spot| self.is_in_single_player(spot, visitors.skills));
        let skills: Vec<_> =
            visitors.iter().filter(lacks).filter(is_met).map(|visitors| visitors.skills).collect();
        let is_multiplayer = |spot: &&Placed| self.map[spot.id].flags.contains(ThingFlag::NotSingle);
        (!skills.is_empty()).then(|| match () {
            () if spots.iter().all(is_multiplayer) => "in single player".into(),
            () if spots.iter().any(is_multiplayer) => format!("in single player on {}", name_skills(&skills)),
            () => format!("on {}", name_skills(&skills)),
        })
    }
}
