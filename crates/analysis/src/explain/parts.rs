//! Joined sectors: those in parts that do not touch.

use noisebox_map::{Bounds, Map, Point, SectorId};

use super::{Place, point};

/// For each sector in several parts, the box around each.
#[derive(Clone, Debug, Default)]
pub struct Parts(Vec<Vec<Bounds>>);

impl Parts {
    pub fn of(map: &Map) -> Self {
        // A part's outer border goes clockwise, and a hole's the other way.
        let is_outer = |ring: &&Vec<Point>| {
            let edges = ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| (a.to_f64(), b.to_f64()));
            edges.map(|([ax, ay], [bx, by])| ax * by - ay * bx).sum::<f64>() < 0.0
        };
        let boxes = |outline: noisebox_map::Outline| {
            let rings = outline.loops.iter().filter(is_outer);
            let boxes: Vec<_> = rings.map(|ring| Bounds::of(ring.iter().copied())).collect();
            if boxes.len() > 1 { boxes } else { Vec::new() }
        };
        Self(map.outlines().into_iter().map(boxes).collect())
    }

    pub(super) fn is_joined(&self, sector: SectorId) -> bool {
        self.0.get(sector.index()).is_some_and(|parts| !parts.is_empty())
    }

    /// Whether two places in a sector are clearly in different parts of it. False if the sector has very many parts.
    pub(super) fn are_apart(&self, sector: SectorId, places: [Place; 2]) -> bool {
        const MAX_PARTS: usize = 256;
        let holds_both = |part: &Bounds| places.iter().all(|&place| part.contains(point(place)));
        let parts = self.0.get(sector.index()).filter(|parts| (1..=MAX_PARTS).contains(&parts.len()));
        parts.is_some_and(|parts| !parts.iter().any(holds_both))
    }
}
