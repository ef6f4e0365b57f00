//! The limit on one tic's work, which is counted rather than timed so that it is the same everywhere.
//!
//! Much of the engines' work is quadratic, such as things times the things beside them, so no limit on a
//! map's size bounds it. Every loop that can be long spends from the budget, and ends early once it is spent.

use std::cell::Cell;

/// An event is costly because it holds memory until it is taken.
pub const EVENT_COST: usize = 200;

/// The steps left in this tic. One step is about one line or thing checked.
pub struct WorkBudget {
    /// In a cell, so that read-only checks can spend too.
    left: Cell<u32>,
}

impl WorkBudget {
    pub fn new(steps: u32) -> Self {
        Self { left: Cell::new(steps) }
    }

    pub fn left(&self) -> u32 {
        self.left.get()
    }

    pub fn is_spent(&self) -> bool {
        self.left() == 0
    }

    /// Spends some steps, and returns whether any are left.
    #[inline]
    pub fn spend(&self, steps: usize) -> bool {
        let left = self.left.get().saturating_sub(steps.try_into().unwrap_or(u32::MAX));
        self.left.set(left);
        left > 0
    }

    /// Spends the cost of scanning a list. Returns the list, or an empty one if the budget has run out.
    #[inline]
    pub fn scan<'a, T>(&self, list: &'a [T]) -> &'a [T] {
        if self.spend(1 + list.len()) { list } else { &[] }
    }
}
