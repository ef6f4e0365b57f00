//! The script in words.

use noisebox_rules::RuleSet;

use crate::{Action, Fire, Launch, Scenario};

impl Action {
    /// A few words for a list.
    pub fn describe(&self) -> String {
        match self {
            Self::Noise(noise) if !noise.sound.is_empty() => format!("Sound: {}", noise.sound),
            Self::Throw(throw) => format!("Throw: {}", throw.sound),
            Self::Noise(noise) => format!("Noise of volume {}", noise.volume),
            Self::Fire(fire) => format!("Fire {}", fire.weapon).trim_end().into(),
            Self::Launch(launch) => format!("Launch {}", launch.missile),
            Self::Steer(_) => "Steer the player".into(),
            Self::Weapon(name) => format!("Take {name}"),
            Self::Open(sector) => format!("Open sector {sector}"),
            Self::Shut(sector) => format!("Shut sector {sector}"),
            Self::SetOff(line) => format!("Set off line {line}"),
            Self::Spawn(thing) => format!("Spawn {}", thing.kind),
            Self::Hit(thing) => format!("Hit thing {thing}"),
            Self::Kill(thing) => format!("Kill thing {thing}"),
            Self::Resurrect(thing) => format!("Resurrect thing {thing}"),
            Self::Morph(thing) => format!("Morph thing {thing}"),
            Self::ResetHearing => "Reset hearing".into(),
            Self::Drive(drive) => format!("Drive runner {}", drive.thing),
        }
    }
}

impl Scenario {
    /// A sentence for each name in the script and the settings that belongs to another game.
    pub fn foreign_names(&self) -> Vec<String> {
        let weapon = Action::Weapon(self.settings.weapon.clone());
        let actions = self.script.iter().map(|cue| ("script", &cue.action)).chain([("settings", &weapon)]);
        let mut sentences: Vec<_> = actions
            .filter_map(|(place, action)| {
                check_names(self.rules, action).err().map(|why| format!("In the {place}: {why}."))
            })
            .collect();
        sentences.sort_unstable();
        sentences.dedup();
        sentences
    }
}

/// Whether the names in an action exist in a game. An action that fails this check is harmless to perform.
fn check_names(set: RuleSet, action: &Action) -> Result<(), String> {
    let (info, game) = (set.info(), set.label());
    match action {
        Action::Fire(Fire { weapon, .. }) | Action::Weapon(weapon) if info.weapon(weapon).is_none() => {
            let names: Vec<_> = info.weapons().iter().map(|weapon| weapon.name).collect();
            Err(format!("{game} has no weapon \"{weapon}\"; it has {}", names.join(", ")))
        }
        Action::Launch(Launch { missile, .. }) if info.missile(missile).is_none() => {
            let names: Vec<_> = info.missiles().map(|kind| kind.name).collect();
            Err(format!("{game} has no projectile \"{missile}\"; it has {}", names.join(", ")))
        }
        _ => Ok(()),
    }
}
