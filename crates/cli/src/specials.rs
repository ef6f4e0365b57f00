//! `specials`: how many of some maps' special lines are simulated.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use noisebox_map::Map;
use noisebox_rules::{Effect, Omission};
use noisebox_wad::Game;
use noisebox_world::RuleSet;
use serde::Serialize;
use serde_json::json;

use crate::input::Input;
use crate::output::{Outcome, Output, printable, refuse};

#[derive(Default, Serialize)]
struct Counts {
    lines: usize,
    /// Those that change only how the map looks.
    visual: usize,
    /// Those of another port's type, which do nothing in the map's own game.
    not_in_game: usize,
    not_simulated: usize,
    /// The last, as a percentage of those that are not visual.
    percent: f64,
}

#[derive(Serialize)]
struct Row {
    file: String,
    map: String,
    rules: &'static str,
    #[serde(flatten)]
    counts: Counts,
    /// How many lines there are of each type that is not simulated or not in the game.
    types: Vec<Omitted>,
}

#[derive(Serialize)]
struct Omitted {
    special: i32,
    kind: &'static str,
    lines: usize,
}

impl Counts {
    fn add(&mut self, other: &Self) {
        self.lines += other.lines;
        self.visual += other.visual;
        self.not_in_game += other.not_in_game;
        self.not_simulated += other.not_simulated;
        self.percent = 100.0 * self.not_simulated as f64 / (self.lines - self.visual).max(1) as f64;
    }

    fn columns(&self) -> String {
        let Self { lines, visual, not_in_game, not_simulated, percent } = self;
        format!("{lines:8} {visual:7} {not_in_game:12} {not_simulated:14} {percent:6.2}%")
    }
}

fn row(file: &str, map: &Map, set: RuleSet) -> Row {
    let (rules, mut counts, mut types) = (set.rules_for(map), Counts::default(), BTreeMap::new());
    for line in map.lines.iter().filter(|line| line.special != 0) {
        let omission = rules.omission(line);
        counts.add(&Counts {
            lines: 1,
            visual: rules.special(line).is_some_and(|special| special.effect == Effect::Appearance).into(),
            not_in_game: (omission == Some(Omission::NotInGame)).into(),
            not_simulated: omission.is_some_and(|omission| omission != Omission::NotInGame).into(),
            percent: 0.0,
        });
        omission.into_iter().for_each(|omission| *types.entry((line.special, omission)).or_default() += 1);
    }
    let types = types.into_iter().map(|((special, omission), lines)| Omitted {
        special,
        kind: omission.label(),
        lines,
    });
    Row { file: file.to_owned(), map: map.name.clone(), rules: set.name(), counts, types: types.collect() }
}

/// A map that cannot be read is left out, with a note.
fn rows_of(out: &mut Output, argument: &OsStr, rules: Option<RuleSet>) -> Outcome<Vec<Row>> {
    let name = Path::new(argument).file_name().unwrap_or_default().to_string_lossy();
    let file = match Input::open(argument)? {
        Input::Maps(file) => file,
        Input::Scenario(scenario) => {
            return Ok(vec![row(&name, &scenario.map, rules.unwrap_or(scenario.rules))]);
        }
        Input::Level(_) => return refuse(format!("{name} is a tile level, which has no special lines")),
    };
    let read = |map: &str| {
        let guessed = || file.guess(map).map(|guess| RuleSet::from_name(guess.rules).unwrap_or_default());
        let set = rules.map_or_else(guessed, Ok)?;
        file.map(map, Game::of_rules(set.name()).unwrap_or(Game::Doom))
            .map(|imported| row(&name, &imported.map, set))
    };
    let rows = file.maps().into_iter().filter_map(|map| {
        read(&map.name)
            .map_err(|error| out.notes.push(format!("{} of {name} is not counted: {error}", map.name)))
            .ok()
    });
    Ok(rows.collect())
}

pub fn specials(out: &mut Output, files: &[OsString], rules: Option<RuleSet>) -> Outcome {
    let (mut rows, mut total) = (Vec::new(), Counts::default());
    for file in files {
        rows.extend(rows_of(out, file, rules)?);
    }
    rows.iter().for_each(|row| total.add(&row.counts));
    if out.wants_json {
        return out.json(&json!({ "maps": rows, "total": total }));
    }
    let names = Vec::from_iter(rows.iter().map(|row| printable(&format!("{} {}", row.file, row.map))));
    let width = names.iter().map(|name| name.chars().count()).fold(8, usize::max).min(60);
    writeln!(out, "{:width$} {:10} specials  visual  not in game  not simulated   share", "map", "rules")?;
    for (row, name) in rows.iter().zip(names) {
        let types = row
            .types
            .iter()
            .map(|Omitted { special, kind, lines }| format!("  {lines} of {special} ({kind})"));
        let types = Vec::from_iter(types).join(",").replace(",  ", ", ");
        writeln!(out, "{name:width$} {:10} {}{types}", row.rules, row.counts.columns())?;
    }
    let maps = format!("{} map{}", rows.len(), if rows.len() == 1 { "" } else { "s" });
    writeln!(out, "{maps:width$} {:10} {}", "", total.columns())
}
