//! Undo and redo. Steps are whole scenarios while the page is open, and JSON patches when they are stored.

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::sync::Arc;

use json_patch::{Patch, PatchOperation, ReplaceOperation};
use noisebox_map::Time;
use noisebox_scenario::Scenario;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

/// The scenarios before and after the current one.
#[derive(Default)]
pub struct History {
    /// In both lists the step next to the current scenario is the last.
    past: VecDeque<Entry>,
    future: VecDeque<Entry>,
}

/// Where an undo or a redo leads.
pub struct Step {
    pub scenario: Arc<Scenario>,
    /// The length of a loop that the change turned off, or zero.
    pub stopped_loop: Time,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("the stored undo history is damaged: {0}")]
pub struct HistoryError(String);

struct Entry {
    /// `None` for a step that was stored, which has only its patch.
    scenario: Option<Arc<Scenario>>,
    /// Makes this step's scenario from the next one toward the current.
    patch: OnceCell<Box<RawValue>>,
    stopped_loop: Time,
}

/// The stored form, which later releases must read. Each list starts next to the current scenario.
#[derive(Serialize, Deserialize)]
struct Stored {
    past: Vec<StoredStep>,
    future: Vec<StoredStep>,
}

#[derive(Serialize, Deserialize)]
struct StoredStep {
    /// An RFC 6902 patch to the scenario's JSON.
    patch: Box<RawValue>,
    stopped_loop: Time,
}

impl History {
    pub const MAX_STEPS: usize = 500;
    /// The most bytes of patches that are stored for each of undo and redo, unless one step alone is larger.
    pub const MAX_STORED_BYTES: usize = 16_000_000;
    /// Lines, things and actions in all the steps together: some 200 MB.
    const MAX_WEIGHT: usize = 1_000_000;

    /// Notes the scenario as it was before a change.
    pub fn mark(&mut self, before: Arc<Scenario>, stopped_loop: Time) {
        self.future.clear();
        self.past.push_back(Entry::new(before, stopped_loop));
        while self.past.len() > Self::MAX_STEPS || (self.past.len() > 1 && self.weight() > Self::MAX_WEIGHT) {
            self.past.pop_front();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    /// The scenario before the changes made since it was opened, as far back as undo goes.
    pub fn as_opened(&self) -> Option<&Arc<Scenario>> {
        self.past.iter().find_map(|entry| entry.scenario.as_ref())
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// The step back from `current`, if there is one.
    pub fn undo(&mut self, current: &Arc<Scenario>) -> Result<Option<Step>, HistoryError> {
        travel(&mut self.past, &mut self.future, current)
    }

    pub fn redo(&mut self, current: &Arc<Scenario>) -> Result<Option<Step>, HistoryError> {
        travel(&mut self.future, &mut self.past, current)
    }

    /// The history as text, to be stored beside `current`.
    pub fn to_json(&self, current: &Scenario) -> String {
        let stored = Stored { past: store(&self.past, current), future: store(&self.future, current) };
        serde_json::to_string(&stored).expect("a history has only text for keys")
    }

    /// Reads what [`to_json`](Self::to_json) wrote. A step's patch is checked when the step is taken.
    pub fn from_json(json: &str) -> Result<Self, HistoryError> {
        let Stored { past, future } = serde_json::from_str(json).map_err(damaged)?;
        let entries = |steps: Vec<StoredStep>| {
            let entry = |StoredStep { patch, stopped_loop }| Entry {
                scenario: None,
                patch: OnceCell::from(patch),
                stopped_loop,
            };
            steps.into_iter().rev().map(entry).collect()
        };
        Ok(Self { past: entries(past), future: entries(future) })
    }

    fn weight(&self) -> usize {
        let mut last_map = None;
        let weights = self.past.iter().flat_map(|entry| &entry.scenario).map(|step| {
            let is_shared = last_map.replace(&step.map).is_some_and(|last| Arc::ptr_eq(last, &step.map));
            step.script.len()
                + step.grid.paint.len()
                + if is_shared { 0 } else { step.map.lines.len() + step.map.things.len() }
        });
        weights.sum()
    }
}

impl Entry {
    fn new(scenario: Arc<Scenario>, stopped_loop: Time) -> Self {
        Self { scenario: Some(scenario), patch: OnceCell::new(), stopped_loop }
    }

    fn scenario_from(&self, current: &Scenario) -> Result<Arc<Scenario>, HistoryError> {
        if let Some(scenario) = &self.scenario {
            return Ok(scenario.clone());
        }
        let text = self.patch.get().expect("a step without a scenario was stored with its patch").get();
        let patch: Patch = serde_json::from_str(text).map_err(damaged)?;
        let mut json = serde_json::to_value(current).map_err(damaged)?;
        json_patch::patch(&mut json, &patch).map_err(damaged)?;
        let mut scenario = Scenario::read(&json.to_string()).map_err(damaged)?;
        // No edit changes the view, and what was stored may be an older one.
        scenario.view = current.view.clone();
        Ok(Arc::new(scenario))
    }
}

fn damaged(cause: impl ToString) -> HistoryError {
    HistoryError(cause.to_string())
}

fn travel(
    from: &mut VecDeque<Entry>,
    to: &mut VecDeque<Entry>,
    current: &Arc<Scenario>,
) -> Result<Option<Step>, HistoryError> {
    let Some(entry) = from.pop_back() else { return Ok(None) };
    // The steps beyond a damaged one cannot be reached.
    let scenario = entry.scenario_from(current).inspect_err(|_| from.clear())?;
    to.push_back(Entry::new(current.clone(), entry.stopped_loop));
    Ok(Some(Step { scenario, stopped_loop: entry.stopped_loop }))
}

fn store(entries: &VecDeque<Entry>, current: &Scenario) -> Vec<StoredStep> {
    let (mut steps, mut bytes, mut nearer) = (Vec::new(), 0, current);
    for entry in entries.iter().rev() {
        let patch = match &entry.scenario {
            // Steering keeps changing the current script within one step, so this patch cannot be cached.
            Some(scenario) if steps.is_empty() => difference(nearer, scenario),
            Some(scenario) => entry.patch.get_or_init(|| difference(nearer, scenario)).clone(),
            None => entry.patch.get().expect("a step without a scenario was stored with its patch").clone(),
        };
        bytes += patch.get().len();
        if bytes > History::MAX_STORED_BYTES && !steps.is_empty() {
            break;
        }
        steps.push(StoredStep { patch, stopped_loop: entry.stopped_loop });
        nearer = entry.scenario.as_deref().unwrap_or(nearer);
    }
    steps
}

fn difference(from: &Scenario, to: &Scenario) -> Box<RawValue> {
    let text =
        |patch: &Patch| serde_json::value::to_raw_value(patch).expect("a patch has only text for keys");
    let shares_map = Arc::ptr_eq(&from.map, &to.map);
    let [from, to] = [from, to].map(|scenario| {
        let mut scenario = scenario.clone();
        if shares_map {
            scenario.map = Arc::default();
        }
        serde_json::to_value(scenario).expect("a scenario has only text for keys")
    });
    let patch = text(&json_patch::diff(&from, &to));
    if shares_map || patch.get().len() < to.to_string().len() {
        return patch;
    }
    // Erasing renumbers most of a map, and then the whole scenario is the shorter patch.
    text(&Patch(vec![PatchOperation::Replace(ReplaceOperation { path: Default::default(), value: to })]))
}
