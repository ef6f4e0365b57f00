//! What a character, a name or a set of properties most likely means.

use std::collections::BTreeMap;

use noisebox_scenario::{Basis, Meaning};

pub type Guess = (Meaning, Basis);

/// Names in lower case, with their values as text.
pub type Properties = BTreeMap<String, String>;

pub const FLOOR: Meaning = Meaning::Floor { step_volume: None };
const QUIET_STEP: u8 = 4;
const LOUD_STEP: u8 = 12;
const DAMPENER: Meaning = Meaning::Dampener { percent: 50 };

pub fn wall(material: &str) -> Meaning {
    Meaning::Wall { material: material.into() }
}

fn door(material: &str) -> Meaning {
    Meaning::Door { material: material.into() }
}

/// By roguelike habit. A space and the digits depend on the rest of the map.
pub fn of_character(character: char) -> Guess {
    match character {
        '#' | '█' | '▓' | '─'..='╿' => (wall("stone"), Basis::Habit),
        '.' | '·' | '\'' | '/' | '<' | '>' => (FLOOR, Basis::Habit),
        '+' => (door("wood"), Basis::Habit),
        '@' => (Meaning::Player, Basis::Habit),
        'g' | 'G' => (Meaning::Guard, Basis::Habit),
        '|' | '-' | 'X' | 'x' | 'W' => (wall("stone"), Basis::Unsure),
        '=' => (wall("glass"), Basis::Unsure),
        'D' => (door("wood"), Basis::Unsure),
        'P' => (Meaning::Player, Basis::Unsure),
        '"' | '░' => (DAMPENER, Basis::Unsure),
        _ if character.is_alphabetic() => (Meaning::Guard, Basis::Unsure),
        _ => (FLOOR, Basis::Unsure),
    }
}

/// The words of a name such as `WoodenDoors_2`, in lower case.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_small) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((after_small && letter.is_uppercase()).then_some(' '));
        spaced.extend(letter.to_lowercase());
        after_small = letter.is_lowercase();
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).map(String::from).collect()
}

/// Whether a name has one of some words, in the singular or the plural.
fn has(name: &[String], wanted: &str) -> bool {
    name.iter()
        .any(|word| wanted.split(' ').any(|wanted| word == wanted || word.strip_suffix('s') == Some(wanted)))
}

fn material(name: &[String]) -> Option<&'static str> {
    let materials = [
        ("glass", "glass window"),
        ("wood", "wood wooden plank timber crate fence"),
        ("metal", "metal steel iron"),
        ("brick", "brick"),
        ("curtain", "curtain cloth paper"),
        ("padding", "padding padded soundproof"),
        ("stone", "stone concrete"),
        ("rock", "rock"),
    ];
    materials.into_iter().find(|(_, words)| has(name, words)).map(|(material, _)| material)
}

/// From the name of a layer, a class or an object.
pub fn of_name(name: &str) -> Option<Meaning> {
    let name = &words(name)[..];
    let is = |wanted| has(name, wanted);
    Some(if is("path route waypoint patrol decor decoration detail shadow light overlay") && !is("floor") {
        Meaning::Nothing
    } else if is("guard enemy enemies monster npc sentry sentries listener") {
        Meaning::Guard
    } else if is("player hero spawn start") {
        Meaning::Player
    } else if is("door doorway gate hatch") {
        door(material(name).unwrap_or("wood"))
    } else if is("dampener damper muffler bush bushes foliage hedge") {
        DAMPENER
    } else if is("sound noise emitter speaker radio alarm machine") {
        Meaning::Sound { name: "machine".into() }
    } else if is("wall collision collider solid obstacle block blocker blocking pillar window curtain fence")
    {
        wall(material(name).unwrap_or("stone"))
    } else if is("carpet rug moss") {
        Meaning::Floor { step_volume: Some(QUIET_STEP) }
    } else if is("gravel puddle grate grating") {
        Meaning::Floor { step_volume: Some(LOUD_STEP) }
    } else if is("floor ground background terrain grass walkable") {
        FLOOR
    } else {
        return None;
    })
}

/// A property's number, brought into a range.
pub fn number(properties: &Properties, name: &str, most: u8) -> Option<u8> {
    Some(libm::round(properties.get(name)?.parse::<f64>().ok()?).clamp(0.0, most.into()) as u8)
}

/// From custom properties, and then from the first of some names that means something.
pub fn of(properties: &Properties, names: &[&str]) -> Option<Guess> {
    let flag = |names: &str, value: &str| {
        names.split(' ').any(|name| properties.get(name).is_some_and(|found| found == value))
    };
    let named = names.iter().find_map(|name| of_name(name));
    let stated = properties.get("material").map(|name| material(&words(name)));
    // A material that noisebox does not have is no ground for certainty.
    let basis = if stated == Some(None) { Basis::Unsure } else { Basis::Property };
    let made_of = stated.flatten().or_else(|| names.iter().find_map(|name| material(&words(name))));
    let is_solid = flag("solid collides collision collidable wall blocked blocking blocks", "true")
        || flag("walkable passable", "false");
    let meaning = match &named {
        Some(Meaning::Guard | Meaning::Player) => return named.map(|meaning| (meaning, Basis::Name)),
        Some(Meaning::Door { .. }) if stated.is_some() || is_solid => door(made_of.unwrap_or("wood")),
        _ if flag("door", "true") => door(made_of.unwrap_or("wood")),
        Some(Meaning::Wall { .. }) if stated.is_some() => wall(made_of.unwrap_or("stone")),
        _ if is_solid => wall(made_of.unwrap_or("stone")),
        _ => {
            let sound = properties.get("sound").filter(|name| !name.is_empty() && name.len() <= 100);
            let stated = (number(properties, "dampening", 100).map(|percent| Meaning::Dampener { percent }))
                .or(number(properties, "step_volume", 20)
                    .map(|volume| Meaning::Floor { step_volume: Some(volume) }))
                .or(sound.map(|name| Meaning::Sound { name: name.to_ascii_lowercase() }))
                .or(flag("walkable passable", "true").then_some(FLOOR));
            return stated
                .map(|meaning| (meaning, Basis::Property))
                .or(named.map(|meaning| (meaning, Basis::Name)));
        }
    };
    Some((meaning, basis))
}
