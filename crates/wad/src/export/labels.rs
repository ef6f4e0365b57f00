//! The lumps by which an exported map names its game and its rules to the ports, and to noisebox.

use super::{Exported, container};
use crate::clues::Base;
use crate::{Error, File};

/// Adds those without which the WAD would open with other rules.
pub(super) fn add(exported: &mut Exported, rules: &str) -> Result<(), Error> {
    let is_early_doom = rules.starts_with("doom-") && rules != "doom-1.9";
    let rules = if is_early_doom { "doom-1.9" } else { rules };
    let base = Base::of_rules(rules);
    for name in ["GAMEINFO", "COMPLVL"] {
        let file = File::open(exported.bytes.clone())?;
        let Some(level) = file.levels().next() else { break };
        let guess = file.guess(level.name)?;
        let text = match (name, rules) {
            _ if guess.rules == rules => break,
            ("GAMEINFO", _) if Base::of_rules(guess.rules) != base => {
                format!("IWAD = \"{}\"\n", base.iwad_name(level.is_episodic()))
            }
            ("COMPLVL", "doom-1.9") => "vanilla".to_owned(),
            ("COMPLVL", "boom" | "mbf" | "mbf21") => rules.to_owned(),
            _ => continue,
        };
        let mut lumps = container::copy(&level, 0..level.wad.lump_count())?;
        lumps.push((name.to_owned(), text.into_bytes()));
        exported.bytes = container::pwad(lumps)?;
    }
    if is_early_doom {
        exported
            .notes
            .push("A WAD does not name its version of Doom, so it will open as Doom 1.9.".to_owned());
    }
    Ok(())
}
