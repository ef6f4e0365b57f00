//! Edits that change geometry, and renumber the script's references to match.

use std::sync::Arc;

use noisebox_analysis::explain::changes_on_joining;
use noisebox_map::{Bounds, LineFlag, LineId, Map, Point, SectorId, ThingId};
use noisebox_scenario::Action;

use super::{Draft, EditError, Selection, item, refuse};
use crate::draw::{self, DrawError, Fit};

/// How many of the sectors in one join have their changes named.
const MOST_NAMED: usize = 4;

impl Draft {
    /// Runs a drawing operation, and applies its renumbering to the scenario.
    pub(super) fn draw(
        &mut self,
        operation: impl FnOnce(&mut Map) -> Result<draw::Edit, DrawError>,
    ) -> Result<draw::Edit, EditError> {
        let drawn = operation(self.map())?;
        self.renumber_sectors(&|old| drawn.sector_now(old));
        self.renumber_lines(&|old| drawn.line_now(old));
        self.select(Selection::default());
        Ok(drawn)
    }

    fn renumber_lines(&mut self, now: &dyn Fn(LineId) -> Option<LineId>) {
        self.renumber_highlighted_lines(now);
        self.scenario.script.retain_mut(|cue| match &mut cue.action {
            Action::SetOff(line) => now(*line).map(|new| *line = new).is_some(),
            _ => true,
        });
    }

    fn renumber_sectors(&mut self, now: &dyn Fn(SectorId) -> Option<SectorId>) {
        self.renumber_highlighted_sectors(now);
        self.scenario.script.retain_mut(|cue| match &mut cue.action {
            Action::Open(sector) | Action::Shut(sector) => now(*sector).map(|new| *sector = new).is_some(),
            _ => true,
        });
    }

    pub(super) fn room(&mut self, polygon: &[Point]) -> Result<(), EditError> {
        self.draw(|map| draw::room(map, polygon)).map(drop)
    }

    pub(super) fn solid(&mut self, polygon: &[Point]) -> Result<(), EditError> {
        self.draw(|map| draw::solid(map, polygon)).map(drop)
    }

    pub(super) fn wall(&mut self, path: &[Point]) -> Result<(), EditError> {
        self.draw(|map| draw::wall(map, path, draw::WALL_THICKNESS)).map(drop)
    }

    pub(super) fn sector(&mut self, polygon: &[Point]) -> Result<(), EditError> {
        let drawn = self.draw(|map| draw::sector(map, polygon, Fit::Floor))?;
        self.select(Selection::of_sectors(drawn.sectors));
        Ok(())
    }

    pub(super) fn block_line(&mut self, path: &[Point]) -> Result<(), EditError> {
        let lines = self.open_lines(path)?;
        let map = self.map();
        lines.iter().for_each(|&line| map[line].flags |= LineFlag::BlockSound);
        if lines.iter().all(|&line| map[line].back == Some(map[line].front)) {
            self.notice(
                "This line has one sector on both sides, so it blocks nothing. Draw it from wall to wall.",
            );
        }
        Ok(())
    }

    pub(super) fn toggle_block(&mut self, line: LineId) -> Result<(), EditError> {
        item(&mut self.map().lines, "line", line.0)?.flags ^= LineFlag::BlockSound;
        Ok(())
    }

    /// Draws lines that things can cross, facing the way they were drawn.
    pub(super) fn open_lines(&mut self, path: &[Point]) -> Result<Vec<LineId>, EditError> {
        let mut lines = self.draw(|map| draw::line(map, path))?.lines;
        lines.retain(|&line| self.scenario.map[line].back.is_some());
        if lines.is_empty() {
            refuse("Draw the line across open floor, not along a wall.")
        } else {
            Ok(lines)
        }
    }

    pub(super) fn join(&mut self, sectors: &[SectorId]) -> Result<(), EditError> {
        let before = self.scenario.map.clone();
        let drawn = self.draw(|map| draw::join_sectors(map, sectors))?;
        let changes = sectors.iter().filter_map(|&other| changes_on_joining(&before, sectors[0], other));
        self.outcome.notices.extend(changes.take(MOST_NAMED));
        self.select(Selection::of_sectors(drawn.sectors));
        Ok(())
    }

    /// Takes a newer version of the map, and keeps all else that still has something to act on.
    pub(super) fn replace_map(&mut self, json: &str) -> Result<(), EditError> {
        let map = serde_json::from_str(json).map_err(|error| EditError::Refused(error.to_string()))?;
        self.scenario.map = Arc::new(map);
        self.forget_missing_parts();
        let script = std::mem::take(&mut self.scenario.script);
        let (kept, dropped): (_, Vec<_>) =
            script.into_iter().partition(|cue| self.scenario.check_action(&cue.action).is_ok());
        self.scenario.script = kept;
        if !dropped.is_empty() {
            let count = dropped.len();
            self.notice(format!(
                "Recorded actions on a line, sector or runner that is gone are left out: {count}."
            ));
        }
        self.select(Selection::default());
        Ok(())
    }

    pub(super) fn flip(&mut self, lines: &[LineId]) -> Result<(), EditError> {
        let drawn = self.draw(|map| draw::flip_lines(map, lines))?;
        self.select(Selection::of_lines(drawn.lines));
        Ok(())
    }

    pub(super) fn crop(&mut self, corners: [Point; 2]) -> Result<(), EditError> {
        let bounds = Bounds::of(corners);
        let draw::Cropped { map, sectors, things, .. } = draw::crop(&self.scenario.map, bounds)?;
        let (old_count, new_count) = (self.scenario.map.things.len(), things.len());
        let whole = self.scenario.map.clone();
        self.renumber_lines(&|old| map.line_ids().find(|&new| map.ends(new) == whole.ends(old)));
        self.scenario.map = Arc::new(map);
        self.renumber_sectors(&|old| sectors.binary_search(&old).ok().map(SectorId::new));
        self.renumber_things(old_count, new_count, &|old| things.binary_search(&old).ok().map(ThingId::new));
        self.retain_labels(|_, label| label.follows.is_some() || bounds.contains(label.at));

        let scenario = &mut self.scenario;
        scenario.grid.paint.retain(|paint| bounds.overlaps(Bounds::of([paint.from, paint.to])));
        scenario.script.retain(|cue| match &cue.action {
            Action::Noise(noise) => bounds.contains(noise.at),
            Action::Fire(fire) => fire.from.is_none_or(|from| bounds.contains(from)),
            Action::Launch(launch) => bounds.contains(launch.from),
            _ => true,
        });
        self.select(Selection::default());
        self.notice(
            "Cropped. Routes that sound took outside the box are gone, and the parts have new numbers.",
        );
        Ok(())
    }
}
