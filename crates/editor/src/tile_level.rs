//! A tile level's legend, for the editor's panel.

use noisebox_scenario::{LegendEntry, Scenario};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct LegendView {
    /// Empty if the level was pasted.
    pub file: String,
    /// Columns and rows.
    pub size: [i32; 2],
    /// The tilesets and templates that were not given.
    pub missing: Vec<String>,
    /// Only the entries that the level uses.
    pub rows: Vec<LegendRow>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct LegendRow {
    /// Its position in the legend.
    pub index: u32,
    pub entry: LegendEntry,
    pub title: String,
    /// How many tiles or objects have it.
    pub count: u32,
}

pub fn legend(scenario: &Scenario) -> Option<LegendView> {
    let tiles = scenario.tiles.as_ref()?;
    let used = (0..).zip(&tiles.legend).zip(noisebox_tiles::uses(tiles)).filter(|found| found.1 > 0);
    let row = |((index, entry), count)| LegendRow {
        index,
        title: noisebox_tiles::describe_entry(entry),
        entry: LegendEntry::clone(entry),
        count,
    };
    let mut rows: Vec<_> = used.map(row).collect();
    rows.sort_by_key(|row| (row.entry.kind, std::cmp::Reverse(row.count)));
    Some(LegendView { file: tiles.file.clone(), size: tiles.size(), missing: tiles.missing.clone(), rows })
}
