//! Lines sorted into 128-unit cells.

use std::ops::RangeInclusive;

use crate::{Blockmap, Bounds, Fixed, LineId, Map, MapError, Point};

const CELL_BITS: u32 = 23;

/// A blockmap, either a map's own or one generated for it.
#[derive(Clone, Debug)]
pub struct Blocks {
    origin: [i64; 2],
    columns: i32,
    rows: i32,
    /// Where each cell's run of `lines` starts, and one more for the end.
    starts: Vec<u32>,
    lines: Vec<LineId>,
}

impl Blocks {
    /// The cells under a map, without their lists.
    fn over(map: &Map) -> Self {
        let Bounds { min, max } = map.bounds();
        let origin = [min.x, min.y].map(|edge| i64::from(edge.floor()) << 16);
        let mut blocks = Self { origin, columns: 0, rows: 0, starts: Vec::new(), lines: Vec::new() };
        [blocks.columns, blocks.rows] = blocks.cell_of(max).map(|last| last + 1);
        blocks
    }

    /// Refuses lines that are too long or too close together to index, without indexing them.
    pub(crate) fn check_crowding(map: &Map) -> Result<(), MapError> {
        let blocks = Self::over(map);
        let mut rows = vec![0; blocks.rows as usize];
        for cell in map.line_ids().flat_map(|line| blocks.cells_along(map.ends(line))) {
            let row = &mut rows[cell / blocks.columns as usize];
            *row += 1;
            if *row > Map::MAX_ROW_LINES {
                let what = "lines in one row of 128-unit cells, counting a line once for each cell";
                return Err(MapError::Crowded { what, limit: Map::MAX_ROW_LINES });
            }
        }
        Ok(())
    }

    /// Lists each line, in ascending order, in every cell that it touches.
    pub fn generate(map: &Map) -> Self {
        let blocks = Self::over(map);
        let mut starts = vec![0u32; (blocks.columns * blocks.rows) as usize + 1];
        for line in map.line_ids() {
            blocks.cells_along(map.ends(line)).for_each(|cell| starts[cell] += 1);
        }
        for cell in 1..starts.len() {
            starts[cell] += starts[cell - 1];
        }
        let mut lines = vec![LineId(0); starts[starts.len() - 1] as usize];
        for line in map.line_ids().rev() {
            for cell in blocks.cells_along(map.ends(line)) {
                starts[cell] -= 1;
                lines[starts[cell] as usize] = line;
            }
        }
        Self { starts, lines, ..blocks }
    }

    pub(crate) fn from_built(blockmap: &Blockmap) -> Self {
        let mut starts = vec![0];
        let mut lines = Vec::new();
        for cell in &blockmap.cells {
            lines.extend(cell);
            starts.push(lines.len() as u32);
        }
        Self {
            origin: [blockmap.origin.x, blockmap.origin.y].map(|edge| edge.0.into()),
            columns: blockmap.columns as i32,
            rows: (blockmap.cells.len() / blockmap.columns as usize) as i32,
            starts,
            lines,
        }
    }

    pub fn origin(&self) -> Point {
        Point::from(self.origin.map(|edge| Fixed(edge as i32)))
    }

    /// Columns and rows.
    pub fn size(&self) -> [i32; 2] {
        [self.columns, self.rows]
    }

    /// The column and row of a point, which may be off the blockmap.
    pub fn cell_of(&self, point: Point) -> [i32; 2] {
        [(point.x, self.origin[0]), (point.y, self.origin[1])]
            .map(|(at, origin)| ((i64::from(at.0) - origin) >> CELL_BITS) as i32)
    }

    /// The columns and rows under a box, cut to the blockmap.
    pub fn cells_under(&self, bounds: Bounds) -> [RangeInclusive<i32>; 2] {
        let (min, max) = (self.cell_of(bounds.min), self.cell_of(bounds.max));
        [min[0].max(0)..=max[0].min(self.columns - 1), min[1].max(0)..=max[1].min(self.rows - 1)]
    }

    /// A cell's lines; none if it is off the blockmap.
    pub fn lines_in(&self, column: i32, row: i32) -> &[LineId] {
        if !(0..self.columns).contains(&column) || !(0..self.rows).contains(&row) {
            return &[];
        }
        self.cell((row * self.columns + column) as usize)
    }

    /// How many cells of a row have no lines, from a column eastward, or 0 if it is off the blockmap.
    pub(super) fn empty_run(&self, column: i32, row: i32) -> usize {
        if !(0..self.columns).contains(&column) || !(0..self.rows).contains(&row) {
            return 0;
        }
        let starts =
            &self.starts[(row * self.columns + column) as usize..=((row + 1) * self.columns) as usize];
        starts[1..].partition_point(|&end| end == starts[0])
    }

    /// The lines in the cells under a box, x outer and y inner. A line comes once for each of its cells.
    pub fn lines_near(&self, bounds: Bounds) -> impl Iterator<Item = LineId> {
        let [columns, rows] = self.cells_under(bounds);
        columns.flat_map(move |column| rows.clone().flat_map(move |row| self.lines_in(column, row))).copied()
    }

    /// The lines in the cells that a segment touches. A line comes once for each of its cells.
    pub fn lines_along(&self, ends: [Point; 2]) -> impl Iterator<Item = LineId> {
        self.cells_along(ends).flat_map(|cell| self.cell(cell)).copied()
    }

    /// The list of each cell that a segment touches.
    pub fn lists_along(&self, ends: [Point; 2]) -> impl Iterator<Item = &[LineId]> {
        self.cells_along(ends).map(|cell| self.cell(cell))
    }

    fn cell(&self, cell: usize) -> &[LineId] {
        &self.lines[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }

    fn cells_along(&self, ends: [Point; 2]) -> impl Iterator<Item = usize> {
        let [columns, rows] = self.cells_under(Bounds::of(ends));
        let [[x0, y0], [x1, y1]] = ends.map(|end| {
            [(end.x, self.origin[0]), (end.y, self.origin[1])]
                .map(|(at, origin)| (i64::from(at.0) - origin) as f64 / f64::from(1 << CELL_BITS))
        });
        rows.flat_map(move |row| {
            let x_at = |y: i32| x0 + (x1 - x0) * ((f64::from(y) - y0) / (y1 - y0)).clamp(0.0, 1.0);
            let (a, b) = if y0 == y1 { (x0, x1) } else { (x_at(row), x_at(row + 1)) };
            // The margin keeps rounding from dropping a cell that the segment only grazes.
            let first = (libm::floor(a.min(b) - 1e-9) as i32).max(*columns.start());
            let last = (libm::floor(a.max(b) + 1e-9) as i32).min(*columns.end());
            (first..=last).map(move |column| (row * self.columns + column) as usize)
        })
    }
}
