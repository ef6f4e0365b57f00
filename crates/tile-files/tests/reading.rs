//! Guards the readers: one level gives one map however it was saved, and a refusal names its cause.

use noisebox_scenario::{Basis, Meaning, Scenario, Tiles};
use noisebox_tile_files::{TileFileError, is_level, read};
use noisebox_tiles::{describe_entry, describe_meaning, import, summary};

fn fixture(name: &str) -> Option<String> {
    std::fs::read_to_string(format!("{}/../../tests/tiles/{name}", env!("CARGO_MANIFEST_DIR"))).ok()
}

fn open(text: &str) -> Result<Scenario, TileFileError> {
    Ok(import(read("", text, &fixture)?.tiles).unwrap().0)
}

fn legend(tiles: &Tiles) -> Vec<String> {
    let told = tiles.legend.iter().filter(|entry| entry.means != Meaning::AsLayer);
    let doubt = |basis| if basis == Basis::Unsure { "?" } else { "" };
    told.map(|entry| {
        format!("{}: {}{}", describe_entry(entry), describe_meaning(&entry.means), doubt(entry.basis))
    })
    .collect()
}

fn places(scenario: &Scenario) -> Vec<[i32; 2]> {
    scenario.map.things.iter().map(|thing| Tiles::place_of(thing.at)).collect()
}

#[test]
fn a_tiled_map_is_guessed_from_its_names_and_properties() {
    let scenario = open(&fixture("keep-csv.tmx").unwrap()).unwrap();
    let expected = [
        "layer “Ground”: floor",
        "tile keep 3: floor, with steps of volume 3",
        "layer “Upper/Walls”: wall of stone",
        "tile keep 2 “Door”: door of metal",
        "tile keep 4 “Window”: wall of glass",
        "objects “Player”: player",
        "objects “Guard”: guard",
        "objects “Bush”: dampener, 50%",
        "empty places: wall of stone",
    ];
    assert_eq!(legend(scenario.tiles.as_ref().unwrap()), expected);
    assert_eq!(places(&scenario), [[1, 2], [5, 1]]);
    let (tom, paint) = (&scenario.map.things[1], &scenario.grid.paint[0]);
    let guard = tom.guard.as_ref().unwrap();
    assert_eq!((&*guard.name, tom.body.as_ref().unwrap().hearing), ("Old Tom", 2));
    assert_eq!(guard.patrol, [[8, 1], [8, 4]].map(Tiles::centre));
    assert_eq!([paint.from, paint.to], [[4, 5], [6, 3]].map(Tiles::corner));
    assert_eq!(Scenario::read(&scenario.to_json()).unwrap(), scenario);
}

#[test]
fn every_encoding_gives_the_same_scenario() {
    let expected = open(&fixture("keep-csv.tmx").unwrap()).unwrap();
    for name in
        "xml.tmx base64.tmx zlib.tmx gzip.tmx zstd.tmx infinite.tmx csv.tmj zstd.tmj infinite.tmj".split(' ')
    {
        let text = fixture(&format!("keep-{name}")).unwrap();
        assert!(is_level(&text), "{name}");
        for text in [text.replace("keep.tsx", "keep.tsj"), format!("\u{feff}{}", text.replace('\n', "\r\n"))]
        {
            assert_eq!(open(&text).unwrap(), expected, "{name}");
        }
    }
}

#[test]
fn a_map_opens_without_its_tileset_and_says_so() {
    let tiles = read("", &fixture("keep-zlib.tmx").unwrap(), &|_| None).unwrap().tiles;
    assert!(summary(&tiles)[0].contains("without keep.tsx"));
    assert_eq!(legend(&tiles)[..2], ["layer “Ground”: floor", "layer “Upper/Walls”: wall of stone"]);
    assert!(summary(&tiles)[1].contains("objects “keep 5” as nothing"));
}

#[test]
fn an_infinite_map_keeps_its_negative_places() {
    let text =
        fixture("keep-infinite.tmx").unwrap().replace(r#"<chunk x="0" y="0""#, r#"<chunk x="-16" y="-32""#);
    let tiles = read("", &text, &fixture).unwrap().tiles;
    assert_eq!((tiles.origin, tiles.size()), ([-16, -32], [10, 6]));
}

#[test]
fn an_isometric_map_measures_its_objects_in_tile_heights() {
    let text = fixture("keep-csv.tmx")
        .unwrap()
        .replace("orthogonal", "isometric")
        .replace(r#"tilewidth="16""#, r#"tilewidth="32""#);
    assert_eq!(places(&open(&text).unwrap()), [[1, 2], [4, 1]]);
}

#[test]
fn what_cannot_be_read_is_refused_by_its_cause() {
    let text = fixture("keep-csv.tmx").unwrap();
    let refusal = |text: &str| open(text).unwrap_err().to_string();
    for orientation in ["hexagonal", "staggered"] {
        assert!(
            refusal(&text.replace("orthogonal", orientation))
                .starts_with(&format!("this map is {orientation}."))
        );
    }
    assert_eq!(
        refusal(&text.replacen("1,1,", "", 1)),
        "layer “Ground” is damaged: it has 58 of its 60 tiles"
    );
    assert!(refusal(&fixture("keep.tsx").unwrap()).contains("a Tiled tileset, not a map"));
    assert!(refusal(&text.replace("keep.tsx", "manor.txt")).starts_with("in manor.txt:"));
    assert!(refusal(&text.replacen(r#"width="10""#, r#"width="501""#, 1)).contains("from -500 to 499"));
    assert!(refusal("###\n#\t#\n###").starts_with("line 2, column 2 has a tab"));
    for end in
        (60..text.len() - 8).step_by(7).filter(|&end| is_level(&text[..end]) && text[..end].contains("<map "))
    {
        assert!(open(&text[..end]).is_err(), "cut at {end}");
    }
}

#[test]
fn an_ascii_map_is_the_same_however_it_was_typed() {
    let plain = "#######\n#@.+.g#\n#..#.g#\n#######\n";
    let indented: String = plain.lines().map(|row| format!("\t{row}  \n\n")).collect();
    let dressed = format!("# The cellar\n```text\n{plain}```\ng = guard\n");
    for text in [
        format!("\u{feff}{}", plain.replace('\n', "\r\n")),
        plain.replace('\n', "\r"),
        indented,
        dressed.clone(),
    ] {
        assert!(is_level(&text), "{text}");
        assert_eq!(open(&text).unwrap(), open(plain).unwrap(), "{text}");
    }
    assert_eq!(
        read("", &dressed, &|_| None).unwrap().notes,
        ["Lines 1, 8 are words, not tiles, and were left out."]
    );
    assert!(!is_level("Dear mapper,\nthe sound gets through\nyour door after all.\n"));
}

#[test]
fn no_character_is_guessed_silently() {
    let tiles = read("", "#####\n#@k7#\n#..\n#####", &|_| None).unwrap().tiles;
    assert_eq!(
        summary(&tiles),
        ["Nothing says what these are, so check the guesses: “7” as floor; “k” as guard."]
    );
    let digits = read("", "1111\n1001\n1111", &|_| None).unwrap().tiles;
    assert_eq!(legend(&digits)[..2], ["“1”: wall of stone?", "“0”: floor?"]);
}
