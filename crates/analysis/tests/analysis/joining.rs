//! Guards the offer to join a deaf sector to one that hears: it must keep the monsters' way out.

use noisebox_analysis::explain::Join;
use noisebox_editor::edit::{self, Edit};
use noisebox_map::{Fixed, LineId, Map, SectorId};
use noisebox_world::{RuleSet, Scenario};

use crate::support::{Furnish, rooms, with_openings};

const CAGE: SectorId = SectorId(2);

/// Rooms 0 and 1 hear each other. A wall parts them from the cage, whose way out is room 3.
fn caged() -> Map {
    let mut map = rooms(4);
    map[LineId(1)].back = None;
    map.sectors.iter_mut().for_each(|sector| sector.tag = 0);
    map
}

fn offer(map: &Map) -> Join {
    with_openings(map, |openings| openings.join(SectorId(0), CAGE))
}

#[test]
fn the_shots_own_sector_is_offered_if_it_is_like_the_cage() {
    let join = offer(&caged());
    assert_eq!(join.sectors, Some([SectorId(0), CAGE]));
    assert!(join.message.contains("exactly like sector 2"), "{}", join.message);
}

#[test]
fn a_sector_with_another_height_type_or_tag_is_passed_over() {
    let changes: [fn(&mut Map); 4] = [
        |map| map.sectors[0].floor = Fixed::units(-64),
        |map| map.sectors[0].ceiling = Fixed::units(256),
        |map| map.sectors[0].special = 9,
        |map| map.sectors[0].tag = 5,
    ];
    for change in changes {
        let mut map = caged();
        change(&mut map);
        assert_eq!(offer(&map).sectors, Some([SectorId(1), CAGE]));
    }
}

#[test]
fn what_would_change_is_named() {
    let mut map = caged();
    (map[CAGE].light, map[CAGE].floor_flat) = (96, "GATE1".into());
    let message = offer(&map).message;
    assert!(message.ends_with("Sector 2 takes sector 0's light (96 becomes 160) and flats."), "{message}");
}

#[test]
fn nothing_is_offered_if_every_join_could_trap_the_monsters() {
    let mut tagged = caged();
    tagged[CAGE].tag = 7;
    assert_eq!(offer(&tagged).sectors, None);

    let mut lift = caged();
    lift.sectors.iter_mut().for_each(|sector| sector.tag = 7);
    lift.special(0, 88, 7);
    let join = offer(&lift);
    assert!(join.sectors.is_none() && join.message.contains("moves"), "{join:?}");
}

#[test]
fn a_cage_with_no_neighbour_needs_only_its_headroom() {
    let mut map = caged();
    map[LineId(2)].back = None;
    (map[CAGE].floor, map[CAGE].ceiling) = (Fixed::units(500), Fixed::units(600));
    assert_eq!(offer(&map).sectors, Some([SectorId(0), CAGE]));
    map[CAGE].ceiling = Fixed::units(700);
    assert_eq!(offer(&map).sectors, None);
}

#[test]
fn joining_by_hand_says_what_changed() {
    let scenario = Scenario::new(rooms(3), RuleSet::Doom19);
    let (_, outcome) = edit::apply(&scenario, vec![Edit::Join(vec![SectorId(0), CAGE])]).unwrap();
    assert_eq!(outcome.notices, ["Sector 2 takes sector 0's tag (2 becomes 0)."]);
}
