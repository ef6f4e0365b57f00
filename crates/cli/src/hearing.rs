//! `flood` and `why`: who hears a shot.

use noisebox_map::{Point, SectorId};
use noisebox_world::Scenario;
use noisebox_world::explain::Trial;
use serde_json::json;

use crate::arguments::{Origin, Source};
use crate::output::{Outcome, Output, list, refuse};

/// Sets a map up, with the player at a point if there is one.
fn stage(scenario: &Scenario, at: Option<Point>, open_doors: bool) -> Outcome<Trial> {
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
    let scenario = source.scenario()?;
    let trial = stage(&scenario, origin.at, open_doors)?;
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
    if out.wants_json {
        let mut answer =
            json!({ "sector": from, "unblocked": unblocked, "after_one_block": after_one_block });
        if let Some(awake) = awake {
            answer["awake"] = json!(awake);
        }
        return out.json(&answer);
    }
    writeln!(out, "A shot in sector {from}, under {}:", scenario.rules.label())?;
    writeln!(out, "Sectors that hear it directly ({}): {}", unblocked.len(), list(&unblocked))?;
    writeln!(out, "Sectors behind one block line ({}): {}", after_one_block.len(), list(&after_one_block))?;
    awake.map_or(Ok(()), |awake| {
        writeln!(out, "Monsters awake after a second ({}): {}", awake.len(), list(&awake))
    })
}
