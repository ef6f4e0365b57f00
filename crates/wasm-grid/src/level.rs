//! A level, put together field by field.

use noisebox_grid::tiles::{Opening, Sound, Tile, TileLevel, Wall};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Level(pub(crate) TileLevel);

#[wasm_bindgen]
impl Level {
    /// What is left out has its default.
    #[wasm_bindgen(constructor)]
    pub fn new(
        version: u32,
        loss: Option<f64>,
        steps_per_second: Option<u16>,
        echo: Option<bool>,
        round: Option<bool>,
        has_tiles: bool,
    ) -> Self {
        let usual = TileLevel::default();
        Self(TileLevel {
            noisebox_grid: version,
            loss: loss.unwrap_or(usual.loss),
            steps_per_second: steps_per_second.unwrap_or(usual.steps_per_second),
            echo: echo.unwrap_or(usual.echo),
            round: round.unwrap_or(usual.round),
            tiles: if has_tiles { Vec::new() } else { usual.tiles },
            ..usual
        })
    }

    pub fn set_origin(&mut self, column: i32, row: i32) {
        self.0.origin = [column, row];
    }

    pub fn add_row(&mut self, row: String) {
        self.0.rows.push(row);
    }

    /// `walls` has a reflection and a transmission for what fills it and for each side, or -1 where there is nothing.
    pub fn add_tile(
        &mut self,
        symbol: char,
        walls: &[i32],
        door: bool,
        dampening: u8,
        amplification: u16,
        step_volume: Option<u8>,
    ) {
        let wall = |index: usize| {
            let [reflection, transmission] =
                walls.as_chunks().0.get(index)?.map(|share| u8::try_from(share).ok());
            Some(Wall { reflection: reflection?, transmission: transmission? })
        };
        self.0.tiles.push(Tile {
            symbol,
            solid: wall(0),
            sides: [1, 2, 3, 4].map(wall),
            door,
            dampening,
            amplification,
            step_volume,
        });
    }

    pub fn add_sound(&mut self, name: String, volume: u8, reach: u16) {
        self.0.sounds.push(Sound { name, volume, reach });
    }

    pub fn add_vent(&mut self, column: i32, row: i32, to_column: i32, to_row: i32, share: u8) {
        self.0.vents.push(Opening { from: [column, row], to: [to_column, to_row], share });
    }
}
