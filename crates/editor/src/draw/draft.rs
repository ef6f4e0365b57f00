//! The working copy of a map, in which either side of a line may be void until the edit is finished.

use std::collections::BTreeMap;
use std::sync::Arc;

use noisebox_map::{Line, LineId, Map, Point, Sector, SectorId, Side, VertexId};

use super::plane::{self, Segment};

/// A sector, or `None` for the void.
pub type Ground = Option<SectorId>;

/// One side of a line, directed so that what it faces is on its right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Half(pub usize);

impl Half {
    /// The front and the back.
    pub fn both(line: LineId) -> [Self; 2] {
        [Self(line.index() * 2), Self(line.index() * 2 + 1)]
    }

    pub fn line(self) -> LineId {
        LineId::new(self.0 / 2)
    }

    pub fn is_front(self) -> bool {
        self.0.is_multiple_of(2)
    }

    pub fn twin(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub fn ends(self, map: &Map) -> Segment {
        let [from, to] = map.ends(self.line());
        if self.is_front() { [from, to] } else { [to, from] }
    }
}

pub struct Draft<'a> {
    pub before: &'a Map,
    /// Its lines' `front` and `back` are stale: `ground` has them.
    pub map: Map,
    /// What each half faces.
    ground: Vec<Ground>,
    gone: Vec<bool>,
    /// For each line, the original line that it is or was split from.
    origins: Vec<Option<LineId>>,
    /// For each added sector, the one that it was modelled on.
    pub models: BTreeMap<SectorId, SectorId>,
    /// For each merged sector, the one that took it in.
    pub heirs: BTreeMap<SectorId, SectorId>,
}

impl<'a> Draft<'a> {
    pub fn new(before: &'a Map) -> Self {
        Self {
            before,
            map: before.clone(),
            ground: before.lines.iter().flat_map(|line| [Some(line.front), line.back]).collect(),
            gone: vec![false; before.lines.len()],
            origins: before.line_ids().map(Some).collect(),
            models: BTreeMap::new(),
            heirs: BTreeMap::new(),
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = LineId> {
        self.map.line_ids().filter(|&line| self.has(line))
    }

    pub fn halves(&self) -> impl Iterator<Item = Half> {
        self.lines().flat_map(Half::both)
    }

    pub fn has(&self, line: LineId) -> bool {
        !self.gone[line.index()]
    }

    pub fn remove(&mut self, line: LineId) {
        self.gone[line.index()] = true;
    }

    pub fn origin(&self, line: LineId) -> Option<LineId> {
        self.origins[line.index()]
    }

    pub fn ground(&self, half: Half) -> Ground {
        self.ground[half.0]
    }

    pub fn sides(&self, line: LineId) -> [Ground; 2] {
        Half::both(line).map(|half| self.ground(half))
    }

    pub fn set(&mut self, half: Half, ground: Ground) {
        self.ground[half.0] = ground;
    }

    pub fn add_vertex(&mut self, point: Point) -> VertexId {
        self.map.vertices.push(point);
        VertexId::new(self.map.vertices.len() - 1)
    }

    pub fn add_line(&mut self, line: Line, sides: [Ground; 2], origin: Option<LineId>) -> LineId {
        self.map.lines.push(line);
        self.ground.extend(sides);
        self.gone.push(false);
        self.origins.push(origin);
        LineId::new(self.map.lines.len() - 1)
    }

    pub fn add_sector(&mut self, sector: Sector, model: Ground) -> SectorId {
        let id = SectorId::new(self.map.sectors.len());
        self.map.sectors.push(sector);
        if let Some(model) = model {
            self.models.insert(id, *self.models.get(&model).unwrap_or(&model));
        }
        id
    }

    /// Adds a sector that looks like its model and does nothing.
    pub fn add_plain_sector(&mut self, model: Ground) -> SectorId {
        let like = |model| Sector { special: 0, tag: 0, ..Sector::clone(&self.map[model]) };
        self.add_sector(model.map_or_else(Sector::default, like), model)
    }

    /// Merges each sector into the one that `heir_of` gives, which is itself if it stays.
    pub fn merge(&mut self, mut heir_of: impl FnMut(SectorId) -> SectorId) {
        for sector in self.ground.iter_mut().flatten().chain(self.heirs.values_mut()) {
            *sector = heir_of(*sector);
        }
        let heirs = self.map.sector_ids().map(|sector| (sector, heir_of(sector)));
        self.heirs.extend(heirs.filter(|(sector, heir)| sector != heir));
    }

    /// Twice each sector's area.
    pub fn areas(&self) -> Vec<i128> {
        let mut areas = vec![0; self.map.sectors.len()];
        for half in self.halves() {
            if let Some(sector) = self.ground(half) {
                areas[sector.index()] += plane::swept(half.ends(&self.map));
            }
        }
        areas
    }

    /// Reverses a line, leaving each side where it is.
    pub fn flip(&mut self, line: LineId) {
        let [front, back] = Half::both(line);
        self.ground.swap(front.0, back.0);
        let line = &mut self.map[line];
        std::mem::swap(&mut line.from, &mut line.to);
        std::mem::swap(&mut line.front_side, &mut line.back_side);
    }

    /// Splits a line at more vertices, and returns its parts. The first keeps the number.
    pub fn split(&mut self, id: LineId, through: &[VertexId]) -> Vec<LineId> {
        let line = self.map[id].clone();
        let whole = self.map.ends(id);
        let stops = [&[line.from], through, &[line.to]].concat();
        let mut parts = Vec::new();
        for pair in stops.windows(2) {
            let part = Line { from: pair[0], to: pair[1], ..line.clone() };
            if parts.is_empty() {
                self.map[id] = part;
                parts.push(id);
            } else {
                parts.push(self.add_line(part, self.sides(id), self.origin(id)));
            }
        }
        parts.iter().for_each(|&part| self.align(part, whole));
        parts
    }

    /// Keeps the textures of a part where they were on the whole line.
    pub fn align(&mut self, part: LineId, whole: Segment) {
        let [from, to] = self.map.ends(part);
        slide(&mut self.map[part].front_side, plane::length([whole[0], from]));
        slide(&mut self.map[part].back_side, plane::length([whole[1], to]));
    }

    /// Makes one line of any that now lie on each other, if one of them is in `changed`. `leftness` says
    /// how far left of a segment a line used to be.
    pub fn fuse(
        &mut self,
        changed: &[LineId],
        near: &[LineId],
        leftness: impl Fn(&Self, LineId, Segment) -> f64,
    ) {
        let mut stacks: BTreeMap<Segment, Vec<LineId>> =
            changed.iter().map(|&line| (plane::undirected(self.map.ends(line)), Vec::new())).collect();
        for &line in changed.iter().chain(near).filter(|&&line| self.has(line)) {
            let stack = stacks.get_mut(&plane::undirected(self.map.ends(line)));
            stack.filter(|stack| !stack.contains(&line)).into_iter().for_each(|stack| stack.push(line));
        }
        for (segment, mut stack) in stacks.into_iter().filter(|(_, stack)| stack.len() > 1) {
            stack.sort_by(|&a, &b| leftness(self, a, segment).total_cmp(&leftness(self, b, segment)));
            self.fuse_stack(segment, &stack);
        }
    }

    /// The stack runs from right to left. What lay between its lines is gone.
    fn fuse_stack(&mut self, segment: Segment, stack: &[LineId]) {
        let right = |line| Half::both(line)[usize::from(self.map.ends(line) != segment)];
        let rights: Vec<_> = stack.iter().map(|&line| self.ground(right(line))).collect();
        let lefts: Vec<_> = stack.iter().map(|&line| self.ground(right(line).twin())).collect();
        // Ground that lay between two lines is counted on both sides.
        let outermost = |ours: &[Ground], theirs: &[Ground]| {
            let count = |list: &[Ground], ground| list.iter().filter(|&&other| other == ground).count();
            ours.iter().copied().find(|&ground| count(ours, ground) > count(theirs, ground))
        };
        let on_right = outermost(&rights, &lefts).unwrap_or(rights[0]);
        let on_left = outermost(&lefts, &rights).unwrap_or(lefts[lefts.len() - 1]);
        let Some(&kept) = stack.iter().min_by_key(|&&line| (self.map[line].special == 0, line)) else {
            return;
        };
        let half = right(kept);
        self.set(half, on_right);
        self.set(half.twin(), on_left);
        for &line in stack {
            if line != kept || self.sides(kept) == [None, None] {
                self.remove(line);
            }
        }
    }

    /// Removes each of these vertices that only separates two matching collinear lines.
    pub fn heal(&mut self, vertices: impl IntoIterator<Item = VertexId>) {
        let mut spokes: BTreeMap<Point, Vec<LineId>> =
            vertices.into_iter().map(|vertex| (self.map[vertex], Vec::new())).collect();
        for half in self.halves().filter(|half| self.sides(half.line()) != [None, None]) {
            spokes.entry(half.ends(&self.map)[0]).and_modify(|lines| lines.push(half.line()));
        }
        for point in spokes.keys().copied().collect::<Vec<_>>() {
            let [kept, lost] = spokes[&point][..] else { continue };
            let (kept, lost) = (kept.min(lost), kept.max(lost));
            let (first, second) = if self.map.ends(kept)[1] == point { (kept, lost) } else { (lost, kept) };
            let ([from, joint], [rejoint, to]) = (self.map.ends(first), self.map.ends(second));
            if joint != rejoint
                || !plane::splits([from, to], point)
                || self.sides(kept) != self.sides(lost)
                || unplaced(&self.map[kept]) != unplaced(&self.map[lost])
            {
                continue;
            }
            let Line { to: end, back_side, .. } = self.map[second].clone();
            self.map[kept] = Line { to: end, back_side, ..self.map[first].clone() };
            self.remove(lost);
            for end in [from, to] {
                spokes
                    .get_mut(&end)
                    .into_iter()
                    .flatten()
                    .filter(|at| **at == lost)
                    .for_each(|at| *at = kept);
            }
        }
    }
}

/// Keeps a side's textures in place when its start moves along.
fn slide(side: &mut Arc<Side>, by: f64) {
    if by > 0.0 && [&side.upper, &side.middle, &side.lower].iter().any(|name| !name.is_empty()) {
        let offset = &mut Arc::make_mut(side).offset[0];
        *offset = offset.wrapping_add(libm::round(by) as i32);
    }
}

/// A line with the fields that a split changes cleared, for comparing.
fn unplaced(line: &Line) -> Line {
    let side = |side: &Side| Arc::new(Side { offset: [0, side.offset[1]], ..side.clone() });
    Line {
        from: VertexId(0),
        to: VertexId(0),
        front: SectorId(0),
        back: line.back.and(Some(SectorId(0))),
        front_side: side(&line.front_side),
        back_side: side(&line.back_side),
        ..line.clone()
    }
}
