//! `flood` and `why`: who hears a shot.

use noisebox_analysis::explain::Trial;
use noisebox_map::{Point, SectorId, ThingId};
use noisebox_scenario::WakeBy;
use noisebox_world::Scenario;
use serde_json::json;

use crate::arguments::{Origin, Source};
use crate::output::{Outcome, Output, list, mark_if_uncertain, printable, refuse};

/// Sets a map up, with the player at a point if there is one.
fn set_up_trial(scenario: &Scenario, at: Option<Point>, open_doors: bool) -> Outcome<Trial> {
    if scenario.map.lines.is_empty() {
        return refuse("the map has no lines, so it has no sectors to hear anything".into());
    }
    let mut trial = Trial::new(scenario, open_doors);
    if let Some(at) = at {
        if !trial.is_on_map(at) {
            let [x, y] = at.to_f64();
            return refuse(format!("{x},{y} is outside the map"));
        }
        trial.shoot_from(at);
    }
    Ok(trial)
}

pub fn flood(out: &mut Output, source: &Source, origin: &Origin, open_doors: bool) -> Outcome {
    let scenario = source.scenario(out)?;
    let trial = set_up_trial(&scenario, origin.at, open_doors)?;
    let from = origin.sector.map(SectorId).or(trial.source()).unwrap_or_default();
    if from.index() >= scenario.map.sectors.len() {
        return refuse(format!(
            "the map has no sector {from}; its last is {}",
            scenario.map.sectors.len() - 1
        ));
    }
    let flood = trial.flood(from);
    let [unblocked, after_one_block] = [1, 2].map(|mark| flood.marked(mark).collect::<Vec<_>>());
    let awake = origin.at.map(|_| trial.awake());
    let caveats = trial.flood_caveats(from);
    if out.wants_json {
        let mut answer =
            json!({ "sector": from, "unblocked": unblocked, "after_one_block": after_one_block });
        if let Some(awake) = awake {
            answer["awake"] = json!(awake);
        }
        if scenario.settings.wake_by == WakeBy::Grid {
            answer["wake_by"] = json!("grid");
        }
        mark_if_uncertain(&mut answer, &caveats);
        out.notes.extend(caveats);
        return out.json(&answer);
    }
    caveats.iter().try_for_each(|caveat| writeln!(out, "{}", printable(&caveat.message)))?;
    writeln!(out, "A shot in sector {from}, under {}:", scenario.rules.label())?;
    writeln!(out, "Sectors that hear it directly ({}): {}", unblocked.len(), list(&unblocked))?;
    writeln!(out, "Sectors behind one block line ({}): {}", after_one_block.len(), list(&after_one_block))?;
    awake.map_or(Ok(()), |awake| {
        writeln!(out, "Monsters awake after a second ({}): {}", awake.len(), list(&awake))
    })
}

pub fn why(out: &mut Output, source: &Source, at: Point, thing: u32, open_doors: bool) -> Outcome {
    let (scenario, id) = (source.scenario(out)?, ThingId(thing));
    let trial = set_up_trial(&scenario, Some(at), open_doors)?;
    let Some(hearing) = trial.hearing(id) else {
        return refuse(format!(
            "the map has no thing {id}; it has {}, numbered from 0",
            scenario.map.things.len()
        ));
    };
    let hears = hearing.reach.hears();
    let path = hearing.route.as_ref().filter(|_| hears);
    let seal = trial.seal(id).filter(|_| hears);
    if out.wants_json {
        let mut answer = json!({
            "hears": hears,
            "sectors": path.map_or(&[][..], |path| &path.sectors),
            "lines": path.map_or(&[][..], |path| &path.lines),
            "blocks": path.map_or(0, |path| path.blocks.len()),
            "reach": hearing.reach,
            "wakes": trial.awake().contains(&id),
            "stop": hearing.route.as_ref().and_then(|route| route.stop).map(|stop| {
                json!({ "obstacle": stop.obstacle, "line": stop.line, "sector": stop.sector })
            }),
            "seal": seal.and_then(Result::ok),
            "notes": hearing.notes,
        });
        if scenario.settings.wake_by == WakeBy::Grid {
            answer["wake_by"] = json!("grid");
        }
        mark_if_uncertain(&mut answer, &hearing.notes);
        return out.json(&answer);
    }
    let kind = scenario.info().kind_or_inert(&scenario.map[id].kind).label;
    writeln!(
        out,
        "The sector of thing {id} ({kind}) {} the shot{}.",
        if hears { "hears" } else { "does not hear" },
        if hearing.notes.iter().any(|note| note.caveat) { ", as far as is known" } else { "" }
    )?;
    hearing.notes.iter().try_for_each(|note| writeln!(out, "{}", printable(&note.message)))?;
    if let Some(path) = path {
        writeln!(out, "Sectors: {}\nLines: {}", list(&path.sectors), list(&path.lines))?;
    }
    match seal {
        Some(Ok(lines)) => writeln!(out, "To seal it, mark these lines to block sound: {}", list(&lines)),
        Some(Err(why)) => writeln!(out, "{why}"),
        None => Ok(()),
    }
}
