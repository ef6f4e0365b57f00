//! What a page draws and lists. `noisebox-view` describes each.

use noisebox_acoustics::GridView;
use noisebox_map::ThingId;
use noisebox_view::{
    self as view, About, Choice, Circuit, EventMarks, EventView, FloodVisits, Forces, Frames, Lines,
    Listener, ProjectileTable, RunnerView, SectorHeights, SectorSurface, Sectors, SideView, SoundCall,
    SoundField, ThingNow, Things,
};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use crate::convert::{JsResult, Squares, list_to_js, option_to_js, time, to_js, window};
use crate::simulation::Simulation;

#[wasm_bindgen]
impl Simulation {
    pub fn about(&self, pane: usize) -> JsResult<Ts<About>> {
        to_js(&view::about(&self.session.get(), &self.session.world(pane)))
    }

    pub fn weapons(&self) -> JsResult<Vec<Ts<Choice>>> {
        list_to_js(view::weapons(self.session.world(0).level().info()))
    }

    pub fn missiles(&self) -> JsResult<Vec<Ts<Choice>>> {
        list_to_js(view::missiles(self.session.world(0).level().info()))
    }

    pub fn lines(&self, pane: usize) -> JsResult<Ts<Lines>> {
        to_js(&view::lines(&self.session.world(pane)))
    }

    pub fn sectors(&self, pane: usize) -> JsResult<Ts<Sectors>> {
        to_js(&view::sectors(&self.session.world(pane)))
    }

    pub fn omitted(&self, pane: usize) -> JsResult<Ts<view::Omitted>> {
        to_js(&view::omitted(&self.session.world(pane)))
    }

    pub fn heights(&self, pane: usize) -> JsResult<Ts<SectorHeights>> {
        to_js(&view::heights(&self.session.world(pane)))
    }

    pub fn things(&self, pane: usize) -> JsResult<Ts<Things>> {
        to_js(&view::things(&self.session.world(pane)))
    }

    pub fn things_now(&self) -> JsResult<Vec<Ts<ThingNow>>> {
        list_to_js(view::things_now(&self.session.world(0)))
    }

    pub fn forces(&self, pane: usize) -> JsResult<Ts<Forces>> {
        to_js(&view::forces(&self.session.world(pane)))
    }

    pub fn circuits(&self, pane: usize) -> JsResult<Vec<Ts<Circuit>>> {
        let world = self.session.world(pane);
        list_to_js(view::circuits(world.map(), world.space(), world.scenario().rules))
    }

    pub fn spent_lines(&self, pane: usize) -> Vec<u32> {
        view::spent_lines(&self.session.world(pane))
    }

    pub fn marks(&self, pane: usize) -> Vec<u8> {
        view::flood_marks(&self.session.world(pane))
    }

    pub fn flood_hops(&self, pane: usize) -> Vec<u32> {
        view::flood_hops(&self.session.timeline(pane))
    }

    pub fn flood_visits(&self, pane: usize) -> JsResult<Option<Ts<FloodVisits>>> {
        option_to_js(view::flood_visits(&self.session.timeline(pane)).as_ref())
    }

    pub fn side_view(&self, pane: usize) -> JsResult<Ts<SideView>> {
        to_js(&view::side_view(&self.session.world(pane)))
    }

    /// The table of one of the scenario's steps.
    pub fn projectile_table(&self, step: usize) -> JsResult<Ts<ProjectileTable>> {
        let scenario = self.session.scenario();
        to_js(&view::projectile_table(scenario.steps.get(step).map_or(&[], |step| &step.projectile_table)))
    }

    /// Each square's level, row by row from the south. Without a z-level, the loudest in each column.
    pub fn sound_levels(
        &self,
        pane: usize,
        squares: Ts<Squares>,
        level: Option<i32>,
        so_far: bool,
    ) -> JsResult<Vec<u8>> {
        let mut levels = Vec::new();
        self.session.world(pane).acoustics().levels(
            GridView { level, so_far },
            window(squares)?,
            &mut levels,
        );
        Ok(levels)
    }

    pub fn listeners(&self, pane: usize) -> JsResult<Vec<Ts<Listener>>> {
        list_to_js(view::listeners(&self.session.world(pane)))
    }

    pub fn sound_field(
        &self,
        pane: usize,
        squares: Ts<Squares>,
        z_level: Option<i32>,
        so_far: bool,
    ) -> JsResult<Option<Ts<SoundField>>> {
        let view = GridView { level: z_level, so_far };
        option_to_js(view::sound_field(&self.session.world(pane), view, window(squares)?).as_ref())
    }

    /// How many events there have been up to now, which is the next one's id.
    pub fn event_count(&self, pane: usize) -> u32 {
        self.session.world(pane).event_count()
    }

    /// The id of the first event at or after a time.
    pub fn events_before(&self, pane: usize, seconds: f64) -> u32 {
        let time = time(seconds);
        self.session.timeline(pane).events().find(|event| event.time < time)
    }

    /// The events with ids from `from` and below `to`, as far as they are kept.
    pub fn events(&self, pane: usize, from: u32, to: u32) -> JsResult<Vec<Ts<EventView>>> {
        list_to_js(self.session.timeline(pane).events().between(from, to).map(EventView::from))
    }

    pub fn event_marks(&self, pane: usize, span: f64, columns: usize) -> JsResult<Ts<EventMarks>> {
        to_js(&view::event_marks(&self.session.timeline(pane), span, columns))
    }

    pub fn runners(&self) -> JsResult<Vec<Ts<RunnerView>>> {
        list_to_js(view::runners(&self.session.world(0)))
    }

    pub fn runner_frames(&self, thing: u32, from: f64, to: f64) -> JsResult<Ts<Frames>> {
        to_js(&view::frames(&self.session.timeline(0), ThingId(thing), [from, to].map(time)))
    }

    pub fn runner_calls(&self, thing: u32, from: f64, to: f64) -> JsResult<Vec<Ts<SoundCall>>> {
        list_to_js(view::sound_calls(&self.session.timeline(0), ThingId(thing), [from, to].map(time)))
    }

    pub fn surfaces(&self) -> JsResult<Vec<Ts<SectorSurface>>> {
        list_to_js(view::surfaces(&self.session.world(0)))
    }
}
