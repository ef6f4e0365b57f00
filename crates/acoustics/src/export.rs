//! A flat grid as tiles that a game can load, which carry sound exactly as the map does.
//!
//! On a map a wall is a line with void behind it, and on a tile level it is a solid tile. So each solid square takes
//! the material of its lines, and thin walls are added only where that would change what a sound meets.

use std::collections::BTreeMap;

use noisebox_grid::tiles::{Object, Opening, Place, Tile, TileLevel, Wall};
use noisebox_grid::{Cell, Effect, MAX_THICKNESS, Material, Region, Terrain, Vent};
use noisebox_map::{Fixed, Heights, Point, SectorId, ThingId};

use crate::terrain::VOID;
use crate::tile::SIDE;
use crate::{Acoustics, Preview};

/// West, east, south and north.
const STEPS: [[i32; 2]; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
/// More than any door needs to be fully open, on squares of any size.
const DOOR_HEIGHT: Fixed = Fixed::units(1024);

#[derive(Clone, Copy, Default)]
struct Contents {
    solid: Option<Material>,
    walls: [Option<Material>; 4],
}

/// The squares of a flat grid, row by row from the south.
#[derive(Clone)]
struct Plan {
    bounds: Region,
    squares: Vec<Contents>,
}

/// What a sound meets at a closed face: the share reflected, the share passed, and the solid squares that it crosses.
struct Closure {
    material: Material,
    crossed: Vec<Cell>,
}

fn beside([x, y, z]: Cell, face: usize) -> Cell {
    [x + STEPS[face][0], y + STEPS[face][1], z]
}

impl Plan {
    fn index(&self, [x, y, _]: Cell) -> usize {
        (y * (self.bounds.max[0] + 1) + x) as usize
    }

    fn at(&self, cell: Cell) -> Contents {
        if self.bounds.contains(cell) { self.squares[self.index(cell)] } else { Contents::default() }
    }

    /// Each face of each open square.
    fn faces(&self) -> impl Iterator<Item = (Cell, usize)> {
        let open = self.bounds.cells().filter(|&cell| self.at(cell).solid.is_none());
        open.flat_map(|cell| (0..4).map(move |face| (cell, face)))
    }

    /// All that lies between a square's centre and the next.
    fn layers(&self, cell: Cell, face: usize) -> Option<Material> {
        let (near, far) = (self.at(cell), self.at(beside(cell, face)));
        [near.walls[face], far.walls[face ^ 1], far.solid].into_iter().flatten().reduce(Material::backed_by)
    }

    /// `None` if the face is open. If the wall is too thick to come out of, it crosses nothing.
    fn closure(&self, mut cell: Cell, face: usize) -> Option<Closure> {
        let (first, mut crossed) = (self.layers(cell, face)?, Vec::new());
        let mut material = first;
        for _ in 0..=MAX_THICKNESS {
            material = self.layers(cell, face).map_or(material, |next| material.backed_by(next));
            cell = beside(cell, face);
            if !self.bounds.contains(cell) {
                break;
            } else if self.at(cell).solid.is_none() {
                return Some(Closure { material, crossed });
            }
            crossed.push(cell);
        }
        Some(Closure { material: first, crossed: Vec::new() })
    }

    /// The same walls as solid tiles. `usual` fills what no sound can meet.
    fn solidified(&self, usual: Material) -> Self {
        let (mut faced, mut passed) = (vec![None; self.squares.len()], vec![0; self.squares.len()]);
        for (cell, face) in self.faces() {
            let Some(Closure { material, crossed }) = self.closure(cell, face) else { continue };
            if self.at(beside(cell, face)).solid.is_some() {
                let index = self.index(beside(cell, face));
                faced[index] = faced[index].or(self.layers(cell, face));
            }
            for index in crossed.into_iter().map(|cell| self.index(cell)) {
                passed[index] = material.transmission().max(passed[index]);
            }
        }
        let fill = |((square, faced), passed): ((&Contents, Option<Material>), u8)| {
            let solid = square.solid.map(|own| faced.unwrap_or(if own == VOID { usual } else { own }));
            let loose_enough = |solid: Material| {
                let transmission = solid.transmission().max(passed);
                Material::new(solid.reflection().min(100 - transmission), transmission)
            };
            Contents { solid: solid.and_then(loose_enough), walls: [None; 4] }
        };
        let bare = Self { squares: self.squares.iter().zip(faced).zip(passed).map(fill).collect(), ..*self };
        let mut lined = bare.clone();
        for (cell, face) in self.faces() {
            let [wanted, found] =
                [self, &bare].map(|plan| plan.closure(cell, face).map(|closure| closure.material));
            if wanted != found {
                lined.squares[bare.index(cell)].walls[face] = wanted;
            }
        }
        lined
    }
}

impl Acoustics {
    /// A square's column and row as a tile level counts them: from the map's origin, with rows running south.
    fn place(&self, [x, y, _]: Cell) -> Place {
        let frame = self.frame();
        let [west, south] = frame.origin.map(|units| units / frame.square);
        [west + x, -1 - (south + y)]
    }

    /// The tile that a sound made at a point starts in.
    pub fn place_at(&self, at: Point) -> Place {
        let [x, y] = self.frame().square_at(at);
        self.place(self.grid.terrain().locate(at, Fixed::ZERO).unwrap_or([x, y, 0]))
    }

    fn plan_of_squares(&self) -> Plan {
        let contents = |cell| {
            let (solid, [west, east, south, north, ..], _) = self.grid.terrain().square(cell).contents();
            Contents { solid, walls: [west, east, south, north] }
        };
        Plan { bounds: self.grid.bounds(), squares: self.grid.bounds().cells().map(contents).collect() }
    }
}

impl Preview {
    /// The tile that a listener's ears are in.
    pub fn place_of_ear(&mut self, live: &Acoustics, thing: ThingId) -> Option<Place> {
        self.imitate(live);
        self.ear(thing).map(|cell| live.place(cell))
    }

    /// The terrain and objects of a flat grid as they are now, in a level that has nothing else yet. `usual` is the
    /// grid's default material, and `step_volume` gives a sector's.
    pub fn tile_level(
        &mut self,
        live: &Acoustics,
        usual: Material,
        step_volume: &dyn Fn(SectorId) -> Option<u8>,
    ) -> TileLevel {
        self.imitate(live);
        let (scratch, terrain, bounds) = (&mut self.scratch, live.grid.terrain(), live.grid.bounds());
        let objects = scratch.bodies.placed.iter().flat_map(|placed| placed.effects());
        let objects = objects.filter(|&(_, effect)| effect != Effect::NONE);
        let objects = objects
            .map(|(cell, Effect { dampening, amplification })| Object {
                at: live.place(cell),
                dampening,
                amplification,
            })
            .collect();

        // A door that fills a square is left out of the walls, so that a game can open it by changing its tiles.
        let is_door =
            |cell| terrain.sector_of(cell).filter(|sector| terrain.heights[sector.index()].is_shut());
        let mut heights = terrain.heights.to_vec();
        for sector in bounds.cells().filter_map(is_door) {
            let Heights { floor, ceiling } = &mut heights[sector.index()];
            *ceiling = Fixed(floor.0.saturating_add(DOOR_HEIGHT.0));
        }
        scratch.follow(&heights);
        let mut plan = scratch.plan_of_squares().solidified(usual);
        for cell in bounds.cells().filter(|&cell| is_door(cell).is_some()) {
            let index = plan.index(cell);
            plan.squares[index].solid = terrain.square(cell).contents().0;
        }

        let tile = |cell: Cell| {
            let (Contents { solid, walls }, door) = (plan.at(cell), is_door(cell).is_some());
            let Effect { dampening, amplification } = terrain.square(cell).contents().2;
            let step_volume = terrain.sector_of(cell).filter(|_| solid.is_none()).and_then(step_volume);
            let (solid, sides) = (solid.map(Wall::from), walls.map(|wall| wall.map(Wall::from)));
            Tile { symbol: '.', solid, door, sides, dampening, amplification, step_volume }
        };
        let mut palette = Palette::new();
        let mut row = |y| (0..=bounds.max[0]).map(|x| palette.symbol(tile([x, y, 0]))).collect();
        let rows = (0..=bounds.max[1]).rev().map(&mut row).collect();
        let origin = live.place([0, bounds.max[1], 0]);
        TileLevel { origin, rows, tiles: palette.tiles, objects, vents: vents(live), ..TileLevel::default() }
    }
}

fn vents(live: &Acoustics) -> Vec<Opening> {
    let (bounds, mut vents) = (live.grid.bounds(), Vec::new());
    for min @ [x, y, z] in bounds.cells().filter(|[x, y, _]| x % SIDE == 0 && y % SIDE == 0) {
        let region = Region { min, max: [x + SIDE - 1, y + SIDE - 1, z] }.overlap(bounds).unwrap_or_default();
        live.grid.terrain().vents(region, &mut |vent| vents.push(vent));
    }
    vents.sort_unstable();
    vents.dedup();
    vents
        .into_iter()
        .map(|Vent { from, to, share }| Opening { from: live.place(from), to: live.place(to), share })
        .collect()
}

/// The kinds of tile so far, each with a character that looks like what it is while those last.
struct Palette {
    tiles: Vec<Tile>,
    symbols: BTreeMap<Tile, char>,
}

impl Palette {
    /// Plain floor is always there, for a game to open doors with.
    fn new() -> Self {
        let mut palette = Self { tiles: Vec::new(), symbols: BTreeMap::new() };
        palette.symbol(Tile { symbol: '.', ..Tile::default() });
        palette
    }

    fn symbol(&mut self, tile: Tile) -> char {
        if let Some(&known) = self.symbols.get(&tile) {
            return known;
        }
        let liked = match tile {
            Tile { door: true, .. } => "+/",
            Tile { solid: Some(_), .. } => "#=%&X",
            Tile { dampening: 1.., .. } => "~*",
            _ => ".,:;_",
        };
        let mut spare = liked.chars().chain('a'..='z').chain('A'..='Z').chain('À'..=char::MAX);
        let symbol = spare.find(|&symbol| self.tiles.iter().all(|tile| tile.symbol != symbol)).unwrap_or('?');
        self.tiles.push(Tile { symbol, ..tile.clone() });
        self.symbols.insert(tile, symbol);
        symbol
    }
}
