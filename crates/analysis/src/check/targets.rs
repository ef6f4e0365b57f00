//! Lines that have nothing to act on: tags without a sector, and dead carriers.

use std::collections::BTreeSet;

use noisebox_doom::{Fault, Force, ForceKind};
use noisebox_map::LineId;
use noisebox_rules::{Aim, Effect, Special, Trigger};

use super::survey::{Survey, grouped};
use crate::explain::{Note, agreeing, ascending, named};

impl Survey<'_> {
    /// The lines that can be set off, with what each acts on. A walk-over type on a wall is left over, and harmless.
    pub(super) fn aimed_lines(&self) -> impl Iterator<Item = (LineId, Special, Aim)> {
        self.map.line_ids().filter_map(|id| {
            let (line, rules) = (&self.map[id], &self.info.rules);
            let can_work = |special: &Special| {
                special.trigger == Trigger::Always
                    || special.each_trigger().any(|by| by.trigger != Trigger::Walk || line.back.is_some())
            };
            let special = rules.special(line).filter(can_work)?;
            Some((id, special, rules.aim(line)?))
        })
    }

    /// One note for each tag that no sector has.
    pub(super) fn missing_tags(&self) -> Vec<Note> {
        let tags: BTreeSet<_> = self.map.sectors.iter().flat_map(|sector| sector.tags()).collect();
        let idle = self.aimed_lines().filter_map(|(line, special, aim)| match (special.effect, aim) {
            // Carriers and teleports have findings of their own.
            (
                Effect::Scroll { .. }
                | Effect::Wind
                | Effect::Current
                | Effect::PointForce
                | Effect::Teleport(_),
                _,
            ) => None,
            // A light switch with an unused tag is how a switch is made to move and do nothing.
            (Effect::Light(_), _) if special.trigger != Trigger::Walk => None,
            (_, Aim::Sectors(tag)) if !tags.contains(&tag) => Some((tag, (line, special))),
            (_, Aim::Untagged) => Some((0, (line, special))),
            _ => None,
        });
        let note = |(tag, found): (i32, Vec<(LineId, Special)>)| {
            let (lines, special): (Vec<_>, _) = (found.iter().map(|found| found.0).collect(), found[0].1);
            let why = match tag {
                0 => format!("{} no tag", agreeing(&lines, "it has", "they have")),
                _ => format!("no sector has {} tag, {tag}", agreeing(&lines, "its", "their")),
            };
            let is_alike = found.iter().all(|found| found.1.number == special.number);
            let does = if is_alike { format!(" {}.", special.describe()) } else { String::new() };
            Note::new(format!(
                "{} {} nothing: {why}.{does}",
                named("line", &lines),
                agreeing(&lines, "does", "do")
            ))
            .lines(lines)
        };
        grouped(idle).into_iter().map(note).collect()
    }

    /// One note for each control line that moves nothing at all, and for each sector type without strength.
    pub(super) fn dead_carriers(&self) -> Vec<Note> {
        let carriers = self.facts.forces.iter().filter(|force| force.kind != ForceKind::Flat);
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
                    format!("no sector has its tag, {}", self.map[line].tag)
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
