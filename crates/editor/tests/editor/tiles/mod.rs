//! Guards a tile level from import to export.

mod exporting;
mod guards;
mod importing;

use noisebox_editor::edit::{Edit, apply};
use noisebox_map::{Thing, ThingId};
use noisebox_scenario::{Meaning, Scenario, Tiles};

const MANOR: &str = include_str!("../../../../../tests/tiles/manor.txt");

fn read(text: &str) -> Tiles {
    noisebox_tile_files::read("", text, &|_| None).unwrap().tiles
}

fn open(text: &str) -> Scenario {
    noisebox_tiles::import(read(text)).unwrap().0
}

fn edited(scenario: &Scenario, edit: Edit) -> Scenario {
    apply(scenario, vec![edit]).unwrap().0
}

fn meaning(scenario: &Scenario, symbol: &str, means: Meaning) -> Scenario {
    let entry =
        scenario.tiles.as_ref().unwrap().legend.iter().position(|entry| entry.symbol == symbol).unwrap();
    edited(scenario, Edit::SetMeaning(entry as u32, means))
}

fn tuned(scenario: &Scenario, id: u32, change: impl FnOnce(&mut Thing)) -> Scenario {
    let mut thing = scenario.map[ThingId(id)].clone();
    change(&mut thing);
    edited(scenario, Edit::SetThing(ThingId(id), thing.into()))
}

fn wall(material: &str) -> Meaning {
    Meaning::Wall { material: material.into() }
}
