//! The members of a zip or PK3, and which of them matter.

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::Error;

/// What may hold maps. 7z and RAR are here so that the user is told of them.
const CONTAINERS: [&str; 11] =
    ["WAD", "IWAD", "PWAD", "ZIP", "PK3", "IPK3", "PKE", "PKZ", "PK7", "7Z", "RAR"];
/// The lumps that change play or name the game.
const LUMPS: [&str; 9] =
    ["DEHACKED", "COMPLVL", "OPTIONS", "UMAPINFO", "TEXTURE1", "TEXTURE2", "GAMEINFO", "MAPINFO", "ZMAPINFO"];

const END_RECORD: usize = 22;

pub(crate) struct Archive<'a>(ZipArchive<Cursor<&'a [u8]>>);

pub(crate) struct Member {
    index: usize,
    /// With forward slashes.
    pub path: String,
    /// The most bytes that reading it takes.
    pub size: u64,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// A WAD, or another archive.
    Container,
    /// It stands for the lump of this name.
    Lump(&'static str),
    Other,
}

impl<'a> Archive<'a> {
    /// Other bytes may come before the zip, as in one that unpacks itself, and after it.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ZipError> {
        // The library looks for the end record only as far back as the longest comment.
        let end = end_record(bytes).map_or(0, |at| bytes.len().min(at + END_RECORD + usize::from(u16::MAX)));
        ZipArchive::new(Cursor::new(&bytes[..end])).map(Self)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn members(&self) -> Vec<Member> {
        let member = |index| {
            let entry = self.0.by_index_data(index).ok()?;
            let path =
                entry.name().unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw())).replace('\\', "/");
            let mut member =
                Member { index, path, size: entry.size().max(entry.compressed_size()), role: Role::Other };
            let name = member.file_name();
            member.role = role(&name);
            // macOS adds a "._" twin of each file, which holds only its metadata.
            (!name.starts_with("._")).then_some(member)
        };
        (0..self.len()).filter_map(member).collect()
    }

    pub fn read(&mut self, member: &Member) -> Result<Vec<u8>, Error> {
        if self.0.by_index_data(member.index).is_ok_and(|entry| entry.encrypted()) {
            return Err(Error::Encrypted);
        }
        let file = self.0.by_index(member.index).map_err(|error| Error::Archive(error.to_string()))?;
        let (size, mut bytes) = (file.size(), Vec::new());
        match file.take(size + 1).read_to_end(&mut bytes) {
            Ok(count) if count as u64 == size => Ok(bytes),
            Ok(_) => Err(Error::Archive("this file is not of the size that is listed".to_owned())),
            Err(error) => Err(Error::Archive(format!("this file is damaged ({error})"))),
        }
    }
}

impl Member {
    /// In upper case.
    pub fn file_name(&self) -> String {
        self.path.rsplit('/').next().unwrap_or_default().to_ascii_uppercase()
    }
}

/// Where a zip's last record begins, if all of it is there.
pub(crate) fn end_record(bytes: &[u8]) -> Option<usize> {
    bytes.windows(END_RECORD).rposition(|record| record.starts_with(b"PK\x05\x06"))
}

fn role(file_name: &str) -> Role {
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    match extension {
        "DEH" | "BEX" => Role::Lump("DEHACKED"),
        "" | "TXT" | "LMP" => LUMPS.into_iter().find(|&lump| lump == stem).map_or(Role::Other, Role::Lump),
        _ if CONTAINERS.contains(&extension) => Role::Container,
        _ => Role::Other,
    }
}
