//! Guards ZDoom's specials against a port that has them. Each map is exported in Hexen's format and played by
//! dsda-doom, which writes down the player's place and facing at every tic. Those must be the same here.
//! That format has no special above 255.

use std::fs;
use std::path::Path;
use std::process::Command;

use noisebox_map::LineFlag::{self, PlayerCross, PlayerPush, PlayerUse, Repeatable};
use noisebox_map::{ExtraValue, Fixed, Map, Point, Thing, ThingId, ThingKind};
use noisebox_rules::{GameOption, RuleSet};
use noisebox_test_inputs::{dsda_doom, iwad};
use noisebox_wad::{File, Game, export};
use serde_json::json;

use crate::scene::{Furnish, Scene, rooms};

/// For so many tics: whether the player walks, and whether it holds the use key.
type Keys = &'static [(usize, bool, bool)];
/// From 56 units before line 0 to the middle of room 1, to stand there.
const STEP_IN: Keys = &[(22, true, false), (400, false, false)];
const WALK: Keys = &[(330, true, false)];
const WAIT: Keys = &[(200, false, false)];
const USE_AND_WALK: Keys = &[(2, false, false), (1, false, true), (200, true, false)];
const USE_TWICE: Keys = &[
    (2, false, false),
    (1, false, true),
    (20, true, false),
    (1, true, true),
    (30, true, false),
    (1, true, true),
    (99, true, false),
];

/// Where DSDA-Doom 0.25.6 does otherwise than the ports document. `docs/doom.md` lists them too.
const KNOWN_DIFFERENCES: [&str; 7] = [
    // Its lift with no delay comes back at once.
    "[62, 1, 32, 0]",
    // Its generic crusher comes up later.
    "[205, 3, 32, 8, 0, 1]",
    // A second use does not shut its opening door.
    "[12, 0, 16, 150]",
    "[202, 0, 16, 0, 34]",
    // Its `Line_SetBlocking` does not stop the player with the flag for everything.
    "[55, 9, 32]",
    // Its current to the west pushes east, 40 times too hard.
    "[220, 9, 60, 128]",
    // Its point pusher named by id does nothing.
    "[227, 0, 7, 100]",
];

/// x, y, z and the angle.
type Places = Vec<[i32; 4]>;

fn thing(number: i32, x: i32, y: i32, angle: i32, tag: i32) -> Thing {
    Thing { kind: ThingKind::Number(number), at: Point::units(x, y), angle, tag, ..Thing::default() }
}

fn hall(heights: [[i32; 2]; 4]) -> Map {
    let mut map = rooms(4);
    map.extra.0.push(("map_format".into(), ExtraValue::Text("hexen".into())));
    map.things.push(thing(1, 200, 0, 0, 0));
    for (sector, heights) in map.sectors.iter_mut().zip(heights) {
        [sector.floor, sector.ceiling] = heights.map(Fixed::units);
    }
    map
}

fn cases() -> Vec<(String, Map, Keys)> {
    let mut cases = Vec::new();
    let mut add = |heights, way: LineFlag, keys, specials: &[&[i32]], furnish: &dyn Fn(&mut Map)| {
        for special in specials {
            let mut map = hall(heights);
            map.action(0, special[0], &special[1..], way | Repeatable);
            furnish(&mut map);
            cases.push((format!("{special:?} by {way:?}, case {}", cases.len()), map, keys));
        }
    };
    let (flat, plain): (_, &dyn Fn(&mut Map)) = ([[0, 256]; 4], &|_| {});
    // The player rides room 1's floor.
    let sinking: &[&[i32]] = &[
        &[20, 1, 8, 30],
        &[36, 1, 12, 5],
        &[66, 1, 0, 3],
        &[21, 1, 16],
        &[22, 1, 8],
        &[242, 1, 8, 120],
        &[241, 1, 8],
        &[37, 1, 8, 40, 1],
        &[68, 1, 8, 4, 1],
        &[62, 1, 32, 35],
        &[206, 1, 32, 35, 3],
        &[63, 1, 16, 20, 4],
        &[62, 1, 32, 0],
        &[203, 1, 32, 8, 1],
        &[203, 1, 32, 8, 2],
        &[247, 1, 8],
        &[95, 1, 8, 40],
        &[251, 1, 8, 16],
        &[200, 1, 8, 20, 0, 0],
        &[200, 1, 8, 0, 2, 0],
        &[21, 0, 16],
    ];
    add([[-8, 256], [0, 256], [-64, 256], [0, 256]], PlayerCross, STEP_IN, sinking, plain);
    let rising: &[&[i32]] = &[
        &[23, 1, 8, 30],
        &[35, 1, 12, 5],
        &[67, 1, 0, 3],
        &[24, 1, 16],
        &[25, 1, 8],
        &[37, 1, 8, 40],
        &[238, 1, 16],
        &[239, 1, 8, 24],
        &[64, 1, 16, 35],
        &[65, 1, 16, 20, 4],
        &[172, 1, 16, 20],
        &[203, 1, 32, 8, 0, 5],
        &[228, 1, 4],
        &[230, 1, 4, 3],
        &[245, 1, 8],
        &[96, 1, 8, 40],
        &[200, 1, 8, 0, 1, 8],
        &[217, 1, 4, 16],
        &[217, 1, 8, 16, 0, 100],
        &[204, 1, 4, 16, 1],
        &[28, 1, 16, 1],
        &[99, 1, 16, 1],
    ];
    add([[8, 200], [0, 256], [64, 180], [0, 256]], PlayerCross, STEP_IN, rising, plain);
    // It climbs the stairs as they build.
    add(flat, PlayerCross, WALK, &[&[217, 1, 2, 16], &[217, 1, 8, 16, 20], &[217, 2, 8, 32, 10, 120]], plain);
    // It passes room 2 once its ceiling lets it.
    let opening: &[&[i32]] = &[
        &[11, 2, 4],
        &[12, 2, 32, 10],
        &[12, 2, 4, 0],
        &[202, 2, 4, 1],
        &[202, 2, 32, 0, 2],
        &[105, 2, 16, 150, 90],
        &[41, 2, 4, 60],
        &[41, 2, 4, 50],
        &[198, 2, 4, 8],
        &[194, 2, 0, 8],
        &[47, 2, 4, 60],
        &[69, 2, 4, 8],
        &[252, 2, 4],
        &[201, 2, 4, 60, 0, 8],
        &[13, 2, 16, 150, 130],
    ];
    add([[0, 256], [0, 256], [0, 0], [0, 256]], PlayerCross, WALK, opening, plain);
    // Room 3's ceiling comes down before it, or on it.
    let closing: &[&[i32]] = &[
        &[10, 3, 32],
        &[249, 3, 64, 24],
        &[106, 3, 64, 20],
        &[40, 3, 32, 220],
        &[199, 3, 32, 27],
        &[193, 3, 0, 27],
        &[254, 3, 32],
        &[192, 3, 32],
        &[42, 3, 32, 1],
        &[45, 3, 32, 1],
        &[43, 3, 32, 1],
        &[196, 3, 32, 8, 1],
        &[195, 3, 32, 8, 1],
        &[168, 3, 16, 32, 1],
        &[205, 3, 32, 8, 0, 1],
    ];
    add(flat, PlayerCross, WALK, closing, plain);
    let doorway = [[0, 256], [0, 0], [0, 256], [0, 256]];
    add(doorway, PlayerUse, USE_AND_WALK, &[&[11, 0, 16], &[12, 0, 16, 150], &[202, 0, 16, 0, 34]], plain);
    add(
        doorway,
        PlayerUse,
        USE_TWICE,
        &[&[12, 0, 16, 150], &[11, 0, 16], &[202, 0, 16, 0, 34], &[202, 0, 16, 64, 34]],
        plain,
    );
    add(doorway, PlayerPush, WALK, &[&[12, 0, 16, 150], &[11, 1, 8]], plain);
    let teleports: &[&[i32]] = &[
        &[70, 7],
        &[70, 0, 2],
        &[70, 7, 2],
        &[70, 7, 3],
        &[70, 7, 0, 1],
        &[154, 7],
        &[71, 7],
        &[71, 7, 1],
        &[71, 7, 2],
        &[71, 7, 3],
        &[215, 1, 9],
        &[215, 1, 9, 1],
    ];
    add(flat, PlayerCross, STEP_IN, teleports, &|map| {
        map.things.push(thing(14, 640, -40, 90, 7));
        map.action(2, 121, &[9], PlayerCross);
    });
    add(flat, PlayerCross, STEP_IN, &[&[70, 7], &[71, 7], &[71, 7, 0, 0, 1]], &|map| {
        map.things.push(Thing { z: Fixed::units(80), ..thing(9044, 640, -40, 90, 7) });
    });
    add(flat, PlayerCross, WALK, &[&[55, 9, 1], &[55, 9, 2], &[55, 9, 4], &[55, 9, 32]], &|map| {
        map.action(2, 121, &[9], PlayerCross)
    });
    // Control lines, for room 0.
    let carriers: &[&[i32]] = &[
        &[223, 9, 0, 1, 150, 120],
        &[223, 9, 0, 2, 140, 140],
        &[223, 9, 4, 1],
        &[223, 9, 0, 0, 150, 120],
        &[218, 9, 100, 32],
        &[218, 9, 0, 0, 1],
        &[220, 9, 60, 96],
        &[220, 9, 60, 128],
        &[220, 9, 0, 0, 1],
        &[227, 9, 0, 100],
        &[227, 0, 7, 100],
        &[227, 9, 0, 0, 1],
    ];
    let control_room = |map: &mut Map| {
        (map.sectors[0].tag, map.sectors[0].special) = (9, 4096 | 2048);
        map.things.push(thing(5001, 150, 20, 0, 7));
    };
    add(flat, PlayerCross, WAIT, carriers, &control_room);
    add(flat, PlayerCross, STEP_IN, &[&[219, 9, 180], &[219, 9, 40], &[219, 9, 0]], &control_room);
    for special in [40, 44, 48, 79, 84, 118, 201, 205, 213, 224, 225, 231, 244] {
        add(flat, PlayerCross, STEP_IN, &[&[0, special]], &|map| {
            (map.sectors[1].special, map.sectors[1].tag) = (special, 123)
        });
    }
    for flag in [LineFlag::BlockPlayers, LineFlag::BlockEverything] {
        add(flat, PlayerCross, WALK, &[&[0]], &|map| map.lines[1].flags |= flag);
    }
    cases
}

fn path_in_the_port(folder: &Path, wad: &[u8], keys: Keys) -> Result<Places, String> {
    // MBF21's header: skill 3 on MAP01, seed 1, the usual options, and one player.
    let mut demo = b"\xdd\x1dMBF\xe6\0".to_vec();
    demo.extend([2, 1, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 1, 1, 0, 0, 128, 0, 1, 1, 0, 1, 0, 25]);
    demo.extend(GameOption::compatibility().map(|option| u8::from(RuleSet::Zdoom.rules().has(option))));
    demo.extend([1].into_iter().chain([0; 31]));
    for &(tics, walks, uses) in keys {
        demo.extend([25 * u8::from(walks), 0, 0, 0, 2 * u8::from(uses)].repeat(tics));
    }
    demo.push(0x80);
    fs::write(folder.join("walk.lmp"), demo).unwrap();
    fs::write(folder.join("map.wad"), wad).unwrap();
    let output = Command::new(dsda_doom())
        .current_dir(folder)
        .envs([("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .envs([("HOME", folder), ("XDG_DATA_HOME", folder)])
        .arg("-iwad")
        .arg(iwad("freedoom2.wad"))
        .args(["-file", "map.wad", "-fastdemo", "walk.lmp", "-export_ghost", "ghost", "-nosound", "-nodraw"])
        .output()
        .unwrap();
    let log = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if !log.contains("Timed ") {
        return Err(log);
    }
    let ghost = fs::read(folder.join("ghost.gst")).unwrap();
    let word = |record: &[u8], place: usize| i32::from_le_bytes(record[4 * place..][..4].try_into().unwrap());
    Ok(ghost[8..].chunks_exact(36).map(|record| [0, 1, 2, 3].map(|place| word(record, place))).collect())
}

fn path_here(wad: Vec<u8>, keys: Keys) -> Places {
    let map = File::open(wad).unwrap().map("MAP01", Game::Zdoom).unwrap().map;
    let mut scene = Scene::new(&map, RuleSet::Zdoom, json!({"damage": true, "inventory": true}));
    let tics = keys.iter().flat_map(|&(tics, walks, uses)| std::iter::repeat_n((walks, uses), tics));
    let step = |(walks, uses)| {
        let player =
            scene.act(json!({"steer": {"forward": u8::from(walks), "using": uses}})).run(1).thing(ThingId(0));
        [player.at.x.0, player.at.y.0, player.z.0, player.angle.0 as i32]
    };
    tics.map(step).collect()
}

#[test]
#[ignore = "needs dsda-doom and Freedoom"]
fn dsda_doom_with_freedoom_moves_the_player_as_zdooms_specials_do_here() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("zdoom-{}", std::process::id()));
    fs::create_dir_all(&folder).unwrap();
    let (cases, mut differences) = (cases(), Vec::new());
    for (name, map, keys) in &cases {
        let wad = export(map, Game::Zdoom, None).unwrap().bytes;
        let theirs = path_in_the_port(&folder, &wad, keys).unwrap_or_else(|log| panic!("{name}: {log}"));
        let ours = path_here(wad, keys);
        assert_eq!(theirs.len() + 1, ours.len(), "{name}");
        let units = |place: [i32; 4]| place.map(|raw| Fixed(raw).to_f64());
        let first = theirs.iter().zip(&ours).position(|(theirs, ours)| theirs != ours);
        differences.extend(first.map(|tic| {
            format!("{name}, tic {}: {:?}, not {:?}", tic + 1, units(ours[tic]), units(theirs[tic]))
        }));
    }
    fs::remove_dir_all(folder).unwrap();
    println!("{} of {} maps play the same", cases.len() - differences.len(), cases.len());
    let specials =
        Vec::from_iter(differences.iter().filter_map(|difference| difference.split(" by ").next()));
    assert_eq!(specials, KNOWN_DIFFERENCES, "{}", differences.join("\n"));
}
