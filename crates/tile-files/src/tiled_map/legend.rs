//! The legend of a Tiled map, as its layers, tiles and classes are met.

use std::collections::BTreeMap;
use std::path::Path;

use noisebox_scenario::{Basis, LegendEntry, Meaning, SymbolKind};
use tiled::{PropertyValue, Tileset};

use crate::guess::{self, Guess, Properties};

#[derive(Default)]
pub struct Legend {
    pub entries: Vec<LegendEntry>,
    positions: BTreeMap<(SymbolKind, String), u32>,
}

/// A layer, class or tile that nothing is known about.
pub const UNKNOWN: Guess = (Meaning::Nothing, Basis::Unsure);

/// `stepVolume`, `Step Volume` and `step_volume` are one name.
pub fn properties(all: &tiled::Properties) -> Properties {
    let plain = |(name, value): (&String, &PropertyValue)| {
        let PropertyValue::StringValue(value) = value else { return None };
        Some((
            name.to_lowercase().replace([' ', '_', '-'], "").replace("stepvolume", "step_volume"),
            value.clone(),
        ))
    };
    // Sorted first, so that of two spellings the same one always wins.
    all.iter().collect::<BTreeMap<_, _>>().into_iter().filter_map(plain).collect()
}

/// A tile's symbol, which is the same whether or not its tileset was given.
pub fn tile_symbol(tileset: &Tileset, id: u32) -> String {
    let is_embedded = tileset.source == Path::new(super::MAP);
    format!("{} {id}", if is_embedded { tileset.name.clone() } else { super::stem(&tileset.source) })
}

impl Legend {
    /// A symbol's position. If it is new, `describe` gives its guess and its class.
    pub fn entry(
        &mut self,
        kind: SymbolKind,
        symbol: String,
        describe: impl FnOnce() -> (Guess, String),
    ) -> u32 {
        *self.positions.entry((kind, symbol)).or_insert_with_key(|(_, symbol)| {
            let ((means, basis), class) = describe();
            self.entries.push(LegendEntry { kind, symbol: symbol.clone(), means, basis, class });
            self.entries.len() as u32 - 1
        })
    }

    pub fn tile(&mut self, tileset: &Tileset, id: u32) -> u32 {
        self.entry(SymbolKind::Tile, tile_symbol(tileset, id), || {
            let tile = tileset.get_tile(id);
            let guess =
                tile.as_ref().and_then(|tile| guess::of(&properties(&tile.properties), &[&tile.user_type]));
            (
                guess.unwrap_or((Meaning::AsLayer, Basis::Habit)),
                tile.map(|tile| tile.user_type.clone()).unwrap_or_default(),
            )
        })
    }

    /// Whether anything so far is such a thing.
    pub fn has(&self, is_wanted: fn(&Meaning) -> bool) -> bool {
        self.entries.iter().any(|entry| is_wanted(&entry.means))
    }
}
