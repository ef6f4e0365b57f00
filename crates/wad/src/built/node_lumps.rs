//! Decoding nodes: the original format, DeePBSP's, and ZDoom's extended ones, plain or compressed.

use std::ops::Range;

use noisebox_map::{Child, Fixed, Node, Point};

use super::{DAMAGED, Fault, STALE};
use crate::binary::{Fields, records};
use crate::map_lumps::MapLumps;

/// The most bytes of nodes, after unpacking.
const MAX_SIZE: usize = 64 << 20;

/// Nodes as stored, with no number checked.
pub(super) struct Stored {
    pub nodes: Vec<Node>,
    pub subsectors: Vec<Range<usize>>,
    pub segs: Vec<Seg>,
}

pub(super) struct Seg {
    /// Its first vertex, if that exists.
    pub start: Option<Point>,
    /// None for a GL miniseg, which only closes its subsector.
    pub line: Option<usize>,
    pub side: usize,
}

pub(super) fn read(level: &MapLumps, vertices: &[Point]) -> Result<Option<Stored>, Fault> {
    let lumps = ["ZNODES", "NODES", "SSECTORS", "SEGS"].map(|name| level.lump(name));
    if lumps.iter().any(|lump| lump.len() > MAX_SIZE) {
        return Err("too large");
    }
    let [znodes, nodes, subsectors, segs] = lumps;
    for lump in [znodes, nodes, subsectors] {
        let Some((&[packing, ref kind @ ..], body)) = lump.split_first_chunk::<4>() else { continue };
        match (packing, kind) {
            (b'X', b"NOD" | b"GLN" | b"GL2" | b"GL3") => return extended(kind, body, vertices).map(Some),
            (b'Z', b"NOD" | b"GLN" | b"GL2" | b"GL3") => {
                let body = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(body, MAX_SIZE);
                return extended(kind, &body.map_err(|_| DAMAGED)?, vertices).map(Some);
            }
            _ => {}
        }
    }
    if subsectors.is_empty() && nodes.is_empty() {
        return Ok(None);
    }
    let deep = nodes.strip_prefix(b"xNd4\0\0\0\0");
    let wide = deep.is_some();
    let [node_size, subsector_size, seg_size] = if wide { [32, 6, 16] } else { [28, 4, 12] };
    let subsector = |mut fields: Fields| {
        let (count, first) = (usize::from(fields.u16()), index(&mut fields, wide));
        first..first.saturating_add(count)
    };
    let seg = |mut fields: Fields| {
        let (start, _end, _angle) = (index(&mut fields, wide), index(&mut fields, wide), fields.u16());
        Seg {
            start: vertices.get(start).copied(),
            line: Some(fields.u16().into()),
            side: fields.u16().into(),
        }
    };
    Ok(Some(Stored {
        nodes: records(deep.unwrap_or(nodes), node_size).map(|fields| node(fields, false, wide)).collect(),
        subsectors: records(subsectors, subsector_size).map(subsector).collect(),
        segs: records(segs, seg_size).map(seg).collect(),
    }))
}

fn index(fields: &mut Fields, wide: bool) -> usize {
    if wide { fields.u32() as usize } else { fields.u16().into() }
}

fn fine_point(fields: &mut Fields) -> Point {
    Point::new(Fixed(fields.u32().cast_signed()), Fixed(fields.u32().cast_signed()))
}

fn node(mut fields: Fields, fine: bool, wide: bool) -> Node {
    let [start, delta] = [(); 2].map(|()| if fine { fine_point(&mut fields) } else { fields.point() });
    let _boxes = fields.bytes::<16>();
    let leaf = if wide { 1 << 31 } else { 1 << 15 };
    let children = [(); 2].map(|()| match index(&mut fields, wide) as u32 {
        child if child & leaf == 0 => Child::Node(child),
        child => Child::Subsector(child ^ leaf),
    });
    Node(start, delta, children)
}

/// A count, and that many records.
fn table<'a>(
    body: &mut Fields<'a>,
    size: usize,
) -> Result<impl Iterator<Item = Fields<'a>> + use<'a>, Fault> {
    let length = (body.u32() as usize).checked_mul(size).ok_or(DAMAGED)?;
    let (table, rest) = body.0.split_at_checked(length).ok_or(DAMAGED)?;
    body.0 = rest;
    Ok(records(table, size))
}

fn extended(kind: &[u8; 3], body: &[u8], vertices: &[Point]) -> Result<Stored, Fault> {
    let mut body = Fields(body);
    let mut vertices = vertices.get(..body.u32() as usize).ok_or(STALE)?.to_vec();
    vertices.extend(table(&mut body, 8)?.map(|mut fields| fine_point(&mut fields)));
    let mut next = 0_usize;
    let subsectors = table(&mut body, 4)?.map(|mut fields| {
        let first = next;
        next = next.saturating_add(fields.u32() as usize);
        first..next
    });
    let subsectors = subsectors.collect();
    let wide = matches!(kind, b"GL2" | b"GL3");
    let segs = table(&mut body, if wide { 13 } else { 11 })?.map(|mut fields| {
        let (start, _end_or_partner) = (fields.u32() as usize, fields.u32());
        let line =
            Some(index(&mut fields, wide)).filter(|&line| line != if wide { 0xffff_ffff } else { 0xffff });
        Seg { start: vertices.get(start).copied(), line, side: fields.bytes::<1>()[0].into() }
    });
    let segs = segs.collect();
    let fine = kind == b"GL3";
    let nodes =
        table(&mut body, if fine { 40 } else { 32 })?.map(|fields| node(fields, fine, true)).collect();
    Ok(Stored { nodes, subsectors, segs })
}
