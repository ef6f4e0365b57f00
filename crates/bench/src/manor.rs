//! The hearing call's workload: a level of 60 by 40 tiles with stone walls, doors, windows, bushes and 20 guards.

use noisebox_grid::{Cell, Effect, Grid, Listener, Material, Region, Square};

use crate::baseline::Flood;

const ROWS: &str = include_str!("../../../tests/tiles/manor.txt");
const SIZE: Cell = [60, 40, 1];

fn symbol([x, y, _]: Cell) -> u8 {
    ROWS.lines().nth(y as usize).map_or(b'#', |row| row.as_bytes()[x as usize])
}

fn places(symbols: &[u8]) -> impl Iterator<Item = Cell> {
    Region::of_size(SIZE).cells().filter(|&at| symbols.contains(&symbol(at)))
}

/// A hundred places, spread over the floor.
pub fn sources() -> Vec<Cell> {
    places(b".,").step_by(17).take(100).collect()
}

pub fn guards() -> Vec<Listener> {
    places(b"g").map(|at| Listener { at, ..Listener::default() }).collect()
}

pub fn grid() -> Grid {
    let mut grid = Grid::new(SIZE).expect("the size is valid");
    for (symbol, material) in [(b'#', Material::STONE), (b'+', Material::WOOD), (b'=', Material::GLASS)] {
        places(&[symbol]).for_each(|at| grid.set(at, Square::solid(material)));
    }
    places(b"\"").for_each(|at| grid.set(at, Square::AIR.with_effect(Effect::dampen(50))));
    grid
}

/// A flood knows no shares, so each obstacle costs about what it takes from a sound of level 12.
pub fn flood() -> Flood {
    Flood::over([SIZE[0], SIZE[1]], |at| match symbol(at) {
        b'#' => 0,
        b'+' => 7,
        b'=' | b'"' => 6,
        _ => 1,
    })
}
