//! Guards real maps: each runs for a minute, its routes agree with its floods, and its check raises few findings.

use std::path::PathBuf;

use noisebox_analysis::check::{FindingKind, check};
use noisebox_analysis::explain::Reach;
use noisebox_editor::edit::{self, Edit};
use noisebox_map::{LineFlag, SectorId, ThingId, Time};
use noisebox_test_inputs::{community_files, community_folder, freedoom};
use noisebox_wad::File;
use noisebox_world::{RuleSet, Scenario, World};
use serde_json::json;

use crate::support::with_openings;

fn scenarios(path: &PathBuf) -> impl Iterator<Item = Scenario> + use<> {
    let file = File::open(std::fs::read(path).unwrap()).unwrap();
    file.maps().into_iter().map(move |map| {
        let guess = file.guess(&map.name).unwrap();
        Scenario::new(file.map(&map.name, guess.game).unwrap().map, RuleSet::from_name(guess.rules).unwrap())
    })
}

fn run_for_a_minute(mut scenario: Scenario) {
    let has_player = World::new(scenario.clone().into()).unwrap().level().player().is_some();
    scenario.script = serde_json::from_value(json!([{"time": 1, "do": {"fire": {}}}])).unwrap();
    let (mut world, minute) = (World::new(scenario.into()).unwrap(), Time::from_seconds(60.0).unwrap());
    world.run_to(minute);
    let attacked = world.take_events().any(|event| event.what.name() == "attack");
    assert_eq!((world.level().tics(), attacked), (2100, has_player), "{}", world.map().name);
}

#[test]
#[ignore = "needs Freedoom"]
fn every_freedoom_map_runs_for_a_minute() {
    freedoom().iter().flat_map(scenarios).for_each(run_for_a_minute);
}

#[test]
#[ignore = "needs $NOISEBOX_MAPS"]
fn every_community_map_runs_for_a_minute() {
    community_files(&["wad", "zip", "pk3"]).iter().flat_map(scenarios).for_each(run_for_a_minute);
}

#[test]
#[ignore = "needs Freedoom"]
fn on_freedoom_routes_agree_with_the_flood_and_seals_hold() {
    for Scenario { map, .. } in freedoom().iter().flat_map(scenarios) {
        with_openings(&map, |openings| {
            let spots: Vec<_> = map.things.iter().filter_map(|thing| openings.spot(thing.at)).collect();
            let (from, mut has_sealed) = (spots[0], false);
            let reach = openings.reach(from.sector);
            for &to in spots.iter().step_by(11) {
                let (hearing, expected) = (openings.hearing(from, to), reach[to.sector.index()]);
                assert_eq!(hearing.reach, expected, "{} {to:?}", map.name);
                assert!(!hearing.notes.is_empty());
                let Some(route) = hearing.route else { continue };
                assert_eq!(route.stop.is_none(), expected.hears());
                assert!(
                    !expected.hears() || route.blocks.len() == usize::from(expected == Reach::BehindOneBlock)
                );
                for (line, pair) in route.lines.iter().zip(route.sectors.windows(2)) {
                    assert!(pair.iter().all(|sector| map[*line].sectors().any(|side| side == *sector)));
                }
                if expected.hears()
                    && !has_sealed
                    && let Ok(lines) = openings.seal(from.sector, to.sector, false)
                {
                    let mut sealed = noisebox_map::Map::clone(&map);
                    lines.into_iter().for_each(|line| sealed[line].flags |= LineFlag::BlockSound);
                    has_sealed = !with_openings(&sealed, |sealed| sealed.hearing(from, to)).reach.hears();
                    assert!(has_sealed, "{} {to:?}", map.name);
                }
            }
        });
    }
}

fn deaf(scenario: &Scenario) -> Vec<ThingId> {
    let findings =
        check(scenario, None).findings.into_iter().filter(|finding| finding.kind == FindingKind::NeverHears);
    let mut things: Vec<_> = findings.flat_map(|finding| finding.things).collect();
    things.sort();
    things
}

#[test]
#[ignore = "needs Freedoom"]
fn freedoom_has_no_deaf_monster_and_hardly_a_trapped_one() {
    let findings: Vec<_> =
        freedoom().iter().flat_map(scenarios).flat_map(|scenario| check(&scenario, None).findings).collect();
    let count = |kind| findings.iter().filter(|finding| finding.kind == kind).count();
    assert_eq!(count(FindingKind::NeverHears), 0);
    assert!(count(FindingKind::NeverLeaves) <= 1, "{findings:#?}");
}

#[test]
#[ignore = "needs $NOISEBOX_MAPS"]
fn the_cages_of_a_community_map_are_found_before_their_repair_and_not_after() {
    let folder = community_folder();
    let deaf_in = |name: &str| deaf(&scenarios(&folder.join(name)).next().unwrap());
    assert_eq!(
        deaf_in("freedoom-e2m3-before.wad"),
        (205..=220).chain([222]).map(ThingId).collect::<Vec<_>>()
    );
    assert_eq!(deaf_in("freedoom-e2m3-after.wad"), []);
}

/// The things that teleport within a minute of a shot in sector 122, the switch that lowers the cages' bars, and a
/// shot from the start.
fn teleported_after_joining(before: &Scenario, sectors: [SectorId; 2]) -> Vec<ThingId> {
    let (mut scenario, _) = edit::apply(before, vec![Edit::Join(sectors.into())]).unwrap();
    scenario.settings.chase = true;
    let script = json!([
        {"time": 0, "do": {"fire": {"from": [1376, 672]}}},
        {"time": 0.6, "do": {"fire": {"from": [1310, 2656], "angle": 0}}},
        {"time": 0.6, "do": {"steer": {"using": true}}},
        {"time": 1, "do": {"fire": {"from": [-304, -472]}}},
    ]);
    scenario.script = serde_json::from_value(script).unwrap();
    let mut world = World::new(scenario.into()).unwrap();
    world.run_to(Time::from_seconds(60.0).unwrap());
    let teleports = world.take_events().filter(|event| event.what.name() == "teleported");
    teleports.filter_map(|event| event.subject.thing).collect()
}

#[test]
#[ignore = "needs $NOISEBOX_MAPS"]
fn the_monsters_leave_both_cages_of_a_community_map_after_the_offered_join() {
    let folder = community_folder();
    let before = scenarios(&folder.join("freedoom-e2m3-before.wad")).next().unwrap();
    let start = World::new(before.clone().into()).unwrap();
    let shot = start.level().player().unwrap().sector;
    for (cage, count) in [(SectorId(295), 10), (SectorId(333), 7)] {
        let join = with_openings(&before.map, |openings| openings.join(shot, cage));
        assert_eq!(join.sectors, Some([SectorId(122), cage]), "{}", join.message);

        let in_cage = |thing: &ThingId| start.level().thing(*thing).is_some_and(|actor| actor.sector == cage);
        let leaving =
            |kept| teleported_after_joining(&before, [kept, cage]).into_iter().filter(in_cage).count();
        assert_eq!(leaving(SectorId(122)), count);
        // With the heights of the shot's own sector, only the four lost souls can fly out.
        assert!(leaving(shot) <= 4);
    }
}
