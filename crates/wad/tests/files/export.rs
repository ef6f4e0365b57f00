//! Guards that drawn maps are written whole, that losses are named, and that patches change nothing else.

use std::sync::Arc;

use noisebox_map::{Activation, Fixed, LineFlag, Map, Point, Sector, Thing, ThingFlag};
use noisebox_wad::{File, Game, export};

use crate::support::{Lumps, assert_says, first_map, line, longs, rooms, sector_by_nodes, thing, wall_off};

#[test]
fn a_drawn_map_gets_textures_only_where_they_can_be_seen() {
    let mut map = rooms(2);
    map.sectors[1].floor = Fixed::units(16);
    let map = Lumps::of(&map, Game::Heretic).read(Game::Heretic).map;
    assert_eq!((map.name.as_str(), map.sectors[0].floor_flat.as_str()), ("E1M1", "FLOOR03"));
    let [wall, step] = [0, 3].map(|line| &map.lines[line]);
    let looks = [&wall.front_side, &step.front_side, &step.back_side]
        .map(|side| [&side.upper, &side.middle, &side.lower]);
    assert_eq!(looks, [["", "GRSTNPB", ""], ["", "", ""], ["", "", "GRSTNPB"]]);
}

#[test]
fn a_wall_that_was_imported_bare_stays_bare_beside_one_drawn_later() {
    let mut map = Lumps::of(&rooms(2), Game::Doom).with("SIDEDEFS", 20, b'-'.into()).read(Game::Doom).map;
    wall_off(&mut map, 3);
    let again = Lumps::of(&map, Game::Doom).read(Game::Doom).map;
    assert_eq!([0, 3, 7].map(|line| &again.lines[line].front_side.middle), ["", "STARTAN3", "STARTAN3"]);
}

#[test]
fn a_wall_may_be_two_lines_back_to_back() {
    let mut map = rooms(3);
    wall_off(&mut map, 3);
    // And one that stands free, in the last room.
    map.vertices.extend([Point::units(300, 32), Point::units(340, 96)]);
    map.lines.extend([line(8, 9, 2, None), line(9, 8, 2, None)]);
    let imported = Lumps::of(&map, Game::Doom).read(Game::Doom);
    assert_eq!(imported.problems, []);
    for x in (1..384).step_by(2) {
        assert_eq!(sector_by_nodes(&imported.map, Point::units(x, 60)).0, x as u32 / 128);
    }
}

#[test]
fn hexen_gets_its_own_format() {
    let mut map = rooms(2);
    let trigger = &mut map.lines[3];
    (trigger.special, trigger.args, trigger.activation) =
        (70, [5, 0, 0, 0, 255], Some(Activation::MonsterCross));
    map.things.push(Thing {
        tag: 5,
        z: Fixed::units(8),
        flags: ThingFlag::NotMage.into(),
        ..thing(14, 200, 64)
    });
    let again = Lumps::of(&map, Game::Hexen).read(Game::Hexen).map;
    assert_eq!((&again.lines[3], &again.things), (&map.lines[3], &map.things));
}

#[test]
fn every_loss_has_a_note() {
    let mut map = rooms(2);
    map.things = vec![Thing { kind: "emitter".into(), ..Thing::default() }, thing(2035, 8, 8)];
    map.things[1].emits = Some(Default::default());
    map.vertices[0].x = Fixed(-0xc000);
    map.lines[1].flags = LineFlag::Ladder | LineFlag::PassUse;
    (map.lines[3].special, map.lines[3].activation) = (12, Some(Activation::Use));
    map.sectors[1] = Sector {
        water: Fixed::ONE,
        surface: "metal".into(),
        wall_material: "wood".into(),
        ..Sector::default()
    };
    let exported = export(&map, Game::Doom, None).unwrap();
    for note in [
        "emitters and runners, are left out (thing 0).",
        "timed sounds, shots, ears and routes (thing 1).",
        "rounded (lines 0, 2).",
        "Ladders are left out (line 1).",
        "format lacks are left out (line 1).",
        "another game's numbering are left out (line 3).",
        "Water is left out (sector 1).",
        "surfaces are left out (sector 1).",
        "Materials are left out (sector 1).",
        "no player 1 start",
    ] {
        assert_says(&exported.notes, note);
    }
    let again = first_map(exported.bytes, Game::Doom).map;
    assert_eq!(
        (again.things, again.vertices[0], again.lines[3].special),
        (vec![thing(2035, 8, 8)], Point::units(-1, 0), 0)
    );
}

#[test]
fn a_value_that_does_not_fit_is_refused() {
    let refusal = |map: &Map| [export(map, Game::Doom, None).unwrap_err().to_string()];
    let mut map = rooms(2);
    map.sectors[1].tag = 70_000;
    assert_says(&refusal(&map), "sector 1's tag, 70000, does not fit in 16 bits");
    assert_says(&refusal(&Map::default()), "it has no lines");
}

/// Two rooms between other lumps, with rubbish after a texture's name and an unknown flag on line 3.
fn quirky() -> Lumps {
    let mut lumps = Lumps::of(&rooms(2), Game::Doom).with("SIDEDEFS", 8, 0x5858).with("LINEDEFS", 46, 0x8004);
    lumps.0.insert(0, ("BEFORE".to_owned(), b"one".to_vec()));
    lumps.and("AFTER", b"two")
}

fn edited(original: Vec<u8>, edit: impl Fn(&mut Map)) -> Vec<u8> {
    let file = File::open(original).unwrap();
    let mut map = file.map("MAP01", Game::Doom).unwrap().map;
    edit(&mut map);
    export(&map, Game::Doom, Some(&file)).unwrap().bytes
}

#[test]
fn a_changed_field_is_the_only_change_to_the_file() {
    let patched = edited(quirky().wad(), |map| {
        map.lines[3].flags |= LineFlag::BlockSound;
        map.things[0].flags |= ThingFlag::Ambush;
        map.sectors[1].ceiling = Fixed::units(72);
        Arc::make_mut(&mut map.lines[0].front_side).offset[0] = 5;
    });
    let expected = quirky().with("LINEDEFS", 46, 0x8044).with("THINGS", 8, 15).with("SECTORS", 28, 72);
    assert_eq!(patched, expected.with("SIDEDEFS", 0, 5).wad());
}

#[test]
fn a_mended_line_stays_broken_in_the_file() {
    let broken = quirky().with("LINEDEFS", 52, 0xffff);
    let patched = edited(broken.wad(), |map| map.lines[3].flags |= LineFlag::BlockSound);
    assert_eq!(patched, broken.with("LINEDEFS", 46, 0x8044).wad());
}

#[test]
fn a_new_thing_changes_only_the_things() {
    let mut expected = quirky();
    expected.lump("THINGS").extend([8, 0, 9, 0, 0, 0, 14, 0, 7, 0]);
    assert_eq!(edited(quirky().wad(), |map| map.things.push(thing(14, 8, 9))), expected.wad());
}

#[test]
fn a_lump_that_shares_its_bytes_is_patched_alone() {
    let mut lumps = quirky();
    let lines = lumps.lump("LINEDEFS").clone();
    let mut wad = lumps.wad();
    let (after, linedefs) = (wad.len() - 16, 12 + 3 + 10);
    wad[after..after + 8].copy_from_slice(&longs(&[linedefs, lines.len()]));
    *lumps.lump("AFTER") = lines;
    let patched = edited(wad, |map| map.lines[3].flags |= LineFlag::BlockSound);
    assert_eq!(Lumps::parse(&patched), lumps.with("LINEDEFS", 46, 0x8044));
}

#[test]
fn new_geometry_gets_new_nodes_and_keeps_the_other_lumps() {
    let mut lumps = Lumps::parse(&edited(quirky().wad(), |map| {
        map.built = None;
        map.vertices[2..4].iter_mut().for_each(|vertex| vertex.x = Fixed::units(200));
    }));
    assert_eq!(lumps.names(), quirky().names());
    assert_eq!(lumps.lump("AFTER"), b"two");
    assert_eq!(sector_by_nodes(&lumps.read(Game::Doom).map, Point::units(190, 64)).0, 0);
}
