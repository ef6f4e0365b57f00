//! `grid`, `maps` and `link`: the commands that play no map.

use std::ffi::OsStr;
use std::path::Path;

use noisebox_world::Scenario;
use serde::Serialize;
use serde_json::json;

use crate::arguments::Source;
use crate::input::{self, Input};
use crate::output::{Failure, Outcome, Output, printable, refuse};

pub fn grid(out: &mut Output, path: &Path, steps: u32) -> Outcome {
    if out.wants_json {
        return refuse("grid has no JSON form; leave out --json".into());
    }
    let bytes = input::read(path, Scenario::MAX_BYTES)?;
    let in_file = |cause: String| Failure::Refusal(format!("{}: {cause}", path.display()));
    let text = input::decode(&bytes).map_err(in_file)?;
    let frames = noisebox_grid::text::frames(&text).map_err(|error| in_file(error.to_string()))?;
    for (step, frame) in (0..=steps).zip(frames) {
        write!(out, "{}{frame}", if step == 0 { "" } else { ">\n" })?;
    }
    Ok(())
}

#[derive(Serialize)]
struct Row {
    name: String,
    sectors: usize,
    lines: usize,
    things: usize,
}

pub fn maps(out: &mut Output, file: &OsStr) -> Outcome {
    let of_scenario = |Scenario { map, .. }: &Scenario| {
        vec![Row {
            name: map.name.clone(),
            sectors: map.sectors.len(),
            lines: map.lines.len(),
            things: map.things.len(),
        }]
    };
    let rows: Vec<_> = match Input::open(file)? {
        Input::Maps(file) => {
            out.notes.extend(file.notes());
            let maps = file.maps().into_iter();
            maps.map(|map| Row { name: map.name, sectors: map.sectors, lines: map.lines, things: map.things })
                .collect()
        }
        Input::Scenario(scenario) => of_scenario(&scenario),
        Input::Level(level) => of_scenario(&noisebox_tiles::import(level.tiles)?.0),
    };
    if out.wants_json {
        return out.json(&rows);
    }
    let width = rows.iter().map(|row| row.name.chars().count()).fold(8, usize::max).min(60);
    writeln!(out, "{:width$}  sectors    lines   things", "map")?;
    for Row { name, sectors, lines, things } in rows {
        let name = if name.is_empty() { "-".into() } else { printable(&name) };
        writeln!(out, "{name:width$} {sectors:8} {lines:8} {things:8}")?;
    }
    Ok(())
}

pub fn link(out: &mut Output, source: &Source) -> Outcome {
    let payload = source.scenario(out)?.to_link();
    if out.wants_json { out.json(&json!({ "payload": payload })) } else { writeln!(out, "{payload}") }
}
