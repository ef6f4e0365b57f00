//! Each kind of fault is found, since the properties rest on finding none.

use noisebox_editor::draw::{self, Fault};
use noisebox_map::{Line, LineId, Map, Sector, SectorId, VertexId};

use super::support::*;

/// The hall's faults with a line added inside it.
fn with_line(from: [i32; 2], to: [i32; 2]) -> Vec<Fault> {
    let mut map = hall();
    map.vertices.extend(points(&[from, to]));
    map.lines.push(Line { from: VertexId(4), to: VertexId(5), back: Some(SectorId(0)), ..Line::default() });
    draw::faults(&map)
}

#[test]
fn a_loose_line_is_no_fault_unless_it_has_no_length() {
    assert_eq!(with_line([9, 9], [50, 9]), []);
    assert_eq!(with_line([9, 9], [9, 9]), [Fault::ZeroLength { line: LineId(4), at: at(9, 9) }]);
}

#[test]
fn lines_may_meet_only_at_their_ends() {
    let lines = [line_at(&hall(), 0, 9), LineId(4)];
    assert!(with_line([-9, 9], [50, 9]).contains(&Fault::Crossing { lines, at: at(0, 9) }));
    assert!(with_line([0, 9], [50, 9]).contains(&Fault::Crossing { lines, at: at(0, 9) }));
    assert!(with_line([0, 256], [0, 0]).contains(&Fault::Duplicate { lines, at: at(0, 128) }));
}

#[test]
fn a_missing_wall_leaves_a_sector_unclosed() {
    let mut map = hall();
    map.lines.remove(line_at(&map, 0, 9).index());
    assert!(draw::faults(&map).contains(&Fault::Unclosed { sector: SectorId(0), at: at(0, 256) }));
}

#[test]
fn a_pillar_that_names_another_sector_disagrees_with_the_room() {
    let mut map: Map = hall();
    let faces = draw::solid(&mut map, &rect(64, 64, 96, 96)).unwrap().lines;
    map.sectors.push(Sector::default());
    faces.into_iter().for_each(|face| map[face].front = SectorId(1));
    assert!(matches!(draw::faults(&map)[..], [Fault::Disagreement { other: Some(_), .. }]));
}
