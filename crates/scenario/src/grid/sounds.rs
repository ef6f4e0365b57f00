//! Sounds with a name, a volume and a reach of their own.

use noisebox_grid::Loudness;
use noisebox_map::{Sector, options};

use super::{GridError, GridSettings, at_most, require};

options! {
    /// A sound that is made by its name.
    pub struct NamedSound {
        name: String = String::new(),
        /// From 1 to 20.
        volume: u8 = 10,
        /// The squares of open air over which it fades to nothing, from 1 to 200.
        reach: u16 = 10,
    }
}

impl NamedSound {
    /// The name of the sound that the player's steps make.
    pub const FOOTSTEP: &str = noisebox_grid::tiles::Sound::FOOTSTEP;

    /// The sound as it is made on a floor. On a quieter floor a footstep fades as fast, and so reaches less far.
    pub fn loudness(&self, floor: Option<&Sector>) -> Loudness {
        let of_floor = floor.and_then(|sector| sector.step_volume).filter(|_| self.name == Self::FOOTSTEP);
        Loudness::reaching(self.volume, self.reach).with_volume(of_floor.unwrap_or(self.volume))
    }
}

impl GridSettings {
    pub const MAX_NAMED_SOUNDS: usize = 64;

    pub fn sound(&self, name: &str) -> Option<&NamedSound> {
        self.sounds.iter().find(|sound| sound.name == name)
    }

    /// Checks that a name is empty or a sound's.
    pub(crate) fn check_sound(&self, name: &str) -> Result<(), String> {
        if name.is_empty() || self.sound(name).is_some() {
            return Ok(());
        }
        let names: Vec<_> = self.sounds.iter().map(|sound| &*sound.name).collect();
        let known = if names.is_empty() { "none".into() } else { names.join(", ") };
        Err(format!("there is no sound \"{name}\"; the grid's \"sounds\" has {known}"))
    }

    pub(super) fn validate_sounds(&self) -> Result<(), GridError> {
        at_most("named sounds", self.sounds.len(), Self::MAX_NAMED_SOUNDS)?;
        for (index, NamedSound { name, volume, reach }) in self.sounds.iter().enumerate() {
            let owner = || format!("the sound \"{name}\"");
            let is_new = self.sounds[..index].iter().all(|earlier| earlier.name != *name);
            require(
                is_new && (1..=100).contains(&name.len()),
                &owner,
                "name",
                "given, short, and used only once",
            )?;
            require((1..=20).contains(volume), &owner, "volume", "from 1 to 20")?;
            require((1..=200).contains(reach), &owner, "reach", "from 1 to 200")?;
        }
        Ok(())
    }
}
