//! The things of a level, by id, and the blockmap's chains through them.

use std::ops::{Index, IndexMut};

use noisebox_map::{Blocks, Bounds, Fixed, ThingId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Actor, Target};
use crate::work::WorkBudget;

/// Cells share buckets modulo this on each axis, which keeps a snapshot small on any map.
const BUCKETS_ACROSS: i32 = 32;
/// The engine looks this far beyond a box for the centres of things.
const MAX_RADIUS: Fixed = Fixed::units(32);
/// Finding the removed things that nothing targets takes a full scan, so it waits for this many.
const MIN_REMOVED_TO_FREE: usize = 32;

/// Indexing finds a removed thing too, until the tic ends and for as long as it is some thing's or sector's
/// target. [`Things::get`] finds only those in play.
#[derive(Clone)]
pub struct Things {
    /// By ascending id. The map's own never leave the list, so their ids are their indices.
    list: Vec<Actor>,
    map_thing_count: usize,
    /// Where each later thing is in the list.
    spawned_indices: FxHashMap<ThingId, usize>,
    has_removals: bool,
    /// Things swept from the list, which may still be targets.
    removed: FxHashMap<ThingId, Actor>,
    /// The number of those at which the untargeted ones are freed.
    free_at: usize,
    buckets: Vec<Option<ThingId>>,
    next_id: ThingId,
}

/// Steps through the things in play without borrowing them between steps.
#[derive(Default)]
pub struct ThingCursor(usize);

impl ThingCursor {
    pub fn next(&mut self, things: &Things) -> Option<ThingId> {
        loop {
            let actor = things.list.get(self.0)?;
            self.0 += 1;
            if !actor.removed {
                return Some(actor.id);
            }
        }
    }
}

impl Index<ThingId> for Things {
    type Output = Actor;

    #[inline]
    fn index(&self, id: ThingId) -> &Actor {
        self.get_even_if_removed(id).expect("a thing is freed only when nothing refers to it")
    }
}

impl IndexMut<ThingId> for Things {
    #[inline]
    fn index_mut(&mut self, id: ThingId) -> &mut Actor {
        let index = self.index_of(id).expect("a thing is not changed after the tic that removed it");
        &mut self.list[index]
    }
}

fn bucket([column, row]: [i32; 2]) -> usize {
    (row.rem_euclid(BUCKETS_ACROSS) * BUCKETS_ACROSS + column.rem_euclid(BUCKETS_ACROSS)) as usize
}

impl Things {
    pub(super) fn new(map_thing_count: usize) -> Self {
        Self {
            list: Vec::new(),
            map_thing_count,
            spawned_indices: FxHashMap::default(),
            has_removals: false,
            removed: FxHashMap::default(),
            free_at: MIN_REMOVED_TO_FREE,
            buckets: vec![None; (BUCKETS_ACROSS * BUCKETS_ACROSS) as usize],
            next_id: ThingId(0),
        }
    }

    #[inline]
    fn index_of(&self, id: ThingId) -> Option<usize> {
        if id.index() < self.map_thing_count { Some(id.index()) } else { self.spawned_index(id) }
    }

    /// Out of line, so that indexing stays small enough to be inlined everywhere.
    #[inline(never)]
    fn spawned_index(&self, id: ThingId) -> Option<usize> {
        self.spawned_indices.get(&id).copied()
    }

    #[cold]
    fn get_swept(&self, id: ThingId) -> Option<&Actor> {
        self.removed.get(&id)
    }

    #[inline]
    pub fn get_even_if_removed(&self, id: ThingId) -> Option<&Actor> {
        match self.index_of(id) {
            Some(index) => self.list.get(index),
            None => self.get_swept(id),
        }
    }

    /// A thing that is in play.
    #[inline]
    pub fn get(&self, id: ThingId) -> Option<&Actor> {
        self.list.get(self.index_of(id)?).filter(|actor| !actor.removed)
    }

    /// The thing that a target names, if it is in play.
    pub fn get_target(&self, target: Option<Target>) -> Option<&Actor> {
        self.get(target?.thing()?)
    }

    /// The things in play, by ascending id.
    pub fn iter(&self) -> impl Iterator<Item = &Actor> {
        self.list.iter().filter(|actor| !actor.removed)
    }

    /// The map's things, in play or not, and the later ones that have not been swept.
    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub(super) fn bytes(&self) -> usize {
        (self.list.len() + self.removed.len()) * size_of::<Actor>()
    }

    pub(super) fn add(&mut self, make: impl FnOnce(ThingId) -> Actor) -> Option<ThingId> {
        let id = self.next_id;
        self.next_id = ThingId(id.0.checked_add(1)?);
        if id.index() >= self.map_thing_count {
            self.spawned_indices.insert(id, self.list.len());
        }
        self.list.push(make(id));
        Some(id)
    }

    /// `P_RemoveMobj`.
    pub fn remove(&mut self, id: ThingId) {
        self.unlink(id);
        (self[id].removed, self.has_removals) = (true, true);
    }

    pub(super) fn has_removals(&self) -> bool {
        self.has_removals
    }

    /// Moves removed things out of the list, and now and then frees those that are no target.
    pub(super) fn sweep(&mut self, sound_targets: impl Iterator<Item = Target>) {
        if !std::mem::take(&mut self.has_removals) {
            return;
        }
        let swept = self.list.extract_if(self.map_thing_count.., |actor| actor.removed);
        self.removed.extend(swept.map(|actor| (actor.id, actor)));
        self.spawned_indices.clear();
        let spawned = self.list.iter().enumerate().skip(self.map_thing_count);
        self.spawned_indices.extend(spawned.map(|(index, actor)| (actor.id, index)));
        if self.removed.len() >= self.free_at {
            let targets = self.iter().flat_map(Actor::targets).chain(sound_targets);
            let targeted: FxHashSet<_> = targets.filter_map(Target::thing).collect();
            self.removed.retain(|id, _| targeted.contains(id));
            self.free_at = 2 * self.removed.len() + MIN_REMOVED_TO_FREE;
        }
    }

    /// The blockmap's things that the engine would check for a box, in its order.
    pub fn near(&self, bounds: Bounds, blockmap: &Blocks, work: &WorkBudget) -> impl Iterator<Item = &Actor> {
        let first = blockmap.cell_of(Bounds::around(bounds.min, MAX_RADIUS).min);
        let last = blockmap.cell_of(Bounds::around(bounds.max, MAX_RADIUS).max);
        let cells =
            (first[0]..=last[0]).flat_map(move |column| (first[1]..=last[1]).map(move |row| [column, row]));
        cells.take_while(|_| work.spend(1)).flat_map(move |cell| {
            let head = self.buckets[bucket(cell)].map(|id| &self[id]);
            std::iter::successors(head, |actor| actor.next_in_bucket.map(|id| &self[id]))
                .take_while(|_| work.spend(2))
                .filter(move |actor| actor.cell == Some(cell))
        })
    }

    /// Puts an unlinked thing at the head of a blockmap cell's chain.
    pub fn link(&mut self, id: ThingId, cell: [i32; 2]) {
        let next = self.buckets[bucket(cell)].replace(id);
        let actor = &mut self[id];
        (actor.cell, actor.previous_in_bucket, actor.next_in_bucket) = (Some(cell), None, next);
        if let Some(next) = next {
            self[next].previous_in_bucket = Some(id);
        }
    }

    pub fn unlink(&mut self, id: ThingId) {
        let actor = &mut self[id];
        let Some(cell) = actor.cell.take() else { return };
        let (previous, next) = (actor.previous_in_bucket, actor.next_in_bucket);
        if let Some(next) = next {
            self[next].previous_in_bucket = previous;
        }
        match previous {
            Some(previous) => self[previous].next_in_bucket = next,
            None => self.buckets[bucket(cell)] = next,
        }
    }
}
