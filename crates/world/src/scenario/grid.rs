//! The sound grid's settings, materials and paint.

use noisebox_map::options;

options! {
    /// How the sound grid is laid over the map.
    pub struct GridSettings {
        /// The side of a square, in map units.
        square: u16 = 32,
    }
}
