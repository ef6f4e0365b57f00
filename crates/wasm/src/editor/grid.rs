//! Looking into the grid: the probe, the side cut, its materials and the text notation.

use noisebox_acoustics::Acoustics;
use noisebox_map::Time;
use noisebox_scenario::Layer;
use noisebox_world::{RuleSet, Scenario};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::parts::point;
use crate::Core;
use crate::crossing::to_js;
use crate::events::EventView;
use crate::sound::window;

/// One square now.
#[derive(Serialize, Tsify)]
struct Reading {
    column: i32,
    row: i32,
    z_level: i32,
    solid: bool,
    level: f64,
    /// Loudest first.
    parts: Vec<ReadingPart>,
}

#[derive(Serialize, Tsify)]
struct ReadingPart {
    /// The event that made the sound, if it is still kept.
    event: Option<EventView>,
    /// How many echoes; 0 for the direct sound.
    echoes: u32,
    level: f64,
}

#[derive(Serialize, Tsify)]
struct Material {
    name: String,
    reflection: u8,
    transmission: u8,
    dampening: u8,
}

#[wasm_bindgen]
impl Core {
    /// The square at a place: on a z-level, or else the loudest of its column.
    #[wasm_bindgen(unchecked_return_type = "Reading | undefined")]
    pub fn probe(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Point")] at: &[f64],
        level: Option<i32>,
    ) -> Result<JsValue, JsError> {
        let reading = self.world(0).acoustics().probe(point(at), level).map(|probe| {
            let part = |part: &noisebox_acoustics::ProbePart| ReadingPart {
                event: self.timeline(0).events().get(part.tag).map(EventView::from),
                echoes: if part.echo { part.count } else { 0 },
                level: part.level,
            };
            let noisebox_acoustics::Probe { column, row, z_level, solid, level, .. } = probe;
            Reading { column, row, z_level, solid, level, parts: probe.parts.iter().map(part).collect() }
        });
        to_js(&reading)
    }

    /// The squares along the window's first row, from the lowest z-level up: each one's level, or -1 if solid.
    pub fn side_cut(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Squares")] squares: &[i32],
        so_far: bool,
    ) -> Vec<i8> {
        let mut levels = Vec::new();
        self.world(0).acoustics().cut(so_far, window(squares), &mut levels);
        levels.into_iter().map(|level| if level == Acoustics::SOLID { -1 } else { level as i8 }).collect()
    }

    /// The built-in materials, then the scenario's own.
    #[wasm_bindgen(unchecked_return_type = "Material[]")]
    pub fn materials(&self) -> Result<JsValue, JsError> {
        let all = self.session.scenario().grid.all_materials().into_iter();
        let spelt_out = all.map(|material| Material {
            name: material.name,
            reflection: material.reflection,
            transmission: material.transmission,
            dampening: material.dampening,
        });
        to_js(&spelt_out.collect::<Vec<_>>())
    }

    /// A window of the grid now in the text notation, on one z-level or on all.
    pub fn grid_text(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Squares")] squares: &[i32],
        level: Option<i32>,
    ) -> String {
        self.world(0).acoustics().text(level, window(squares))
    }

    /// Opens the text notation as a scenario. On an error the open one is untouched.
    pub fn open_grid_text(&mut self, text: &str) -> Result<(), JsError> {
        let (map, grid) = noisebox_acoustics::from_text(text)?;
        let mut scenario = Scenario::new(map, RuleSet::default());
        (scenario.title, scenario.grid) = ("Text grid".into(), grid);
        scenario.grid.steps_per_second = 2;
        scenario.view.layers = vec![Layer::Sound];
        scenario.view.repeat = Time(11 * Time::SECOND.0);
        self.replace(scenario)
    }
}
