//! Reading a `goldsrc-trace/1` file.

use std::path::Path;

use noisebox_footsteps::{Block, Boxes, Surface};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Trace {
    format: String,
    pub frame_ms: u8,
    pub max_speed: f64,
    pub world: World,
    pub start: Start,
    pub rng_seed: u32,
    /// Frame, cause, channel, sample, volume, attenuation and pitch.
    sounds: Vec<(usize, String, u8, String, f64, f64, f64)>,
    frame_columns: Vec<String>,
    pub frames: Vec<Vec<f64>>,
}

#[derive(Deserialize)]
pub struct World {
    pub floor_z: f64,
    pub floor_material: String,
    pub solids: Vec<Volume>,
    pub water: Vec<Volume>,
    pub ladders: Vec<Volume>,
}

#[derive(Deserialize)]
pub struct Volume {
    pub min: [f64; 3],
    pub max: [f64; 3],
    #[serde(default)]
    pub material: String,
}

#[derive(Deserialize)]
pub struct Start {
    pub origin: [f64; 3],
    pub velocity: [f64; 3],
}

impl Trace {
    pub fn read(path: &Path) -> Result<Self, String> {
        let text = std::fs::read_to_string(path).map_err(|error| error.to_string())?;
        let trace: Self = serde_json::from_str(&text).map_err(|error| error.to_string())?;
        if trace.format != "goldsrc-trace/1" {
            return Err(format!("its format is {}", trace.format));
        }
        Ok(trace)
    }

    pub fn value(&self, frame: usize, column: &str) -> f64 {
        let index = self.frame_columns.iter().position(|name| name == column);
        self.frames[frame][index.unwrap_or_else(|| panic!("the trace has no column {column}"))]
    }

    /// The cause, sample and volume of each call in a frame.
    pub fn sounds_in(&self, frame: usize) -> impl Iterator<Item = (&str, &str, f64)> {
        self.sounds.iter().filter(move |call| call.0 == frame).map(|call| (&*call.1, &*call.3, call.4))
    }

    pub fn boxes(&self) -> Boxes {
        let block = |volume: &Volume| Block { min: volume.min.into(), max: volume.max.into() };
        // The game plays concrete for any material that has no steps of its own.
        let surface = |name: &str| Surface::named(name).unwrap_or_default();
        Boxes {
            floor_height: self.world.floor_z,
            floor_surface: surface(&self.world.floor_material),
            solids: self.world.solids.iter().map(|solid| (block(solid), surface(&solid.material))).collect(),
            water: self.world.water.iter().map(block).collect(),
            ladders: self.world.ladders.iter().map(block).collect(),
        }
    }
}
