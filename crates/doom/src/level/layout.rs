//! What never changes while a map is played, in the form that the inner loops want.

use std::sync::Arc;

use enumset::EnumSet;
use noisebox_map::{Blocks, Bounds, Fixed, LineFlag, LineId, Map, Point, Ray, Sector, SectorId, Space};
use noisebox_rules::{Effect, Rules, SectorEffect, Special};

use super::carriers::Carriers;
use super::work::Work;

pub(super) struct Layout {
    pub map: Arc<Map>,
    pub space: Arc<Space>,
    /// How many sectors the caller's map has. One without any is lent a sector for its things to stand in.
    pub sector_count: usize,
    pub bounds: Bounds,
    pub edges: Vec<Edge>,
    /// The special lines, ascending, each with its meaning if it is simulated.
    pub specials: Vec<(LineId, Option<Special>)>,
    pub effects: Vec<Option<SectorEffect>>,
    /// For a sector with deep water, the sector whose floor is the surface.
    pub water: Vec<Option<SectorId>>,
    pub carriers: Carriers,
    by_tag: Vec<(i32, SectorId)>,
    reads_line_zero: bool,
}

/// A line's geometry.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub ray: Ray,
    pub front: SectorId,
    pub back: Option<SectorId>,
    pub two_sided: bool,
    pub flags: EnumSet<LineFlag>,
    /// Its place among the special lines.
    pub special: Option<u32>,
}

impl Edge {
    /// The back sector, unless the line is a wall by its flag or for want of one.
    pub fn beyond(&self) -> Option<SectorId> {
        self.back.filter(|_| self.two_sided)
    }
}

impl Layout {
    pub fn new(mut map: Arc<Map>, mut space: Arc<Space>, rules: &Rules) -> Self {
        let sector_count = map.sectors.len();
        if sector_count == 0 {
            Arc::make_mut(&mut map).sectors.push(Sector::default());
            space = Arc::new(Space::new(&map));
        }
        let mut specials = Vec::new();
        let edge = |id| {
            let (line, [from, to]) = (&map[id], map.ends(id));
            let special = (line.special != 0).then(|| {
                specials.push((id, rules.special(line)));
                specials.len() as u32 - 1
            });
            let (front, back, two_sided, flags) = (line.front, line.back, line.is_two_sided(), line.flags);
            Edge { ray: Ray::between(from, to), front, back, two_sided, flags, special }
        };
        let edges = map.line_ids().map(edge).collect();
        let mut by_tag: Vec<_> = map.sector_ids().map(|id| (map[id].tag, id)).collect();
        by_tag.sort_unstable();
        let mut layout = Self {
            sector_count,
            bounds: map.bounds(),
            edges,
            specials,
            effects: map
                .sectors
                .iter()
                .map(|sector| rules.sector_effect(sector.special, sector.tag))
                .collect(),
            water: Vec::new(),
            carriers: Carriers::default(),
            by_tag,
            reads_line_zero: rules.reads_line_zero && !map.lines.is_empty(),
            map,
            space,
        };
        layout.water = layout.find_water();
        layout.carriers = Carriers::find(&layout);
        layout
    }

    fn find_water(&self) -> Vec<Option<SectorId>> {
        let mut water = vec![None; self.map.sectors.len()];
        // The last line with a tag wins, so each tag need only be visited once.
        for &(line, special) in self.specials.iter().rev() {
            if special.is_some_and(|special| special.effect == Effect::DeepWater) {
                for sector in self.tagged(self.map[line].tag) {
                    if water[sector.index()].is_some() {
                        break;
                    }
                    water[sector.index()] = Some(self.map[line].front);
                }
            }
        }
        water
    }

    pub fn edge(&self, line: LineId) -> &Edge {
        &self.edges[line.index()]
    }

    /// The sectors with a tag, ascending.
    pub fn tagged(&self, tag: i32) -> impl Iterator<Item = SectorId> {
        let first = self.by_tag.partition_point(|entry| entry.0 < tag);
        self.by_tag[first..].iter().take_while(move |entry| entry.0 == tag).map(|entry| entry.1)
    }

    /// The blockmap that the engine would use.
    pub fn blocks(&self) -> &Blocks {
        self.space.built_blocks().unwrap_or(self.space.blocks())
    }

    /// A cell's list as this game reads it. A generated one lacks the 0 that node builders put first.
    fn as_read<'a>(&self, list: &'a [LineId]) -> impl Iterator<Item = LineId> + use<'a> {
        let stored = self.space.built_blocks().is_some();
        let skips = stored && !self.reads_line_zero && list.first() == Some(&LineId(0));
        let zero = (!stored && self.reads_line_zero).then_some(LineId(0));
        zero.into_iter().chain(list[usize::from(skips)..].iter().copied())
    }

    /// The lines in the cells under a box, in the engine's order. A line may come more than once.
    pub fn lines_near(&self, bounds: Bounds, work: &Work) -> impl Iterator<Item = LineId> {
        let blocks = self.blocks();
        let [columns, rows] = blocks.cells_under(bounds);
        columns.flat_map(move |column| {
            rows.clone().flat_map(move |row| self.as_read(work.over(blocks.lines_in(column, row))))
        })
    }

    /// The ray as `P_PathTraverse` casts it, and the lines that it meets, in no order and perhaps twice.
    pub fn crossings(
        &self,
        mut from: Point,
        to: Point,
        work: &Work,
    ) -> (Ray, impl Iterator<Item = (Fixed, LineId)>) {
        let on_grid = |offset: Fixed| Fixed::units((offset.0 & 0x7f_ffff == 0).into());
        let offset = from - self.blocks().origin();
        from += Point::new(on_grid(offset.x), on_grid(offset.y));
        let ray = Ray::between(from, to);
        let long = ray.delta.x.abs().max(ray.delta.y.abs()) > Fixed::units(16);
        let lines = self.blocks().lists_along([from, to]).flat_map(|list| self.as_read(work.over(list)));
        let crossings = lines.filter_map(move |id| {
            let line = self.edge(id).ray;
            let crosses = if long {
                ray.has_behind_finely(line.start) != ray.has_behind_finely(line.end())
            } else {
                line.has_behind(from) != line.has_behind(to)
            };
            let fraction = crosses.then(|| ray.fraction_at(line))?;
            (Fixed::ZERO..=Fixed::ONE).contains(&fraction).then_some((fraction, id))
        });
        (ray, crossings)
    }

    /// As [`Self::crossings`], with each line once and the nearest first.
    pub fn trace(&self, from: Point, to: Point, work: &Work) -> (Ray, Vec<(Fixed, LineId)>) {
        let (ray, crossings) = self.crossings(from, to, work);
        let mut met: Vec<(Fixed, LineId)> = Vec::new();
        for (fraction, id) in crossings {
            if !work.spend(met.len()) {
                break;
            }
            let place = met.partition_point(|earlier| earlier.0 <= fraction);
            let mut ties = met[..place].iter().rev().take_while(|earlier| earlier.0 == fraction);
            if ties.all(|tie| tie.1 != id) {
                met.insert(place, (fraction, id));
            }
        }
        (ray, met)
    }

    /// The sectors that a box touches: its centre's, and both of each line that it lies across.
    pub fn touched(
        &self,
        at: Point,
        radius: Fixed,
        centre: SectorId,
        work: &Work,
    ) -> impl Iterator<Item = SectorId> {
        let bounds = Bounds::around(at, radius);
        let edges = self
            .lines_near(bounds, work)
            .map(|line| self.edge(line))
            .filter(move |edge| edge.ray.touches(bounds));
        edges.flat_map(|edge| [Some(edge.front), edge.back]).flatten().chain([centre])
    }
}
