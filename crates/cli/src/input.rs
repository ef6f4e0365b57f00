//! From the FILE argument to a scenario.

use std::borrow::Cow;
use std::ffi::OsStr;
use std::io::Read;
use std::path::Path;

use noisebox_analysis::explain::Note;
use noisebox_demo::Load;
use noisebox_wad::{File, Game, Problem, other_kind_of_file};
use noisebox_world::{RuleSet, Scenario, ScenarioError};

use crate::arguments::Source;
use crate::output::{Failure, Outcome, Output, refuse};

pub enum Input {
    Scenario(Box<Scenario>),
    Maps(File),
    /// An ASCII or Tiled level.
    Level(Box<noisebox_tile_files::Read>),
}

/// A file's bytes. The limit also ends a stream that has no end.
pub fn read(path: &Path, limit: usize) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    let count =
        std::fs::File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    match count {
        Err(error) => refuse(format!("{} cannot be read: {error}", path.display())),
        Ok(count) if count > limit => {
            refuse(format!("{} is over the limit of {} MiB", path.display(), limit >> 20))
        }
        Ok(_) => Ok(bytes),
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark. An error names the place and the encoding.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        let before = text.split([char::REPLACEMENT_CHARACTER, '\0']).next().unwrap_or_default();
        let line = 1 + before.matches('\n').count();
        return Err(format!("line {line} is not {} text; save the file as UTF-8", encoding.name()));
    }
    Ok(text)
}

/// Whether bytes in some other encoding begin as a scenario or a link does.
fn is_text(bytes: &[u8]) -> bool {
    let start: Vec<_> = bytes.iter().copied().filter(u8::is_ascii_graphic).take(4).collect();
    [&b"{"[..], b"//", b"/*", b"#s=", b"1eN", b"http"].iter().any(|known| start.starts_with(known))
}

impl Input {
    /// Detects the format from the file's content, not its name.
    pub fn open(argument: &OsStr) -> Outcome<Self> {
        let path = Path::new(argument);
        if let Some(link) = argument.to_str().filter(|text| looks_like_link(text) && !path.exists()) {
            return Ok(Self::Scenario(Box::new(Scenario::read(link)?)));
        }
        let in_file = |cause: String| Failure::Refusal(format!("{}: {cause}", path.display()));
        let bytes = read(path, File::MAX_SIZE)?;
        let is_archive = [&b"IWAD"[..], b"PWAD", b"PK"].iter().any(|magic| bytes.starts_with(magic));
        let text = match (!is_archive && !bytes.is_empty()).then(|| decode(&bytes)) {
            Some(Err(cause)) if is_text(&bytes) && other_kind_of_file(&bytes).is_none() => {
                return Err(in_file(cause));
            }
            decoded => decoded.and_then(Result::ok),
        };
        let scenario = text.as_deref().map(Scenario::read);
        if let Some(Err(_)) = scenario
            && let Some(kind) = other_kind_of_file(&bytes)
        {
            return Err(in_file(kind.to_string()));
        }
        if let Some(text) =
            text.filter(|text| matches!(scenario, Some(Err(_))) && noisebox_tile_files::is_level(text))
        {
            let folder = path.parent().unwrap_or(Path::new(""));
            let companion = |name: &str| {
                noisebox_tile_files::decode(&read(&folder.join(name), Scenario::MAX_BYTES).ok()?)
            };
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let level = noisebox_tile_files::read(&name, &text, &companion)
                .map_err(|error| in_file(error.to_string()))?;
            return Ok(Self::Level(Box::new(level)));
        }
        match scenario {
            Some(Ok(scenario)) => Ok(Self::Scenario(Box::new(scenario))),
            Some(Err(ScenarioError::NotAScenario)) => Err(in_file(
                "it is text, but not a scenario, a share link, a WAD, a zip or a PK3, nor an ASCII or Tiled level"
                    .into(),
            )),
            Some(Err(error)) => Err(in_file(error.to_string())),
            None => File::open(bytes).map(Self::Maps).map_err(|error| in_file(error.to_string())),
        }
    }
}

/// A whole link, or a payload alone, which begins with its version and the zlib header.
fn looks_like_link(text: &str) -> bool {
    ["#s=", "&s=", "%23s"].iter().any(|marker| text.contains(marker))
        || text.starts_with("1eN") && !text.contains(['.', '/'])
}

impl Source {
    /// What is wrong with an imported map, or in it but not simulated, goes to the output's notes.
    pub fn scenario(&self, out: &mut Output) -> Outcome<Scenario> {
        self.scenario_from(Input::open(&self.file)?, out)
    }

    pub fn scenario_from(&self, input: Input, out: &mut Output) -> Outcome<Scenario> {
        let mut scenario = match input {
            Input::Level(level) => self.import_level(*level, out)?,
            _ if self.tuning.is_some() => {
                return refuse("--tuning goes with an ASCII or Tiled level as FILE".into());
            }
            Input::Scenario(scenario) => *scenario,
            Input::Maps(file) => {
                return self.import(&file, &Load { files: vec![&file], ..Load::default() }, out);
            }
        };
        if let Some(name) = self.map.as_ref().filter(|name| !name.eq_ignore_ascii_case(&scenario.map.name)) {
            return refuse(format!(
                "the scenario has no map named {name}; it has only its own, so leave out --map"
            ));
        }
        scenario.rules = self.rules.unwrap_or(scenario.rules);
        scenario.settings.skill = self.skill.unwrap_or(scenario.settings.skill);
        scenario.validate()?;
        Ok(scenario)
    }

    fn import_level(&self, level: noisebox_tile_files::Read, out: &mut Output) -> Outcome<Scenario> {
        let (scenario, notes) = match self.tuning.as_deref().map(Input::open).transpose()? {
            None => noisebox_tiles::import(level.tiles)?,
            Some(Input::Scenario(tuned)) => noisebox_tiles::import_again(&tuned, level.tiles)?,
            Some(_) => return refuse("--tuning takes a scenario or a share link".into()),
        };
        let guesses = scenario.tiles.iter().flat_map(|tiles| noisebox_tiles::summary(tiles));
        out.notes.extend(level.notes.into_iter().chain(notes).chain(guesses));
        Ok(scenario)
    }

    pub fn import(&self, file: &File, load: &Load, out: &mut Output) -> Outcome<Scenario> {
        let name = self.map.clone().or_else(|| file.maps().into_iter().next().map(|map| map.name));
        let name = name.unwrap_or_default();
        let rules = match self.rules {
            Some(rules) => rules,
            None => RuleSet::from_name(file.guess(&name)?.rules).unwrap_or_default(),
        };
        let game = Game::of_rules(rules.name()).unwrap_or(Game::Doom);
        let imported = file.map(&name, game)?;
        out.notes.extend(imported.problems.into_iter().map(
            |Problem { message, things, sectors, lines, .. }| Note {
                things,
                sectors,
                lines,
                ..message.into()
            },
        ));
        let patched = load.patch_for(&imported.map, rules);
        out.notes.extend(patched.notes);
        let mut scenario = Scenario::new(imported.map, rules);
        (scenario.patch, scenario.settings.damage) = (patched.rows, true);
        scenario.settings.skill = self.skill.unwrap_or(scenario.settings.skill);
        Ok(scenario)
    }
}
