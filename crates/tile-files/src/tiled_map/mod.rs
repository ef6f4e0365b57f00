//! Tiled's maps, as XML or as JSON.
//!
//! The `tiled` crate reads XML only, cannot unpack every encoding in wasm, and trusts a layer's size. So every file
//! is first rewritten as XML whose layers are checked CSV, and that is what the crate reads.

mod json;
mod layer_data;
mod legend;
mod objects;
mod plain_xml;
mod sheet;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io::{self, Cursor};
use std::path::Path;

use noisebox_scenario::Tiles;
use tiled::{Loader, Orientation};

use crate::TileFileError;

/// The path that the map itself is read under.
const MAP: &str = "<map>";

pub fn is_tiled(text: &str) -> bool {
    let text = text.trim_start();
    let has = |words: &[&str]| words.iter().any(|word| text.contains(word));
    text.starts_with('<') && has(&["<map ", "<map\n", "<map\r", "<tileset ", "<template"])
        || text.starts_with('{') && has(&["\"tilewidth\""]) && !has(&["\"noisebox\""])
}

/// A file of any of Tiled's kinds, as XML that is safe for the crate. `root` is the kind that it must be.
fn rewrite(text: &str, root: &str) -> Result<String, TileFileError> {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    if text.starts_with('{') {
        plain_xml::rewrite(&json::to_xml(text)?, root)
    } else {
        plain_xml::rewrite(text, root)
    }
}

/// A path's last part, from a file that may have been saved on any system.
fn file_name(path: &Path) -> String {
    path.to_string_lossy().rsplit(['/', '\\']).next().unwrap_or_default().into()
}

fn stem(path: &Path) -> String {
    file_name(path).split('.').next().unwrap_or_default().into()
}

/// What stands in for a file that was not given. A template's objects take its name as their class.
fn blank(path: &Path, root: &str) -> String {
    match root {
        "template" => {
            format!(r#"<template><object type="{}"/></template>"#, quick_xml::escape::escape(&stem(path)))
        }
        _ => r#"<tileset name="" tilewidth="1" tileheight="1" tilecount="0" columns="0"/>"#.into(),
    }
}

pub fn read(
    text: &str,
    companions: &dyn Fn(&str) -> Option<String>,
    notes: &mut Vec<String>,
) -> Result<Tiles, TileFileError> {
    let xml = rewrite(text, "map")?;
    let templates = plain_xml::templates(&xml)?;
    let (missing, failure) = (RefCell::new(BTreeSet::new()), RefCell::new(None));
    let reader = |path: &Path| -> io::Result<Cursor<String>> {
        if path == Path::new(MAP) {
            return Ok(Cursor::new(xml.clone()));
        }
        let root =
            if templates.iter().any(|template| Path::new(template) == path) { "template" } else { "tileset" };
        let Some(text) = companions(&path.to_string_lossy()) else {
            missing.borrow_mut().insert(file_name(path));
            return Ok(Cursor::new(blank(path, root)));
        };
        rewrite(&text, root).map(Cursor::new).map_err(|error| {
            failure.replace(Some(TileFileError::Companion(file_name(path), Box::new(error))));
            io::ErrorKind::InvalidData.into()
        })
    };
    let map = Loader::with_reader(reader).load_tmx_map(MAP);
    let map =
        map.map_err(|error| failure.take().unwrap_or_else(|| TileFileError::Damaged(error.to_string())))?;
    if !matches!(map.orientation, Orientation::Orthogonal | Orientation::Isometric) {
        return Err(TileFileError::Orientation(map.orientation.to_string()));
    }
    if map.tile_width == 0 || map.tile_height == 0 {
        return Err(TileFileError::Damaged("its tiles have no size".into()));
    }
    Ok(Tiles { missing: missing.take().into_iter().collect(), ..sheet::read(&map, notes)? })
}
