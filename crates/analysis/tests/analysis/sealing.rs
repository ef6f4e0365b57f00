//! Guards that a seal works and that no smaller one does, against trying every set of lines.

use noisebox_analysis::explain::Unsealable;
use noisebox_doom::flood;
use noisebox_map::{Line, LineFlag, LineId, Map, Point, Sector, SectorId, Space, VertexId};
use proptest::prelude::*;

use crate::support::*;

fn seal(map: &Map, shot: u32, listener: u32, doors_open: bool) -> Result<Vec<LineId>, Unsealable> {
    with_openings(map, |map| map.seal(SectorId(shot), SectorId(listener), doors_open))
}

#[test]
fn a_corridor_takes_the_two_lines_nearest_the_listener_less_those_already_marked() {
    let mut map = rooms(5);
    assert_eq!(seal(&map, 0, 4, false), Ok(vec![LineId(2), LineId(3)]));
    block(&mut map, &[0]);
    assert_eq!(seal(&map, 0, 4, false), Ok(vec![LineId(3)]));
    block(&mut map, &[1]);
    assert_eq!(seal(&map, 0, 4, false), Ok(vec![]));
}

#[test]
fn the_same_or_the_next_sector_cannot_be_sealed() {
    assert_eq!(seal(&rooms(3), 1, 1, false), Err(Unsealable::SameSector(SectorId(1))));
    assert_eq!(seal(&rooms(3), 1, 2, false), Err(Unsealable::Adjacent(LineId(1))));
}

#[test]
fn a_seal_can_allow_for_a_door_that_is_still_shut() {
    let mut map = rooms(3);
    map.shut(1);
    map.special(0, 1, 0);
    assert_eq!([false, true].map(|doors_open| seal(&map, 0, 2, doors_open).unwrap().len()), [0, 2]);
}

#[test]
fn a_search_that_takes_too_long_is_given_up() {
    let mut map = rooms(1);
    map.sectors.push(Sector::default());
    // Ways of every length from sector 0 to sector 1, each of which takes a pass of its own.
    for length in 2..260 {
        let first = map.sectors.len() as u32;
        map.sectors.extend(vec![Sector::default(); length as usize]);
        let way: Vec<_> = [0].into_iter().chain(first..first + length).chain([1]).map(SectorId).collect();
        let [from, to] = [0, 1].map(|end| VertexId(map.vertices.len() as u32 + end));
        map.vertices.extend([0, 8].map(|x| Point::units(x, length as i32 * 64)));
        let line =
            |ends: &[SectorId]| Line { from, to, front: ends[0], back: Some(ends[1]), ..Line::default() };
        map.lines.extend(way.windows(2).map(line));
    }
    assert_eq!(seal(&map, 0, 1, false), Err(Unsealable::TooTangled));
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    /// Twelve lines join any pairs of eight sectors, so there are parallel lines and loops as well.
    #[test]
    fn a_seal_is_as_small_as_any_that_works(joins in prop::array::uniform12((0..8_u32, 0..8_u32, prop::bool::weighted(0.2)))) {
        let mut map = chessboard(3, 3);
        for (line, (front, back, blocks)) in map.lines.iter_mut().zip(joins) {
            (line.front, line.back) = (SectorId(front), Some(SectorId(back)));
            line.flags.extend(blocks.then_some(LineFlag::BlockSound));
        }
        let (space, mut marked) = (Space::new(&map), map.clone());
        let heights: Vec<_> = map.sectors.iter().map(Sector::heights).collect();
        let mut seals = |set: &u32| {
            for line in 0..12 {
                marked.lines[line].flags = map.lines[line].flags;
                marked.lines[line].flags.extend((set >> line & 1 == 1).then_some(LineFlag::BlockSound));
            }
            flood(&marked, &space, &heights, SectorId(0)).marks[7] == 0
        };
        let found = seal(&map, 0, 7, false).ok().map(|lines| lines.iter().map(|line| 1_u32 << line.0).sum());
        prop_assert!(found.is_none_or(|set| seals(&set)));
        let fewest = (0..1 << 12).filter(seals).map(u32::count_ones).min();
        prop_assert_eq!(found.map(u32::count_ones), fewest);
    }
}

#[test]
fn a_door_that_was_opened_by_hand_and_has_shut_counts_as_open() {
    let mut map = rooms(4);
    map.shut(1);
    let script = serde_json::json!([{"time": 0, "do": {"open": 1}}, {"time": 2, "do": {"shut": 1}}]);
    let (explainer, timeline) = play(&map, noisebox_world::RuleSet::Doom19, script, 6.0);
    let seal =
        |doors_open| explainer.seal(timeline.world(), SectorId(0), SectorId(3), doors_open).unwrap().len();
    assert_eq!([false, true].map(seal), [0, 2]);
}
