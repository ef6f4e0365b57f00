//! Every named sound against every listener.

use noisebox_acoustics::Loudness;
use noisebox_events::capitalised;
use noisebox_map::{Point, ThingId};
use noisebox_world::World;
use serde::Serialize;

use super::Heard;
use crate::explain::Explainer;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct SoundTable {
    pub sounds: Vec<String>,
    /// Each sound's volume at this place.
    pub volumes: Vec<u8>,
    pub rows: Vec<TableRow>,
    /// Whether a limit ended any sound early.
    pub is_cut_short: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
pub struct TableRow {
    pub thing: ThingId,
    pub name: String,
    /// One for each sound.
    pub heard: Vec<Heard>,
}

/// A named sound as it is on the floor at a place.
pub fn loudness_at(world: &World, name: &str, at: Point) -> Option<Loudness> {
    let floor = world.space().sector_at(world.map(), at).map(|sector| &world.map()[sector]);
    Some(world.scenario().grid.sound(name)?.loudness(floor))
}

impl Explainer {
    /// Each sound made alone at a place, with the doors and listeners as they are now. `None` if that is not in the air.
    pub fn sound_table(&mut self, world: &World, at: Point) -> Option<SoundTable> {
        let row = |thing| TableRow { thing, name: capitalised(world.title_of(thing)), heard: Vec::new() };
        let rows = world.acoustics().meters().map(|meter| row(meter.thing)).collect();
        let mut table = SoundTable { sounds: Vec::new(), volumes: Vec::new(), rows, is_cut_short: false };
        for sound in &world.scenario().grid.sounds {
            let loudness = loudness_at(world, &sound.name, at)?;
            let field = self.peak_field(world, at, loudness)?;
            table.sounds.push(sound.name.clone());
            table.volumes.push(loudness.volume);
            table.is_cut_short |= field.is_cut_short;
            table.rows.iter_mut().zip(field.listeners).for_each(|(row, heard)| row.heard.push(heard));
        }
        Some(table)
    }
}
