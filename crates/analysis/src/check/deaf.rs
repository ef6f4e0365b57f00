//! Monsters that no shot can ever reach.

use noisebox_map::{Bounds, SectorId};
use noisebox_rules::{Aim, Category, Effect};

use super::survey::{Placed, Survey, grouped, name_monsters};
use crate::explain::{Gap, Note, agreeing, ascending, name_unknown};

impl Survey<'_> {
    /// One note for each closet.
    pub(super) fn deaf_monsters(&self, hears: &[bool]) -> Vec<Note> {
        let closets = self
            .openings
            .groups(&|way| way.gap <= Gap::ShutForNow && !hears[way.from.index()] && !hears[way.to.index()]);
        let halls = self.openings.groups(&|way| way.gap <= Gap::ShutForNow);
        let heard_halls = ascending(
            self.map.sector_ids().filter(|sector| hears[sector.index()]).map(|sector| halls[sector.index()]),
        );
        let note = |monsters: Vec<&Placed>| {
            let (who, things, sectors) = name_monsters(&monsters);
            let why = match heard_halls.binary_search(&halls[sectors[0].index()]) {
                Ok(_) => "every way from where a player can be crosses two block lines".into(),
                Err(_) => format!(
                    "no opening ever joins {} to a place where a player can be",
                    agreeing(&sectors, "that sector", "those sectors")
                ),
            };
            Note::new(format!("{who} can never hear a shot: {why}.")).things(things).sectors(sectors)
        };
        let stuck = self.listeners().filter(|thing| !hears[thing.sector.index()] && !self.is_carried(thing));
        grouped(stuck.map(|thing| (closets[thing.sector.index()], thing))).into_values().map(note).collect()
    }

    /// Whether any part of a thing is over a belt.
    pub(super) fn is_carried(&self, thing: &Placed) -> bool {
        let (at, radius) = (self.map[thing.id].at, thing.kind.radius);
        let near = self.openings.space.blocks().lines_near(Bounds::around(at, radius));
        let touched = near.filter(|&line| {
            at.distance_to_segment(self.map.ends(line)) < radius.to_f64() * std::f64::consts::SQRT_2
        });
        touched
            .flat_map(|line| self.map[line].sectors())
            .chain([thing.sector])
            .any(|sector| self.has_belt[sector.index()])
    }

    /// Says so if things of unknown kinds, which may be monsters, stand where no shot reaches.
    pub(super) fn unchecked_things(&self, hears: &[bool]) -> Option<Note> {
        let is_unchecked = |thing: &&Placed| {
            thing.kind.category == Category::Unknown && !hears[thing.sector.index()] && !thing.is_outside
        };
        let things: Vec<_> = self.things().filter(is_unchecked).map(|thing| thing.id).collect();
        let message = format!(
            "{} {} not checked. No shot reaches {}, but {} has no such thing, so it is not known whether {}.",
            name_unknown(self.map, &things),
            agreeing(&things, "was", "were"),
            agreeing(&things, "it", "them"),
            self.info.rules.label,
            agreeing(&things, "it listens", "they listen"),
        );
        (!things.is_empty()).then(|| Note::caveat(message).things(things))
    }

    /// For each sector, whether it hears a shot from anywhere that a player can be, once everything is open.
    pub(super) fn earshot(&self) -> Vec<bool> {
        let areas = &self.facts.areas;
        let mut hears = vec![false; self.map.sectors.len()];
        let mut waiting: Vec<SectorId> = (0..areas.count())
            .filter(|&area| self.visited[area])
            .flat_map(|area| areas.sectors(area))
            .collect();
        // The map's nodes may put a place in another sector than its lines do.
        waiting.extend(
            self.facts
                .things
                .iter()
                .filter(|thing| self.visited[thing.area] && !thing.is_outside)
                .map(|thing| thing.sector),
        );
        let emitters = self.map.lines.iter().filter_map(|line| match self.info.rules.special(line)?.effect {
            Effect::NoiseAlert { emitter, .. } => Some(Aim::Things(emitter)),
            _ => None,
        });
        waiting.extend(
            ascending(emitters)
                .into_iter()
                .flat_map(|aim| self.facts.destinations(aim))
                .map(|emitter| emitter.sector),
        );
        for _blocks_crossed in [0, 1] {
            let mut beyond = Vec::new();
            while let Some(sector) = waiting.pop() {
                if !std::mem::replace(&mut hears[sector.index()], true) {
                    for way in self.openings.crossings(sector).filter(|way| way.gap <= Gap::ShutForNow) {
                        if way.blocks && !self.may_change_flags(way.line) {
                            &mut beyond
                        } else {
                            &mut waiting
                        }
                        .push(way.to);
                    }
                }
            }
            waiting = beyond;
        }
        hears
    }
}
