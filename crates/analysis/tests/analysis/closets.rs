//! Guards `never-leaves`: each way to trap a closet's monsters, and the cages that are meant to be.

use noisebox_analysis::check::FindingKind;
use noisebox_map::{Fixed, LineFlag, Map, SectorId, ThingFlag};
use noisebox_world::RuleSet::Doom19;

use crate::check::found;
use crate::support::*;

/// The player in room 0, a gap for the sound in room 1, and an imp in room 2 with a teleport on line 2.
fn closet() -> Map {
    let mut map = rooms(4);
    map.put("imp", 600, 0);
    map.put("player", 64, 0);
    map.put("teleport-destination", 160, 0);
    (map.sectors[0].tag, map.sectors[1].ceiling) = (9, Fixed::units(8));
    map.special(2, 126, 9);
    map
}

fn reason(change: impl FnOnce(&mut Map)) -> String {
    let mut map = closet();
    change(&mut map);
    found(&map, Doom19, FindingKind::NeverLeaves).into_iter().map(|finding| finding.message).collect()
}

#[test]
fn each_way_to_trap_a_monster_is_named() {
    assert_eq!(reason(|_| {}), "");
    let cases: [(Change, &str); 8] = [
        (|map| map.things.truncate(2), "line 2 has no destination"),
        (|map| map.special(2, 0, 0), "no teleport is in reach, and line 1 is too low"),
        (|map| map.lines[2].flags |= LineFlag::BlockMonsters, "line 2 blocks monsters"),
        (|map| map.sectors[3].floor = Fixed::units(25), "line 2 is too high a step"),
        (|map| map.sectors[3].floor = Fixed::units(-25), "line 2 is too far a drop"),
        (|map| map.sectors[3].ceiling = Fixed::units(55), "line 2 is too low"),
        (|map| map.shut(3), "line 2 is shut, and nothing opens it"),
        (|map| map.things[0].flags |= ThingFlag::Ambush, "it has the ambush flag"),
    ];
    for (change, words) in cases {
        let reason = reason(change);
        assert!(
            reason.starts_with("Imp 0 in sector 2 hears but can never leave") && reason.contains(words),
            "{words}: {reason}"
        );
    }
}

#[test]
fn a_teleport_that_works_once_lets_one_monster_out() {
    let with_second = |flag: ThingFlag| {
        reason(|map| {
            map.special(2, 125, 9);
            let second = map.put("imp", 700, 0);
            map[second].flags |= flag;
        })
    };
    assert_eq!(
        with_second(ThingFlag::NotEasy),
        "Only 1 of the 2 monsters in sector 2 can ever leave on skills 3, 4 and 5: line 2 teleports only once."
    );
    assert_eq!(with_second(ThingFlag::NotSingle), "");
}

#[test]
fn a_closet_that_hears_by_a_joined_sector_is_apart_from_the_player() {
    let joined = |map: &mut Map| {
        map.shut(1);
        for line in &mut map.lines {
            line.front = if line.front == SectorId(3) { SectorId(0) } else { line.front };
        }
        map.lines[2].back = Some(SectorId(0));
    };
    assert_eq!(reason(joined), "");
    let without_teleport = |map: &mut Map| {
        joined(map);
        map.special(2, 0, 0);
    };
    assert!(reason(without_teleport).contains("line 1 is shut, and nothing opens it"));
}

#[test]
fn a_cage_a_ledge_a_door_a_lift_and_a_crusher_raise_no_alarm() {
    let changes: [Change; 5] = [
        |map| (map.sectors[1].ceiling, map.lines[1].flags) = (Fixed::units(128), LineFlag::Impassable.into()),
        |map| (map.sectors[1].floor, map.sectors[1].ceiling) = (Fixed::units(40), Fixed::units(60)),
        |map| map.special(3, 103, 1),
        |map| {
            (map.sectors[1].floor, map.sectors[1].ceiling) = (Fixed::units(120), Fixed::units(128));
            map.special(3, 62, 1);
        },
        |map| map.special(3, 49, 2),
    ];
    for (number, change) in changes.into_iter().enumerate() {
        let changed = |map: &mut Map| {
            map.special(2, 0, 0);
            change(map);
        };
        assert_eq!(reason(changed), "", "case {number}");
    }
}
