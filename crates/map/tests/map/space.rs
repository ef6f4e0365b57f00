//! The spatial index gives the answers that looking at every line would.

use noisebox_editor::draw;
use noisebox_map::{Bounds, Fixed, LineId, Map, Point, SectorId, Space};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::operation::operations;
use crate::support::*;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn queries_agree_with_a_search_of_every_line(
        list in vec(prop_oneof![operations(-600..600, 1), operations(-4..5, 128)], 1..10),
        samples in vec([-700..700, -700..700], 30),
    ) {
        let mut map = Map::default();
        for operation in list {
            operation.apply(&mut map, Point::default()).ok();
        }
        let (space, outlines) = (Space::new(&map), map.outlines());
        for point in points(&samples) {
            let distance = |line: LineId| point.distance_to_segment(map.ends(line));
            let nearest = map.line_ids().min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            let within_reach = nearest.filter(|&line| distance(line) <= 200.0);
            prop_assert_eq!(space.nearest_line(&map, point, Fixed::units(200)), within_reach);
            if nearest.is_none_or(|line| distance(line) > 0.001) {
                let holder = outlines.iter().position(|outline| encloses(&outline.loops, point));
                prop_assert_eq!(space.sector_containing(&map, point), holder.map(SectorId::new));
            }
        }
        for line in map.line_ids() {
            let [from, to] = map.ends(line);
            for point in [from, to, from + Point::new((to.x - from.x) >> 1, (to.y - from.y) >> 1)] {
                let [column, row] = space.blocks().cell_of(point);
                prop_assert!(space.blocks().lines_in(column, row).contains(&line));
            }
        }
    }
}

#[test]
fn a_point_on_a_line_is_west_or_south_of_it() {
    let mut map = hall();
    draw::line(&mut map, &points(&[[128, 0], [128, 256]])).unwrap();
    draw::line(&mut map, &points(&[[0, 128], [256, 128]])).unwrap();
    for [x, y] in [[128, 9], [9, 128], [128, 128]] {
        assert_eq!(sector_at(&map, x, y), sector_at(&map, 9, 9));
    }
}

#[test]
fn a_point_in_the_void_is_given_a_sector_unless_the_map_is_empty() {
    let (map, empty) = (hall(), Map::default());
    assert_eq!(Space::new(&map).sector_at(&map, at(-9000, 9)), Some(SectorId(0)));
    assert_eq!(Space::new(&empty).sector_at(&empty, at(0, 0)), None);
}

#[test]
fn a_map_as_wide_as_the_range_is_indexed() {
    let mut map = Map::default();
    draw::room(&mut map, &rect(-32768, -32768, 32767, 32767)).unwrap();
    let space = Space::new(&map);
    assert_eq!((space.blocks().size(), sector_at(&map, 0, 0)), ([512, 512], Some(SectorId(0))));
    assert_eq!(space.bounds_of(&map, SectorId(0)), Bounds::of(rect(-32768, -32768, 32767, 32767)));
    assert_eq!(space.blocks().lines_in(512, 0), []);
}
