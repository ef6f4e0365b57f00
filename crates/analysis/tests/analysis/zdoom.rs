//! Guards the answers on ZDoom's maps: portals, scrollers, changing flags, and what scripts might do.

use noisebox_analysis::check::{Report, check};
use noisebox_analysis::explain::Unsealable;
use noisebox_map::{Activation, ExtraValue, Fixed, Line, LineFlag, LineId, Map, SectorId, ThingId};
use noisebox_world::{RuleSet, Scenario};
use serde_json::json;

use crate::support::*;

/// A UDMF map with a player in room 0 and an imp in the last room. No sector has a tag.
fn udmf(count: u32, change: impl FnOnce(&mut Map)) -> Map {
    let mut map = rooms(count);
    map.extra.0 = [("map_format", "udmf"), ("namespace", "zdoom")]
        .map(|(key, text)| (key.into(), ExtraValue::Text(text.into())))
        .into();
    map.sectors.iter_mut().for_each(|sector| sector.tag = 0);
    map.put("imp", count as i32 * 256 - 160, 0);
    map.put("player", 64, 0);
    change(&mut map);
    map.validate().unwrap();
    map
}

fn special(line: &mut Line, activation: Activation, number: i32, args: [i32; 5]) {
    (line.activation, line.special, line.args) = (Some(activation), number, args);
}

fn report(map: &Map) -> Report {
    check(&Scenario::new(map.clone(), RuleSet::Zdoom), None)
}

fn kinds_found(map: &Map) -> Vec<&'static str> {
    report(map).findings.iter().map(|finding| finding.kind.name()).collect()
}

/// Links the west wall of room 0 to a wall of another room.
fn link(map: &mut Map, room: usize) {
    let count = map.sectors.len();
    for (line, own, other) in [(count - 1, 1, 2), (count + 1 + 2 * room, 2, 1)] {
        map.lines[line].tag = own;
        special(&mut map.lines[line], Activation::Other, 156, [other, 0, 3, 0, 0]);
    }
}

#[test]
fn a_route_and_a_seal_go_through_a_portal() {
    let map = udmf(6, |map| {
        map.shut(1);
        link(map, 2);
    });
    assert_eq!(report(&map), Report { findings: Vec::new(), notes: Vec::new() });
    let route = hearing(&map, [64, 0], [1400, 0]).route.unwrap();
    assert_eq!(route.sectors, [0, 2, 3, 4, 5].map(SectorId));
    let seal =
        |listener| with_openings(&map, |openings| openings.seal(SectorId(0), SectorId(listener), false));
    assert_eq!([seal(4), seal(3)], [Ok(vec![LineId(2), LineId(3)]), Err(Unsealable::Portal)]);
}

#[test]
fn a_portal_that_sound_is_not_known_to_pass_is_a_caveat() {
    let mut map = rooms(3);
    map.put("imp", 700, 0);
    map.put("player", 64, 0);
    map.shut(1);
    [2, 3].into_iter().for_each(|line| map.special(line, 376, 50));
    let report = check(&Scenario::new(map.clone(), RuleSet::Boom), None);
    assert_eq!(report.findings, []);
    assert_says(&report.notes, "This is not certain: a portal may change it");
    assert_says(
        &hearing(&map, [64, 0], [700, 0]).notes,
        "Sectors 0 and 2 have a portal, which is not simulated",
    );
}

#[test]
fn a_scroller_by_field_or_by_line_or_a_noise_alert_clears_a_deaf_closet() {
    let changes: [Change; 3] = [
        |map| {
            map.sectors[2].extra.0 = vec![
                ("xscrollfloor".into(), ExtraValue::Float(1.0)),
                ("scrollfloormode".into(), ExtraValue::Int(8)),
            ]
        },
        |map| {
            map.sectors[2].tag = 5;
            special(&mut map.lines[2], Activation::Other, 223, [5, 0, 1, 160, 128]);
        },
        |map| {
            let spot = map.put("mapspot", 700, 0);
            map[spot].tag = 7;
            special(&mut map.lines[2], Activation::Use, 173, [0, 7, 0, 0, 0]);
        },
    ];
    assert_eq!(kinds_found(&udmf(3, |map| map.shut(1))), ["never-hears"]);
    for (number, change) in changes.into_iter().enumerate() {
        let mut map = udmf(3, change);
        map.shut(1);
        assert!(!format!("{:?}", report(&map)).contains("never hear"), "case {number}: {:?}", report(&map));
    }
}

#[test]
fn a_block_flag_that_a_special_clears_does_not_deafen_for_good() {
    let mut map = udmf(3, |map| {
        map.sectors[1].ceiling = Fixed::ONE;
        block(map, &[0, 1]);
    });
    assert_eq!(kinds_found(&map), ["never-hears"]);
    map.lines[1].tag = 4;
    special(&mut map.lines[2], Activation::Use, 55, [4, 0, 1024, 0, 0]);
    assert!(!kinds_found(&map).contains(&"never-hears"));
    let (mut explainer, timeline) = play(&map, RuleSet::Zdoom, json!([]), 0.0);
    assert_says(
        &explainer.thing(&timeline, ThingId(0)).unwrap().notes,
        "can change the block flags of line 1",
    );
}

#[test]
fn a_closets_teleport_needs_an_activation_for_monsters_and_a_thing_with_its_id() {
    let closet = |flags, id| {
        kinds_found(&udmf(4, |map| {
            map.sectors[1].ceiling = Fixed::units(8);
            let spot = map.put("teleport-destination", 160, 0);
            map[spot].tag = id;
            special(&mut map.lines[2], Activation::PlayerCross, 70, [9, 0, 0, 0, 0]);
            map.lines[2].flags = LineFlag::Repeatable | flags;
        }))
    };
    assert_eq!(closet(LineFlag::MonsterCross, 9), [""; 0]);
    assert_eq!(closet(LineFlag::Secret, 9), ["never-leaves"]);
    assert_eq!(closet(LineFlag::MonsterCross, 8), ["never-leaves", "no-destination"]);
}

#[test]
fn a_sleeper_that_a_script_can_name_says_so() {
    let map = udmf(3, |map| {
        map.shut(1);
        map.things[0].tag = 6;
        special(&mut map.lines[2], Activation::Use, 80, [1, 0, 0, 0, 0]);
    });
    let (mut explainer, timeline) = play(&map, RuleSet::Zdoom, json!([]), 0.0);
    assert_says(&explainer.thing(&timeline, ThingId(0)).unwrap().notes, "It has the id 6, so a script");
    assert_eq!(report(&map).findings, []);
    assert_says(&report(&map).notes, "can never hear a shot");
}
