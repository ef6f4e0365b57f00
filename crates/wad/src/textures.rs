//! Stock textures for surfaces that have none, which the engines would refuse or smear.

use std::sync::Arc;

use noisebox_map::{ExtraValue, Line, Map, Sector, Side};

use crate::Game;
use crate::problem::{Place, Problems};

/// The key in a side's `extra` that keeps it untextured. Its hyphen keeps it out of UDMF.
const BARE: &str = "left-bare";

/// A wall, a floor and a ceiling from the game's IWAD.
fn stock(game: Game) -> [&'static str; 3] {
    match game {
        Game::Doom | Game::Boom | Game::Zdoom => ["STARTAN3", "FLOOR4_8", "CEIL3_5"],
        Game::Heretic => ["GRSTNPB", "FLOOR03", "FLOOR01"],
        Game::Hexen => ["FOREST01", "F_010", "F_011"],
        Game::Strife => ["BRKGRY01", "F_BRKTOP", "F_CAVE01"],
    }
}

/// Each side of a line, and whether its upper, middle and lower parts show. `moves` says whether a sector may move, and
/// so expose any face.
fn shown<'a>(
    line: &'a mut Line,
    sectors: &[Sector],
    moves: fn(&Sector) -> bool,
) -> [(&'a mut Arc<Side>, [bool; 3]); 2] {
    let front = &sectors[line.front.index()];
    let steps = |near: &Sector, far: &Sector| {
        let moves = line.back != Some(line.front) && (moves(near) || moves(far));
        [moves || far.ceiling < near.ceiling, false, moves || far.floor > near.floor]
    };
    let parts = match line.back.map(|back| &sectors[back.index()]) {
        Some(back) => [steps(front, back), steps(back, front)],
        None => [[false, true, false], [false; 3]],
    };
    [(&mut line.front_side, parts[0]), (&mut line.back_side, parts[1])]
}

fn lacks_texture(side: &Side, parts: [bool; 3]) -> bool {
    [&side.upper, &side.middle, &side.lower].iter().zip(parts).any(|(name, shows)| shows && name.is_empty())
}

/// Mappers leave textures off on purpose, for sky, deep water and control sectors. Marking those sides on import
/// distinguishes them from the ones that are drawn later.
pub(crate) fn mark_bare(map: &mut Map) {
    for (side, parts) in map.lines.iter_mut().flat_map(|line| shown(line, &map.sectors, |_| false)) {
        if lacks_texture(side, parts) {
            Arc::make_mut(side).extra.0.push((BARE.to_owned(), ExtraValue::Bool(true)));
        }
    }
}

pub(crate) fn fill(map: &mut Map, game: Game, notes: &mut Problems) {
    let [wall, floor, ceiling] = stock(game);
    let mut filled = false;
    let mut fill = |name: &mut String, stock: &str| {
        if name.is_empty() {
            stock.clone_into(name);
            filled = true;
        }
    };
    // Doors and lifts that came with flats were already textured by their mapper.
    let moves = |sector: &Sector| sector.tag != 0 && sector.floor_flat.is_empty();
    for (side, parts) in map.lines.iter_mut().flat_map(|line| shown(line, &map.sectors, moves)) {
        if lacks_texture(side, parts) && side.extra.get(BARE).is_none() {
            let Side { upper, middle, lower, .. } = Arc::make_mut(side);
            for (name, _) in [upper, middle, lower].into_iter().zip(parts).filter(|&(_, shows)| shows) {
                fill(name, wall);
            }
        }
    }
    for sector in &mut map.sectors {
        fill(&mut sector.floor_flat, floor);
        fill(&mut sector.ceiling_flat, ceiling);
    }
    if filled {
        notes.add(
            Place::Map,
            &format!("Bare walls, floors and ceilings are given {wall}, {floor} and {ceiling}"),
        );
    }
}
