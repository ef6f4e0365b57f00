//! Any sequence of operations leaves a map without faults, and with floor where a simple model predicts.

use std::collections::BTreeSet;

use noisebox_editor::draw::{self, DrawError, Edit, Fit};
use noisebox_map::{Bounds, Fixed, Line, Map, Point, Sector, SectorId, Space, VertexId};
use proptest::collection::vec;
use proptest::prelude::*;

use super::operation::{Operation, operations};
use super::support::{counts, edges, encloses, hall, points, seeded};

/// How far rounding may move a line, in units.
const BLUR: f64 = 1.5;

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn drawing_on_a_coarse_grid_where_much_coincides_is_sound(list in vec(operations(0..7, 32), 1..20)) {
        check(&list)?;
    }

    #[test]
    fn drawing_freehand_is_sound(list in vec(operations(-200..200, 1), 1..20)) {
        check(&list)?;
    }

    #[test]
    fn drawing_so_small_that_rounding_matters_everywhere_is_sound(list in vec(operations(-8..8, 1), 1..20)) {
        check(&list)?;
    }

    #[test]
    fn drawing_out_to_the_edges_of_the_range_is_sound(list in vec(operations(-7..8, 4681), 1..5)) {
        check(&list)?;
    }

    #[test]
    fn a_tangle_of_lines_is_edited_or_refused_without_a_panic(
        vertices in vec([-20..20, -20..20], 8),
        lines in vec(([0..8u32, 0..8], 0..3u32, prop::option::of(0..3u32)), 0..16),
        list in vec(operations(-8..8, 1), 1..8),
    ) {
        let vertices = vertices.into_iter().map(|place| place.map(|at| Fixed(at << 14)).into()).collect();
        let line = |([from, to], front, back): ([u32; 2], u32, Option<u32>)| Line {
            from: VertexId(from), to: VertexId(to), front: SectorId(front), back: back.map(SectorId), ..Line::default()
        };
        let lines = lines.into_iter().map(line).collect();
        let mut map = Map { vertices, lines, sectors: vec![Sector::default(); 3], ..Map::default() };
        for operation in list {
            let before = map.clone();
            if let Err(error) = operation.apply(&mut map, Point::default()) {
                prop_assert!(!matches!(error, DrawError::Map(_)) && map == before, "{error}");
            }
            prop_assert_eq!(map.validate(), Ok(()));
            for outline in map.outlines() {
                prop_assert!(outline.interior_point().is_none_or(|point| encloses(&outline.loops, point)));
            }
        }
    }

    #[test]
    fn a_wall_from_wall_to_wall_parts_a_room_and_erasing_it_undoes_that(
        ends in [40..216, 40..216], bend in [60..196, 80..176], thickness in 4..17, face in 0..100usize,
    ) {
        let mut map = hall();
        let path = points(&[[ends[0], 0], [ends[0], 20], bend, [ends[1], 236], [ends[1], 256]]);
        let faces = draw::wall(&mut map, &path, Fixed::units(thickness))?.lines;
        prop_assert_eq!(map.sectors.len(), 2);
        prop_assert!(map.lines.iter().all(|line| line.back.is_none()));
        draw::erase_lines(&mut map, &[faces[face % faces.len()]])?;
        prop_assert_eq!(counts(&map), [4, 4, 1]);
    }
}

fn check(list: &[Operation]) -> Result<(), TestCaseError> {
    let mut map = Map::default();
    for operation in list {
        let before = map.clone();
        let edit = match operation.apply(&mut map, Point::default()) {
            Ok(edit) => edit,
            Err(error) => {
                prop_assert!(!matches!(error, DrawError::TooFine(_) | DrawError::Map(_)), "{error}");
                prop_assert_eq!(&map, &before);
                continue;
            }
        };
        prop_assert_eq!(map.validate(), Ok(()));
        prop_assert_eq!(draw::faults(&map), []);
        prop_assert!(map.vertices.iter().all(|at| (at.x.0 | at.y.0) & 0xffff == 0));
        let vertices: BTreeSet<_> = map.lines.iter().flat_map(|line| [line.from, line.to]).collect();
        let sectors: BTreeSet<_> = map.lines.iter().flat_map(Line::sectors).collect();
        prop_assert_eq!([vertices.len(), sectors.len()], [map.vertices.len(), map.sectors.len()]);
        prop_assert_eq!(map.vertices.iter().collect::<BTreeSet<_>>().len(), map.vertices.len());
        check_floor(operation, &before, &map, edit.as_ref())?;
        // Marks that copies inherit, so that the next step can tell which ground is which. Pairs share one,
        // because erasing merges only like sectors.
        for (sector, number) in map.sectors.iter_mut().zip(0..) {
            sector.light = number / 2;
        }
    }
    Ok(())
}

/// Whether a drawing's inside holds a point; `None` where rounding or self-crossing leaves that open.
fn holds(polygon: &[[i32; 2]], point: Point) -> Option<bool> {
    let ring = points(polygon);
    let clear = edges(&ring).all(|edge| point.distance_to_segment(edge) > BLUR);
    let odd = encloses([&ring], point);
    // Five corners can wind twice round a point.
    (clear && (odd || ring.len() < 5 || !Bounds::of(ring).contains(point))).then_some(odd)
}

fn check_floor(
    operation: &Operation,
    before: &Map,
    after: &Map,
    edit: Option<&Edit>,
) -> Result<(), TestCaseError> {
    let spaces = [before, after].map(|map| (map, Space::new(map)));
    let [[west, south], [east, north]] = [after.bounds().min, after.bounds().max].map(Point::to_f64);
    let spread = |n: i32, ratio: f64, from: f64, to: f64| {
        Fixed::from_f64(from + (to - from) * (f64::from(n) * ratio).fract())
    };
    for n in 1..80 {
        let point =
            Point::new(spread(n, 0.754_877, west, east).unwrap(), spread(n, 0.569_84, south, north).unwrap());
        if spaces[0].1.nearest_line(before, point, Fixed::from_f64(BLUR).unwrap()).is_some() {
            continue;
        }
        let [was, is] = spaces.each_ref().map(|(map, space)| space.sector_containing(map, point));
        let unchanged = was.map(|sector| before[sector].light) == is.map(|sector| after[sector].light);
        let is_made = edit.zip(is).is_some_and(|(edit, sector)| edit.sectors.contains(&sector));
        let as_modelled = match operation {
            Operation::Room(polygon) => holds(polygon, point)
                .map(|inside| if inside { is_made && (was.is_none() || unchanged) } else { unchanged }),
            Operation::Sector(polygon, fit) => holds(polygon, point).map(|inside| {
                if inside && (*fit == Fit::Polygon || was.is_some()) {
                    is_made
                } else {
                    unchanged && !is_made
                }
            }),
            Operation::Solid(polygon) => {
                holds(polygon, point).map(|inside| if inside { is.is_none() } else { unchanged })
            }
            Operation::Wall(path, thickness) => {
                let distances = points(path)
                    .windows(2)
                    .map(|ends| point.distance_to_segment([ends[0], ends[1]]))
                    .collect::<Vec<_>>();
                let (distance, half) =
                    (distances.into_iter().fold(f64::MAX, f64::min), f64::from(*thickness) / 2.0);
                let far = distance > half * 2.0 + BLUR;
                (distance < half - BLUR).then_some(is.is_none()).or(far.then_some(unchanged))
            }
            Operation::Line(_) | Operation::Flip(_) => Some(unchanged),
            Operation::Join(_) => Some(was.and_then(|sector| edit?.sector_now(sector)) == is),
            Operation::EraseLines(_) => was.map(|sector| edit.and_then(|edit| edit.sector_now(sector)) == is),
            Operation::EraseSectors(_) => was.is_none().then_some(is.is_none()),
            Operation::Paste(..) => Some(
                unchanged || is_made || spaces[1].1.nearest_line(after, point, Fixed::units(2)).is_some(),
            ),
            Operation::Crop(_) => Some(unchanged),
            Operation::Control(_) => was.map(|_| unchanged),
            Operation::Move(..) => None,
        };
        prop_assert!(as_modelled != Some(false), "{:?} went from {was:?} to {is:?}", point.to_f64());
    }
    Ok(())
}
