//! A ready-made terrain of axis-aligned blocks.

use crate::{Plane, Surface, Sweep, Terrain, Vec3};

/// An axis-aligned block.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    pub min: Vec3,
    pub max: Vec3,
}

/// Blocks on an endless floor. Every query looks at every block, so it suits small worlds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Boxes {
    pub floor_height: f64,
    pub floor_surface: Surface,
    pub solids: Vec<(Block, Surface)>,
    pub water: Vec<Block>,
    /// Ladders are not solid: stand each against a solid block.
    pub ladders: Vec<Block>,
}

impl Block {
    fn planes(&self) -> [Plane; 6] {
        [Vec3::UP, -Vec3::UP, Vec3::EAST, -Vec3::EAST, Vec3::NORTH, -Vec3::NORTH]
            .map(|normal| Plane::touching(normal, &[self.min, self.max]))
    }

    fn sweep(&self, from: Vec3, to: Vec3, half: Vec3) -> Sweep {
        let mut sweep = Sweep::new(from, to, half);
        sweep.clip(&self.planes());
        sweep
    }
}

impl Boxes {
    fn sweep_to_surface(&self, from: Vec3, to: Vec3, half: Vec3) -> (Sweep, Surface) {
        let mut sweep = Sweep::new(from, to, half);
        sweep.clip(&[Plane { normal: Vec3::UP, distance: self.floor_height }]);
        let mut met = self.floor_surface;
        for (block, surface) in &self.solids {
            let before = sweep;
            sweep.clip(&block.planes());
            if sweep != before {
                met = *surface;
            }
        }
        (sweep, met)
    }
}

impl Terrain for Boxes {
    fn sweep(&self, from: Vec3, to: Vec3, half: Vec3) -> Sweep {
        self.sweep_to_surface(from, to, half).0
    }

    fn surface_below(&self, point: Vec3, reach: f64) -> Option<Surface> {
        let (sweep, surface) = self.sweep_to_surface(point, point - Vec3::UP * reach, Vec3::ZERO);
        sweep.normal().map(|_| surface)
    }

    fn is_water(&self, point: Vec3) -> bool {
        self.water.iter().any(|block| block.sweep(point, point, Vec3::ZERO).started_inside())
    }

    fn ladder(&self, centre: Vec3, half: Vec3) -> Option<Vec3> {
        let ladder = self.ladders.iter().find(|block| block.sweep(centre, centre, half).started_inside())?;
        ladder.sweep(centre, (ladder.min + ladder.max) * 0.5, Vec3::ZERO).normal()
    }
}
