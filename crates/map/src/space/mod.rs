//! Spatial queries: which sector holds a point, and which lines are near.

mod blocks;
mod portals;

pub use blocks::Blocks;
pub use portals::Portal;

use crate::{Bounds, Built, Child, Fixed, LineId, Map, Node, Point, SectorId};

/// An index over one map's geometry. It stays valid while no vertex moves and no line changes its ends, sectors or
/// portal; queries take that map again.
#[derive(Clone, Debug)]
pub struct Space {
    generated: Blocks,
    built: Option<Blocks>,
    sector_lines: Vec<Vec<LineId>>,
    portals: Vec<Portal>,
    /// All sectors' neighbours in one list, and where each sector's begin, so that a search reads little memory.
    neighbours: Vec<(LineId, SectorId)>,
    first_neighbours: Vec<usize>,
}

impl Space {
    /// Indexes a map that has passed [`Map::validate`].
    pub fn new(map: &Map) -> Self {
        let mut sector_lines = vec![Vec::new(); map.sectors.len()];
        for id in map.line_ids() {
            for sector in map[id].sectors() {
                let lines = &mut sector_lines[sector.index()];
                if lines.last() != Some(&id) {
                    lines.push(id);
                }
            }
        }
        let (mut neighbours, mut first_neighbours) = (Vec::new(), vec![0]);
        for (sector, lines) in map.sector_ids().zip(&sector_lines) {
            let beyond = |&line: &LineId| Some((line, map[line].sectors().find(|&other| other != sector)?));
            neighbours.extend(lines.iter().filter_map(beyond));
            first_neighbours.push(neighbours.len());
        }
        let built = map.built.as_ref().and_then(|built| built.blockmap.as_ref()).map(Blocks::from_built);
        let mut space = Self {
            generated: Blocks::generate(map),
            built,
            sector_lines,
            neighbours,
            first_neighbours,
            portals: Vec::new(),
        };
        space.portals = portals::find(map, &space);
        space
    }

    /// Every way that sound has through a portal, in the order of the sectors that they lead from.
    pub fn portals(&self) -> &[Portal] {
        &self.portals
    }

    /// The ways that sound has out of a sector through portals. Neither heights nor block lines stop it there.
    pub fn portals_from(&self, sector: SectorId) -> &[Portal] {
        let rest = &self.portals[self.portals.partition_point(|portal| portal.from < sector)..];
        &rest[..rest.partition_point(|portal| portal.from == sector)]
    }

    /// A generated blockmap, which misses no line.
    pub fn blocks(&self) -> &Blocks {
        &self.generated
    }

    /// The map's own blockmap, if it came with one.
    pub fn built_blocks(&self) -> Option<&Blocks> {
        self.built.as_ref()
    }

    /// A sector's lines, ascending.
    pub fn lines_of(&self, sector: SectorId) -> &[LineId] {
        &self.sector_lines[sector.index()]
    }

    /// Those of a sector's lines that have another sector on their far side, each with that sector.
    #[doc(hidden)]
    pub fn neighbours_of(&self, sector: SectorId) -> &[(LineId, SectorId)] {
        &self.neighbours[self.first_neighbours[sector.index()]..self.first_neighbours[sector.index() + 1]]
    }

    /// The box around a sector.
    pub fn bounds_of(&self, map: &Map, sector: SectorId) -> Bounds {
        Bounds::of(self.lines_of(sector).iter().flat_map(|&line| map.ends(line)))
    }

    /// The sector that holds a point, or `None` in the void behind the walls.
    pub fn sector_containing(&self, map: &Map, point: Point) -> Option<SectorId> {
        let by_lines = self.sector_by_lines(map, point, &mut 0)?;
        Some(sector_by_nodes(map, point, &mut 0).unwrap_or(by_lines))
    }

    /// The sector that an engine gives a point (`R_PointInSubsector`). A point in the void gets a sector
    /// nearby; only a map without lines gives `None`.
    pub fn sector_at(&self, map: &Map, point: Point) -> Option<SectorId> {
        self.sector_at_counting(map, point, &mut 0)
    }

    /// As [`Self::sector_at`], adding the nodes, cells and lines that it looks at to `steps`.
    #[doc(hidden)]
    pub fn sector_at_counting(&self, map: &Map, point: Point, steps: &mut usize) -> Option<SectorId> {
        const REACH: Fixed = Fixed::units(256);
        sector_by_nodes(map, point, steps)
            .or_else(|| self.sector_by_lines(map, point, steps))
            .or_else(|| {
                // Computing a distance takes several times as long as a side test.
                *steps += 4 * self.generated.lines_near(Bounds::around(point, REACH)).count();
                self.nearest_line(map, point, REACH).map(|line| map[line].front)
            })
            .or_else(|| map.lines.first().map(|line| line.front))
    }

    /// The line closest to a point, if one is within `reach`.
    pub fn nearest_line(&self, map: &Map, point: Point, reach: Fixed) -> Option<LineId> {
        self.generated
            .lines_near(Bounds::around(point, reach))
            .map(|line| (point.distance_to_segment(map.ends(line)), line))
            .filter(|&(distance, _)| distance <= reach.to_f64())
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
            .map(|(_, line)| line)
    }

    /// Looks east for the first line and takes its near side. As in the engines, a point on a vertical
    /// line is west of it, and one on a horizontal line is south of it.
    fn sector_by_lines(&self, map: &Map, point: Point, steps: &mut usize) -> Option<SectorId> {
        let blocks = &self.generated;
        let [first_column, row] = blocks.cell_of(point);
        let [x, y] = point.to_f64();
        // Where the line is met, and how it leans below that, which breaks a tie at a shared vertex.
        let mut nearest: Option<((f64, f64), Option<SectorId>)> = None;
        let empty = blocks.empty_run(first_column.max(0), row);
        *steps += empty;
        for column in first_column.max(0) + empty as i32..blocks.size()[0] {
            let lines = blocks.lines_in(column, row);
            *steps += 1 + lines.len();
            for &id in lines {
                let [from, to] = map.ends(id).map(Point::to_f64);
                if (from[1] < y) == (to[1] < y) {
                    continue;
                }
                let southward = to[1] < y;
                let (top, bottom) = if southward { (from, to) } else { (to, from) };
                let lean = (bottom[0] - top[0]) / (top[1] - bottom[1]);
                let key = (top[0] + (bottom[0] - top[0]) * (top[1] - y) / (top[1] - bottom[1]), lean);
                if key.0 >= x && nearest.is_none_or(|(best, _)| key < best) {
                    nearest = Some((key, if southward { Some(map[id].front) } else { map[id].back }));
                }
            }
            let column_end = blocks.origin().x.to_f64() + f64::from(column + 1) * 128.0;
            if nearest.is_some_and(|((met, _), _)| met < column_end) {
                break;
            }
        }
        nearest?.1
    }
}

fn sector_by_nodes(map: &Map, point: Point, steps: &mut usize) -> Option<SectorId> {
    let built = map.built.as_ref()?;
    Some(built.subsectors[built.descend(point, steps)? as usize].0)
}

impl Built {
    /// `R_PointInSubsector`; `None` without a tree.
    pub fn subsector_at(&self, point: Point) -> Option<u32> {
        self.descend(point, &mut 0)
    }

    /// As [`Self::subsector_at`], adding the nodes that it looks at to `steps`.
    #[doc(hidden)]
    #[inline]
    pub fn descend(&self, point: Point, steps: &mut usize) -> Option<u32> {
        let mut child = self.root()?;
        loop {
            *steps += 1;
            match child {
                Child::Subsector(subsector) => return Some(subsector),
                Child::Node(node) => {
                    let node = &self.nodes[node as usize];
                    child = node.2[usize::from(node.has_behind(point))];
                }
            }
        }
    }
}

impl Node {
    /// `R_PointOnSide`.
    #[inline]
    fn has_behind(&self, point: Point) -> bool {
        let Self(start, delta, _) = *self;
        let offset = point - start;
        let sloped = delta.x != Fixed::ZERO && delta.y != Fixed::ZERO;
        if sloped && (delta.x.0 ^ delta.y.0 ^ offset.x.0 ^ offset.y.0) < 0 {
            return (delta.y.0 ^ offset.x.0) < 0;
        }
        point.is_behind(start, delta)
    }
}

impl Point {
    /// `P_PointOnLineSide`: whether the point is on the back of the line from `start` along `delta`.
    #[inline]
    pub fn is_behind(self, start: Point, delta: Point) -> bool {
        if delta.x == Fixed::ZERO {
            return if self.x <= start.x { delta.y.0 > 0 } else { delta.y.0 < 0 };
        }
        if delta.y == Fixed::ZERO {
            return if self.y <= start.y { delta.x.0 < 0 } else { delta.x.0 > 0 };
        }
        let offset = self - start;
        offset.y.times(delta.x >> 16) >= (delta.y >> 16).times(offset.x)
    }

    /// The true distance to the nearest point of a segment, in map units.
    pub fn distance_to_segment(self, ends: [Point; 2]) -> f64 {
        let [x, y] = self.way_to_segment(ends);
        libm::hypot(x, y)
    }

    /// From here to the segment's nearest point, in map units.
    pub(crate) fn way_to_segment(self, ends: [Point; 2]) -> [f64; 2] {
        let ([x, y], [[x0, y0], [x1, y1]]) = (self.to_f64(), ends.map(Point::to_f64));
        let (dx, dy) = (x1 - x0, y1 - y0);
        let length_squared = (dx * dx + dy * dy).max(f64::MIN_POSITIVE);
        let along = (((x - x0) * dx + (y - y0) * dy) / length_squared).clamp(0.0, 1.0);
        [x0 + dx * along - x, y0 + dy * along - y]
    }
}
