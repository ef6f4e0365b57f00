//! The limit on one tic's work, which is counted rather than timed so that it is the same everywhere.
//!
//! Much of the engines' work is a product, such as things times the things beside them, so no limit on a
//! map's size bounds it. Every loop that can be long pays here, and ends early once nothing is left.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use noisebox_events::{Limit, Log, Subject, What};
use noisebox_scenario::limits;

use super::Level;

/// What an event costs. It holds memory until it is taken.
pub(super) const EVENT: usize = 200;

/// The steps left in this tic. One step is about one line or thing looked at.
pub(super) struct Work {
    /// Atomic only so that a query can pay, and a world can still be shared between threads.
    left: AtomicU32,
    /// Off between calls, so that asking about a level cannot change it.
    is_counting: bool,
}

impl Default for Work {
    fn default() -> Self {
        Self { left: limits::MAX_WORK.into(), is_counting: false }
    }
}

impl Clone for Work {
    fn clone(&self) -> Self {
        Self { left: self.left.load(Relaxed).into(), is_counting: self.is_counting }
    }
}

impl Work {
    /// Pays for some steps, and returns whether to go on.
    #[inline]
    pub fn spend(&self, steps: usize) -> bool {
        if !self.is_counting {
            return true;
        }
        let left = self.left.load(Relaxed).saturating_sub(steps.try_into().unwrap_or(u32::MAX));
        self.left.store(left, Relaxed);
        left > 0
    }

    /// Pays for a list, which is empty if it cannot be afforded.
    #[inline]
    pub fn over<'a, T>(&self, list: &'a [T]) -> &'a [T] {
        if self.spend(1 + list.len()) { list } else { &[] }
    }

    pub fn is_spent(&self) -> bool {
        self.left.load(Relaxed) == 0
    }
}

impl Level {
    /// Whether it has passed [`limits::MAX_WORK`]. Nothing in it happens after that.
    pub fn has_stopped(&self) -> bool {
        self.work.is_spent()
    }

    /// The steps of work since this tic began.
    pub fn work_done(&self) -> u32 {
        limits::MAX_WORK - self.work.left.load(Relaxed)
    }

    /// Counts work that is done for this level elsewhere, and returns whether to do it.
    pub fn spend_work(&mut self, steps: usize, log: &mut Log) -> bool {
        self.logging(log, |level| level.work.spend(steps))
    }

    /// Records that a limit was reached, unless that has been said already.
    pub fn report_limit(&mut self, limit: Limit, log: &mut Log) {
        self.logging(log, |level| level.reach(limit));
    }

    pub(super) fn reach(&mut self, limit: Limit) {
        if self.limits_reached.insert(limit) {
            self.log.record(What::LimitReached(limit), Subject::default(), None);
        }
    }

    /// Borrows the caller's log for a call, and counts that call's work.
    pub(super) fn logging<T>(&mut self, log: &mut Log, call: impl FnOnce(&mut Self) -> T) -> T {
        let first = log.fresh.len();
        std::mem::swap(&mut self.log, log);
        self.work.is_counting = true;
        let result = call(self);
        self.work.is_counting = false;
        if self.has_stopped() {
            self.disown_events(first);
        }
        std::mem::swap(&mut self.log, log);
        result
    }

    /// Searches that were cut short gave wrong answers, so nothing that came of them is told.
    fn disown_events(&mut self, first: usize) {
        self.log.retract_from(first);
        self.reach(Limit::Work);
    }
}
