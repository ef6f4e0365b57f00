//! Opening a tile level, opening it again, and changing its legend.

use std::sync::Arc;

use noisebox_map::{Map, Point};
use noisebox_scenario::{
    Basis, GridSettings, Layer, LegendEntry, Meaning, NamedSound, Scenario, ScenarioError, SymbolKind, Tiles,
};

use crate::build::{Built, build};
use crate::merge::merge;

/// What a stealth game starts tuning from: each name, volume and reach.
const SOUNDS: [(&str, u8, u16); 3] = [(NamedSound::FOOTSTEP, 8, 8), ("coin", 12, 16), ("gunshot", 20, 40)];

/// A scenario, and what the user should know about how it was made.
type Imported = Result<(Scenario, Vec<String>), ScenarioError>;

fn invalid(cause: String) -> ScenarioError {
    ScenarioError::Invalid { place: "the tile level".into(), cause }
}

/// A new scenario, on a flat grid whose squares are the tiles.
pub fn import(tiles: Tiles) -> Imported {
    let mut scenario = Scenario::default();
    scenario.title = if tiles.file.is_empty() { "Tile level".into() } else { tiles.file.clone() };
    scenario.view.layers = vec![Layer::Sound, Layer::Names];
    scenario.grid = GridSettings {
        square: Tiles::SIDE as u16,
        steps_per_second: 20,
        flat: true,
        bodies_dampen: false,
        sounds: SOUNDS.map(|(name, volume, reach)| NamedSound { name: name.into(), volume, reach }).into(),
        ..GridSettings::default()
    };
    rebuild(scenario, tiles)
}

/// A tuned scenario with a new version of its level. The meanings that the user chose are kept, and so are those
/// that came from a tileset which is missing now.
pub fn import_again(tuned: &Scenario, mut tiles: Tiles) -> Imported {
    let old = tuned.tiles.as_ref().ok_or_else(|| invalid("the scenario was not made from one".into()))?;
    for known in &old.legend {
        let lacks_tileset = |set: &String| {
            known.symbol.rsplit_once(' ').is_some_and(|(name, _)| set.split('.').next() == Some(name))
        };
        let is_kept = known.basis == Basis::Chosen
            || known.kind == SymbolKind::Tile && tiles.missing.iter().any(lacks_tileset);
        match tiles.legend.iter_mut().find(|entry| (entry.kind, &entry.symbol) == (known.kind, &known.symbol))
        {
            Some(entry) if is_kept => *entry = known.clone(),
            None if known.basis == Basis::Chosen => tiles.legend.push(known.clone()),
            _ => {}
        }
    }
    rebuild(tuned.clone(), tiles)
}

/// A tuned scenario with another meaning for one entry of its legend.
pub fn set_meaning(tuned: &Scenario, entry: usize, means: Meaning) -> Imported {
    let mut tiles = tuned.tiles.as_deref().cloned().unwrap_or_default();
    let entry =
        tiles.legend.get_mut(entry).ok_or_else(|| invalid(format!("its legend has no entry {entry}")))?;
    *entry = LegendEntry { means, basis: Basis::Chosen, ..entry.clone() };
    rebuild(tuned.clone(), tiles)
}

fn rebuild(mut scenario: Scenario, tiles: Tiles) -> Imported {
    tiles.validate().map_err(invalid)?;
    for entry in &tiles.legend {
        if let Meaning::Sound { name } = &entry.means
            && scenario.grid.sound(name).is_none()
        {
            scenario.grid.sounds.push(NamedSound { name: name.clone(), ..NamedSound::default() });
        }
    }
    let nothing = || Built { map: Map::default(), paint: Vec::new(), notes: Vec::new() };
    let old = scenario.tiles.as_ref().map_or_else(nothing, |old| build(old, &scenario));
    let new = build(&tiles, &scenario);
    let notes = merge(&mut scenario, &old, new);
    name_guards(Arc::make_mut(&mut scenario.map));
    scenario.grid.covers = Some(corners(&tiles));
    scenario.tiles = Some(Arc::new(tiles));
    scenario.validate()?;
    Ok((scenario, notes))
}

fn corners(tiles: &Tiles) -> [Point; 2] {
    let ([left, top], [columns, rows]) = (tiles.origin, tiles.size());
    [[left, top + rows], [left + columns, top]].map(Tiles::corner)
}

/// Gives each nameless guard a number that no other has, which then stays when guards come and go.
fn name_guards(map: &mut Map) {
    let guards = map.things.iter().filter_map(|thing| thing.guard.as_ref());
    let taken: std::collections::BTreeSet<_> = guards.map(|guard| guard.name.clone()).collect();
    let free = (1..).map(|number| format!("Guard {number}")).filter(|name| !taken.contains(name));
    let nameless =
        map.things.iter_mut().filter_map(|thing| thing.guard.as_mut()).filter(|guard| guard.name.is_empty());
    nameless.zip(free).for_each(|(guard, name)| guard.name = name);
}
