//! Answers about the sound grid: what a noise would come to, and why a listener heard a sound or did not.

mod account;
mod fields;
mod names;
mod past;
mod table;
mod tile_level;

use noisebox_acoustics::Preview;
use noisebox_map::{Fixed, Point};
use noisebox_scenario::Noise;
use noisebox_world::World;

pub use fields::{Heard, PeakField};
pub use names::Square;
pub(super) use past::Traced;
pub use table::{SoundTable, TableRow, loudness_at};
pub use tile_level::to_json as tile_level_json;

use super::Explainer;

pub(super) fn question(heard: bool) -> &'static str {
    if heard { "Why did it hear?" } else { "Why not?" }
}

/// The height of a noise action at a place, unless it gives its own.
fn noise_height(world: &World, at: Point) -> Option<Fixed> {
    let sector = world.space().sector_at(world.map(), at)?;
    Some(world.level().heights()[sector.index()].floor + Noise::default().z)
}

impl Explainer {
    fn preview(&mut self, world: &World) -> &mut Preview {
        self.preview.get_or_insert_with(|| Box::new(world.preview()))
    }

    /// Plays every noise to its end, however long that takes.
    pub fn be_patient(&mut self, world: &World) {
        self.preview(world).patience = usize::MAX;
    }
}
