//! ASCII and Tiled levels.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

#[derive(Serialize, Tsify)]
pub struct ReadLevel {
    /// The level as JSON, ready to stand in a scenario.
    tiles: String,
    /// What was left out of it.
    notes: Vec<String>,
}

/// Whether a text is a Tiled file, or looks like an ASCII map.
#[wasm_bindgen(js_name = isLevel)]
pub fn is_level(text: &str) -> bool {
    noisebox_tile_files::is_level(text)
}

/// `names` and `texts` are those of the files that came with it. A page knows no folders, so only names are compared.
#[wasm_bindgen(js_name = readLevel)]
pub fn read_level(
    file: &str,
    text: &str,
    names: Vec<String>,
    texts: Vec<String>,
) -> Result<Ts<ReadLevel>, JsError> {
    let companion = |path: &str| {
        let wanted = path.rsplit(['/', '\\']).next()?;
        texts.get(names.iter().position(|name| name.eq_ignore_ascii_case(wanted))?).cloned()
    };
    let read = noisebox_tile_files::read(file, text, &companion)?;
    Ok(Ts::from_rust(&ReadLevel { tiles: serde_json::to_string(&read.tiles)?, notes: read.notes })?)
}
