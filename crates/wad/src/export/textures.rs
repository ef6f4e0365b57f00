//! Stock textures for surfaces that have none, which the engines would refuse or smear.

use std::sync::Arc;

use noisebox_map::{Map, Sector};

use crate::Game;
use crate::problem::{Place, Problems};

/// A wall, a floor and a ceiling from the game's IWAD.
fn stock(game: Game) -> [&'static str; 3] {
    match game {
        Game::Doom | Game::Boom => ["STARTAN3", "FLOOR4_8", "CEIL3_5"],
        Game::Heretic => ["GRSTNPB", "FLOOR03", "FLOOR01"],
        Game::Hexen => ["FOREST01", "F_010", "F_011"],
        Game::Strife => ["BRKGRY01", "F_BRKTOP", "F_CAVE01"],
    }
}

pub(super) fn fill(map: &mut Map, game: Game, notes: &mut Problems) {
    let [wall, floor, ceiling] = stock(game);
    let mut filled = false;
    let mut fill = |name: &mut String, stock: &str| {
        if name.is_empty() {
            stock.clone_into(name);
            filled = true;
        }
    };
    // Mappers leave textures off on purpose, for sky and deep water. So an imported map that still has its
    // nodes is left alone, and another gets steps filled only beside sectors that were drawn into it.
    let is_drawn = |sector: &Sector| map.name.is_empty() || sector.floor_flat.is_empty();
    for line in &mut map.lines {
        let front = &map.sectors[line.front.index()];
        let Some(back) = line.back.map(|back| &map.sectors[back.index()]) else {
            if map.built.is_none() {
                fill(&mut Arc::make_mut(&mut line.front_side).middle, wall);
            }
            continue;
        };
        if line.back == Some(line.front) || !(is_drawn(front) || is_drawn(back)) {
            continue;
        }
        // A tagged sector may move, and bare any face.
        let moves = front.tag != 0 || back.tag != 0;
        for (side, near, far) in [(&mut line.front_side, front, back), (&mut line.back_side, back, front)] {
            if moves || far.ceiling < near.ceiling {
                fill(&mut Arc::make_mut(side).upper, wall);
            }
            if moves || far.floor > near.floor {
                fill(&mut Arc::make_mut(side).lower, wall);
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
