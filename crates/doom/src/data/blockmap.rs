//! Finding lines through the blockmap, in the engine's order.

use noisebox_map::{Blocks, Bounds, Fixed, LineId, Point, Ray, SectorId};

use super::LevelData;
use crate::work::WorkBudget;

impl LevelData {
    /// The map's own blockmap, or else the generated one.
    pub fn blockmap(&self) -> &Blocks {
        self.space.built_blocks().unwrap_or(self.space.blocks())
    }

    /// A cell's list as this game reads it. A generated list lacks the 0 that node builders put first.
    fn cell_lines<'a>(&self, list: &'a [LineId]) -> impl Iterator<Item = LineId> + use<'a> {
        let stored = self.space.built_blocks().is_some();
        let skips = stored && !self.reads_line_zero && list.first() == Some(&LineId(0));
        let zero = (!stored && self.reads_line_zero).then_some(LineId(0));
        zero.into_iter().chain(list[usize::from(skips)..].iter().copied())
    }

    /// The lines in the cells under a box. A line may come more than once.
    pub fn lines_near(&self, bounds: Bounds, work: &WorkBudget) -> impl Iterator<Item = LineId> {
        let blocks = self.blockmap();
        let [columns, rows] = blocks.cells_under(bounds);
        columns.flat_map(move |column| {
            rows.clone().flat_map(move |row| self.cell_lines(work.scan(blocks.lines_in(column, row))))
        })
    }

    /// The ray as `P_PathTraverse` casts it, and the lines that it crosses, each with its fraction of the
    /// way. They come in no order, and perhaps twice.
    pub fn intercepts(
        &self,
        mut from: Point,
        to: Point,
        work: &WorkBudget,
    ) -> (Ray, impl Iterator<Item = (Fixed, LineId)>) {
        let nudge_off_grid = |offset: Fixed| Fixed::units((offset.0 & 0x7f_ffff == 0).into());
        let offset = from - self.blockmap().origin();
        from += Point::new(nudge_off_grid(offset.x), nudge_off_grid(offset.y));
        let ray = Ray::between(from, to);
        let is_long = ray.delta.x.abs().max(ray.delta.y.abs()) > Fixed::units(16);
        let lines = self.blockmap().lists_along([from, to]).flat_map(|list| self.cell_lines(work.scan(list)));
        let intercepts = lines.filter_map(move |id| {
            let line = self.line(id).ray;
            let crosses = if is_long {
                ray.has_behind_finely(line.start) != ray.has_behind_finely(line.end())
            } else {
                line.has_behind(from) != line.has_behind(to)
            };
            let fraction = crosses.then(|| ray.fraction_at(line))?;
            (Fixed::ZERO..=Fixed::ONE).contains(&fraction).then_some((fraction, id))
        });
        (ray, intercepts)
    }

    /// As [`Self::intercepts`], with each line once and the nearest first.
    pub fn sorted_intercepts(
        &self,
        from: Point,
        to: Point,
        work: &WorkBudget,
    ) -> (Ray, Vec<(Fixed, LineId)>) {
        let (ray, intercepts) = self.intercepts(from, to, work);
        let mut sorted: Vec<(Fixed, LineId)> = Vec::new();
        for (fraction, id) in intercepts {
            if !work.spend(sorted.len()) {
                break;
            }
            let index = sorted.partition_point(|earlier| earlier.0 <= fraction);
            let mut ties = sorted[..index].iter().rev().take_while(|earlier| earlier.0 == fraction);
            if ties.all(|tie| tie.1 != id) {
                sorted.insert(index, (fraction, id));
            }
        }
        (ray, sorted)
    }

    /// The sectors that a box touches: both of each line that it lies across, then the one at its centre.
    pub fn sectors_touching(
        &self,
        bounds: Bounds,
        centre: SectorId,
        work: &WorkBudget,
    ) -> impl Iterator<Item = SectorId> {
        let near = self.lines_near(bounds, work).map(|line| self.line(line));
        let touched = near.filter(move |line| line.ray.touches(bounds));
        touched.flat_map(|line| [Some(line.front), line.back]).flatten().chain([centre])
    }
}
