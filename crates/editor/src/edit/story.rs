//! Keeps labels, steps and draggable things on the same parts when those get new numbers.

use noisebox_map::{LineId, Point, SectorId, ThingId};
use noisebox_scenario::{Highlight, Label, Scenario};

use super::{Draft, EditError};
use crate::draw;

/// Drops the numbers that are gone, and changes the rest.
fn renumber<Id: Copy>(ids: &mut Vec<Id>, now: impl Fn(Id) -> Option<Id>) {
    *ids = ids.iter().filter_map(|&id| now(id)).collect();
}

/// A label and its arrow, moved together.
pub(super) fn moved_label(label: &Label, by: Point) -> Result<Label, EditError> {
    let arrow = label.arrow.map(|tip| draw::moved(tip, by)).transpose()?;
    Ok(Label { at: draw::moved(label.at, by)?, arrow, ..label.clone() })
}

/// A label that follows nothing, where this one starts.
pub(super) fn detached(scenario: &Scenario, label: &Label) -> Result<Label, EditError> {
    let thing = label.follows.and_then(|id| scenario.map.things.get(id.index()));
    Ok(Label { follows: None, ..moved_label(label, thing.map_or(Point::default(), |thing| thing.at))? })
}

impl Draft {
    fn highlights(&mut self) -> impl Iterator<Item = &mut Highlight> {
        self.scenario.steps.iter_mut().map(|step| &mut step.highlight)
    }

    pub(super) fn renumber_highlighted_lines(&mut self, now: &dyn Fn(LineId) -> Option<LineId>) {
        self.highlights().for_each(|highlight| renumber(&mut highlight.lines, now));
    }

    pub(super) fn renumber_highlighted_sectors(&mut self, now: &dyn Fn(SectorId) -> Option<SectorId>) {
        self.highlights().for_each(|highlight| renumber(&mut highlight.sectors, now));
    }

    /// A label goes with the thing that it follows.
    pub(super) fn renumber_story_things(&mut self, now: &dyn Fn(ThingId) -> Option<ThingId>) {
        self.highlights().for_each(|highlight| renumber(&mut highlight.things, now));
        renumber(&mut self.scenario.draggable, now);
        self.retain_labels(|_, label| label.follows.is_none_or(|thing| now(thing).is_some()));
        self.scenario.labels.iter_mut().for_each(|label| label.follows = label.follows.and_then(now));
    }

    pub(super) fn retain_labels(&mut self, keep: impl Fn(u32, &Label) -> bool) {
        let all = (0..).zip(std::mem::take(&mut self.scenario.labels));
        let (kept, labels): (Vec<u32>, _) = all.filter(|(number, label)| keep(*number, label)).unzip();
        self.scenario.labels = labels;
        let now = |old| kept.binary_search(&old).ok().map(|new| new as u32);
        self.highlights().for_each(|highlight| renumber(&mut highlight.labels, now));
    }

    /// After the whole map was replaced, when there is no telling which part became which.
    pub(super) fn forget_missing_parts(&mut self) {
        let map = self.scenario.map.clone();
        self.renumber_highlighted_lines(&|line| (line.index() < map.lines.len()).then_some(line));
        self.renumber_highlighted_sectors(&|sector| (sector.index() < map.sectors.len()).then_some(sector));
        self.scenario.draggable.retain(|thing| thing.index() < map.things.len());
    }
}
