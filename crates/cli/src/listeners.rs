//! `hear` and `table`: what each listener gets of a sound on the sound grid.

use noisebox_analysis::explain::{Explainer, Heard, loudness_at};
use noisebox_map::Point;
use noisebox_scenario::Tiles;
use noisebox_world::World;
use serde_json::json;

use crate::arguments::{Place, Source};
use crate::output::{Outcome, Output, list, printable, refuse};

/// A scenario at its start, and the place of a sound in it.
struct Trial {
    world: World,
    explainer: Explainer,
    at: Point,
    /// The place as the user would write it.
    words: String,
}

impl Trial {
    fn new(out: &mut Output, source: &Source, place: &Place) -> Outcome<Self> {
        let mut scenario = source.scenario(out)?;
        scenario.script.clear();
        let has_tiles = scenario.tiles.is_some();
        if place.tile.is_some() && !has_tiles {
            return refuse("--tile needs a tile level; use --at".into());
        }
        let world = World::new(scenario.into())?;
        let mut explainer = Explainer::new(world.scenario().clone());
        explainer.be_patient(&world);
        let Some(at) =
            place.at.or(place.tile.map(Tiles::centre)).or(world.level().player().map(|player| player.at))
        else {
            return refuse("the map has no player, so say where the sound is with --at or --tile".into());
        };
        let ([x, y], [column, row]) = (at.to_f64(), Tiles::place_of(at));
        let words =
            if has_tiles && place.at.is_none() { format!("tile {column},{row}") } else { format!("{x},{y}") };
        Ok(Self { world, explainer, at, words })
    }
}

fn no_air<T>(place: &str) -> Outcome<T> {
    refuse(format!("{place} is outside the map, or has no open square of the grid within its reach"))
}

pub fn hear(out: &mut Output, source: &Source, place: &Place, sound: Option<&str>, volume: u8) -> Outcome {
    let Trial { world, mut explainer, at, words } = Trial::new(out, source, place)?;
    let named = |name: &str| loudness_at(&world, &name.to_ascii_lowercase(), at);
    let Some(loudness) = sound.map_or(Some(volume.into()), named) else {
        let names: Vec<_> = world.scenario().grid.sounds.iter().map(|sound| &sound.name).collect();
        return refuse(format!(
            "there is no sound {}; the sounds are: {}",
            sound.unwrap_or_default(),
            list(&names)
        ));
    };
    let Some(field) = explainer.peak_field(&world, at, loudness) else { return no_air(&words) };
    if out.wants_json {
        let mut answer = json!({ "listeners": field.listeners });
        if field.is_cut_short {
            answer["cut_short"] = json!(true);
        }
        return out.json(&answer);
    }
    writeln!(out, "A noise of volume {} at {words}:", loudness.volume)?;
    if field.listeners.is_empty() {
        writeln!(
            out,
            "Nothing listens to the grid. Creatures and things with a body do, and monsters if \"wake_by\" is \"grid\"."
        )?;
    }
    for Heard { thing, level, needs, seconds, from, .. } in field.listeners {
        let kind = world.level().thing(thing).map_or("thing", |actor| world.level().type_of(actor).label);
        let kind = printable(
            world.guard(thing).map(|(name, _)| name).filter(|name| !name.is_empty()).unwrap_or(kind),
        );
        let verdict = seconds.map_or("does not hear it".into(), |time| format!("hears it after {time} s"));
        let needs = needs.map_or("is deaf".into(), |needs| format!("needs {needs}"));
        let from = from.map_or_else(String::new, |degrees| format!(" from {degrees}°"));
        writeln!(out, "Thing {thing} ({kind}) {verdict}: it gets {level}{from}, and {needs}.")?;
    }
    if field.is_cut_short {
        writeln!(out, "The noise was cut short by the limit on live sound.")?;
    }
    Ok(())
}

pub fn table(out: &mut Output, source: &Source, place: &Place) -> Outcome {
    let Trial { world, mut explainer, at, words } = Trial::new(out, source, place)?;
    if world.scenario().grid.sounds.is_empty() {
        return refuse("the scenario has no named sounds".into());
    }
    let Some(table) = explainer.sound_table(&world, at) else { return no_air(&words) };
    if out.wants_json {
        return out.json(&table);
    }
    writeln!(
        out,
        "Each sound at {words}: its level at a listener less what that needs, and the delay if it is heard."
    )?;
    let margin = |heard: &Heard| match (heard.needs, heard.seconds) {
        (None, _) => "deaf".into(),
        _ if heard.level == 0.0 => "-".into(),
        (Some(needs), seconds) => {
            let delay = seconds.map_or_else(String::new, |time| format!(" in {time} s"));
            // Rounded down, so that a near miss does not show as 0.
            format!("{:+.1}{delay}", (((heard.level - needs) * 1000.0).round() / 100.0).floor() / 10.0)
        }
    };
    let rows = table.rows.iter().map(|row| (&*row.name, row.heard.iter().map(margin).collect::<Vec<_>>()));
    let width = table.rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
    for (name, cells) in [("", table.sounds.clone())].into_iter().chain(rows) {
        let cells: String = cells.iter().map(|cell| format!("  {cell:16}")).collect();
        writeln!(out, "{}", printable(format!("{name:width$}{cells}").trim_end()))?;
    }
    if table.is_cut_short {
        writeln!(out, "A sound was cut short by the limit on live sound.")?;
    }
    Ok(())
}
