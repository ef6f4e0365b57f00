//! Tile levels: those that are imported, and the one that is exported for a game.

use noisebox_analysis::explain::tile_level_json;
use noisebox_grid::tiles::TileGrid;

/// Larger levels only take longer.
const MOST_TILES: usize = 4096;

/// Imports a level, imports it again, exports it and plays it.
pub fn import(text: &str) {
    let tileset = |name: &str| {
        let texts = [include_str!("../../tests/tiles/keep.tsx"), include_str!("../../tests/tiles/keep.tsj")];
        name.starts_with("keep.").then(|| texts[usize::from(name.ends_with('j'))].to_owned())
    };
    noisebox_tile_files::is_level(text);
    let Ok(level) = noisebox_tile_files::read("level", text, &tileset) else { return };
    if level.tiles.rows.iter().map(String::len).sum::<usize>() > MOST_TILES {
        return;
    }
    let Ok((scenario, _)) = noisebox_tiles::import(level.tiles.clone()) else { return };
    noisebox_tiles::import_again(&scenario, level.tiles).expect("a level can be imported again");
    if let Ok(json) = tile_level_json(&scenario) {
        TileGrid::from_json(&json).expect("what was exported can be loaded");
    }
    crate::play(scenario, 3);
}

/// Loads an exported level, and makes each of its sounds in it.
pub fn exported(text: &str) {
    let Ok(mut grid) = TileGrid::from_json(text) else { return };
    let (level, guards) = (grid.level().clone(), grid.guards());
    let near_corner = level.origin.map(|along| along.saturating_add(1));
    for at in guards.iter().map(|guard| guard.0).take(2).chain([near_corner]) {
        for sound in level.sounds.iter().take(2) {
            let Ok(loudness) = grid.sound(&sound.name, at) else { continue };
            _ = (grid.hear(at, loudness, &guards), grid.emit(at, loudness));
        }
        grid.step();
        _ = level.tiles.last().map(|tile| grid.set(at, tile.symbol));
    }
    (0..8).for_each(|_| grid.step());
    let [columns, rows] = grid.size();
    assert_eq!(grid.levels().count(), (columns * rows) as usize);
}
