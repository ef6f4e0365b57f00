//! Real maps, oddities and all: editing adds no faults, and outlines hold their sectors.

use noisebox_editor::draw::{self, DrawError};
use noisebox_map::{Bounds, Fixed, Map, Point, Space};
use noisebox_test_inputs::{community_files, iwad};
use noisebox_wad::{File, Game};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use super::operation::{Operation, operations};
use super::support::{encloses, seeded};

fn freedoom() -> Vec<Map> {
    maps_in(std::fs::read(iwad("freedoom2.wad")).unwrap())
}

fn maps_in(bytes: Vec<u8>) -> Vec<Map> {
    let file = File::open(bytes).unwrap();
    file.maps().iter().map(|summary| file.map(&summary.name, Game::Doom).unwrap().map).collect()
}

#[test]
#[ignore = "needs Freedoom"]
fn editing_freedoom_adds_no_faults() {
    check_edits(freedoom());
}

#[test]
#[ignore = "needs $NOISEBOX_MAPS"]
fn editing_community_maps_adds_no_faults() {
    let paths = community_files(&["wad"]);
    check_edits(paths.iter().flat_map(|path| maps_in(std::fs::read(path).unwrap())));
}

fn check_edits(maps: impl IntoIterator<Item = Map>) {
    let mut runner = TestRunner::new(seeded(4));
    let cases = (operations(-160..160, 1), any::<prop::sample::Index>());
    for map in maps {
        let flawed: Vec<_> = draw::faults(&map).iter().map(|fault| fault.at()).collect();
        for _ in 0..runner.config().cases {
            let (operation, place) = cases.new_tree(&mut runner).unwrap().current();
            let origin = *place.get(&map.vertices);
            let case = format!("{} at {:?}: {operation:?}", map.name, origin.to_f64());
            let mut edited = map.clone();
            let result = operation.apply(&mut edited, origin);
            assert!(result.is_ok() || edited == map, "{case}");

            // Ground beside a fault has no one right sector, and a copy of a fault is another fault.
            let on_fault = flawed.iter().any(|&at| Bounds::around(origin, Fixed::units(256)).contains(at));
            if on_fault || (matches!(operation, Operation::Paste(..)) && !flawed.is_empty()) {
                continue;
            }
            assert!(!matches!(result, Err(DrawError::TooFine(_))), "{case}");
            let faults = draw::faults(&edited);
            let stayed = faults.iter().all(|fault| flawed.contains(&fault.at()));
            let travelled = matches!(operation, Operation::Move(..)) && faults.len() <= flawed.len();
            assert!(stayed || travelled, "{case}: {faults:?}");
        }
    }
}

#[test]
#[ignore = "needs Freedoom"]
fn drawing_on_freedoom_leaves_distant_lines_and_every_number_as_they_were() {
    for map in freedoom() {
        let start = map
            .things
            .iter()
            .find(|thing| thing.kind.to_string().contains("player") || thing.kind.to_string() == "type 1")
            .unwrap()
            .at;
        let corners = [[-70, -50], [-40, 90], [80, 10]].map(|[x, y]| start + Point::units(x, y));
        let mut edited = map.clone();
        let edit = draw::room(&mut edited, &corners).unwrap();
        assert_eq!(
            (edit.moved_lines, edit.moved_sectors, &edited.built),
            (vec![], vec![], &None),
            "{}",
            map.name
        );
        assert!(edited.vertices.starts_with(&map.vertices) && edited.sectors.starts_with(&map.sectors));
        for line in map.line_ids().filter(|&line| start.distance_to_segment(map.ends(line)) > 110.0) {
            let (was, is) = (&map[line], &edited[line]);
            assert_eq!(*was, noisebox_map::Line { front: was.front, back: was.back, ..is.clone() });
            assert!(was.sectors().map(|sector| &map[sector]).eq(is.sectors().map(|sector| &edited[sector])));
        }
    }
}

#[test]
#[ignore = "needs Freedoom"]
fn each_freedoom_sector_has_its_interior_point_inside_it() {
    for mut map in freedoom() {
        map.built = None;
        let space = Space::new(&map);
        let sound = draw::faults(&map).is_empty();
        for (sector, outline) in map.sector_ids().zip(map.outlines()) {
            let point = outline.interior_point();
            assert!(point.is_none_or(|point| encloses(&outline.loops, point)));
            if sound && !space.lines_of(sector).is_empty() {
                assert_eq!(
                    point.and_then(|point| space.sector_containing(&map, point)),
                    Some(sector),
                    "{}",
                    map.name
                );
            }
        }
    }
}
