//! Putting a map's lumps into a WAD: a new one, or the one that it came from.

use std::ops::Range;

use crustywad::{WadBuilder, WadKind};

use super::{Lump, marker};
use crate::binary::Fields;
use crate::map_lumps::{MapLumps, name_of};
use crate::problem::{Place, Problems};
use crate::{Error, File, Game};

const ALONE: &str = "Only this map is written, so load it after the original file";

pub(super) fn pwad(lumps: Vec<Lump>) -> Result<Vec<u8>, Error> {
    let mut builder = WadBuilder::new(WadKind::Pwad);
    for (name, bytes) in lumps {
        builder.add_lump(&name.replace(|letter: char| !letter.is_ascii(), "?"), bytes);
    }
    builder.build().map_err(|error| Error::Unwritable(error.to_string()))
}

pub(super) fn copy(level: &MapLumps, range: Range<usize>) -> Result<Vec<Lump>, Error> {
    let lumps = &level.wad.lumps()[range];
    // Lumps that share their bytes each get a copy.
    Error::check_bytes(
        "the exported file's size",
        lumps.iter().map(|lump| lump.size() as u64).sum(),
        File::MAX_SIZE,
    )?;
    Ok(lumps.iter().map(|lump| (name_of(lump).to_owned(), level.wad.lump_data(lump).to_vec())).collect())
}

pub(super) fn is_bare_pwad(file: &File, level: &MapLumps) -> bool {
    !file.is_archive() && level.wad.kind() == WadKind::Pwad
}

/// The original with all of one map's lumps replaced.
pub(super) fn replaced(
    file: &File,
    level: &MapLumps,
    lumps: Vec<Lump>,
    notes: &mut Problems,
) -> Result<Vec<u8>, Error> {
    if !is_bare_pwad(file, level) {
        notes.add(Place::Map, ALONE);
        return pwad(lumps);
    }
    let mut all = copy(level, 0..level.wad.lump_count())?;
    all.splice(level.lumps.clone(), lumps);
    pwad(all)
}

/// The original with new bytes for some lumps, which are given by their place in its directory.
pub(super) fn patched(
    file: &File,
    level: &MapLumps,
    game: Game,
    changes: Vec<(usize, Vec<u8>)>,
    notes: &mut Problems,
) -> Result<Vec<u8>, Error> {
    if is_bare_pwad(file, level) {
        let mut wad = level.wad.clone().into_bytes();
        for (index, bytes) in changes {
            set_lump(&mut wad, index, bytes);
        }
        return Ok(wad);
    }
    notes.add(Place::Map, ALONE);
    let mut lumps = copy(level, level.lumps.clone())?;
    lumps[0].0 = marker(level.name, game);
    for (index, bytes) in changes {
        lumps[index - level.lumps.start].1 = bytes;
    }
    pwad(lumps)
}

/// Replaces a lump where it lies and moves up what follows, so that the rest of the file is as it was.
fn set_lump(wad: &mut Vec<u8>, index: usize, bytes: Vec<u8>) {
    let word = |at: usize| Fields(&wad[at..]).u32() as usize;
    let (count, directory) = (word(4), word(8));
    // The header and directory come last, so that they move like any lump.
    let mut parts: Vec<_> =
        (0..count).map(|lump| (word(directory + 16 * lump), word(directory + 16 * lump + 4))).collect();
    parts.extend([(directory, 16 * count), (0, 12)]);
    let (start, size) = parts[index];
    let overlaps = |(other, &(at, length)): (usize, &(usize, usize))| {
        other != index && length > 0 && at < start + size && start < at.saturating_add(length)
    };
    // WAD compressors let maps share a lump; then the others must keep the old bytes.
    let shared =
        size == 0 || start.saturating_add(size) > wad.len() || parts.iter().enumerate().any(overlaps);
    let old = if shared { wad.len()..wad.len() } else { start..start + size };
    for (at, _) in &mut parts {
        if (old.end..=wad.len()).contains(at) {
            *at = *at - old.len() + bytes.len();
        }
    }
    parts[index] = (old.start, bytes.len());
    wad.splice(old, bytes);
    let directory = parts[count].0;
    let mut put = |at: usize, value: usize| wad[at..at + 4].copy_from_slice(&(value as u32).to_le_bytes());
    put(8, directory);
    for (lump, &(at, length)) in parts[..count].iter().enumerate() {
        put(directory + 16 * lump, at);
        put(directory + 16 * lump + 4, length);
    }
}
