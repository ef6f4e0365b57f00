//! `hear`: what each listener gets of one noise on the sound grid.

use noisebox_analysis::explain::{Explainer, Heard};
use noisebox_map::Point;
use noisebox_world::World;
use serde_json::json;

use crate::arguments::Source;
use crate::output::{Outcome, Output, refuse};

pub fn hear(out: &mut Output, source: &Source, at: Point, volume: u8) -> Outcome {
    let mut scenario = source.scenario(out)?;
    scenario.script.clear();
    let world = World::new(scenario.into())?;
    let mut explainer = Explainer::new(world.scenario().clone());
    explainer.be_patient(&world);
    let [x, y] = at.to_f64();
    let Some(field) = explainer.peak_field(&world, at, volume) else {
        return refuse(format!(
            "{x},{y} is outside the map, or has no open square of the grid within its reach"
        ));
    };
    if out.wants_json {
        let mut answer = json!({ "listeners": field.listeners });
        if field.is_cut_short {
            answer["cut_short"] = json!(true);
        }
        return out.json(&answer);
    }
    writeln!(out, "A noise of volume {volume} at {x},{y}:")?;
    if field.listeners.is_empty() {
        writeln!(
            out,
            "Nothing listens to the grid. Creatures and things with a body do, and monsters if \"wake_by\" is \"grid\"."
        )?;
    }
    for Heard { thing, level, needs, seconds, from, .. } in field.listeners {
        let kind = world.level().thing(thing).map_or("thing", |actor| world.level().type_of(actor).label);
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
