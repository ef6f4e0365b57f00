//! Checks an imported map for odd geometry, and for features that are not simulated.

use noisebox_map::{Bounds, Line, Map, ThingKind};

use crate::binary::Fields;
use crate::map_lumps::{Format, MapLumps, is_named};
use crate::problem::{Place, Problems};
use crate::{File, Game, udmf};

const ACS: &str = "The map uses ACS scripts, which are not run";
const PORTALS: &str =
    "The map uses portals. Sound passes the linked ones, but things, shots and sight do not";
const ETERNITY_PORTALS: &str = "The map uses Eternity's portals, which are not simulated";
const FLOORS: &str = "The map uses 3D floors, which are not simulated";
const POLYOBJECTS: &str = "The map uses polyobjects, which are not simulated";
const SLOPES: &str = "The map uses slopes, which are simulated as flat";

pub(crate) fn geometry(map: &Map, problems: &mut Problems) {
    // A closed sector's border leaves each point as often as it arrives there.
    let (mut leaves, mut arrives) = (Vec::new(), Vec::new());
    let mut borders: Vec<Option<Bounds>> = vec![None; map.sectors.len()];
    for id in map.line_ids() {
        let (line, ends) = (&map[id], map.ends(id));
        let mut report = |message| problems.add(Place::Line(id.index()), message);
        match line.two_sided {
            Some(false) => report("A line with two sides but no two-sided flag stops sound and sight"),
            Some(true) => report("A line with the two-sided flag but no back side is read as a wall"),
            None => {}
        }
        if line.back == Some(line.front) {
            continue;
        }
        for (side, sector) in line.sectors().enumerate() {
            leaves.push((sector, ends[side]));
            arrives.push((sector, ends[1 - side]));
            let (known, own) = (&mut borders[sector.index()], Bounds::of(ends));
            *known = Some(known.map_or(own, |known| known.union(own)));
        }
    }
    leaves.sort_unstable();
    arrives.sort_unstable();
    for (left, arrived) in leaves.iter().zip(&arrives) {
        if left != arrived {
            problems.add(Place::Sector(left.0.index()), "A sector that is not closed may be drawn wrongly");
        }
    }
    for id in map.line_ids().filter(|&id| map[id].back == Some(map[id].front)) {
        let sector = map[id].front.index();
        if !borders[sector].is_some_and(|border| map.ends(id).iter().all(|&end| border.contains(end))) {
            let message = "Sound does not cross into a self-referencing sector from the one around it";
            problems.add(Place::Sector(sector), message);
        }
    }
}

pub(crate) fn features(file: &File, level: &MapLumps, map: &Map, game: Game, problems: &mut Problems) {
    let has = |name: &str| level.wad.lumps().iter().any(|lump| is_named(lump, name)) || file.has_member(name);
    if has_scripts(level.lump("BEHAVIOR")) || has("LOADACS") {
        problems.add(Place::Map, ACS);
    }
    if has("DEHACKED") && !matches!(game, Game::Doom | Game::Boom | Game::Zdoom) {
        problems.add(Place::Map, "The file has a DeHackEd patch, which is applied only under Doom's rules");
    }
    if has("DECORATE") || has("ZSCRIPT") {
        problems.add(Place::Map, "The file defines things in DECORATE or ZScript, which is not read");
    }
    let has_specials = map.lines.iter().any(|line| line.special != 0)
        || map.sectors.iter().any(|sector| sector.special != 0);
    let namespace = udmf::namespace(map);
    let is_hexens_own = game == Game::Hexen && (level.format() == Format::Hexen || namespace == "hexen");
    if has_specials && !is_hexens_own && level.format().has_hexen_specials(&namespace) {
        problems.add(
            Place::Map,
            "The map has ZDoom's specials, which follow the ports' documented behaviour and are not checked tic for tic",
        );
    }
    for (index, line) in map.lines.iter().enumerate() {
        if let Some(feature) = line_feature(line, game) {
            problems.add(Place::Line(index), feature);
        }
    }
    for (index, sector) in map.sectors.iter().enumerate() {
        if ["floorplane_c", "ceilingplane_c"].iter().any(|key| sector.extra.get(key).is_some()) {
            problems.add(Place::Sector(index), SLOPES);
        }
    }
    let is_height = |key: &str| {
        key.starts_with(udmf::VERTEX_PREFIX) && (key.ends_with(".zfloor") || key.ends_with(".zceiling"))
    };
    if map.extra.0.iter().any(|(key, _)| is_height(key)) {
        problems.add(Place::Map, SLOPES);
    }
    for (index, thing) in map.things.iter().enumerate() {
        let mut report = |message| problems.add(Place::Thing(index), message);
        match thing.kind {
            ThingKind::Number(3000..=3002) if game == Game::Hexen => report(POLYOBJECTS),
            ThingKind::Number(9300..=9303) => report(POLYOBJECTS),
            ThingKind::Number(9077 | 9078) => report(PORTALS),
            ThingKind::Number(1500 | 1501 | 1504 | 1505 | 9500..=9503 | 9510 | 9511) => report(SLOPES),
            _ => {}
        }
        if ["skill1", "skill5"].iter().any(|key| thing.extra.get(key).is_some()) {
            report("A thing's own setting for skill 1 or 5 is ignored: it follows skill 2 or 4");
        }
    }
}

pub(crate) fn runs_script(line: &Line) -> bool {
    line.activation.is_some() && matches!(line.special, 80..=85 | 226)
}

/// By Hexen's and ZDoom's specials, and the line types that later ports gave Doom's format.
fn line_feature(line: &Line, game: Game) -> Option<&'static str> {
    let is_port = matches!(game, Game::Boom | Game::Zdoom);
    match (line.activation.is_some(), line.special) {
        _ if runs_script(line) => Some(ACS),
        (true, 1..=8 | 90..=93) => Some(POLYOBJECTS),
        (true, 57 | 107 | 156 | 301) => Some(PORTALS),
        (true, 160) => Some(FLOORS),
        (true, 118 | 181) => Some(SLOPES),
        (false, 281) if is_port => Some(FLOORS),
        (false, 283..=299 | 358..=361 | 376 | 377 | 385) if is_port => Some(ETERNITY_PORTALS),
        (false, 340..=347 | 386..=393) if is_port => Some(SLOPES),
        _ => None,
    }
}

/// Whether a BEHAVIOR lump lists a script, in Hexen's directory or in ZDoom's chunk.
fn has_scripts(behavior: &[u8]) -> bool {
    let word_at = |at: usize| behavior.get(at..).map_or(0, |rest| Fields(rest).u32());
    (behavior.starts_with(b"ACS\0") && word_at(word_at(4) as usize) > 0)
        || behavior.windows(4).any(|tag| tag == b"SPTR")
}
