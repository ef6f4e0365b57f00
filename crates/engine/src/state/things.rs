//! The things of a level, by id, and the blockmap's chains through them.

use std::ops::{Index, IndexMut};

use noisebox_map::ThingId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Actor, Target};
use crate::work::WorkBudget;

/// Cells share buckets modulo a power of two on each axis, which keeps a snapshot small on any map.
const BUCKETS_ACROSS: [u32; 2] = [32, 128];
/// Puffs, fog and the like count on from here, so that they change the number of nothing else.
const FIRST_EFFECT: u32 = 1 << 31;
/// Finding the removed things that nothing targets takes a full scan, so it waits for this many.
const MIN_REMOVED_TO_FREE: usize = 32;

/// Indexing finds a removed thing too, until the tic ends and for as long as it is some thing's or sector's
/// target. [`Things::get`] finds only those in play.
#[derive(Clone)]
pub struct Things {
    /// Oldest first. The map's own never leave the list, so their ids are their indices.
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
    buckets_across: [u32; 2],
    next_id: ThingId,
    next_effect_id: ThingId,
    effect_count: usize,
    pub(super) side_heads: [Option<ThingId>; 2],
}

/// Steps through the things in play without borrowing them between steps.
#[derive(Default)]
pub struct ThingCursor(usize);

impl ThingCursor {
    pub fn next(&mut self, things: &Things) -> Option<ThingId> {
        self.next_actor(things).map(|actor| actor.id)
    }

    #[inline]
    pub fn next_actor<'a>(&mut self, things: &'a Things) -> Option<&'a Actor> {
        loop {
            let actor = things.list.get(self.0)?;
            self.0 += 1;
            if !actor.removed {
                return Some(actor);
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
        match self.index_of(id) {
            Some(index) => &mut self.list[index],
            None => self.get_swept_mut(id),
        }
    }
}

impl Things {
    pub(super) fn new(map_thing_count: usize, cells_across: [i32; 2]) -> Self {
        let [fewest, most] = BUCKETS_ACROSS;
        let buckets_across = cells_across.map(|cells| (cells as u32).clamp(fewest, most).next_power_of_two());
        Self {
            list: Vec::new(),
            map_thing_count,
            spawned_indices: FxHashMap::default(),
            has_removals: false,
            removed: FxHashMap::default(),
            free_at: MIN_REMOVED_TO_FREE,
            buckets: vec![None; (buckets_across[0] * buckets_across[1]) as usize],
            buckets_across,
            next_effect_id: ThingId(FIRST_EFFECT),
            effect_count: 0,
            side_heads: [None; 2],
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
    fn get_swept_mut(&mut self, id: ThingId) -> &mut Actor {
        self.removed.get_mut(&id).expect("a thing is freed only when nothing refers to it")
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

    /// The things in play, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Actor> {
        self.list.iter().filter(|actor| !actor.removed)
    }

    /// The map's things, in play or not, and the later ones that have not been swept.
    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// How many of those are puffs, fog and the like.
    pub fn effect_count(&self) -> usize {
        self.effect_count
    }

    pub(super) fn bytes(&self) -> usize {
        (self.list.len() + self.removed.len()) * size_of::<Actor>() + size_of_val(&self.buckets[..])
    }

    pub(super) fn add(&mut self, is_effect: bool, make: impl FnOnce(ThingId) -> Actor) -> Option<ThingId> {
        let is_effect = is_effect && self.list.len() >= self.map_thing_count;
        let next = if is_effect { &mut self.next_effect_id } else { &mut self.next_id };
        let id = *next;
        next.0 = id.0.checked_add(1).filter(|&next| next != FIRST_EFFECT)?;
        self.effect_count += usize::from(is_effect);
        if id.index() >= self.map_thing_count {
            self.spawned_indices.insert(id, self.list.len());
        }
        self.list.push(make(id));
        Some(id)
    }

    /// `P_RemoveMobj`.
    pub fn remove(&mut self, id: ThingId) {
        self.unlink(id);
        self.leave_side(id);
        (self[id].removed, self.has_removals) = (true, true);
    }

    pub(super) fn has_removals(&self) -> bool {
        self.has_removals
    }

    /// Moves removed things out of the list, and now and then frees those that are no target.
    pub(super) fn sweep(&mut self, other_targets: impl Iterator<Item = Target>) {
        if !std::mem::take(&mut self.has_removals) {
            return;
        }
        let swept = self.list.extract_if(self.map_thing_count.., |actor| actor.removed);
        self.removed.extend(swept.map(|actor| (actor.id, actor)));
        self.spawned_indices.clear();
        let spawned = self.list.iter().enumerate().skip(self.map_thing_count);
        self.spawned_indices.extend(spawned.map(|(index, actor)| (actor.id, index)));
        self.effect_count =
            self.list[self.map_thing_count..].iter().filter(|actor| actor.id.0 >= FIRST_EFFECT).count();
        if self.removed.len() >= self.free_at {
            let targets = self.iter().flat_map(Actor::targets).chain(other_targets);
            let targeted: FxHashSet<_> = targets.filter_map(Target::thing).collect();
            self.removed.retain(|id, _| targeted.contains(id));
            self.free_at = 2 * self.removed.len() + MIN_REMOVED_TO_FREE;
        }
    }

    #[inline]
    fn bucket(&self, [column, row]: [i32; 2]) -> usize {
        let [columns, rows] = self.buckets_across;
        ((row as u32 & (rows - 1)) * columns + (column as u32 & (columns - 1))) as usize
    }

    /// The first thing of a bucket's chain, from `next` on, that is in a cell.
    #[inline]
    fn find_in_cell(&self, mut next: Option<ThingId>, cell: [i32; 2], work: &WorkBudget) -> Option<ThingId> {
        loop {
            let actor = &self[next.filter(|_| work.spend(2))?];
            if actor.cell == cell {
                return next;
            }
            next = actor.next_in_bucket;
        }
    }

    /// The last thing to have moved in a blockmap cell.
    #[inline]
    pub fn first_in_cell(&self, cell: [i32; 2], work: &WorkBudget) -> Option<ThingId> {
        work.spend(1);
        self.find_in_cell(self.buckets[self.bucket(cell)], cell, work)
    }

    /// The thing after this one in the cell where it is now, or where it was removed from.
    #[inline]
    pub fn next_in_cell(&self, id: ThingId, work: &WorkBudget) -> Option<ThingId> {
        let actor = &self[id];
        self.find_in_cell(actor.next_in_bucket, actor.cell, work)
    }

    pub fn in_cell<'a>(&'a self, cell: [i32; 2], work: &WorkBudget) -> impl Iterator<Item = &'a Actor> {
        std::iter::successors(self.first_in_cell(cell, work), |&id| self.next_in_cell(id, work))
            .map(|id| &self[id])
    }

    /// Puts an unlinked thing at the head of a blockmap cell's chain, or in none if it is off the blockmap.
    pub fn link(&mut self, id: ThingId, cell: Option<[i32; 2]>) {
        let bucket = cell.map(|cell| self.bucket(cell));
        let next = bucket.and_then(|bucket| self.buckets[bucket].replace(id));
        let actor = &mut self[id];
        (actor.is_in_blockmap, actor.cell) = (cell.is_some(), cell.unwrap_or_default());
        (actor.previous_in_bucket, actor.next_in_bucket) = (None, next);
        if let Some(next) = next {
            self[next].previous_in_bucket = Some(id);
        }
    }

    pub fn unlink(&mut self, id: ThingId) {
        let actor = &mut self[id];
        if !std::mem::take(&mut actor.is_in_blockmap) {
            return;
        }
        let (previous, next, cell) = (actor.previous_in_bucket, actor.next_in_bucket, actor.cell);
        if let Some(next) = next {
            self[next].previous_in_bucket = previous;
        }
        match previous {
            Some(previous) => self[previous].next_in_bucket = next,
            None => {
                let bucket = self.bucket(cell);
                self.buckets[bucket] = next;
            }
        }
    }
}
