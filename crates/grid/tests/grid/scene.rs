//! Random terrains and sounds for the property tests.

use noisebox_grid::{Cell, Effect, Face, Grid, Level, Material, Region, Settings, Square, Terrain};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub const FACES: [Face; 6] = [Face::West, Face::East, Face::South, Face::North, Face::Down, Face::Up];

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tile {
    pub solid: Option<Material>,
    pub walls: [Option<Material>; 6],
    pub effect: Effect,
}

#[derive(Clone)]
pub struct Scene {
    pub size: Cell,
    pub tiles: Vec<Tile>,
    pub sounds: Vec<(Cell, u8)>,
    pub loss: Level,
    pub round: bool,
}

impl std::fmt::Debug for Scene {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{:?} squares, sounds {:?}, loss {:?}", self.size, self.sounds, self.loss)
    }
}

impl Scene {
    pub fn region(&self) -> Region {
        Region::of_size(self.size)
    }

    pub fn index(&self, [x, y, z]: Cell) -> usize {
        ((z * self.size[1] + y) * self.size[0] + x) as usize
    }

    pub fn tile(&self, at: Cell) -> Tile {
        if self.region().contains(at) { self.tiles[self.index(at)] } else { Tile::default() }
    }

    pub fn silent_grid(&self) -> Grid<Self> {
        let mut settings = Settings::default();
        (settings.loss, settings.round, settings.coverage) = (self.loss, self.round, true);
        Grid::over(self.clone(), self.size, settings).unwrap()
    }

    pub fn start(&self) -> Grid<Self> {
        let mut grid = self.silent_grid();
        for &(at, volume) in &self.sounds {
            grid.emit(at, volume, 0).unwrap();
        }
        grid
    }

    /// Every square's level in thousandths, for each step until silence.
    pub fn frames(&self) -> Vec<Vec<u16>> {
        let (mut grid, mut frames) = (self.start(), Vec::new());
        while !grid.is_silent() {
            frames.push(self.region().cells().map(|at| grid.level(at).thousandths()).collect());
            grid.step();
        }
        frames
    }
}

impl Terrain for Scene {
    fn square(&self, at: Cell) -> Square {
        let tile = self.tile(at);
        let square = tile.solid.map_or(Square::AIR, Square::solid).with_effect(tile.effect);
        let walls = FACES.into_iter().zip(tile.walls).filter_map(|(face, wall)| Some((face, wall?)));
        walls.fold(square, |square, (face, wall)| square.with_wall(face, wall))
    }
}

/// Flat and tall scenes, from bare rock to everything at once. In some, only the far east has more than rock,
/// so that a front changes form on the way.
pub fn scenes(amplifiers: bool) -> impl Strategy<Value = Scene> {
    let flat = (1..60, 1..40).prop_map(|(x, y)| [x, y, 1]);
    let tall = (1..20, 1..8, 2..5).prop_map(|(x, y, z)| [x, y, z]);
    let loss = prop_oneof![Just(1000), Just(650), Just(2300)];
    (prop_oneof![flat, tall], loss).prop_perturb(move |(size, loss), mut random| {
        let mut below = |limit: u32| random.next_u32() % limit;
        let materials = [Material::ROCK, Material::STONE, Material::PADDING, Material::WOOD, Material::GLASS];
        let (rock, walls, effects) = (below(25), below(2) * 4, below(3) * 4);
        let (kinds, varied_from) = ([1, 3, 5][below(3) as usize], [0, 0, 33][below(3) as usize]);
        let mut tile = |[x, ..]: Cell| {
            let kinds = if x < varied_from { 1 } else { kinds };
            let mut material = |percent| (below(100) < percent).then(|| materials[below(kinds) as usize]);
            let mut tile =
                Tile { solid: material(rock), walls: [walls; 6].map(material), effect: Effect::NONE };
            if x >= varied_from && below(100) < effects {
                let amplification = if amplifiers { below(2) * below(400) } else { 0 };
                tile.effect =
                    Effect { dampening: (below(2) * below(101)) as u8, amplification: amplification as u16 };
            }
            tile
        };
        let tiles = Region::of_size(size).cells().map(&mut tile).collect();
        let mut scene = Scene {
            size,
            tiles,
            sounds: Vec::new(),
            loss: Level::from_thousandths(loss),
            round: below(4) == 0,
        };
        for _ in 0..2 {
            let at = size.map(|side| below(side as u32) as i32);
            let index = scene.index(at);
            scene.tiles[index].solid = None;
            scene.sounds.push((at, 20 - (below(2) * below(20)) as u8));
        }
        scene
    })
}
