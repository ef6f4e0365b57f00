//! What is wrong with a map, or in it but not simulated.

use noisebox_map::{LineId, SectorId, ThingId};

/// One kind of problem, and every place that has it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// Plain sentences, which name the first few places.
    pub message: String,
    pub lines: Vec<LineId>,
    pub sectors: Vec<SectorId>,
    pub things: Vec<ThingId>,
}

#[derive(Clone, Copy)]
pub(crate) enum Place {
    Map,
    Line(usize),
    Sector(usize),
    Thing(usize),
}

/// Gathers places under their message, so that a thousand broken lines make one problem.
#[derive(Default)]
pub(crate) struct Problems(Vec<Problem>);

impl Problems {
    /// `message` is a sentence without its full stop.
    pub fn add(&mut self, place: Place, message: &str) {
        let index = self.0.iter().position(|known| known.message == message).unwrap_or_else(|| {
            self.0.push(Problem { message: message.to_owned(), ..Problem::default() });
            self.0.len() - 1
        });
        let problem = &mut self.0[index];
        match place {
            Place::Map => {}
            Place::Line(line) => problem.lines.push(LineId::new(line)),
            Place::Sector(sector) => problem.sectors.push(SectorId::new(sector)),
            Place::Thing(thing) => problem.things.push(ThingId::new(thing)),
        }
    }

    pub fn finish(mut self) -> Vec<Problem> {
        for problem in &mut self.0 {
            let places = [
                list("line", &mut problem.lines),
                list("sector", &mut problem.sectors),
                list("thing", &mut problem.things),
            ];
            let places = places.into_iter().flatten().collect::<Vec<_>>().join("; ");
            problem.message += &if places.is_empty() { ".".to_owned() } else { format!(" ({places}).") };
        }
        self.0
    }
}

fn list<Id: Ord + ToString>(noun: &str, ids: &mut Vec<Id>) -> Option<String> {
    ids.sort();
    ids.dedup();
    let plural = if ids.len() > 1 { "s" } else { "" };
    (!ids.is_empty()).then(|| format!("{noun}{plural} {}", first_few(ids.iter().map(Id::to_string))))
}

/// Such as "1, 2, 3, 4, 5 and 20 more".
pub(crate) fn first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    const SHOWN: usize = 5;
    let hidden = items.len().saturating_sub(SHOWN);
    let shown = items.take(SHOWN).collect::<Vec<_>>().join(", ");
    if hidden == 0 { shown } else { format!("{shown} and {hidden} more") }
}

/// Names end up in terminals, which obey control characters.
pub(crate) fn printable(name: &str) -> String {
    name.replace(char::is_control, "?")
}
