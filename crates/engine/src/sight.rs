//! Line of sight.

use noisebox_map::{Bounds, Built, Child, Fixed, LineFlag, LineId, Point, Ray, SectorId, SightSide};
use noisebox_rules::Sight;
use smallvec::SmallVec;

use crate::geometry::Geometry;

/// As much of a thing as a sight check needs.
#[derive(Clone, Copy)]
pub struct SightBody {
    pub at: Point,
    pub z: Fixed,
    pub radius: Fixed,
    pub height: Fixed,
    pub sector: SectorId,
    pub subsector: Option<u32>,
}

/// `P_CheckSight`.
pub fn check_sight(geometry: Geometry, from: SightBody, to: SightBody) -> bool {
    let Geometry { data, heights, work, .. } = geometry;
    if !work.spend(1) {
        return false;
    }
    let (rules, built) = (&data.info.rules, data.map.built.as_deref());
    let pair = u64::from(from.sector.0) * heights.len() as u64 + u64::from(to.sector.0);
    let reject = built.and_then(|built| built.reject.0.get((pair >> 3) as usize));
    if reject.is_some_and(|byte| byte >> (pair & 7) & 1 == 1)
        || rules.water_hides && (water_hides(geometry, from, to) || water_hides(geometry, to, from))
    {
        return false;
    }
    let tree = built.filter(|built| built.root().is_some());
    if rules.sees_within_subsector && from.subsector.is_some() && from.subsector == to.subsector {
        return true;
    }
    let eye = from.z + from.height - (from.height >> 2);
    let (ray, bottom_slope) = (Ray::between(from.at, to.at), to.z - eye);
    let mut trace = SightTrace {
        geometry,
        ray,
        bounds: Bounds::of([from.at, to.at]),
        is_mended: rules.is_mbf21(),
        eye,
        bottom_slope,
        top_slope: bottom_slope + to.height,
    };
    match (rules.sight, tree) {
        (Sight::Blockmap, _) => {
            let mut intercepts = data.crossings(data.ray_through_cells(from.at, to.at), work);
            intercepts.all(|(fraction, line)| trace.narrow(line, || fraction))
        }
        (_, Some(tree)) => trace.crosses_nodes(tree),
        (_, None) => {
            let lists = data.space.blocks().lists_along([from.at, to.at]);
            lists.flat_map(|list| work.scan(list)).all(|&line| trace.passes(line))
        }
    }
}

/// Whether the water surface or fake ceiling of `one`'s sector lies between it and `other`.
fn water_hides(geometry: Geometry, one: SightBody, other: SightBody) -> bool {
    geometry.data.water_controls[one.sector.index()].is_some_and(|control| {
        let fake = geometry.heights_of(control);
        one.z + one.height <= fake.floor && other.z >= fake.floor
            || one.z >= fake.ceiling && other.z + one.height <= fake.ceiling
    })
}

/// The view from an eye to a target, narrowing as it crosses lines. Crossing one twice changes nothing.
struct SightTrace<'a> {
    geometry: Geometry<'a>,
    ray: Ray,
    bounds: Bounds,
    /// MBF21 mends the side test of a horizontal line.
    is_mended: bool,
    eye: Fixed,
    /// The lowest and highest that can be seen at the target, relative to the eye.
    bottom_slope: Fixed,
    top_slope: Fixed,
}

impl SightTrace<'_> {
    /// `P_CrossBSPNode`, without recursion: a damaged tree can be very deep.
    fn crosses_nodes(&mut self, tree: &Built) -> bool {
        let mut pending = SmallVec::<[Child; 32]>::new();
        pending.extend(tree.root());
        while let Some(mut child) = pending.pop() {
            let subsector = loop {
                let node = match child {
                    Child::Subsector(subsector) => break &tree.subsectors[subsector as usize],
                    Child::Node(node) => &tree.nodes[node as usize],
                };
                self.geometry.work.spend(1);
                let divider = Ray { start: node.0, delta: node.1 };
                let behind = self.side(divider, self.ray.start) == SightSide::Back;
                if self.side(divider, self.ray.end())
                    != if behind { SightSide::Back } else { SightSide::Front }
                {
                    pending.push(node.2[usize::from(!behind)]);
                }
                child = node.2[usize::from(behind)];
            };
            if !self.geometry.work.scan(&subsector.1).iter().all(|&line| self.passes(line)) {
                return false;
            }
        }
        true
    }

    #[inline]
    fn side(&self, divider: Ray, point: Point) -> SightSide {
        if self.is_mended { divider.mended_sight_side(point) } else { divider.sight_side(point) }
    }

    fn passes(&mut self, id: LineId) -> bool {
        let (ray, data) = (self.ray, self.geometry.data);
        let line = data.line(id);
        data.info.rules.sight == Sight::NodesWithinBox && !self.bounds.overlaps(line.bounds)
            || self.side(ray, line.ray.start) == self.side(ray, line.ray.end())
            || self.side(line.ray, ray.start) == self.side(line.ray, ray.end())
            || self.narrow(id, || ray.fraction_at(line.ray))
    }

    /// Returns whether anything can still be seen beyond a crossed line.
    fn narrow(&mut self, id: LineId, fraction: impl FnOnce() -> Fixed) -> bool {
        let line = self.geometry.data.line(id);
        let Some(back) = line.two_sided_back().filter(|_| !self.geometry.blocks(id, LineFlag::BlockSight))
        else {
            return false;
        };
        let (front, back) = (self.geometry.heights_of(line.front), self.geometry.heights_of(back));
        if front == back {
            return true;
        }
        let (opening, fraction) = (front.opening(back), fraction());
        if front.floor != back.floor {
            self.bottom_slope = self.bottom_slope.max((opening.floor - self.eye).over(fraction));
        }
        if front.ceiling != back.ceiling {
            self.top_slope = self.top_slope.min((opening.ceiling - self.eye).over(fraction));
        }
        !opening.is_shut() && self.top_slope > self.bottom_slope
    }
}
