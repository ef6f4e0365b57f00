//! Undo and redo, as whole scenarios. Those that differ only in their script share one map.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::scenario::Scenario;

/// The scenarios before and after the current one.
#[derive(Default)]
pub struct History {
    past: VecDeque<Arc<Scenario>>,
    future: Vec<Arc<Scenario>>,
}

impl History {
    const MAX_STEPS: usize = 500;
    /// Lines, things and actions in all the steps together: some 200 MB.
    const MAX_WEIGHT: usize = 1_000_000;

    /// Notes the scenario as it was before a change.
    pub fn mark(&mut self, before: Arc<Scenario>) {
        self.future.clear();
        self.past.push_back(before);
        while self.past.len() > Self::MAX_STEPS || (self.past.len() > 1 && self.weight() > Self::MAX_WEIGHT) {
            self.past.pop_front();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The scenario to go back to from `current`.
    pub fn undo(&mut self, current: &Arc<Scenario>) -> Option<Arc<Scenario>> {
        self.past.pop_back().inspect(|_| self.future.push(current.clone()))
    }

    pub fn redo(&mut self, current: &Arc<Scenario>) -> Option<Arc<Scenario>> {
        self.future.pop().inspect(|_| self.past.push_back(current.clone()))
    }

    fn weight(&self) -> usize {
        let mut last_map = None;
        let weights = self.past.iter().map(|step| {
            let is_shared = last_map.replace(&step.map).is_some_and(|last| Arc::ptr_eq(last, &step.map));
            step.script.len()
                + step.grid.paint.len()
                + if is_shared { 0 } else { step.map.lines.len() + step.map.things.len() }
        });
        weights.sum()
    }
}
