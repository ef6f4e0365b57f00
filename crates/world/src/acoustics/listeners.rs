//! What listeners notice, and what it does to their ears.

use noisebox_grid::{Cell, Condition, Ears, Grid, Level, SoundId};
use noisebox_map::ThingId;
use serde::Serialize;

use super::bodies::Placed;
use super::terrain::MapTerrain;

/// How well a thing's ears work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum EarState {
    /// As a change: it has recovered.
    Normal,
    Dulled,
    /// For a while.
    Deaf,
    /// For good.
    Burst,
}

impl From<Condition> for EarState {
    fn from(condition: Condition) -> Self {
        match condition {
            Condition::Normal => Self::Normal,
            Condition::Dulled => Self::Dulled,
            Condition::Deaf => Self::Deaf,
            Condition::Burst => Self::Burst,
        }
    }
}

/// Something that happened to a listener. A tag is that of the loudest sound in its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard {
    /// Once for each listener and sound. The level is its square's, rounded.
    Noticed { thing: ThingId, level: u8, tag: u32 },
    /// A recovery has no tag.
    Ears { thing: ThingId, state: EarState, tag: Option<u32> },
}

/// What listeners carry from step to step. Both lists are sorted.
#[derive(Clone, Default)]
pub struct Memory {
    /// Only ears that have had a dose.
    pub ears: Vec<(ThingId, Ears)>,
    noticed: Vec<(ThingId, SoundId)>,
}

impl Memory {
    pub fn ears_of(&self, thing: ThingId) -> Ears {
        self.find(thing).map_or(Ears::default(), |found| self.ears[found].1)
    }

    fn find(&self, thing: ThingId) -> Result<usize, usize> {
        self.ears.binary_search_by_key(&thing, |entry| entry.0)
    }

    fn keep(&mut self, thing: ThingId, ears: Ears) {
        match (self.find(thing), ears == Ears::default()) {
            (Ok(found), false) => self.ears[found].1 = ears,
            (Ok(found), true) => drop(self.ears.remove(found)),
            (Err(place), false) => self.ears.insert(place, (thing, ears)),
            (Err(_), true) => {}
        }
    }

    pub fn forget_ended(&mut self, grid: &Grid<MapTerrain>) {
        let oldest = grid.sounds().min();
        self.noticed.retain(|&(_, sound)| oldest.is_some_and(|oldest| sound >= oldest));
    }
}

/// A listener that needs to know which sound is the loudest in its square.
struct Asking {
    thing: ThingId,
    square: Cell,
    level: Level,
    notices: bool,
    change: Option<Condition>,
}

/// One sound's sum in a square. The louder is the greater, then the later.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Share {
    thousandths: u32,
    sound: Option<SoundId>,
    tag: u32,
}

#[derive(Default)]
pub struct Listeners {
    pub memory: Memory,
    pub heard: Vec<Heard>,
    asking: Vec<Asking>,
    squares: Vec<Cell>,
    /// For each of `squares`, the sound being added up and the loudest so far.
    shares: Vec<[Share; 2]>,
}

impl Listeners {
    /// Exposes listeners to their squares for one step.
    pub fn listen(
        &mut self,
        placed: &mut dyn Iterator<Item = &Placed>,
        grid: &mut Grid<MapTerrain>,
        milliseconds: u32,
    ) {
        for &Placed { occupant, ears: square, .. } in placed {
            let (thing, Some(hearing)) = (occupant.thing, occupant.hearing) else { continue };
            let square = square.unwrap_or([-1; 3]);
            let (level, mut ears) = (grid.level(square), self.memory.ears_of(thing));
            // A blast is heard by the ears that it bursts.
            let notices = ears.notice(hearing, level);
            let change = ears.expose(hearing, level, milliseconds);
            self.memory.keep(thing, ears);
            if notices || change.is_some() {
                self.asking.push(Asking { thing, square, level, notices, change });
            }
        }
        if !self.asking.is_empty() {
            self.find_loudest(grid);
            self.report();
        }
    }

    fn find_loudest(&mut self, grid: &mut Grid<MapTerrain>) {
        self.squares.clear();
        for Asking { square, .. } in &self.asking {
            if let Err(place) = self.squares.binary_search(square) {
                self.squares.insert(place, *square);
            }
        }
        self.shares.clear();
        self.shares.resize(self.squares.len(), Default::default());
        grid.for_each_part_in(&self.squares, |index, part| {
            let [current, loudest] = &mut self.shares[index];
            if current.sound != Some(part.sound) {
                *current = Share { thousandths: 0, sound: Some(part.sound), tag: part.tag };
            }
            current.thousandths = current.thousandths.saturating_add(part.level.thousandths().into());
            *loudest = (*current).max(*loudest);
        });
    }

    fn report(&mut self) {
        for Asking { thing, square, level, notices, change } in self.asking.drain(..) {
            let Share { sound, tag, .. } =
                self.shares[self.squares.partition_point(|other| *other < square)][1];
            if let Some(sound) = sound.filter(|_| notices)
                && let Err(place) = self.memory.noticed.binary_search(&(thing, sound))
            {
                self.memory.noticed.insert(place, (thing, sound));
                self.heard.push(Heard::Noticed { thing, level: level.rounded(), tag });
            }
            if let Some(condition) = change {
                let tag = sound.filter(|_| condition != Condition::Normal).map(|_| tag);
                self.heard.push(Heard::Ears { thing, state: condition.into(), tag });
            }
        }
    }
}
