//! Finding lines through the blockmap, in the engine's order.

use noisebox_map::{Blocks, Bounds, Fixed, LineId, Map, Point, Ray, Space};
use noisebox_rules::Rules;

use super::LevelData;
use crate::work::WorkBudget;

/// Each cell's list of lines, as one game reads it.
pub(super) struct CellLines {
    size: [i32; 2],
    /// Where each cell's run of `lines` starts, and one more for the end.
    starts: Vec<u32>,
    lines: Vec<LineId>,
}

impl CellLines {
    pub fn new(map: &Map, space: &Space, rules: &Rules) -> Self {
        let (is_stored, blocks) =
            (space.built_blocks().is_some(), space.built_blocks().unwrap_or(space.blocks()));
        let size = blocks.size();
        let lists =
            || (0..size[1]).flat_map(|row| (0..size[0]).map(move |column| blocks.lines_in(column, row)));
        // Node builders put a 0 first. Doom reads it as line 0; Boom skips whatever is first; MBF21 checks.
        let skips_first = is_stored
            && !rules.reads_line_zero
            && (!rules.is_mbf21() || lists().all(|list| list.first() == Some(&LineId(0))));
        // A port that has to rebuild the blockmap of a finished map lists the last line first.
        let is_rebuilt = !is_stored && map.built.as_ref().is_some_and(|built| built.root().is_some());
        let (mut starts, mut lines) = (vec![0], Vec::new());
        for list in lists() {
            lines.extend((!is_stored && rules.reads_line_zero && !map.lines.is_empty()).then_some(LineId(0)));
            let first = lines.len();
            lines.extend(list.iter().skip(skips_first.into()));
            if is_rebuilt {
                lines[first..].reverse();
            }
            starts.push(lines.len() as u32);
        }
        Self { size, starts, lines }
    }
}

impl LevelData {
    /// The map's own blockmap, or else the generated one.
    #[inline]
    pub fn blockmap(&self) -> &Blocks {
        self.space.built_blocks().unwrap_or(self.space.blocks())
    }

    #[inline]
    pub fn has_cell(&self, [column, row]: [i32; 2]) -> bool {
        (0..self.cells.size[0]).contains(&column) && (0..self.cells.size[1]).contains(&row)
    }

    /// A cell's lines; none if it is off the blockmap.
    #[inline]
    pub fn lines_in(&self, cell: [i32; 2]) -> &[LineId] {
        if !self.has_cell(cell) {
            return &[];
        }
        let index = (cell[1] * self.cells.size[0] + cell[0]) as usize;
        &self.cells.lines[self.cells.starts[index] as usize..self.cells.starts[index + 1] as usize]
    }

    /// The lines in the cells under a box. A line may come more than once.
    pub fn lines_near(&self, bounds: Bounds, work: &WorkBudget) -> impl Iterator<Item = LineId> {
        let [columns, rows] = self.blockmap().cells_under(bounds);
        let cells = columns.flat_map(move |column| rows.clone().map(move |row| [column, row]));
        cells.flat_map(|cell| work.scan(self.lines_in(cell))).copied()
    }

    /// The lines that a box lies across, each once.
    pub fn lines_touching(&self, bounds: Bounds, work: &WorkBudget) -> Vec<LineId> {
        let mut touched = Vec::new();
        for line in self.lines_near(bounds, work) {
            if self.line(line).touches(bounds) && !work.scan(&touched).contains(&line) {
                touched.push(line);
            }
        }
        touched
    }

    /// The ray as `P_PathTraverse` casts it: a start on the edge of a cell is moved off it.
    pub fn ray_through_cells(&self, from: Point, to: Point) -> Ray {
        let nudge = |offset: Fixed| Fixed::units((offset.0 & 0x7f_ffff == 0).into());
        let offset = from - self.blockmap().origin();
        Ray::between(from + Point::new(nudge(offset.x), nudge(offset.y)), to)
    }

    /// How far along a ray it meets a segment that it is known to cross, if that is within its length.
    pub fn fraction_along(&self, ray: Ray, segment: Ray) -> Option<Fixed> {
        let fraction =
            if self.info.rules.is_mbf21() { ray.wide_fraction_at(segment) } else { ray.fraction_at(segment) };
        (Fixed::ZERO..=Fixed::ONE).contains(&fraction).then_some(fraction)
    }

    /// How far along a ray it crosses a line, if it does.
    pub fn crossing(&self, ray: Ray, line: LineId) -> Option<Fixed> {
        let line = self.line(line).ray;
        let crosses = if ray.delta.x.abs().max(ray.delta.y.abs()) > Fixed::units(16) {
            ray.has_behind_finely(line.start) != ray.has_behind_finely(line.end())
        } else {
            line.has_behind(ray.start) != line.has_behind(ray.end())
        };
        if crosses { self.fraction_along(ray, line) } else { None }
    }

    /// Every line that a ray crosses, with its fraction of the way. They come in no order, and perhaps twice.
    pub fn crossings(&self, ray: Ray, work: &WorkBudget) -> impl Iterator<Item = (Fixed, LineId)> {
        let lines = self.space.blocks().lists_along([ray.start, ray.end()]).flat_map(|list| work.scan(list));
        lines.filter_map(move |&line| Some((self.crossing(ray, line)?, line)))
    }
}
