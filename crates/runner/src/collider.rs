//! Lines and sectors as solids for a GoldSrc box.
//!
//! A line is a sheet of no thickness: all the way up if it is a wall, and otherwise below the higher floor
//! and above the lower ceiling. A box that clears every sheet can meet only the floor and the ceiling of
//! the sector that its centre is in.

use noisebox_footsteps::{Duck, Plane, Surface, Sweep, Terrain, Vec3};
use noisebox_map::{Bounds, Fixed, Heights, LineFlag, LineId, Map, Point, SectorId, Space};

/// How far a ladder stands out from its line.
const LADDER_DEPTH: f64 = 4.0;
/// Beyond any floor or ceiling.
const FAR: f64 = 1e6;

/// A map at one moment, as a runner's terrain.
#[derive(Clone, Copy)]
pub struct Collider<'a> {
    map: &'a Map,
    space: &'a Space,
    heights: &'a [Heights],
}

impl<'a> Collider<'a> {
    /// `heights` has an entry for each of the map's sectors.
    pub fn new(map: &'a Map, space: &'a Space, heights: &'a [Heights]) -> Self {
        Self { map, space, heights }
    }

    /// A map without lines is an endless floor.
    pub(crate) fn heights_at(&self, place: Vec3) -> Heights {
        let open = Heights { floor: Fixed::ZERO, ceiling: Fixed::MAX };
        self.sector_at(place).map_or(open, |sector| self.heights[sector.index()])
    }

    /// The highest floor and the lowest ceiling that a player's box has over and under it.
    pub(crate) fn room_around(&self, centre: Vec3) -> Heights {
        let half = Duck::Standing.half();
        let mut room = self.heights_at(centre);
        for line in self.lines_near(centre, centre, half) {
            if let Some([front, back]) = self.sides(line)
                && overlaps(&prism(&self.ends(line), -FAR, FAR), centre, half)
            {
                room = room.opening(front).opening(back);
            }
        }
        room
    }

    /// Whether `to` can be reached from `from` in a straight line, whatever the floors and ceilings.
    pub(crate) fn is_same_side_of_walls(&self, from: Vec3, to: Vec3) -> bool {
        let speck = Vec3::new(1e-3, 1e-3, 0.0);
        let mut sweep = Sweep::new(from, to, speck);
        for line in self.lines_near(from, to, speck).filter(|&line| self.sides(line).is_none()) {
            sweep.clip(&prism(&self.ends(line), -FAR, FAR));
        }
        // From a point exactly on a wall, either side is accepted unless it is the void.
        let is_inside = || self.space.sector_containing(self.map, point(to)).is_some();
        sweep.normal().is_none() || (sweep.started_inside() && is_inside())
    }

    fn sector_at(&self, place: Vec3) -> Option<SectorId> {
        self.space.sector_at(self.map, point(place))
    }

    fn ends(&self, line: LineId) -> [Vec3; 2] {
        self.map.ends(line).map(|end| vector(end, 0.0))
    }

    /// The heights in front of a line and behind it; `None` for a wall.
    fn sides(&self, line: LineId) -> Option<[Heights; 2]> {
        let line = &self.map[line];
        let back = line.back.filter(|_| !line.flags.contains(LineFlag::Impassable))?;
        Some([line.front, back].map(|sector| self.heights[sector.index()]))
    }

    /// The lines whose bounds come within a unit of a moving box's. Some come more than once.
    fn lines_near(&self, from: Vec3, to: Vec3, half: Vec3) -> impl Iterator<Item = LineId> {
        let reach = half + Vec3::new(1.0, 1.0, 0.0);
        let area = Bounds::of([from - reach, from + reach, to - reach, to + reach].map(point));
        self.space
            .blocks()
            .lines_near(area)
            .filter(move |&line| area.overlaps(Bounds::of(self.map.ends(line))))
    }

    /// Clips a sweep at a floor and a ceiling, where `is_over` says that they are the ones at that place.
    fn clip_flats(sweep: &mut Sweep, heights: Heights, is_over: &dyn Fn(Vec3) -> bool) {
        let floor = Plane { normal: Vec3::UP, distance: heights.floor.to_f64() };
        for flat in [floor, Plane { normal: -Vec3::UP, distance: -heights.ceiling.to_f64() }] {
            let mut clipped = *sweep;
            clipped.clip(&[flat]);
            if clipped != *sweep && clipped.contact().is_some_and(is_over) {
                *sweep = clipped;
            }
        }
    }

    /// A ladder's solid and its centre. It covers the face of a ledge, or else all of the line's height.
    fn ladder_on(&self, id: LineId) -> ([Plane; 10], Vec3) {
        let line = &self.map[id];
        let front = self.heights[line.front.index()];
        // The depth on the front side and on the back.
        let (depths, bottom, top) = match line.back.map(|back| self.heights[back.index()]) {
            None => ([LADDER_DEPTH, 0.0], front.floor, front.ceiling),
            Some(back) if back.floor > front.floor => ([LADDER_DEPTH, 0.0], front.floor, back.floor),
            Some(back) if back.floor < front.floor => ([0.0, LADDER_DEPTH], back.floor, front.floor),
            Some(back) => ([LADDER_DEPTH; 2], front.floor, front.ceiling.max(back.ceiling)),
        };
        let [from, to] = self.ends(id);
        let out = (to - from).unit().right();
        let (near, far) = (out * depths[0], out * -depths[1]);
        let corners = [from + near, to + near, from + far, to + far];
        let (bottom, top) = (bottom.to_f64(), top.to_f64());
        (prism(&corners, bottom, top), (corners[0] + corners[3] + Vec3::UP * (bottom + top)) * 0.5)
    }
}

impl Terrain for Collider<'_> {
    fn sweep(&self, from: Vec3, to: Vec3, half: Vec3) -> Sweep {
        let mut sweep = Sweep::new(from, to, half);
        let mut one_room = true;
        for line in self.lines_near(from, to, half) {
            let sheet = |bottom: f64, top: f64| prism(&self.ends(line), bottom, top);
            let Some([front, back]) = self.sides(line) else {
                sweep.clip(&sheet(-FAR, FAR));
                continue;
            };
            if front == back {
                continue;
            }
            one_room = false;
            let opening = front.opening(back);
            sweep.clip(&sheet(-FAR, opening.floor.to_f64()));
            sweep.clip(&sheet(opening.ceiling.to_f64(), FAR));
            for side in [front, back] {
                Self::clip_flats(&mut sweep, side, &|place| self.heights_at(place) == side);
            }
        }
        let here = self.heights_at(from);
        Self::clip_flats(&mut sweep, here, &|place| one_room || self.heights_at(place) == here);
        sweep
    }

    fn surface_below(&self, place: Vec3, reach: f64) -> Option<Surface> {
        let sector = self.sector_at(place)?;
        let is_near = place.z - self.heights[sector.index()].floor.to_f64() < reach;
        Surface::named(&self.map[sector].surface).filter(|_| is_near)
    }

    fn is_water(&self, place: Vec3) -> bool {
        self.sector_at(place).is_some_and(|sector| {
            let depth = self.map[sector].water.to_f64();
            depth > 0.0 && place.z < self.heights[sector.index()].floor.to_f64() + depth
        })
    }

    fn ladder(&self, centre: Vec3, half: Vec3) -> Option<Vec3> {
        let (solid, middle) = self
            .lines_near(centre, centre, half + Vec3::new(LADDER_DEPTH, LADDER_DEPTH, 0.0))
            .filter(|&line| self.map[line].flags.contains(LineFlag::Ladder))
            .map(|line| self.ladder_on(line))
            .find(|(solid, _)| overlaps(solid, centre, half))?;
        let mut sight = Sweep::new(centre, middle, Vec3::ZERO);
        sight.clip(&solid);
        sight.normal()
    }
}

/// An upright solid over a line's two ends, or over a rectangle whose first two corners are one side.
fn prism(corners: &[Vec3], bottom: f64, top: f64) -> [Plane; 10] {
    let along = (corners[1] - corners[0]).unit();
    let along = if along == Vec3::ZERO { Vec3::EAST } else { along };
    let axes = [Vec3::UP, along.right(), Vec3::EAST, Vec3::NORTH, along];
    std::array::from_fn(|index| match index {
        0 => Plane { normal: Vec3::UP, distance: top },
        1 => Plane { normal: -Vec3::UP, distance: -bottom },
        _ => Plane::touching(if index % 2 == 0 { axes[index / 2] } else { -axes[index / 2] }, corners),
    })
}

fn overlaps(solid: &[Plane], centre: Vec3, half: Vec3) -> bool {
    let mut sweep = Sweep::new(centre, centre, half);
    sweep.clip(solid);
    sweep.started_inside()
}

/// The nearest representable value: a runner out in the void can leave the map's range.
pub(crate) fn fixed(units: f64) -> Fixed {
    Fixed(libm::round(units * 65536.0) as i32)
}

pub(crate) fn point(place: Vec3) -> Point {
    Point::new(fixed(place.x), fixed(place.y))
}

pub(crate) fn vector(at: Point, z: f64) -> Vec3 {
    Vec3::new(at.x.to_f64(), at.y.to_f64(), z)
}
