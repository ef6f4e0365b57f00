//! The bindings that only the editor needs: here, editing, undo and saving.

mod answers;
mod catalogue;
mod describe;
mod footsteps;
mod grid;
mod parts;

use std::sync::Arc;

use noisebox_world::edit::{self, History};
use noisebox_world::scenario::Action;
use noisebox_world::session::Session;
use noisebox_world::{RuleSet, Scenario};
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::crossing::{from_js, to_js};

#[derive(Default)]
pub struct Undo {
    history: History,
    /// Whether the last change was steering. A stretch of that is one step.
    steering: bool,
}

/// An action about to be taken.
pub struct Step {
    /// What undo goes back to, if this starts a step. Holding it makes the action copy the script.
    before: Option<Arc<Scenario>>,
    steers: bool,
}

impl Undo {
    pub fn step(&self, session: &Session, action: &Action) -> Step {
        let steers = matches!(action, Action::Steer(_) | Action::Drive(_));
        let goes_on = self.steering && steers && session.now() >= session.furthest();
        Step { before: (!goes_on).then(|| session.scenario().clone()), steers }
    }

    pub fn acted(&mut self, step: Step) {
        self.steering = step.steers;
        if let Some(before) = step.before {
            self.history.mark(before);
        }
    }
}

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
            self.undo.history.mark(before);
        }
        to_js(&outcome)
    }

    pub fn can_undo(&self) -> bool {
        self.undo.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.undo.history.can_redo()
    }

    /// Says whether there was anything to undo.
    pub fn undo(&mut self) -> Result<bool, JsError> {
        let earlier = self.undo.history.undo(self.session.scenario());
        Ok(earlier.map(|scenario| self.restart(scenario)).transpose()?.is_some())
    }

    pub fn redo(&mut self) -> Result<bool, JsError> {
        let later = self.undo.history.redo(self.session.scenario());
        Ok(later.map(|scenario| self.restart(scenario)).transpose()?.is_some())
    }

    /// The scenario as a file, with this view or else its own.
    pub fn save(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View | undefined")] view: JsValue,
    ) -> Result<String, JsError> {
        Ok(self.with_view(&view)?.to_json())
    }

    /// What follows `#s=` in a link to the scenario, with this view or else its own.
    pub fn link(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View | undefined")] view: JsValue,
    ) -> Result<String, JsError> {
        Ok(self.with_view(&view)?.to_link())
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
    fn restart(&mut self, scenario: Arc<Scenario>) -> Result<(), JsError> {
        self.undo.steering = false;
        Ok(self.session.rebuild(scenario, self.session.variant().cloned())?)
    }

    fn with_view(&self, view: &JsValue) -> Result<Scenario, JsError> {
        let mut scenario = Scenario::clone(self.session.scenario());
        if let Some(view) = from_js(view)? {
            scenario.view = view;
        }
        // What is saved must open again.
        scenario.validate()?;
        Ok(scenario)
    }
}
