//! Opening a WAD, or an archive of them, and listing its maps.

use std::collections::BTreeMap;
use std::ops::Range;

use crustywad::archive::Archive;
use crustywad::{Limits, ParseOptions, ParseWarning, Wad};

use crate::map_lumps::{self, MapLumps, is_named, name_of};
use crate::problem::first_few;
use crate::{Error, MapSummary};

/// An opened WAD, zip or PK3.
#[derive(Debug)]
pub struct File {
    wads: Vec<Wad>,
    entries: Vec<Entry>,
    /// The upper-case file names of an archive's members; none for a bare WAD.
    members: Vec<String>,
    /// An archive's own files that change play, each under the name of the lump that it stands for.
    loose_lumps: Vec<(String, Vec<u8>)>,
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
        let kind = if is_zip(&bytes) { "archive" } else { "WAD" };
        let file = Self::open_even_without_maps(bytes)?;
        if file.entries.is_empty() { Err(Error::NoMaps(kind)) } else { Ok(file) }
    }

    /// As [`Self::open`], for a file that may hold only patches or textures.
    #[doc(hidden)]
    pub fn open_even_without_maps(bytes: Vec<u8>) -> Result<Self, Error> {
        Error::check_bytes("the file's size", bytes.len() as u64, Self::MAX_SIZE)?;
        let (wads, entries, members, loose_lumps) = Default::default();
        let mut file = Self { wads, entries, members, loose_lumps, unpacked: 0, text: 0 };
        file.add(bytes, "", 0)?;
        Ok(file)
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

    fn add(&mut self, bytes: Vec<u8>, path: &str, depth: usize) -> Result<(), Error> {
        if is_zip(&bytes) { self.add_archive(bytes, depth + 1) } else { self.add_wad(bytes, path) }
    }

    fn add_archive(&mut self, bytes: Vec<u8>, depth: usize) -> Result<(), Error> {
        if depth > Self::MAX_NESTING {
            return Err(Error::Limit { what: "the nesting", limit: Self::MAX_NESTING, unit: "archives" });
        }
        let limits = Limits::new()
            .with_max_archive_members(Self::MAX_ENTRIES)
            .with_max_decoded_member_bytes(Self::MAX_UNPACKED);
        let archive =
            Archive::from_bytes_with_options(bytes, ParseOptions { limits, ..ParseOptions::lenient() })
                .map_err(|error| Error::Archive(error.to_string()))?;
        let mut wanted = Vec::new();
        for member in archive.members() {
            let name = file_name(member.path()).to_ascii_uppercase();
            // macOS adds a "._" twin of each file, which holds only its metadata.
            let lump = loose_lump_name(&name);
            let is_wanted = lump.is_some() || [".WAD", ".PK3", ".ZIP"].iter().any(|end| name.ends_with(end));
            if is_wanted && !name.starts_with("._") {
                if member.is_encrypted() {
                    return Err(Error::Encrypted);
                }
                self.unpacked = self.unpacked.saturating_add(member.size().max(member.compressed_size()));
                wanted.push((member, lump));
            }
            self.members.push(name);
        }
        Error::check_bytes("the archive's unpacked size", self.unpacked, Self::MAX_UNPACKED)?;
        check_entries("the archive", self.members.len(), Self::MAX_ENTRIES, "files")?;
        for (member, lump) in wanted {
            let bytes = archive.read(member).map_err(|error| Error::Archive(error.to_string()))?;
            if let Some(lump) = lump {
                self.loose_lumps.push((lump.to_owned(), bytes));
                continue;
            }
            self.add(bytes, member.path(), depth)
                .map_err(|cause| Error::Member { path: printable(member.path()), cause: cause.into() })?;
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

        // A PK3 names the map in maps/NAME.wad after the file.
        let path = printable(path);
        let upper = path.to_ascii_uppercase();
        let stem = upper.strip_prefix("MAPS/").and_then(|rest| rest.strip_suffix(".WAD"));
        let stem = stem.filter(|stem| found.len() == 1 && !stem.contains('/'));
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

    /// Whether an archive has a file with this upper-case stem or extension.
    pub(crate) fn has_member(&self, part: &str) -> bool {
        self.members.iter().any(|name| name.split('.').any(|each| each == part))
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

/// The lump that an archive's file stands for, if it is one that changes play.
fn loose_lump_name(file_name: &str) -> Option<&'static str> {
    let (stem, extension) = file_name.split_once('.').unwrap_or((file_name, ""));
    let lumps = ["DEHACKED", "COMPLVL", "OPTIONS", "UMAPINFO", "TEXTURE1", "TEXTURE2"];
    let is_lump = |lump: &&str| *lump == stem && matches!(extension, "" | "TXT" | "LMP");
    if [".DEH", ".BEX"].iter().any(|end| file_name.ends_with(end)) {
        Some(lumps[0])
    } else {
        lumps.into_iter().find(is_lump)
    }
}

fn is_zip(bytes: &[u8]) -> bool {
    [b"PK\x03\x04", b"PK\x05\x06", b"PK\x07\x08"].iter().any(|magic| bytes.starts_with(*magic))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

/// Names end up in terminals, which obey control characters.
fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}

fn check_entries(what: &'static str, count: usize, limit: usize, unit: &'static str) -> Result<(), Error> {
    if count > limit { Err(Error::Limit { what, limit, unit }) } else { Ok(()) }
}

fn read_wad(bytes: Vec<u8>) -> Result<Wad, Error> {
    match bytes.as_slice() {
        [] => return Err(Error::Empty),
        [b'I' | b'P', b'W', b'A', b'D', ..] => {}
        [b'7', b'z', 0xbc, ..] => {
            return Err(Error::NotAWad("it is a 7z or PK7 archive, so unpack it first"));
        }
        [b'R', b'a', b'r', b'!', ..] => {
            return Err(Error::NotAWad("it is a RAR archive, so unpack it first"));
        }
        [b'W', b'A', b'D', b'2' | b'3', ..] => {
            return Err(Error::NotAWad("it holds Quake or Half-Life textures"));
        }
        [b'<', ..] => return Err(Error::NotAWad("it looks like a web page")),
        _ => return Err(Error::NotAWad("it does not start with IWAD, PWAD or PK")),
    }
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
