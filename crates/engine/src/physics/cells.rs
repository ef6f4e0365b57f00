//! Visiting the blockmap's things while they may move, die and appear.

use noisebox_map::{Bounds, Fixed, ThingId};

use crate::context::TicContext;
use crate::data::LevelData;

/// The engine looks this far beyond a box for the centres of things.
const MAX_RADIUS: Fixed = Fixed::units(32);

/// The first and last of the cells in which the engine looks for the things that a box meets.
#[inline]
pub fn cells_around(data: &LevelData, bounds: Bounds) -> [[i32; 2]; 2] {
    let corners = [Bounds::around(bounds.min, MAX_RADIUS).min, Bounds::around(bounds.max, MAX_RADIUS).max];
    corners.map(|corner| data.blockmap().cell_of(corner))
}

/// `P_BlockThingsIterator`, until `visit` returns false. Returns whether it never did.
///
/// The next thing is found only after the visit, so one that moves meanwhile can make others come twice or never.
#[inline]
pub fn each_thing_in_cell(
    ctx: &mut TicContext,
    cell: [i32; 2],
    mut visit: impl FnMut(&mut TicContext, ThingId) -> bool,
) -> bool {
    let mut next = ctx.state.things.first_in_cell(cell, ctx.work);
    while let Some(thing) = next {
        if !visit(ctx, thing) {
            return false;
        }
        next = ctx.state.things.next_in_cell(thing, ctx.work);
    }
    true
}

/// As [`each_thing_in_cell`] for a block of cells, column by column.
#[inline]
pub fn each_thing_in(
    ctx: &mut TicContext,
    [first, last]: [[i32; 2]; 2],
    mut visit: impl FnMut(&mut TicContext, ThingId) -> bool,
) -> bool {
    (first[0]..last[0] + 1)
        .all(|column| (first[1]..last[1] + 1).all(|row| each_thing_in_cell(ctx, [column, row], &mut visit)))
}
