//! `trace`, and the options by which it and `run` play a demo.

use std::path::Path;

use noisebox_demo::{Load, Playtest, Recording, Tracer};
use noisebox_wad::File;
use noisebox_world::Scenario;

use crate::arguments::{Beside, Source};
use crate::input::{Input, read};
use crate::output::{Failure, Outcome, Output, refuse};

/// A day of Doom's commands fits, and so does any patch.
const MAX_SIZE: usize = 32 << 20;

fn in_file(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Refusal(format!("{}: {cause}", path.display()))
}

impl Beside {
    /// The scenarios to play in turn: one for each map of a demo, or else the source's own.
    pub fn scenarios(&self, source: &Source, out: &mut Output) -> Outcome<Vec<Scenario>> {
        if self.demo.is_none() && self.iwad.is_none() && self.deh.is_empty() {
            return Ok(vec![source.scenario(out)?]);
        }
        let Input::Maps(mut file) = Input::open(&source.file)? else {
            return refuse(
                "a scenario carries its own demo and patch, so leave out --demo, --iwad and --deh".into(),
            );
        };
        if let Some(path) = &self.iwad {
            let iwad = File::open_even_without_maps(read(path, File::MAX_SIZE)?);
            file.load_beside(iwad.map_err(|cause| in_file(path, cause))?);
        }
        let patches = self.deh.iter().map(|path| read(path, MAX_SIZE)).collect::<Outcome<Vec<_>>>()?;
        let paths =
            self.iwad.iter().chain(&self.deh).map(|path| path.as_os_str()).chain([source.file.as_os_str()]);
        let load = Load {
            files: file.all_loaded().collect(),
            patches: patches.iter().map(Vec::as_slice).collect(),
            names: paths.map(|path| path.to_string_lossy().into_owned()).collect(),
        };
        let Some(path) = &self.demo else { return Ok(vec![source.import(&file, &load, out)?]) };
        let bytes = match path.to_str().and_then(|name| load.lump(name)).filter(|_| !path.exists()) {
            Some(lump) => lump.to_vec(),
            None => read(path, MAX_SIZE)?,
        };
        let play = || {
            let mut recording = Recording::read(&bytes)?;
            self.complevel.into_iter().try_for_each(|complevel| recording.set_complevel(complevel))?;
            recording.rules = source.rules.unwrap_or(recording.rules);
            Playtest::new(&load, &recording)
        };
        let playtest = play().map_err(|cause| in_file(path, cause))?;
        out.notes.extend(playtest.notes);
        Ok(playtest.scenarios)
    }
}

pub fn trace(out: &mut Output, source: &Source, beside: &Beside) -> Outcome {
    if out.wants_json {
        return refuse("trace prints only CSV, so leave out --json".into());
    }
    let scenarios = beside.scenarios(source, out)?;
    if scenarios[0].demo.is_none() {
        return refuse("there is no demo to trace; name one with --demo".into());
    }
    writeln!(out, "{}", Tracer::HEADER)?;
    scenarios.iter().flat_map(noisebox_demo::trace).try_for_each(|row| writeln!(out, "{row}"))
}
