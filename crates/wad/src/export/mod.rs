//! Writing a map as a WAD: by patching its original where that is enough, or else afresh.

mod container;
mod fresh;
mod labels;
mod losses;
mod patch;

use std::borrow::Cow;

use noisebox_map::{ExtraValue, Map};

use crate::draft::{Draft, FORMAT};
use crate::map_lumps::{Format, is_map_data};
use crate::problem::{Place, Problems};
use crate::{Error, File, Game, textures};

/// A PWAD, and what it could not carry.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Exported {
    pub bytes: Vec<u8>,
    /// Plain sentences. Their numbers are those of the map that was given.
    pub notes: Vec<String>,
    /// Whether it holds this map alone, and not the rest of its original file.
    pub is_alone: bool,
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
            patched = Some(container::patched(file, level, game, changes, &mut notes)?);
        }
    } else if original.is_some() {
        notes.add(Place::Map, "The opened file does not have this map, so it is written on its own");
    }
    let bytes = match patched {
        Some(bytes) => bytes,
        None => {
            let format = stored_format(map).unwrap_or(match game {
                Game::Hexen => Format::Hexen,
                Game::Zdoom if !map.is_in_doom_format() => Format::Udmf,
                _ => Format::Doom,
            });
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
    let is_alone = !source.is_some_and(|(file, level)| container::is_bare_pwad(file, &level));
    Ok(Exported { bytes, notes: notes.finish().into_iter().map(|note| note.message).collect(), is_alone })
}

/// As [`export`], for a rule set such as `doom-1.2` or `mbf21`.
///
/// A map that is written alone gets a GAMEINFO or COMPLVL lump if it would otherwise open with other rules.
pub fn export_as(map: &Map, rules: &str, original: Option<&File>) -> Result<Exported, Error> {
    let rules = &*rules.to_ascii_lowercase();
    let game = Game::of_rules(rules)
        .ok_or_else(|| Error::Unwritable(format!("there is no rule set named {rules}")))?;
    let mut map = Cow::Borrowed(map);
    // These versions came before Doom II, and load only ExMy.
    if matches!(rules, "doom-1.2" | "doom-1.3" | "doom-1.4")
        && original.is_none()
        && lump_name(&map.name).is_none()
    {
        map.to_mut().name = "E1M1".to_owned();
    }
    let mut exported = export(&map, game, original)?;
    if exported.is_alone {
        labels::add(&mut exported, rules)?;
    }
    Ok(exported)
}

/// The format that a map was imported from, unless that was Doom's.
fn stored_format(map: &Map) -> Option<Format> {
    match map.extra.get(FORMAT)? {
        ExtraValue::Text(name) if name == "udmf" => Some(Format::Udmf),
        ExtraValue::Text(name) if name == "hexen" => Some(Format::Hexen),
        _ => None,
    }
}

/// A map's name as a lump's, if it can be one.
fn lump_name(name: &str) -> Option<String> {
    let name = name.split(" (").next().unwrap_or_default();
    let fits = (1..=8).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_graphic());
    // The marker cannot be named as one of the lumps that follow it.
    (fits && !is_map_data(name)).then(|| name.to_ascii_uppercase())
}

/// The name of a map's marker lump: its own, or the game's first map.
fn marker(name: &str, game: Game) -> String {
    lump_name(name).unwrap_or_else(|| if game == Game::Heretic { "E1M1" } else { "MAP01" }.to_owned())
}
