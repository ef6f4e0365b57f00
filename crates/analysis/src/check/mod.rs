//! The map check. It reports only what it is sure of.

mod blocks;
mod deaf;
mod missiles;
mod roaming;

use std::collections::BTreeMap;
use std::sync::Arc;

use noisebox_doom::{Fault, Force, ForceKind, Level};
use noisebox_events::Log;
use noisebox_map::{EnumSet, LineId, SectorId, Space, ThingFlag, ThingId};
use noisebox_rules::{ActorType, GameInfo};
use noisebox_scenario::Scenario;
use serde::Serialize;

use crate::explain::{Note, Openings, Parts, Travel, agreeing, ascending, may_have_scripts, named};

/// Something in a map that cannot be what its author meant. Its lists are ascending.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Finding {
    pub kind: FindingKind,
    pub message: String,
    pub things: Vec<ThingId>,
    pub sectors: Vec<SectorId>,
    pub lines: Vec<LineId>,
}

/// The most serious first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum FindingKind {
    NeverHears,
    MissileUsesLine,
    DeadCarrier,
    UselessBlock,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        ["never-hears", "missile-uses-line", "dead-carrier", "useless-block"][self as usize]
    }
}

/// A map as it starts, with what the checks share.
struct Survey<'a> {
    scenario: &'a Scenario,
    info: &'a GameInfo,
    openings: Openings<'a>,
    travel: &'a Travel,
    forces: Vec<Force>,
    is_scripted: bool,
    /// The things that appear on a skill that is checked.
    things: Vec<Placed<'a>>,
}

#[derive(Clone, Copy)]
struct Placed<'a> {
    id: ThingId,
    kind: &'a ActorType,
    sector: SectorId,
}

/// Checks a validated scenario's map under its rule set, on one skill or on all.
pub fn check(scenario: &Scenario, skill: Option<u8>) -> Vec<Finding> {
    let (map, info) = (&scenario.map, &scenario.info());
    let space = Arc::new(Space::new(map));
    let level =
        Level::new(map.clone(), space.clone(), info.clone(), &scenario.settings, 0, &mut Log::default());
    let absent: EnumSet<_> = match skill {
        None => ThingFlag::NotEasy | ThingFlag::NotMedium | ThingFlag::NotHard,
        Some(..=2) => ThingFlag::NotEasy.into(),
        Some(3) => ThingFlag::NotMedium.into(),
        Some(_) => ThingFlag::NotHard.into(),
    };
    let place = |id: ThingId| {
        Some(Placed { id, kind: info.kind(&map[id].kind)?, sector: space.sector_at(map, map[id].at)? })
    };
    let is_present = |thing: &Placed| {
        thing.kind.category == noisebox_rules::Category::Player || !map[thing.id].flags.is_superset(absent)
    };
    let (travel, parts) = (Travel::of(map, &info.rules), Parts::default());
    let survey = Survey {
        scenario,
        info,
        openings: Openings::new(map, &space, level.heights(), &travel, &parts),
        travel: &travel,
        forces: level.forces(),
        is_scripted: may_have_scripts(map),
        things: map.thing_ids().filter_map(place).filter(is_present).collect(),
    };
    let notes = [
        (FindingKind::NeverHears, survey.deaf_monsters()),
        (FindingKind::MissileUsesLine, survey.missile_lines()),
        (FindingKind::DeadCarrier, survey.dead_carriers()),
        (FindingKind::UselessBlock, survey.useless_blocks()),
    ];
    let findings = notes.into_iter().flat_map(|(kind, notes)| {
        notes.into_iter().map(move |Note { message, things, sectors, lines, .. }| Finding {
            kind,
            message,
            things,
            sectors,
            lines,
        })
    });
    findings.collect()
}

/// The values of each key, in the order of the keys.
fn grouped<K: Ord, V>(pairs: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, Vec<V>> {
    let mut groups = BTreeMap::<K, Vec<V>>::new();
    pairs.into_iter().for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups
}

impl Survey<'_> {
    /// One note for each control line that moves nothing at all, and for each sector type without strength.
    fn dead_carriers(&self) -> Vec<Note> {
        let carriers = self.forces.iter().filter(|force| force.kind != ForceKind::Flat);
        let by_cause = grouped(
            carriers.map(|force| ((force.line, force.sector.filter(|_| force.line.is_none())), force)),
        );
        let note = |forces: Vec<&Force>| {
            // A tag is often shared on purpose with sectors that are not meant to push.
            let fault = forces.iter().map(|force| force.fault).collect::<Option<Vec<_>>>()?[0];
            let (force, sectors) = (forces[0], ascending(forces.iter().filter_map(|force| force.sector)));
            let (place, lacks) = (named("sector", &sectors), agreeing(&sectors, "lacks", "lack"));
            let why = match (fault, force.line) {
                (Fault::NoTaggedSector, Some(line)) => {
                    format!("no sector has its tag, {}", self.scenario.map[line].tag)
                }
                (Fault::NoPushFlag, _) => format!("{place} {lacks} flag 512 in the sector type"),
                (Fault::NoSourceThing, _) => {
                    format!("{place} {lacks} a source thing, a point pusher (5001) or puller (5002)")
                }
                _ => fault.describe().into(),
            };
            let owner = force.line.map_or(place, |line| format!("line {line}"));
            let message = format!("The {} of {owner} cannot work: {why}.", force.kind.label());
            Some(Note::new(message).lines(force.line).sectors(sectors))
        };
        by_cause.into_values().filter_map(note).collect()
    }
}
