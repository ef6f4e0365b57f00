//! What there is to choose from under the current rule set.

use noisebox_footsteps::Surface;
use noisebox_map::{Activation, Body, Emission, Guard, Run, Sector, Shots};
use noisebox_rules::RuleSet;
use noisebox_rules::{
    ActorFlag, ActorType, Category, CustomWeapon, Effect, GameInfo, LineRecipe, MoverKind, Plane, Rules,
    SetOff,
};
use noisebox_scenario::Scenario;
use noisebox_scenario::{NamedSound, Paint};
use noisebox_view::Choice;
use serde::Serialize;

use crate::lack::{Lack, listed};
use crate::special_names::NamedSpecial;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Catalogue {
    pub rules: Vec<Choice>,
    pub kinds: Vec<Choice>,
    /// Named by their numbers, as are the sector types.
    pub line_types: Vec<LineType>,
    /// Whether lines have ZDoom's flags, and may have several activations.
    pub has_zdoom_flags: bool,
    pub sector_types: Vec<Choice>,
    pub carriers: Vec<Choice>,
    pub no_carriers: Option<Lack>,
    pub materials: Vec<Choice>,
    pub surfaces: Vec<Choice>,
    /// Each point on which the games differ, and this game's answer.
    #[cfg_attr(feature = "ts", tsify(type = "[string, string][]"))]
    pub differences: Vec<(&'static str, String)>,
    pub defaults: Defaults,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct LineType {
    pub choice: Choice,
    /// Who sets it off, in words. Empty where the type does not say.
    pub answers: String,
    /// The labels of a Hexen special's arguments. One that it does not use is empty.
    pub arguments: Option<Vec<String>>,
    /// Such a special is at work from the start, and needs no activation.
    pub is_control: bool,
}

/// The values that files leave out.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct Defaults {
    #[serde(serialize_with = "Sector::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<Sector>"))]
    pub sector: Sector,
    #[serde(serialize_with = "Emission::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<Emission>"))]
    pub emits: Emission,
    #[serde(serialize_with = "Shots::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<Shots>"))]
    pub shoots: Shots,
    #[serde(serialize_with = "Body::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<Body>"))]
    pub body: Body,
    #[serde(serialize_with = "Run::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<Run>"))]
    pub runs: Run,
    #[serde(serialize_with = "Guard::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<Guard>"))]
    pub guard: Guard,
    #[serde(serialize_with = "NamedSound::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<NamedSound>"))]
    pub sound: NamedSound,
    #[serde(serialize_with = "Paint::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<Paint>"))]
    pub paint: Paint,
    #[serde(serialize_with = "CustomWeapon::spell_out")]
    #[cfg_attr(feature = "ts", tsify(type = "Required<CustomWeapon>"))]
    pub custom_weapon: CustomWeapon,
}

const GROUPS: [&str; 5] = ["Monsters", "Objects", "Players and markers", "Scenery", "Pickups"];

fn group(kind: &ActorType) -> Option<usize> {
    match kind.category {
        Category::Monster => Some(0),
        Category::Creature | Category::Runner => Some(1),
        Category::Scenery if kind.is(ActorFlag::Shootable) => Some(1),
        Category::Player | Category::Start | Category::Marker => Some(2),
        Category::Scenery => Some(3),
        Category::Pickup | Category::Key => Some(4),
        _ => None,
    }
}

fn kinds(info: &GameInfo) -> Vec<Choice> {
    let mut kinds: Vec<_> = info.kinds().iter().filter_map(|kind| Some((group(kind)?, kind))).collect();
    kinds.sort_by_key(|(group, kind)| (*group, kind.label.to_lowercase()));
    let choice = |&(group, kind): &(usize, &ActorType)| {
        let has_twin = kinds.iter().filter(|(_, other)| other.label == kind.label).count() > 1;
        let number =
            kind.number.filter(|_| has_twin).map(|number| format!(" ({number})")).unwrap_or_default();
        Choice { group: Some(GROUPS[group]), ..Choice::new(kind.name, format!("{}{number}", kind.label)) }
    };
    kinds.iter().map(choice).collect()
}

fn line_types(rules: &Rules) -> Vec<LineType> {
    let mut types = vec![LineType { choice: Choice::new("0", "Nothing"), ..LineType::default() }];
    if rules.parameterized_specials {
        let own = NamedSpecial::all().filter(|special| special.is_hexens || rules.zdoom_specials);
        types.extend(own.map(|special| parameterized_type(special, rules)));
        return types;
    }
    for (group, recipes) in [("Common", rules.common_lines()), ("All the others", rules.all_lines())] {
        for recipe in recipes {
            let label = rules.describe_line(&recipe.sample()).unwrap_or_default();
            let choice = Choice { group: Some(group), ..Choice::new(recipe.special.to_string(), label) };
            if types.iter().all(|listed| listed.choice.name != choice.name) {
                let meaning = rules.special(&recipe.sample());
                let who = SetOff::ALL
                    .into_iter()
                    .filter(|&by| meaning.is_some_and(|special| rules.sets_off(by, &special)));
                let answers = listed(&who.map(|by| by.words().to_owned()).collect::<Vec<_>>(), "or");
                types.push(LineType { choice, answers, ..LineType::default() });
            }
        }
    }
    types
}

/// Such a special's way of being set off is a field of its own.
fn parameterized_type(named: NamedSpecial, rules: &Rules) -> LineType {
    let recipe = LineRecipe {
        special: named.number,
        activation: Some(Activation::Use),
        args: named.defaults(),
        repeatable: false,
    };
    let effect = rules.special(&recipe.sample()).map(|special| special.effect);
    let (noun, verb) = effect.map(Effect::words).unwrap_or_default();
    let group = match effect {
        Some(Effect::Move(motion)) => {
            ["Doors", "Lifts", "Floors", "Ceilings and crushers", "Stairs and elevators"]
                [motion.mover as usize]
        }
        Some(Effect::Stop(MoverKind::Lift)) => "Lifts",
        Some(Effect::Donut { .. } | Effect::End(Plane::Floor)) => "Floors",
        Some(Effect::Stop(_) | Effect::End(_)) => "Ceilings and crushers",
        Some(Effect::Stairs(_) | Effect::Widen { .. }) => "Stairs and elevators",
        Some(
            Effect::Scroll { .. }
            | Effect::Wind
            | Effect::Current
            | Effect::PointForce
            | Effect::Friction
            | Effect::DeepWater,
        ) => "Carriers and water",
        _ => "Teleports, exits and others",
    };
    let label = format!("{noun}, {verb} ({} {})", named.number, named.name);
    LineType {
        choice: Choice { group: Some(group), ..Choice::new(named.number.to_string(), label) },
        answers: String::new(),
        arguments: Some(named.arguments().map(|argument| argument.0.to_owned()).collect()),
        is_control: effect.is_some_and(Effect::is_control),
    }
}

fn sector_types(rules: &Rules) -> Vec<Choice> {
    let choice = |special: i32| {
        let words = rules.describe_sector(&Sector { special, tag: 101, ..Sector::default() });
        Choice::new(special.to_string(), words.unwrap_or_else(|| "None".into()))
    };
    [0].into_iter().chain(rules.sector_types()).map(choice).collect()
}

pub fn catalogue(scenario: &Scenario) -> Catalogue {
    let rules = scenario.rules_in_force();
    let materials = scenario.grid.all_materials().into_iter();
    Catalogue {
        rules: RuleSet::ALL.map(|set| Choice::new(set.name(), set.label())).into(),
        kinds: kinds(scenario.rules.info_for(&scenario.map)),
        line_types: line_types(rules),
        has_zdoom_flags: rules.zdoom_specials,
        sector_types: sector_types(rules),
        carriers: rules
            .carrier_styles()
            .iter()
            .map(|style| Choice::new(style.name(), style.label()))
            .collect(),
        no_carriers: Lack::of_carriers(rules),
        materials: materials.map(|material| Choice::new(&material.name, &material.name)).collect(),
        surfaces: Surface::ALL.iter().map(|surface| Choice::new(surface.name(), surface.name())).collect(),
        differences: rules.facts(),
        defaults: Defaults::default(),
    }
}
