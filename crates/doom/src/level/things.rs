//! The list of things, and the blockmap's chains through it.

use std::ops::{Deref, DerefMut};

use noisebox_events::Limit;
use noisebox_map::{Angle, Bounds, Fixed, Point, Thing, ThingFlag, ThingId};
use noisebox_rules::{ActorFlag, ActorType, Category};
use noisebox_scenario::limits;

use super::{Actor, Level};

/// Cells share buckets modulo this on each axis, which keeps a snapshot small on any map.
const BUCKETS_ACROSS: i32 = 32;
/// The engine looks this far beyond a box for the centres of things.
const MAX_RADIUS: Fixed = Fixed::units(32);

/// Things by ascending id. The map's own never leave the list, so their ids are their places.
#[derive(Clone)]
pub(super) struct Things {
    list: Vec<Actor>,
    buckets: Vec<Option<ThingId>>,
    pub next_id: ThingId,
}

impl Default for Things {
    fn default() -> Self {
        let buckets = vec![None; (BUCKETS_ACROSS * BUCKETS_ACROSS) as usize];
        Self { list: Vec::new(), buckets, next_id: ThingId(0) }
    }
}

impl Deref for Things {
    type Target = [Actor];
    fn deref(&self) -> &[Actor] {
        &self.list
    }
}

impl DerefMut for Things {
    fn deref_mut(&mut self) -> &mut [Actor] {
        &mut self.list
    }
}

fn bucket([column, row]: [i32; 2]) -> usize {
    (row.rem_euclid(BUCKETS_ACROSS) * BUCKETS_ACROSS + column.rem_euclid(BUCKETS_ACROSS)) as usize
}

impl Things {
    /// The place of a thing that is still in play.
    pub fn find(&self, id: ThingId) -> Option<usize> {
        let place = match self.list.get(id.index()) {
            Some(thing) if thing.id == id => id.index(),
            _ => self.list.binary_search_by_key(&id, |thing| thing.id).ok()?,
        };
        (!self.list[place].gone).then_some(place)
    }

    pub fn remove(&mut self, thing: usize) {
        self.unlink(thing);
        self.list[thing].gone = true;
    }

    /// Frees the removed things that are not the map's own.
    pub fn sweep(&mut self, map_things: usize) {
        if self.list[map_things..].iter().any(|thing| thing.gone) {
            self.list.retain(|thing| !thing.gone || thing.id.index() < map_things);
        }
    }

    fn chain(&self, cell: [i32; 2]) -> impl Iterator<Item = usize> {
        let first = self.buckets[bucket(cell)].and_then(|id| self.find(id));
        std::iter::successors(first, |&thing| self.find(self.list[thing].next_in_bucket?))
    }

    fn link(&mut self, thing: usize, cell: [i32; 2]) {
        let actor = &mut self.list[thing];
        let (id, next) = (actor.id, self.buckets[bucket(cell)].replace(actor.id));
        (actor.cell, actor.previous_in_bucket, actor.next_in_bucket) = (Some(cell), None, next);
        self.set_previous(next, Some(id));
    }

    fn set_previous(&mut self, of: Option<ThingId>, previous: Option<ThingId>) {
        if let Some(thing) = of.and_then(|id| self.find(id)) {
            self.list[thing].previous_in_bucket = previous;
        }
    }

    fn unlink(&mut self, thing: usize) {
        let Some(cell) = self.list[thing].cell.take() else { return };
        let (previous, next) = (self.list[thing].previous_in_bucket, self.list[thing].next_in_bucket);
        self.set_previous(next, previous);
        match previous.and_then(|id| self.find(id)) {
            Some(before) => self.list[before].next_in_bucket = next,
            None => self.buckets[bucket(cell)] = next,
        }
    }
}

impl Level {
    /// The blockmap things that the engine would consider for a box, in its order.
    pub(super) fn things_near(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let blocks = self.layout.blocks();
        let first = blocks.cell_of(Bounds::around(bounds.min, MAX_RADIUS).min);
        let last = blocks.cell_of(Bounds::around(bounds.max, MAX_RADIUS).max);
        let cells =
            (first[0]..=last[0]).flat_map(move |column| (first[1]..=last[1]).map(move |row| [column, row]));
        cells.take_while(|_| self.work.spend(1)).flat_map(move |cell| {
            self.things
                .chain(cell)
                .take_while(|_| self.work.spend(2))
                .filter(move |&thing| self.things[thing].cell == Some(cell))
        })
    }

    /// `P_SetThingPosition`, for a point whose sector is known.
    pub(super) fn relink(&mut self, thing: usize, at: Point, sector: noisebox_map::SectorId) {
        self.things.unlink(thing);
        let actor = &mut self.things[thing];
        (actor.at, actor.sector, actor.touching) = (at, sector, None);
        if !actor.is(ActorFlag::NoBlockmap) {
            self.things.link(thing, self.layout.blocks().cell_of(at));
        }
        self.note_move(thing);
    }

    /// Forgets the looks that a thing's move may have made stale.
    pub(super) fn note_move(&mut self, thing: usize) {
        self.things[thing].mind.looked_in_vain = None;
        if self.things[thing].watched {
            self.change_view();
        }
    }

    /// Puts a thing on the floor at a point with no test, taking its floor and ceiling from that sector alone.
    pub(super) fn set_down(&mut self, thing: usize, at: Point) {
        let sector = self.sector_at(at);
        self.relink(thing, at, sector);
        let (actor, heights) = (&mut self.things[thing], self.heights[sector.index()]);
        (actor.z, actor.floor, actor.lowest_floor) = (heights.floor, heights.floor, heights.floor);
        actor.ceiling = heights.ceiling;
    }

    /// `P_SpawnMobj`, on the floor; `None` if too many things are alive.
    pub(super) fn spawn(&mut self, kind: &'static ActorType, at: Point) -> Option<usize> {
        let (thing, id) = (self.things.len(), self.things.next_id);
        if thing >= self.layout.map.things.len() + limits::MAX_SPAWNED {
            self.reach(Limit::Spawned);
            return None;
        }
        self.things.next_id = ThingId(id.0.checked_add(1)?);
        self.things.list.push(Actor::new(id, kind, self.clock));
        if self.is_nightmare() {
            self.things[thing].mind.reaction = 0;
        }
        self.set_down(thing, at);
        Some(thing)
    }

    /// `P_SpawnMapThing`, whatever the skill.
    pub(super) fn spawn_described(&mut self, source: &Thing) -> Option<usize> {
        let kind = self.rules.kind_or_inert(&source.kind);
        let thing = self.spawn(kind, source.at)?;
        let (rules, actor) = (self.rules, &mut self.things[thing]);
        actor.z = if kind.is(ActorFlag::Hangs) {
            actor.ceiling - actor.height - source.z
        } else {
            actor.z + source.z
        };
        actor.angle = match kind.category {
            _ if kind.is(ActorFlag::Pinned) || source.shoots.is_some() => exact(source.angle),
            Category::Runner | Category::Creature => exact(source.angle),
            Category::Monster | Category::Player => Angle::eighths(source.angle / 45),
            _ if rules.fine_thing_angles => Angle(((source.angle.rem_euclid(360) * 256 / 360) as u32) << 24),
            _ => Angle::eighths(source.angle / 45),
        };
        for (flag, property, applies) in [
            (ThingFlag::Ambush, ActorFlag::Ambush, true),
            (ThingFlag::Dormant, ActorFlag::Dormant, rules.hexen_specials),
            (ThingFlag::StandsStill, ActorFlag::StandsStill, rules.strife_flags),
            (ThingFlag::Ally, ActorFlag::Ally, rules.strife_flags),
        ] {
            if applies && source.flags.contains(flag) {
                actor.flags |= property;
            }
        }
        actor.has_timers = source.emits.is_some() || source.shoots.is_some();
        if kind.category == Category::Runner {
            actor.watched = true;
            self.prey.push(actor.id);
        }
        Some(thing)
    }

    /// Makes a thing the player. An earlier one becomes a voodoo doll.
    pub(super) fn possess(&mut self, thing: usize) {
        let id = self.things[thing].id;
        self.prey.retain(|&other| Some(other) != self.player.id);
        self.prey.insert(0, id);
        self.player.id = Some(id);
        self.things[thing].watched = true;
        self.change_view();
    }

    pub(super) fn spawn_map_things(&mut self) {
        let map = self.layout.map.clone();
        let skill = match self.settings.skill {
            0..=2 => ThingFlag::NotEasy,
            3 => ThingFlag::NotMedium,
            _ => ThingFlag::NotHard,
        };
        // Hexen is played as the fighter.
        let absent = skill | ThingFlag::NotSingle;
        let absent = if self.rules.hexen_specials { absent | ThingFlag::NotFighter } else { absent };
        for source in &map.things {
            let Some(thing) = self.spawn_described(source) else { continue };
            let actor = &mut self.things[thing];
            if actor.kind.category == Category::Player {
                self.possess(thing);
            } else if actor.kind.category != Category::Start && !source.flags.is_disjoint(absent) {
                self.things.remove(thing);
            } else if actor.timer > 0 {
                actor.timer = 1 + self.random.roll() % actor.timer;
                actor.mind.skips_first_sight = self.random.roll() < 64;
            }
        }
    }
}

fn exact(degrees: i32) -> Angle {
    Angle::from_degrees(Fixed::units(degrees.rem_euclid(360)))
}
