//! A map as the grid's terrain: what each square is made of, with doors and lifts where they are now.

mod gaps;
mod surface;
mod vents;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use noisebox_grid::{Cell, Effect, Face, Material, Region, Square, Terrain, Vent};
use noisebox_map::{Bounds, Fixed, Heights, LineId, Map, Point, SectorId, Space};
use noisebox_scenario::{GridError, GridSettings, Paint};

pub use surface::Surface;

use gaps::Gaps;

use crate::frame::{GridFrame, wide};
use crate::tile::{SIDE, Tile, separates};

/// What is between the walls. The walls on either side of it decide how much sound gets through.
pub const VOID: Material = Material::new(0, 100).unwrap();
/// How many squares away a source or listener may be placed.
const REACH: i32 = 2;
/// How many tiles, of about 5 kB each, are kept before they are all made afresh.
const KEPT_TILES: usize = 16_384;
/// How many squares are looked up on the map one by one, before tiles are made to remember the answers.
const SINGLE_LOOKUPS: usize = 200_000;

struct Surfaces {
    wall: Material,
    floor: Material,
    ceiling: Material,
    /// The first open z-level, and the first solid one above it.
    open: [i32; 2],
}

struct Painted {
    region: Region,
    effect: Effect,
    solid: Option<Material>,
    material: String,
    heights: Heights,
}

pub struct MapTerrain {
    pub frame: GridFrame,
    pub heights: Arc<Vec<Heights>>,
    map: Arc<Map>,
    space: Arc<Space>,
    open_edges: bool,
    /// The name of the material of whatever names none.
    usual: String,
    sectors: Vec<Surfaces>,
    lines: Vec<Option<Material>>,
    paint: Vec<Painted>,
    /// Row by row, each made when it is first needed.
    tiles: Vec<OnceLock<Box<Tile>>>,
    /// The small openings in and around each tile, found when sound first gets there.
    gaps: Vec<OnceLock<Box<Gaps>>>,
    /// How many squares from its opening the search for a vent has ever looked.
    furthest_probe: AtomicUsize,
    tiles_made: AtomicUsize,
    lookups: AtomicUsize,
}

impl MapTerrain {
    /// The settings must be valid.
    pub fn new(map: Arc<Map>, space: Arc<Space>, settings: &GridSettings) -> Result<Self, GridError> {
        let frame = GridFrame::new(&map, settings);
        let usual = settings.find_material(&settings.material, &String::new)?.unwrap_or(Material::ROCK);
        let (mut sectors, mut lines, mut paint) = (Vec::new(), Vec::new(), Vec::new());
        for (index, sector) in map.sectors.iter().enumerate() {
            let find = |name| settings.find_material(name, &|| format!("sector {index}"));
            sectors.push(Surfaces {
                wall: find(&sector.wall_material)?.unwrap_or(usual),
                floor: find(&sector.floor_material)?.unwrap_or(usual),
                ceiling: find(&sector.ceiling_material)?.unwrap_or(usual),
                open: open_levels(&frame, sector.heights()),
            });
        }
        for (index, line) in map.lines.iter().enumerate() {
            lines.push(settings.find_material(&line.material, &|| format!("line {index}"))?);
        }
        for entry in &settings.paint {
            paint.push(Painted::new(entry, &frame, settings.find_material(&entry.solid, &String::new)?));
        }
        check_overlaps(&paint, &frame)?;
        let tiles = ((frame.columns - 1) / SIDE + 1) * ((frame.rows - 1) / SIDE + 1);
        Ok(Self {
            frame,
            heights: Arc::new(map.sectors.iter().map(|sector| sector.heights()).collect()),
            map,
            space,
            open_edges: settings.open_edges,
            usual: settings.material.clone(),
            sectors,
            lines,
            paint,
            tiles: (0..tiles).map(|_| OnceLock::new()).collect(),
            gaps: (0..tiles).map(|_| OnceLock::new()).collect(),
            furthest_probe: 0.into(),
            tiles_made: 0.into(),
            lookups: 0.into(),
        })
    }

    /// Frees the tiles if there are many. Sound may in time visit a whole large map.
    pub fn trim(&mut self) {
        if *self.tiles_made.get_mut() > KEPT_TILES {
            self.gaps.fill_with(OnceLock::new);
            self.forget_tiles();
        }
    }

    fn forget_tiles(&mut self) {
        self.tiles.fill_with(OnceLock::new);
        *self.tiles_made.get_mut() = 0;
    }

    pub fn set_z_levels(&mut self, [lowest, highest]: [i32; 2]) {
        let raised = self.frame.lowest - lowest;
        (self.frame.lowest, self.frame.highest) = (lowest, highest);
        self.sectors.iter_mut().flat_map(|sector| &mut sector.open).for_each(|level| *level += raised);
        for Painted { region, .. } in &mut self.paint {
            (region.min[2], region.max[2]) = (region.min[2] + raised, region.max[2] + raised);
        }
        // Each lists only the paint that reaches the z-levels.
        if !self.paint.is_empty() {
            self.forget_tiles();
        }
    }

    /// Moves a sector's floor and ceiling. Returns the squares that this may have changed.
    pub fn set_heights(&mut self, sector: SectorId, heights: Heights) -> Option<Region> {
        let was_low = self.has_low_opening(sector);
        Arc::make_mut(&mut self.heights)[sector.index()] = heights;
        let now = open_levels(&self.frame, heights);
        let before = std::mem::replace(&mut self.sectors[sector.index()].open, now);
        // On a flat grid the exact heights matter too, for the openings to its neighbours.
        let moved = (0..2).filter(|&end| self.frame.flat || before[end] != now[end]);
        // The share that a low opening passes follows its exact height.
        let all = (was_low || self.has_low_opening(sector)).then_some([0, self.frame.size()[2]]);
        let levels = moved.flat_map(|end| [before[end], now[end]]).chain(all.into_iter().flatten());
        let (bottom, top) = (levels.clone().min()?, levels.max()?);
        Some(self.squares_around(sector, 1, [bottom - 1, top]))
    }

    fn squares_around(&self, sector: SectorId, margin: i32, [bottom, top]: [i32; 2]) -> Region {
        let Bounds { min, max } = self.space.bounds_of(&self.map, sector);
        let ([west, south], [east, north]) = (self.frame.square_at(min), self.frame.square_at(max));
        Region { min: [west - margin, south - margin, bottom], max: [east + margin, north + margin, top] }
    }

    /// The nearest open square whose centre a point can reach without crossing a solid line.
    pub fn locate(&self, at: Point, z: Fixed) -> Option<Cell> {
        let (frame, [x, y]) = (&self.frame, self.frame.square_at(at));
        let own = [x, y, frame.holding(2, z.0.into())];
        if self.reaches(at, own) {
            return Some(own);
        }
        let place = [at.x, at.y, z].map(|at| i64::from(at.0));
        let distance = |cell: Cell| -> i64 {
            (0..if frame.flat { 2 } else { 3 })
                .map(|axis| (frame.centre(axis, cell[axis]) - place[axis]).pow(2))
                .sum()
        };
        let around = Region { min: own.map(|at| at - REACH), max: own.map(|at| at + REACH) };
        let mut nearest = None;
        // The answer is nearly always in the inner ring, which then rules out the rest without a map query.
        let inner = Region { min: own.map(|at| at - 1), max: own.map(|at| at + 1) };
        for cell in inner.cells().chain(around.cells().filter(|&cell| !inner.contains(cell))) {
            if nearest.is_none_or(|(least, _)| distance(cell) < least) && self.reaches(at, cell) {
                nearest = Some((distance(cell), cell));
            }
        }
        nearest.map(|(_, cell)| cell)
    }

    /// The sector that holds a square's centre.
    pub fn sector_of(&self, cell: Cell) -> Option<SectorId> {
        let (tile, local) = self.tile(cell);
        tile.sector(local)
    }

    pub fn is_solid(&self, cell: Cell) -> bool {
        let (tile, local) = self.tile(cell);
        self.filling(tile.sector(local), self.painted(tile, cell), cell[2]).is_some()
    }

    /// The z-level of a height above the floor of a column, or the nearest open one. `None` in the void.
    pub fn level_above_floor(&self, [x, y]: [i32; 2], height: Fixed) -> Option<i32> {
        let (tile, local) = self.tile([x, y, 0]);
        let sector = tile.sector(local)?.index();
        let [bottom, top] = self.sectors[sector].open;
        let level = self.frame.holding(2, i64::from(self.heights[sector].floor.0) + i64::from(height.0));
        Some(level.min(top - 1).max(bottom))
    }

    pub fn painted_effect(&self, cell: Cell) -> Effect {
        self.painted(self.tile(cell).0, cell).map_or(Effect::NONE, |paint| paint.effect)
    }

    fn reaches(&self, from: Point, cell @ [x, y, z]: Cell) -> bool {
        let centre =
            self.frame.centre_point(x, y).filter(|_| Region::of_size(self.frame.size()).contains(cell));
        let Some(centre) = centre else { return false };
        // Without paint to look up, hundreds of listeners need not make a tile each.
        let is_solid = match self.paint.is_empty() && self.lookups.load(Relaxed) < SINGLE_LOOKUPS {
            true => {
                self.lookups.fetch_add(1, Relaxed);
                self.filling(self.space.sector_containing(&self.map, centre), None, z).is_some()
            }
            false => self.is_solid(cell),
        };
        !is_solid
            && !(self.space.blocks().lines_near(Bounds::of([from, centre])))
                .any(|line| separates(self.map.ends(line), from, centre) && self.line_at(line, z).is_some())
    }

    fn tile_number(&self, [x, y, _]: Cell) -> usize {
        (y / SIDE * ((self.frame.columns - 1) / SIDE + 1) + x / SIDE) as usize
    }

    fn gaps(&self, cell @ [x, y, _]: Cell) -> &Gaps {
        let find = || Box::new(Gaps::find([x - x % SIDE, y - y % SIDE], &self.frame, &self.map, &self.space));
        self.gaps[self.tile_number(cell)].get_or_init(find)
    }

    fn tile(&self, cell @ [x, y, _]: Cell) -> (&Tile, [i32; 2]) {
        let tile = self.tiles[self.tile_number(cell)].get_or_init(|| {
            self.tiles_made.fetch_add(1, Relaxed);
            let [west, south] = [x - x % SIDE, y - y % SIDE];
            let max = [west + SIDE - 1, south + SIDE - 1, self.frame.size()[2] - 1];
            let region = Region { min: [west, south, 0], max };
            let paint = (0..self.paint.len() as u32).rev();
            let paint = paint.filter(|&entry| self.paint[entry as usize].region.overlap(region).is_some());
            Box::new(Tile::new([west, south], &self.frame, &self.map, &self.space, paint.collect()))
        });
        (tile, [x % SIDE, y % SIDE])
    }

    fn painted(&self, tile: &Tile, cell: Cell) -> Option<&Painted> {
        tile.paint.iter().map(|&entry| &self.paint[entry as usize]).find(|paint| paint.region.contains(cell))
    }

    /// What fills a square, if it is solid.
    fn filling(&self, sector: Option<SectorId>, paint: Option<&Painted>, z: i32) -> Option<Material> {
        let Some(sector) = sector else { return Some(VOID) };
        // A flat grid has no room for a slab: only paint from floor to ceiling is in the way.
        let heights = self.heights[sector.index()];
        let paint = paint.filter(|paint| !self.frame.flat || paint.heights.opening(heights) == heights);
        self.sector_at(sector, z).or(paint.and_then(|paint| paint.solid))
    }

    /// The material of a sector's floor or ceiling, at a z-level that is inside one of them.
    fn sector_at(&self, sector: SectorId, z: i32) -> Option<Material> {
        let surfaces = &self.sectors[sector.index()];
        (z < surfaces.open[0])
            .then_some(surfaces.floor)
            .or((z >= surfaces.open[1]).then_some(surfaces.ceiling))
    }

    /// A line's material, at a z-level where it is solid.
    fn line_at(&self, id: LineId, z: i32) -> Option<Material> {
        let line = &self.map[id];
        let surfaces = |sector: SectorId| &self.sectors[sector.index()];
        let layers = match line.back {
            Some(back) if line.is_two_sided() => {
                let [near, far] = [line.front, back].map(|sector| self.heights[sector.index()]);
                // Two open sectors can still have no opening between them.
                let is_shut =
                    self.frame.flat && !near.is_shut() && !far.is_shut() && near.opening(far).is_shut();
                let ledge =
                    is_shut.then(|| surfaces(if near.floor > far.floor { line.front } else { back }).floor);
                [self.sector_at(line.front, z).or(ledge), self.sector_at(back, z)]
            }
            back => [Some(surfaces(line.front).wall), back.map(|back| surfaces(back).wall)],
        };
        let material = layers.into_iter().flatten().reduce(Material::backed_by)?;
        Some(self.lines[id.index()].unwrap_or(material))
    }
}

impl Terrain for MapTerrain {
    fn vents(&self, region: Region, visit: &mut dyn FnMut(Vent)) {
        self.find_vents(region, visit);
    }

    fn square(&self, cell: Cell) -> Square {
        const FACES: [[Face; 2]; 3] =
            [[Face::West, Face::East], [Face::South, Face::North], [Face::Down, Face::Up]];
        let ((tile, local), z) = (self.tile(cell), cell[2]);
        let (sector, paint) = (tile.sector(local), self.painted(tile, cell));
        let gaps = self.gaps(cell);
        let mut square = match self.filling(sector, paint, z) {
            Some(material) => Square::solid(material),
            None => Square::AIR.with_effect(paint.map_or(Effect::NONE, |paint| paint.effect)),
        };
        for (axis, faces) in FACES.into_iter().enumerate().take(if self.frame.flat { 2 } else { 3 }) {
            for (face, after) in faces.into_iter().zip([false, true]) {
                let wall = if axis == 2 {
                    sector.and_then(|sector| self.sector_at(sector, if after { z + 1 } else { z - 1 }))
                } else {
                    let lines = tile.lines(local, axis, after);
                    let walls = lines.iter().filter_map(|&line| self.line_at(line, z));
                    let wall =
                        walls.reduce(
                            |first, next| if after { first.backed_by(next) } else { next.backed_by(first) },
                        );
                    // A small opening that holds a row of centres is a thin wall that passes its share.
                    wall.or_else(|| {
                        let low = lines.iter().filter_map(|&line| self.low_entrance(line, axis));
                        let shares = low.min().into_iter().chain(gaps.narrowing(cell, axis, after));
                        Material::new(
                            0,
                            shares.reduce(|a, b| (u16::from(a) * u16::from(b) / 100).max(1) as u8)?,
                        )
                    })
                };
                if let Some(wall) = wall
                    && !(self.open_edges && cell[axis] == if after { self.frame.size()[axis] - 1 } else { 0 })
                {
                    square = square.with_wall(face, wall);
                }
            }
        }
        square
    }
}

impl Painted {
    fn new(paint: &Paint, frame: &GridFrame, solid: Option<Material>) -> Self {
        let Bounds { min, max } = Bounds::of([paint.from, paint.to]);
        let heights =
            Heights { floor: paint.bottom.unwrap_or(Fixed::MIN), ceiling: paint.top.unwrap_or(Fixed::MAX) };
        let corner = |[x, y]: [i64; 2], z: Fixed| [x, y, z.0.into()];
        Self {
            region: frame.covered(corner(wide(min), heights.floor), corner(wide(max), heights.ceiling)),
            effect: Effect { dampening: paint.dampening, amplification: paint.amplification },
            solid,
            material: paint.solid.clone(),
            heights,
        }
    }
}

/// Each tile lists the paint that reaches it, and each of its squares searches that list.
fn check_overlaps(paint: &[Painted], frame: &GridFrame) -> Result<(), GridError> {
    let columns = (frame.columns - 1) / SIDE + 1;
    let mut counts =
        vec![0_u16; if paint.is_empty() { 0 } else { (columns * (frame.rows / SIDE + 1)) as usize }];
    let mut total = 0;
    for Region { min, max } in
        paint.iter().filter_map(|paint| paint.region.overlap(Region::of_size(frame.size())))
    {
        let [min, max] = [min, max].map(|[x, y, _]| [x / SIDE, y / SIDE, 0]);
        for [x, y, _] in (Region { min, max }).cells() {
            let count = &mut counts[(y * columns + x) as usize];
            (*count, total) = (*count + 1, total + 1);
            if usize::from(*count) > GridSettings::MAX_PAINT_DEPTH {
                let what = "paint entries over one block of 16 by 16 squares";
                return Err(GridError::Crowded { what, limit: GridSettings::MAX_PAINT_DEPTH });
            }
            if total > GridSettings::MAX_PAINT_BLOCKS {
                let what =
                    "paint entries, counting each once for every block of 16 by 16 squares that it reaches";
                return Err(GridError::Crowded { what, limit: GridSettings::MAX_PAINT_BLOCKS });
            }
        }
    }
    Ok(())
}

fn open_levels(frame: &GridFrame, heights: Heights) -> [i32; 2] {
    if frame.flat {
        return [0, i32::from(!heights.is_shut())];
    }
    [heights.floor, heights.ceiling].map(|height| frame.first_from(2, height.0.into()))
}
