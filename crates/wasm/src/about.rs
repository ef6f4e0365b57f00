//! What changes only when the scenario does: its words, its grid, and what there is to fire.

use noisebox_map::{Fixed, Point, Time};
use noisebox_scenario::{Label, Paint, View};
use noisebox_world::RuleSet;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::crossing::to_js;

#[derive(Serialize, Tsify)]
struct About {
    title: String,
    caption: String,
    rules: RuleSet,
    /// One title for each pane.
    panes: Vec<String>,
    #[serde(serialize_with = "View::spell_out")]
    #[tsify(type = "View & Required<Pick<View, \"layers\" | \"coverage\" | \"repeat\">>")]
    view: View,
    labels: Vec<Label>,
    grid: GridLayout,
    patches: Vec<Patch>,
    /// The time of the script's last action.
    script_end: Time,
    has_runner: bool,
}

/// Where the squares lie. Z-level n starts n squares above height 0.
#[derive(Serialize, Tsify)]
struct GridLayout {
    origin: [i32; 2],
    square: i32,
    columns: i32,
    rows: i32,
    /// The lowest and the highest.
    levels: [i32; 2],
    /// The seconds between steps.
    step: f64,
}

/// A block of paint, as it is drawn.
#[derive(Serialize, Tsify)]
struct Patch {
    corners: [Point; 2],
    /// The lowest and highest z-level that it covers.
    levels: [i32; 2],
    whole_height: bool,
    dampening: u8,
    amplification: u16,
    solid: bool,
}

/// One entry of a picker.
#[derive(Serialize, Tsify)]
pub struct Choice {
    pub name: String,
    pub label: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[tsify(type = "string")]
    pub group: Option<&'static str>,
}

impl Choice {
    pub fn new(name: impl Into<String>, label: impl Into<String>) -> Self {
        Self { name: name.into(), label: label.into(), group: None }
    }
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "About")]
    pub fn about(&self) -> Result<JsValue, JsError> {
        let (world, scenario) = (self.session.world(), self.session.scenario());
        let frame = world.acoustics().frame();
        let levels = [frame.lowest, frame.highest];
        let patch = |paint: &Paint| {
            // It holds the squares whose centres are in it.
            let half = Fixed::units(frame.square) >> 1;
            let low = paint.bottom.map_or(levels[0], |bottom| frame.level_at(bottom + half - Fixed(1)));
            let high = paint.top.map_or(levels[1], |top| frame.level_at(top - half - Fixed(1))).max(low);
            Patch {
                corners: [paint.from, paint.to],
                levels: [low, high],
                whole_height: low <= levels[0] && high >= levels[1],
                dampening: paint.dampening,
                amplification: paint.amplification,
                solid: !paint.solid.is_empty(),
            }
        };
        let variant = self.session.variant().cloned();
        let titles = variant.clone().unwrap_or_default();
        to_js(&About {
            title: scenario.title.clone(),
            caption: scenario.caption.clone(),
            rules: scenario.rules,
            panes: self.session.panes().iter().map(|pane| titles.title(pane.world().scenario())).collect(),
            view: View { compare: variant, ..scenario.view.clone() },
            labels: scenario.labels.clone(),
            grid: GridLayout {
                origin: frame.origin,
                square: frame.square,
                columns: frame.columns,
                rows: frame.rows,
                levels,
                step: scenario.grid.step_time().seconds(),
            },
            patches: scenario.grid.paint.iter().map(patch).collect(),
            script_end: scenario.script.last().map_or(Time::ZERO, |cue| cue.time),
            has_runner: !world.runners().is_empty(),
        })
    }

    #[wasm_bindgen(unchecked_return_type = "Choice[]")]
    pub fn weapons(&self) -> Result<JsValue, JsError> {
        let weapons = self.session.scenario().rules.rules().weapons().iter();
        let label = |label: &str, alerts| if alerts { label.to_owned() } else { format!("{label} (silent)") };
        to_js(
            &weapons
                .map(|weapon| Choice::new(weapon.name, label(weapon.label, weapon.alerts)))
                .collect::<Vec<_>>(),
        )
    }

    #[wasm_bindgen(unchecked_return_type = "Choice[]")]
    pub fn missiles(&self) -> Result<JsValue, JsError> {
        let missiles = self.session.scenario().rules.rules().missiles();
        to_js(&missiles.map(|kind| Choice::new(kind.name, kind.label)).collect::<Vec<_>>())
    }
}
