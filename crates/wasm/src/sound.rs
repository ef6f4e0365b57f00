//! The grid's levels, as numbers and as a picture.

use noisebox_acoustics::{GridView, GridWindow};
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::Core;

#[wasm_bindgen(typescript_custom_section)]
const SQUARES: &str = "export type Squares = [column: number, row: number, columns: number, rows: number];";

pub fn window(squares: &[i32]) -> GridWindow {
    let [column, row, columns, rows] = squares.try_into().unwrap_or([0; 4]);
    GridWindow { column, row, columns: columns.max(0) as u32, rows: rows.max(0) as u32 }
}

#[wasm_bindgen]
impl Core {
    /// Each square's level, row by row from the south. Without a z-level, the loudest in each column.
    pub fn sound_levels(
        &self,
        pane: usize,
        #[wasm_bindgen(unchecked_param_type = "Squares")] squares: &[i32],
        level: Option<i32>,
        so_far: bool,
    ) -> Vec<u8> {
        let mut levels = Vec::new();
        self.world(pane).acoustics().levels(GridView { level, so_far }, window(squares), &mut levels);
        levels
    }

    /// The same as pixels, fewer if there are very many, from red, green and blue for each of the 20 levels.
    /// None if all is silent.
    pub fn sound_image(
        &self,
        pane: usize,
        #[wasm_bindgen(unchecked_param_type = "Squares")] squares: &[i32],
        level: Option<i32>,
        so_far: bool,
        ramp: &[u8],
    ) -> Result<Option<ImageData>, JsValue> {
        let (view, mut levels) = (GridView { level, so_far }, Vec::new());
        let columns = self.world(pane).acoustics().overview(view, window(squares), &mut levels);
        if levels.iter().all(|&level| level == 0) {
            return Ok(None);
        }
        let mut pixels = vec![[0; 4]; levels.len()];
        let (colours, _) = ramp.as_chunks::<3>();
        for (pixel, level) in pixels.iter_mut().zip(levels).filter(|(_, level)| *level > 0) {
            let [red, green, blue] = colours.get(usize::from(level) - 1).copied().unwrap_or_default();
            *pixel = [red, green, blue, 255];
        }
        // A copy: given the slice itself, the image would go on looking at memory that is about to be freed.
        let copy = js_sys::Uint8ClampedArray::from(pixels.as_flattened());
        ImageData::new_with_js_u8_clamped_array(&copy, columns).map(Some)
    }
}
