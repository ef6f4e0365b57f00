//! Who hears what, why things happened, and what is wrong with the map.

use std::cell::RefMut;

use noisebox_analysis::check;
use noisebox_analysis::explain::{self, Explainer, Filter};
use noisebox_analysis::inspect::Target;
use noisebox_events::EventId;
use noisebox_map::{LineId, Point, SectorId, ThingId};
use noisebox_world::{RuleSet, Scenario};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::crossing::{from_js, to_js};
use crate::events::EventView;

/// The lines to mark, or why none will do.
#[derive(Serialize, Tsify)]
struct Seal {
    lines: Vec<LineId>,
    refusal: Option<String>,
}

/// The map as a WAD needs it, and the name of the rule set that numbers it.
#[derive(Serialize, Tsify)]
struct NumberedMap {
    json: String,
    /// Its name in the file that it was imported from. Empty if it was drawn.
    name: String,
    rules: RuleSet,
    /// What the scenario has that no WAD can hold.
    #[tsify(type = "string[]")]
    notes: Vec<&'static str>,
}

impl Core {
    fn explainer(&self, pane: usize) -> RefMut<'_, Explainer> {
        let scenario = self.world(pane).scenario();
        RefMut::map(self.explainers[pane.min(1)].borrow_mut(), |kept| {
            kept.take_if(|explainer| !explainer.is_for(scenario));
            kept.get_or_insert_with(|| Explainer::new(scenario.clone()))
        })
    }

    fn scenario(&self) -> &Scenario {
        self.session.scenario()
    }
}

#[wasm_bindgen]
impl Core {
    /// For each sector, how it would hear a shot here now: 0 never, 1 directly, 2 behind one block line, 3
    /// only if doors open. Nothing if the point is in the void.
    pub fn reach(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: JsValue,
    ) -> Result<Option<Vec<u8>>, JsError> {
        let explainer = self.explainer(0);
        let openings = explainer.openings(self.world(0));
        let reach = openings.spot(from_js(&from)?).map(|spot| openings.reach(spot.sector));
        Ok(reach.map(|reach| reach.into_iter().map(|reach| reach as u8).collect()))
    }

    /// Each sector's hearing region, numbered from 0.
    pub fn regions(&self) -> Vec<u32> {
        self.explainer(0).openings(self.world(0)).regions()
    }

    /// What a shot here would now come to at a thing.
    #[wasm_bindgen(unchecked_return_type = "Hearing | undefined")]
    pub fn hearing(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] from: JsValue,
        thing: u32,
    ) -> Result<JsValue, JsError> {
        to_js(&self.explainer(0).suppose(self.world(0), from_js(&from)?, ThingId(thing)))
    }

    /// The fewest lines to mark so that one sector no longer hears another.
    #[wasm_bindgen(unchecked_return_type = "Seal")]
    pub fn seal(&self, shot: u32, listener: u32, doors_open: bool) -> Result<JsValue, JsError> {
        if shot.max(listener) as usize >= self.scenario().map.sectors.len() {
            return Err(JsError::new("the map has no such sector"));
        }
        let seal =
            self.explainer(0).openings(self.world(0)).seal(SectorId(shot), SectorId(listener), doors_open);
        to_js(&Seal {
            refusal: seal.as_ref().err().map(ToString::to_string),
            lines: seal.unwrap_or_default(),
        })
    }

    /// The join that lets a walled-off sector hear a shot, or why none will do.
    #[wasm_bindgen(unchecked_return_type = "Join")]
    pub fn join(&self, shot: u32, deaf: u32) -> Result<JsValue, JsError> {
        if shot.max(deaf) as usize >= self.scenario().map.sectors.len() {
            return Err(JsError::new("the map has no such sector"));
        }
        to_js(&self.explainer(0).openings(self.world(0)).join(SectorId(shot), SectorId(deaf)))
    }

    #[wasm_bindgen(unchecked_return_type = "Answer | undefined")]
    pub fn why(
        &self,
        pane: usize,
        #[wasm_bindgen(unchecked_param_type = "Target")] target: JsValue,
    ) -> Result<JsValue, JsError> {
        let (mut explainer, timeline) = (self.explainer(pane), self.timeline(pane));
        to_js(&match from_js(&target)? {
            Target::Thing(id) => explainer.thing(timeline, id),
            Target::Line(id) => explainer.line(timeline, id),
            Target::Sector(id) => explainer.sector(timeline, id),
        })
    }

    /// Whether a thing is in play, and of a kind that Doom's alert can wake.
    pub fn listens(&self, thing: u32) -> bool {
        self.world(0).level().thing(ThingId(thing)).is_some_and(|actor| actor.kind.look_period > 0)
    }

    /// The door at a point, and what opens or shuts it by hand.
    #[wasm_bindgen(unchecked_return_type = "{ open: number } | { shut: number } | undefined")]
    pub fn door_at(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] at: JsValue,
    ) -> Result<JsValue, JsError> {
        let at: Point = from_js(&at)?;
        to_js(&self.explainer(0).door_action(self.world(0), at))
    }

    /// The map's faults, on every skill.
    #[wasm_bindgen(unchecked_return_type = "Finding[]")]
    pub fn check(&self) -> Result<JsValue, JsError> {
        to_js(&check::check(self.scenario(), None))
    }

    /// The latest events up to now that pass a filter, the latest first.
    #[wasm_bindgen(unchecked_return_type = "EventView[]")]
    pub fn log(
        &self,
        pane: usize,
        #[wasm_bindgen(unchecked_param_type = "Partial<Filter>")] filter: JsValue,
        most: usize,
    ) -> Result<JsValue, JsError> {
        let filter: Filter = from_js(&filter)?;
        to_js(&filter.apply(self.timeline(pane)).take(most).map(EventView::from).collect::<Vec<_>>())
    }

    /// The names of the kinds of event that there have been, in alphabetical order.
    pub fn event_kinds(&self, pane: usize) -> Vec<String> {
        let mut kinds = Vec::new();
        for kind in self.timeline(pane).events().between(0, u32::MAX).map(|event| event.what.name()) {
            if let Err(place) = kinds.binary_search(&kind) {
                kinds.insert(place, kind);
            }
        }
        kinds.into_iter().map(String::from).collect()
    }

    /// An event's id after those of its causes, the first cause first.
    pub fn chain(&self, pane: usize, event: u32) -> Vec<u32> {
        explain::chain(self.timeline(pane), EventId(event))
    }

    /// Where the two panes first part, in all that has been played.
    #[wasm_bindgen(unchecked_return_type = "Divergence | undefined")]
    pub fn first_difference(&self) -> Result<JsValue, JsError> {
        to_js(&match self.session.panes() {
            [first, second] => explain::first_difference([first, second]),
            _ => None,
        })
    }

    #[wasm_bindgen(unchecked_return_type = "NumberedMap")]
    pub fn numbered_map(&self) -> Result<JsValue, JsError> {
        let (map, notes) = noisebox_editor::edit::for_export(self.scenario());
        to_js(&NumberedMap {
            json: serde_json::to_string(&map)?,
            name: map.name,
            rules: self.scenario().rules,
            notes,
        })
    }
}
