//! Monsters that no shot can ever reach.

use noisebox_doom::ForceKind;
use noisebox_map::{SectorId, ThingFlag};
use noisebox_rules::{ActorFlag, Category};

use super::{Placed, Survey, grouped};
use crate::explain::{Gap, Note, agreeing, ascending, named};

impl Survey<'_> {
    /// One note for each closet.
    pub(super) fn deaf_monsters(&self) -> Vec<Note> {
        let visited = self.player_range();
        // Without a player start, it is unknown where a shot may be fired.
        if !visited.contains(&true) {
            return Vec::new();
        }
        let (map, hears) = (&self.scenario.map, self.earshot(&visited));
        let mut has_belt = vec![false; map.sectors.len()];
        let belts = self.forces.iter().filter(|force| force.kind == ForceKind::Belt && force.line.is_some());
        belts.filter_map(|belt| belt.sector).for_each(|sector| has_belt[sector.index()] = true);
        let is_stuck = |thing: &&Placed| {
            let source = &map[thing.id];
            let listens = thing.kind.category == Category::Monster
                && thing.kind.look_period > 0
                && thing.kind.is(ActorFlag::Shootable);
            let is_scripts = self.is_scripted && (source.tag != 0 || map[thing.sector].tag != 0);
            listens
                && !hears[thing.sector.index()]
                && !has_belt[thing.sector.index()]
                && !is_scripts
                && !thing.kind.is(ActorFlag::Ally)
                && source.flags.is_disjoint(ThingFlag::Dormant | ThingFlag::Ally)
        };
        let closets = self
            .openings
            .groups(&|way| way.gap <= Gap::ShutForNow && !hears[way.from.index()] && !hears[way.to.index()]);
        let halls = self.openings.groups(&|way| way.gap <= Gap::ShutForNow);
        let heard_halls = ascending(
            map.sector_ids().filter(|sector| hears[sector.index()]).map(|sector| halls[sector.index()]),
        );
        let note = |monsters: Vec<&Placed>| {
            let things = ascending(monsters.iter().map(|monster| monster.id));
            let sectors = ascending(monsters.iter().map(|monster| monster.sector));
            let who = match monsters[..] {
                [one] => format!("{} {}", one.kind.label, one.id),
                _ => format!("{} monsters", monsters.len()),
            };
            let why = match heard_halls.binary_search(&halls[sectors[0].index()]) {
                Ok(_) => "every way from where a player can be crosses two block lines".into(),
                Err(_) => format!(
                    "no opening ever joins {} to a place where a player can be",
                    agreeing(&sectors, "that sector", "those sectors")
                ),
            };
            Note::new(format!("{who} in {} can never hear a shot: {why}.", named("sector", &sectors)))
                .things(things)
                .sectors(sectors)
        };
        let stuck = self.things.iter().filter(is_stuck);
        grouped(stuck.map(|thing| (closets[thing.sector.index()], thing))).into_values().map(note).collect()
    }

    /// For each sector, whether it hears a shot from anywhere that a player can be, once everything is open.
    fn earshot(&self, visited: &[bool]) -> Vec<bool> {
        let mut hears = vec![false; visited.len()];
        let mut waiting: Vec<_> =
            (0..visited.len()).filter(|&sector| visited[sector]).map(SectorId::new).collect();
        for _blocks_crossed in [0, 1] {
            let mut beyond = Vec::new();
            while let Some(sector) = waiting.pop() {
                if !std::mem::replace(&mut hears[sector.index()], true) {
                    for way in self.openings.crossings(sector).filter(|way| way.gap <= Gap::ShutForNow) {
                        if way.blocks { &mut beyond } else { &mut waiting }.push(way.to);
                    }
                }
            }
            waiting = beyond;
        }
        hears
    }
}
