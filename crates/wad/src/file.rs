//! Opening a WAD, or an archive of them, and listing its maps.

use std::collections::BTreeMap;
use std::ops::Range;

use crustywad::{ParseOptions, ParseWarning, Wad, WadKind};

use crate::archive::{Archive, Member, Role};
use crate::map_lumps::{self, MapLumps, is_named, name_of};
use crate::problem::{first_few, printable};
use crate::{Error, MapSummary, other_files};

const NESTING: &str = "the nesting";

/// An opened WAD, zip or PK3.
#[derive(Debug)]
pub struct File {
    wads: Vec<Wad>,
    entries: Vec<Entry>,
    /// The upper-case file names of an archive's members; none for a bare WAD.
    members: Vec<String>,
    /// An archive's own files that change play or name the game, each under the name of the lump that it stands for.
    loose_lumps: Vec<(&'static str, Vec<u8>)>,
    /// The members that could not be read, by their paths.
    left_out: Vec<(String, Error)>,
    /// The files that a port would load before this one.
    beside: Vec<File>,
    /// The bytes so far of an archive's WADs and inner archives, and of TEXTMAP lumps.
    unpacked: u64,
    text: u64,
}

#[derive(Debug)]
struct Entry {
    name: String,
    wad: usize,
    lumps: Range<usize>,
}

impl File {
    /// The largest file, in bytes.
    pub const MAX_SIZE: usize = 512 << 20;
    /// The most bytes that an archive's WADs and inner archives may unpack to, together.
    const MAX_UNPACKED: usize = 512 << 20;
    /// How many archives deep a WAD may lie: a PK3 in a zip is 2.
    const MAX_NESTING: usize = 2;
    /// The most lumps in a WAD, and members in an archive.
    const MAX_ENTRIES: usize = 262_144;
    const MAX_MAPS: usize = 4096;

    /// Opens a file, detecting the format from its content and not its name.
    pub fn open(bytes: Vec<u8>) -> Result<Self, Error> {
        let kind = if is_wad(&bytes) { "WAD" } else { "archive" };
        let file = Self::open_even_without_maps(bytes)?;
        if !file.entries.is_empty() {
            return Ok(file);
        }
        // Microsoft's and OpenDocument's files are zips too.
        if file.members.iter().any(|name| name == "[CONTENT_TYPES].XML" || name == "MIMETYPE") {
            return Err(Error::NotAWad(other_files::DOCUMENT));
        }
        Err(match file.left_out.into_iter().next() {
            None => Error::NoMaps(kind),
            Some((_, Error::Encrypted)) => Error::Encrypted,
            Some((path, cause)) => Error::Member { path, cause: cause.into() },
        })
    }

    /// As [`Self::open`], for a file that may hold only patches or textures.
    #[doc(hidden)]
    pub fn open_even_without_maps(bytes: Vec<u8>) -> Result<Self, Error> {
        Error::check_bytes("the file's size", bytes.len() as u64, Self::MAX_SIZE)?;
        let (wads, entries, members, loose_lumps, left_out, beside) = Default::default();
        let mut file = Self { wads, entries, members, loose_lumps, left_out, beside, unpacked: 0, text: 0 };
        file.add(bytes, "", 0)?;
        Ok(file)
    }

    /// Adds a file that a port would load before this one, such as the IWAD. Its lumps count towards the guess.
    #[doc(hidden)]
    pub fn load_beside(&mut self, other: Self) {
        self.beside.push(other);
    }

    /// The files beside this one and then itself, in the order of loading.
    #[doc(hidden)]
    pub fn all_loaded(&self) -> impl DoubleEndedIterator<Item = &Self> {
        self.beside.iter().chain([self])
    }

    /// A sentence for each of an archive's first few members that could not be read.
    pub fn notes(&self) -> Vec<String> {
        const SHOWN: usize = 5;
        let shown = self.left_out.iter().take(SHOWN);
        let mut notes: Vec<_> = shown.map(|(path, cause)| format!("{path} is left out: {cause}.")).collect();
        if self.left_out.len() > SHOWN {
            notes.push(format!("In all, {} files of the archive are left out.", self.left_out.len()));
        }
        notes
    }

    /// Every lump with a name, in the order of loading. An archive's `.deh` and `.bex` files count as DEHACKED.
    #[doc(hidden)]
    pub fn lumps_named(&self, name: &str) -> impl Iterator<Item = &[u8]> {
        let in_wads = self.wads.iter().flat_map(move |wad| {
            wad.lumps().iter().filter(move |lump| is_named(lump, name)).map(|lump| wad.lump_data(lump))
        });
        let loose = self.loose_lumps.iter().filter(move |lump| lump.0.eq_ignore_ascii_case(name));
        in_wads.chain(loose.map(|lump| &lump.1[..]))
    }

    #[doc(hidden)]
    pub fn has_map(&self, name: &str) -> bool {
        self.level(name).is_ok()
    }

    /// `path` leads through any inner archives, and is empty for the file itself.
    fn add(&mut self, bytes: Vec<u8>, path: &str, depth: usize) -> Result<(), Error> {
        if is_wad(&bytes) {
            return self.add_wad(bytes, path);
        }
        let mut archive = Archive::open(&bytes).map_err(|cause| other_files::refusal(&bytes, cause))?;
        if depth == Self::MAX_NESTING {
            return Err(Error::Limit { what: NESTING, limit: Self::MAX_NESTING, unit: "archives" });
        }
        check_entries("the archive", self.members.len() + archive.len(), Self::MAX_ENTRIES, "files")?;
        let mut members = archive.members();
        self.members.extend(members.iter().map(Member::file_name));
        members.retain(|member| member.role != Role::Other);
        self.unpacked = members.iter().fold(self.unpacked, |sum, member| sum.saturating_add(member.size));
        Error::check_bytes("the archive's unpacked size", self.unpacked, Self::MAX_UNPACKED)?;
        for member in members {
            let path = printable(format!("{path}/{}", member.path).trim_start_matches('/'));
            let added = archive.read(&member).and_then(|bytes| match member.role {
                Role::Lump(name) => {
                    self.loose_lumps.push((name, bytes));
                    Ok(())
                }
                _ => self.add(bytes, &path, depth + 1),
            });
            match added {
                // The other limits are the whole file's, so no later member would fit either.
                Err(limit @ Error::Limit { what, .. }) if what != NESTING => return Err(limit),
                Err(cause) => self.left_out.push((path, cause)),
                Ok(()) => {}
            }
        }
        Ok(())
    }

    fn add_wad(&mut self, bytes: Vec<u8>, path: &str) -> Result<(), Error> {
        let wad = read_wad(bytes)?;
        let found = map_lumps::find(&wad);
        check_entries("the file", self.entries.len() + found.len(), Self::MAX_MAPS, "maps")?;
        // Lumps may share their bytes, so a small file could list more text than can be read in good time.
        let text = wad.lumps().iter().filter(|lump| is_named(lump, "TEXTMAP")).map(|lump| lump.size() as u64);
        self.text += text.sum::<u64>();
        Error::check_bytes("the size of the maps' text", self.text, Self::MAX_UNPACKED)?;

        // A PK3 names the map in maps/NAME.wad after the file. Zipping a folder puts more folders on top.
        let upper = format!("/{}", path.to_ascii_uppercase());
        let stem = upper.rsplit_once("/MAPS/").and_then(|(_, rest)| rest.strip_suffix(".WAD"));
        let stem = stem.filter(|stem| found.len() == 1 && !stem.is_empty() && !stem.contains('/'));
        let names = found.iter().map(|lumps| name_of(&wad.lumps()[lumps.start]));
        let names: Vec<_> = names.map(|name| printable(stem.unwrap_or(name)).to_ascii_uppercase()).collect();
        // Of two maps with one name in a WAD, the engines play the later.
        let last: BTreeMap<_, _> = names.iter().zip(0..).collect();
        for (index, (name, lumps)) in names.iter().zip(found).enumerate() {
            if last[name] == index {
                let is_taken = self.entries.iter().any(|entry| entry.name == *name);
                let name = if is_taken { format!("{name} ({path})") } else { name.clone() };
                self.entries.push(Entry { name, wad: self.wads.len(), lumps });
            }
        }
        self.wads.push(wad);
        Ok(())
    }

    /// The maps, in the file's order. Their records are counted, not read.
    pub fn maps(&self) -> Vec<MapSummary> {
        self.levels().map(|level| MapSummary::of(&level)).collect()
    }

    pub(crate) fn is_archive(&self) -> bool {
        !self.members.is_empty()
    }

    /// Whether any loaded WAD has a lump of this upper-case name, or any archive a file with that stem or extension.
    pub(crate) fn has_member(&self, part: &str) -> bool {
        self.all_loaded().any(|file| {
            file.lumps_named(part).next().is_some()
                || file.members.iter().any(|name| name.split('.').any(|each| each == part))
        })
    }

    /// The names of the lumps and of the archives' files, without extensions, in every loaded file but an IWAD.
    pub(crate) fn added_names(&self) -> impl Iterator<Item = &str> {
        self.all_loaded().flat_map(|file| {
            let wads = file.wads.iter().filter(|wad| wad.kind() != WadKind::Iwad);
            let stems = file.members.iter().filter_map(|name| name.split('.').next());
            wads.flat_map(|wad| wad.lumps().iter().map(name_of)).chain(stems)
        })
    }

    /// The IWADs among the loaded files.
    pub(crate) fn iwads(&self) -> impl DoubleEndedIterator<Item = &Wad> {
        self.all_loaded().flat_map(|file| &file.wads).filter(|wad| wad.kind() == WadKind::Iwad)
    }

    /// The lump that counts for a map: its own WAD's, or else the last one loaded.
    pub(crate) fn lump_for<'a>(&'a self, level: &MapLumps<'a>, name: &str) -> Option<&'a [u8]> {
        let own = level.wad.lumps().iter().rfind(|lump| is_named(lump, name));
        own.map(|lump| level.wad.lump_data(lump))
            .or_else(|| self.all_loaded().rev().find_map(|file| file.lumps_named(name).last()))
    }

    pub(crate) fn levels(&self) -> impl ExactSizeIterator<Item = MapLumps<'_>> {
        self.entries.iter().map(|Entry { name, wad, lumps }| MapLumps {
            name,
            wad: &self.wads[*wad],
            lumps: lumps.clone(),
        })
    }

    pub(crate) fn level(&self, name: &str) -> Result<MapLumps<'_>, Error> {
        self.levels().find(|level| level.name.eq_ignore_ascii_case(name)).ok_or_else(|| Error::NoSuchMap {
            name: printable(name),
            known: first_few(self.levels().map(|level| level.name.to_owned())),
        })
    }
}

fn is_wad(bytes: &[u8]) -> bool {
    matches!(bytes, [b'I' | b'P', b'W', b'A', b'D', ..])
}

fn check_entries(what: &'static str, count: usize, limit: usize, unit: &'static str) -> Result<(), Error> {
    if count > limit { Err(Error::Limit { what, limit, unit }) } else { Ok(()) }
}

fn read_wad(bytes: Vec<u8>) -> Result<Wad, Error> {
    let size = bytes.len();
    let ends = |part: &str| Error::Truncated(format!("it ends after {size} bytes, before the end of {part}"));
    let mut header = crate::binary::Fields(bytes.get(4..12).ok_or_else(|| ends("its header"))?);
    let (count, directory) = (header.u32(), header.u32());
    if count > 0 && u64::from(directory) + 16 * u64::from(count) > size as u64 {
        return Err(ends("its directory"));
    }
    check_entries("the WAD", count as usize, File::MAX_ENTRIES, "lumps")?;
    let wad = Wad::from_bytes_with_options(bytes, ParseOptions::lenient())
        .map_err(|error| Error::Truncated(error.to_string()))?;
    // An empty lump's offset is often rubbish, and harmless.
    let is_cut = |warning: &ParseWarning| {
        matches!(warning, ParseWarning::OutOfBounds { offset, size: length @ 1.., .. }
            if offset.saturating_add(*length) > size)
    };
    if wad.warnings().iter().any(is_cut) { Err(ends("one of its lumps")) } else { Ok(wad) }
}
