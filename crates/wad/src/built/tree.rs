//! Checking that stored nodes form a tree, and that it was built for these lines.

use noisebox_map::{Built, Child, LineId, Map, Node, Point, Subsector};

use super::node_lumps::Stored;
use super::{DAMAGED, Fault, STALE};
use crate::draft::Draft;

/// How far, in units, rounding may carry a seg off its line; also the longest line that may lack segs.
const SLACK: f64 = 8.0;
/// How many dividers above a seg are checked: enough for real trees, and linear time for any.
const CHECKED_DEPTH: usize = 32;

pub(super) fn check(stored: &Stored, draft: &Draft, map: &Map) -> Result<(Vec<Node>, Vec<Subsector>), Fault> {
    let mut unclaimed = stored.segs.len();
    let mut has_seg = vec![false; map.lines.len()];
    let mut subsectors = Vec::new();
    for range in &stored.subsectors {
        let segs = stored.segs.get(range.clone()).ok_or(DAMAGED)?;
        unclaimed = unclaimed.checked_sub(segs.len()).ok_or(DAMAGED)?;
        let (mut sector, mut lines) = (None, Vec::with_capacity(segs.len()));
        for seg in segs {
            let Some(index) = seg.line else { continue };
            let line = draft.lines.get(index).filter(|_| seg.side < 2).ok_or(STALE)?;
            let side = draft.side(line, seg.side).ok_or(STALE)?;
            if seg.start.ok_or(STALE)?.distance_to_segment(map.ends(LineId::new(index))) > SLACK {
                return Err(STALE);
            }
            sector.get_or_insert(draft.sector_of(side));
            lines.push(LineId::new(index));
            has_seg[index] = true;
        }
        subsectors.push(Subsector(sector.ok_or(DAMAGED)?, lines));
    }
    // Builders may skip a line with one sector on both sides.
    let needs_seg = |line: LineId| {
        let [from, to] = map.ends(line).map(Point::to_f64);
        map[line].back != Some(map[line].front)
            && (to[0] - from[0]).abs().max((to[1] - from[1]).abs()) > SLACK
    };
    if map.line_ids().any(|line| !has_seg[line.index()] && needs_seg(line)) {
        return Err(STALE);
    }
    let nodes = children_first(&stored.nodes, subsectors.len())?;
    if Built::depth_of(&nodes) > Map::MAX_NODE_DEPTH {
        return Err("too deep");
    }
    if segs_keep_their_sides(&nodes, stored) { Ok((nodes, subsectors)) } else { Err(STALE) }
}

/// A seg that was never split moves with its vertex, so only the dividers above it show the move.
fn segs_keep_their_sides(nodes: &[Node], stored: &Stored) -> bool {
    let (mut above_node, mut above_leaf) = (vec![None; nodes.len()], vec![None; stored.subsectors.len()]);
    for (index, node) in nodes.iter().enumerate() {
        for (side, child) in node.2.into_iter().enumerate() {
            match child {
                Child::Node(child) => above_node[child as usize] = Some((index, side)),
                Child::Subsector(leaf) => above_leaf[leaf as usize] = Some((index, side)),
            }
        }
    }
    let dividers: Vec<_> = nodes.iter().map(|node| [node.0.to_f64(), node.1.to_f64()]).collect();
    stored.subsectors.iter().zip(above_leaf).all(|(segs, parent)| {
        let segs = stored.segs[segs.clone()].iter().filter(|seg| seg.line.is_some());
        segs.filter_map(|seg| seg.start.map(Point::to_f64)).all(|start| {
            let path = std::iter::successors(parent, |&(node, _)| above_node[node]);
            path.take(CHECKED_DEPTH).all(|(node, side)| is_on_side(start, &dividers[node], side))
        })
    })
}

fn is_on_side([x, y]: [f64; 2], &[[x1, y1], [dx, dy]]: &[[f64; 2]; 2], side: usize) -> bool {
    let left = (y - y1) * dx - (x - x1) * dy;
    // A divider's direction is rounded too, so its error grows along it.
    let slack = SLACK * (dx.abs() + dy.abs()) + 2.0 * ((x - x1).abs() + (y - y1).abs());
    if side == 0 { left <= slack } else { left >= -slack }
}

/// The nodes under the last one, renumbered so that each comes after its children.
fn children_first(nodes: &[Node], subsectors: usize) -> Result<Vec<Node>, Fault> {
    let Some(root) = nodes.len().checked_sub(1) else {
        return if subsectors == 1 { Ok(Vec::new()) } else { Err(DAMAGED) };
    };
    let (mut parents_first, mut pending) = (Vec::new(), vec![root]);
    let mut rank = vec![None; nodes.len()];
    while let Some(index) = pending.pop() {
        if rank.get_mut(index).ok_or(DAMAGED)?.replace(parents_first.len()).is_some() {
            return Err(DAMAGED);
        }
        parents_first.push(nodes[index]);
        for child in nodes[index].2 {
            match child {
                Child::Node(node) => pending.push(node as usize),
                Child::Subsector(leaf) if leaf as usize >= subsectors => return Err(DAMAGED),
                Child::Subsector(_) => {}
            }
        }
    }
    let last = parents_first.len() - 1;
    for child in parents_first.iter_mut().flat_map(|node| &mut node.2) {
        if let Child::Node(node) = child {
            *node = (last - rank[*node as usize].ok_or(DAMAGED)?) as u32;
        }
    }
    parents_first.reverse();
    Ok(parents_first)
}
