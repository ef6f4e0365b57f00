//! Copying, pasting and cropping.

use noisebox_editor::draw::{self, DrawError, Fit};
use noisebox_map::{Bounds, Map, SectorId, Thing, ThingId};

use super::support::*;

fn imp(x: i32, y: i32) -> Thing {
    Thing { kind: "imp".into(), at: at(x, y), ..Thing::default() }
}

#[test]
fn a_pasted_room_brings_its_pillar_and_its_things() {
    let mut map = Map { things: vec![imp(9, 9), imp(30, 30)], ..hall() };
    draw::solid(&mut map, &rect(64, 64, 96, 96)).unwrap();
    let fragment = draw::copy(&map, &[SectorId(0)], &[ThingId(1)]).unwrap();
    let made = draw::paste(&mut map, &fragment, at(512, 0)).unwrap();
    assert_eq!((counts(&map), sector_at(&map, 590, 80)), ([16, 16, 2], None));
    assert_eq!((made.sectors, made.lines.len(), made.things), (vec![SectorId(1)], 8, vec![ThingId(2)]));
    assert_eq!(map.things[2], imp(542, 30));
}

#[test]
fn a_pasted_door_still_works_from_both_sides() {
    let mut map = hall();
    let door = draw::sector(&mut map, &rect(64, 0, 80, 256), Fit::Floor).unwrap();
    door.lines.iter().for_each(|&line| map[line].special = 1);
    let fragment = draw::copy(&map, &door.sectors, &[]).unwrap();
    let made = draw::paste(&mut map, &fragment, at(100, 0)).unwrap();
    assert_eq!(counts(&map), [12, 16, 5]);
    for line in [164, 180].map(|x| &map[line_at(&map, x, 99)]) {
        assert_eq!((line.special, line.back), (1, Some(made.sectors[0])));
    }
}

#[test]
fn a_crop_is_closed_off_and_reports_the_old_numbers() {
    let mut map = Map { things: vec![imp(9, 9), imp(300, 99)], ..hall() };
    draw::room(&mut map, &rect(256, 64, 512, 128)).unwrap();
    let part = draw::crop(&map, Bounds::of([at(280, -500), at(400, 500)])).unwrap();
    assert_eq!((counts(&part.map), part.map.bounds()), ([4, 4, 1], Bounds::of(rect(280, 64, 400, 128))));
    assert_eq!(
        (part.sectors, part.things, part.map.things),
        (vec![SectorId(1)], vec![ThingId(1)], vec![imp(300, 99)])
    );
}

#[test]
fn a_crop_of_everything_changes_nothing_and_one_of_void_is_refused() {
    let everything = Bounds::around(at(0, 0), noisebox_map::Fixed::MAX);
    assert_eq!(draw::crop(&hall(), everything).unwrap().map, hall());
    assert_eq!(draw::crop(&hall(), Bounds::of(rect(300, 0, 400, 99))), Err(DrawError::NoFloor));
}
