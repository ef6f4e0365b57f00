//! The tile level that a map was built from, and its legend. Nothing here affects what happens: it is kept so that
//! the map can be built again.

use noisebox_map::{Point, is_default, options};
use serde::{Deserialize, Serialize};

/// A tile's column and row. Rows count down the screen.
pub type TilePlace = [i32; 2];

options! {
    /// An ASCII or Tiled level, as it was read.
    pub struct Tiles {
        /// The name of its file. Empty if it was pasted.
        file: String = String::new(),
        /// The tilesets and templates that it names and that were not given.
        missing: Vec<String> = Vec::new(),
        /// The column and row of the first character of `rows`.
        origin: [i32; 2] = [0, 0],
        /// One character for each tile.
        rows: Vec<String> = Vec::new(),
        /// What the characters stand for. One that is not listed is its own symbol.
        stacks: Vec<Stack> = Vec::new(),
        objects: Vec<TileObject> = Vec::new(),
        legend: Vec<LegendEntry> = Vec::new(),
    }
}

/// The tiles that lie on one place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Stack {
    pub character: char,
    /// From the bottom up, the positions in the legend of a tile and its layer.
    pub tiles: Vec<[u32; 2]>,
}

options! {
    /// An object of a Tiled map.
    pub struct TileObject {
        /// Tiled's own number for it.
        id: u32 = 0,
        /// The position in the legend of its class.
        entry: u32 = 0,
        name: String = String::new(),
        /// The tile that its middle is on, or its first point if it is a path.
        at: [i32; 2] = [0, 0],
        /// Each run of tiles that it covers: a column, a row and a length. Without any, it covers `at`.
        runs: Vec<[i32; 3]> = Vec::new(),
        /// The further places that a guard walks to.
        patrol: Vec<[i32; 2]> = Vec::new(),
        /// Degrees anticlockwise from the right.
        facing: i32 = 0,
        hearing: Option<u8> = None,
    }
}

/// What one character, tile, layer or class of object becomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct LegendEntry {
    pub kind: SymbolKind,
    pub symbol: String,
    pub means: Meaning,
    pub basis: Basis,
    /// A tile's class, for people to know it by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SymbolKind {
    Character,
    Layer,
    Class,
    Tile,
    /// A place where the level has no floor, wall or door.
    Empty,
}

/// Why a symbol has its meaning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    /// Nothing says what it is, so the user should look.
    Unsure,
    Habit,
    Name,
    Property,
    /// The user chose it, and importing again keeps it.
    Chosen,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Meaning {
    Nothing,
    /// For a tile: whatever its layer means.
    AsLayer,
    Floor {
        /// Left out: the volume of the sound named `footstep`.
        #[serde(default, skip_serializing_if = "is_default")]
        step_volume: Option<u8>,
    },
    Wall {
        material: String,
    },
    Door {
        material: String,
    },
    Dampener {
        percent: u8,
    },
    Guard,
    Player,
    /// An emitter of a named sound.
    Sound {
        name: String,
    },
}

impl Tiles {
    /// The side of a tile in map units. Column 0 starts at x = 0, and row 0 lies just below y = 0.
    pub const SIDE: i32 = 64;
    /// Every column and row lies between minus this and this, to fit the range of a map's numbers.
    pub const RANGE: i32 = 500;

    /// Columns and rows.
    pub fn size(&self) -> [i32; 2] {
        [self.rows.first().map_or(0, |row| row.chars().count()), self.rows.len()].map(|count| count as i32)
    }

    /// The top left corner of a tile.
    pub fn corner([column, row]: TilePlace) -> Point {
        Point::units(column * Self::SIDE, -row * Self::SIDE)
    }

    pub fn centre(place: TilePlace) -> Point {
        Self::corner(place) + Point::units(Self::SIDE / 2, -Self::SIDE / 2)
    }

    pub fn place_of(at: Point) -> TilePlace {
        [at.x.floor().div_euclid(Self::SIDE), -1 - at.y.floor().div_euclid(Self::SIDE)]
    }

    pub fn is_in_range(place: TilePlace) -> bool {
        place.iter().all(|along| (-Self::RANGE..Self::RANGE).contains(along))
    }

    pub fn validate(&self) -> Result<(), String> {
        let ([columns, rows], range) = (self.size(), Self::RANGE);
        let last = [self.origin[0].saturating_add(columns - 1), self.origin[1].saturating_add(rows - 1)];
        if columns == 0 || self.rows.iter().any(|row| row.chars().count() != columns as usize) {
            return Err("its rows must be equally long, and not empty".into());
        }
        if !Self::is_in_range(self.origin) || !Self::is_in_range(last) {
            return Err(format!(
                "it runs from tile {}, {} to {}, {}; columns and rows must be from -{range} to {}",
                self.origin[0],
                self.origin[1],
                last[0],
                last[1],
                range - 1
            ));
        }
        let of_stacks = self.stacks.iter().flat_map(|stack| stack.tiles.as_flattened());
        let mut entries = of_stacks.chain(self.objects.iter().map(|object| &object.entry));
        if let Some(entry) = entries.find(|&&entry| entry as usize >= self.legend.len()) {
            return Err(format!("its legend has no entry {entry}"));
        }
        for object in &self.objects {
            let ends = |&[column, row, length]: &[i32; 3]| {
                [[column, row], [column.saturating_add(length.max(1) - 1), row]]
            };
            let mut places =
                object.runs.iter().flat_map(ends).chain(object.patrol.iter().copied()).chain([object.at]);
            if !places.all(Self::is_in_range) {
                return Err(format!("object {} is more than {range} tiles from tile 0, 0", object.id));
            }
        }
        Ok(())
    }
}
