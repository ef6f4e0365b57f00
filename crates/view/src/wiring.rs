//! Which lines act on what.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use noisebox_map::{LineId, Map, SectorId, Space, ThingId};
use noisebox_rules::{Aim, RuleSet, Trigger};
use serde::Serialize;

/// Lines that act on the same parts of the map. Listing pairs instead would grow as the square of a shared tag's use.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Circuit {
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
    /// Where a teleport leads.
    pub things: Vec<ThingId>,
    pub exits: Vec<LineId>,
    /// Its lines are at work from the start, as a belt's is.
    pub control: bool,
    /// Its lines work the sector behind them, so they cannot be rewired.
    pub fixed: bool,
}

impl Circuit {
    pub fn acts_on_nothing(&self) -> bool {
        self.sectors.is_empty() && self.things.is_empty() && self.exits.is_empty()
    }
}

/// Every line that acts on another part of the map, or is meant to, is in exactly one circuit.
pub fn circuits(map: &Map, space: &Space, set: RuleSet) -> Vec<Circuit> {
    let rules = set.rules_for(map);
    let sectors = by_tag(map.sector_ids().flat_map(|id| map[id].tags().map(move |tag| (tag, id))));
    let things = by_tag(map.thing_ids().map(|id| (map[id].tag, id)));
    let open_lines = map.line_ids().filter(|&id| map[id].back.is_some());
    let open_lines = by_tag(open_lines.flat_map(|id| map[id].ids().map(move |tag| (tag, id))));
    let mut spots: Vec<_> =
        destinations(map, set).filter_map(|id| Some((space.sector_at(map, map[id].at)?, id))).collect();
    spots.sort_unstable();
    let spots = by_tag(spots.into_iter().map(|(sector, id)| (map[sector].tag, id)));

    let mut circuits = IndexMap::new();
    for line in map.line_ids() {
        let Some((special, aim)) = rules.special(&map[line]).zip(rules.aim(&map[line])) else {
            continue;
        };
        let control = special.trigger == Trigger::Always;
        let exit = match aim {
            Aim::Line(tag) => tagged(&open_lines, tag).iter().copied().find(|&other| other != line),
            _ => None,
        };
        let circuit = circuits.entry((aim, exit, control)).or_insert_with(|| {
            let mut circuit = Circuit { control, exits: exit.into_iter().collect(), ..Circuit::default() };
            match aim {
                Aim::Behind(sector) => (circuit.sectors, circuit.fixed) = (vec![sector], true),
                Aim::Sectors(tag) => circuit.sectors = tagged(&sectors, tag).to_vec(),
                Aim::Destination(tag) => circuit.things.extend(tagged(&spots, tag).first()),
                Aim::Things(tag) => circuit.things = tagged(&things, tag).to_vec(),
                Aim::Line(_) | Aim::Untagged => {}
            }
            circuit
        });
        circuit.lines.push(line);
    }
    circuits.into_values().collect()
}

/// The map's teleport destinations.
pub fn destinations(map: &Map, set: RuleSet) -> impl Iterator<Item = ThingId> {
    let info = set.info_for(map);
    map.thing_ids().filter(move |&id| info.kind_or_inert(&map[id].kind).is_teleport_destination())
}

fn by_tag<Id>(parts: impl Iterator<Item = (i32, Id)>) -> BTreeMap<i32, Vec<Id>> {
    let mut lists = BTreeMap::<_, Vec<_>>::new();
    parts.for_each(|(tag, id)| lists.entry(tag).or_default().push(id));
    lists
}

fn tagged<Id>(lists: &BTreeMap<i32, Vec<Id>>, tag: i32) -> &[Id] {
    lists.get(&tag).map_or(&[], Vec::as_slice)
}
