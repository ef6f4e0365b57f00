//! Works out what a drawing covers, and gives each part that it cuts off a sector of its own.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{Bounds, Fixed, LineId, Point, SectorId};

use super::DrawError;
use super::draft::{Draft, Half};
use super::faces::Faces;
use super::plane::{self, Segment};

/// How a drawing lies on a draft.
pub struct Cover {
    /// For each half, whether it faces the inside of the drawing.
    inside: Vec<bool>,
    /// For each line, whether the drawing divides the ground there.
    border: Vec<bool>,
}

impl Cover {
    /// Lines that cover nothing.
    pub fn along(draft: &Draft, path: impl Iterator<Item = Half>) -> Self {
        let lines = draft.map.lines.len();
        let mut cover = Self { inside: vec![false; lines * 2], border: vec![false; lines] };
        path.for_each(|half| cover.border[half.line().index()] = true);
        cover
    }

    /// What closed loops of halves wind around.
    pub fn within(draft: &Draft, loops: &[Half]) -> Self {
        let mut cover = Self::along(draft, std::iter::empty());
        // Only the edges that are level with a line's middle count, so they are sorted into rows.
        let row = |y: Fixed| y.floor() >> 7;
        let mut rows: BTreeMap<i32, Vec<(Half, Segment)>> = BTreeMap::new();
        for &half in loops {
            let ends = half.ends(&draft.map);
            let Bounds { min, max } = Bounds::of(ends);
            (row(min.y)..=row(max.y)).for_each(|row| rows.entry(row).or_default().push((half, ends)));
        }
        let area = Bounds::of(loops.iter().flat_map(|half| half.ends(&draft.map)));
        for line in draft.lines() {
            let ends = draft.map.ends(line);
            let middle = Fixed((doubled_middle(ends) >> 1) as i32);
            if ends.iter().all(|&end| area.contains(end))
                && let Some(edges) = rows.get(&row(middle))
            {
                let inside = windings(line, ends, edges).map(|winding| winding != 0);
                cover.inside[line.index() * 2..][..2].copy_from_slice(&inside);
                cover.border[line.index()] = inside[0] != inside[1];
            }
        }
        cover
    }

    pub fn covers(&self, half: Half) -> bool {
        self.inside[half.0]
    }

    pub fn borders(&self, line: LineId) -> bool {
        self.border[line.index()]
    }

    pub fn covered(&self, draft: &Draft) -> Vec<Half> {
        draft.halves().filter(|&half| self.covers(half)).collect()
    }
}

/// Twice the y of a segment's middle, which is exact.
fn doubled_middle([from, to]: Segment) -> i64 {
    i64::from(from.y.0) + i64::from(to.y.0)
}

/// How often the edges wind clockwise round the ground on the right and on the left of a line.
fn windings(line: LineId, [from, to]: Segment, edges: &[(Half, Segment)]) -> [i32; 2] {
    let is_above = |point: Point| 2 * i64::from(point.y.0) > doubled_middle([from, to]);
    let (mut beside, mut along) = (0, 0);
    for &(half, edge) in edges {
        if half.line() == line {
            along += if half.is_front() { 1 } else { -1 };
        } else if is_above(edge[0]) != is_above(edge[1]) {
            let southward = is_above(edge[0]);
            if (plane::side(edge, from) + plane::side(edge, to) < 0) == southward {
                beside += if southward { 1 } else { -1 };
            }
        }
    }
    // The ray went east, from the line's eastern side, or from its northern one if the line is horizontal.
    let from_right = if from.y == to.y { to.x < from.x } else { to.y > from.y };
    if from_right { [beside, beside - along] } else { [beside + along, beside] }
}

/// Whether the ground that a drawing covers stays, or the caller is about to replace it.
#[derive(Clone, Copy, PartialEq)]
pub enum Covered {
    Stays,
    Goes,
}

/// Ground that stays in one sector.
#[derive(Default)]
struct Part {
    halves: Vec<Half>,
    area: i128,
    broken: bool,
}

impl Draft<'_> {
    /// Cuts the outline of some rings' union into the draft.
    pub fn cover(&mut self, rings: &[Vec<Point>]) -> Result<Cover, DrawError> {
        let strokes: Vec<_> = rings.iter().flat_map(|ring| plane::around(ring)).collect();
        let loops = self.cut(&strokes)?.concat();
        let cover = Cover::within(self, &loops);
        for line in loops.iter().map(|half| half.line()) {
            if self.origin(line).is_none() && !cover.borders(line) {
                self.remove(line);
            }
        }
        if self.lines().any(|line| cover.borders(line)) { Ok(cover) } else { Err(DrawError::NoArea) }
    }

    /// Where a piece of a sector has been cut up, its largest uncovered part keeps the number and the
    /// others get copies. The sector's other pieces stay joined to that part.
    pub fn divide(&mut self, cover: &Cover, covered: Covered) {
        let touched = self.halves().filter(|half| cover.borders(half.line()));
        let touched: BTreeSet<SectorId> = touched.filter_map(|half| self.ground(half)).collect();
        let halves: Vec<_> =
            self.halves().filter(|&half| self.ground(half).is_some_and(|at| touched.contains(&at))).collect();
        let keyed = halves.iter().map(|&half| ((self.ground(half), cover.covers(half)), half));
        let Faces { sets: mut parts, broken, .. } = Faces::trace(&self.map, keyed.collect());

        let inner =
            halves.iter().filter(|half| half.is_front() && self.ground(**half) == self.ground(half.twin()));
        let (cuts, others): (Vec<Half>, Vec<Half>) = inner.partition(|half| cover.borders(half.line()));
        let mut pieces = parts.clone();
        cuts.iter().for_each(|&half| pieces.unite(half, half.twin()));
        // Faces that were already apart, yet in one sector, stay joined. A loose line that the drawing completes does
        // divide.
        let seams: Vec<_> =
            others.into_iter().filter(|&at| pieces.find(at) != pieces.find(at.twin())).collect();
        for half in seams {
            pieces.unite(half, half.twin());
            parts.unite(half, half.twin());
        }

        let mut by_piece: BTreeMap<Half, BTreeMap<Half, Part>> = BTreeMap::new();
        for half in halves.into_iter().filter(|&half| covered == Covered::Stays || !cover.covers(half)) {
            let part = by_piece.entry(pieces.find(half)).or_default().entry(parts.find(half)).or_default();
            part.halves.push(half);
            part.area += plane::swept(half.ends(&self.map));
            part.broken |= broken[half.0];
        }
        for parts in by_piece.into_values() {
            let mut parts: Vec<_> = parts.into_values().collect();
            parts.sort_by_key(|part| (cover.covers(part.halves[0]), !part.broken, -part.area));
            for part in &parts[1..] {
                let Some(model) = self.ground(part.halves[0]) else { continue };
                let copy = self.add_sector(self.map[model].clone(), Some(model));
                part.halves.iter().for_each(|&half| self.set(half, Some(copy)));
            }
        }
    }
}
