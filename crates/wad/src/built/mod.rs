//! A map's own nodes, blockmap and reject table, kept only where they fit its geometry.

mod blockmap;
mod node_lumps;
mod tree;

use noisebox_map::{Built, Map, Reject};

use crate::draft::Draft;
use crate::map_lumps::{Format, MapLumps};
use crate::problem::{Place, Problems};

/// Why a lump is not trusted: the end of "the nodes are ..." or "the blockmap is ...".
type Fault = &'static str;
const DAMAGED: Fault = "damaged";
const STALE: Fault = "out of date";
/// In bytes, enough for 8,192 sectors. A larger table would soon make a scenario too large to open again.
const MAX_REJECT: u64 = 8 << 20;

pub(crate) fn read(level: &MapLumps, draft: &Draft, map: &Map, problems: &mut Problems) -> Option<Built> {
    let mut built = Built::default();
    let mut dropped = |what: &str, fault: Fault, effect: &str| {
        problems.add(Place::Map, &format!("The map's {what} {fault}, so {effect} worked out from its lines"));
    };
    let stored = node_lumps::read(level, &draft.map.vertices);
    match stored.and_then(|stored| stored.map(|stored| tree::check(&stored, draft, map)).transpose()) {
        Ok(Some(tree)) => (built.nodes, built.subsectors) = tree,
        // The ports that read UDMF build their own.
        Ok(None) if level.format() == Format::Udmf => {}
        Ok(None) => dropped("nodes are", "missing", "positions and sight are"),
        Err(fault) => dropped("nodes are", fault, "positions and sight are"),
    }
    match blockmap::read(level.lump("BLOCKMAP"), map) {
        Ok(blockmap) => built.blockmap = blockmap,
        Err(fault) => dropped("blockmap is", fault, "collisions are"),
    }
    let reject = level.lump("REJECT");
    let size = (map.sectors.len() as u64).pow(2).div_ceil(8);
    if (reject.len() as u64) < size {
        if reject.iter().any(|&byte| byte != 0) {
            problems.add(Place::Map, "The map's reject table is too short for its sectors, so it is ignored");
        }
    } else if reject[..size as usize].iter().any(|&byte| byte != 0) {
        match size <= MAX_REJECT {
            true => built.reject = Reject(reject[..size as usize].to_vec()),
            false => problems
                .add(Place::Map, "The map's reject table is over the limit of 8 MiB, so it is ignored"),
        }
    }
    (built != Built::default()).then_some(built)
}
