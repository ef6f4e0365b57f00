//! Moving vertices merges what lands together and refuses what would break the map.

use noisebox_editor::draw::{self, DrawError, Edit};
use noisebox_map::{LineId, Map, Point, SectorId};

use super::support::*;

fn drag(map: &mut Map, places: &[Point], by: Point) -> Result<Edit, DrawError> {
    let vertices: Vec<_> =
        places.iter().map(|place| vertex_at(map, place.x.floor(), place.y.floor())).collect();
    draw::move_vertices(map, &vertices, by)
}

#[test]
fn a_vertex_dropped_on_its_neighbour_merges_with_it() {
    let mut map = hall();
    drag(&mut map, &[at(0, 0)], at(256, 0)).unwrap();
    assert_eq!(counts(&map), [3, 3, 1]);
}

#[test]
fn a_room_dragged_against_another_opens_into_it() {
    let (mut map, annex) = (hall(), rect(300, 64, 364, 128));
    draw::room(&mut map, &annex).unwrap();
    drag(&mut map, &annex, at(-44, 0)).unwrap();
    assert_eq!(counts(&map), [8, 9, 2]);
    assert_eq!(map[line_at(&map, 256, 99)].sectors().count(), 2);
}

#[test]
fn a_pillar_dragged_against_a_wall_becomes_part_of_it() {
    let (mut map, pillar) = (hall(), rect(64, 64, 96, 96));
    draw::solid(&mut map, &pillar).unwrap();
    drag(&mut map, &pillar, at(-64, 0)).unwrap();
    assert_eq!((counts(&map), sector_at(&map, 9, 80)), ([8, 8, 1], None));
}

#[test]
fn a_move_that_crosses_lines_or_turns_a_sector_inside_out_is_refused() {
    let (mut map, pillar) = (hall(), rect(64, 64, 96, 96));
    draw::solid(&mut map, &pillar).unwrap();
    let before = map.clone();
    assert!(matches!(drag(&mut map, &pillar, at(-80, 0)), Err(DrawError::WouldCross(_))));
    assert!(matches!(drag(&mut map, &pillar, at(-500, 0)), Err(DrawError::InsideOut(_))));
    assert!(matches!(drag(&mut map, &pillar[..2], at(64, 0)), Err(DrawError::InsideOut(_))));
    assert_eq!(drag(&mut map, &pillar, at(32767, 0)), Err(DrawError::OutOfRange));
    assert_eq!(map, before);
}

#[test]
fn a_flipped_line_swaps_its_ends_and_sectors_but_a_wall_cannot_be_flipped() {
    let mut map = hall();
    let line = draw::line(&mut map, &points(&[[64, 0], [64, 256]])).unwrap().lines[0];
    draw::flip_lines(&mut map, &[line, LineId(0)]).unwrap();
    assert_eq!((counts(&map), map.ends(line)), ([6, 7, 2], [at(64, 256), at(64, 0)]));
    assert_eq!(draw::flip_lines(&mut map, &[LineId(0)]), Err(DrawError::FlippedWall(LineId(0))));
}

#[test]
fn joined_sectors_keep_their_lines_and_take_the_first_ones_properties() {
    let mut map = hall();
    draw::line(&mut map, &points(&[[64, 0], [64, 256]])).unwrap();
    map.sectors[1].tag = 3;
    let made = draw::join_sectors(&mut map, &[SectorId(1), SectorId(0)]).unwrap();
    assert_eq!((counts(&map), map[made.sectors[0]].tag), ([6, 7, 1], 3));
    assert_eq!(draw::join_sectors(&mut map, &made.sectors), Err(DrawError::NothingToJoin));
}
