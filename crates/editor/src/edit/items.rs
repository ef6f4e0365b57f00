//! Edits that add, move and delete.

use noisebox_map::{Point, Space, Thing, ThingId};
use noisebox_rules::Category;
use noisebox_scenario::{Action, Label, is_runner};

use super::story::moved_label;
use super::{Draft, EditError, Selection, item, refuse};
use crate::clock::single_shots;
use crate::draw;

impl Draft {
    pub(super) fn add_thing(&mut self, thing: Thing) -> Result<(), EditError> {
        self.require_floor(thing.at)?;
        let id = self.push_thing(thing);
        self.outcome.placed.push(id);
        self.select(Selection::of_things(vec![id]));
        Ok(())
    }

    pub(super) fn push_thing(&mut self, thing: Thing) -> ThingId {
        let count = self.scenario.map.things.len();
        self.map().things.push(thing);
        self.renumber_things(count, count + 1, &Some);
        ThingId::new(count)
    }

    pub(super) fn require_floor(&self, at: Point) -> Result<noisebox_map::SectorId, EditError> {
        let map = &self.scenario.map;
        Space::new(map)
            .sector_containing(map, at)
            .map_or_else(|| refuse("There is no floor there. Choose a place inside a room."), Ok)
    }

    pub(super) fn set_thing(&mut self, id: ThingId, mut thing: Thing) -> Result<(), EditError> {
        let is_creature = noisebox_scenario::is_creature(&thing);
        thing.guard.take_if(|_| !is_creature);
        if !is_runner(&thing) {
            thing.runs = None;
            self.scenario
                .script
                .retain(|cue| !matches!(&cue.action, Action::Drive(drive) if drive.thing == id));
        }
        let start = |thing: &Thing| {
            (
                thing.at,
                thing.runs.as_ref().map(|run| run.path.clone()),
                thing.guard.as_ref().map(|guard| guard.patrol.clone()),
                single_shots(thing),
            )
        };
        let new_start = start(&thing);
        let old = std::mem::replace(item(&mut self.map().things, "thing", id.0)?, thing);
        self.outcome.placed.extend((start(&old) != new_start).then_some(id));
        Ok(())
    }

    /// Of several starts the last is the player, so a doll is made by adding a start and swapping the two.
    pub(super) fn player(&mut self, at: Point, angle: i32, doll: bool) -> Result<(), EditError> {
        self.require_floor(at)?;
        let (info, things) = (self.scenario.info(), &self.scenario.map.things);
        let is_start = |thing: &Thing| info.kind_or_inert(&thing.kind).category == Category::Player;
        let Some(start) = things.iter().rposition(is_start).map(ThingId::new) else {
            return self.add_thing(Thing { kind: "player".into(), at, angle, ..Thing::default() });
        };
        let mut placed = Thing { at, angle, ..self.scenario.map[start].clone() };
        if doll {
            placed = Thing { kind: placed.kind, at, angle, ..Thing::default() };
            self.push_thing(self.scenario.map[start].clone());
        }
        self.map()[start] = placed;
        self.outcome.placed.push(start);
        self.select(Selection::of_things(vec![start]));
        Ok(())
    }

    pub(super) fn shift(&mut self, items: &Selection, by: Point) -> Result<(), EditError> {
        let items = items.within(&self.scenario);
        self.outcome.placed.extend(&items.things);
        let along = self.take_along(&items, by)?;
        for &id in &along.things {
            self.map()[id] = draw::moved_thing(&self.scenario.map[id], by)?;
        }
        let is_one_label = along.labels.len() == 1
            && along == Selection { labels: items.labels.clone(), ..Selection::default() };
        for &index in &along.labels {
            let label = &mut self.scenario.labels[index as usize];
            if label.follows.is_some_and(|thing| along.things.contains(&thing)) {
                continue;
            }
            // Words that are dragged alone keep pointing at the same place.
            let moved = moved_label(label, by)?;
            *label = if is_one_label { Label { arrow: label.arrow, ..moved } } else { moved };
        }
        for &index in &along.paint {
            let paint = &mut self.scenario.grid.paint[index as usize];
            (paint.from, paint.to) = (draw::moved(paint.from, by)?, draw::moved(paint.to, by)?);
        }

        let map = &self.scenario.map;
        let mut is_moved = vec![false; map.sectors.len()];
        items.sectors.iter().for_each(|sector| is_moved[sector.index()] = true);
        let borders = map.lines.iter().filter(|line| line.sectors().any(|sector| is_moved[sector.index()]));
        let lines = items.lines.iter().map(|&line| &map[line]).chain(borders);
        let vertices: Vec<_> =
            lines.flat_map(|line| [line.from, line.to]).chain(items.vertices.iter().copied()).collect();
        let counts = |map: &noisebox_map::Map| [map.vertices.len(), map.lines.len(), map.sectors.len()];
        let before = counts(map);
        if !vertices.is_empty() {
            self.draw(|map| draw::move_vertices(map, &vertices, by))?;
        }
        // A merge renumbers, and the old numbers would then select something else.
        self.select(if counts(&self.scenario.map) == before { items } else { Selection::default() });
        Ok(())
    }

    pub(super) fn delete(&mut self, items: &Selection) -> Result<(), EditError> {
        let wanted_things = !items.things.is_empty();
        let mut items = items.within(&self.scenario);
        if items == Selection::default() && wanted_things {
            return refuse("That was made during play. Undo, or remove its action from the script.");
        }
        self.retain_labels(|number, _| !items.labels.contains(&number));
        remove(&mut self.scenario.grid.paint, &items.paint);
        self.delete_things(&items.things);

        if items.sectors.is_empty() {
            let map = &self.scenario.map;
            let meets = |&line: &noisebox_map::LineId| {
                [map[line].from, map[line].to].iter().any(|end| items.vertices.binary_search(end).is_ok())
            };
            let at_vertices: Vec<_> = map.line_ids().filter(meets).collect();
            items.lines.extend(at_vertices);
        }
        // Deleting sectors deletes their lines, which a box selection holds as well.
        if !items.sectors.is_empty() {
            self.draw(|map| draw::erase_sectors(map, &items.sectors))?;
        } else if !items.lines.is_empty() {
            self.draw(|map| draw::erase_lines(map, &items.lines))?;
        }
        self.select(Selection::default());
        Ok(())
    }

    /// The things must be ascending.
    pub(super) fn delete_things(&mut self, things: &[ThingId]) {
        if things.is_empty() {
            return;
        }
        let numbers: Vec<_> = things.iter().map(|id| id.0).collect();
        let count = self.scenario.map.things.len();
        remove(&mut self.map().things, &numbers);
        let now =
            |old: ThingId| numbers.binary_search(&old.0).err().map(|below| ThingId(old.0 - below as u32));
        self.renumber_things(count, count - numbers.len(), &now);
    }

    /// Updates references to the map's things after renumbering. Things made during play are numbered after the map's
    /// last.
    pub(super) fn renumber_things(
        &mut self,
        old_count: usize,
        new_count: usize,
        now: &dyn Fn(ThingId) -> Option<ThingId>,
    ) {
        let now = |old: ThingId| {
            let in_play =
                old.index().checked_sub(old_count).map(|nth| ThingId::new(nth.saturating_add(new_count)));
            in_play.or_else(|| now(old))
        };
        self.renumber_story_things(&now);
        self.scenario.script.retain_mut(|cue| {
            let thing = match &mut cue.action {
                Action::Hit(thing)
                | Action::Kill(thing)
                | Action::Resurrect(thing)
                | Action::Morph(thing) => thing,
                Action::Drive(drive) => &mut drive.thing,
                _ => return true,
            };
            now(*thing).map(|new| *thing = new).is_some()
        });
    }
}

fn remove<T>(list: &mut Vec<T>, numbers: &[u32]) {
    let mut keep = vec![true; list.len()];
    numbers.iter().for_each(|&number| keep[number as usize] = false);
    let mut keep = keep.into_iter();
    list.retain(|_| keep.next().unwrap_or(true));
}
