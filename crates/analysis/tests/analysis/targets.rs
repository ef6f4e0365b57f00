//! Guards the findings on lines that have nothing to act on.

use noisebox_analysis::check::{FindingKind, check};
use noisebox_map::{Map, ThingFlag};
use noisebox_world::RuleSet::{Boom, Doom19};
use noisebox_world::Scenario;

use crate::check::{found, lines};
use crate::support::*;

/// An imp in room 0 whose teleport leads to the player's room, 3.
fn teleport(change: impl FnOnce(&mut Map)) -> Map {
    let mut map = rooms(4);
    map.put("imp", 64, 0);
    map.put("player", 900, 0);
    map.put("teleport-destination", 800, 0);
    map.special(0, 126, 3);
    map.shut(2);
    change(&mut map);
    map
}

fn reason(change: impl FnOnce(&mut Map)) -> String {
    found(&teleport(change), Boom, FindingKind::NoDestination)
        .into_iter()
        .map(|finding| finding.message)
        .collect()
}

#[test]
fn a_teleport_needs_a_destination_in_every_game() {
    assert_eq!(reason(|_| {}), "");
    let cases: [(Change, &str); 6] = [
        (|map| map.things.truncate(2), "there is no teleport destination in sector 3"),
        (|map| map.lines[0].tag = 8, "no sector has its tag, 8"),
        (|map| map.things[2].flags |= ThingFlag::NotSingle, "nobody in single player"),
        (|map| map.things[2].flags |= ThingFlag::NotEasy, "nobody on skills 1 and 2"),
        (|map| map.things[2].flags |= ThingFlag::NotMedium, "nobody on skill 3"),
        (|map| map.special(0, 267, 3), "no other two-sided line has the tag 3"),
    ];
    for (change, words) in cases {
        assert!(reason(change).contains(words), "{words}: {}", reason(change));
    }
}

#[test]
fn a_destination_may_be_left_out_of_the_skills_on_which_nobody_gets_to_its_teleport() {
    let both_on_hard =
        |map: &mut Map| [0, 2].into_iter().for_each(|thing| map.things[thing].flags |= ThingFlag::NotEasy);
    assert_eq!(reason(both_on_hard), "");
    let scenario = Scenario::new(teleport(|map| map.things[2].flags |= ThingFlag::NotEasy), Boom);
    let count = |skill| {
        check(&scenario, Some(skill))
            .findings
            .iter()
            .filter(|found| found.kind == FindingKind::NoDestination)
            .count()
    };
    assert_eq!([1, 4].map(count), [1, 0]);
}

#[test]
fn a_tag_that_no_sector_has_is_found_unless_the_line_is_harmless() {
    let is_found = |rules, line, special, tag| {
        let mut map = rooms(2);
        map.special(line, special, tag);
        lines(&map, rules, FindingKind::MissingTag) == [line]
    };
    assert!(is_found(Doom19, 0, 2, 7) && is_found(Doom19, 1, 103, 7) && is_found(Boom, 0, 2, 0));
    assert!(!is_found(Doom19, 0, 2, 1), "a sector has it");
    assert!(!is_found(Doom19, 0, 1, 7), "a manual door ignores its tag");
    assert!(!is_found(Doom19, 1, 2, 7), "nothing crosses a wall");
    assert!(!is_found(Doom19, 1, 138, 7), "a switch that is only for show");
    assert!(!is_found(Doom19, 1, 11, 7), "an exit");
}
