//! Who hears what, why things happened, and what is wrong with the map.

use std::collections::BTreeSet;

use noisebox_acoustics::Loudness;
use noisebox_analysis::check::{Report, check};
use noisebox_analysis::explain::{
    self, Answer, Divergence, Explainer, Filter, Hearing, Join, PeakField, SoundTable, Square,
};
use noisebox_analysis::inspect::{self, Description, Target};
use noisebox_analysis::probe::{self, Reading};
use noisebox_analysis::summary::{Summariser, Summary};
use noisebox_events::EventId;
use noisebox_map::{LineId, Point, SectorId, ThingId};
use noisebox_rules::Category;
use noisebox_scenario::Action;
use noisebox_view::EventView;
use noisebox_wasm::convert::{
    JsResult, Place, Squares, from_js, list_to_js, option_to_js, point, time, to_js, whole_volume, window,
};
use noisebox_wasm::{SharedSession, Simulation};
use noisebox_world::{Replay, Timeline};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// A volume, or the name of a sound.
#[derive(Deserialize, Tsify)]
#[serde(untagged)]
pub enum SoundChoice {
    Volume(f64),
    Named(String),
}

/// The lines to mark, or why none will do.
#[derive(Serialize, Tsify)]
pub struct Seal {
    lines: Vec<LineId>,
    refusal: Option<String>,
}

#[wasm_bindgen]
pub struct Analysis {
    session: SharedSession,
    /// One for each pane.
    explainers: [Option<Explainer>; 2],
    replay: Replay,
    summariser: Option<Summariser>,
}

#[wasm_bindgen]
impl Analysis {
    #[wasm_bindgen(constructor)]
    pub fn new(simulation: &Simulation) -> Self {
        Self {
            session: simulation.session.clone(),
            explainers: Default::default(),
            replay: Replay::default(),
            summariser: None,
        }
    }

    /// For each sector, how it would hear a shot here now: 0 never, 1 directly, 2 behind one block line, 3
    /// only if doors open. Nothing if the point is in the void.
    pub fn reach(&mut self, from: Ts<Place>) -> JsResult<Option<Vec<u8>>> {
        let from = point(from)?;
        Ok(self.ask(0, |explainer, timeline| {
            let openings = explainer.openings(timeline.world());
            Some(openings.reach(openings.spot(from)?.sector).into_iter().map(|reach| reach as u8).collect())
        }))
    }

    /// Each sector's hearing region, numbered from 0.
    pub fn regions(&mut self) -> Vec<u32> {
        self.ask(0, |explainer, timeline| explainer.openings(timeline.world()).regions())
    }

    /// What a shot here would now come to at a thing.
    pub fn hearing(&mut self, from: Ts<Place>, thing: u32) -> JsResult<Option<Ts<Hearing>>> {
        let from = point(from)?;
        let hearing =
            self.ask(0, |explainer, timeline| explainer.preview_shot(timeline.world(), from, ThingId(thing)));
        option_to_js(hearing.as_ref())
    }

    /// The loudest that each square and listener would get from a noise here now. Nothing if it is not in the air.
    pub fn peak_field(
        &mut self,
        pane: usize,
        at: Ts<Place>,
        sound: Ts<SoundChoice>,
    ) -> JsResult<Option<Ts<PeakField>>> {
        let at = point(at)?;
        let volume = self.loudness(pane, sound, Some(at))?;
        option_to_js(
            self.ask(pane, |explainer, timeline| explainer.peak_field(timeline.world(), at, volume)).as_ref(),
        )
    }

    /// For each square, the level at a listener's ear of a noise made there now.
    pub fn audible_from(
        &mut self,
        pane: usize,
        thing: u32,
        sound: Ts<SoundChoice>,
    ) -> JsResult<Option<Ts<PeakField>>> {
        let (thing, volume) = (ThingId(thing), self.loudness(pane, sound, None)?);
        option_to_js(
            self.ask(pane, |explainer, timeline| explainer.audible_from(timeline.world(), thing, volume))
                .as_ref(),
        )
    }

    /// Why a listener would hear a noise here now, or why not.
    pub fn grid_hearing(
        &mut self,
        pane: usize,
        at: Ts<Place>,
        sound: Ts<SoundChoice>,
        thing: u32,
    ) -> JsResult<Option<Ts<Answer>>> {
        let (at, thing) = (point(at)?, ThingId(thing));
        let volume = self.loudness(pane, sound, Some(at))?;
        let answer = self
            .ask(pane, |explainer, timeline| explainer.preview_noise(timeline.world(), at, volume, thing));
        option_to_js(answer.as_ref())
    }

    /// Every named sound, made here now, against every listener. Nothing if that is not in the air.
    pub fn sound_table(&mut self, at: Ts<Place>) -> JsResult<Option<Ts<SoundTable>>> {
        let at = point(at)?;
        option_to_js(self.ask(0, |explainer, timeline| explainer.sound_table(timeline.world(), at)).as_ref())
    }

    /// The scenario as the JSON that `noisebox/grid` loads.
    pub fn tile_level(&self) -> JsResult<String> {
        explain::tile_level_json(&self.session.scenario()).map_err(|cause| JsError::new(&cause))
    }

    /// A square's level and what is in it. Without a z-level, those of its column.
    pub fn square(&mut self, at: Ts<Place>, z_level: Option<i32>) -> JsResult<Option<Ts<Square>>> {
        let at = point(at)?;
        option_to_js(
            self.ask(0, |explainer, timeline| explainer.square(timeline.world(), at, z_level)).as_ref(),
        )
    }

    /// The fewest lines to mark so that one sector no longer hears another.
    pub fn seal(&mut self, shot: u32, listener: u32, doors_open: bool) -> JsResult<Ts<Seal>> {
        let (shot, listener) = (self.sector(shot)?, self.sector(listener)?);
        let seal =
            self.ask(0, |explainer, timeline| explainer.seal(timeline.world(), shot, listener, doors_open));
        to_js(&Seal {
            refusal: seal.as_ref().err().map(ToString::to_string),
            lines: seal.unwrap_or_default(),
        })
    }

    /// The join that lets a walled-off sector hear a shot, or why none will do.
    pub fn join(&mut self, shot: u32, deaf: u32) -> JsResult<Ts<Join>> {
        let (shot, deaf) = (self.sector(shot)?, self.sector(deaf)?);
        to_js(&self.ask(0, |explainer, timeline| explainer.openings(timeline.world()).join(shot, deaf)))
    }

    pub fn why(&mut self, pane: usize, target: Ts<Target>) -> JsResult<Option<Ts<Answer>>> {
        let target = from_js(target)?;
        let answer = self.ask(pane, |explainer, timeline| match target {
            Target::Thing(id) => explainer.thing(timeline, id),
            Target::Line(id) => explainer.line(timeline, id),
            Target::Sector(id) => explainer.sector(timeline, id),
        });
        option_to_js(answer.as_ref())
    }

    /// A thing, a line or a sector as it is now.
    pub fn describe(&self, target: Ts<Target>) -> JsResult<Ts<Description>> {
        to_js(&inspect::describe(&self.session.world(0), from_js(target)?))
    }

    /// Whether a thing is in play, and of a kind that Doom's alert can wake or that is not known.
    pub fn listens(&self, thing: u32) -> bool {
        let world = self.session.world(0);
        let level = world.level();
        level
            .thing(ThingId(thing))
            .map(|actor| level.type_of(actor))
            .is_some_and(|kind| kind.look_period > 0 || kind.category == Category::Unknown)
    }

    /// The action that opens or shuts the door at a point.
    pub fn door_at(&mut self, at: Ts<Place>) -> JsResult<Option<Ts<Action>>> {
        let at = point(at)?;
        option_to_js(self.ask(0, |explainer, timeline| explainer.door_action(timeline.world(), at)).as_ref())
    }

    /// The map's faults, on every skill.
    pub fn check(&self) -> JsResult<Ts<Report>> {
        to_js(&check(&self.session.scenario(), None))
    }

    /// What happens up to a time. Each call plays a little, and gives nothing until it is there.
    pub fn summary(&mut self, seconds: f64) -> JsResult<Option<Ts<Summary>>> {
        let (scenario, until) = (self.session.world(0).scenario().clone(), time(seconds));
        let kept = self.summariser.take().filter(|kept| kept.is_for(&scenario, until));
        let summariser = self.summariser.insert(kept.map_or_else(|| Summariser::new(scenario), Ok)?);
        option_to_js(summariser.advance_toward(until).then(|| summariser.summary()).as_ref())
    }

    /// The latest events up to now that pass a filter, the latest first.
    pub fn log(&self, pane: usize, filter: Ts<Filter>, most: usize) -> JsResult<Vec<Ts<EventView>>> {
        list_to_js(from_js(filter)?.apply(&self.session.timeline(pane)).take(most).map(EventView::from))
    }

    /// The names of the kinds of event that there have been, in alphabetical order.
    pub fn event_kinds(&self, pane: usize) -> Vec<String> {
        let mut kinds = BTreeSet::new();
        kinds
            .extend(self.session.timeline(pane).events().between(0, u32::MAX).map(|event| event.what.name()));
        kinds.into_iter().map(String::from).collect()
    }

    /// Those of some events that are still kept.
    pub fn events(&self, pane: usize, ids: Vec<u32>) -> JsResult<Vec<Ts<EventView>>> {
        let timeline = self.session.timeline(pane);
        list_to_js(ids.into_iter().filter_map(|id| timeline.event(EventId(id))).map(EventView::from))
    }

    /// An event's id after those of its causes, the first cause first.
    pub fn chain(&self, pane: usize, event: u32) -> Vec<u32> {
        explain::chain(&self.session.timeline(pane), EventId(event))
    }

    /// Where the two panes first differ, in all that has been played.
    pub fn first_difference(&self) -> JsResult<Option<Ts<Divergence>>> {
        let session = self.session.get();
        let [first, second] = session.panes() else { return Ok(None) };
        option_to_js(explain::first_difference([first, second]).as_ref())
    }

    pub fn probe(&self, at: Ts<Place>, z_level: Option<i32>) -> JsResult<Option<Ts<Reading>>> {
        option_to_js(probe::reading(&self.session.timeline(0), point(at)?, z_level).as_ref())
    }

    /// The level at a place at an earlier time. Each call replays a little, and gives nothing until it is there.
    pub fn past_level(&mut self, at: Ts<Place>, z_level: Option<i32>, seconds: f64) -> JsResult<Option<f64>> {
        let at = point(at)?;
        let world = self.replay.advance_toward(&self.session.timeline(0), time(seconds));
        Ok(world.map(|world| world.acoustics().probe(at, z_level).map_or(0.0, |probe| probe.level)))
    }

    pub fn side_cut(&self, squares: Ts<Squares>, so_far: bool) -> JsResult<Vec<i8>> {
        Ok(probe::side_cut(&self.session.world(0), window(squares)?, so_far))
    }

    /// A window of the grid now in the text notation, on one z-level or on all.
    pub fn grid_text(&self, squares: Ts<Squares>, z_level: Option<i32>) -> JsResult<String> {
        Ok(self.session.world(0).acoustics().text(z_level, window(squares)?))
    }

    fn ask<T>(&mut self, pane: usize, question: impl FnOnce(&mut Explainer, &Timeline) -> T) -> T {
        let timeline = self.session.timeline(pane);
        let (kept, scenario) = (&mut self.explainers[pane.min(1)], timeline.world().scenario());
        kept.take_if(|explainer| !explainer.is_for(scenario));
        question(kept.get_or_insert_with(|| Explainer::new(scenario.clone())), &timeline)
    }

    /// With a place, a footstep is as loud as its floor makes it.
    fn loudness(&self, pane: usize, sound: Ts<SoundChoice>, at: Option<Point>) -> JsResult<Loudness> {
        let (world, name) = match from_js(sound)? {
            SoundChoice::Volume(volume) => return Ok(whole_volume(volume).into()),
            SoundChoice::Named(name) => (self.session.world(pane), name),
        };
        let anywhere = || Some(world.scenario().grid.sound(&name)?.loudness(None));
        // A kept map may be older than the sound.
        Ok(at.map_or_else(anywhere, |at| explain::loudness_at(&world, &name, at)).unwrap_or(0.into()))
    }

    fn sector(&self, number: u32) -> JsResult<SectorId> {
        let exists = (number as usize) < self.session.scenario().map.sectors.len();
        exists.then_some(SectorId(number)).ok_or_else(|| JsError::new("the map has no such sector"))
    }
}
