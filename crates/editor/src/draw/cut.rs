//! Inserts drawn segments into a draft, so that lines meet only at their ends.
//!
//! This is snap rounding, kept local. Each crossing is rounded to a whole point, and every line that goes through that
//! point's unit square is rerouted through the point. A line bent by this is in turn rerouted through the vertices
//! whose squares it goes through, which keeps it from crossing anything new.

use std::collections::{BTreeMap, BTreeSet};

use noisebox_map::{Blocks, Bounds, Fixed, Line, LineId, Map, Point, VertexId};

use super::draft::{Draft, Ground, Half};
use super::plane::{self, Segment};
use super::{DrawError, MAX_CROSSINGS};

/// Where the drawn segments and the lines that they disturb must go.
struct Routes {
    /// The points between each line's ends. Drawn segments are numbered after the map's lines.
    stops: BTreeMap<LineId, Vec<Point>>,
    /// Every line that comes near any of them.
    near: BTreeSet<LineId>,
}

impl Draft<'_> {
    /// Returns the halves along each stroke, in its direction. A line added here has the ground that it
    /// was drawn on at both sides.
    pub fn cut(&mut self, strokes: &[Segment]) -> Result<Vec<Vec<Half>>, DrawError> {
        let first_stroke = self.map.lines.len();
        let sketch = sketch(&self.map, strokes)?;
        let Routes { mut stops, near } = route(&sketch, &Blocks::generate(&sketch), first_stroke)?;
        let mut near: Vec<_> = near.into_iter().filter(|line| line.index() < first_stroke).collect();
        near.retain(|&line| self.has(line));
        let ends = near.iter().rev().flat_map(|&line| [self.map[line].from, self.map[line].to]);
        let mut vertices: BTreeMap<Point, VertexId> = ends.map(|end| (self.map[end], end)).collect();
        let mut vertex = |draft: &mut Self, at| *vertices.entry(at).or_insert_with(|| draft.add_vertex(at));

        let mut stroke_stops = stops.split_off(&LineId::new(first_stroke));
        let mut changed = Vec::new();
        for (line, stops) in stops {
            if self.has(line) {
                let through: Vec<_> = stops.into_iter().map(|stop| vertex(self, stop)).collect();
                changed.extend(self.split(line, &through));
            }
        }
        self.fuse(&changed, &near, |draft, line, part| leftness(draft.original(line), part));

        let old =
            near.iter().chain(&changed).filter(|&&line| self.has(line)).flat_map(|&line| Half::both(line));
        let old: BTreeMap<Segment, Half> = old.map(|half| (half.ends(&self.map), half)).collect();
        let first_drawn = self.map.lines.len();
        let mut drawn = BTreeMap::new();
        let mut paths = Vec::new();
        for stroke in sketch.line_ids().skip(first_stroke) {
            let [from, to] = sketch.ends(stroke);
            let mut points =
                [vec![from], stroke_stops.remove(&stroke).unwrap_or_default(), vec![to]].concat();
            points.dedup();
            let halves = points.windows(2).map(|pair| {
                let part = [pair[0], pair[1]];
                old.get(&part).or(drawn.get(&part)).copied().unwrap_or_else(|| {
                    let [from, to] = part.map(|end| vertex(self, end));
                    let line = self.add_line(Line { from, to, ..Line::default() }, [None; 2], None);
                    drawn.extend(Half::both(line).map(|half| (half.ends(&self.map), half)));
                    Half::both(line)[0]
                })
            });
            paths.push(halves.collect());
        }

        let blocks = Blocks::generate(&self.map);
        for line in self.map.line_ids().skip(first_drawn) {
            let ground = self.ground_under(line, &old, &blocks);
            Half::both(line).into_iter().for_each(|half| self.set(half, ground));
            changed.push(line);
        }
        self.check_crossings(&changed, &blocks)?;
        Ok(paths)
    }

    /// Where a line, or the one that it was split from, lay before.
    pub fn original(&self, line: LineId) -> Segment {
        self.origin(line).map_or(self.map.ends(line), |origin| self.before.ends(origin))
    }

    /// Takes the ground from the old lines at either end, or failing that from the first one to the west.
    fn ground_under(&self, line: LineId, old: &BTreeMap<Segment, Half>, blocks: &Blocks) -> Ground {
        let beside = Half::both(line).into_iter().find_map(|half| {
            let [from, to] = half.ends(&self.map);
            let [lowest, highest] = [Fixed::MIN, Fixed::MAX].map(|edge| [from, Point::new(edge, edge)]);
            let heading = |spoke: &Segment| plane::vector(from, spoke[1]);
            let spokes = old.range(lowest..=highest).filter(|(spoke, _)| spoke[1] != from);
            spokes.min_by(|a, b| plane::by_turn(plane::vector(from, to), heading(a.0), heading(b.0)))
        });
        if let Some((_, &half)) = beside {
            return self.ground(half);
        }
        let start = self.map.ends(line)[0];
        let west =
            plane::lines_west(blocks, start).filter(|&old| self.has(old) && self.origin(old).is_some());
        let (met, facing) = plane::first_west(start, west.map(|old| (old, self.map.ends(old))))?;
        self.sides(met)[facing]
    }

    /// Snap rounding is guaranteed only for whole-unit vertices, and a map may have others.
    fn check_crossings(&self, changed: &[LineId], blocks: &Blocks) -> Result<(), DrawError> {
        for &line in changed.iter().filter(|&&line| self.has(line)) {
            let ends = self.map.ends(line);
            for other in blocks.lines_along(ends).filter(|&other| other != line && self.has(other)) {
                let did_before = || {
                    self.origin(line).and(self.origin(other)).is_some()
                        && plane::collide(self.original(line), self.original(other))
                };
                if plane::collide(ends, self.map.ends(other)) && !did_before() {
                    return Err(DrawError::TooFine(plane::middle(ends)));
                }
            }
        }
        Ok(())
    }
}

/// The map with the strokes added as lines, their ends moved to a vertex or a whole point.
fn sketch(map: &Map, strokes: &[Segment]) -> Result<Map, DrawError> {
    let area = Bounds::of(strokes.iter().flatten().copied());
    let area = Bounds::around(area.min, Fixed::ONE).union(Bounds::around(area.max, Fixed::ONE));
    let ends = map.line_ids().flat_map(|line| map.ends(line)).filter(|&end| area.contains(end));
    let mut by_square: BTreeMap<Point, Vec<Point>> = BTreeMap::new();
    let mut sketch = Map { vertices: map.vertices.clone(), lines: map.lines.clone(), ..Map::default() };
    for end in ends {
        by_square.entry(plane::whole(end).unwrap_or(end)).or_default().push(end);
    }
    for stroke in strokes {
        let from = VertexId::new(sketch.vertices.len());
        for &end in stroke {
            let whole = plane::whole(end)?;
            let taken = by_square.get(&whole).and_then(|taken| nearest(end, taken.iter().copied()));
            sketch.vertices.push(taken.unwrap_or(whole));
        }
        sketch.lines.push(Line { from, to: VertexId(from.0 + 1), ..Line::default() });
    }
    Ok(sketch)
}

fn nearest(point: Point, others: impl Iterator<Item = Point>) -> Option<Point> {
    others.min_by_key(|&other| {
        let apart = plane::vector(point, other);
        (plane::dot(apart, apart), other)
    })
}

/// The vertex that stands in for a whole point, if any rounds to it.
fn vertex_near(sketch: &Map, blocks: &Blocks, whole: Point) -> Option<Point> {
    let ends = blocks.lines_near(Bounds::around(whole, Fixed::ONE)).flat_map(|line| sketch.ends(line));
    nearest(whole, ends.filter(|&end| plane::whole(end) == Ok(whole)))
}

fn route(sketch: &Map, blocks: &Blocks, first_stroke: usize) -> Result<Routes, DrawError> {
    let mut routes = Routes { stops: BTreeMap::new(), near: BTreeSet::new() };
    let mut bent: Vec<_> = sketch.line_ids().skip(first_stroke).collect();
    let mut points = Vec::new();
    for &stroke in &bent {
        let ends = sketch.ends(stroke);
        for other in plane::lines_beside(blocks, ends).into_iter().take_while(|&other| other < stroke) {
            if plane::crosses(ends, sketch.ends(other)) {
                let crossing = plane::crossing(ends, sketch.ends(other))?;
                points.push(vertex_near(sketch, blocks, crossing).unwrap_or(crossing));
            }
        }
        if points.len() > MAX_CROSSINGS {
            return Err(DrawError::TooIntricate);
        }
    }
    points.extend(bent.iter().flat_map(|&stroke| sketch.ends(stroke)));

    let mut seen_lines: BTreeSet<_> = bent.iter().copied().collect();
    let mut seen_points = BTreeSet::new();
    while !points.is_empty() {
        for point in points.drain(..).filter(|&point| seen_points.insert(point)) {
            for line in blocks.lines_near(Bounds::around(point, Fixed::ONE)) {
                routes.near.insert(line);
                if plane::grazes(sketch.ends(line), point) {
                    routes.stops.entry(line).or_default().push(point);
                    if plane::side(sketch.ends(line), point) != 0 && seen_lines.insert(line) {
                        bent.push(line);
                    }
                }
            }
        }
        for ends in bent.drain(..).map(|line| sketch.ends(line)) {
            let beside = plane::lines_beside(blocks, ends);
            let vertices = beside.iter().flat_map(|&line| sketch.ends(line));
            points.extend(vertices.filter(|&vertex| plane::grazes(ends, vertex)));
            routes.near.extend(beside);
        }
    }
    for (&line, stops) in &mut routes.stops {
        put_in_order(sketch.ends(line), stops);
    }
    Ok(routes)
}

/// Sorts points along a segment, without repeats.
pub fn put_in_order([from, to]: Segment, stops: &mut Vec<Point>) {
    stops.sort_by_key(|&stop| (plane::dot(plane::vector(from, to), plane::vector(from, stop)), stop));
    stops.dedup();
}

/// How far to the left of a part's middle a line passes.
pub fn leftness(line: Segment, part: Segment) -> f64 {
    let alignment = plane::dot(plane::vector(line[0], line[1]), plane::vector(part[0], part[1]));
    -(plane::side(line, plane::middle(part)) as f64) / alignment as f64
}
