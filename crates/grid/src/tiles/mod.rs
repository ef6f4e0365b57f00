//! A flat grid that is addressed in tiles, and loads the level that the sandbox exports.
//!
//! ```
//! use noisebox_grid::tiles::TileGrid;
//!
//! let mut grid = TileGrid::from_json(r##"{
//!     "noisebox_grid": 1, "echo": false,
//!     "tiles": [{"symbol": "."}, {"symbol": "+", "solid": {"reflection": 25, "transmission": 40}}],
//!     "rows": ["..+..."],
//!     "sounds": [{"name": "coin", "volume": 12, "reach": 24}],
//!     "guards": [{"name": "Gate", "at": [4, 0]}]
//! }"##)?;
//! let coin = grid.sound("coin", [0, 0])?;
//! let [gate] = grid.hear([0, 0], coin, &grid.guards())?[..] else { unreachable!() };
//! assert_eq!((gate.level.to_f64(), gate.delay, gate.from), (3.7, Some(3), [-1, 0, 0]));
//! # Ok::<(), noisebox_grid::tiles::TileError>(())
//! ```

mod file;

pub use file::{Emitter, Guard, Object, Opening, Place, Sound, Tile, TileLevel, Wall};

use crate::{
    Arrival, Cell, Effect, EmitError, Grid, GridError, Hearing, Level, Listener, Loudness, Region, Settings,
    SoundId, Square, Terrain, Vent,
};

/// Why a level cannot be loaded, or something cannot be done on it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TileError {
    #[error("the level is not valid JSON of this format: {0}")]
    Json(String),
    #[error(
        "this is not a level for this noisebox: that has \"noisebox_grid\": 1, and comes from Export for a game"
    )]
    Version,
    #[error("row {0} is not as long as the first")]
    Row(i32),
    #[error("the level has no tile \"{0}\"")]
    UnknownTile(char),
    #[error("the tile \"{0}\" reflects and passes more than 100% together")]
    Shares(char),
    #[error("the level has no sound \"{0}\"")]
    UnknownSound(String),
    #[error("{0}, {1} is outside the level")]
    Outside(i32, i32),
    #[error("steps_per_second must be at least 1")]
    NoSteps,
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Emit(#[from] EmitError),
}

/// The terrain of a [`TileGrid`]. Its first row is the level's last, so that north is up, as in the sandbox.
#[derive(Clone)]
struct Tiles {
    columns: i32,
    /// For each square, its position among the level's kinds of tile.
    kinds: Vec<u32>,
    squares: Vec<Square>,
    vents: Vec<Vent>,
}

impl Tiles {
    fn index(&self, [x, y, _]: Cell) -> usize {
        y as usize * self.columns as usize + x as usize
    }
}

impl Terrain for Tiles {
    fn square(&self, at: Cell) -> Square {
        self.squares[self.kinds[self.index(at)] as usize]
    }

    fn vents(&self, region: Region, visit: &mut dyn FnMut(Vent)) {
        self.vents.iter().copied().filter(|vent| region.contains(vent.from)).for_each(visit);
    }
}

/// A [`TileLevel`] with sound on it.
#[derive(Clone)]
pub struct TileGrid {
    level: TileLevel,
    grid: Grid<Tiles>,
}

fn kind_of(level: &TileLevel, symbol: char) -> Result<u32, TileError> {
    let found = level.tiles.iter().position(|tile| tile.symbol == symbol);
    found.map(|kind| kind as u32).ok_or(TileError::UnknownTile(symbol))
}

impl TileGrid {
    pub fn new(level: TileLevel) -> Result<Self, TileError> {
        if level.noisebox_grid != 1 {
            return Err(TileError::Version);
        }
        if level.steps_per_second == 0 {
            return Err(TileError::NoSteps);
        }
        let (columns, mut kinds) = (level.rows.first().map_or(0, |row| row.chars().count()), Vec::new());
        for (number, row) in level.rows.iter().enumerate().rev() {
            if row.chars().count() != columns {
                return Err(TileError::Row(level.origin[1].saturating_add(number as i32)));
            }
            for symbol in row.chars() {
                kinds.push(kind_of(&level, symbol)?);
            }
        }
        let squares = level.tiles.iter().map(Tile::square).collect::<Result<_, _>>()?;
        let tiles = Tiles { columns: columns as i32, kinds, squares, vents: Vec::new() };
        let settings = Settings {
            loss: level.usual_loss(),
            echo: level.echo,
            round: level.round,
            ..Settings::default()
        };
        let grid = Grid::over(tiles, [columns as i32, level.rows.len() as i32, 1], settings)?;
        let mut loaded = Self { level, grid };
        for Opening { from, to, share } in loaded.level.vents.clone() {
            let vent = Vent { from: loaded.inside(from)?, to: loaded.inside(to)?, share };
            loaded.grid.terrain.vents.push(vent);
        }
        loaded.set_objects(&loaded.level.objects.clone());
        Ok(loaded)
    }

    #[cfg(feature = "json")]
    pub fn from_json(text: &str) -> Result<Self, TileError> {
        Self::new(TileLevel::from_json(text)?)
    }

    /// The level as it was loaded.
    pub fn level(&self) -> &TileLevel {
        &self.level
    }

    /// Columns and rows.
    pub fn size(&self) -> [i32; 2] {
        [0, 1].map(|axis| self.grid.bounds().max[axis] + 1)
    }

    fn cell(&self, place: Place) -> Cell {
        let [column, row] = [0, 1].map(|axis| place[axis].saturating_sub(self.level.origin[axis]));
        [column, self.grid.bounds().max[1].saturating_sub(row), 0]
    }

    fn inside(&self, place: Place) -> Result<Cell, TileError> {
        let cell = self.cell(place);
        self.grid.bounds().contains(cell).then_some(cell).ok_or(TileError::Outside(place[0], place[1]))
    }

    /// What is at a place now. `None` outside the level.
    pub fn tile(&self, at: Place) -> Option<&Tile> {
        let tiles = self.grid.terrain();
        Some(&self.level.tiles[tiles.kinds[tiles.index(self.inside(at).ok()?)] as usize])
    }

    /// Changes a place to one of the level's kinds of tile, also while sounds are live.
    pub fn set(&mut self, at: Place, symbol: char) -> Result<(), TileError> {
        let (cell, kind) = (self.inside(at)?, kind_of(&self.level, symbol)?);
        let index = self.grid.terrain.index(cell);
        self.grid.terrain.kinds[index] = kind;
        self.grid.refresh(Region { min: cell, max: cell });
        Ok(())
    }

    /// Replaces the bodies and items that dampen or amplify, which start as the level's own.
    pub fn set_objects(&mut self, objects: &[Object]) {
        let effect =
            |&Object { at, dampening, amplification }| (self.cell(at), Effect { dampening, amplification });
        let effects: Vec<_> = objects.iter().map(effect).collect();
        self.grid.set_objects(effects);
    }

    /// A named sound as it is at a place: a footstep takes the volume of its floor.
    pub fn sound(&self, name: &str, at: Place) -> Result<Loudness, TileError> {
        let sound = self.level.sounds.iter().find(|sound| sound.name.eq_ignore_ascii_case(name));
        let sound = sound.ok_or_else(|| TileError::UnknownSound(name.into()))?;
        let of_floor =
            self.tile(at).and_then(|tile| tile.step_volume).filter(|_| sound.name == Sound::FOOTSTEP);
        Ok(sound.loudness().with_volume(of_floor.unwrap_or(sound.volume)))
    }

    /// The place and the hearing of each guard as the level starts, for [`hear`](Self::hear).
    pub fn guards(&self) -> Vec<(Place, Hearing)> {
        let hearing = |guard: &Guard| Hearing {
            threshold: guard.hearing,
            protection: guard.protection,
            ..Hearing::default()
        };
        self.level.guards.iter().map(|guard| (guard.at, hearing(guard))).collect()
    }

    /// As [`Grid::hear`]. Each arrival's `from` is in columns and rows.
    pub fn hear(
        &mut self,
        at: Place,
        loudness: impl Into<Loudness>,
        listeners: &[(Place, Hearing)],
    ) -> Result<Vec<Arrival>, TileError> {
        let listeners: Vec<_> =
            listeners.iter().map(|&(at, hearing)| Listener { at: self.cell(at), hearing }).collect();
        let mut arrivals = self.grid.hear(self.inside(at)?, loudness, &listeners)?;
        arrivals.iter_mut().for_each(|arrival| arrival.from[1] *= -1);
        Ok(arrivals)
    }

    /// Starts a sound that [`step`](Self::step) moves on.
    pub fn emit(&mut self, at: Place, loudness: impl Into<Loudness>) -> Result<SoundId, TileError> {
        Ok(self.grid.emit_with(self.inside(at)?, loudness.into(), 0)?)
    }

    /// Moves every sound on by one tile. Call it `steps_per_second` times a second.
    pub fn step(&mut self) {
        self.grid.step();
    }

    pub fn is_silent(&self) -> bool {
        self.grid.is_silent()
    }

    pub fn level_at(&self, at: Place) -> Level {
        self.grid.level(self.cell(at))
    }

    /// Every tile's level now, row by row from the top.
    pub fn levels(&self) -> impl Iterator<Item = Level> {
        let [columns, rows] = self.size();
        let runs = (0..rows).rev().flat_map(move |y| (0..columns).step_by(16).map(move |x| (x, y)));
        runs.flat_map(move |(x, y)| {
            let (sheets, count) = (&self.grid.sheets, (columns - x).min(16) as usize);
            let sums = sheets
                .find([x, y, 0])
                .map_or(&[0; 16][..], |first| &sheets.sums.levels.as_flattened()[first.0 as usize..]);
            sums[..count].iter().map(|&sum| Level::from_thousandths(sum.into()))
        })
    }
}
