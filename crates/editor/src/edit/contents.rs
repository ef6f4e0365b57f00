//! What stands on the floor when the floor changes: it goes with a moved room, and steps out of a new wall.

use noisebox_map::{Bounds, Fixed, Map, Point, SectorId, Space};
use noisebox_rules::{ActorFlag, Category};
use noisebox_scenario::{Action, Scenario};

use super::{Draft, EditError, Selection};
use crate::draw;
use crate::lack::listed;

/// The furthest that anything is moved to get it out of a wall, and the steps in which a place is sought, in units.
const FURTHEST: i32 = 256;
const STEP: i32 = 4;
/// The room that is left round something that has no size, so that it is not on the wall's very face.
const MARGIN: Fixed = Fixed::units(8);

struct Floor<'a> {
    map: &'a Map,
    space: Space,
}

impl<'a> Floor<'a> {
    fn of(map: &'a Map) -> Self {
        Self { map, space: Space::new(map) }
    }

    /// Whether a thing's box is on open floor, and clear of walls and shut doors.
    fn fits(&self, at: Point, radius: Fixed) -> bool {
        let Self { map, space } = self;
        let is_open = |sector: SectorId| !map[sector].heights().is_shut();
        let Bounds { min, max } = Bounds::around(at, radius);
        let corners = [min, max, Point::new(min.x, max.y), Point::new(max.x, min.y)];
        let cuts = |line| {
            let ends @ [from, to] = map.ends(line);
            let span = Bounds::of(ends);
            let behind = corners.iter().filter(|corner| corner.is_behind(from, to - from)).count();
            span.min.x < max.x
                && span.max.x > min.x
                && span.min.y < max.y
                && span.max.y > min.y
                && behind % 4 != 0
        };
        let mut near = space.blocks().lines_near(Bounds { min, max });
        space.sector_containing(map, at).is_some_and(is_open)
            && !near.any(|line| !(map[line].back.is_some() && map[line].sectors().all(is_open)) && cuts(line))
    }

    fn nearest_fit(&self, at: Point, radius: Fixed) -> Option<Point> {
        let ways = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
        let offsets = (1..=FURTHEST / STEP)
            .flat_map(|ring| ways.map(|(x, y)| Point::units(x * ring * STEP, y * ring * STEP)));
        offsets.filter_map(|by| draw::moved(at, by).ok()).find(|&place| self.fits(place, radius.max(MARGIN)))
    }
}

/// Where an action of the script happens, if it has a place of its own.
fn place_of(action: &mut Action) -> Option<&mut Point> {
    match action {
        Action::Noise(noise) => Some(&mut noise.at),
        Action::Fire(fire) => fire.from.as_mut(),
        Action::Launch(launch) => Some(&mut launch.from),
        Action::Spawn(thing) => Some(&mut thing.at),
        Action::Throw(throw) => Some(&mut throw.to),
        _ => None,
    }
}

/// The names of some things, and how many actions there are.
#[derive(Default)]
struct Tally {
    things: Vec<String>,
    actions: usize,
}

impl Tally {
    fn words(mut self) -> Option<String> {
        if self.things.len() > 3 {
            self.things = vec![format!("{} things", self.things.len())];
        }
        match self.actions {
            0 => {}
            1 => self.things.push("an earlier noise or shot".into()),
            count => self.things.push(format!("{count} earlier noises or shots")),
        }
        (!self.things.is_empty()).then(|| listed(&self.things, "and"))
    }
}

impl Draft {
    /// Finds what had room on an earlier map and has none now. It steps aside if it `may_move`, and is named either way.
    pub(super) fn clear_walls(&mut self, before: &Map, may_move: bool) {
        let now = self.scenario.map.clone();
        if now.vertices == before.vertices
            && now.lines.len() == before.lines.len()
            && now.sectors == before.sectors
        {
            return;
        }
        let (before, after, info) = (Floor::of(before), Floor::of(&now), self.scenario.info());
        let is_trapped = |at, radius| !after.fits(at, radius) && before.fits(at, radius);
        let way_out = |at, radius| may_move.then(|| after.nearest_fit(at, radius)).flatten();
        let [mut moved, mut left] = [(); 2].map(|()| Tally::default());
        for id in now.thing_ids() {
            let (at, kind) = (now[id].at, info.kind_or_inert(&now[id].kind));
            let is_body =
                kind.is(ActorFlag::Solid) || matches!(kind.category, Category::Creature | Category::Runner);
            let radius = if is_body { kind.radius } else { Fixed::ZERO };
            // One that was already too close to a wall for its size still must not end up inside one.
            if is_trapped(at, radius) || is_trapped(at, Fixed::ZERO) {
                let place = way_out(at, radius);
                self.map()[id].at = place.unwrap_or(at);
                (if place.is_some() { &mut moved } else { &mut left })
                    .things
                    .push(format!("{} {id}", kind.label));
            }
        }
        let player = info.kind_or_inert(&"player".into()).radius;
        for cue in &mut self.scenario.script {
            let radius = match &cue.action {
                Action::Fire(_) => player,
                Action::Spawn(thing) => info.kind_or_inert(&thing.kind).radius,
                _ => Fixed::ZERO,
            };
            if let Some(at) = place_of(&mut cue.action).filter(|at| is_trapped(**at, radius)) {
                let place = way_out(*at, radius);
                *at = place.unwrap_or(*at);
                (if place.is_some() { &mut moved } else { &mut left }).actions += 1;
            }
        }
        if let Some(words) = moved.words() {
            self.notice(format!("Moved out of the way: {words}."));
        }
        if let Some(words) = left.words() {
            self.notice(format!("Left with no floor: {words}."));
        }
    }

    /// Moves the actions that happen in the selected sectors, and adds what else is in them to the selection.
    pub(super) fn take_along(&mut self, items: &Selection, by: Point) -> Result<Selection, EditError> {
        let mut all = items.clone();
        if items.sectors.is_empty() {
            return Ok(all);
        }
        let Scenario { map, script, labels, grid, .. } = &mut self.scenario;
        let space = Space::new(map);
        let is_inside =
            |at| space.sector_containing(map, at).is_some_and(|sector| items.sectors.contains(&sector));
        for at in script.iter_mut().filter_map(|cue| place_of(&mut cue.action)).filter(|at| is_inside(**at)) {
            *at = draw::moved(*at, by)?;
        }
        all.things.extend(map.thing_ids().filter(|&id| is_inside(map[id].at)));
        all.labels.extend(
            (0..)
                .zip(&*labels)
                .filter(|(_, label)| label.follows.is_none() && is_inside(label.at))
                .map(|(index, _)| index),
        );
        let middle = |from: Point, to: Point| (from >> 1) + (to >> 1);
        let paint = (0..).zip(&grid.paint).filter(|(_, paint)| is_inside(middle(paint.from, paint.to)));
        all.paint.extend(paint.map(|(index, _)| index));
        Ok(all.within(&self.scenario))
    }
}
