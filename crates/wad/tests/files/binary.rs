//! Guards that Doom- and Hexen-format maps load as they really are, and that bad nodes are never trusted.

use noisebox_map::{Activation, ExtraValue, LineFlag, LineId, Point, SectorId, ThingFlag};
use noisebox_wad::Game;

use crate::support::{Lumps, assert_says, messages, rooms, sector_by_nodes, thing};

/// Line 3, the border between the two rooms, in LINEDEFS.
const BORDER: usize = 3 * 14;

fn two_rooms() -> Lumps {
    Lumps::of(&rooms(2), Game::Doom)
}

#[test]
fn a_sound_map_has_no_problems_and_keeps_what_was_built() {
    let imported = two_rooms().read(Game::Doom);
    assert_eq!(imported.problems, []);
    assert_eq!(sector_by_nodes(&imported.map, Point::units(200, 64)), SectorId(1));
    let built = imported.map.built.unwrap();
    assert!(built.blockmap.as_ref().unwrap().cells.iter().all(|cell| cell[0] == LineId(0)));
    assert!(built.reject.0.is_empty());
    assert_eq!(imported.map.lines[0].front_side.upper, "");
}

#[test]
fn one_line_bit_means_something_else_in_each_game() {
    let lumps = two_rooms().with("LINEDEFS", 4, 0x200);
    let line = |game| lumps.read(game).map.lines.remove(0);
    assert_eq!(line(Game::Boom).flags, LineFlag::PassUse);
    assert_eq!(line(Game::Strife).flags, LineFlag::Railing);
    assert!(line(Game::Doom).flags.is_empty());
    assert_eq!(line(Game::Doom).extra.get("flag_bits"), Some(&ExtraValue::Int(0x200)));
}

#[test]
fn thing_bits_mean_something_else_in_each_game() {
    let flags = |bits, game| two_rooms().with("THINGS", 8, bits).read(game).map.things[0].flags;
    assert_eq!(flags(0x2e, Game::Doom), ThingFlag::NotEasy | ThingFlag::Ambush);
    assert_eq!(flags(0x2f, Game::Boom), ThingFlag::Ambush | ThingFlag::NotDeathmatch);
    assert_eq!(flags(0x12f, Game::Boom), ThingFlag::Ambush);
    assert_eq!(flags(0x2f, Game::Strife), ThingFlag::Ambush | ThingFlag::StandsStill);
}

#[test]
fn only_a_hexen_line_with_a_special_has_an_activation() {
    let lumps = Lumps::of(&rooms(2), Game::Hexen).with("LINEDEFS", 4, 0x1600).with("LINEDEFS", 6, 0x070c);
    let map = lumps.with("LINEDEFS", 20, 0x400).with("THINGS", 12, 0x6d7).read(Game::Hexen).map;
    let line = &map.lines[0];
    assert_eq!((line.special, line.args[0], line.activation), (12, 7, Some(Activation::ProjectileCross)));
    assert_eq!(line.flags, LineFlag::Repeatable);
    assert_eq!(map.lines[1].activation, None);
    assert_eq!(map.things[0].flags, ThingFlag::Dormant | ThingFlag::NotFighter | ThingFlag::NotSingle);
}

#[test]
fn lumps_may_be_in_lower_case_and_out_of_order() {
    let mut lumps = two_rooms();
    lumps.0[1..].reverse();
    lumps.0.iter_mut().for_each(|(name, _)| name.make_ascii_lowercase());
    assert_eq!(lumps.file().map("Map01", Game::Doom).unwrap().map, two_rooms().read(Game::Doom).map);
}

#[test]
fn a_side_may_be_numbered_above_32767() {
    let mut lumps = two_rooms().with("LINEDEFS", 10, 40_000);
    let sides = lumps.lump("SIDEDEFS");
    sides.resize(40_000 * 30, 0);
    sides.extend_from_within(..30);
    assert_eq!(lumps.read(Game::Doom).map, two_rooms().read(Game::Doom).map);
}

#[test]
fn broken_lines_are_mended_and_keep_their_numbers() {
    for (lump, at, words) in [
        ("LINEDEFS", BORDER, "missing vertex is shrunk to a point (line 3)."),
        ("LINEDEFS", BORDER + 10, "without a front side is turned round and read as a wall (line 3)."),
        ("LINEDEFS", BORDER + 12, "missing back side is read as a wall (line 3)."),
        ("LINEDEFS", 10, "without sides is shrunk to a point (line 0)."),
        ("SIDEDEFS", 28, "missing sector is put in sector 0 (line 0)."),
    ] {
        let imported = two_rooms().with(lump, at, 999).read(Game::Doom);
        assert_says(&messages(&imported), words);
        assert_eq!(imported.map.lines[4..], two_rooms().read(Game::Doom).map.lines[4..]);
    }
}

#[test]
fn unclosed_and_self_referencing_sectors_are_named() {
    let mut map = rooms(3);
    map.lines.remove(4);
    let problems = Lumps::of(&map, Game::Doom).read(Game::Doom).problems;
    assert_eq!(problems.iter().map(|problem| &problem.sectors[..]).collect::<Vec<_>>(), [[SectorId(1)]]);

    let mut map = rooms(1);
    map.sectors.push(Default::default());
    map.vertices.extend([(64, 32), (64, 96), (96, 64)].map(|(x, y)| Point::units(x, y)));
    map.lines.extend([(4, 5), (5, 6), (6, 4)].map(|(from, to)| crate::support::line(from, to, 1, Some(1))));
    assert_says(&messages(&Lumps::of(&map, Game::Doom).read(Game::Doom)), "self-referencing sector");
}

#[test]
fn many_lines_with_one_fault_make_one_problem() {
    let mut map = rooms(9);
    map.lines.iter_mut().for_each(|line| line.two_sided = Some(false));
    let imported = Lumps::of(&map, Game::Doom).read(Game::Doom);
    assert_eq!(imported.problems.len(), 1);
    assert_eq!(imported.problems[0].lines.len(), 8);
    assert_says(&messages(&imported), "(lines 3, 6, 9, 12, 15 and 3 more).");
}

#[test]
fn nodes_that_are_missing_damaged_or_stale_are_dropped() {
    let mut bare = two_rooms();
    bare.0.retain(|(name, _)| !["NODES", "SSECTORS", "SEGS"].contains(&name.as_str()));
    for (lumps, fault) in [
        (bare, "nodes are missing"),
        (two_rooms().with("NODES", 24, 0), "nodes are damaged"),
        (two_rooms().with("SSECTORS", 0, 500), "nodes are damaged"),
        (two_rooms().with("SEGS", 6, 500), "nodes are out of date"),
        (two_rooms().with("LINEDEFS", BORDER, 4).with("LINEDEFS", BORDER + 2, 5), "nodes are out of date"),
    ] {
        let imported = lumps.read(Game::Doom);
        assert_says(&messages(&imported), fault);
        assert!(imported.map.built.is_none_or(|built| built.root().is_none()));
    }
}

#[test]
fn nodes_are_stale_when_a_vertex_has_moved_since() {
    let imported = Lumps::of(&rooms(3), Game::Doom).with("VERTEXES", 8, 160).read(Game::Doom);
    assert_says(&messages(&imported), "nodes are out of date");
}

#[test]
fn extended_and_compressed_nodes_are_read() {
    use crustywad::map::build::{NodeBuildOptions, NodeFormat, add_doom_map_with_nodes};
    let wad = crustywad::Wad::from_bytes(Lumps::of(&rooms(4), Game::Doom).wad()).unwrap();
    let map = crustywad::map::Map::assemble(&wad, &wad.map_groups()[0]).unwrap();
    for format in [NodeFormat::Xnod, NodeFormat::Znod, NodeFormat::Xgln, NodeFormat::Xgl2, NodeFormat::Zgl3] {
        let (mut builder, mut options) =
            (crustywad::WadBuilder::new(crustywad::WadKind::Pwad), NodeBuildOptions::strict());
        options.format = format;
        add_doom_map_with_nodes(&mut builder, "MAP01", &map, &Default::default(), &options).unwrap();
        let imported = Lumps::parse(&builder.build().unwrap()).read(Game::Doom);
        assert_eq!(imported.problems, [], "{format:?}");
        for room in 0..4 {
            assert_eq!(sector_by_nodes(&imported.map, Point::units(128 * room + 64, 64)).0, room as u32);
        }
    }
}

#[test]
fn deepbsp_nodes_are_read() {
    let mut lumps = two_rooms();
    let widen = |word: &[u8]| [word[0], word[1], 0, 0];
    let child = |word: &[u8]| [word[0], word[1] & 0x7f, 0, word[1] & 0x80];
    let nodes = lumps.lump("NODES");
    *nodes = [b"xNd4\0\0\0\0", &nodes[..24], &child(&nodes[24..]), &child(&nodes[26..])].concat();
    let leaves = lumps.lump("SSECTORS");
    *leaves = leaves.chunks(4).flat_map(|leaf| [&leaf[..2], &widen(&leaf[2..])].concat()).collect();
    let segs = lumps.lump("SEGS");
    *segs = segs.chunks(12).flat_map(|seg| [&widen(seg), &widen(&seg[2..]), &seg[4..]].concat()).collect();
    assert_eq!(lumps.read(Game::Doom).map, two_rooms().read(Game::Doom).map);
}

#[test]
fn a_blockmap_that_is_overflowed_damaged_or_stale_is_dropped() {
    let mut overflowed = two_rooms();
    overflowed.lump("BLOCKMAP").resize(140_000, 0xff);
    for (lumps, fault) in [
        (overflowed, "blockmap is too large"),
        (two_rooms().with("BLOCKMAP", 8, 1), "blockmap is damaged"),
        (two_rooms().with("BLOCKMAP", 0, 2000), "blockmap is out of date"),
    ] {
        let imported = lumps.read(Game::Doom);
        assert_says(&messages(&imported), fault);
        assert_eq!(imported.map.built.unwrap().blockmap, None);
    }
}

#[test]
fn a_reject_table_is_kept_unless_it_is_too_short() {
    let mut lumps = Lumps::of(&rooms(4), Game::Doom).with("REJECT", 0, 0x1008);
    assert_eq!(lumps.read(Game::Doom).map.built.unwrap().reject.0, [8, 0x10]);
    lumps.lump("REJECT").pop();
    assert_says(&messages(&lumps.read(Game::Doom)), "reject table is too short");
}

#[test]
fn a_reject_table_that_is_too_large_to_save_is_dropped() {
    let mut lumps = Lumps::of(&rooms(4), Game::Doom);
    let sector = lumps.lump("SECTORS")[..26].to_vec();
    lumps.lump("SECTORS").extend(sector.repeat(8192));
    *lumps.lump("REJECT") = vec![1; 9 << 20];
    let imported = lumps.read(Game::Doom);
    assert_says(&messages(&imported), "reject table is over the limit");
    assert!(imported.map.built.unwrap().reject.0.is_empty());
}

#[test]
fn what_is_not_simulated_is_named() {
    for (special, feature) in
        [(80, "ACS"), (1, "polyobjects"), (156, "portals"), (160, "3D floors"), (181, "slopes")]
    {
        let imported = Lumps::of(&rooms(1), Game::Hexen).with("LINEDEFS", 6, special).read(Game::Hexen);
        assert_says(&messages(&imported), &format!("uses {feature}"));
    }
    assert_says(&messages(&two_rooms().and("DEHACKED", b"").read(Game::Heretic)), "DeHackEd");
    assert_says(
        &messages(&Lumps::of(&rooms(1), Game::Hexen).with("BEHAVIOR", 8, 1).read(Game::Hexen)),
        "ACS",
    );

    // The same number is an imp in Doom.
    let mut map = rooms(1);
    map.things.push(thing(3001, 64, 64));
    assert_says(
        &messages(&Lumps::of(&map, Game::Hexen).read(Game::Hexen)),
        "polyobjects, which are not simulated (thing 1)",
    );
    assert_eq!(Lumps::of(&map, Game::Doom).read(Game::Doom).problems, []);
}
