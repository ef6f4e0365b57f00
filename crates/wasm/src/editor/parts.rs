//! The scenario's parts, by number and by place.

use noisebox_analysis::Selection;
use noisebox_editor::edit;
use noisebox_map::{Bounds, Fixed, Point, SectorId, ThingKind, Time};
use noisebox_rules::deep_water_line;
use noisebox_scenario::{GridSettings, Settings};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::crossing::{from_js, to_js};

/// The scenario's settings, defaults and all.
#[derive(Serialize, Tsify)]
struct Setup {
    seed: u32,
    #[serde(serialize_with = "Settings::spell_out")]
    #[tsify(type = "Required<Settings>")]
    settings: Settings,
    /// Without its paint.
    #[serde(serialize_with = "GridSettings::spell_out")]
    #[tsify(type = "Required<GridSettings>")]
    grid: GridSettings,
    /// The length of the script.
    cues: usize,
    /// When its first action is.
    first_cue: Option<Time>,
}

/// The nearest place that a map can have: the pointer may be far outside.
pub fn point(at: &[f64]) -> Point {
    Point::from([0, 1].map(|axis| length(at.get(axis).copied().unwrap_or_default())))
}

fn length(units: f64) -> Fixed {
    Fixed::from_f64(units.clamp(-32768.0, 32767.0)).unwrap_or_default()
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "Setup")]
    pub fn setup(&self) -> Result<JsValue, JsError> {
        let scenario = self.session.scenario();
        let grid = GridSettings { paint: Vec::new(), ..scenario.grid.clone() };
        to_js(&Setup {
            seed: scenario.seed,
            settings: scenario.settings.clone(),
            grid,
            cues: scenario.script.len(),
            first_cue: scenario.script.first().map(|cue| cue.time),
        })
    }

    /// A thing as the map has it. One that was made during play has no entry.
    #[wasm_bindgen(unchecked_return_type = "Thing | undefined")]
    pub fn thing(&self, id: usize) -> Result<JsValue, JsError> {
        to_js(&self.world(0).map().things.get(id))
    }

    /// The name of a map thing's kind, even if the map gives it by number.
    pub fn kind_name(&self, id: usize) -> Option<String> {
        let kind: &ThingKind = &self.world(0).map().things.get(id)?.kind;
        Some(
            self.world(0)
                .level()
                .rules()
                .kind(kind)
                .map_or_else(|| kind.to_string(), |kind| kind.name.into()),
        )
    }

    #[wasm_bindgen(unchecked_return_type = "Line | undefined")]
    pub fn line(&self, id: usize) -> Result<JsValue, JsError> {
        to_js(&self.world(0).map().lines.get(id))
    }

    #[wasm_bindgen(unchecked_return_type = "Sector | undefined")]
    pub fn sector(&self, id: usize) -> Result<JsValue, JsError> {
        to_js(&self.world(0).map().sectors.get(id))
    }

    #[wasm_bindgen(unchecked_return_type = "Point | undefined")]
    pub fn vertex(&self, id: usize) -> Result<JsValue, JsError> {
        to_js(&self.world(0).map().vertices.get(id))
    }

    #[wasm_bindgen(unchecked_return_type = "Paint | undefined")]
    pub fn paint(&self, index: usize) -> Result<JsValue, JsError> {
        to_js(&self.session.scenario().grid.paint.get(index))
    }

    pub fn sector_at(&self, #[wasm_bindgen(unchecked_param_type = "Point")] at: &[f64]) -> Option<u32> {
        let world = self.world(0);
        world.space().sector_containing(world.map(), point(at)).map(|sector| sector.0)
    }

    pub fn line_near(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] at: &[f64],
        reach: f64,
    ) -> Option<u32> {
        let world = self.world(0);
        world.space().nearest_line(world.map(), point(at), length(reach)).map(|line| line.0)
    }

    pub fn vertex_near(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] at: &[f64],
        reach: f64,
    ) -> Option<u32> {
        let (world, at) = (self.world(0), point(at));
        let map = world.map();
        let lines = world.space().blocks().lines_near(Bounds::around(at, length(reach)));
        lines
            .flat_map(|line| [map[line].from, map[line].to])
            .map(|vertex| (at.distance_to_segment([map[vertex]; 2]), vertex.0))
            .filter(|&(distance, _)| distance <= reach)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, vertex)| vertex)
    }

    /// How deep Boom's water starts in a sector. Undefined in a game that has none.
    pub fn deep_water(&self, sector: usize) -> Option<f64> {
        let (map, rules) = (self.world(0).map(), self.world(0).level().rules());
        let floor = map.sectors.get(sector).filter(|_| rules.has_control_lines())?.floor;
        let line = deep_water_line(map, rules, SectorId::new(sector));
        Some(line.map_or(0.0, |line| (map[map[line].front].floor - floor).to_f64()))
    }

    /// The far faces of a sector's thin walls, where they are of another material.
    pub fn far_faces(&self, sector: usize) -> Vec<u32> {
        let faces = edit::far_faces(self.world(0), SectorId::new(sector));
        faces.into_iter().map(|line| line.0).collect()
    }

    /// The door or lift that a trigger line drawn here would work.
    pub fn nearest_mover(&self, #[wasm_bindgen(unchecked_param_type = "Point")] at: &[f64]) -> Option<u32> {
        let world = self.world(0);
        edit::nearest_mover(world.map(), world.level().rules(), point(at)).map(|(sector, _)| sector.0)
    }

    pub fn describe_carrier(&self, #[wasm_bindgen(unchecked_param_type = "Arrow")] arrow: JsValue) -> String {
        from_js(&arrow)
            .map(|arrow| edit::describe_carrier(self.session.scenario().rules, &arrow))
            .unwrap_or_default()
    }

    /// A selection without the numbers that now name nothing.
    #[wasm_bindgen(unchecked_return_type = "Selection")]
    pub fn still_present(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Selection")] selection: JsValue,
    ) -> Result<JsValue, JsError> {
        to_js(&from_js::<Selection>(&selection)?.within(self.session.scenario()))
    }

    /// What has no meaning under the current rule set.
    #[wasm_bindgen(unchecked_return_type = "[string, Selection][]")]
    pub fn meaningless(&self) -> Result<JsValue, JsError> {
        let scenario = self.session.scenario();
        let on_map =
            noisebox_rules::without_meaning(&scenario.map, scenario.rules).into_iter().map(|notice| {
                let noisebox_rules::Notice { message, things, lines, sectors, .. } = notice;
                (message, Selection { things, lines, sectors, ..Selection::default() })
            });
        let in_script = scenario.foreign_names().into_iter().map(|message| (message, Selection::default()));
        to_js(&on_map.chain(in_script).collect::<Vec<_>>())
    }

    /// The script from one action on: each one's time, and what it is in words.
    #[wasm_bindgen(unchecked_return_type = "[number, string][]")]
    pub fn cues(&self, first: usize) -> Result<JsValue, JsError> {
        let cues = self.session.scenario().script.iter().skip(first);
        to_js(&cues.map(|cue| (cue.time, cue.action.describe())).collect::<Vec<_>>())
    }
}
