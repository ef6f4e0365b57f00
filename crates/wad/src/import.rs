//! From a map's lumps to a valid `Map`.

use std::sync::Arc;

use noisebox_map::Map;

use crate::draft::Draft;
use crate::map_lumps::{Format, MapLumps};
use crate::problem::Problems;
use crate::{Error, File, Game, Problem, binary, built, survey, udmf};

/// A map, and what is wrong with it or will not be simulated.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    pub map: Map,
    pub problems: Vec<Problem>,
}

impl File {
    /// Reads a map as `game` would. Lines, sectors and things keep their numbers, even broken ones.
    pub fn map(&self, name: &str, game: Game) -> Result<Imported, Error> {
        let level = self.level(name)?;
        let mut problems = Problems::default();
        let draft = Draft::read(&level, game, &mut problems)?;
        let mut map = draft.mend(&mut problems);
        map.built = built::read(&level, &draft, &map, &mut problems).map(Arc::new);
        map.validate()?;
        survey::geometry(&map, &mut problems);
        survey::features(self, &level, &map, game, &mut problems);
        let left_out =
            self.all_loaded().flat_map(Self::notes).map(|message| Problem { message, ..Problem::default() });
        Ok(Imported { map, problems: left_out.chain(problems.finish()).collect() })
    }
}

impl Draft {
    pub fn read(level: &MapLumps, game: Game, problems: &mut Problems) -> Result<Self, Error> {
        let read = if level.format() == Format::Udmf { udmf::read } else { binary::read };
        let mut draft = read(level, game, problems)?;
        draft.map.name = level.name.to_owned();
        for (what, count) in [("vertices", draft.map.vertices.len()), ("sectors", draft.map.sectors.len())] {
            if count == 0 && !draft.lines.is_empty() {
                return Err(level.unreadable(format!("it has lines but no {what}")));
            }
        }
        Ok(draft)
    }
}
