//! Guards the route reported for a sound, and what is blamed when it does not arrive. The first four are situations
//! from mappers' reports.

use noisebox_analysis::explain::{Hearing, Obstacle, Reach};
use noisebox_map::{Fixed, LineId, SectorId};

use crate::support::*;

fn along(map: &noisebox_map::Map) -> Hearing {
    hearing(map, [32, 0], [map.sectors.len() as i32 * 256 - 32, 0])
}

fn stop(hearing: &Hearing) -> (Reach, Obstacle, u32, u32) {
    let stop = hearing.route.as_ref().unwrap().stop.unwrap();
    (hearing.reach, stop.obstacle, stop.line.0, stop.sector.0)
}

#[test]
fn of_two_block_lines_the_one_that_separates_no_sectors_is_named() {
    let mut map = rooms(2);
    let idle = line_within(&mut map, 128);
    block(&mut map, &[0, idle.0]);
    let heard = along(&map);
    assert_eq!((heard.reach, heard.route.unwrap().blocks), (Reach::BehindOneBlock, vec![LineId(0)]));
    assert_says(&heard.notes, &format!("Block line {idle} on the way has the same sector on both sides"));
}

#[test]
fn a_door_whose_lines_have_one_sector_on_both_sides_is_no_door() {
    let mut map = rooms(1);
    let faces = [120, 136].map(|x| line_within(&mut map, x));
    faces.iter().for_each(|face| map.special(face.0, 1, 0));
    let heard = along(&map);
    assert_eq!(heard.reach, Reach::Direct);
    assert_says(&heard.notes, "the shot's own sector");
    assert_says(&heard.notes, "only if it is a sector of its own");
    assert_eq!(heard.notes[1].lines, faces);
}

#[test]
fn one_block_line_among_three_sectors_stops_nothing() {
    let mut map = rooms(3);
    block(&mut map, &[1]);
    let heard = along(&map);
    assert_eq!(heard.reach, Reach::BehindOneBlock);
    assert_says(&heard.notes, "one block line, 1, and it takes two");
}

#[test]
fn a_free_detour_is_shown_in_place_of_a_shorter_blocked_way() {
    let mut map = chessboard(2, 2);
    let shortcut = line_between(&map, 0, 1);
    block(&mut map, &[shortcut.0]);
    let heard = hearing(&map, [128, 128], [384, 128]);
    assert_eq!(
        (heard.reach, heard.route.unwrap().sectors),
        (Reach::Direct, [0, 2, 3, 1].map(SectorId).to_vec())
    );
    assert_says(&heard.notes, &format!("A shorter way crosses block line {shortcut}"));
}

#[test]
fn of_two_free_ways_the_shorter_is_shown() {
    let map = chessboard(2, 2);
    let by = |from, to| hearing(&map, from, to).route.unwrap().sectors[1];
    assert_eq!([by([240, 20], [490, 270]), by([20, 240], [270, 490])], [SectorId(1), SectorId(2)]);
}

#[test]
fn the_second_block_line_is_blamed() {
    let mut map = rooms(5);
    block(&mut map, &[0, 2, 3]);
    assert_eq!(stop(&along(&map)), (Reach::Never, Obstacle::SecondBlock, 2, 3));
}

#[test]
fn a_shut_sector_is_a_door_only_if_something_opens_it() {
    let mut map = rooms(3);
    map.shut(1);
    assert_eq!(stop(&along(&map)), (Reach::Never, Obstacle::NoOpening, 0, 1));
    map.special(0, 1, 0);
    assert_eq!(stop(&along(&map)), (Reach::IfDoorsOpen, Obstacle::Door, 0, 1));
    assert_eq!(
        with_openings(&map, |map| map.reach(SectorId(0))),
        [Reach::Direct, Reach::IfDoorsOpen, Reach::IfDoorsOpen]
    );
}

#[test]
fn a_door_with_two_block_lines_would_not_help_by_opening() {
    let mut map = rooms(3);
    map.shut(1);
    map.special(0, 1, 0);
    block(&mut map, &[0, 1]);
    let heard = along(&map);
    assert_eq!(heard.reach, Reach::Never);
    assert_says(&heard.notes, "Line 1 is the second block line");
}

#[test]
fn a_floor_as_high_as_the_next_ceiling_leaves_no_opening() {
    let mut map = rooms(2);
    (map.sectors[1].floor, map.sectors[1].ceiling) = (Fixed::units(128), Fixed::units(256));
    assert_says(&along(&map).notes, "the higher floor is at 128, and the lower ceiling at 128");
}

#[test]
fn a_missing_two_sided_flag_is_blamed() {
    let mut map = rooms(3);
    map.lines[1].two_sided = Some(false);
    assert_eq!(stop(&along(&map)), (Reach::Never, Obstacle::NoTwoSidedFlag, 1, 2));
}

#[test]
fn block_lines_and_shut_doors_part_the_regions() {
    let mut map = rooms(6);
    block(&mut map, &[1]);
    map.shut(4);
    assert_eq!(with_openings(&map, |map| map.regions()), [0, 0, 1, 1, 2, 3]);
}

/// Makes one sector of some of a chessboard's rooms, and shuts the rest.
fn corridor(columns: i32, rows: i32, squares: &[u32]) -> noisebox_map::Map {
    let mut map = chessboard(columns, rows);
    let renumbered = |sector: SectorId| SectorId(u32::from(!squares.contains(&sector.0)));
    map.lines
        .iter_mut()
        .for_each(|line| (line.front, line.back) = (renumbered(line.front), line.back.map(renumbered)));
    map.lines.retain(|line| line.back != Some(line.front));
    map.shut(1);
    map
}

#[test]
fn the_drawn_line_goes_round_the_corners_of_a_sector() {
    let route = hearing(&corridor(3, 2, &[0, 3, 4, 5, 2]), [128, 64], [640, 64]).route.unwrap();
    let points: Vec<_> =
        route.legs[0].points.iter().map(|point| [point.x.floor(), point.y.floor()]).collect();
    assert_eq!(points, [[128, 64], [248, 263], [519, 263], [640, 64]]);
}

#[test]
fn a_joined_sector_is_said_to_hear_in_all_its_parts() {
    let heard = hearing(&corridor(3, 1, &[0, 2]), [128, 64], [640, 64]);
    assert!(heard.route.unwrap().legs[0].leaps);
    assert_says(&heard.notes, "Sector 0 is in several parts");
}

#[test]
fn a_plain_way_is_shown_in_place_of_a_shorter_jump_through_a_joined_sector() {
    // Squares 1 and 3 of the lower row become one sector, with a shut square between them.
    let mut map = chessboard(5, 2);
    let joined = |sector| if sector == SectorId(3) { SectorId(1) } else { sector };
    map.lines
        .iter_mut()
        .for_each(|line| (line.front, line.back) = (joined(line.front), line.back.map(joined)));
    map.shut(2);
    let route = hearing(&map, [128, 128], [1152, 128]).route.unwrap();
    assert!(route.sectors.contains(&SectorId(7)) && route.legs.iter().all(|leg| !leg.leaps), "{route:?}");
}
