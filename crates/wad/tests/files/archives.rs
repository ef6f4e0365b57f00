//! Guards zips and PK3s, and that a file which cannot be opened says why.

use noisebox_wad::{File, Game, export};

use crate::support::{Lumps, assert_says, longs, messages, rooms};

fn crc32(bytes: &[u8]) -> usize {
    let step = |crc: u32, _| (crc >> 1) ^ if crc & 1 == 1 { 0xedb8_8320 } else { 0 };
    !bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), step)) as usize
}

/// A deflated zip whose members have these flags, and may claim another size.
fn zip_with(members: &[(&str, &[u8])], flags: usize, size: Option<usize>) -> Vec<u8> {
    let (mut data, mut directory) = (Vec::new(), Vec::new());
    for (path, bytes) in members {
        let packed = miniz_oxide::deflate::compress_to_vec(bytes, 1);
        let size = size.unwrap_or(bytes.len());
        let fields =
            [vec![20, 0], longs(&[flags | 8 << 16, 0, crc32(bytes), packed.len(), size, path.len()])]
                .concat();
        directory.extend(
            [b"PK\x01\x02\x14\0", &fields[..], &[0; 10], &longs(&[data.len()]), path.as_bytes()].concat(),
        );
        data.extend([b"PK\x03\x04", &fields[..], path.as_bytes(), &packed].concat());
    }
    let end = longs(&[0, members.len() * 0x10001, directory.len(), data.len()]);
    [&data[..], &directory, b"PK\x05\x06", &end, &[0, 0]].concat()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    zip_with(members, 0, None)
}

fn wad(room_count: u32) -> Vec<u8> {
    Lumps::of(&rooms(room_count), Game::Doom).wad()
}

#[test]
fn an_archive_lists_the_maps_of_all_its_wads() {
    let pk3 = zip(&[("maps/cave.wad", &wad(3)), ("dehacked.txt", b"")]);
    let bytes =
        zip(&[("a.WAD", &wad(1)), ("old/b.wad", &wad(2)), ("__MACOSX/._a.WAD", b"x"), ("c.pk3", &pk3)]);
    let file = File::open(bytes).unwrap();
    let maps: Vec<_> =
        file.maps().into_iter().map(|map| (map.name, map.sectors, map.lines, map.things)).collect();
    assert_eq!(
        maps,
        [("MAP01".into(), 1, 4, 1), ("MAP01 (old/b.wad)".into(), 2, 7, 1), ("CAVE".into(), 3, 10, 1)]
    );
    assert_says(&messages(&file.map("cave", Game::Heretic).unwrap()), "DeHackEd");
}

#[test]
fn a_map_from_an_archive_is_exported_alone() {
    let with_music = Lumps::parse(&wad(2)).and("D_RUNNIN", b"music").wad();
    let file = File::open(zip(&[("a.wad", &wad(1)), ("b.wad", &with_music)])).unwrap();
    let exported =
        export(&file.map("MAP01 (b.wad)", Game::Doom).unwrap().map, Game::Doom, Some(&file)).unwrap();
    assert_eq!(Lumps::parse(&exported.bytes), Lumps::parse(&wad(2)));
    assert_says(&exported.notes, "Only this map");
}

#[test]
fn a_file_that_cannot_be_opened_says_why() {
    let good = wad(1);
    let mut cut_lump = good.clone();
    let last_size = cut_lump.len() - 12;
    cut_lump[last_size + 2] = 1;
    let nested = (0..3).fold(good.clone(), |inner, _| zip(&[("a.zip", &inner)]));
    for (bytes, cause) in [
        (Vec::new(), "the file is empty"),
        (b"hello, world".to_vec(), "not a WAD, zip or PK3"),
        (b"7z\xbc\xaf\x27\x1c".to_vec(), "7z"),
        (good[..8].to_vec(), "truncated or damaged: it ends after 8 bytes, before the end of its header"),
        (good[..good.len() - 1].to_vec(), "before the end of its directory"),
        (cut_lump, "before the end of one of its lumps"),
        (Lumps::new(&[("PLAYPAL", b"")]).wad(), "the WAD holds no maps"),
        (zip(&[("a.txt", b"")]), "the archive holds no maps"),
        (zip(&[("a.wad", &good[..20])]), "in a.wad: the WAD is truncated"),
        (zip(&[("a.wad", &good)])[..50].to_vec(), "the archive cannot be read"),
        (zip_with(&[("a.wad", &good)], 1, None), "the archive is encrypted"),
        (
            zip_with(&[("a.wad", &good), ("b.wad", &good)], 0, Some(300 << 20)),
            "unpacked size is over the limit of 512 MiB",
        ),
        (zip_with(&[("a.wad", &vec![0; 1 << 20])], 0, Some(12)), "the archive cannot be read"),
        (nested, "the nesting is over the limit of 2 archives"),
    ] {
        assert_says(&[File::open(bytes).unwrap_err().to_string()], cause);
    }
}

#[test]
fn text_that_maps_share_counts_for_each_of_them_across_an_archive() {
    let mut lumps = Lumps::new(&[("TEXT", &vec![b' '; 1 << 20])]);
    for number in 0..300 {
        lumps = lumps.and(&format!("M{number}"), b"").and("TEXTMAP", b"");
    }
    let mut wad = lumps.wad();
    let directory = wad.len() - 600 * 16;
    for entries in wad[directory..].chunks_mut(32) {
        entries[16..24].copy_from_slice(&longs(&[12, 1 << 20]));
    }
    assert!(File::open(zip(&[("a.wad", &wad)])).is_ok());
    let refusal = File::open(zip(&[("a.wad", &wad), ("b.wad", &wad)])).map(drop).unwrap_err().to_string();
    assert_says(&[refusal], "the size of the maps' text is over the limit of 512 MiB");
}

#[test]
fn a_map_that_cannot_be_read_says_why() {
    let refusal = |lumps: Lumps, name| [lumps.file().map(name, Game::Doom).unwrap_err().to_string()];
    let mut lumps = Lumps::parse(&wad(1));
    assert_says(&refusal(lumps.clone(), "E1M1"), "no map named E1M1; it has MAP01");
    lumps.lump("THINGS").resize(10 * 100_001, 0);
    assert_says(&refusal(lumps.clone(), "MAP01"), "100001 things; the limit is 100000");
    lumps.0.retain(|(name, _)| name != "SECTORS");
    assert_says(&refusal(lumps, "MAP01"), "MAP01 cannot be read: it has no SECTORS lump");
}
