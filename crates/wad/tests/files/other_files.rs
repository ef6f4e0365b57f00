//! Guards that a file which is no map is called what it is.

use noisebox_wad::{File, other_kind_of_file};

use crate::archives::zip;
use crate::support::assert_says;

const IDGAMES: &[u8] = b"====\r\nArchive Maintainer : \r\nTitle       : Ch\x83teau\r\nFilename    : CASTLE.WAD\r\nAuthor      : A\r\n";

#[test]
fn a_file_of_another_kind_is_named() {
    let word = zip(&[("[Content_Types].xml", b""), ("_rels/.rels", b""), ("word/document.xml", b"")]);
    for (bytes, kind) in [
        (IDGAMES, "the text file that describes a WAD"),
        (b"{\\rtf1\\ansi Hello}", "an RTF document"),
        (b"%PDF-1.7", "a PDF document"),
        (&word, "a document"),
        (b"\n<!DOCTYPE html>\n<html>", "a web page"),
        (b"\x89PNG\r\n\x1a\n\0\0", "a picture"),
        (b"MThd\0\0\0\x06", "music"),
        (b"Rar!\x1a\x07\0\0", "a RAR archive"),
        (b"\x1f\x8b\x08\0", "gzip"),
        (b"MZ\x90\0\x03\0", "a program"),
        (b"WAD3\x01\0\0\0", "Half-Life textures"),
        (b"\x1e\0\0\0\x7c\0\0\0", "a BSP map"),
        (b"\x6d\x03\x01\x01\0\0\0\0\0\x01\0\0\0\x32\0\0\0", "a demo"),
        (b"Patch File for DeHackEd v3.0\n", "a DeHackEd patch"),
        (b"// Written by SLADE3\nnamespace=\"zdoom\";", "TEXTMAP"),
        (b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
        (b"Dear reader,\r\n", "it is text"),
        (&[&b"...PK\x05\x06\x02\0\x02\0\x01"[..], &[0; 13]].concat(), "the last part of a split zip"),
        (&[0; 100], "only zeros"),
    ] {
        assert_says(&[File::open(bytes.to_vec()).unwrap_err().to_string()], kind);
    }
}

#[test]
fn a_level_whose_first_row_looks_like_a_signature_is_not_taken_for_another_kind() {
    for text in ["BM###\n#.@.#\n#####", "MZ...\n#...#", "#!###\n#.@.#", "Title: Keep\nAuthor: A\n####\n#@.#"]
    {
        assert_eq!(other_kind_of_file(text.as_bytes()), None, "{text}");
    }
}
