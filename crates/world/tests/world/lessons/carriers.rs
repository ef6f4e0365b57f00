//! The lessons on belts, wind and currents.

use noisebox_editor::edit::{Arrow, Edit};
use noisebox_map::Fixed;

use super::lesson::{assert_near, lesson, point};

#[test]
fn the_three_belts_follow_time_height_and_the_change_in_height() {
    let lesson = lesson("belts");
    assert_eq!(lesson.play_to(1.4).movers(), [0]);
    // The door stands open from 2 s to 4.5 s.
    assert_near(lesson.speed(0, 3.6, 4.4), 70.0, 1.0);
    assert!(lesson.play_to(4.4).moved(1)[0] > 120.0 && lesson.speed(1, 4.0, 4.4) == 0.0);
    assert_near(lesson.speed(2, 3.6, 4.4), 140.0, 2.0);
    assert_near(lesson.play().moved(1)[0], 0.0, 1.0);
    assert_eq!(lesson.speed(2, 6.8, 7.0), 0.0);

    let left_open = lesson.with(Edit::RemoveCue(1));
    assert_near(left_open.speed(2, 5.0, 5.4), 140.0, 2.0);
}

#[test]
fn a_belt_carries_a_cacodemon_only_under_water() {
    let lesson = lesson("deep-water");
    let played = lesson.play();
    assert_eq!(played.movers(), [0, 2, 3]);
    assert_eq!(lesson.with_sector([9, 9], |control| control.floor = Fixed::ZERO).play().movers(), [0, 2]);
}

#[test]
fn wind_and_current_differ_in_the_air_on_the_ground_and_under_water() {
    let lesson = lesson("wind-and-current");
    let played = lesson.play();
    assert_eq!(played.movers(), [0, 1, 4, 5]);
    let east = |thing| played.moved(thing)[0];
    assert!(east(0) > 4.0 * east(4));
    assert_near(east(1), east(4) / 2.0, 0.5);
    assert_eq!(east(4), east(5));

    let wading = lesson.with_sector([9, 9], |control| control.floor = Fixed::units(24)).play();
    assert_eq!(wading.moved(2), wading.moved(1));
}

#[test]
fn a_point_pusher_moves_players_in_boom_and_everything_harder_in_mbf() {
    let (boom, mbf) = (lesson("point-pushers"), lesson("point-pushers").compared());
    assert_eq!((boom.play().movers(), mbf.play().movers()), (vec![0], vec![0, 1, 2]));
    assert!(mbf.speed(0, 0.0, 0.2) > 4.0 * boom.speed(0, 0.0, 0.2));
    assert_near(boom.play().moved(0)[1], -96.0, 4.0);

    let walled = boom.with(Edit::Wall(vec![point([-48, -48]), point([48, -48])]));
    assert_eq!((walled.play().movers(), walled.compared().play().movers()), (vec![], vec![1, 2]));
}

#[test]
fn a_doll_on_a_belt_opens_a_door_every_two_seconds() {
    let lesson = lesson("voodoo-doll");
    let played = lesson.play();
    assert_eq!((played.who("line-fired"), played.movers()), (vec![0], vec![0]));
    let doors = played.times("mover-started");
    assert_eq!(doors.len(), 3);
    doors.windows(2).for_each(|pair| assert_near(pair[1] - pair[0], 2.0, 0.03));

    let arrow = Arrow { style: "belt".into(), at: point([32, 224]), vector: point([256, 0]) };
    assert!(lesson.with(Edit::Carrier(arrow)).play().times("mover-started")[2] < doors[1]);
}

#[test]
fn heretics_scrollers_move_the_player_alone_at_the_labelled_speeds() {
    let lesson = lesson("heretic-scrollers");
    assert_eq!(lesson.play().movers(), [0]);
    for label in &lesson.0.labels {
        // The lane's type, on a floor that is long enough to reach its speed.
        let lane = lesson.0.map[lesson.sector_at(label.at.to_f64().map(|along| along as i32))].special;
        let field = [[-2000, -2000], [-2000, 2000], [2000, 2000], [2000, -2000]].map(point);
        let open = lesson.with(Edit::Room(field.into())).with(Edit::Sector(field.into()));
        let open = open.with_thing(1, |pod| pod.at = point([900, 900]));
        let speed = open.with_sector([64, 96], |floor| floor.special = lane).speed(0, 2.0, 3.0);
        assert_near(speed, label.text.parse().unwrap(), 1.0);
    }
    let fastest = lesson.with_sector([9, 9], |lane| lane.special = 24);
    assert_near(fastest.speed(0, 0.0, 1.0) / lesson.speed(0, 0.0, 1.0), 3.5, 0.01);
}

#[test]
fn wind_bends_the_green_axe_and_leaves_the_red_one_and_the_pod() {
    let lesson = lesson("heretic-axes");
    let heights = |played: super::lesson::Played| -> Vec<f64> {
        assert!(played.movers().is_empty());
        played.all("impact").iter().map(|impact| impact.subject.at.unwrap().to_f64()[1]).collect()
    };
    let landed = heights(lesson.play_to(2.2));
    assert!(landed[0] > 350.0, "{landed:?}");
    assert_near(landed[1], 64.0, 1.0);
    let southward = lesson.with_sector([300, 9], |wind| wind.special = 46);
    assert!(heights(southward.play_to(2.2))[0] < 30.0);
}

#[test]
fn hexens_diagonals_pass_the_player_round_and_leave_the_ettin() {
    let lesson = lesson("hexen-diagonals");
    assert_eq!(lesson.play().movers(), [0]);
    let mut quarters: Vec<_> = (0..24)
        .map(|half| lesson.play_to(f64::from(half) / 2.0).world.level().player().unwrap().sector)
        .map(|sector| lesson.0.map[sector].special)
        .collect();
    quarters.dedup();
    assert_eq!(quarters[..5], [217, 214, 223, 220, 217]);
    let strongest = lesson.with_sector([9, -9], |quarter| quarter.special = 218);
    assert_near(strongest.speed(0, 0.0, 0.4) / lesson.speed(0, 0.0, 0.4), 2.5, 0.01);
}

#[test]
fn hexens_wind_takes_a_pig_once_it_moves() {
    let lesson = lesson("hexen-pigs");
    let standing = lesson.play_to(1.9);
    assert!(standing.who("morphed") == [0] && standing.movers().is_empty());
    assert!(lesson.play().moved(0)[0] > 400.0 && lesson.play().movers() == [0]);
    assert!(lesson.with(Edit::RemoveCue(1)).play().movers().is_empty());
}

#[test]
fn tag_157_flows_south_west_at_three_rates() {
    let lesson = lesson("strife-current");
    let played = lesson.play_to(2.0);
    assert_eq!(played.movers(), [0, 1, 2]);
    let [east, north] = played.moved(0);
    assert!(east < 0.0 && (east - north).abs() < 1.0);
    let [player, target, zombie] = [0, 1, 2].map(|thing| lesson.speed(thing, 1.4, 3.4));
    assert_near(player / target, 2.0, 0.05);
    assert_near(player / zombie, 5.0, 0.1);

    let [east, north] = lesson.with_sector([9, 9], |floor| floor.tag = 147).play_to(2.0).moved(0);
    assert!(east < -200.0 && north.abs() < 1.0);
}

#[test]
fn a_scrolling_flat_carries_nothing_and_a_still_one_may() {
    let lesson = lesson("scrolling-flats");
    assert_eq!(lesson.play().movers(), [0, 2]);
    assert_eq!(lesson.play().moved(0), lesson.play().moved(2));
    assert_eq!(lesson.with_line([32, 224], |line| line.special = 253).play().movers(), [0, 1, 2]);
}

#[test]
fn from_the_side_wind_acts_above_the_water_and_a_current_below_the_air() {
    let lesson = lesson("air-ground-water");
    assert_eq!(lesson.play_to(0.46).movers(), [0]);
    assert_near(lesson.speed(1, 1.5, 1.9) / lesson.speed(0, 1.5, 1.9), 2.0, 0.25);
    assert!(lesson.speed(0, 5.0, 5.2) < 1.0);
    assert!(lesson.speed(1, 5.0, 5.2) > 70.0);
    let drained = lesson.with_sector([32, -72], |control| control.floor = Fixed::units(-96));
    assert!(drained.play().moved(0)[0] > lesson.play().moved(0)[0] + 16.0);
}
