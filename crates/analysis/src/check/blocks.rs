//! Block lines that stop no sound, wherever it is made and however the doors stand.

use std::collections::BTreeSet;
use std::ops::Range;

use noisebox_map::{LineId, VertexId};

use super::survey::{Survey, grouped};
use crate::explain::{Crossing, Gap, Note, Spot, agreeing, ascending, named};

/// Each search for a way round may look at the whole map. Together they look at no more lines than this.
const MAX_SEARCHED: usize = 4_000_000;

impl Survey<'_> {
    pub(super) fn useless_blocks(&self) -> Vec<Note> {
        let (map, openings) = (&self.scenario.map, &self.openings);
        let is_always_open = |way: Crossing| {
            way.gap == Gap::Open && !openings.travel.moves(way.from) && !openings.travel.moves(way.to)
        };
        // Sectors that always hear each other freely, and those that may.
        let rooms = openings.groups(&|way| !way.blocks && is_always_open(way));
        let wings = openings.groups(&|way| !way.blocks && way.gap <= Gap::ShutForNow);
        let sides = |groups: &[u32], line: LineId| {
            let [front, back] =
                [map[line].front, map[line].back.unwrap_or(map[line].front)].map(|side| groups[side.index()]);
            [front.min(back), front.max(back)]
        };
        // The flag on a wall is left over from marking a whole outline, and is harmless.
        let marked = map.line_ids().filter(|&line| {
            openings.blocks(line)
                && !openings.travel.changes_flags(line)
                && openings.gap(line).is_some_and(|gap| gap <= Gap::ShutForNow)
        });
        let (bypassed, parting): (Vec<_>, Vec<_>) =
            marked.partition(|&line| matches!(sides(&rooms, line), [a, b] if a == b));

        // The borders between rooms that touch each wing. A sound must cross two different ones to be stopped.
        let borders = grouped(
            parting.iter().flat_map(|&line| sides(&wings, line).map(|wing| (wing, sides(&rooms, line)))),
        );
        let has_one_border: BTreeSet<_> = borders
            .iter()
            .filter(|(_, all)| all.iter().all(|border| *border == all[0]))
            .map(|(wing, _)| *wing)
            .collect();
        let (lone, working): (Vec<_>, Vec<_>) = parting
            .into_iter()
            .partition(|&line| sides(&wings, line).iter().all(|wing| has_one_border.contains(wing)));

        let mut notes = Vec::new();
        for lines in grouped(lone.into_iter().map(|line| (sides(&rooms, line), line))).into_values() {
            let (subject, is) = (named("block line", &lines), agreeing(&lines, "stops", "stop"));
            let message = format!(
                "{subject} {is} nothing: it takes two block lines to stop a sound, and no way through here crosses a second."
            );
            notes.push(Note::new(message).lines(lines));
        }
        let stray = self.apart_from(bypassed, &working);
        let mut searches = 0..MAX_SEARCHED / map.lines.len().max(1);
        for lines in grouped(stray.into_iter().map(|line| (sides(&rooms, line), line))).into_values() {
            let (inner, outer): (Vec<_>, Vec<_>) =
                lines.into_iter().partition(|&line| map[line].back == Some(map[line].front));
            if !inner.is_empty() {
                let (subject, does) = (
                    named("block line", &inner),
                    agreeing(&inner, "does nothing: it has", "do nothing: each has"),
                );
                notes
                    .push(Note::new(format!("{subject} {does} the same sector on both sides.")).lines(inner));
            }
            notes.extend(self.bypass(outer, &mut searches));
        }
        notes
    }

    /// Those of some lines that are not joined, directly or through each other, to a line that works. The rest only
    /// extend a working barrier.
    fn apart_from(&self, lines: Vec<LineId>, working: &[LineId]) -> Vec<LineId> {
        let ends = |line: LineId| [self.scenario.map[line].from, self.scenario.map[line].to];
        let mut at_vertex = grouped(lines.iter().flat_map(|&line| ends(line).map(|vertex| (vertex, line))));
        let mut waiting: Vec<VertexId> = working.iter().flat_map(|&line| ends(line)).collect();
        while let Some(vertex) = waiting.pop() {
            waiting.extend(at_vertex.remove(&vertex).into_iter().flatten().flat_map(ends));
        }
        ascending(at_vertex.into_values().flatten())
    }

    /// Names a route round the first of some lines, unless the search budget is spent.
    fn bypass(&self, lines: Vec<LineId>, searches: &mut Range<usize>) -> Option<Note> {
        let (map, &first) = (&self.scenario.map, lines.first()?);
        let (front, back, at) = (map[first].front, map[first].back?, map.ends(first)[0]);
        let detour = match searches.next() {
            Some(_) => {
                named("line", &self.openings.free_way(Spot { at, sector: front }, Spot { at, sector: back })?)
            }
            None => "lines".into(),
        };
        let (subject, does) = (named("block line", &lines), agreeing(&lines, "does", "do"));
        let message = format!(
            "{subject} {does} nothing: sound goes round, as from sector {front} to sector {back} by unmarked {detour}."
        );
        Some(Note::new(message).lines(lines))
    }
}
