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

use noisebox_world::scenario::Action;
use noisebox_world::session::Session;
use noisebox_world::timeline::Timeline;
use noisebox_world::{Scenario, World};
use wasm_bindgen::prelude::*;

use crossing::{FLOATS, from_js, time};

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
    undo: editor::Undo,
    /// One for each pane.
    #[cfg(feature = "editor")]
    explainers: [RefCell<Option<noisebox_world::explain::Explainer>>; 2],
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
            undo: editor::Undo::default(),
            #[cfg(feature = "editor")]
            explainers: Default::default(),
        })
    }

    /// Opens a scenario's JSON or a link. On an error the open one is untouched.
    pub fn open(&mut self, text: &str) -> Result<(), JsError> {
        self.replace(Scenario::read_with(text, FLOATS)?)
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
        self.session.approach(time(seconds))
    }

    /// Whether all that is due now has been done. Until then the grid's levels are incomplete.
    pub fn is_settled(&self) -> bool {
        self.session.is_settled()
    }

    pub fn now(&self) -> f64 {
        self.session.now().seconds()
    }

    /// The latest time that has been played or sought.
    pub fn furthest(&self) -> f64 {
        self.session.furthest().seconds()
    }

    /// Does something now, and records it in the script.
    pub fn act(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Action")] action: JsValue,
    ) -> Result<(), JsError> {
        let action: Action = from_js(&action)?;
        #[cfg(feature = "editor")]
        let step = self.undo.step(&self.session, &action);
        self.session.act(action)?;
        #[cfg(feature = "editor")]
        self.undo.acted(step);
        Ok(())
    }

    pub fn digest(&self, pane: usize) -> String {
        self.world(pane).digest()
    }
}

impl Core {
    fn replace(&mut self, scenario: Scenario) -> Result<(), JsError> {
        self.session = Session::new(Arc::new(scenario))?;
        #[cfg(feature = "editor")]
        std::mem::take(&mut self.undo);
        Ok(())
    }

    /// A pane that has just been closed may be asked for once more, and then gives the first.
    fn timeline(&self, pane: usize) -> &Timeline {
        self.session.panes().get(pane).unwrap_or(&self.session.panes()[0])
    }

    fn world(&self, pane: usize) -> &World {
        self.timeline(pane).world()
    }
}
