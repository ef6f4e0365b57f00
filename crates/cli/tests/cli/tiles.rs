//! Guards the commands for tile levels.

use serde_json::{Value, json};

use crate::commands::{answer, file, run, text};

const LEVEL: &str = "#########\n#@..+.g.#\n#..?#.g.#\n#########\n";

#[test]
fn a_tiled_map_finds_its_tileset_beside_it() {
    let legend = text(&["legend", concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/tiles/keep-zstd.tmj")]);
    assert!(legend.contains("     1  tile keep 2 “Door”: door of metal (by its properties)"), "{legend}");
}

#[test]
fn the_table_and_hear_agree_and_a_guess_is_told() {
    let level = file("cellar.map", LEVEL);
    let (table, heard) =
        (answer(&["table", &level]), answer(&["hear", &level, "--tile", "1,1", "--sound", "Coin"]));
    assert_eq!((&table["rows"][0]["name"], &table["sounds"][1]), (&json!("Guard 1"), &json!("coin")));
    assert_eq!(table["rows"][0]["heard"][1], heard["listeners"][0]);
    let printed = run(&["table", &level]);
    assert!(
        String::from_utf8_lossy(&printed.stdout)
            .contains("Guard 1  -2.4              -0.2              +3.7 in 0.2 s")
    );
    assert!(String::from_utf8_lossy(&printed.stderr).contains("“?” as floor"));
}

#[test]
fn a_new_version_is_exported_with_the_old_ones_tuning() {
    let link = text(&["link", &file("first.txt", LEVEL)]);
    let mut tuned: Value =
        serde_json::from_str(&noisebox_world::Scenario::read(&link).unwrap().to_json()).unwrap();
    tuned["map"]["things"][1]["guard"]["name"] = json!("Old Tom");
    let second = file("second.txt", LEVEL.replace("+.g.", "+..g"));
    let exported = answer(&["export", &second, "--tuning", &file("tuned.json", tuned.to_string())]);
    assert_eq!(
        (&exported["guards"][0]["name"], &exported["guards"][0]["at"]),
        (&json!("Old Tom"), &json!([7, 1]))
    );
    assert_eq!(exported["rows"][1], "#...+...#");
}
