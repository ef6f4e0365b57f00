//! The legend in words, and where its entries are used.

use noisebox_scenario::{Basis, LegendEntry, Meaning, SymbolKind, TilePlace, Tiles};

use crate::plan::{Plan, Reader, covered};

/// How many tiles or objects have each entry.
pub fn uses(tiles: &Tiles) -> Vec<u32> {
    let mut counts = vec![0; tiles.legend.len()];
    for &[tile, layer] in Reader::new(tiles).stacks().flat_map(|(_, stack)| stack) {
        counts[tile as usize] += 1;
        counts[layer as usize] += u32::from(layer != tile);
    }
    tiles.objects.iter().for_each(|object| counts[object.entry as usize] += 1);
    if let Some(entry) = tiles.legend.iter().position(|entry| entry.kind == SymbolKind::Empty) {
        counts[entry] = Plan::new(tiles).empty.len() as u32;
    }
    counts
}

/// The tiles that have an entry.
pub fn places_of(tiles: &Tiles, entry: u32) -> Vec<TilePlace> {
    if tiles.legend.get(entry as usize).is_some_and(|entry| entry.kind == SymbolKind::Empty) {
        return Plan::new(tiles).empty;
    }
    let reader = Reader::new(tiles);
    let stacked =
        reader.stacks().filter(|(_, stack)| stack.as_flattened().contains(&entry)).map(|(at, _)| at);
    stacked.chain(tiles.objects.iter().filter(|object| object.entry == entry).flat_map(covered)).collect()
}

/// Such as `“#”` or `layer “Walls”`.
pub fn describe_entry(LegendEntry { kind, symbol, class, .. }: &LegendEntry) -> String {
    match kind {
        SymbolKind::Character if symbol == " " => "space".into(),
        SymbolKind::Character => format!("“{symbol}”"),
        SymbolKind::Layer => format!("layer “{symbol}”"),
        SymbolKind::Class => format!("objects “{symbol}”"),
        SymbolKind::Tile if class.is_empty() => format!("tile {symbol}"),
        SymbolKind::Tile => format!("tile {symbol} “{class}”"),
        SymbolKind::Empty => "empty places".into(),
    }
}

pub fn describe_meaning(meaning: &Meaning) -> String {
    match meaning {
        Meaning::Nothing => "nothing".into(),
        Meaning::AsLayer => "as its layer".into(),
        Meaning::Floor { step_volume: None } => "floor".into(),
        Meaning::Floor { step_volume: Some(volume) } => format!("floor, with steps of volume {volume}"),
        Meaning::Wall { material } => format!("wall of {material}"),
        Meaning::Door { material } => format!("door of {material}"),
        Meaning::Dampener { percent } => format!("dampener, {percent}%"),
        Meaning::Guard => "guard".into(),
        Meaning::Player => "player".into(),
        Meaning::Sound { name } => format!("the sound {name}"),
    }
}

/// Sentences on what the import had to guess.
pub fn summary(tiles: &Tiles) -> Vec<String> {
    const LISTED: usize = 6;
    let used = tiles
        .legend
        .iter()
        .zip(uses(tiles))
        .filter(|(entry, count)| *count > 0 && entry.basis == Basis::Unsure);
    let mut unsure: Vec<_> = used
        .map(|(entry, _)| format!("{} as {}", describe_entry(entry), describe_meaning(&entry.means)))
        .collect();
    if unsure.len() > LISTED {
        let more = unsure.len() - LISTED;
        unsure.splice(LISTED.., [format!("and {more} more")]);
    }
    let unsure = (!unsure.is_empty())
        .then(|| format!("Nothing says what these are, so check the guesses: {}.", unsure.join("; ")));
    let missing = (!tiles.missing.is_empty()).then(|| {
        format!(
            "It was read without {}, so the classes and properties in there are unknown.",
            tiles.missing.join(", ")
        )
    });
    missing.into_iter().chain(unsure).collect()
}
