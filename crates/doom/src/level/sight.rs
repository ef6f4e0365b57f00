//! Line of sight (`P_CheckSight`).

use noisebox_map::{Bounds, Built, Child, Fixed, LineId, Ray, SightSide};
use noisebox_rules::Sight;

use super::Level;
use super::actor::Figure;
use super::layout::Edge;

/// The view from an eye to a target, narrowing as it crosses lines. Crossing one twice changes nothing.
struct Window<'a> {
    level: &'a Level,
    ray: Ray,
    eye: Fixed,
    /// The lowest and highest that can be seen at the target, relative to the eye.
    low: Fixed,
    high: Fixed,
}

impl Level {
    pub(super) fn sees(&self, from: Figure, to: Figure) -> bool {
        if !self.work.spend(1) {
            return false;
        }
        let built = self.layout.map.built.as_deref();
        let pair = u64::from(from.sector.0) * self.heights.len() as u64 + u64::from(to.sector.0);
        let reject = built.and_then(|built| built.reject.0.get((pair >> 3) as usize));
        if reject.is_some_and(|byte| byte >> (pair & 7) & 1 == 1)
            || self.rules.water_hides && (self.water_hides(from, to) || self.water_hides(to, from))
        {
            return false;
        }
        let tree = built.filter(|built| built.root().is_some());
        if self.rules.sees_within_subsector
            && from.sector == to.sector
            && tree.is_some_and(|tree| tree.subsector_at(from.at) == tree.subsector_at(to.at))
        {
            return true;
        }
        let eye = from.z + from.height - (from.height >> 2);
        let (ray, low) = (Ray::between(from.at, to.at), to.z - eye);
        let mut window = Window { level: self, ray, eye, low, high: low + to.height };
        match (self.rules.sight, tree) {
            (Sight::Blockmap, _) => {
                let (_, mut met) = self.layout.crossings(from.at, to.at, &self.work);
                met.all(|(fraction, line)| window.narrow(self.layout.edge(line), || fraction))
            }
            (_, Some(tree)) => window.clear_through(tree),
            (_, None) => {
                let lists = self.layout.space.blocks().lists_along([from.at, to.at]);
                lists.flat_map(|list| self.work.over(list)).all(|&line| window.passes(line))
            }
        }
    }

    /// Whether `one` is beyond its sector's water surface or fake ceiling from `other`.
    fn water_hides(&self, one: Figure, other: Figure) -> bool {
        self.layout.water[one.sector.index()].is_some_and(|model| {
            let fake = self.heights[model.index()];
            one.z + one.height <= fake.floor && other.z >= fake.floor
                || one.z >= fake.ceiling && other.z + one.height <= fake.ceiling
        })
    }
}

impl Window<'_> {
    /// `P_CrossBSPNode`, without recursion: a damaged tree can be very deep.
    fn clear_through(&mut self, tree: &Built) -> bool {
        let mut pending = Vec::with_capacity(32);
        pending.extend(tree.root());
        while let Some(mut child) = pending.pop() {
            let subsector = loop {
                let node = match child {
                    Child::Subsector(subsector) => break &tree.subsectors[subsector as usize],
                    Child::Node(node) => &tree.nodes[node as usize],
                };
                self.level.work.spend(1);
                let divider = Ray { start: node.0, delta: node.1 };
                let behind = divider.sight_side(self.ray.start) == SightSide::Back;
                if divider.sight_side(self.ray.end())
                    != if behind { SightSide::Back } else { SightSide::Front }
                {
                    pending.push(node.2[usize::from(!behind)]);
                }
                child = node.2[usize::from(behind)];
            };
            if !self.level.work.over(&subsector.1).iter().all(|&line| self.passes(line)) {
                return false;
            }
        }
        true
    }

    fn passes(&mut self, line: LineId) -> bool {
        let (ray, edge) = (self.ray, self.level.layout.edge(line));
        ray.sight_side(edge.ray.start) == ray.sight_side(edge.ray.end())
            || edge.ray.sight_side(ray.start) == edge.ray.sight_side(ray.end())
            || self.level.rules.sight == Sight::NodesWithinBox && apart(ray, edge.ray)
            || self.narrow(edge, || ray.fraction_at(edge.ray))
    }

    /// Whether anything can still be seen beyond a crossed line.
    fn narrow(&mut self, edge: &Edge, fraction: impl FnOnce() -> Fixed) -> bool {
        let Some(back) = edge.beyond() else { return false };
        let (front, back) = (self.level.heights[edge.front.index()], self.level.heights[back.index()]);
        if front == back {
            return true;
        }
        let (opening, fraction) = (front.opening(back), fraction());
        if front.floor != back.floor {
            self.low = self.low.max((opening.floor - self.eye).over(fraction));
        }
        if front.ceiling != back.ceiling {
            self.high = self.high.min((opening.ceiling - self.eye).over(fraction));
        }
        !opening.is_shut() && self.high > self.low
    }
}

fn apart(one: Ray, other: Ray) -> bool {
    let [a, b] = [one, other].map(|ray| Bounds::of([ray.start, ray.end()]));
    a.min.x > b.max.x || a.max.x < b.min.x || a.min.y > b.max.y || a.max.y < b.min.y
}
