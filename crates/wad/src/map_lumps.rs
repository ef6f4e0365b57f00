//! Finding a map's lumps in a WAD's directory.

use std::ops::Range;

use crustywad::{Lump, Wad};

use crate::Error;

const BINARY_LUMPS: [&str; 12] = [
    "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT",
    "BLOCKMAP", "BEHAVIOR", "SCRIPTS",
];
const UDMF_LUMPS: [&str; 4] = ["TEXTMAP", "ZNODES", "DIALOGUE", "ENDMAP"];

/// How a map is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Doom,
    Hexen,
    Udmf,
}

impl Format {
    /// Whether lines have Hexen's specials with arguments, or else Doom's types with a tag.
    pub fn has_hexen_specials(self, namespace: &str) -> bool {
        self != Self::Doom && !matches!(namespace, "doom" | "heretic" | "strife" | "zdoomtranslated")
    }
}

/// One map's lumps, from its marker on.
#[derive(Clone)]
pub(crate) struct MapLumps<'a> {
    pub name: &'a str,
    pub wad: &'a Wad,
    pub lumps: Range<usize>,
}

impl<'a> MapLumps<'a> {
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.lumps.clone().skip(1).find(|&index| is_named(&self.wad.lumps()[index], name))
    }

    /// A lump's bytes; none if it is missing.
    pub fn lump(&self, name: &str) -> &'a [u8] {
        self.index_of(name).and_then(|index| self.wad.lump_bytes(index)).unwrap_or_default()
    }

    pub fn format(&self) -> Format {
        if self.index_of("TEXTMAP").is_some() {
            Format::Udmf
        } else if self.index_of("BEHAVIOR").is_some() {
            Format::Hexen
        } else {
            Format::Doom
        }
    }

    /// Whether it is named as Doom's and Heretic's maps are, and not as Doom II's.
    pub fn is_episodic(&self) -> bool {
        matches!(self.name.as_bytes(), [b'E', b'0'..=b'9', b'M', b'0'..=b'9', ..])
    }

    pub fn unreadable(&self, cause: impl Into<String>) -> Error {
        Error::Unreadable { map: self.name.to_owned(), cause: cause.into() }
    }
}

/// A lump's name without the rubbish that old editors leave after its end.
pub(crate) fn name_of(lump: &Lump) -> &str {
    lump.name().split('\0').next().unwrap_or_default()
}

pub(crate) fn is_named(lump: &Lump, name: &str) -> bool {
    name_of(lump).eq_ignore_ascii_case(name)
}

pub(crate) fn is_among(lump: &Lump, names: &[&str]) -> bool {
    names.iter().any(|name| is_named(lump, name))
}

/// Whether a name is that of one of the lumps after a map's marker.
pub(crate) fn is_map_data(name: &str) -> bool {
    BINARY_LUMPS.iter().chain(&UDMF_LUMPS).any(|known| known.eq_ignore_ascii_case(name))
}

/// The lumps of each map. Unlike `Wad::map_groups`, it takes any letter case and any order.
pub(crate) fn find(wad: &Wad) -> Vec<Range<usize>> {
    let lumps = wad.lumps();
    let (mut found, mut marker) = (Vec::new(), 0);
    while marker < lumps.len() {
        let rest = &lumps[marker + 1..];
        let mut count = rest.iter().take_while(|lump| is_map_data(name_of(lump))).count();
        let has = |name| rest[..count].iter().position(|lump| is_named(lump, name));
        if let Some(text) = has("TEXTMAP") {
            // Any lump may stand before ENDMAP.
            let end = rest[text + 1..].iter().position(|lump| is_among(lump, &["ENDMAP", "TEXTMAP"]));
            if let Some(end) = end.map(|end| text + 1 + end).filter(|&end| is_named(&rest[end], "ENDMAP")) {
                count = end + 1;
            }
            found.push(marker..marker + 1 + count);
        } else if has("LINEDEFS").or(has("THINGS")).is_some() {
            let gl = rest[count..].iter().take_while(|lump| name_of(lump).starts_with("GL_"));
            count += gl.count();
            found.push(marker..marker + 1 + count);
        }
        marker += 1 + count;
    }
    found
}
