//! The files that a port would have loaded together, and what they change about a map's play.

use noisebox_map::Map;
use noisebox_rules::{Engine, Options, RuleSet};
use noisebox_wad::File;

use crate::dehacked::Dehacked;
use crate::map_info::{MapInfo, special_action_rows};
use crate::textures;

#[derive(Default)]
pub struct Load<'a> {
    /// In the order of loading, with the IWAD first if there is one.
    pub files: Vec<&'a File>,
    /// DeHackEd files, which apply after every lump.
    pub patches: Vec<&'a [u8]>,
    /// The names of all of those files, to check against the ones that a demo gives.
    pub names: Vec<String>,
}

/// A scenario's patch, and what it could not take or had to assume.
#[derive(Default)]
pub struct Patched {
    pub rows: Vec<String>,
    pub notes: Vec<String>,
}

impl<'a> Load<'a> {
    /// The last lump with a name.
    pub fn lump(&self, name: &str) -> Option<&'a [u8]> {
        self.files.iter().rev().find_map(|file| file.lumps_named(name).last())
    }

    /// The last file that has a map.
    pub(crate) fn file_of(&self, map: &str) -> Option<&'a File> {
        self.files.iter().rev().find(|file| file.has_map(map)).copied()
    }

    pub(crate) fn map_info(&self, map: &str) -> Option<MapInfo> {
        MapInfo::find(self.lump("UMAPINFO")?, map)
    }

    pub(crate) fn dehacked(&self) -> Dehacked {
        let mut dehacked = Dehacked::default();
        self.files.iter().flat_map(|file| file.lumps_named("DEHACKED")).for_each(|lump| dehacked.read(lump));
        // A lump's INCLUDE is ignored by the ports too.
        dehacked.has_include = false;
        self.patches.iter().for_each(|patch| dehacked.read(patch));
        dehacked
    }

    /// What a scenario of this map needs of the files' DeHackEd patches, OPTIONS, UMAPINFO and textures.
    pub fn patch_for(&self, map: &Map, rules: RuleSet) -> Patched {
        let text = String::from_utf8_lossy(self.lump("OPTIONS").unwrap_or_default()).to_ascii_lowercase();
        let options = text.trim_start_matches('\u{feff}').lines().filter_map(|line| {
            let mut words = line.split('#').next()?.split_whitespace();
            Some((words.next()?, words.next()?.parse().ok()?))
        });
        // The lump cannot set what belongs to the command line, and Boom does not read it.
        let is_its_own =
            |option: &(&str, i32)| !matches!(option.0, "fast" | "respawn" | "nomonsters" | "complevel");
        let options = options.filter(|option| rules.rules().is_mbf() && is_its_own(option));
        let mut patched = self.patch_with(map, rules, &Vec::from_iter(options));
        let zdoom_info = self.lump("ZMAPINFO").or_else(|| self.lump("MAPINFO")).unwrap_or_default();
        let actions = special_action_rows(zdoom_info, &map.name);
        if !actions.is_empty() && self.map_info(&map.name).is_none() {
            patched.rows.extend(actions.into_iter().filter(|_| rules.rules().has_state_tables()));
            patched
                .notes
                .push("MAPINFO gives a boss's death a special action, which is not simulated".to_owned());
        }
        patched
    }

    /// As [`Self::patch_for`], with these options in place of the OPTIONS lump's.
    pub(crate) fn patch_with(&self, map: &Map, rules: RuleSet, options: &[(&str, i32)]) -> Patched {
        if !rules.rules().has_state_tables() {
            return Patched::default();
        }
        let (Dehacked { mut rows, has_include, skipped, .. }, mut notes) = (self.dehacked(), Vec::new());
        if let Err(cause) = rules.patched(&rows) {
            notes.push(format!(
                "The DeHackEd patch is not applied: {}",
                cause.rsplit(": ").next().unwrap_or_default()
            ));
            rows.clear();
        }
        if let Some(line) = skipped {
            notes.push(format!(
                "The patch's line \"{line}\" and any like it do nothing, as in DSDA-Doom. A key needs a space before \
                 \"=\", and an action's name has no \"A_\""
            ));
        }
        if has_include {
            notes.push("A patch includes another file, which is read only if it is given too".to_owned());
        }
        rows.extend(options_row(rules.rules().engine, rules.rules().options, options));
        rows.extend(self.map_info(&map.name).iter().flat_map(MapInfo::boss_rows));
        if let Some(needed) = textures::needed(map, RuleSet::Mbf21.rules_for(map)) {
            let known =
                textures::read(["TEXTURE1", "TEXTURE2"].into_iter().filter_map(|name| self.lump(name)));
            match textures::row(&needed, &known) {
                Some(row) => rows.push(row),
                None => notes.push(
                    "A floor or ceiling moves by a texture's height, which is taken to be 128 unless the IWAD is opened too"
                        .to_owned(),
                ),
            }
        }
        Patched { rows, notes }
    }
}

/// The row that sets those of some options that differ from the engine's own.
fn options_row(engine: Engine, usual: Options, options: &[(&str, i32)]) -> Option<String> {
    let is_last = |place: usize| options[place + 1..].iter().all(|later| later.0 != options[place].0);
    let differs = |&(place, &(name, value)): &(usize, &(&str, i32))| {
        let mut changed = usual;
        changed.set(engine, name, value);
        changed != usual && is_last(place)
    };
    let fields: String = options
        .iter()
        .enumerate()
        .filter(differs)
        .map(|(_, (name, value))| format!(" {name}={value}"))
        .collect();
    (!fields.is_empty()).then(|| format!("options{fields}"))
}
