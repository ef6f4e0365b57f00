//! The map check. It reports only what it is sure of, and says what it could not check.

mod areas;
mod blocks;
mod closets;
mod deaf;
mod missiles;
mod roaming;
mod survey;
mod targets;
mod teleports;

use std::collections::BTreeSet;
use std::sync::Arc;

use noisebox_doom::Level;
use noisebox_events::Log;
use noisebox_map::{LineId, SectorId, Space, ThingId};
use noisebox_scenario::Scenario;
use serde::Serialize;

use crate::explain::{Note, Openings, Parts, Travel, is_mystery, listed, may_have_scripts, outside};
use survey::{Facts, Survey};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Report {
    pub findings: Vec<Finding>,
    /// What could not be checked, and what would be a finding but for something that is not simulated.
    pub notes: Vec<Note>,
}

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
    NeverLeaves,
    NoDestination,
    MissingTag,
    MissileUsesLine,
    DeadCarrier,
    UselessBlock,
}

impl FindingKind {
    pub fn name(self) -> &'static str {
        [
            "never-hears",
            "never-leaves",
            "no-destination",
            "missing-tag",
            "missile-uses-line",
            "dead-carrier",
            "useless-block",
        ][self as usize]
    }
}

/// Checks a validated scenario's map under its rule set, on one skill or on all.
pub fn check(scenario: &Scenario, skill: Option<u8>) -> Report {
    let (map, info) = (&scenario.map, scenario.info());
    let space = Arc::new(Space::new(map));
    let level =
        Level::new(map.clone(), space.clone(), info.clone(), &scenario.settings, 0, &mut Log::default());
    let (facts, parts, travel) = (Facts::of(map, &space, &level), Parts::default(), Travel::of(map, &info));
    let known_travel = travel.without_guesses();
    let survey = |travel, is_lenient| {
        let openings = Openings::new(map, &space, level.heights(), travel, &parts);
        Survey::new(scenario, &info, &facts, openings, survey::skills(skill), is_lenient)
    };
    let lenient = survey(&travel, true);
    let mut found = lenient.doubtful_checks();
    let mut notes = lenient.unchecked();
    if lenient.has_doubts() {
        notes.extend(lenient.unconfirmed(&found, survey(&known_travel, false).doubtful_checks()));
    }
    found.extend([
        (FindingKind::MissingTag, lenient.missing_tags()),
        (FindingKind::MissileUsesLine, lenient.missile_lines()),
        (FindingKind::DeadCarrier, lenient.dead_carriers()),
        (FindingKind::UselessBlock, lenient.useless_blocks()),
    ]);
    let mut findings = Vec::new();
    for (kind, note) in
        found.into_iter().flat_map(|(kind, notes)| notes.into_iter().map(move |note| (kind, note)))
    {
        match note {
            Note { caveat: false, message, things, sectors, lines } => {
                findings.push(Finding { kind, message, things, sectors, lines })
            }
            caveat => notes.push(caveat),
        }
    }
    Report { findings, notes }
}

type Found = Vec<(FindingKind, Vec<Note>)>;

impl Survey<'_> {
    /// The checks whose findings something that is not simulated could undo.
    fn doubtful_checks(&self) -> Found {
        let mut found = Vec::new();
        // Without a player start, it is unknown where a shot may be fired.
        if self.visited.contains(&true) {
            let hears = self.earshot();
            found.push((FindingKind::NeverHears, self.deaf_monsters(&hears)));
            found.push((FindingKind::NeverLeaves, self.trapped_monsters(&hears)));
        }
        found.push((FindingKind::NoDestination, self.missing_destinations()));
        found
    }

    /// As caveats, the findings that hold only if all that is not simulated does nothing.
    fn unconfirmed(&self, sure: &Found, strict: Found) -> Vec<Note> {
        let sure = || sure.iter().flat_map(|found| &found.1);
        let things: BTreeSet<_> = sure().flat_map(|note| &note.things).collect();
        let lines: BTreeSet<_> = sure().flat_map(|note| &note.lines).collect();
        let is_new = |note: &Note| match note.things.is_empty() {
            true => note.lines.iter().any(|line| !lines.contains(line)),
            false => note.things.iter().any(|thing| !things.contains(thing)),
        };
        let unknowns = listed_unknowns(self);
        let caveat = |note: Note| Note {
            message: format!("{} This is not certain: {unknowns} may change it.", note.message),
            caveat: true,
            ..note
        };
        strict.into_iter().flat_map(|found| found.1).filter(is_new).map(caveat).collect()
    }

    /// The things that no check covers.
    fn unchecked(&self) -> Vec<Note> {
        let mut notes = Vec::new();
        if self.visited.contains(&true) {
            notes.extend(self.unchecked_things(&self.earshot()));
        } else if self.listeners().next().is_some() {
            notes.push(Note::caveat(
                "The map has no player start, so it was not checked whether its monsters can hear and leave.",
            ));
        }
        let strays: Vec<_> = self.things().filter(|thing| thing.is_outside).collect();
        let note = match strays[..] {
            [] => None,
            [one] => outside(
                self.map,
                self.openings.space,
                &format!("{} {}", one.kind.label, one.id),
                self.map[one.id].at,
            ),
            _ => {
                let names: Vec<_> =
                    strays.iter().map(|thing| format!("{} {}", thing.kind.label, thing.id)).collect();
                Some(Note::caveat(format!("{} are outside the map, and were not checked.", listed(&names))))
            }
        };
        notes.extend(note.map(|note| note.things(strays.iter().map(|thing| thing.id))));
        notes
    }
}

/// "a portal or a script".
fn listed_unknowns(survey: &Survey) -> String {
    let (map, rules) = (survey.map, &survey.info.rules);
    let portals = &survey.facts.portals;
    let is_other =
        |&line: &LineId| is_mystery(&map[line], rules) && portals.lines.binary_search(&line).is_err();
    let lines: Vec<_> = map.line_ids().filter(is_other).collect();
    let unknowns = [
        (!portals.sectors.is_empty()).then(|| "a portal".to_owned()),
        may_have_scripts(map).then(|| "a script".to_owned()),
        (!lines.is_empty()).then(|| match lines[..] {
            [line] => format!("line {line}, which is not simulated,"),
            _ => format!("one of {} lines that are not simulated", lines.len()),
        }),
    ];
    let unknowns: Vec<_> = unknowns.into_iter().flatten().collect();
    if unknowns.is_empty() { "an unknown thing or boss action".into() } else { unknowns.join(" or ") }
}
