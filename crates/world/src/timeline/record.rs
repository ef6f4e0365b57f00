//! The latest stretch of a numbered stream, in bounded memory.

use std::collections::VecDeque;

/// Items numbered from `first`, without gaps.
#[derive(Clone, Debug)]
pub struct Record<T> {
    items: VecDeque<T>,
    first: u32,
    capacity: usize,
}

impl<T> Record<T> {
    pub(super) fn new(capacity: usize) -> Self {
        Self { items: VecDeque::new(), first: 0, capacity }
    }

    /// The number after the last one held.
    pub fn end(&self) -> u32 {
        self.first + self.items.len() as u32
    }

    pub fn get(&self, number: u32) -> Option<&T> {
        self.items.get(number.checked_sub(self.first)? as usize)
    }

    /// The items still held whose numbers are in `from..to`.
    pub fn between(&self, from: u32, to: u32) -> impl DoubleEndedIterator<Item = &T> + Clone {
        let place = |number: u32| (number.saturating_sub(self.first) as usize).min(self.items.len());
        self.items.range(place(from)..place(to.max(from)))
    }

    /// The number of the first item for which `is_before` is false.
    pub fn find(&self, is_before: impl FnMut(&T) -> bool) -> u32 {
        self.first + self.items.partition_point(is_before) as u32
    }

    /// A replay gives the same items again, so one that is held already is dropped.
    pub(super) fn put(&mut self, number: u32, item: T) {
        if (self.first..self.end()).contains(&number) {
            return;
        }
        if number != self.end() {
            self.items.clear();
            self.first = number;
        }
        if self.items.len() == self.capacity {
            self.items.pop_front();
            self.first += 1;
        }
        self.items.push_back(item);
    }

    pub(super) fn forget_from(&mut self, number: u32) {
        self.items.truncate(number.saturating_sub(self.first) as usize);
    }
}
