//! Bindings for `noisebox/grid`: the grid crate alone. The page parses the JSON and everything crosses as numbers, so
//! that the module needs no parser of its own. `web/headless/grid.ts` gives them names.

mod level;

use level::Level;
use noisebox_grid::tiles::{Object, TileGrid};
use noisebox_grid::{Ears, Hearing, Loudness};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Tiles(TileGrid);

/// The numbers for each listener in [`Tiles::hear`]'s answer.
const ARRIVAL: usize = 5;

#[wasm_bindgen]
impl Tiles {
    #[wasm_bindgen(constructor)]
    pub fn new(level: Level) -> Result<Self, JsError> {
        Ok(Self(TileGrid::new(level.0)?))
    }

    /// Columns, rows and steps a second.
    pub fn measures(&self) -> Vec<i32> {
        let [columns, rows] = self.0.size();
        vec![columns, rows, self.0.level().steps_per_second.into()]
    }

    pub fn symbol(&self, column: i32, row: i32) -> Option<char> {
        self.0.tile([column, row]).map(|tile| tile.symbol)
    }

    /// 0 for open floor, 1 for a shut door, and 2 for a wall or what is outside the level.
    pub fn obstacle(&self, column: i32, row: i32) -> u8 {
        self.0
            .tile([column, row])
            .map_or(2, |tile| if tile.door { 1 } else { 2 * u8::from(tile.solid.is_some()) })
    }

    pub fn set(&mut self, column: i32, row: i32, symbol: char) -> Result<(), JsError> {
        Ok(self.0.set([column, row], symbol)?)
    }

    /// Four numbers for each: its column, row, dampening and amplification.
    pub fn set_objects(&mut self, objects: &[i32]) {
        let object = |&[column, row, dampening, amplification]: &[i32; 4]| Object {
            at: [column, row],
            dampening: dampening.clamp(0, 100) as u8,
            amplification: amplification.clamp(0, u16::MAX.into()) as u16,
        };
        self.0.set_objects(&objects.as_chunks().0.iter().map(object).collect::<Vec<_>>());
    }

    /// A sound has a name, or else a volume and a reach, which is 0 if it has none of its own.
    pub fn emit(
        &mut self,
        column: i32,
        row: i32,
        name: Option<String>,
        volume: u8,
        reach: u16,
    ) -> Result<(), JsError> {
        let loudness = self.loudness([column, row], name, volume, reach)?;
        Ok(self.0.emit([column, row], loudness).map(drop)?)
    }

    /// Each listener is its column, row, hearing and protection, of which a negative one is the default. For each it
    /// gives the level and the level needed in thousandths, the delay in steps, and the column and row of its `from`.
    /// What is absent is -1.
    pub fn hear(
        &mut self,
        column: i32,
        row: i32,
        name: Option<String>,
        volume: u8,
        reach: u16,
        listeners: &[i32],
    ) -> Result<Vec<i32>, JsError> {
        let listener = |&[column, row, threshold, protection]: &[i32; 4]| {
            let usual = Hearing::default();
            let threshold = threshold.try_into().unwrap_or(usual.threshold);
            (
                [column, row],
                Hearing { threshold, protection: protection.try_into().unwrap_or(usual.protection), ..usual },
            )
        };
        let listeners: Vec<_> = listeners.as_chunks().0.iter().map(listener).collect();
        let loudness = self.loudness([column, row], name, volume, reach)?;
        let mut numbers = Vec::with_capacity(ARRIVAL * listeners.len());
        for (arrival, (_, hearing)) in
            self.0.hear([column, row], loudness, &listeners)?.into_iter().zip(listeners)
        {
            let [needs, delay] = [Ears::default().needs(hearing), arrival.delay]
                .map(|number| number.map_or(-1, |number| number as i32));
            numbers.extend([
                arrival.level.thousandths().into(),
                needs,
                delay,
                arrival.from[0],
                arrival.from[1],
            ]);
        }
        Ok(numbers)
    }

    pub fn step(&mut self) {
        self.0.step();
    }

    pub fn is_silent(&self) -> bool {
        self.0.is_silent()
    }

    pub fn level_at(&self, column: i32, row: i32) -> f64 {
        self.0.level_at([column, row]).to_f64()
    }

    pub fn levels(&self) -> Vec<f32> {
        self.0.levels().map(|level| level.to_f64() as f32).collect()
    }

    fn loudness(
        &self,
        at: [i32; 2],
        name: Option<String>,
        volume: u8,
        reach: u16,
    ) -> Result<Loudness, JsError> {
        Ok(match name {
            Some(name) => self.0.sound(&name, at)?,
            None if reach == 0 => volume.into(),
            None => Loudness::reaching(volume, reach),
        })
    }
}
