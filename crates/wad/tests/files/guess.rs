//! Guards each kind of evidence for a map's game.

use noisebox_map::Map;
use noisebox_wad::Game;

use crate::support::{Lumps, assert_says, rooms, thing};

fn map(name: &str, things: &[i32], line_type: i32) -> Map {
    let mut map = Map { name: name.to_owned(), ..rooms(1) };
    map.things.extend(things.iter().map(|&number| thing(number, 64, 64)));
    map.lines[0].special = line_type;
    map
}

#[test]
fn things_and_line_types_tell_the_games_apart() {
    for (map, format, rules, why) in [
        (map("E1M1", &[], 0), Game::Doom, "doom-1.9", "nothing that Doom lacks"),
        (map("E1M1", &[90], 0), Game::Doom, "heretic", "thing 90"),
        (map("E1M1", &[90, 3001, 3002], 0), Game::Doom, "doom-1.9", "no other game fits better"),
        (map("MAP01", &[3002, 137], 182), Game::Doom, "strife", "thing 137"),
        (map("MAP01", &[3002], 182), Game::Doom, "boom", "line type 182"),
        (map("MAP01", &[888], 252), Game::Doom, "mbf", "thing 888"),
        (map("MAP01", &[], 0), Game::Hexen, "hexen", "Hexen"),
        (map("MAP01", &[3004], 0), Game::Hexen, "boom", "ZDoom"),
    ] {
        let guess = Lumps::of(&map, format).file().guess(&map.name).unwrap();
        assert_eq!((guess.rules, Some(guess.game)), (rules, Game::of_rules(rules)), "{}", guess.why);
        assert_says(&[guess.why], why);
    }
}

#[test]
fn a_telling_lump_settles_it() {
    let rules =
        |name, bytes| Lumps::of(&rooms(1), Game::Doom).and(name, bytes).file().guess("MAP01").unwrap().rules;
    assert_eq!(rules("SCRIPT01", b"..."), "strife");
    assert_eq!(rules("COMPLVL", b"mbf21\n"), "mbf21");
}

#[test]
fn a_bare_map_follows_the_other_maps_of_its_wad() {
    let [bare, furnished] =
        [map("E1M1", &[], 0), map("E1M2", &[90], 0)].map(|map| Lumps::of(&map, Game::Doom).0);
    assert_eq!(Lumps([bare, furnished].concat()).file().guess("E1M1").unwrap().rules, "heretic");
}
