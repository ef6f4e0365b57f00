//! A map's lumps written from scratch, with nodes and blockmap by crustywad.

use crustywad::map::build::{
    NodeBuildError, NodeBuildOptions, NodeBuildWarning, NodeFormat, build_blockmap, build_gl_nodes,
    build_nodes,
};
use crustywad::{ParseOptions, Wad};
use noisebox_map::Map;

use super::{Lump, container, marker};
use crate::binary::SIDE_SIZE;
use crate::binary::write::{VANILLA_SIDES, tables};
use crate::flags::Dialect;
use crate::map_lumps::{Format, MapLumps, is_among, name_of};
use crate::problem::{Place, Problems};
use crate::survey::runs_script;
use crate::udmf::{self, Keys};
use crate::{Error, Game};

/// An ACS object with no scripts and no strings.
const NO_SCRIPTS: &[u8] = b"ACS\0\x08\0\0\0\0\0\0\0\0\0\0\0";
/// An all-zero reject table for more sectors than this, 8 MiB, is written empty.
const MAX_REJECT_SECTORS: usize = 8192;
const NEEDS_A_PORT: &str = "The map is too large for the original engines, and needs a modern port";

/// The marker, and the lumps after it. Scripts and dialogue come from `original`.
pub(super) fn lumps(
    map: &Map,
    format: Format,
    game: Game,
    original: Option<&MapLumps>,
    notes: &mut Problems,
) -> Result<Vec<Lump>, Error> {
    let mut lumps = vec![(marker(&map.name, game), Vec::new())];
    let own = match format {
        Format::Udmf => text_lumps(map, game, notes),
        _ => binary_lumps(map, Dialect::new(format, game), notes)?,
    };
    lumps.extend(own.into_iter().map(|(name, bytes)| (name.to_owned(), bytes)));
    if format != Format::Doom {
        let behavior = original.map(|level| level.lump("BEHAVIOR")).filter(|lump| !lump.is_empty());
        if behavior.is_none() && map.lines.iter().any(runs_script) {
            notes.add(Place::Map, "The map's ACS scripts are left out; only its original file has them");
        }
        if behavior.is_some() || format == Format::Hexen {
            lumps.push(("BEHAVIOR".to_owned(), behavior.unwrap_or(NO_SCRIPTS).to_vec()));
        }
    }
    if let Some(level) = original {
        lumps[0].1 = level.wad.lump_bytes(level.lumps.start).unwrap_or_default().to_vec();
        let sources = level.wad.lumps()[level.lumps.clone()]
            .iter()
            .filter(|lump| is_among(lump, &["SCRIPTS", "DIALOGUE"]));
        lumps.extend(
            sources.take(2).map(|lump| (name_of(lump).to_owned(), level.wad.lump_data(lump).to_vec())),
        );
    }
    if format == Format::Udmf {
        lumps.push(("ENDMAP".to_owned(), Vec::new()));
    }
    Ok(lumps)
}

/// The written lumps as the node builder takes them.
fn assemble(lumps: &[(&str, &[u8])]) -> Result<crustywad::map::Map, Error> {
    let lumps = [("MAP01", &[][..])]
        .into_iter()
        .chain(lumps.iter().copied())
        .map(|(name, bytes)| (name.to_owned(), bytes.to_vec()));
    let wad = Wad::from_bytes(container::pwad(lumps.collect())?).map_err(no_nodes)?;
    let group = wad.map_group("MAP01").ok_or_else(|| no_nodes("its lumps are not found"))?;
    crustywad::map::Map::assemble_with_options(&wad, &group, ParseOptions::lenient()).map_err(no_nodes)
}

fn no_nodes(cause: impl std::fmt::Display) -> Error {
    Error::Unwritable(format!("its nodes cannot be built: {cause}"))
}

fn binary_lumps(
    map: &Map,
    dialect: Dialect,
    notes: &mut Problems,
) -> Result<Vec<(&'static str, Vec<u8>)>, Error> {
    let mut tables = tables(map, dialect)?;
    let mut input: Vec<(&str, &[u8])> = vec![
        ("THINGS", &[]),
        ("LINEDEFS", &tables.lines),
        ("SIDEDEFS", &tables.sides),
        ("VERTEXES", &tables.vertices),
        ("SECTORS", &tables.sectors),
    ];
    if dialect.format == Format::Hexen {
        input.push(("BEHAVIOR", NO_SCRIPTS));
    }
    let geometry = assemble(&input)?;
    let mut options = NodeBuildOptions::lenient();
    let mut too_large = tables.sides.len() / SIDE_SIZE > VANILLA_SIDES;

    let classic =
        build_nodes(&geometry, &options).and_then(|(nodes, warnings)| Ok((nodes.to_lump_bytes()?, warnings)));
    let (segs, subsectors, nodes) = match classic {
        Ok((lumps, warnings)) => {
            too_large |= warnings
                .iter()
                .any(|warning| matches!(warning, NodeBuildWarning::VanillaCeilingExceeded { .. }));
            tables.vertices.extend(lumps.split_vertexes);
            (lumps.segs, lumps.ssectors, lumps.nodes)
        }
        Err(NodeBuildError::TooManyElements { .. }) => {
            (too_large, options.format) = (true, NodeFormat::Xnod);
            let (nodes, _) = build_nodes(&geometry, &options).map_err(no_nodes)?;
            (
                Vec::new(),
                Vec::new(),
                nodes.to_extended_lump_bytes(map.vertices.len(), false).map_err(no_nodes)?,
            )
        }
        Err(error) => return Err(no_nodes(error)),
    };
    // Ports build a blockmap, and assume an all-zero reject table, where the lump is empty.
    let blockmap = build_blockmap(&geometry, &options)
        .and_then(|(blockmap, _)| blockmap.to_lump_bytes())
        .unwrap_or_default();
    too_large |= blockmap.is_empty() || blockmap.len() > 1 << 16;
    let mut reject = map.built.as_ref().map(|built| built.reject.0.clone()).unwrap_or_default();
    if map.sectors.len() <= MAX_REJECT_SECTORS {
        reject.resize(map.sectors.len().pow(2).div_ceil(8), 0);
    } else {
        too_large = true;
    }
    if too_large {
        notes.add(Place::Map, NEEDS_A_PORT);
    }
    Ok(vec![
        ("THINGS", tables.things),
        ("LINEDEFS", tables.lines),
        ("SIDEDEFS", tables.sides),
        ("VERTEXES", tables.vertices),
        ("SEGS", segs),
        ("SSECTORS", subsectors),
        ("NODES", nodes),
        ("SECTORS", tables.sectors),
        ("REJECT", reject),
        ("BLOCKMAP", blockmap),
    ])
}

fn text_lumps(map: &Map, game: Game, notes: &mut Problems) -> Vec<(&'static str, Vec<u8>)> {
    let text = udmf::write::text(map, Keys::new(&udmf::namespace(map), game)).into_bytes();
    // The builder rounds vertices, and it is better to write no nodes than wrong ones.
    let whole = map.vertices.iter().all(|vertex| (vertex.x.0 | vertex.y.0) & 0xffff == 0);
    let nodes = whole.then(|| gl_nodes(&text)).flatten();
    if nodes.is_none() {
        notes.add(
            Place::Map,
            "The map has no nodes: ZDoom's ports build their own, and others need a node builder",
        );
    }
    [("TEXTMAP", text)].into_iter().chain(nodes.map(|nodes| ("ZNODES", nodes))).collect()
}

fn gl_nodes(text: &[u8]) -> Option<Vec<u8>> {
    let geometry = assemble(&[("TEXTMAP", text), ("ENDMAP", &[])]).ok()?;
    let mut options = NodeBuildOptions::lenient();
    options.format = NodeFormat::Gl;
    let (nodes, _) = build_gl_nodes(&geometry, &options).ok()?;
    nodes.to_extended_lump_bytes(geometry.vertices().len(), options.format).ok()
}
