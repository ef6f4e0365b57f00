//! Writing a map as a WAD: by patching its original where that is enough, or else afresh.

mod container;
mod fresh;
mod losses;
mod patch;

use noisebox_map::{ExtraValue, Map};

use crate::draft::{Draft, FORMAT};
use crate::map_lumps::Format;
use crate::problem::{Place, Problems};
use crate::{Error, File, Game, textures};

/// A PWAD, and what it could not carry.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// Plain sentences. Their numbers are those of the map that was given.
    pub notes: Vec<String>,
}

/// A lump's name and bytes.
type Lump = (String, Vec<u8>);

/// Writes a map as a PWAD for `game`. Things need their editor numbers; named ones are left out.
///
/// `original` is the file that the map came from, where it is found by its name. If the geometry is
/// unchanged, only the fields that differ are rewritten. A PWAD keeps its other lumps.
pub fn export(map: &Map, game: Game, original: Option<&File>) -> Result<Exported, Error> {
    map.validate()?;
    if map.lines.is_empty() {
        return Err(Error::Unwritable("it has no lines".to_owned()));
    }
    let mut notes = Problems::default();
    let source = original.and_then(|file| Some((file, file.level(&map.name).ok()?)));
    let mut patched = None;
    if let Some((file, level)) = &source {
        let draft = Draft::read(level, game, &mut Problems::default())?;
        let mut patch_notes = Problems::default();
        let exportable = losses::exportable(map, level.format(), game, &mut patch_notes);
        if let Some(changes) = patch::changes(level, &draft, &exportable, game)? {
            notes = patch_notes;
            patched = Some(container::patched(file, level, changes, &mut notes)?);
        }
    } else if original.is_some() {
        notes.add(Place::Map, "The opened file does not have this map, so it is written on its own");
    }
    let bytes = match patched {
        Some(bytes) => bytes,
        None => {
            let format =
                stored_format(map).unwrap_or(if game == Game::Hexen { Format::Hexen } else { Format::Doom });
            let mut exportable = losses::exportable(map, format, game, &mut notes);
            textures::fill(&mut exportable, game, &mut notes);
            let level = source.as_ref().map(|(_, level)| level);
            let lumps = fresh::lumps(&exportable, format, game, level, &mut notes)?;
            match &source {
                Some((file, level)) => container::replaced(file, level, lumps, &mut notes)?,
                None => container::pwad(lumps)?,
            }
        }
    };
    Ok(Exported { bytes, notes: notes.finish().into_iter().map(|note| note.message).collect() })
}

/// The format that a map was imported from, unless that was Doom's.
fn stored_format(map: &Map) -> Option<Format> {
    match map.extra.get(FORMAT)? {
        ExtraValue::Text(name) if name == "udmf" => Some(Format::Udmf),
        ExtraValue::Text(name) if name == "hexen" => Some(Format::Hexen),
        _ => None,
    }
}

/// The name of a map's marker lump: its own as far as a lump name allows, or the game's first map.
fn marker(name: &str, game: Game) -> String {
    let name = name.split(" (").next().unwrap_or_default();
    let fits = (1..=8).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_graphic());
    match game {
        _ if fits => name.to_ascii_uppercase(),
        Game::Heretic => "E1M1".to_owned(),
        _ => "MAP01".to_owned(),
    }
}
