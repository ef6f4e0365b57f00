//! A map's floor in connected pieces, which is how those who walk meet it. A joined sector is several areas, and a
//! self-referencing sector is one area with the sector around it.

use std::cell::Cell;

use noisebox_map::{Bounds, LineId, Map, Point, SectorId, Space};

/// The most lines that are looked at to find what lies beside what. After that, a whole sector is one area.
const MAX_LOOKS: usize = 40_000_000;
/// How far along a line a search starts. It is no round number, so that the search meets no vertex.
const ALONG: f64 = 0.493_721;

/// An area's number, from 0.
pub(super) type Area = usize;

/// One side of a line.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Side {
    pub line: LineId,
    pub is_back: bool,
}

impl Side {
    fn index(self) -> usize {
        2 * self.line.index() + usize::from(self.is_back)
    }

    pub fn other(self) -> Self {
        Self { is_back: !self.is_back, ..self }
    }

    pub fn sector(self, map: &Map) -> Option<SectorId> {
        if self.is_back { map[self.line].back } else { Some(map[self.line].front) }
    }
}

pub(super) struct Areas<'a> {
    map: &'a Map,
    space: &'a Space,
    looks: Cell<usize>,
    /// By the index of a side.
    area_of: Vec<Area>,
    sides: Vec<Vec<Side>>,
}

/// Union-find.
struct Sets(Vec<usize>);

impl Sets {
    fn root(&mut self, mut item: usize) -> usize {
        while self.0[item] != item {
            self.0[item] = self.0[self.0[item]];
            item = self.0[item];
        }
        item
    }

    fn join(&mut self, a: Side, b: Side) {
        let (a, b) = (self.root(a.index()), self.root(b.index()));
        self.0[a.max(b)] = a.min(b);
    }
}

impl<'a> Areas<'a> {
    pub fn of(map: &'a Map, space: &'a Space) -> Self {
        let count = 2 * map.lines.len();
        let mut areas =
            Self { map, space, looks: Cell::new(MAX_LOOKS), area_of: vec![0; count], sides: Vec::new() };
        let both = map.line_ids().flat_map(|line| [false, true].map(|is_back| Side { line, is_back }));
        let sides: Vec<_> = both.filter(|side| side.sector(map).is_some()).collect();
        let mut sets = Sets((0..count).collect());

        // A sector's sides that meet at a corner border one area, and so do two sides that face each other.
        let mut corners: Vec<_> = sides
            .iter()
            .flat_map(|&side| map.ends(side.line).map(|end| ((side.sector(map), end), side)))
            .collect();
        corners.sort_unstable_by_key(|corner| corner.0);
        for pair in corners.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            sets.join(pair[0].1, pair[1].1);
        }
        for &side in &sides {
            let [[x0, y0], [x1, y1]] = map.ends(side.line).map(Point::to_f64);
            if areas.looks.get() == 0 {
                side.sector(map)
                    .and_then(|sector| areas.first_side(sector))
                    .into_iter()
                    .for_each(|first| sets.join(side, first));
            } else if y0 != y1 && (y1 < y0) == side.is_back {
                let facing = areas.side_east_of([x0 + (x1 - x0) * ALONG, y0 + (y1 - y0) * ALONG]);
                facing.into_iter().for_each(|facing| sets.join(side, facing));
            }
        }
        for side in sides {
            let root = sets.root(side.index());
            if root == side.index() {
                areas.area_of[root] = areas.sides.len();
                areas.sides.push(Vec::new());
            }
            areas.area_of[side.index()] = areas.area_of[root];
            areas.sides[areas.area_of[root]].push(side);
        }
        areas
    }

    /// The nearest side due east of a place. `None` if that is the back of a wall, or there is none.
    fn side_east_of(&self, [x, y]: [f64; 2]) -> Option<Side> {
        let blocks = self.space.blocks();
        let [left, bottom] = blocks.origin().to_f64();
        let [first, row] = [x - left, y - bottom].map(|units| libm::floor(units / 128.0) as i32);
        let mut nearest: Option<(f64, Side)> = None;
        for column in first.max(0)..blocks.size()[0] {
            let lines = blocks.lines_in(column, row);
            self.looks.set(self.looks.get().saturating_sub(1 + lines.len()));
            for &line in lines {
                let [[x0, y0], [x1, y1]] = self.map.ends(line).map(Point::to_f64);
                if (y0 < y) == (y1 < y) {
                    continue;
                }
                let met = x0 + (x1 - x0) * (y - y0) / (y1 - y0);
                if met > x + 1e-4 && nearest.is_none_or(|(best, _)| met < best) {
                    nearest = Some((met, Side { line, is_back: y1 > y0 }));
                }
            }
            if nearest.is_some_and(|(met, _)| met < left + f64::from(column + 1) * 128.0) {
                break;
            }
        }
        nearest.map(|found| found.1).filter(|side| side.sector(self.map).is_some())
    }

    fn first_side(&self, sector: SectorId) -> Option<Side> {
        let &line = self.space.lines_of(sector).first()?;
        Some(Side { line, is_back: self.map[line].front != sector })
    }

    pub fn count(&self) -> usize {
        self.sides.len()
    }

    /// The area at a point, or one of its sector's if the point is in the void.
    pub fn at(&self, point: Point, sector: SectorId) -> Option<Area> {
        // As in the engines, a point on a line is west or south of it.
        let near = point.to_f64().map(|units| units - 0.001);
        let side = (self.looks.get() > 0).then(|| self.side_east_of(near)).flatten();
        self.beside(side.or_else(|| self.first_side(sector))?)
    }

    /// `None` behind a wall.
    pub fn beside(&self, side: Side) -> Option<Area> {
        side.sector(self.map).map(|_| self.area_of[side.index()])
    }

    /// The areas in front of a line and behind it.
    pub fn along(&self, line: LineId) -> impl Iterator<Item = Area> {
        [false, true].into_iter().filter_map(move |is_back| self.beside(Side { line, is_back }))
    }

    pub fn within(&self, sector: SectorId) -> impl Iterator<Item = Area> {
        let sides = self
            .space
            .lines_of(sector)
            .iter()
            .map(move |&line| Side { line, is_back: self.map[line].front != sector });
        sides.filter_map(|side| self.beside(side))
    }

    /// The sides that face into an area.
    pub fn sides(&self, area: Area) -> &[Side] {
        &self.sides[area]
    }

    pub fn sectors(&self, area: Area) -> impl Iterator<Item = SectorId> {
        self.sides[area].iter().filter_map(|side| side.sector(self.map))
    }

    pub fn bounds(&self, area: Area) -> Bounds {
        Bounds::of(self.sides[area].iter().flat_map(|side| self.map.ends(side.line)))
    }
}
