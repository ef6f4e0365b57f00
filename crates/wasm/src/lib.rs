//! Bindings only. What is drawn every frame crosses as typed arrays, and the rest as plain objects.

mod about;
mod crossing;
#[cfg(feature = "editor")]
mod editor;
mod events;
mod moment;
mod plan;
mod runners;
mod sound;

use std::cell::RefCell;
use std::sync::Arc;

use noisebox_scenario::Cue;
use noisebox_world::{Scenario, Session, Timeline, World};
use wasm_bindgen::prelude::*;

use crossing::{from_js, time};

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// One scenario, playing. Times are in seconds, and `pane` is 1 for the second world of a comparison.
#[wasm_bindgen]
pub struct Core {
    session: Session,
    /// The labels that `things` has numbered so far.
    names: RefCell<Vec<&'static str>>,
    #[cfg(feature = "editor")]
    history: noisebox_editor::edit::History,
    /// One for each pane.
    #[cfg(feature = "editor")]
    explainers: [RefCell<Option<noisebox_analysis::explain::Explainer>>; 2],
}

#[wasm_bindgen]
impl Core {
    /// Starts with an empty scenario.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, JsError> {
        Ok(Self {
            session: Session::new(Arc::default())?,
            names: RefCell::default(),
            #[cfg(feature = "editor")]
            history: Default::default(),
            #[cfg(feature = "editor")]
            explainers: Default::default(),
        })
    }

    /// Opens a scenario's JSON or a link. On an error the open one is untouched.
    pub fn open(&mut self, text: &str) -> Result<(), JsError> {
        self.replace(Scenario::read(text)?)
    }

    /// The JSON of a scenario or a link, as UTF-8 with its names in lower case.
    pub fn plain_json(&self, text: &str) -> Result<Vec<u8>, JsError> {
        Ok(Scenario::plain_json(text)?)
    }

    /// Starts again with a second pane, or without one.
    pub fn compare(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Variant | undefined")] variant: JsValue,
    ) -> Result<(), JsError> {
        Ok(self.session.rebuild(self.session.scenario().clone(), from_js(&variant)?)?)
    }

    /// Moves toward a time by one piece of work, and says whether it is there. Whatever opens or changes the
    /// scenario leaves what is due to this.
    pub fn seek(&mut self, seconds: f64) -> bool {
        self.session.advance_toward(time(seconds))
    }

    /// Whether all that is due now has been done. Until then the grid's levels are incomplete.
    pub fn is_settled(&self) -> bool {
        self.session.is_step_complete()
    }

    pub fn now(&self) -> f64 {
        self.session.now().seconds()
    }

    /// The latest time that has been played or sought.
    pub fn furthest(&self) -> f64 {
        self.session.furthest().seconds()
    }

    /// Records an action in the script, now or at a later time. Undoing it gives back the loop that it stops.
    #[cfg_attr(not(feature = "editor"), allow(unused_variables))]
    pub fn act(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: JsValue,
        seconds: Option<f64>,
        stopped_loop: Option<f64>,
    ) -> Result<(), JsError> {
        let cue =
            Cue { time: self.session.now().max(time(seconds.unwrap_or(0.0))), action: from_js(&action)? };
        // Holding the scenario makes the action copy the script.
        #[cfg(feature = "editor")]
        let before = (!self.session.would_continue(&cue)).then(|| self.session.scenario().clone());
        self.session.act_at(cue.time, cue.action)?;
        #[cfg(feature = "editor")]
        if let Some(before) = before {
            self.history.mark(before, time(stopped_loop.unwrap_or(0.0)));
        }
        Ok(())
    }

    /// A sentence on the recorded controls that have been replaced since the last call, if any have.
    pub fn take_replaced(&mut self) -> Option<String> {
        self.session.take_replaced().map(|replaced| replaced.describe())
    }

    /// Whether the last thing done was to steer or drive.
    pub fn can_undo_stretch(&self) -> bool {
        self.session.before_stretch().is_some()
    }

    /// Takes back the latest stretch of steering or driving, for a figure that has no other undo.
    pub fn undo_stretch(&mut self) -> Result<(), JsError> {
        let Some(before) = self.session.before_stretch().cloned() else { return Ok(()) };
        Ok(self.session.rebuild(before, self.session.variant().cloned())?)
    }

    /// What follows `#s=` in a link to the scenario, with this view or else its own.
    pub fn link(
        &self,
        #[wasm_bindgen(unchecked_param_type = "View | undefined")] view: JsValue,
    ) -> Result<String, JsError> {
        Ok(self.with_view(&view)?.to_link())
    }

    pub fn digest(&self, pane: usize) -> String {
        self.world(pane).digest()
    }
}

impl Core {
    fn replace(&mut self, scenario: Scenario) -> Result<(), JsError> {
        self.session = Session::new(Arc::new(scenario))?;
        #[cfg(feature = "editor")]
        std::mem::take(&mut self.history);
        Ok(())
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

    /// A pane that has just been closed may be asked for once more, and then gives the first.
    fn timeline(&self, pane: usize) -> &Timeline {
        self.session.panes().get(pane).unwrap_or(&self.session.panes()[0])
    }

    fn world(&self, pane: usize) -> &World {
        self.timeline(pane).world()
    }
}
