//! Erasing undoes drawing, and says how numbers moved.

use noisebox_editor::draw::{self, DrawError, Fit, WALL_THICKNESS};
use noisebox_map::{Map, SectorId};

use super::support::*;

/// Whichever face of the wall is erased, the plain hall comes back.
#[track_caller]
fn check_wall(path: &[[i32; 2]]) {
    let mut walled = hall();
    for face in draw::wall(&mut walled, &points(path), WALL_THICKNESS).unwrap().lines {
        let mut map = walled.clone();
        draw::erase_lines(&mut map, &[face]).unwrap();
        assert_eq!(counts(&map), [4, 4, 1], "erasing {:?}", walled.ends(face));
    }
}

#[test]
fn erasing_a_free_standing_wall_fills_it() {
    check_wall(&[[50, 50], [150, 60], [150, 150], [200, 150]]);
}

#[test]
fn erasing_a_wall_that_juts_from_an_outer_wall_fills_it() {
    check_wall(&[[100, 0], [100, 100], [180, 100]]);
}

#[test]
fn erasing_a_wall_across_a_room_makes_it_one_room_again() {
    check_wall(&[[100, 0], [100, 256]]);
    check_wall(&[[30, 0], [256, 90]]);
}

#[test]
fn erasing_either_face_of_a_ring_fills_it() {
    check_wall(&[[50, 50], [50, 200], [200, 200], [200, 50], [50, 50]]);
}

#[test]
fn erasing_a_wall_from_corner_to_corner_makes_one_room_again() {
    let mut map = hall();
    let face = draw::wall(&mut map, &points(&[[0, 0], [256, 256]]), WALL_THICKNESS).unwrap().lines[0];
    draw::erase_lines(&mut map, &[face]).unwrap();
    assert_eq!((counts(&map)[2], sector_at(&map, 128, 128)), (1, Some(SectorId(0))));
}

#[test]
fn erasing_the_stem_of_a_t_leaves_its_bar() {
    let mut map = hall();
    draw::wall(&mut map, &points(&[[0, 128], [256, 128]]), WALL_THICKNESS).unwrap();
    draw::wall(&mut map, &points(&[[128, 0], [128, 128]]), WALL_THICKNESS).unwrap();
    let face = line_at(&map, 124, 50);
    draw::erase_lines(&mut map, &[face]).unwrap();
    assert_eq!(counts(&map), [8, 8, 2]);
}

#[test]
fn erasing_a_wall_between_unlike_sectors_keeps_both() {
    let mut map = hall();
    let face = draw::wall(&mut map, &points(&[[100, 0], [100, 256]]), WALL_THICKNESS).unwrap().lines[0];
    map.sectors[1].tag = 3;
    draw::erase_lines(&mut map, &[face]).unwrap();
    assert_eq!(counts(&map), [6, 7, 2]);
}

#[test]
fn an_outer_wall_is_refused_even_beside_a_drawn_one() {
    let mut map = hall();
    draw::wall(&mut map, &points(&[[100, 0], [100, 256]]), WALL_THICKNESS).unwrap();
    for wall in [line_at(&map, 0, 9), line_at(&map, 50, 0), line_at(&map, 200, 256)] {
        assert_eq!(draw::erase_lines(&mut map, &[wall]), Err(DrawError::OuterWall(wall)));
    }
}

#[test]
fn erasing_a_line_gives_the_smaller_sector_to_the_larger() {
    let mut map = hall();
    let line = draw::line(&mut map, &points(&[[64, 0], [64, 256]])).unwrap().lines[0];
    map.sectors[1].tag = 3;
    let edit = draw::erase_lines(&mut map, &[line]).unwrap();
    assert_eq!((counts(&map), map.sectors[0].tag), ([4, 4, 1], 0));
    assert_eq!((edit.sector_now(SectorId(1)), edit.line_now(line)), (Some(SectorId(0)), None));
}

#[test]
fn an_erased_lift_goes_to_the_room_around_it() {
    let mut map = hall();
    let lift = draw::sector(&mut map, &rect(64, 64, 128, 128), Fit::Floor).unwrap().sectors;
    let edit = draw::erase_sectors(&mut map, &lift).unwrap();
    assert_eq!((map, edit.moved_sectors), (hall(), vec![(SectorId(1), Some(SectorId(0)))]));
}

#[test]
fn an_erased_room_becomes_void_and_only_the_last_sector_changes_number() {
    let mut map = Map::default();
    for west in [0, 64, 128, 192] {
        draw::room(&mut map, &rect(west, 0, west + 64, 64)).unwrap();
    }
    let edit = draw::erase_sectors(&mut map, &[SectorId(1)]).unwrap();
    assert_eq!((counts(&map), sector_at(&map, 99, 9)), ([10, 11, 3], None));
    assert_eq!(edit.moved_sectors, [(SectorId(1), None), (SectorId(3), Some(SectorId(1)))]);
}

#[test]
fn the_void_inside_a_circuit_of_rooms_is_no_pillar() {
    let mut map = Map::default();
    for room in [rect(0, 0, 64, 512), rect(64, 0, 448, 64), rect(448, 0, 512, 512), rect(64, 448, 448, 512)] {
        draw::room(&mut map, &room).unwrap();
    }
    let wall = line_at(&map, 64, 256);
    assert_eq!(draw::erase_lines(&mut map, &[wall]), Err(DrawError::OuterWall(wall)));
}
