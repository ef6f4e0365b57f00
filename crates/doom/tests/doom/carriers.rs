//! Guards what is built on carriers: loops, chains of causes, recipes and the figures shown for them.

use noisebox_doom::Fault;
use noisebox_map::{Fixed, Line, LineId, Map, Point, SectorId, VertexId};
use noisebox_rules::RuleSet::{Boom, Heretic, Hexen, Strife};
use noisebox_rules::{CarrierRecipe, CarrierStyle};
use serde_json::json;

use crate::scene::{Furnish, Scene, rooms};

/// Adds a control line, pointing east, outside the rooms.
fn control(map: &mut Map, special: i32, tag: i32, length: i32) {
    let from = VertexId::new(map.vertices.len());
    map.vertices.extend([Point::units(0, 500), Point::units(length, 500)]);
    map.lines.push(Line { from, to: VertexId(from.0 + 1), special, tag, ..Line::default() });
}

#[test]
fn line_to_line_teleports_make_a_belt_into_a_loop() {
    let mut map = rooms(4);
    map.sectors.iter_mut().for_each(|sector| sector.tag = 1);
    control(&mut map, 252, 1, 128);
    map.special(2, 263, 9);
    map[LineId(0)].tag = 9;
    let barrel = map.put("barrel", 300, 0);
    map[barrel].at.y = Fixed::units(40);
    let mut scene = Scene::new(&map, Boom, json!({}));
    assert_eq!(scene.run(1300).events("teleported").len(), 10);
    assert_eq!(scene.chain("teleported"), ["teleported", "line-fired", "carried"]);
    assert_eq!(scene.events("carried").len(), 1);
    assert!((scene.thing(barrel).at.y.to_f64() - 40.0).abs() < 2.0);
}

#[test]
fn the_speed_said_to_be_reached_is_the_speed_reached() {
    let boom = |special, length| {
        let mut map = rooms(12);
        map.sectors.iter_mut().for_each(|sector| (sector.special, sector.tag) = (512, 1));
        control(&mut map, special, 1, length);
        (map, Boom)
    };
    let typed = |rules, special, tag| {
        let mut map = rooms(12);
        map.sectors.iter_mut().for_each(|sector| (sector.special, sector.tag) = (special, tag));
        (map, rules)
    };
    let all = [
        boom(253, 21),
        boom(252, 100),
        boom(224, 64),
        boom(225, 64),
        typed(Heretic, 24, 0),
        typed(Hexen, 206, 0),
        typed(Strife, 18, 101),
        typed(Strife, 18, 109),
    ];
    for (mut map, rules) in all {
        let player = map.put("player", 100, 0);
        let mut scene = Scene::new(&map, rules, json!({}));
        // Between lines, where one sector alone pushes.
        scene.run(100);
        let speeds =
            (0..20).map(|_| (-scene.thing(player).at.x + scene.run(1).thing(player).at.x).to_f64() * 35.0);
        let slowest = speeds.fold(f64::MAX, f64::min);
        let said = scene.level.forces()[0].reached;
        assert!(slowest > said * 0.99 && slowest < said * 1.15, "{}: {slowest} against {said}", rules.name());
    }
}

#[test]
fn a_carrier_that_cannot_work_says_why() {
    let mut map = rooms(3);
    map[SectorId(2)].special = 512;
    for (special, tag) in [(224, 1), (226, 2), (225, 2), (252, 7)] {
        control(&mut map, special, tag, 64);
    }
    let faults: Vec<_> =
        Scene::new(&map, Boom, json!({})).level.forces().iter().map(|force| force.fault).collect();
    assert_eq!(
        faults,
        [Some(Fault::NoPushFlag), Some(Fault::NoSourceThing), None, Some(Fault::NoTaggedSector)]
    );
}

#[test]
fn a_dragged_arrow_gives_each_games_nearest_carrier() {
    let arrow = Point::units(-107, -107);
    let typed = |special, tag| Some(CarrierRecipe::SectorType { special, tag });
    assert_eq!(Hexen.rules().carrier_for(CarrierStyle::Belt, arrow), typed(223, None));
    assert_eq!(Strife.rules().carrier_for(CarrierStyle::Current, arrow), typed(18, Some(158)));
    assert_eq!(Heretic.rules().carrier_for(CarrierStyle::Wind, Point::units(5, 250)), typed(45, None));
    assert_eq!(Heretic.rules().carrier_for(CarrierStyle::PointPull, arrow), None);
    assert_eq!(Boom.rules().control_line(224).special, 224);
    let wind = CarrierRecipe::ControlLine {
        line: Boom.rules().control_line(224),
        vector: arrow,
        sector_flag: 512,
        source: None,
    };
    assert_eq!(Boom.rules().carrier_for(CarrierStyle::Wind, arrow), Some(wind));
}

#[test]
fn a_plain_line_to_line_teleport_turns_a_thing_around_and_mirrors_its_place() {
    let mut map = rooms(4);
    map.special(0, 244, 9);
    map[LineId(2)].tag = 9;
    let player = map.put("player", 240, 0);
    map[player].at.y = Fixed::units(40);
    let mut scene = Scene::new(&map, Boom, json!({}));
    let player = scene.act(json!({"steer": {"forward": 1}})).run(20).thing(player);
    assert_eq!((player.sector, player.angle.degrees().round()), (SectorId(2), 180.0));
    assert!((player.at.y.to_f64() + 40.0).abs() < 1.0 && player.momentum.x < Fixed::ZERO);
}
