//! Reading BLOCKMAP.

use noisebox_map::{Blockmap, Bounds, LineId, Map, Point};

use super::{DAMAGED, Fault, STALE};
use crate::binary::{Fields, records};

/// Cells may share a list, so a small lump could unfold into billions of entries.
const MAX_ENTRIES: usize = 4_000_000;
const OVERFLOWED: Fault = "too large for its 16-bit offsets";

pub(super) fn read(lump: &[u8], map: &Map) -> Result<Option<Blockmap>, Fault> {
    if lump.is_empty() {
        return Ok(None);
    }
    if lump.len() > 2 << 16 {
        return Err(OVERFLOWED);
    }
    let words: Vec<u16> = records(lump, 2).map(|mut word| word.u16()).collect();
    let mut header = Fields(lump);
    let (origin, columns, rows) = (header.point(), header.u16(), header.u16());
    let count = usize::from(columns) * usize::from(rows);
    let offsets = words.get(4..4 + count).filter(|_| count > 0).ok_or(DAMAGED)?;
    let (mut cells, mut entries) = (Vec::with_capacity(count), 0);
    for &offset in offsets {
        let list = words.get(offset.into()..).filter(|_| usize::from(offset) >= 4 + count).ok_or(DAMAGED)?;
        let list = &list[..list.iter().position(|&word| word == 0xffff).ok_or(DAMAGED)?];
        entries += list.len();
        if entries > MAX_ENTRIES {
            return Err(DAMAGED);
        }
        if list.iter().any(|&line| usize::from(line) >= map.lines.len()) {
            return Err(STALE);
        }
        cells.push(list.iter().map(|&line| LineId(line.into())).collect());
    }
    let blockmap = Blockmap { origin, columns: columns.into(), cells };
    if lists_every_wall(&blockmap, map) { Ok(Some(blockmap)) } else { Err(STALE) }
}

/// Whether each wall is listed near both its ends. Builders misplace lines by a cell, and some leave
/// out two-sided lines and the walls of shut sectors on purpose; the engines play such maps as they are.
fn lists_every_wall(blockmap: &Blockmap, map: &Map) -> bool {
    let cell_of = |point: Point| {
        [point.x.floor() - blockmap.origin.x.floor(), point.y.floor() - blockmap.origin.y.floor()]
            .map(|at| at >> 7)
    };
    let mut listed: Vec<Option<Bounds>> = vec![None; map.lines.len()];
    for (index, cell) in (0..).zip(&blockmap.cells) {
        let columns = blockmap.columns as i32;
        let cell_box = Bounds::of([Point::units(index % columns, index / columns)]);
        for line in cell {
            let known = &mut listed[line.index()];
            *known = Some(known.map_or(cell_box, |known| known.union(cell_box)));
        }
    }
    map.line_ids().all(|line| {
        let ends = map.ends(line);
        let is_near = |cells: Bounds, [x, y]: [i32; 2]| {
            (cells.min.x.floor() - 1..=cells.max.x.floor() + 1).contains(&x)
                && (cells.min.y.floor() - 1..=cells.max.y.floor() + 1).contains(&y)
        };
        map[line].back.is_some()
            || ends[0] == ends[1]
            || map[map[line].front].heights().is_shut()
            || listed[line.index()].is_some_and(|cells| ends.iter().all(|&end| is_near(cells, cell_of(end))))
    })
}
