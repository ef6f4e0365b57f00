//! What ZDoom's specials and flags do beyond the player's path, which `dsda_doom.rs` compares with a port's.

use noisebox_doom::{Activity, flood};
use noisebox_map::LineFlag::*;
use noisebox_map::{
    EnumSet, ExtraValue, Fixed, LineFlag, LineId, Map, Sector, SectorId, Space, ThingId, ThingKind,
};
use noisebox_rules::RuleSet::{Boom, Doom19, Heretic, Hexen, Zdoom};
use noisebox_rules::{Omission, Refusal, omissions};
use serde_json::{Value, from_value, json};

use crate::scene::{Furnish, Scene, rooms};

fn in_format(mut map: Map, format: &str, namespace: &str) -> Map {
    map.extra = from_value(json!({"map_format": format, "namespace": namespace})).unwrap();
    map
}

fn udmf(count: u32) -> Map {
    in_format(rooms(count), "udmf", "zdoom")
}

fn fired(scene: &Scene) -> usize {
    scene.events("line-fired").len()
}

#[test]
fn a_zdoom_map_brings_its_specials_to_every_game_and_a_drawn_one_does_not() {
    let raised = |mut map: Map, rules| {
        map.action(0, 23, &[2, 64, 24], PlayerCross);
        map.put("player", 240, 0);
        Scene::new(&map, rules, json!({})).walk(20).planes(2)[0]
    };
    for rules in [Zdoom, Boom, Heretic, Hexen] {
        assert_eq!(raised(udmf(3), rules), 24, "{rules:?}");
        assert_eq!(raised(in_format(rooms(3), "hexen", ""), rules), 24, "{rules:?}");
    }
    assert_eq!([Zdoom, Hexen, Boom, Heretic].map(|rules| raised(rooms(3), rules)), [24, 24, 0, 0]);
}

#[test]
fn a_line_answers_each_of_its_activations_and_no_other() {
    type Try = fn(&mut Scene);
    let tries: [(LineFlag, Try); 4] = [
        (PlayerCross, |scene| _ = scene.walk(20)),
        (PlayerUse, |scene| _ = scene.press_use()),
        (Impact, |scene| _ = scene.act(json!({"fire": {}})).run(30)),
        (ProjectileCross, |scene| {
            _ = scene.act(json!({"launch": {"missile": "imp-ball", "from": [520, 0], "angle": 180}})).run(30)
        }),
    ];
    for ways in [PlayerCross | PlayerUse, Impact | ProjectileCross, PlayerUse | Impact, EnumSet::empty()] {
        for (way, attempt) in &tries {
            let mut map = udmf(3);
            map.action(0, 23, &[2, 8, 8], ways);
            map.put("player", 220, 0);
            let mut scene = Scene::new(&map, Zdoom, json!({}));
            attempt(&mut scene);
            assert_eq!(fired(&scene), usize::from(ways.contains(*way)), "{way:?} on {ways:?}");
        }
    }
}

/// An imp in room 0 goes for the player in room 2.
fn chase(mut map: Map) -> Scene {
    map.put("player", 700, 180);
    map.put("imp", 200, 0);
    let mut scene = Scene::new(&map, Zdoom, json!({"chase": true}));
    scene.act(json!({"hit": 1})).run(200);
    scene
}

#[test]
fn monsters_need_a_flag_to_work_a_players_line_unless_activation_is_lax() {
    let opens = |format, namespace, speed, flags: EnumSet<LineFlag>| {
        let mut map = in_format(rooms(3), format, namespace);
        map.shut(1);
        map.action(0, 12, &[0, speed, 150], flags);
        fired(&chase(map)) > 0
    };
    assert!(!opens("udmf", "zdoom", 16, PlayerUse.into()));
    for flags in [PlayerUse | MonsterActivate, MonsterUse.into(), MonsterPush.into()] {
        assert!(opens("udmf", "zdoom", 64, flags), "{flags:?}");
    }
    assert!(opens("udmf", "dsda", 16, PlayerUse.into()) && opens("hexen", "", 16, PlayerUse.into()));
    assert!(!opens("hexen", "", 64, PlayerUse.into()) && !opens("hexen", "", 16, PlayerUse | Secret));
}

#[test]
fn a_side_flag_or_a_lock_refuses_the_player() {
    let refusals = |x, angle, flags: EnumSet<LineFlag>, lock: i64| {
        let mut map = udmf(3);
        map.action(0, 23, &[2, 8, 8], flags);
        map.lines[0].extra.0.push(("locknumber".into(), ExtraValue::Int(lock)));
        map.put("player", x, angle);
        map.put("red-keycard", x, 0);
        let mut scene = Scene::new(&map, Zdoom, json!({"inventory": true}));
        scene.walk(3).press_use().walk(20);
        (fired(&scene), scene.refusals())
    };
    assert_eq!(refusals(290, 180, PlayerUse.into(), 0), (0, vec![Refusal::WrongSide]));
    assert_eq!(refusals(290, 180, PlayerUse | PlayerUseBack, 0), (1, vec![]));
    assert_eq!(refusals(290, 180, PlayerCross | FirstSideOnly, 0), (0, vec![Refusal::WrongSide]));
    assert_eq!([1, 129, 100].map(|lock| refusals(220, 0, PlayerUse.into(), lock).0), [1; 3]);
    assert_eq!([2, 4, 229].map(|lock| refusals(220, 0, PlayerUse.into(), lock).0), [0; 3]);
}

#[test]
fn each_block_flag_stops_what_it_names_and_none_stops_sound() {
    // Whether the imp sees, is shot, is hit by a fireball, or hears; whether the far line is used; who gets across.
    let passes = |flag: LineFlag, rules| {
        let mut map = udmf(3);
        map.extra.0.retain(|_| rules == Zdoom);
        map.lines[0].flags |= flag;
        map.put("player", 230, 0);
        let imp = map.put("imp", 400, 180);
        let start = Scene::new(&map, rules, json!({}));
        let hit = |action: Value| !start.clone().act(action).run(30).events("hit").is_empty();
        [
            start.level.is_in_sight_of_player(imp),
            hit(json!({"fire": {}})),
            hit(json!({"launch": {"missile": "plasma", "from": [240, 40], "angle": -14}})),
            start.clone().walk(20).thing(ThingId(0)).at.x > Fixed::units(256),
            start.clone().act(json!({"fire": {}})).run(30).thing(imp).activity == Activity::Awake,
        ]
    };
    for (stopped, flag) in [BlockSight, BlockHitscan, BlockProjectiles, BlockPlayers].into_iter().enumerate()
    {
        assert_eq!(passes(flag, Zdoom), std::array::from_fn(|test| test != stopped), "{flag:?}");
        assert_eq!(passes(flag, Doom19), [true; 5], "{flag:?}");
    }
    assert_eq!(passes(BlockEverything, Zdoom), [false, false, false, false, true]);
}

#[test]
fn floaters_and_land_monsters_each_have_a_flag() {
    let crosses = |kind, flag: LineFlag| {
        let mut map = udmf(3);
        map.lines[0].flags |= flag;
        map.put("player", 700, 180);
        let monster = map.put(kind, 200, 0);
        let mut scene = Scene::new(&map, Zdoom, json!({"chase": true}));
        scene.run(200).thing(monster).at.x > Fixed::units(256)
    };
    assert_eq!(
        [BlockFloaters, BlockLandMonsters, BlockMonsters].map(|flag| crosses("imp", flag)),
        [true, false, false]
    );
    assert_eq!(
        [BlockFloaters, BlockLandMonsters, BlockMonsters].map(|flag| crosses("cacodemon", flag)),
        [false, true, false]
    );
}

#[test]
fn the_use_key_passes_a_line_that_it_does_not_work_unless_that_blocks_it() {
    for (flags, count) in [
        (PlayerCross.into(), 1),
        (PlayerCross | BlockUse, 0),
        (PlayerUse.into(), 0),
        (PlayerUse | PassUse, 1),
    ] {
        let mut map = udmf(3);
        [2, 3].into_iter().for_each(|vertex| map.vertices[vertex].x = Fixed::units(490));
        map.action(0, 23, &[9, 8, 8], flags);
        map.action(1, 23, &[2, 8, 8], PlayerUse);
        map.put("player", 470, 0);
        assert_eq!(fired(Scene::new(&map, Zdoom, json!({})).press_use()), count, "{flags:?}");
    }
}

#[test]
fn a_noise_alert_floods_from_its_emitter_and_line_set_blocking_changes_the_flood() {
    let heard = |blocking: &[i32]| {
        let mut map = udmf(6);
        map.shut(2);
        map.action(0, 55, blocking, PlayerUse);
        map.action(1, 173, &[0, 7], PlayerPush);
        (map.lines[3].flags, map.lines[4].tag) = (BlockSound.into(), 9);
        map.put("player", 220, 0);
        let spot = map.put("mapspot", 900, 0);
        map[spot].tag = 7;
        let mut scene = Scene::new(&map, Zdoom, json!({}));
        assert_eq!(scene.press_use().walk(60).chain("alert"), ["alert", "line-fired"]);
        Vec::from_iter(
            map.sector_ids().filter(|&sector| scene.level.heard(sector).is_some()).map(|sector| sector.0),
        )
    };
    assert_eq!((heard(&[9, 0, 1024]), heard(&[9, 1024])), (vec![3, 4, 5], vec![3, 4]));
}

#[test]
fn a_sectors_own_scroller_carries_only_those_that_its_mode_names() {
    for (mode, moved) in
        [(1, [false; 3]), (2, [true, false, false]), (4, [false, true, false]), (9, [false, false, true])]
    {
        for (rules, kinds) in [(Zdoom, ["barrel", "player", "imp"]), (Heretic, ["pod", "player", "mummy"])] {
            let mut map = udmf(1);
            map.sectors[0].extra = from_value(json!({"yscrollfloor": 2.0, "scrollfloormode": mode})).unwrap();
            let things = [0, 1, 2].map(|place| map.put(kinds[place], 40 + 80 * place as i32, 90));
            let mut scene = Scene::new(&map, rules, json!({}));
            scene.run(20);
            assert_eq!(
                things.map(|thing| scene.thing(thing).at.y > Fixed::units(8)),
                moved,
                "{rules:?} {mode}"
            );
            assert_eq!(scene.level.forces()[0].nominal, 70.0);
        }
    }
}

#[test]
fn a_line_finds_a_sector_by_any_of_its_ids() {
    let mut map = udmf(3);
    map.sectors[2].extra = from_value(json!({"moreids": "8 9"})).unwrap();
    map.action(0, 23, &[9, 64, 24], PlayerCross);
    map.put("player", 240, 0);
    assert_eq!(Scene::new(&map, Zdoom, json!({})).walk(20).planes(2)[0], 24);
}

#[test]
fn zdooms_sector_types_are_not_read_as_booms() {
    let ceiling_later = |special| {
        let mut map = udmf(2);
        map.sectors[1].special = special;
        Scene::new(&map, Boom, json!({})).run(1200).planes(1)[1]
    };
    assert_eq!(
        [42, 46, 202, 206, 234, 238, 74, 74 | 1024].map(ceiling_later),
        [128, 128, 128, 128, 128, 128, 0, 0]
    );
    let words = |special| Zdoom.rules().describe_sector(&Sector { special, ..Sector::default() }).unwrap();
    assert_eq!(words(512), "Hurts by 10 (type 512)");
    assert_eq!(words(4096), "Lets wind, currents and point forces work (type 4096)");
    let health_later = |special| {
        let mut map = udmf(1);
        map.sectors[0].special = special;
        map.put("player", 100, 0);
        Scene::new(&map, Zdoom, json!({"damage": true})).run(64).level.inventory().health
    };
    assert_eq!(
        [71, 69 | 1024, 80, 256, 82, 83, 85, 196, 7].map(health_later),
        [90, 80, 60, 90, 80, 68, 92, 100, 100]
    );
}

#[test]
fn a_crusher_hurts_by_its_argument_and_is_held_back_in_mode_2() {
    let after = |mode| {
        let mut map = udmf(2);
        map.action(0, 43, &[1, 32, 3, mode], PlayerUse);
        map.put("player", 220, 0);
        let baron = map.put("baron", 400, 0);
        let mut scene = Scene::new(&map, Zdoom, json!({"damage": true}));
        scene.press_use().run(26);
        (scene.planes(1)[1], (1000 - scene.thing(baron).health) % 3, scene.thing(baron).health < 1000)
    };
    assert_eq!([1, 2, 3].map(after), [(16, 0, true), (64, 0, true), (58, 0, true)]);
}

#[test]
fn sound_passes_a_linked_portal_and_not_one_that_is_only_seen_or_is_shut_to_it() {
    let reached = |furnish: &dyn Fn(&mut Map)| {
        let mut map = udmf(3);
        map.shut(1);
        furnish(&mut map);
        let heights = Vec::from_iter(map.sectors.iter().map(Sector::heights));
        flood(&map, &Space::new(&map), &heights, SectorId(0)).marks[2]
    };
    // Lines 2 and 3 are the end walls.
    let line_portal = |kind| {
        move |map: &mut Map| {
            map.action(2, 156, &[9, 0, kind], PlayerCross);
            map.lines[3].tag = 9;
        }
    };
    assert_eq!([0, 1, 3].map(|kind| reached(&line_portal(kind))), [0, 0, 1]);
    let ceiling_portal = |kind, extra: Value| {
        move |map: &mut Map| {
            (map.sectors[0].tag, map.sectors[0].extra) = (9, from_value(extra.clone()).unwrap());
            map.action(4, 57, &[9, kind, 1, 0], PlayerCross);
            map.action(8, 57, &[9, kind, 1, 1], PlayerCross);
        }
    };
    assert_eq!([6, 0].map(|kind| reached(&ceiling_portal(kind, json!({})))), [1, 0]);
    assert_eq!(reached(&ceiling_portal(6, json!({"portal_ceil_blocksound": true}))), 0);
}

#[test]
fn what_is_not_simulated_is_listed_with_its_place() {
    let mut map = udmf(3);
    map.action(0, 80, &[1], PlayerCross);
    map.action(1, 160, &[2], PlayerCross);
    map.action(2, 100, &[8], PlayerCross);
    for number in [9301, 20_000, 9800, 3001] {
        let thing = map.put("", 100, 0);
        map[thing].kind = ThingKind::Number(number);
    }
    let found = omissions(&map, Zdoom.info_for(&map));
    assert_eq!(found.lines, [(LineId(0), Omission::Script), (LineId(1), Omission::Floor3d)]);
    assert_eq!(found.sectors, [(SectorId(2), Omission::Floor3d)]);
    assert_eq!(found.things, [(ThingId(0), Omission::Polyobject), (ThingId(1), Omission::UnknownThing)]);
}
