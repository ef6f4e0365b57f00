//! What a file is, when it is no WAD and no zip.

use infer::MatcherType;
use zip::result::ZipError;

use crate::Error;
use crate::archive::end_record;
use crate::binary::Fields;

/// How many bytes are searched for the words that mark a kind of text.
const START: usize = 8192;

/// The refusal that names a file's kind, if it is a known one that noisebox does not open.
pub fn other_kind_of_file(bytes: &[u8]) -> Option<Error> {
    of_the_games(bytes).or_else(|| by_signature(bytes)).or_else(|| by_words(bytes)).map(Error::NotAWad)
}

/// Why bytes that are no WAD did not open as a zip either.
pub(crate) fn refusal(bytes: &[u8], cause: ZipError) -> Error {
    let part_number = end_record(bytes).map(|at| Fields(&bytes[at + 4..]).u16());
    let is_text = |byte: &u8| *byte >= b' ' || b"\t\r\n\x0c\x1a".contains(byte);
    match bytes {
        [] => Error::Empty,
        _ if matches!(part_number, Some(1..1000)) => {
            Error::Archive("it is the last part of a split zip, so join or unpack the parts first".to_owned())
        }
        [b'P', b'K', ..=8, ..] if part_number.is_some() => Error::Archive(cause.to_string()),
        [b'P', b'K', ..=8, ..] => Error::Archive(
            "it is a zip whose end is missing, as after an unfinished download or in one part of a split zip"
                .to_owned(),
        ),
        _ => other_kind_of_file(bytes).unwrap_or_else(|| {
            Error::NotAWad(match bytes {
                _ if bytes.iter().all(|&byte| byte == 0) => {
                    "it holds only zeros, as after a failed download or copy"
                }
                _ if bytes.iter().take(START).all(is_text) => "it is text",
                _ => "it does not start with IWAD, PWAD or PK",
            })
        }),
    }
}

fn of_the_games(bytes: &[u8]) -> Option<&'static str> {
    Some(match bytes {
        [b'W', b'A', b'D', b'2' | b'3', ..] => "it holds Quake or Half-Life textures",
        [b'P', b'A', b'C', b'K', _, _, _, ..=31, ..] => "it is a Quake or Half-Life PAK archive",
        [29 | 30, 0, 0, 0, ..] | [b'I' | b'V', b'B', b'S', b'P', _, 0, ..] => {
            "it is a BSP map of Quake, Half-Life or a later game"
        }
        [b'M', b'U', b'S', 0x1a, ..] => "it is music",
        [b'A', b'C', b'S', 0, ..] => "it is a compiled ACS script",
        [104..=111, ..=4, ..=9, ..=99, ..]
            if bytes.len() > 13 && bytes[9..13].iter().all(|&plays| plays < 2) =>
        {
            DEMO
        }
        [200..=221, 0x1d, ..] => DEMO,
        _ => return None,
    })
}

pub(crate) const DOCUMENT: &str = "it is a document, such as Word or Excel makes";
const DEMO: &str = "it is a demo, which plays only with its WAD";

fn by_signature(bytes: &[u8]) -> Option<&'static str> {
    let kind = infer::get(bytes)?;
    // Some signatures are two or three letters, with which a level's first row could start.
    let is_binary = bytes.iter().take(START).any(|&byte| byte < b'\t');
    Some(match (kind.extension(), kind.matcher_type()) {
        ("7z", _) => "it is a 7z or PK7 archive, so unpack it first",
        ("rar", _) => "it is a RAR archive, so unpack it first",
        ("rtf", _) => "it is an RTF document",
        ("pdf", _) => "it is a PDF document",
        ("html", _) => "it is a web page, which a download may have given in place of the file",
        _ if !is_binary => return None,
        ("tar" | "gz" | "bz2" | "xz" | "zst" | "lz" | "lz4" | "cab", _) => {
            "it is a tar, gzip or similar archive, so unpack it first"
        }
        (_, MatcherType::Doc | MatcherType::Book) => DOCUMENT,
        (_, MatcherType::Image) => "it is a picture",
        (_, MatcherType::Audio) => "it is sound or music",
        (_, MatcherType::Video) => "it is a video",
        (_, MatcherType::Font) => "it is a font",
        (_, MatcherType::App) => "it is a program",
        _ => return None,
    })
}

fn by_words(bytes: &[u8]) -> Option<&'static str> {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(START)]).to_ascii_lowercase();
    let lines = || text.trim_start_matches('\u{feff}').split(['\r', '\n']).map(str::trim);
    let begins = |start: &str| lines().any(|line| line.starts_with(start));
    let has_field = |name: &str, mark: char| {
        lines().any(|line| line.strip_prefix(name).is_some_and(|rest| rest.trim_start().starts_with(mark)))
    };
    let credits =
        ["title", "filename", "author", "description", "email address", "release date", "build time"];
    Some(match () {
        () if credits.iter().filter(|name| has_field(name, ':')).count() >= 3
            && has_field("filename", ':') =>
        {
            "it is the text file that describes a WAD, so open the WAD or the zip that it came with"
        }
        () if begins("patch file for dehacked") => "it is a DeHackEd patch, which applies only with its WAD",
        () if begins("version https://git-lfs") => {
            "it is Git LFS's pointer to the file, so download the file itself"
        }
        () if has_field("namespace", '=') => "it is a UDMF map's TEXTMAP lump, so open the WAD that holds it",
        () if begins("type = \"doom builder map settings") => {
            "it holds Doom Builder's settings for a map, so open the WAD beside it"
        }
        () if begins("\"classname\" \"worldspawn\"") => {
            "it is the source of a Quake, Half-Life or Source map"
        }
        () if begins("#include \"zcommon.acs\"") => "it is the source of an ACS script",
        () if begins("map map") || begins("map e1m") => {
            "it is a MAPINFO lump, so open the WAD or PK3 that holds it"
        }
        () => return None,
    })
}
