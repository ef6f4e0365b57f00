//! Opening, advancing, acting and saving.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;
use std::sync::Arc;

use noisebox_map::ThingId;
use noisebox_scenario::{Action, Variant, View};
use noisebox_world::{Scenario, Session, Timeline, World};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{JsResult, Place, from_js, option_from_js, point, time};

/// The session that a `Simulation` shares with the editor's classes.
#[derive(Clone)]
pub struct SharedSession(Rc<RefCell<Session>>);

impl SharedSession {
    pub fn get(&self) -> Ref<'_, Session> {
        self.0.borrow()
    }

    pub fn get_mut(&self) -> RefMut<'_, Session> {
        self.0.borrow_mut()
    }

    /// A pane that has just been closed may be asked for once more, and then gives the first.
    pub fn timeline(&self, pane: usize) -> Ref<'_, Timeline> {
        Ref::map(self.get(), |session| session.panes().get(pane).unwrap_or(&session.panes()[0]))
    }

    pub fn world(&self, pane: usize) -> Ref<'_, World> {
        Ref::map(self.timeline(pane), Timeline::world)
    }

    pub fn scenario(&self) -> Ref<'_, Scenario> {
        Ref::map(self.get(), |session| &**session.scenario())
    }

    /// On an error the open scenario is untouched.
    pub fn open(&self, scenario: Scenario) -> JsResult<()> {
        *self.get_mut() = Session::new(Arc::new(scenario))?;
        Ok(())
    }
}

/// One scenario, playing. Times are in seconds, and `pane` is 1 for the second world of a comparison.
#[wasm_bindgen]
pub struct Simulation {
    #[wasm_bindgen(skip)]
    pub session: SharedSession,
}

#[wasm_bindgen]
impl Simulation {
    /// Starts with an empty scenario.
    #[wasm_bindgen(constructor)]
    pub fn new() -> JsResult<Self> {
        Ok(Self { session: SharedSession(Rc::new(RefCell::new(Session::new(Arc::default())?))) })
    }

    /// Opens a scenario's JSON or a link. On an error the open one is untouched.
    pub fn open(&self, text: &str) -> JsResult<()> {
        self.session.open(Scenario::read(text)?)
    }

    /// The JSON of a scenario or a link, as UTF-8 with its names in lower case.
    pub fn plain_json(&self, text: &str) -> JsResult<Vec<u8>> {
        Ok(Scenario::plain_json(text)?)
    }

    /// Starts again with a second pane, or without one.
    pub fn compare(&self, variant: Option<Ts<Variant>>) -> JsResult<()> {
        let variant = option_from_js(variant)?;
        Ok(self.session.get_mut().compare(variant)?)
    }

    /// Moves toward a time by one piece of work, and says whether it is there. Whatever opens or changes the
    /// scenario leaves what is due to this.
    pub fn advance_toward(&self, seconds: f64) -> bool {
        self.session.get_mut().advance_toward(time(seconds))
    }

    /// Whether all that is due now has been done. Until then the grid's levels are incomplete.
    pub fn is_step_complete(&self) -> bool {
        self.session.get().is_step_complete()
    }

    pub fn now(&self) -> f64 {
        self.session.get().now().seconds()
    }

    /// The latest time that has been played or sought.
    pub fn furthest(&self) -> f64 {
        self.session.get().furthest().seconds()
    }

    /// Records an action in the script, now or at a later time.
    pub fn act(&self, action: Ts<Action>, seconds: Option<f64>) -> JsResult<()> {
        let action = from_js(action)?;
        Ok(self.session.get_mut().act_at(time(seconds.unwrap_or(0.0)), action)?)
    }

    /// A sentence on the recorded controls that have been replaced since the last call, if any have.
    pub fn take_replaced(&self) -> Option<String> {
        self.session.get_mut().take_replaced().map(|replaced| replaced.describe())
    }

    /// Whether the last thing done was to steer or drive.
    pub fn can_undo_stretch(&self) -> bool {
        self.session.get().before_stretch().is_some()
    }

    /// Takes back the latest stretch of steering or driving, for a figure that has no other undo.
    pub fn undo_stretch(&self) -> JsResult<()> {
        let before = self.session.get().before_stretch().cloned();
        Ok(before.map_or(Ok(()), |before| self.session.get_mut().rebuild(before))?)
    }

    /// Gives a thing another start, if there is floor there, and says whether there is. With `preview_at`, only
    /// the last few seconds before that time will be played.
    pub fn place_thing(&self, thing: u32, at: Ts<Place>, preview_at: Option<f64>) -> JsResult<bool> {
        Ok(self.session.get_mut().place_thing(ThingId(thing), point(at)?, preview_at.map(time))?)
    }

    /// The scenario as a file, with this view or else its own.
    pub fn save(&self, view: Option<Ts<View>>) -> JsResult<String> {
        Ok(self.with_view(view)?.to_json())
    }

    /// As `save`, but on one line, which is quicker to make.
    pub fn save_compact(&self, view: Option<Ts<View>>) -> JsResult<String> {
        Ok(self.with_view(view)?.to_compact_json())
    }

    /// What follows `#s=` in a link to the scenario, with this view or else its own.
    pub fn link(&self, view: Option<Ts<View>>) -> JsResult<String> {
        Ok(self.with_view(view)?.to_link())
    }

    pub fn digest(&self, pane: usize) -> String {
        self.session.world(pane).digest()
    }

    fn with_view(&self, view: Option<Ts<View>>) -> JsResult<Scenario> {
        let mut scenario = Scenario::clone(&self.session.scenario());
        scenario.view = option_from_js(view)?.unwrap_or(scenario.view);
        // What is saved must open again.
        scenario.validate()?;
        Ok(scenario)
    }
}
