//! Edits of the named sounds, which take along whatever names them.

use std::sync::Arc;

use noisebox_scenario::{Action, Meaning, NamedSound, Scenario};

use super::{Draft, EditError, item, refuse};

/// The name of the sound that an action makes.
fn sound_of(action: &mut Action) -> Option<&mut String> {
    match action {
        Action::Noise(noise) => Some(&mut noise.sound),
        Action::Throw(throw) => Some(&mut throw.sound),
        Action::Spawn(thing) => thing.emits.as_mut().map(|emits| &mut emits.sound),
        _ => None,
    }
}

impl Draft {
    pub(super) fn set_sound(&mut self, index: u32, mut sound: NamedSound) -> Result<(), EditError> {
        // Files are read without regard to case, so any other spelling would not survive saving.
        sound.name = sound.name.trim().to_ascii_lowercase();
        let Scenario { grid, script, map, tiles, .. } = &mut self.scenario;
        if index as usize == grid.sounds.len() {
            grid.sounds.push(sound);
            return Ok(());
        }
        let old = std::mem::replace(item(&mut grid.sounds, "sound", index)?, sound.clone()).name;
        if old != sound.name {
            let emitters = Arc::make_mut(map)
                .things
                .iter_mut()
                .filter_map(|thing| Some(&mut thing.emits.as_mut()?.sound));
            let legend = tiles.iter_mut().flat_map(|tiles| &mut Arc::make_mut(tiles).legend);
            let meanings = legend.filter_map(|entry| match &mut entry.means {
                Meaning::Sound { name } if *name == old => {
                    entry.basis = noisebox_scenario::Basis::Chosen;
                    Some(name)
                }
                _ => None,
            });
            let names =
                script.iter_mut().filter_map(|cue| sound_of(&mut cue.action)).chain(emitters).chain(meanings);
            names.filter(|name| **name == old).for_each(|name| name.clone_from(&sound.name));
        }
        Ok(())
    }

    pub(super) fn remove_sound(&mut self, index: u32) -> Result<(), EditError> {
        let name = item(&mut self.scenario.grid.sounds, "sound", index)?.name.clone();
        let mut emitters = self.scenario.map.things.iter().filter_map(|thing| thing.emits.as_ref());
        if emitters.any(|emits| emits.sound == name) {
            return refuse(format!(
                "An emitter makes the sound “{name}”. Give it another, or delete it, first."
            ));
        }
        self.scenario.grid.sounds.remove(index as usize);
        let actions = self.scenario.script.len();
        self.scenario.script.retain_mut(|cue| sound_of(&mut cue.action).is_none_or(|sound| *sound != name));
        if self.scenario.script.len() < actions {
            self.notice(format!("The recorded actions that made “{name}” were removed with it."));
        }
        Ok(())
    }
}
