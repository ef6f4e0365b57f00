//! The bindings that only the editor needs: here, editing, undo and saving.

mod answers;
mod catalogue;
mod describe;
mod footsteps;
mod grid;
mod parts;

use std::sync::Arc;

use noisebox_editor::edit::{self, History, Step};
use noisebox_world::{RuleSet, Scenario, Time};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::crossing::{from_js, to_js};

#[wasm_bindgen]
impl Core {
    /// Opens an imported map, given as JSON.
    pub fn open_map(
        &mut self,
        map: &str,
        #[wasm_bindgen(unchecked_param_type = "RuleSet")] rules: &str,
        title: String,
        #[wasm_bindgen(unchecked_optional_param_type = "Settings")] settings: JsValue,
    ) -> Result<(), JsError> {
        let rules = RuleSet::from_name(rules)
            .ok_or_else(|| JsError::new(&format!("there is no rule set named {rules}")))?;
        let mut scenario = Scenario::new(serde_json::from_slice(map.as_bytes())?, rules);
        scenario.title = title;
        scenario.settings = from_js::<Option<_>>(&settings)?.unwrap_or_default();
        // A real level is large, and its waves should get further than one room.
        (scenario.grid.loss, scenario.grid.steps_per_second) = (0.5, 14);
        self.replace(scenario)
    }

    /// Applies edits as one undo step, and starts the world again. On an error nothing changes.
    #[wasm_bindgen(unchecked_return_type = "Outcome")]
    pub fn edit(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Edit[]")] edits: JsValue,
    ) -> Result<JsValue, JsError> {
        let before = self.session.scenario().clone();
        let (after, outcome) = edit::apply(&before, from_js(&edits)?)?;
        let changed = after != *before;
        self.restart(Arc::new(after))?;
        if changed {
            self.history.mark(before, Time::ZERO);
        }
        to_js(&outcome)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns the seconds of the loop that the undone change stopped, or 0. Nothing if there is no step.
    pub fn undo(&mut self) -> Result<Option<f64>, JsError> {
        let step = self.history.undo(self.session.scenario())?;
        step.map(|step| self.take_step(step)).transpose()
    }

    pub fn redo(&mut self) -> Result<Option<f64>, JsError> {
        let step = self.history.redo(self.session.scenario())?;
        step.map(|step| self.take_step(step)).transpose()
    }

    /// The steps of undo and redo as text, to be stored beside what `save` gives now.
    pub fn history(&self) -> String {
        self.history.to_json(self.session.scenario())
    }

    pub fn restore_history(&mut self, text: &str) -> Result<(), JsError> {
        self.history = History::from_json(text)?;
        Ok(())
    }

    /// The scenario as a file, with this view or else its own.
    pub fn save(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View | undefined")] view: JsValue,
    ) -> Result<String, JsError> {
        Ok(self.with_view(&view)?.to_json())
    }

    /// The selection as text for the clipboard.
    pub fn copy(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Selection")] selection: JsValue,
    ) -> Result<String, JsError> {
        Ok(edit::copy(self.session.scenario(), &from_js(&selection)?)?)
    }
}

impl Core {
    fn take_step(&mut self, step: Step) -> Result<f64, JsError> {
        self.restart(step.scenario)?;
        Ok(step.stopped_loop.seconds())
    }

    fn restart(&mut self, scenario: Arc<Scenario>) -> Result<(), JsError> {
        Ok(self.session.rebuild(scenario, self.session.variant().cloned())?)
    }
}
