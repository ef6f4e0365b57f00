//! The runner's tables: weapons, sample families, and the pairs that a hop can play.

use noisebox_footsteps::{Family, HopPair, Sound, Surface, Weapon};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::Core;
use crate::about::Choice;
use crate::crossing::to_js;

#[derive(Serialize, Tsify)]
struct FootstepTables {
    weapons: Vec<Choice>,
    families: Vec<FamilyView>,
    pairs: Vec<PairView>,
    jump_volume: f32,
}

#[derive(Serialize, Tsify)]
struct FamilyView {
    #[tsify(type = "string")]
    name: &'static str,
    variants: u8,
    step_volume: f32,
    /// The first surface that sounds like this. Ladders and wading have none.
    #[tsify(type = "string | undefined")]
    surface: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
struct PairView {
    landing: u8,
    jump: u8,
    #[tsify(type = "\"left\" | \"right\"")]
    landing_foot: &'static str,
}

#[wasm_bindgen]
impl Core {
    #[wasm_bindgen(unchecked_return_type = "FootstepTables")]
    pub fn footstep_tables(&self) -> Result<JsValue, JsError> {
        let weapon =
            |weapon: &Weapon| Choice::new(weapon.name, format!("{} ({})", weapon.name, weapon.max_speed));
        let family = |&family: &Family| FamilyView {
            name: family.name(),
            variants: family.variants(),
            step_volume: family.step_volume(),
            surface: Surface::ALL
                .iter()
                .find(|surface| surface.family() == family)
                .map(|surface| surface.name()),
        };
        let pair = |pair: HopPair| PairView {
            landing: pair.landing,
            jump: pair.jump,
            landing_foot: pair.landing_foot.name(),
        };
        to_js(&FootstepTables {
            weapons: Weapon::ALL.iter().map(weapon).collect(),
            families: Family::ALL.iter().map(family).collect(),
            pairs: HopPair::all().map(pair).into(),
            jump_volume: Sound::JUMP_VOLUME,
        })
    }
}
