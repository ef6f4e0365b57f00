//! Reads ASCII maps and Tiled's, and guesses their legends.
//!
//! This crate serves noisebox's app and command line, and may change in any release.

mod ascii;
mod error;
mod guess;
mod tiled_map;

pub use error::TileFileError;
use noisebox_scenario::Tiles;

/// Gives the text of a tileset or a template, by the path that the map has for it.
pub type Companions<'a> = &'a dyn Fn(&str) -> Option<String>;

/// A level, and what was left out of it.
#[derive(Debug)]
pub struct Read {
    pub tiles: Tiles,
    pub notes: Vec<String>,
}

/// Whether a text is a Tiled file or looks like an ASCII map, and so is one for [`read`].
pub fn is_level(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}');
    tiled_map::is_tiled(text) || ascii::looks_like_map(text)
}

/// Reads a Tiled map, or else any text as an ASCII map. `file` is its name without a folder, if it has one.
pub fn read(file: &str, text: &str, companions: Companions) -> Result<Read, TileFileError> {
    let (text, mut notes) = (text.trim_start_matches('\u{feff}'), Vec::new());
    let tiles = if tiled_map::is_tiled(text) {
        tiled_map::read(text, companions, &mut notes)?
    } else {
        ascii::read(text, &mut notes)?
    };
    tiles.validate().map_err(TileFileError::Range)?;
    Ok(Read { tiles: Tiles { file: file.into(), ..tiles }, notes })
}

/// A file's text, if it is UTF-8, or UTF-16 with a byte order mark.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    (!is_malformed).then(|| text.into_owned())
}
