//! Guards each kind of evidence for a map's game, and that an export reopens as what it was.

use noisebox_map::{LineFlag, Map};
use noisebox_wad::{File, Game, export_as};

use crate::archives::zip;
use crate::support::{Lumps, assert_says, rooms, sample, thing};

/// Its textures belong to no game.
fn map(name: &str, things: &[i32], line_type: i32) -> Map {
    let mut map = Map { name: name.to_owned(), ..rooms(1) };
    map.things.extend(things.iter().map(|&number| thing(number, 64, 64)));
    map.lines[0].special = line_type;
    map.lines
        .iter_mut()
        .for_each(|line| std::sync::Arc::make_mut(&mut line.front_side).middle = "OWN".into());
    with_flats(map, ["OWN", "OWN"])
}

fn with_flats(mut map: Map, [floor, ceiling]: [&str; 2]) -> Map {
    (map.sectors[0].floor_flat, map.sectors[0].ceiling_flat) = (floor.into(), ceiling.into());
    map
}

fn udmf(things: &[i32], flats: [&str; 2]) -> Lumps {
    let things: String =
        things.iter().map(|number| format!("thing {{ x = 8; y = 8; type = {number}; }}")).collect();
    let [floor, ceiling] = flats;
    let text = format!(
        "namespace = \"zdoom\"; {things} sector {{ texturefloor = \"{floor}\"; textureceiling = \"{ceiling}\"; }}"
    );
    Lumps::new(&[("MAP01", b""), ("TEXTMAP", text.as_bytes()), ("ENDMAP", b"")])
}

fn rules_of(bytes: Vec<u8>) -> &'static str {
    let file = File::open(bytes).unwrap();
    file.guess(&file.maps()[0].name).unwrap().rules
}

/// What a Doom map in ZDoom's formats is played by.
const ZDOOM: &str = "zdoom";
const OWN: [&str; 2] = ["OWN"; 2];

#[test]
fn things_textures_and_line_types_tell_the_games_apart() {
    for (map, format, rules, why) in [
        (map("E1M1", &[], 0), Game::Doom, "doom-1.9", "nothing that Doom lacks"),
        (map("E1M1", &[90, 92], 0), Game::Doom, "heretic", "thing 90"),
        (map("MAP01", &[66, 15, 10, 81, 54], 0), Game::Doom, "heretic", "thing 10"),
        (with_flats(map("CAVE", &[], 0), ["floor03", "FLAT504"]), Game::Doom, "heretic", "texture FLAT504"),
        (map("E1M1", &[90, 3001, 3002], 0), Game::Doom, "doom-1.9", "no other game fits better"),
        (map("MAP01", &[3002, 137, 142], 182), Game::Doom, "strife", "thing 137"),
        (map("MAP01", &[3002], 182), Game::Doom, "boom", "line type 182"),
        (map("MAP01", &[888], 252), Game::Doom, "mbf", "thing 888"),
        (map("MAP01", &[], 0), Game::Hexen, "hexen", "Hexen"),
        (map("E1M1", &[10030, 122], 0), Game::Hexen, "hexen", "thing 10030"),
        (map("MAP01", &[66, 70, 10, 54, 2001], 0), Game::Hexen, "heretic", "thing 10"),
        (map("MAP01", &[3004], 0), Game::Hexen, ZDOOM, "ZDoom"),
    ] {
        let guess = Lumps::of(&map, format).file().guess(&map.name).unwrap();
        assert_eq!((guess.rules, Some(guess.game)), (rules, Game::of_rules(rules)), "{why}: {}", guess.why);
        assert_says(&[guess.why], why);
    }
    assert_eq!(rules_of(sample("heretic-udmf.pk3")), "heretic");
    assert_eq!(rules_of(sample("heretic-export.wad")), "heretic");
}

#[test]
fn one_stray_number_or_flat_decides_nothing() {
    for name in ["E1M1", "MAP01"] {
        for stray in [90, 137, 1200, 10030] {
            assert_eq!(rules_of(Lumps::of(&map(name, &[stray], 0), Game::Doom).wad()), "doom-1.9");
            assert_eq!(rules_of(udmf(&[stray], OWN).wad()), ZDOOM);
        }
        for stray in ["FLTWAWA1", "F_010", "F_BRKTOP"] {
            let map = with_flats(map(name, &[9], 0), [stray, "OWN"]);
            assert_eq!(rules_of(Lumps::of(&map, Game::Doom).wad()), "doom-1.9");
        }
    }
    for stray in [3001, 2011, 137, 10030, 8000] {
        assert_eq!(
            rules_of(udmf(&[66, 15, 10, 81, 54, stray], ["FLOOR03", "F_010"]).wad()),
            "heretic",
            "{stray}"
        );
    }
}

#[test]
fn borrowed_textures_and_new_things_leave_a_doom_map_dooms() {
    assert_eq!(rules_of(udmf(&[3001, 2007], ["FLOOR03", "FLTWAWA1"]).wad()), ZDOOM);
    assert_eq!(rules_of(udmf(&[], ["F_010", "F_011"]).and("F_010", b"x").and("F_011", b"x").wad()), ZDOOM);
    assert_eq!(rules_of(udmf(&[3001, 150, 151, 152], OWN).and("DECORATE", b"actor").wad()), ZDOOM);
}

#[test]
fn a_telling_lump_settles_it() {
    for (name, bytes, rules) in [
        ("SCRIPT01", &b"..."[..], "strife"),
        ("MUS_E1M1", b"MUS", "heretic"),
        ("COMPLVL", b"mbf21\n", "mbf21"),
        ("DEHACKED", b"Patch File for DeHackEd v3.0\r\nDoom version = 2021\r\n", "mbf21"),
        ("DEHACKED", b"Doom version = 21\nThing 12\nMBF21 Bits = LOGRAV\n", "mbf21"),
        ("DEHACKED", b"Doom version = 19\n", "doom-1.9"),
        (
            "GAMEINFO",
            b"\xef\xbb\xbf// IWAD = \"hexen.wad\"\r\n iwad=\"C:\\My games\\HERETIC.WAD\"",
            "heretic",
        ),
        ("GAMEINFO", b"IWAD = strife1.wad // the first", "strife"),
        ("GAMEINFO", b"IWAD = \"hexen.wad\"", "doom-1.9"),
        ("__EUREKA", b"# Eureka project info\ngame heretic\nport vanilla\n", "heretic"),
    ] {
        assert_eq!(rules_of(Lumps::of(&rooms(1), Game::Doom).and(name, bytes).wad()), rules, "{name}");
    }
    let pk3 =
        |name, text: &str| zip(&[("top/maps/map01.wad", &udmf(&[66], OWN).wad()), (name, text.as_bytes())]);
    assert_eq!(rules_of(pk3("top/gameinfo.txt", "IWAD = \"blasphem.wad\"")), "heretic");
    assert_eq!(rules_of(pk3("top/zmapinfo.txt", "map MAP01 { music = \"MUS_E1M1\" }")), "heretic");
    assert_eq!(rules_of(pk3("top/complvl.txt", "vanilla")), ZDOOM);
}

#[test]
fn the_iwad_that_is_loaded_with_it_settles_it() {
    let iwad = [b"I", &Lumps::new(&[("ENDTEXT", b"x")]).wad()[1..]].concat();
    let mut file = Lumps::of(&rooms(1), Game::Doom).file();
    file.load_beside(File::open_even_without_maps(iwad).unwrap());
    assert_eq!(file.guess("MAP01").unwrap().why, "It is loaded with an IWAD of Heretic.");
}

#[test]
fn mbf21s_flags_ask_for_its_rules() {
    let mut map = rooms(2);
    map.lines[3].flags |= LineFlag::BlockPlayers;
    assert_eq!(rules_of(Lumps::of(&map, Game::Boom).wad()), "mbf21");
}

#[test]
fn a_bare_map_follows_the_other_maps_of_its_file() {
    let [bare, furnished] = [map("E1M1", &[], 0), map("E1M2", &[90, 92, 10, 12, 18, 54], 0)]
        .map(|map| Lumps::of(&map, Game::Doom).0);
    assert_eq!(rules_of(Lumps([bare, furnished].concat()).wad()), "heretic");

    let heretic = udmf(&[66, 15, 10, 81, 54], ["FLOOR03", "FLOOR04"]).wad();
    let project = |first: Lumps| zip(&[("maps/map01.wad", &first.wad()), ("maps/map02.wad", &heretic)]);
    assert_eq!(rules_of(project(udmf(&[66, 8000], OWN))), "heretic");
    assert_eq!(rules_of(project(udmf(&[3001, 3004], OWN))), ZDOOM);
}

#[test]
fn every_export_reopens_with_its_own_rules() {
    let imported = [map("E1M1", &[3001, 2011], 0), map("MAP07", &[90, 92], 0), map("CAVE", &[], 11)];
    for map in imported.into_iter().chain([rooms(1)]) {
        for rules in ["doom-1.9", "boom", "mbf", "mbf21", "heretic", "hexen", "strife"] {
            assert_eq!(rules_of(export_as(&map, rules, None).unwrap().bytes), rules, "{}", map.name);
        }
    }
    let names =
        |rules| Lumps::parse(&export_as(&rooms(1), rules, None).unwrap().bytes).names()[11..].join(" ");
    assert_eq!(["doom-1.9", "heretic", "strife", "mbf"].map(names), ["", "", "", "COMPLVL"]);
}

#[test]
fn a_map_drawn_for_the_versions_before_doom_2_is_e1m1() {
    for (rules, name) in
        [("doom-1.2", "E1M1"), ("doom-1.3", "E1M1"), ("doom-1.4", "E1M1"), ("doom-1.666", "MAP01")]
    {
        let exported = export_as(&rooms(1), rules, None).unwrap();
        assert_eq!(Lumps::parse(&exported.bytes).names()[0], name);
        assert_says(&exported.notes, "it will open as Doom 1.9");
        assert_eq!(rules_of(exported.bytes), "doom-1.9");
    }
}
