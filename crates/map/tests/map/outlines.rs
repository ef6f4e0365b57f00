//! Outlines fill exactly their sectors, and approximate malformed ones.

use noisebox_editor::draw;
use noisebox_map::{Map, Sector, SectorId};

use crate::support::*;

#[test]
fn a_pillar_is_a_hole_and_the_label_avoids_it() {
    let mut map = hall();
    draw::solid(&mut map, &rect(64, 64, 192, 192)).unwrap();
    let outline = &map.outlines()[0];
    assert_eq!(outline.loops.iter().map(Vec::len).collect::<Vec<_>>(), [4, 4]);
    assert!(encloses(&outline.loops, at(9, 9)) && !encloses(&outline.loops, at(128, 128)));
    let label = outline.interior_point().unwrap();
    assert!(map.line_ids().all(|line| label.distance_to_segment(map.ends(line)) >= 32.0));
}

#[test]
fn the_label_of_a_plain_room_is_at_its_centre() {
    assert_eq!(hall().outlines()[0].interior_point(), Some(at(128, 128)));
}

#[test]
fn a_loose_line_is_no_part_of_an_outline() {
    let mut map = hall();
    draw::line(&mut map, &points(&[[9, 9], [99, 9], [99, 99]])).unwrap();
    assert_eq!(map.outlines(), hall().outlines());
}

#[test]
fn gaps_in_a_boundary_are_bridged() {
    let mut map = Map::default();
    let corners =
        points(&[[0, 0], [0, 256], [120, 256], [128, 256], [256, 256], [256, 0], [128, 0], [120, 0]]);
    draw::room(&mut map, &corners).unwrap();
    for y in [0, 256] {
        map.lines.remove(line_at(&map, 124, y).index());
    }
    let loops = &map.outlines()[0].loops;
    assert_eq!((loops.len(), loops[0].len()), (1, 8));
    assert!([9, 124, 250].iter().all(|&x| encloses(loops, at(x, 99))));
}

#[test]
fn a_self_referencing_sector_has_the_shape_of_its_lines_whichever_way_they_face() {
    let mut map = hall();
    let lines = draw::sector(&mut map, &rect(64, 64, 128, 128), draw::Fit::Floor).unwrap().lines;
    draw::flip_lines(&mut map, &lines[..1]).unwrap();
    lines.iter().for_each(|&line| (map[line].front, map[line].back) = (SectorId(1), Some(SectorId(1))));
    assert_eq!(map.outlines()[1].interior_point(), Some(at(96, 96)));
}

#[test]
fn a_sector_without_lines_has_no_shape() {
    let map = Map { sectors: vec![Sector::default()], ..Map::default() };
    assert_eq!(map.outlines()[0].interior_point(), None);
}
