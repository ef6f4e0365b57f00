//! Guards each kind of finding, and the look-alikes that must raise no alarm.

use noisebox_analysis::check::{Finding, FindingKind, check};
use noisebox_map::{Fixed, LineFlag, Map, SectorId, ThingFlag, ThingId};
use noisebox_world::RuleSet::{self, Boom, Doom12, Doom19};
use noisebox_world::Scenario;

use crate::support::*;

pub fn found(map: &Map, rules: RuleSet, kind: FindingKind) -> Vec<Finding> {
    map.validate().unwrap();
    check(&Scenario::new(map.clone(), rules), None)
        .findings
        .into_iter()
        .filter(|finding| finding.kind == kind)
        .collect()
}

pub fn lines(map: &Map, rules: RuleSet, kind: FindingKind) -> Vec<u32> {
    found(map, rules, kind).iter().flat_map(|finding| finding.lines.iter().map(|line| line.0)).collect()
}

/// A player in room 0, and an imp beyond room 1, which is shut.
fn closet() -> Map {
    let mut map = rooms(3);
    map.put("imp", 700, 0);
    map.put("player", 64, 0);
    map.shut(1);
    map
}

fn is_deaf(rules: RuleSet, change: impl FnOnce(&mut Map)) -> bool {
    let mut map = closet();
    change(&mut map);
    found(&map, rules, FindingKind::NeverHears).iter().any(|finding| finding.things == [ThingId(0)])
}

#[test]
fn a_monster_behind_a_sector_that_nothing_opens_never_hears() {
    assert!(is_deaf(Doom19, |_| {}));
    assert!(is_deaf(Doom19, |map| map.special(2, 103, 77)), "a door line with the wrong tag");
    assert!(is_deaf(Doom19, |map| map.special(2, 18, 1)), "a floor that only rises");
    assert!(is_deaf(Doom19, |map| map.special(2, 138, 1)), "a light switch");
}

#[test]
fn whatever_might_open_the_closet_clears_it() {
    for (special, what) in [(103, "door"), (62, "lift"), (23, "floor"), (999, "unknown type")] {
        let halfway_up = |map: &mut Map| {
            (map.sectors[1].floor, map.sectors[1].ceiling) = (Fixed::units(64), Fixed::units(64));
            map.special(2, special, 1);
        };
        assert!(!is_deaf(Doom19, halfway_up), "{what}");
    }
    assert!(!is_deaf(Doom19, |map| map.sectors[1].tag = 666), "a boss's death");
    assert!(!is_deaf(Doom19, |map| map.sectors[1].special = 14), "a timer");
    assert!(!is_deaf(Boom, |map| map.special(2, 252, 2)), "a belt under the monster");
    assert!(!is_deaf(Doom19, |map| map.things.truncate(1)), "no player start");
}

#[test]
fn a_teleporter_clears_it_only_if_it_takes_players() {
    let teleporter = |special| {
        move |map: &mut Map| {
            map.put("teleport-destination", 600, 0);
            map.special(0, special, 2);
        }
    };
    assert_eq!([97, 126].map(|special| is_deaf(Doom19, teleporter(special))), [false, true]);
}

#[test]
fn a_sound_tube_with_two_block_lines_is_no_use() {
    let tube = |blocks: &'static [u32]| {
        move |map: &mut Map| {
            map.sectors[1].ceiling = Fixed::ONE;
            block(map, blocks);
        }
    };
    assert_eq!([is_deaf(Doom19, tube(&[0])), is_deaf(Doom19, tube(&[0, 1]))], [false, true]);
}

#[test]
fn a_skill_limits_the_check_to_its_own_monsters() {
    let mut map = closet();
    map.things[0].flags |= ThingFlag::NotHard;
    let scenario = Scenario::new(map, Doom19);
    assert_eq!([None, Some(3), Some(4)].map(|skill| check(&scenario, skill).findings.len()), [1, 1, 0]);
}

#[test]
fn a_block_line_needs_a_second_one() {
    let mut map = rooms(3);
    block(&mut map, &[0]);
    assert_eq!(lines(&map, Doom19, FindingKind::UselessBlock), [0]);
    block(&mut map, &[1]);
    assert_eq!(found(&map, Doom19, FindingKind::UselessBlock), []);
}

#[test]
fn a_block_line_within_one_sector_does_nothing() {
    let mut map = rooms(3);
    let idle = line_within(&mut map, 128);
    block(&mut map, &[0, 1, idle.0]);
    assert_eq!(lines(&map, Doom19, FindingKind::UselessBlock), [idle.0]);
}

#[test]
fn a_block_line_with_a_free_way_round_does_nothing() {
    let mut map = chessboard(2, 2);
    let line = line_between(&map, 0, 1);
    block(&mut map, &[line.0]);
    let findings = found(&map, Doom19, FindingKind::UselessBlock);
    assert_eq!(findings[0].lines, [line]);
    assert!(findings[0].message.contains("sound goes round"));
}

#[test]
fn only_so_many_ways_round_are_searched_for() {
    let mut map = rooms(1);
    // Pairs of sectors, each joined by a block line and by a plain one.
    for pair in 0..2000 {
        map.sectors.extend([Default::default(), Default::default()]);
        let [front, back] = [1, 2].map(|side| SectorId(2 * pair + side));
        let line = noisebox_map::Line { front, back: Some(back), ..map.lines[0].clone() };
        map.lines.extend([line.clone(), line]);
        let last = map.lines.len() as u32 - 1;
        block(&mut map, &[last]);
    }
    let findings = found(&map, Doom19, FindingKind::UselessBlock);
    let unsearched = findings.iter().filter(|finding| finding.message.ends_with("by unmarked lines."));
    assert_eq!((findings.len(), unsearched.count()), (2000, 2000 - 4_000_000 / map.lines.len()));
}

fn spent_by(monster: &str, special: i32, rules: RuleSet, change: impl FnOnce(&mut Map)) -> bool {
    let mut map = rooms(4);
    map.put("player", 64, 0);
    map.put(monster, 900, 0);
    map.special(1, special, 3);
    change(&mut map);
    lines(&map, rules, FindingKind::MissileUsesLine) == [1]
}

#[test]
fn which_missiles_use_up_a_line_depends_on_the_rules() {
    let cases = [
        ("revenant", 39, Doom19, true),
        ("imp", 39, Doom19, false),
        ("imp", 39, Doom12, true),
        ("revenant", 97, Doom19, false),
        ("revenant", 2, Doom19, false),
        ("revenant", 39, Boom, false),
        ("revenant", 10, Boom, true),
    ];
    for (monster, special, rules, expected) in cases {
        assert_eq!(spent_by(monster, special, rules, |_| {}), expected, "{monster}, {special}, {rules:?}");
    }
}

#[test]
fn a_line_in_a_closet_or_out_of_the_monsters_range_is_safe() {
    assert!(!spent_by("revenant", 125, Doom19, |map| map.sectors[1].ceiling = Fixed::units(8)));
    assert!(!spent_by("revenant", 39, Doom19, |map| map.lines[2].back = None));
    assert!(spent_by("revenant", 39, Doom19, |map| map.lines[2].flags |= LineFlag::Impassable));
}

#[test]
fn each_reason_for_a_dead_carrier_is_given() {
    let reason = |special, tag, sector_type| {
        let mut map = rooms(2);
        map.special(0, special, tag);
        map.sectors[1].special = sector_type;
        found(&map, Boom, FindingKind::DeadCarrier).pop().map(|finding| finding.message).unwrap_or_default()
    };
    assert!(reason(224, 1, 0).contains("sector 1 lacks flag 512"));
    assert!(reason(226, 1, 512).contains("sector 1 lacks a source thing"));
    assert!(reason(252, 9, 0).contains("no sector has its tag, 9"));
    assert_eq!([reason(224, 1, 512), reason(252, 1, 0), reason(251, 9, 0)], ["", "", ""]);
}

#[test]
fn a_boss_action_a_patched_frame_or_far_stairs_may_open_the_closet() {
    let is_deaf_with = |rules, patch: &str| {
        let mut scenario = Scenario::new(closet(), rules);
        scenario.patch = vec![patch.into()];
        scenario.validate().unwrap();
        !check(&scenario, None).findings.is_empty()
    };
    assert_eq!(
        ["boss 16 special=103 tag=1", "boss 16 special=103 tag=7"].map(|row| is_deaf_with(Doom19, row)),
        [false, true]
    );
    assert!(!is_deaf_with(RuleSet::Mbf, "state 200 action=lineeffect misc1=2 misc2=1"));

    let mut map = rooms(5);
    map.put("imp", 1200, 0);
    map.put("player", 64, 0);
    map.sectors[3].floor = Fixed::units(128);
    map.special(4, 256, 1);
    assert_eq!(found(&map, Boom, FindingKind::NeverHears), []);
    map.sectors[2].floor_flat = "NUKAGE1".into();
    assert_eq!(found(&map, Boom, FindingKind::NeverHears).len(), 1);
}

#[test]
fn a_player_walks_through_a_line_without_the_two_sided_flag() {
    assert!(!is_deaf(Doom19, |map| {
        map.sectors[1].ceiling = Fixed::units(128);
        map.lines[1].two_sided = Some(false);
    }));
}

#[test]
fn what_only_an_unknown_line_might_open_is_a_caveat_and_no_finding() {
    let mut map = closet();
    map.special(2, 999, 1);
    let report = check(&Scenario::new(map.clone(), Doom19), None);
    assert_eq!((report.findings.len(), &report.notes[0].things), (0, &vec![ThingId(0)]));
    assert_says(&report.notes, "can be. This is not certain: line 2, which is not simulated, may change it.");
    let hearing = hearing(&map, [64, 0], [700, 0]);
    assert!(hearing.notes.last().unwrap().caveat);
    assert_says(&hearing.notes, "Nothing that is simulated moves sector 1");
}
