//! Sectors as shapes to fill and label.

use crate::{Bounds, Fixed, Map, Point};

/// A sector's boundary, to be filled by the even-odd rule.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outline {
    /// Each closes from its last point to its first. In a well-formed sector the floor is on the right, so the nonzero
    /// rule fills the same.
    pub loops: Vec<Vec<Point>>,
}

/// A stretch of a sector's boundary.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Edge {
    from: Point,
    to: Point,
    line: u32,
}

impl Map {
    /// Every sector's outline. Gaps in a boundary are bridged. A self-referencing sector, whose lines have
    /// it on both sides, gets the shape of those lines, and overlaps the sector around it.
    #[doc(hidden)]
    pub fn outlines(&self) -> Vec<Outline> {
        // For each sector, its border and then the lines with it on both sides.
        let mut edges = vec![[Vec::new(), Vec::new()]; self.sectors.len()];
        for id in self.line_ids() {
            let (line, [from, to]) = (&self[id], self.ends(id));
            let inner = usize::from(line.back == Some(line.front));
            for (sector, (from, to)) in line.sectors().zip([(from, to), (to, from)]) {
                edges[sector.index()][inner].push(Edge { from, to, line: id.0 });
            }
        }
        let mut taken_by = vec![0; self.lines.len()];
        let outline = |([border, inner], mark): ([Vec<Edge>; 2], u32)| {
            let chains = chains(if border.is_empty() { inner } else { border }, &mut taken_by, mark);
            Outline { loops: close(chains) }
        };
        edges.into_iter().zip(1..).map(outline).collect()
    }
}

/// Follows edges end to end, taking each line once.
fn chains(mut edges: Vec<Edge>, taken_by: &mut [u32], mark: u32) -> Vec<Vec<Point>> {
    edges.sort_unstable();
    let mut chains = Vec::new();
    // At the first edge from each vertex: how many of that vertex's edges are known to be taken.
    let mut passed = vec![0; edges.len() + 1];
    for start in &edges {
        let mut chain = vec![start.from];
        let mut at = start.from;
        loop {
            let first = edges.partition_point(|edge| edge.from < at);
            let onward = edges[first + passed[first]..].iter().take_while(|edge| edge.from == at);
            let mut onward = onward.inspect(|_| passed[first] += 1);
            let Some(edge) = onward.find(|edge| taken_by[edge.line as usize] != mark) else { break };
            taken_by[edge.line as usize] = mark;
            at = edge.to;
            chain.push(at);
        }
        if chain.len() > 1 {
            chains.push(chain);
        }
    }
    chains
}

/// Continues each chain with the one that starts nearest to its end, until its own start is the nearest.
fn close(mut chains: Vec<Vec<Point>>) -> Vec<Vec<Point>> {
    /// Bounds the time spent on a sector that is all loose ends.
    const MAX_CANDIDATES: usize = 256;
    let is_closed = |chain: &Vec<Point>| chain.first() == chain.last();
    let mut loops: Vec<_> = chains.extract_if(.., |chain| is_closed(chain)).collect();
    while let Some(mut chain) = chains.pop() {
        loop {
            let end = chain[chain.len() - 1];
            let gap = |to: &[Point]| {
                let ([x0, y0], [x1, y1]) = (end.to_f64(), to[0].to_f64());
                (x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0)
            };
            let candidates = chains.len().saturating_sub(MAX_CANDIDATES)..chains.len();
            match candidates.min_by(|&a, &b| gap(&chains[a]).total_cmp(&gap(&chains[b]))) {
                Some(next) if gap(&chains[next]) < gap(&chain) => chain.extend(chains.swap_remove(next)),
                _ => break,
            }
        }
        loops.push(chain);
    }
    for points in &mut loops {
        points.dedup();
        if is_closed(points) {
            points.pop();
        }
    }
    loops.retain(|points| points.len() > 2);
    loops
}

impl Outline {
    fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        let pairs = self.loops.iter().flat_map(|points| points.iter().zip(points.iter().cycle().skip(1)));
        pairs.map(|(&from, &to)| [from, to])
    }

    /// A point inside and well clear of the boundary, for a label; `None` if there is no area.
    pub fn interior_point(&self) -> Option<Point> {
        // Rows across the whole shape, and one that is sure to meet the longest loop.
        let longest = self.loops.iter().max_by_key(|points| points.len())?;
        let row = |Bounds { min, max }, part: f64| min.y.to_f64() + (max.y.to_f64() - min.y.to_f64()) * part;
        let bounds = Bounds::of(self.loops.iter().flatten().copied());
        let rows =
            [8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15].map(|n| row(bounds, f64::from(n) / 16.0));
        // Any closer to the boundary, and rounding could put the point outside.
        let mut best = (1e-4, None);
        for y in rows.into_iter().chain([row(Bounds::of(longest.iter().copied()), 0.5)]) {
            // A point's distance from the boundary is at most its distance from the top or the bottom.
            if y - bounds.min.y.to_f64() <= best.0 || bounds.max.y.to_f64() - y <= best.0 {
                continue;
            }
            let Some(point) = self.middle_of_widest_span(y) else { continue };
            let mut squares = self.edges().map(|edge| point.way_to_segment(edge)).map(|[x, y]| x * x + y * y);
            // The first edge that is too near rules the point out.
            let least = squares
                .try_fold(f64::MAX, |least, square| (square > best.0 * best.0).then(|| least.min(square)));
            best = least.map_or(best, |least| (least.sqrt(), Some(point)));
        }
        best.1
    }

    fn middle_of_widest_span(&self, y: f64) -> Option<Point> {
        // Moved east until they are positive, where floats sort as their bits do.
        const SHIFT: f64 = 65536.0;
        let mut crossings: Vec<u64> = Vec::new();
        for [[x0, y0], [x1, y1]] in self.edges().map(|edge| edge.map(Point::to_f64)) {
            if (y0 < y) != (y1 < y) {
                let x = x0 + (x1 - x0) * (y - y0) / (y1 - y0);
                crossings.push((x + SHIFT).to_bits());
            }
        }
        crossings.sort_unstable();
        let spans = crossings.chunks_exact(2).map(|span| [0, 1].map(|end| f64::from_bits(span[end]) - SHIFT));
        let span = spans.max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))?;
        Some(Point::new(Fixed::from_f64(span[0].midpoint(span[1]))?, Fixed::from_f64(y)?))
    }
}
