//! A scenario's settings, script and materials, spelt out for the editor's fields.

use noisebox_map::{Point, Time};
use noisebox_scenario::{Action, GridSettings, Scenario, Settings};
use serde::Serialize;

/// The scenario's settings, including defaults.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Setup {
    pub seed: u32,
    #[serde(serialize_with = "Settings::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<Settings>"))]
    pub settings: Settings,
    /// Without its paint.
    #[serde(serialize_with = "GridSettings::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<GridSettings>"))]
    pub grid: GridSettings,
    /// The length of the script.
    pub cues: usize,
    /// Where a link should open, so that something is about to happen.
    pub opening_time: Time,
}

/// An action of the script, in words.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct CueView {
    pub time: Time,
    pub text: String,
    /// Whether it is a shot, which can be aimed again.
    pub is_shot: bool,
    /// Where the shot leaves from, if that is not wherever the player stands.
    pub from: Option<Point>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Material {
    pub name: String,
    pub reflection: u8,
    pub transmission: u8,
    pub dampening: u8,
}

pub fn setup(scenario: &Scenario) -> Setup {
    Setup {
        seed: scenario.seed,
        settings: scenario.settings.clone(),
        grid: GridSettings { paint: Vec::new(), ..scenario.grid.clone() },
        cues: scenario.script.len(),
        opening_time: crate::clock::opening_time(scenario),
    }
}

/// The script from one action on.
pub fn cues(scenario: &Scenario, first: usize) -> Vec<CueView> {
    scenario
        .script
        .iter()
        .skip(first)
        .map(|cue| {
            let shot = match &cue.action {
                Action::Fire(fire) => Some(fire.from),
                Action::Launch(launch) => Some(Some(launch.from)),
                _ => None,
            };
            CueView {
                time: cue.time,
                text: cue.action.describe(),
                is_shot: shot.is_some(),
                from: shot.flatten(),
            }
        })
        .collect()
}

/// The built-in materials, then the scenario's own.
pub fn materials(scenario: &Scenario) -> Vec<Material> {
    let all = scenario.grid.all_materials().into_iter().map(|material| Material {
        name: material.name,
        reflection: material.reflection,
        transmission: material.transmission,
        dampening: material.dampening,
    });
    all.collect()
}
