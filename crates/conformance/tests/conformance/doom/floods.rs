//! Floods and wake lists on the maps of a whole game.

use std::path::Path;

use noisebox_doom::{Activity, Level, Staged, flood, open_doors};
use noisebox_events::Log;
use noisebox_map::{Heights, Map, Point, SectorId, Space};
use noisebox_rules::RuleSet;
use noisebox_test_inputs::iwad_candidates;
use noisebox_wad::{File, Game};
use serde_json::Value;
use sha2::{Digest, Sha256};

use super::recordings;
use crate::report::{Report, assert_count};
use crate::stage::*;

const BOSS_SHOOTER: i32 = 89;
const RULE_SETS: [RuleSet; 3] = [RuleSet::Doom19, RuleSet::Boom, RuleSet::Mbf];

/// The very IWAD that was recorded.
fn iwad(beside: &Path, file: &Value) -> File {
    let name = text(&file["iwad"]);
    let paths = iwad_candidates(name).chain([beside.with_file_name(name)]);
    let mut found = paths.filter_map(|path| std::fs::read(path).ok());
    let sum = file["iwad_sha256"].as_str();
    let Some(bytes) = found.find(|bytes| sum.is_none_or(|sum| format!("{:x}", Sha256::digest(bytes)) == sum))
    else {
        panic!("neither $DOOMWADDIR nor /usr/share/games/doom has {name} {}", file["iwad_version"]);
    };
    File::open(bytes).unwrap()
}

/// Each recording of a whole game, with its IWAD.
fn whole_games() -> impl Iterator<Item = (Value, File)> {
    recordings("doom-flood-1").into_iter().map(|(path, file)| {
        let wad = iwad(&path, &file);
        (file, wad)
    })
}

#[test]
#[ignore = "needs the recorded release of Freedoom"]
fn the_recorded_freedoom_floods_and_wakes_as_recorded() {
    let mut report = Report::default();
    whole_games().for_each(|(file, wad)| replay_file(&file, &wad, &mut report));
    report.finish("floods", 288);
}

fn replay_file(file: &Value, wad: &File, report: &mut Report) {
    for recorded in list(&file["maps"]) {
        let name = |source: &Value| format!("{} at {},{}", text(&recorded["map"]), source["x"], source["y"]);
        let map = load(wad, text(&recorded["map"]), Game::Doom, Nodes::Built);
        let space = Space::new(&map);
        let levels = RULE_SETS.map(|rules| start(map.clone(), rules, int(&file["skill"]) as u8));
        for source in list(&recorded["sources"]) {
            let outcome = check_floods(&map, &space, source).and_then(|()| {
                wake_lists(&levels, source, int(&file["awake_after_tics"])).into_iter().try_for_each(
                    |(what, got, recorded)| same(int(&file["awake_after_tics"]), &what, got, recorded),
                )
            });
            report.case(&name(source), outcome);
        }
    }
}

fn place(source: &Value) -> Point {
    Point::units(int(&source["x"]) as i32, int(&source["y"]) as i32)
}

fn check_floods(map: &Map, space: &Space, source: &Value) -> Result<(), String> {
    let from = SectorId(int(&source["sector"]) as u32);
    same(0, "the source's sector", space.sector_at(map, place(source)), Some(from))?;
    let shut: Vec<Heights> = map.sectors.iter().map(|sector| sector.heights()).collect();
    for (doors, heights, recorded) in
        [("shut", &shut, source), ("open", &open_doors(&shut), &source["opened"])]
    {
        let flood = flood(map, space, heights, from);
        for (mark, field) in
            [(1, "unblocked"), (2, "after_one_block")].into_iter().filter(|_| !recorded.is_null())
        {
            let got = flood.marked(mark).map(|sector| sector.0.into()).collect();
            same(0, &format!("{field} with doors {doors}"), got, ints(&recorded[field]))?;
        }
    }
    Ok(())
}

/// For each rule set, with and without an alert: its name, who woke, and who was recorded to.
fn wake_lists(levels: &[Level; 3], source: &Value, tics: i64) -> Vec<(String, Vec<i64>, Vec<i64>)> {
    let mut lists = Vec::new();
    for (rules, level) in RULE_SETS.into_iter().zip(levels) {
        for (alerts, field) in [(true, "awake_with_alert"), (false, "awake_without_alert")] {
            let Some(recorded) = source[rules.name()].get(field).or(source.get(field)) else { continue };
            let (mut level, mut log) = (level.clone(), Log::default());
            let player = rules.info().kind_named("player").unwrap();
            level.stage(player.id, &Staged { at: place(source), is_player: true, ..Staged::default() });
            if alerts {
                level.alert_from_player(&mut log);
            }
            (0..tics).for_each(|_| level.tic(&mut log));
            let awake = level.things().filter(|thing| {
                thing.activity == Activity::Awake && level.type_of(thing).number != Some(BOSS_SHOOTER)
            });
            let awake = awake.map(|thing| thing.id.0.into()).collect();
            lists.push((format!("{field} under {}", rules.name()), awake, ints(recorded)));
        }
    }
    lists
}

/// Sight differs on a map without nodes only in ties: a ray through a vertex, or along a divider.
#[test]
#[ignore = "needs the recorded release of Freedoom"]
fn the_recorded_freedoom_wakes_nearly_the_same_monsters_without_nodes() {
    let (mut awake, mut differing) = (0, 0);
    for (file, wad) in whole_games() {
        for recorded in list(&file["maps"]) {
            let map = load(&wad, text(&recorded["map"]), Game::Doom, Nodes::Dropped);
            let levels = RULE_SETS.map(|rules| start(map.clone(), rules, int(&file["skill"]) as u8));
            for source in list(&recorded["sources"]) {
                for (_, got, wanted) in wake_lists(&levels, source, int(&file["awake_after_tics"])) {
                    let only_in =
                        |one: &[i64], other: &[i64]| one.iter().filter(|id| !other.contains(id)).count();
                    awake += wanted.len();
                    differing += only_in(&got, &wanted) + only_in(&wanted, &got);
                }
            }
        }
    }
    println!("Without nodes, {differing} of {awake} wakings differ");
    assert_count("wakings", awake, 18_457);
    assert!(differing * 100 <= awake, "more than 1% is more than ties can explain");
}

#[test]
#[ignore = "needs the recorded release of Freedoom"]
fn the_recorded_freedoom_has_its_things_in_the_same_sectors_without_nodes() {
    let (mut things, mut ties, mut others) = (0, 0, 0);
    for (file, wad) in whole_games() {
        for recorded in list(&file["maps"]) {
            let maps = [Nodes::Built, Nodes::Dropped]
                .map(|nodes| load(&wad, text(&recorded["map"]), Game::Doom, nodes));
            let spaces = maps.each_ref().map(Space::new);
            for at in maps[0].things.iter().map(|thing| thing.at) {
                things += 1;
                if spaces[0].sector_at(&maps[0], at) != spaces[1].sector_at(&maps[1], at) {
                    let on_a_line = spaces[1].nearest_line(&maps[1], at, noisebox_map::Fixed::ONE).is_some();
                    *if on_a_line { &mut ties } else { &mut others } += 1;
                }
            }
        }
    }
    println!("Without nodes, of {things} things {ties} on a line and {others} elsewhere change sector");
    assert_count("things", things, 11_982);
    assert!(others * 1000 <= things, "only things in the void or in unclosed sectors may differ");
}
