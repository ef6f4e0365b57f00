//! Rooms, sectors, solids, walls and lines: what each makes, and what each refuses.

use std::sync::Arc;

use noisebox_editor::draw::{self, DrawError, Fit, WALL_THICKNESS};
use noisebox_map::{Fixed, LineFlag, LineId, Map, Point, SectorId, Side};

use super::support::*;

fn open_lines(map: &Map) -> usize {
    map.lines.iter().filter(|line| line.back.is_some()).count()
}

#[test]
fn a_room_is_the_same_drawn_either_way_round() {
    let mut map = Map::default();
    let made = draw::room(&mut map, &points(&[[0, 0], [256, 0], [256, 256], [0, 256]])).unwrap();
    assert_eq!((counts(&map), counts(&hall())), ([4, 4, 1], [4, 4, 1]));
    assert_eq!(made.sectors, [SectorId(0)]);
    assert_eq!([sector_at(&map, 9, 9), sector_at(&map, -9, 9)], [Some(SectorId(0)), None]);
}

#[test]
fn a_room_against_another_opens_the_shared_wall_and_takes_its_heights_but_not_its_tag() {
    let mut map = hall();
    (map.sectors[0].floor, map.sectors[0].tag) = (Fixed::units(24), 7);
    map.lines.iter_mut().for_each(|line| line.flags |= LineFlag::Impassable);
    draw::room(&mut map, &rect(256, 64, 384, 128)).unwrap();
    assert_eq!((counts(&map), open_lines(&map)), ([8, 9, 2], 1));
    assert!(map[line_at(&map, 256, 96)].flags.is_empty());
    assert_eq!((map.sectors[1].floor, map.sectors[1].tag), (Fixed::units(24), 0));
}

#[test]
fn a_room_across_another_is_made_of_separate_sectors() {
    let mut map = hall();
    let made = draw::room(&mut map, &rect(-64, 32, 320, 64)).unwrap();
    assert_eq!((counts(&map)[2], made.sectors.len()), (5, 3));
    assert_eq!(sector_at(&map, 128, 200), Some(SectorId(0)), "the largest part keeps the number");
}

#[test]
fn a_room_round_a_pillar_takes_the_pillar_with_it() {
    let mut map = hall();
    draw::solid(&mut map, &rect(100, 100, 120, 120)).unwrap();
    draw::line(&mut map, &points(&[[50, 50], [50, 150], [150, 150], [150, 50], [50, 50]])).unwrap();
    assert_eq!(counts(&map), [12, 12, 2]);
    assert_eq!(Some(map[line_at(&map, 100, 110)].front), sector_at(&map, 60, 60));
}

#[test]
fn a_split_line_keeps_its_number_its_special_and_where_its_textures_lie() {
    let mut map = hall();
    let line = draw::line(&mut map, &points(&[[0, 128], [256, 128]])).unwrap().lines[0];
    let side = Arc::new(Side { lower: "STEP1".into(), offset: [5, 3], ..Side::default() });
    (map[line].special, map[line].front_side, map[line].back_side) = (88, side.clone(), side);
    draw::line(&mut map, &points(&[[100, 0], [100, 256]])).unwrap();
    assert_eq!(line_at(&map, 50, 128), line);
    let looks = |x| {
        let line = &map[line_at(&map, x, 128)];
        (line.special, line.front_side.offset, line.back_side.offset)
    };
    assert_eq!([looks(50), looks(200)], [(88, [5, 3], [161, 3]), (88, [105, 3], [5, 3])]);
}

#[test]
fn new_walls_and_steps_borrow_the_rooms_texture() {
    let mut map = hall();
    map.lines.iter_mut().for_each(|line| Arc::make_mut(&mut line.front_side).middle = "BRICK1".into());
    draw::room(&mut map, &rect(256, 64, 384, 128)).unwrap();
    assert_eq!(map[line_at(&map, 384, 96)].front_side.middle, "BRICK1");
    let opening = &map[line_at(&map, 256, 96)].front_side;
    assert_eq!([&opening.upper, &opening.middle, &opening.lower], ["BRICK1", "", "BRICK1"]);
}

#[test]
fn a_door_dragged_loosely_across_a_corridor_fits_it_and_faces_outward() {
    let mut map = hall();
    let made = draw::sector(&mut map, &rect(120, -50, 136, 300), Fit::Floor).unwrap();
    assert_eq!((counts(&map), made.lines.len()), ([8, 10, 3], 2));
    assert!(made.lines.iter().all(|&line| map[line].back == Some(made.sectors[0])));
    assert_ne!(sector_at(&map, 9, 9), sector_at(&map, 200, 9));
    assert_eq!(map.bounds(), hall().bounds());
}

#[test]
fn a_sector_swallows_the_floor_and_void_under_it() {
    let mut map = hall();
    let small = draw::room(&mut map, &rect(200, 100, 220, 120)).unwrap().sectors[0];
    let made = draw::sector(&mut map, &rect(128, 64, 320, 192), Fit::Polygon).unwrap();
    assert_eq!(counts(&map), [10, 11, 2]);
    assert_eq!(made.sector_now(small), sector_at(&map, 300, 100));
}

#[test]
fn a_wall_across_a_room_makes_two_sectors_with_nothing_between() {
    let mut map = hall();
    draw::wall(&mut map, &points(&[[100, 0], [100, 256]]), WALL_THICKNESS).unwrap();
    assert_eq!((counts(&map), open_lines(&map)), ([8, 8, 2], 0));
    assert_eq!(
        [95, 97, 103, 105].map(|x| sector_at(&map, x, 9).map(|at| at.0)),
        [Some(1), None, None, Some(0)]
    );
}

#[test]
fn a_wall_with_a_corner_has_six_faces() {
    let mut map = hall();
    let made = draw::wall(&mut map, &points(&[[50, 50], [150, 50], [150, 150]]), WALL_THICKNESS).unwrap();
    assert_eq!((counts(&map), made.lines.len()), ([10, 10, 1], 6));
    assert!(map.vertices.contains(&at(154, 46)) && map.vertices.contains(&at(46, 54)));
}

#[test]
fn cutting_one_piece_of_a_joined_sector_leaves_the_other_joined() {
    let mut map = hall();
    draw::room(&mut map, &rect(512, 0, 576, 64)).unwrap();
    draw::join_sectors(&mut map, &[SectorId(0), SectorId(1)]).unwrap();
    draw::solid(&mut map, &rect(32, -8, 40, 300)).unwrap();
    assert_eq!([9, 99, 520].map(|x| sector_at(&map, x, 9).unwrap().0), [1, 0, 0]);
}

#[test]
fn a_line_is_kept_only_on_floor_and_runs_the_way_it_was_drawn() {
    let mut map = hall();
    let made = draw::line(&mut map, &points(&[[400, 64], [-400, 64]])).unwrap();
    assert_eq!(counts(&map), [6, 7, 2]);
    assert_eq!(made.lines.iter().map(|&line| map.ends(line)).collect::<Vec<_>>(), [[at(256, 64), at(0, 64)]]);
}

#[test]
fn a_line_parts_sectors_only_once_it_is_complete() {
    let mut map = hall();
    let first = draw::line(&mut map, &points(&[[0, 64], [100, 64]])).unwrap().lines[0];
    assert_eq!(counts(&map)[2], 1);
    let made = draw::line(&mut map, &points(&[[100, 64], [256, 64]])).unwrap();
    assert_eq!(counts(&map)[2], 2);
    assert_ne!(Some(map[first].front), map[first].back);
    let again = draw::line(&mut map, &points(&[[0, 64], [256, 64]])).unwrap();
    assert_eq!(again.lines, [first, made.lines[0]]);
}

#[test]
fn the_built_block_goes_only_when_the_geometry_changes() {
    let mut map = Map { built: Some(Arc::default()), ..hall() };
    draw::room(&mut map, &rect(0, 0, 256, 256)).unwrap();
    assert!(map.built.is_some());
    draw::room(&mut map, &rect(0, 0, 64, 64)).unwrap();
    assert!(map.built.is_none());
}

#[test]
fn fractional_vertices_stay_put_and_new_ones_are_whole() {
    let mut map = hall();
    let corner = vertex_at(&map, 256, 256);
    let odd = Point::new(Fixed::from_f64(256.25).unwrap(), Fixed::from_f64(255.75).unwrap());
    map[corner] = odd;
    draw::line(&mut map, &[Point::new(Fixed(-9000), Fixed(99 << 16 | 60_000)), at(256, 256)]).unwrap();
    assert_eq!((counts(&map), map[corner], map.vertices[4]), ([5, 6, 2], odd, at(0, 100)));
}

#[test]
fn a_sector_with_a_gap_elsewhere_can_still_be_divided() {
    let mut map = hall();
    map.lines.remove(line_at(&map, 256, 9).index());
    let before = draw::faults(&map).len();
    draw::line(&mut map, &points(&[[64, 0], [64, 256]])).unwrap();
    assert_eq!((map.sectors.len(), draw::faults(&map).len()), (2, before));
}

#[test]
fn what_cannot_be_drawn_is_refused_and_changes_nothing() {
    let mut map = hall();
    let across = points(&[[0, 9], [256, 9]]);
    assert_eq!(draw::room(&mut map, &[]), Err(DrawError::NoArea));
    assert_eq!(draw::room(&mut map, &points(&[[9, 9], [50, 50], [99, 99]])), Err(DrawError::NoArea));
    assert_eq!(draw::room(&mut map, &vec![at(0, 0); draw::MAX_POINTS + 1]), Err(DrawError::TooIntricate));
    assert_eq!(draw::solid(&mut map, &rect(300, 0, 400, 99)), Err(DrawError::NoFloor));
    assert_eq!(draw::sector(&mut map, &rect(300, 0, 400, 99), Fit::Floor), Err(DrawError::NoFloor));
    assert_eq!(draw::line(&mut map, &[at(9, 9), at(9, 9)]), Err(DrawError::NoLength));
    assert_eq!(draw::line(&mut map, &[at(300, 9), at(400, 9)]), Err(DrawError::NoFloor));
    assert_eq!(draw::wall(&mut map, &across, Fixed::ONE), Err(DrawError::TooThin));
    assert_eq!(draw::wall(&mut map, &[at(0, 9), at(32767, 9)], WALL_THICKNESS), Err(DrawError::OutOfRange));
    assert_eq!(
        draw::erase_lines(&mut map, &[LineId(4)]),
        Err(DrawError::Missing { what: "line", number: 4 })
    );
    assert_eq!(map, hall());
}

#[test]
fn a_scribble_with_too_many_crossings_is_refused() {
    let star: Vec<_> = (0..1000).map(|n| at(n * 7919 % 2000, if n % 2 == 0 { 0 } else { 2000 })).collect();
    assert_eq!(draw::line(&mut hall(), &star), Err(DrawError::TooIntricate));
}

#[test]
fn control_lines_have_their_vectors_and_stay_clear_of_everything() {
    let mut map = hall();
    for vector in [at(64, 0), at(0, -3), at(-700, 450), at(1, 1), at(32, 0)] {
        let line = draw::control_line(&mut map, vector).unwrap();
        let [from, to] = map.ends(line);
        assert_eq!(to - from, vector);
    }
    assert_eq!((counts(&map), open_lines(&map)), ([19, 19, 6], 0));
    assert_eq!(draw::control_line(&mut map, at(0, 0)), Err(DrawError::NoLength));
}
