//! Openings smaller than a square. One that falls between the squares' centres becomes a vent, which joins the open
//! squares at its two ends.

use std::sync::atomic::Ordering::Relaxed;

use noisebox_grid::{Cell, Region, Vent};
use noisebox_map::{Heights, LineId, SectorId};

use super::MapTerrain;
use super::gaps::{MARGIN, Segment, centre, percent, point};

/// How many squares long a vent may be.
const MAX_LENGTH: i32 = 16;
/// The most openings that are tried for one z-level of a tile.
const MAX_OPENINGS: usize = 512;

impl MapTerrain {
    fn opening(&self, line: LineId) -> Option<Heights> {
        let (line, heights) = (&self.map[line], |sector: SectorId| self.heights[sector.index()]);
        let opening = heights(line.front).opening(heights(line.back.filter(|_| line.is_two_sided())?));
        (!opening.is_shut()).then_some(opening)
    }

    /// A height in squares, up to one. A flat grid has no heights.
    fn fullness(&self, Heights { floor, ceiling }: Heights) -> f64 {
        let squares = (ceiling.to_f64() - floor.to_f64()) / f64::from(self.frame.square);
        if self.frame.flat { 1.0 } else { squares.min(1.0) }
    }

    fn low_opening(&self, line: LineId) -> Option<Heights> {
        self.opening(line).filter(|&opening| self.fullness(opening) < 1.0)
    }

    pub(super) fn has_low_opening(&self, sector: SectorId) -> bool {
        self.space.lines_of(sector).iter().any(|&line| self.low_opening(line).is_some())
    }

    /// The percentage that a line passes if a low passage begins there, going east or north. So each counts once.
    pub(super) fn low_entrance(&self, id: LineId, axis: usize) -> Option<u8> {
        let (opening, line, [from, to]) = (self.low_opening(id)?, &self.map[id], self.map.ends(id));
        let is_front_first = if axis == 0 { to.y < from.y } else { to.x > from.x };
        let before = if is_front_first { line.front } else { line.back? };
        (self.fullness(self.heights[before.index()]) == 1.0).then(|| percent(self.fullness(opening)))
    }

    /// Where vents may start that depend on a sector's heights.
    pub fn vents_around(&self, sector: SectorId) -> Region {
        let margin = MARGIN + 2 + self.furthest_probe.load(Relaxed) as i32;
        self.squares_around(sector, margin, [0, self.frame.size()[2]])
    }

    /// Each end of a passage gives the vent that leads into it. The region is on one z-level of one tile.
    pub(super) fn find_vents(&self, region: Region, visit: &mut dyn FnMut(Vent)) {
        let (gaps, square, z) = (self.gaps(region.min), f64::from(self.frame.square), region.min[2]);
        let narrow = gaps.narrow.iter().filter_map(|&gap| {
            let sector = self.space.sector_containing(&self.map, point(gap.at(0.5, 0.0)))?;
            Some((gap, 0.5, self.heights[sector.index()], (gap.length() / square).min(1.0)))
        });
        let low = gaps
            .portals
            .iter()
            .filter_map(|&line| Some((Segment::of(&self.map, line), self.low_opening(line)?)));
        let low = low.flat_map(|(line, opening)| {
            let count = libm::ceil(line.length() / square);
            let width = (line.length() / square).min(1.0);
            (0..count as u32).map(move |piece| (line, (f64::from(piece) + 0.5) / count, opening, width))
        });
        let is_near = |&(mouth, part, Heights { floor, ceiling }, _): &(Segment, f64, Heights, f64)| {
            let at = self.frame.square_at(point(mouth.at(part, 0.0)));
            let [bottom, top] = [floor, ceiling].map(|height| self.frame.holding(2, height.0.into()));
            (0..2).all(|axis| (region.min[axis] - MARGIN..=region.max[axis] + MARGIN).contains(&at[axis]))
                && (bottom - 1..=top + 1).contains(&z)
        };
        for (mouth, part, mut opening, width) in narrow.chain(low).filter(is_near).take(MAX_OPENINGS) {
            let mut probe = |side| self.probe(mouth, part, side, &mut opening);
            let Some(columns) = probe(1.0).and_then(|left| Some([left, probe(-1.0)?])) else { continue };
            let share = percent(width * self.fullness(opening));
            for [from, to] in [columns, [columns[1], columns[0]]] {
                let from = [from[0], from[1], z];
                if region.contains(from)
                    && self.level_beside(from, opening) == Some(z)
                    && let Some(to) = self.level_beside([to[0], to[1], z], opening).map(|z| [to[0], to[1], z])
                    && !self.are_joined(from, to)
                {
                    visit(Vent { from, to, share });
                }
            }
        }
    }

    /// Goes straight out of a place in an opening to the first column with air, narrowing the opening on the way.
    /// A narrow passage may hold a few centres that do not join up, so those count only if it has no other end.
    fn probe(&self, mouth: Segment, part: f64, side: f64, opening: &mut Heights) -> Option<[i32; 2]> {
        let (square, bounds) = (f64::from(self.frame.square), Region::of_size(self.frame.size()));
        let (mut from, mut left, mut found) = (mouth.at(part, 0.0), Some(*opening), None);
        for strides in 0..=2 * MAX_LENGTH {
            self.furthest_probe.fetch_max(strides as usize / 2 + 1, Relaxed);
            let distance = side * (f64::from(strides) * square / 2.0 + 0.25);
            let to = mouth.at(part, distance);
            for line in Segment(from, to).lines(&self.map, &self.space) {
                left = left.zip(self.opening(line)).map(|(left, next)| left.opening(next));
            }
            let Some(left) = left.filter(|left| !left.is_shut()) else { break };
            let column @ [x, y] = self.frame.square_at(point(to));
            let middle = [x, y, self.middle_level(left)];
            if !bounds.contains(middle) || self.is_painted_solid(middle) {
                break;
            }
            let is_beyond = mouth.side(centre(&self.frame, column)) * side > 0.0;
            if is_beyond
                && self.level_beside(middle, left).is_some_and(|z| self.reaches(point(to), [x, y, z]))
            {
                let is_inside = |at| mouth.shifted(at).is_between_walls(&self.map, &self.space);
                let of_centre = mouth.side(centre(&self.frame, column)) / mouth.length();
                if mouth.length() >= 1.5 * square || !is_inside(distance) && !is_inside(of_centre) {
                    found = Some((column, left));
                    break;
                }
                found = found.or(Some((column, left)));
            }
            from = to;
        }
        let (column, narrowed) = found?;
        *opening = narrowed;
        Some(column)
    }

    fn middle_level(&self, opening: Heights) -> i32 {
        self.frame.holding(2, opening.floor.0.midpoint(opening.ceiling.0).into())
    }

    fn is_painted_solid(&self, cell: Cell) -> bool {
        self.painted(self.tile(cell).0, cell).is_some_and(|paint| paint.solid.is_some())
    }

    /// The z-level at which a column meets an opening: a cell's own if the opening holds it, or else the open one
    /// that is nearest to the opening's middle.
    fn level_beside(&self, cell @ [x, y, z]: Cell, opening: Heights) -> Option<i32> {
        let (tile, local) = self.tile(cell);
        let [bottom, top] = self.sectors[tile.sector(local)?.index()].open;
        let ([first, end], middle) = (super::open_levels(&self.frame, opening), self.middle_level(opening));
        let level = if (first..end).contains(&z) { z } else { middle.min(top - 1).max(bottom) };
        let is_beside = level == z && (first..end).contains(&z) || level.abs_diff(middle) <= 1;
        (is_beside && (0..self.frame.size()[2]).contains(&level) && !self.is_solid([x, y, level]))
            .then_some(level)
    }

    /// Whether open steps lead from one square to another, without ever turning away from it.
    fn are_joined(&self, from: Cell, to: Cell) -> bool {
        // Each end is within a vent's length of the opening.
        const MOST: usize = 2 * MAX_LENGTH as usize + 4;
        let [columns, rows] = [0, 1].map(|axis| (from[axis].abs_diff(to[axis]) as usize + 1).min(MOST));
        let toward = [0, 1].map(|axis| (to[axis] - from[axis]).signum());
        let is_open = |cell: Cell, axis: usize| {
            let (tile, local) = self.tile(cell);
            tile.lines(local, axis, toward[axis] < 0)
                .iter()
                .all(|&line| self.line_at(line, cell[2]).is_none())
        };
        [from[2], to[2]].into_iter().take(1 + usize::from(from[2] != to[2])).any(|z| {
            let mut reached = [false; MOST];
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
                let cell = [from[0] + column as i32 * toward[0], from[1] + row as i32 * toward[1], z];
                let is_entered = (row, column) == (0, 0)
                    || column > 0 && reached[column - 1] && is_open(cell, 0)
                    || reached[column] && is_open(cell, 1);
                reached[column] = is_entered && !self.is_solid(cell);
            }
            reached[columns - 1]
        })
    }
}
