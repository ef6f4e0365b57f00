//! Guards zips and PK3s, and that a file which cannot be opened says why.

use noisebox_wad::{File, Game, export};

use crate::support::{Lumps, SAMPLES, assert_says, first_map, longs, messages, rooms, sample};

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

fn names(bytes: Vec<u8>) -> Vec<String> {
    File::open(bytes).unwrap().maps().into_iter().map(|map| map.name).collect()
}

#[test]
fn every_way_of_packing_gives_the_same_map() {
    let expected = first_map(sample("top-folder.zip"), Game::Doom).map;
    assert_eq!(expected.name, "MAP07");
    let packed: Vec<_> =
        std::fs::read_dir(format!("{SAMPLES}/packed")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(packed.len(), 11);
    for path in packed.into_iter().chain([format!("{SAMPLES}/lzma.pk3").into()]) {
        let bytes = std::fs::read(&path).unwrap();
        let unpacks_itself = [&b"MZ\x90\0"[..], &[0; 300], &bytes].concat();
        let padded = [&bytes[..], &[0x1a; 70_000]].concat();
        for (variant, bytes) in [bytes, unpacks_itself, padded].into_iter().enumerate() {
            let file =
                File::open(bytes).unwrap_or_else(|error| panic!("{} {variant}: {error}", path.display()));
            assert!(file.map("MAP07", Game::Doom).unwrap().map == expected, "{}", path.display());
        }
    }
    assert_eq!(names(sample("padded.zip")), ["MAP01"]);
}

#[test]
fn a_wad_in_a_maps_folder_names_its_map_wherever_that_folder_is() {
    for (path, name) in [
        ("castle-main/maps/MAP07.wad", "MAP07"),
        ("Castle/src/pk3/Maps/map07.WAD", "MAP07"),
        ("castle\\MAPS\\MAP07.WAD", "MAP07"),
        ("./maps/map07.wad", "MAP07"),
        ("/maps/map07.wad", "MAP07"),
        ("maps/old/map07.wad", "MAP01"),
        ("roadmaps/map07.wad", "MAP01"),
    ] {
        let twin = ("__MACOSX/maps/._MAP07.wad", &b"\0\x05\x16\x07"[..]);
        let file = File::open(zip(&[("maps/", b""), (path, &wad(1)), twin])).unwrap();
        assert_eq!((&*file.maps()[0].name, file.notes()), (name, vec![]), "{path}");
    }
    let pk3 = zip(&[("maps/map07.wad", &wad(1))]);
    assert_eq!(names(zip(&[("a.pk3", &pk3), ("b.ipk3", &pk3)])), ["MAP07", "MAP07 (b.ipk3/maps/map07.wad)"]);
}

#[test]
fn a_bad_member_is_named_and_the_good_ones_open() {
    assert_eq!(
        File::open(sample("empty-member.zip")).unwrap().notes(),
        ["old.wad is left out: the file is empty."]
    );
    let good = wad(1);
    let too_deep = zip(&[("c.zip", &zip(&[("c.wad", &good)]))]);
    for (path, bytes, cause) in [
        ("quake.wad", &b"WAD2\0\0\0\0"[..], "Quake"),
        ("cut.wad", &good[..40], "truncated"),
        ("half.zip", &zip(&[("a.wad", &good)])[..60], "end is missing"),
        ("more.7z", b"7z\xbc\xaf\x27\x1c\0\x04", "unpack it first"),
        ("locked.zip", &sample("password.zip"), "encrypted"),
        ("deep.zip", &too_deep, "nesting"),
    ] {
        for members in [[(path, bytes), ("a.wad", &good)], [("a.wad", &good), (path, bytes)]] {
            let imported = first_map(zip(&members), Game::Doom);
            assert_eq!(imported.map.sectors.len(), 1);
            [path, cause].into_iter().for_each(|words| assert_says(&messages(&imported), words));
        }
    }
    let mut wrong_checksum = zip(&[("bad.wad", &wad(2)), ("a.wad", &good)]);
    wrong_checksum[60] ^= 1;
    assert_says(&messages(&first_map(wrong_checksum, Game::Doom)), "bad.wad is left out");
}

#[test]
fn lumps_count_from_a_second_wad_or_a_file_loaded_beside() {
    let extras = Lumps::new(&[("COMPLVL", b"\xef\xbb\xbfMBF21\r\n"), ("DECORATE", b"actor")]).wad();
    let mut beside = File::open(wad(1)).unwrap();
    beside.load_beside(File::open_even_without_maps(extras.clone()).unwrap());
    let second = zip(&[("a.wad", &wad(1)), ("extras.wad", &extras)]);
    let loose =
        zip(&[("top/maps/MAP01.wad", &wad(1)), ("top/complvl.txt", b"mbf21"), ("top/decorate.txt", b"")]);
    for file in [beside, File::open(second).unwrap(), File::open(loose).unwrap()] {
        assert_eq!(file.guess("MAP01").unwrap().rules, "mbf21");
        assert_says(&messages(&file.map("MAP01", Game::Boom).unwrap()), "DECORATE");
    }
    let own = Lumps::parse(&wad(1)).and("COMPLVL", b"boom").wad();
    let file = File::open(zip(&[("a.wad", &own), ("extras.wad", &extras)])).unwrap();
    assert_eq!(file.guess("MAP01").unwrap().rules, "boom");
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
        (zip(&[("a.wad", &good)])[..50].to_vec(), "a zip whose end is missing"),
        (sample("password.zip"), "the archive is encrypted"),
        (sample("password-aes.zip"), "the archive is encrypted"),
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
