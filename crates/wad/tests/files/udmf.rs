//! Guards UDMF as editors and people write it, and that exporting edits no more of the text than it must.

use noisebox_map::{Activation, ExtraValue, Fixed, LineFlag, Map, SectorId, ThingFlag};
use noisebox_wad::{Game, export};

use crate::support::{Lumps, assert_says, first_map, messages, sample, thing};

pub const TRIANGLE: &str = "\u{feff}// A triangle.\r
NameSpace = \"ZDoom\"; author = \"A \\\"B\\\" C\";\r
Thing { X = 8.5; y = 32; type = 0xBB9; skill2 = TRUE; skill3 = true; single = true; coop = true; dm = true; }\r
vertex { x = 0; y = 0; zfloor = 8.0; } vertex { x = 0.25; y = 1.28e2; } /* } */ vertex { x = 128; y = -0.0; }\r
linedef // 0\r
{\r
  v1 = 0; v2 = 1; sidefront = 0;\r
  blocking = true;\r
  id = 010; special = 12; arg0 = 7; playeruse = true; alpha = 0.5; // see-through\r
}\r
linedef { v1 = 1; v2 = 2; sidefront = 1; blocksound = false; }\r
linedef { v1 = 2; v2 = 0; sidefront = 1; sideback = -1; id = -1; }\r
sidedef { sector = 0; texturemiddle = \"textures/long name.png\"; texturetop = \"-\"; }\r
sidedef { sector = 0; texturemiddle = \"STONE\"; }\r
sector { heightceiling = 96; texturefloor = \"FLAT1\"; textureceiling = \"FLAT1\"; user_x = 3; }";

pub fn lumps(text: &str) -> Lumps {
    Lumps::new(&[
        ("MAP01", b""),
        ("TEXTMAP", text.as_bytes()),
        ("NOTES", b"kept"),
        ("ENDMAP", b""),
        ("AFTER", b"too"),
    ])
}

/// The text after an edit, which must also read back as the edited map.
fn edited(edit: impl Fn(&mut Map)) -> String {
    let original = lumps(TRIANGLE);
    let mut map = original.read(Game::Boom).map;
    edit(&mut map);
    let mut exported = Lumps::parse(&export(&map, Game::Boom, Some(&original.file())).unwrap().bytes);
    assert_eq!(exported.read(Game::Boom).map, map);
    let text = String::from_utf8(exported.lump("TEXTMAP").clone()).unwrap();
    assert_eq!(exported, lumps(&text));
    text
}

#[test]
fn comments_crlf_a_bom_fractions_and_any_case_are_read() {
    let imported = lumps(TRIANGLE).read(Game::Boom);
    assert_says(&messages(&imported), "slopes");
    assert_says(&messages(&imported), "skill 1 or 5");
    let map = imported.map;
    assert_eq!(map.vertices[1].to_f64(), [0.25, 128.0]);
    assert_eq!((map.things[0].kind.to_string().as_str(), map.things[0].at.x.to_f64()), ("type 3001", 8.5));
    assert_eq!(map.things[0].flags, ThingFlag::NotHard);
    let line = &map.lines[0];
    assert_eq!((line.tag, line.special, line.args[0], line.activation), (8, 12, 7, Some(Activation::Use)));
    assert_eq!(line.extra.0, [("alpha".to_owned(), ExtraValue::Float(0.5))]);
    assert_eq!((map.lines[2].tag, map.lines[2].front, map.lines[2].back), (0, SectorId(0), None));
    assert_eq!(map.extra.get("author"), Some(&ExtraValue::Text("A \"B\" C".to_owned())));
    let summary = &lumps(TRIANGLE).file().maps()[0];
    assert_eq!((summary.sectors, summary.lines, summary.things), (1, 3, 1));
}

#[test]
fn what_editors_leave_in_the_text_changes_nothing() {
    let shape = |lumps: Lumps| {
        let Map { vertices, things, lines, .. } = lumps.read(Game::Boom).map;
        (
            vertices,
            things,
            lines.iter().map(|line| (line.from, line.flags, line.special, line.args)).collect::<Vec<_>>(),
        )
    };
    let expected = shape(lumps(TRIANGLE));
    for (plain, odd) in [
        ("\r\n", "\n"),
        ("\r\n", "\r"),
        ("\r\n", "\r\n\r\n\t"),
        ("// A triangle.", "// Written by SLADE3\n\u{feff}ee_compat = true;"),
        ("linedef // 0", "LINEDEF//#0"),
        (" = ", "="),
        ("x = 128;", "x\u{a0}= +128.000;;"),
        ("x = 128;", "x = 1.28E+002;"),
        ("x = 128;", "x = 128.f;"),
        ("x = 0.25;", "x = .25;"),
        ("special = 12;", "special = 12.0;"),
        ("user_x = 3; }", "user_x = 3; };\0\0\x1a"),
        ("user_x = 3;", "comment = \"a; } // b\nc\"; fadecolor = 0xFFFFFFFF; moreids = \"1 2\";"),
        (
            "user_x = 3;",
            "xscalefloor = NaN; yscalefloor = -Infinity; gravity = -1.#IND00; a = -nan(ind); b = 1e999;",
        ),
    ] {
        assert_eq!(shape(lumps(&TRIANGLE.replace(plain, odd))), expected, "{odd:?}");
    }
    let text = TRIANGLE.as_bytes();
    for after in [
        &[][..],
        &["ZNODES", "BEHAVIOR"],
        &["DIALOGUE", "SCRIPTS", "endmap", "__EUREKA"],
        &["MAP02", "TEXTMAP", "ENDMAP"],
    ] {
        let start = Lumps::new(&[("map01", b""), ("textmap", text)]);
        assert_eq!(
            shape(after.iter().fold(start, |lumps, name| lumps.and(name, b""))),
            expected,
            "{after:?}"
        );
    }
}

#[test]
fn a_length_at_or_beyond_the_ports_limit_does_not_keep_a_map_from_opening() {
    let imported = first_map(sample("thing-at-32768.wad"), Game::Boom);
    assert_eq!(imported.map.things.iter().map(|thing| thing.z).max(), Some(Fixed::units(32767)));
    assert_eq!(imported.problems, []);

    let text =
        TRIANGLE.replace("x = 128;", "x = 32768;").replace("= 96", "= 99999").replace("y = 32;", "y = -1e9;");
    let imported = lumps(&text).read(Game::Boom);
    assert_says(&messages(&imported), "beyond 32,768 units is read as that limit (sector 0; thing 0)");
    let Map { vertices, sectors, things, .. } = &imported.map;
    assert_eq!([vertices[2].x, sectors[0].ceiling, things[0].at.y], [32767, 32767, -32768].map(Fixed::units));
    assert_eq!(
        export(&imported.map, Game::Boom, Some(&lumps(&text).file())).unwrap().bytes,
        lumps(&text).wad()
    );
}

#[test]
fn the_namespace_decides_the_game_and_the_kind_of_special() {
    for (namespace, rules, activation) in [
        ("Doom", "doom-1.9", None),
        ("Heretic", "heretic", None),
        ("Strife", "strife", None),
        ("Hexen", "hexen", Some(Activation::Use)),
        ("ZDoom", "zdoom", Some(Activation::Use)),
    ] {
        let lumps = lumps(&TRIANGLE.replace("ZDoom", namespace));
        let guess = lumps.file().guess("MAP01").unwrap();
        let map = lumps.read(guess.game).map;
        assert_eq!((guess.rules, map.lines[0].activation), (rules, activation));
        let again = first_map(export(&map, guess.game, None).unwrap().bytes, guess.game).map;
        assert_eq!((again.vertices, again.sectors, again.things), (map.vertices, map.sectors, map.things));
        assert_eq!((again.extra, &again.lines[0].front_side), (map.extra, &map.lines[0].front_side));
        assert_eq!((again.lines[0].tag, again.lines[0].activation), (8, activation));
    }
}

#[test]
fn a_fault_in_the_text_is_named_with_its_place() {
    for (good, bad, cause) in [
        (
            "blocking = true;",
            "blocking = true",
            "on line 8 of TEXTMAP, \";\" is missing after the value of blocking",
        ),
        ("user_x = 3; }", "", "line 15 of TEXTMAP, where the text ends"),
        ("x = 128;", "x = 40000;", "in vertex 2, x is 40000, outside the range"),
        ("x = 128;", "x = 128,5;", "in vertex 2, x is \"128,5\", not a number"),
        ("x = 128;", "", "in vertex 2, x is missing"),
        ("special = 12", "special = \"door\"", "in linedef 0, special is"),
    ] {
        let error = lumps(&TRIANGLE.replace(good, bad)).file().map("MAP01", Game::Boom).unwrap_err();
        assert_says(&[error.to_string()], cause);
    }
}

#[test]
fn an_edit_touches_only_its_own_field() {
    let seal = |line: usize| move |map: &mut Map| map.lines[line].flags |= LineFlag::BlockSound;
    assert_eq!(edited(|_| {}), TRIANGLE);
    assert_eq!(edited(seal(0)), TRIANGLE.replace("through\r\n", "through\r\nblocksound = true;\r\n"));
    assert_eq!(edited(seal(1)), TRIANGLE.replace("blocksound = false", "blocksound = true"));
    assert_eq!(edited(seal(2)), TRIANGLE.replace("id = -1; ", "id = -1; blocksound = true; "));
    assert_eq!(edited(|map| map.lines[0].flags.clear()), TRIANGLE.replace("  blocking = true;\r\n", ""));
    assert_eq!(edited(|map| map.sectors[0].ceiling = Fixed::units(8)), TRIANGLE.replace("= 96", "= 8"));
}

#[test]
fn things_are_added_and_removed_in_place() {
    assert!(edited(|map| map.things.push(thing(1, 8, 8))).starts_with(TRIANGLE));
    assert!(!edited(|map| map.things.clear()).contains("Thing"));
}
