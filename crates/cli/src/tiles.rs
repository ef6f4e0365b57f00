//! `legend` and `export`: a tile level on its way in, and on its way out.

use noisebox_analysis::explain::tile_level_json;
use noisebox_scenario::Basis;
use noisebox_tiles::{describe_entry, describe_meaning, uses};
use serde_json::json;

use crate::arguments::Source;
use crate::output::{Failure, Outcome, Output, printable, refuse};

pub fn legend(out: &mut Output, source: &Source) -> Outcome {
    let Some(tiles) = source.scenario(out)?.tiles else {
        return refuse("this is not a tile level, so it has no legend".into());
    };
    let mut used: Vec<_> = tiles.legend.iter().zip(uses(&tiles)).filter(|found| found.1 > 0).collect();
    used.sort_by_key(|(entry, _)| entry.kind);
    if out.wants_json {
        let row = |(entry, count): (_, u32)| {
            let mut row = json!(entry);
            row["count"] = count.into();
            row
        };
        return out.json(&used.into_iter().map(row).collect::<Vec<_>>());
    }
    for (entry, count) in used {
        let basis = match entry.basis {
            Basis::Unsure => "a guess to check",
            Basis::Habit => "as usual",
            Basis::Name => "by its name",
            Basis::Property => "by its properties",
            Basis::Chosen => "as chosen",
        };
        let line =
            format!("{count:6}  {}: {} ({basis})", describe_entry(entry), describe_meaning(&entry.means));
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}

pub fn export(out: &mut Output, source: &Source) -> Outcome {
    let json = tile_level_json(&source.scenario(out)?).map_err(Failure::Refusal)?;
    write!(out, "{json}")
}
