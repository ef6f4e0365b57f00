//! Guards real files: the game is guessed, the nodes are trusted, and both kinds of export lose nothing.

use std::fs;
use std::path::Path;

use noisebox_map::{LineFlag, Map, SectorId};
use noisebox_test_inputs::{community_folder, freedoom, iwad};
use noisebox_wad::{File, Game, export};

use crate::support::{Lumps, first_map};

/// `rebuilt` limits how many maps have their nodes built anew, which is slow.
fn check(path: &Path, rules: &[&str], rebuilt: usize) {
    let bytes = fs::read(path).unwrap();
    let file = File::open(bytes.clone()).unwrap();
    for (index, summary) in file.maps().into_iter().enumerate() {
        let place = format!("{} {}", path.display(), summary.name);
        let guess = file.guess(&summary.name).unwrap();
        assert!(rules.contains(&guess.rules), "{place}: {guess:?}");
        let imported = file.map(&summary.name, guess.game).unwrap();
        let mut map = imported.map;
        assert_eq!(
            (summary.sectors, summary.lines, summary.things),
            (map.sectors.len(), map.lines.len(), map.things.len())
        );
        assert!(imported.problems.iter().all(|problem| !problem.message.contains("worked out")), "{place}");
        if index < rebuilt {
            map = serde_json::from_str(&serde_json::to_string(&map).unwrap()).unwrap();
            let again = first_map(export(&map, guess.game, None).unwrap().bytes, guess.game).map;
            assert!(again.built.as_ref().is_some_and(|built| built.root().is_some()), "{place}");
            assert!(Map { built: map.built.clone(), ..again } == map, "{place} does not round-trip");
        }
        if bytes.starts_with(b"PWAD") {
            assert!(export(&map, guess.game, Some(&file)).unwrap().bytes == bytes, "{place}");
        }
        map.lines[1].flags ^= LineFlag::BlockSound;
        let patched = File::open(export(&map, guess.game, Some(&file)).unwrap().bytes).unwrap();
        assert!(patched.map(&map.name, guess.game).unwrap().map == map, "{place}");
    }
}

#[test]
fn the_reference_wads_survive_import_and_export() {
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/reference");
    for (name, rules) in [
        ("doom/carry.wad", &["boom"][..]),
        ("doom/motion.wad", &["doom-1.9"]),
        ("doom/sound.wad", &["doom-1.9"]),
        ("doom/triggers.wad", &["doom-1.9", "boom"]),
        ("raven-strife/heretic.wad", &["heretic"]),
        ("raven-strife/hexen.wad", &["hexen"]),
        ("raven-strife/strife.wad", &["strife"]),
    ] {
        check(&reference.join(name), rules, usize::MAX);
    }
}

#[test]
#[ignore = "needs Freedoom"]
fn every_freedoom_map_survives_import_and_export() {
    for path in freedoom() {
        check(&path, &["doom-1.9"], 1);
    }
}

#[test]
#[ignore = "needs Freedoom"]
fn a_map_from_freedoom_is_exported_alone_with_its_own_bytes() {
    let bytes = fs::read(iwad("freedoom2.wad")).unwrap();
    let original = Lumps::parse(&bytes);
    let marker = original.names().iter().position(|&name| name == "MAP07").unwrap();
    let file = File::open(bytes).unwrap();
    let exported = export(&file.map("MAP07", Game::Doom).unwrap().map, Game::Doom, Some(&file)).unwrap();
    assert!(exported.bytes.starts_with(b"PWAD"));
    assert!(Lumps::parse(&exported.bytes).0 == original.0[marker..marker + 11]);
}

#[test]
#[ignore = "needs $NOISEBOX_MAPS"]
fn community_maps_survive_import_and_export() {
    let folder = community_folder();
    for (rules, names) in [
        ("heretic", "blasphemer-e1m5.wad blasphemer-e2m8.wad blasphemer-e3m6.wad"),
        ("doom-1.9", "attic-001.wad freedoom-e2m3-before.wad freedoom-e2m3-after.wad"),
        ("doom-1.9", "helion-maptest.wad helion-monstercloset.zip helion-projectilecompat.zip"),
        ("boom", "attic-012.wad attic-020.wad attic-027.wad"),
        ("zdoom", "attic-043.wad olga-eagle.wad olga-ketchup.pk3"),
        ("mbf21", "helion-boomactions.zip"),
    ] {
        names.split(' ').for_each(|name| check(&folder.join(name), &[rules], usize::MAX));
    }
    // The three that Freedoom's own notes on this level report as unclosed.
    let problems = first_map(fs::read(folder.join("attic-012.wad")).unwrap(), Game::Boom).problems;
    assert_eq!(problems[0].sectors, [282, 336, 359].map(SectorId));
}
