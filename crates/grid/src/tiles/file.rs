//! A tile level as plain data: the JSON file that the sandbox exports.

use serde::{Deserialize, Serialize};

use super::TileError;
use crate::{Effect, Face, Level, Loudness, Material, Square};

/// A tile's column and row. Rows count down the screen.
pub type Place = [i32; 2];

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A flat level with its tuning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TileLevel {
    /// The format's version, which is 1.
    #[serde(default)]
    pub noisebox_grid: u32,
    /// The levels that a sound loses each step, unless it has a reach of its own.
    pub loss: f64,
    pub steps_per_second: u16,
    pub echo: bool,
    /// As [`Settings::round`](crate::Settings::round).
    pub round: bool,
    /// The place of the first character of the first row.
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Place,
    /// What each character of `rows` stands for. By default `.` is floor, `#` is stone and `+` is a wooden door.
    pub tiles: Vec<Tile>,
    pub rows: Vec<String>,
    pub sounds: Vec<Sound>,
    pub guards: Vec<Guard>,
    #[serde(skip_serializing_if = "is_default")]
    pub player: Option<Place>,
    #[serde(skip_serializing_if = "is_default")]
    pub emitters: Vec<Emitter>,
    #[serde(skip_serializing_if = "is_default")]
    pub objects: Vec<Object>,
    #[serde(skip_serializing_if = "is_default")]
    pub vents: Vec<Opening>,
}

impl Default for TileLevel {
    fn default() -> Self {
        Self {
            noisebox_grid: 1,
            loss: 1.0,
            steps_per_second: 10,
            echo: true,
            round: false,
            origin: [0; 2],
            tiles: vec![
                Tile { symbol: '.', ..Tile::default() },
                Tile { symbol: '#', solid: Some(Material::STONE.into()), ..Tile::default() },
                Tile { symbol: '+', solid: Some(Material::WOOD.into()), door: true, ..Tile::default() },
            ],
            rows: Vec::new(),
            sounds: Vec::new(),
            guards: Vec::new(),
            player: None,
            emitters: Vec::new(),
            objects: Vec::new(),
            vents: Vec::new(),
        }
    }
}

/// The percentages of a sound that a wall reflects and passes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wall {
    pub reflection: u8,
    pub transmission: u8,
}

impl From<Material> for Wall {
    fn from(Material { reflection, transmission }: Material) -> Self {
        Self { reflection, transmission }
    }
}

/// A kind of tile. With nothing but a symbol it is open floor.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tile {
    pub symbol: char,
    /// What fills it.
    #[serde(skip_serializing_if = "is_default")]
    pub solid: Option<Wall>,
    /// Whether it is a shut door. To open it, set its place to a floor.
    #[serde(skip_serializing_if = "is_default")]
    pub door: bool,
    /// Thin walls on its left, right, bottom and top sides.
    #[serde(skip_serializing_if = "is_default")]
    pub sides: [Option<Wall>; 4],
    #[serde(skip_serializing_if = "is_default")]
    pub dampening: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub amplification: u16,
    /// The volume of the sound named `footstep` here, if not its own.
    #[serde(skip_serializing_if = "is_default")]
    pub step_volume: Option<u8>,
}

impl Tile {
    pub(super) fn square(&self) -> Result<Square, TileError> {
        let material = |wall: Wall| {
            Material::new(wall.reflection, wall.transmission).ok_or(TileError::Shares(self.symbol))
        };
        let mut square = self.solid.map(material).transpose()?.map_or(Square::AIR, Square::solid);
        for (face, wall) in [Face::West, Face::East, Face::South, Face::North].into_iter().zip(self.sides) {
            square.walls[face as usize] = wall.map(material).transpose()?;
        }
        Ok(square.with_effect(Effect { dampening: self.dampening, amplification: self.amplification }))
    }
}

/// A sound that the game makes by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sound {
    pub name: String,
    /// From 1 to 20.
    pub volume: u8,
    /// The tiles of open air over which it fades to nothing.
    pub reach: u16,
}

impl Sound {
    /// The name of the sound whose volume a floor may change.
    pub const FOOTSTEP: &str = "footstep";

    pub fn loudness(&self) -> Loudness {
        Loudness::reaching(self.volume, self.reach)
    }
}

/// A listener. The grid uses its place, hearing and protection, and keeps the rest for the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guard {
    pub name: String,
    pub at: Place,
    /// The lowest level that it notices.
    pub hearing: u8,
    /// The percentage that its ear protection takes away.
    #[serde(skip_serializing_if = "is_default")]
    pub protection: u8,
    /// Degrees anticlockwise from the right.
    pub facing: i32,
    /// The places that it walks to in turn, before it returns to `at`.
    #[serde(skip_serializing_if = "is_default")]
    pub patrol: Vec<Place>,
    /// In tiles a second.
    pub speed: f64,
    /// What it does about a sound: `ignore`, `turn` or `look`.
    pub reaction: String,
    /// Seconds.
    pub calms_after: f64,
}

impl Default for Guard {
    fn default() -> Self {
        Self {
            name: String::new(),
            at: [0; 2],
            hearing: crate::Hearing::default().threshold,
            protection: 0,
            facing: 0,
            patrol: Vec::new(),
            speed: 0.0,
            reaction: "ignore".into(),
            calms_after: 0.0,
        }
    }
}

/// A sound on a timer, for the game to make.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Emitter {
    pub at: Place,
    /// Empty if it has only a volume.
    #[serde(skip_serializing_if = "is_default")]
    pub sound: String,
    pub volume: u8,
    /// Seconds until the first sound.
    pub start: f64,
    /// Seconds between sounds; 0 sounds once.
    pub every: f64,
}

/// A body or an item that dampens or amplifies, where it starts.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Object {
    pub at: Place,
    pub dampening: u8,
    pub amplification: u16,
}

/// A way from one tile to another that is narrower than a tile, and the percentage that it passes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Opening {
    pub from: Place,
    pub to: Place,
    pub share: u8,
}

impl TileLevel {
    pub(super) fn usual_loss(&self) -> Level {
        Level::from_thousandths((self.loss * 1000.0 + 0.5) as u32)
    }
}

#[cfg(feature = "json")]
impl TileLevel {
    pub fn from_json(text: &str) -> Result<Self, TileError> {
        serde_json::from_str(text.trim_start_matches('\u{feff}'))
            .map_err(|error| TileError::Json(error.to_string()))
    }
}
