//! The runner's tables: weapons, sample families, and the pairs that a hop can play.

use noisebox_footsteps::{Family, HopPair, Sound, Surface, Weapon};
use noisebox_view::Choice;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct FootstepTables {
    pub weapons: Vec<Choice>,
    pub families: Vec<FamilyView>,
    pub pairs: Vec<PairView>,
    pub jump_volume: f32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct FamilyView {
    #[cfg_attr(feature = "ts", tsify(type = "string"))]
    pub name: &'static str,
    pub variants: u8,
    pub step_volume: f32,
    /// The first surface that sounds like this. Ladders and wading have none.
    #[cfg_attr(feature = "ts", tsify(type = "string | undefined"))]
    pub surface: Option<&'static str>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct PairView {
    pub landing: u8,
    pub jump: u8,
    #[cfg_attr(feature = "ts", tsify(type = "\"left\" | \"right\""))]
    pub landing_foot: &'static str,
}

pub fn footstep_tables() -> FootstepTables {
    let weapon =
        |weapon: &Weapon| Choice::new(weapon.name, format!("{} ({})", weapon.name, weapon.max_speed));
    let family = |&family: &Family| FamilyView {
        name: family.name(),
        variants: family.variants(),
        step_volume: family.step_volume(),
        surface: Surface::ALL.iter().find(|surface| surface.family() == family).map(|surface| surface.name()),
    };
    let pair = |pair: HopPair| PairView {
        landing: pair.landing,
        jump: pair.jump,
        landing_foot: pair.landing_foot.name(),
    };
    FootstepTables {
        weapons: Weapon::ALL.iter().map(weapon).collect(),
        families: Family::ALL.iter().map(family).collect(),
        pairs: HopPair::all().map(pair).into(),
        jump_volume: Sound::JUMP_VOLUME,
    }
}
