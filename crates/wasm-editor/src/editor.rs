//! Editing, undo, and the scenario's parts by number and by place.

use noisebox_analysis::{Placed, Selection};
use noisebox_editor::catalogue::{Catalogue, catalogue};
use noisebox_editor::edit::{self, Arrow, Edit, History, Outcome, TriggerPlan, TriggerRequest};
use noisebox_editor::footstep_tables::{FootstepTables, footstep_tables};
use noisebox_editor::preview::Preview;
use noisebox_editor::setup::{self, CueView, Material, Setup};
use noisebox_editor::tile_level::{self, LegendView};
use noisebox_editor::{clock, import, picking, synopsis, undoable};
use noisebox_map::{Line, LineId, Sector, SectorId, Thing, ThingId};
use noisebox_rules::RuleSet;
use noisebox_scenario::{Action, Cue, Paint, Scenario, Settings, Variant};
use noisebox_wasm::convert::{
    JsResult, Place, from_js, length, list_to_js, option_from_js, option_to_js, point, time, to_js,
};
use noisebox_wasm::{SharedSession, Simulation};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// About how many bytes an open map takes for each byte of its JSON.
const MEMORY_PER_BYTE: usize = 8;
const MOST_RESERVED: usize = 128 << 20;

/// The map as a WAD needs it.
#[derive(Serialize, Tsify)]
pub struct NumberedMap {
    json: String,
    /// Its name in the file that it was imported from. Empty if it was drawn.
    name: String,
    /// The rule set that numbers its things.
    rules: RuleSet,
    /// What the scenario has that no WAD can hold.
    #[tsify(type = "string[]")]
    notes: Vec<&'static str>,
}

#[wasm_bindgen]
pub struct Editor {
    session: SharedSession,
    history: History,
    preview: Preview,
}

#[wasm_bindgen]
impl Editor {
    #[wasm_bindgen(constructor)]
    pub fn new(simulation: &Simulation) -> Self {
        Self { session: simulation.session.clone(), history: History::default(), preview: Preview::default() }
    }

    /// Opens an imported map, given as JSON in UTF-8. On an error the open scenario is untouched.
    pub fn open_map(
        &self,
        map: &[u8],
        rules: Ts<RuleSet>,
        title: String,
        patch: Vec<String>,
        settings: Option<Ts<Settings>>,
    ) -> JsResult<()> {
        // The allocator grows memory 64 kB at a time, and each step is slow in V8, so it is grown once.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(
            (MEMORY_PER_BYTE * map.len()).min(MOST_RESERVED),
        )));
        let mut scenario = Scenario::new(serde_json::from_slice(map)?, from_js(rules)?);
        (scenario.patch, scenario.settings.damage) = (patch, true);
        scenario.settings = option_from_js(settings)?.unwrap_or(scenario.settings);
        self.session.open(import::imported(scenario, title))
    }

    /// Opens a map of a demo, given as a scenario's JSON. On an error the open scenario is untouched.
    pub fn open_demo(&self, scenario: &str, title: String) -> JsResult<()> {
        self.session.open(import::imported(Scenario::read(scenario)?, title))
    }

    /// Returns what its characters became, in words.
    pub fn open_grid_text(&self, text: &str) -> JsResult<String> {
        let (map, grid) = noisebox_acoustics::from_text(text)?;
        self.session.open(import::scenario_of_text_grid(map, grid))?;
        Ok(import::describe_text_grid(text, &self.session.scenario()))
    }

    /// Opens a tile level, given as JSON. Returns what the user should know about it.
    pub fn open_tiles(&self, tiles: &str) -> JsResult<Vec<String>> {
        let (scenario, notes) = noisebox_tiles::import(serde_json::from_str(tiles)?)?;
        self.session.open(scenario)?;
        Ok(notes)
    }

    /// Nothing unless the scenario was made from a tile level.
    pub fn legend(&self) -> JsResult<Option<Ts<LegendView>>> {
        option_to_js(tile_level::legend(&self.session.scenario()).as_ref())
    }

    /// What the import had to guess, in sentences.
    pub fn guesses(&self) -> Vec<String> {
        self.session.scenario().tiles.as_deref().map(noisebox_tiles::summary).unwrap_or_default()
    }

    /// The column and the row of each tile that has an entry of the legend.
    pub fn legend_places(&self, entry: u32) -> Vec<i32> {
        self.session
            .scenario()
            .tiles
            .iter()
            .flat_map(|tiles| noisebox_tiles::places_of(tiles, entry))
            .flatten()
            .collect()
    }

    /// Applies edits as one undo step, and starts the world again. On an error nothing changes.
    pub fn edit(&mut self, edits: Vec<Ts<Edit>>) -> JsResult<Ts<Outcome>> {
        let edits = edits.into_iter().map(from_js).collect::<JsResult<_>>()?;
        to_js(&undoable::edit(&mut self.session.get_mut(), &mut self.history, edits)?)
    }

    /// Shows edits at a time without making them. Nothing else may change the scenario until `end_preview`.
    pub fn preview(&mut self, edits: Vec<Ts<Edit>>, seconds: f64) -> JsResult<()> {
        let edits = edits.into_iter().map(from_js).collect::<JsResult<_>>()?;
        Ok(self.preview.show(&mut self.session.get_mut(), edits, time(seconds))?)
    }

    /// Returns whether there was one.
    pub fn end_preview(&mut self) -> bool {
        self.preview.end(&mut self.session.get_mut())
    }

    /// Starts a comparison with the map and the grid as they are now.
    pub fn keep_for_comparison(&self) -> JsResult<()> {
        let variant = Variant::keeping(&self.session.scenario());
        Ok(self.session.get_mut().compare(Some(variant))?)
    }

    pub fn has_changed_since_opening(&self) -> bool {
        self.history.as_opened().is_some()
    }

    /// Starts a comparison with the map and the grid as they were opened.
    pub fn compare_with_opened(&self) -> JsResult<()> {
        let variant = self.history.as_opened().map(|opened| Variant::keeping(opened));
        Ok(self.session.get_mut().compare(variant)?)
    }

    /// As the simulation's, but as an undo step that gives back the loop that it stopped.
    pub fn act(
        &mut self,
        action: Ts<Action>,
        seconds: Option<f64>,
        stopped_loop: Option<f64>,
    ) -> JsResult<()> {
        let [at, stopped_loop] = [seconds, stopped_loop].map(|seconds| time(seconds.unwrap_or(0.0)));
        let cue = Cue { time: at, action: from_js(action)? };
        Ok(undoable::act(&mut self.session.get_mut(), &mut self.history, cue, stopped_loop)?)
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Returns the seconds of the loop that the undone action stopped, or 0.
    pub fn undo(&mut self) -> JsResult<f64> {
        Ok(undoable::undo(&mut self.session.get_mut(), &mut self.history)?.seconds())
    }

    pub fn redo(&mut self) -> JsResult<f64> {
        Ok(undoable::redo(&mut self.session.get_mut(), &mut self.history)?.seconds())
    }

    /// The steps of undo and redo as text, to be stored beside the scenario as it is now.
    pub fn history(&self) -> String {
        self.history.to_json(&self.session.scenario())
    }

    pub fn restore_history(&mut self, text: &str) -> JsResult<()> {
        self.history = History::from_json(text)?;
        Ok(())
    }

    pub fn clear_history(&mut self) {
        self.history = History::default();
    }

    /// The selection as text for the clipboard.
    pub fn copy(&self, selection: Ts<Selection>) -> JsResult<String> {
        Ok(edit::copy(&self.session.scenario(), &from_js(selection)?)?)
    }

    pub fn numbered_map(&self) -> JsResult<Ts<NumberedMap>> {
        let scenario = self.session.scenario();
        let (map, notes) = edit::for_export(&scenario);
        to_js(&NumberedMap {
            json: serde_json::to_string(&map)?,
            name: map.name,
            rules: scenario.rules,
            notes,
        })
    }

    pub fn patch(&self) -> Vec<String> {
        self.session.scenario().patch.clone()
    }

    pub fn catalogue(&self) -> JsResult<Ts<Catalogue>> {
        to_js(&catalogue(&self.session.scenario()))
    }

    pub fn footstep_tables(&self) -> JsResult<Ts<FootstepTables>> {
        to_js(&footstep_tables())
    }

    pub fn setup(&self) -> JsResult<Ts<Setup>> {
        to_js(&setup::setup(&self.session.scenario()))
    }

    pub fn cues(&self, first: usize) -> JsResult<Vec<Ts<CueView>>> {
        list_to_js(setup::cues(&self.session.scenario(), first))
    }

    pub fn materials(&self) -> JsResult<Vec<Ts<Material>>> {
        list_to_js(setup::materials(&self.session.scenario()))
    }

    /// What has no meaning under the current rule set.
    pub fn meaningless(&self) -> JsResult<Vec<Ts<Placed>>> {
        list_to_js(noisebox_analysis::meaningless(&self.session.scenario()))
    }

    /// A selection without the numbers that now name nothing.
    pub fn still_present(&self, selection: Ts<Selection>) -> JsResult<Ts<Selection>> {
        to_js(&from_js(selection)?.within(&self.session.scenario()))
    }

    /// A thing as the map has it. One that was made during play has no entry.
    pub fn thing(&self, id: usize) -> JsResult<Option<Ts<Thing>>> {
        option_to_js(self.session.scenario().map.things.get(id))
    }

    pub fn line(&self, id: usize) -> JsResult<Option<Ts<Line>>> {
        option_to_js(self.session.scenario().map.lines.get(id))
    }

    pub fn sector(&self, id: usize) -> JsResult<Option<Ts<Sector>>> {
        option_to_js(self.session.scenario().map.sectors.get(id))
    }

    pub fn paint(&self, id: usize) -> JsResult<Option<Ts<Paint>>> {
        option_to_js(self.session.scenario().grid.paint.get(id))
    }

    pub fn vertex(&self, id: usize) -> JsResult<Option<Ts<Place>>> {
        let at = self.preview.real(&self.session.get()).map.vertices.get(id).map(|vertex| vertex.to_f64());
        option_to_js(at.map(|[x, y]| Place(x, y)).as_ref())
    }

    pub fn kind_name(&self, thing: u32) -> Option<String> {
        picking::kind_name(&self.session.world(0), ThingId(thing))
    }

    pub fn sector_at(&self, at: Ts<Place>) -> JsResult<Option<u32>> {
        let world = self.session.world(0);
        Ok(world.space().sector_containing(world.map(), point(at)?).map(|sector| sector.0))
    }

    pub fn line_near(&self, at: Ts<Place>, reach: f64) -> JsResult<Option<u32>> {
        let world = self.session.world(0);
        Ok(world.space().nearest_line(world.map(), point(at)?, length(reach)).map(|line| line.0))
    }

    pub fn vertex_near(&self, at: Ts<Place>, reach: f64) -> JsResult<Option<u32>> {
        let real = self.preview.real(&self.session.get());
        Ok(picking::vertex_near(&real.map, point(at)?, length(reach)).map(|vertex| vertex.0))
    }

    pub fn free_standing_wall(&self, line: u32) -> Option<Vec<u32>> {
        let faces = picking::free_standing_wall(&self.session.world(0), LineId(line))?;
        Some(faces.into_iter().map(|face| face.0).collect())
    }

    pub fn deep_water(&self, sector: u32) -> Option<f64> {
        picking::deep_water(&self.session.world(0), SectorId(sector)).map(|depth| depth.to_f64())
    }

    /// The far faces of a sector's thin walls, where they are of another material.
    pub fn far_faces(&self, sector: u32) -> Vec<u32> {
        edit::far_faces(&self.session.world(0), SectorId(sector)).into_iter().map(|line| line.0).collect()
    }

    /// What a trigger line drawn here would be.
    pub fn plan_trigger(&self, request: Ts<TriggerRequest>, at: Ts<Place>) -> JsResult<Ts<TriggerPlan>> {
        to_js(&edit::plan_trigger(&self.session.scenario(), from_js(request)?, point(at)?))
    }

    /// The name of the first of these things whose start is already over.
    pub fn missed_start(&self, things: Vec<u32>) -> Option<String> {
        let things: Vec<_> = things.into_iter().map(ThingId).collect();
        clock::missed_start(&self.session.world(0), &things).map(String::from)
    }

    pub fn synopsis(&self) -> String {
        synopsis::synopsis(&self.session.scenario())
    }

    /// Empty for an arrow that is beyond any map.
    pub fn describe_carrier(&self, arrow: Ts<Arrow>) -> String {
        from_js(arrow)
            .map(|arrow| edit::describe_carrier(self.session.scenario().rules_in_force(), &arrow))
            .unwrap_or_default()
    }
}
