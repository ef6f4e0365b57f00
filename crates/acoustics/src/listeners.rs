//! What listeners notice, and what it does to their ears.

use std::collections::BTreeSet;

use noisebox_events::EarState;
use noisebox_grid::{Cell, Condition, Ears, Grid, Hearing, Level, SoundId};
use noisebox_map::{Point, ThingId};

use crate::bodies::Placed;
use crate::meters::{Mark, Meters, Peak};
use crate::sounds::{Sound, Sounds};
use crate::terrain::MapTerrain;

/// How far above its loudest part one sound can count as a blast, in thousandths. Echoes that meet in a square
/// come from all sides and never strike quite together. It keeps a volume of 15 below the default ears' blast of 20.
const ECHO_HEADROOM: u32 = 4000;

/// Something that happened to a listener or a sound. A tag is that of the loudest sound in its square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heard {
    /// Once for each listener and sound. The level is its square's, rounded, and it comes from so
    /// many degrees anticlockwise from east.
    Noticed { thing: ThingId, level: u8, from: u16, tag: u32 },
    /// A recovery has no tag.
    Ears { thing: ThingId, state: EarState, tag: Option<u32> },
    /// A limit ended a sound early.
    CutShort { tag: u32 },
}

/// The listeners' state between steps. The lists are sorted.
#[derive(Clone, Default)]
pub struct Memory {
    /// Only ears that have had a dose.
    pub ears: Vec<(ThingId, Ears)>,
    noticed: Vec<(ThingId, SoundId)>,
    pub sounds: Sounds,
    pub meters: Meters,
}

impl Memory {
    /// The same ears, before any sound.
    pub fn only_ears(&self) -> Self {
        Self { ears: self.ears.clone(), ..Self::default() }
    }

    pub fn ears_of(&self, thing: ThingId) -> Ears {
        self.find(thing).map_or(Ears::default(), |found| self.ears[found].1)
    }

    fn find(&self, thing: ThingId) -> Result<usize, usize> {
        self.ears.binary_search_by_key(&thing, |entry| entry.0)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.ears[..])
            + size_of_val(&self.noticed[..])
            + size_of_val(&self.meters.0[..])
            + self.sounds.bytes()
    }
}

/// Puts an item in a sorted list, and returns whether it is new. That is quick when they come in order.
fn insert<T, K: Ord>(list: &mut Vec<T>, item: T, key: impl Fn(&T) -> K) -> bool {
    list.binary_search_by_key(&key(&item), key).map_err(|place| list.insert(place, item)).is_err()
}

/// Adds one sorted list to another in one pass, where inserting each item would take a pass of its own.
fn merge<T: Copy, K: Ord>(list: &mut Vec<T>, mut more: &[T], key: impl Fn(&T) -> K) {
    let mut old = list.len();
    list.extend(more);
    while let [rest @ .., last] = more {
        let place = old + rest.len();
        if old > 0 && key(&list[old - 1]) > key(last) {
            old -= 1;
            list[place] = list[old];
        } else {
            (list[place], more) = (*last, rest);
        }
    }
}

/// A listener that is in a sound, or recovering from one.
struct Asking {
    thing: ThingId,
    at: Point,
    square: Cell,
    level: Level,
    notices: bool,
    /// Whether its meter wants this level.
    is_marked: bool,
    hearing: Hearing,
    change: Option<Condition>,
}

/// One sound's sum in a square. Ordered by loudness, then by how late the sound was made.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Share {
    thousandths: u32,
    sound: Option<SoundId>,
    tag: u32,
    /// Its loudest part's level, whether that is its front, and that part's heading.
    part: (Level, bool, [i32; 3]),
}

impl Share {
    fn blast(self) -> u32 {
        self.thousandths.min(u32::from(self.part.0.thousandths()) + ECHO_HEADROOM)
    }
}

/// The sounds in one square, as they are added up.
#[derive(Clone, Copy, Default)]
struct Mix {
    current: Share,
    loudest: Share,
    /// What the sounds before the current one count as a blast.
    blast: u32,
}

/// The direction that a part comes from. Headings have only eight, so a source in plain view gives its own.
fn direction(grid: &mut Grid<MapTerrain>, listener: &Asking, sound: &Sound, share: Share) -> f64 {
    let (_, is_front, [east, north, _]) = share.part;
    let is_direct =
        [east, north] == [0, 0] || is_front && grid.is_clear(sound.square, listener.square, false);
    let ([x, y], [source_x, source_y]) = (listener.at.to_f64(), sound.at.to_f64());
    let [x, y] = if is_direct { [source_x - x, source_y - y] } else { [-east, -north].map(f64::from) };
    (libm::round(libm::atan2(y, x).to_degrees()) + 360.0) % 360.0
}

#[derive(Default)]
pub struct Listeners {
    pub memory: Memory,
    pub heard: Vec<Heard>,
    asking: Vec<Asking>,
    squares: Vec<Cell>,
    /// One for each of `squares`.
    mixes: Vec<Mix>,
    // These are kept only so that a step need not allocate.
    newly_dosed: Vec<(ThingId, Ears)>,
    newly_noticed: Vec<(ThingId, SoundId)>,
    newly_marked: Vec<Mark>,
    numbers: Vec<u64>,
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
            let (level, ears) = (grid.level(square), self.memory.ears_of(thing));
            if level > Level::SILENT || ears != Ears::default() && ears.condition() != Condition::Burst {
                // Before the exposure, since a blast is heard by the ears that it bursts.
                let notices = ears.notice(hearing, level);
                let is_marked = level > Level::SILENT
                    && self.memory.meters.wants(thing, self.memory.sounds.newest, level);
                self.asking.push(Asking {
                    thing,
                    at: occupant.at,
                    square,
                    level,
                    notices,
                    is_marked,
                    hearing,
                    change: None,
                });
            }
        }
        if !self.asking.is_empty() {
            self.find_loudest(grid);
            self.expose(milliseconds);
            self.mark(grid);
            self.report(grid);
        }
    }

    fn expose(&mut self, milliseconds: u32) {
        self.newly_dosed.clear();
        for index in 0..self.asking.len() {
            let Asking { thing, square, level, hearing, .. } = self.asking[index];
            let (mix, mut ears) = (self.mix_in(square), self.memory.ears_of(thing));
            let blast = Level::from_thousandths(mix.blast.saturating_add(mix.current.blast()));
            self.asking[index].change = ears.expose_with_blast(hearing, level, blast, milliseconds);
            match self.memory.find(thing) {
                Ok(found) => self.memory.ears[found].1 = ears,
                Err(_) if ears == Ears::default() => {}
                Err(_) => _ = insert(&mut self.newly_dosed, (thing, ears), |entry| entry.0),
            }
        }
        self.memory.ears.retain(|entry| entry.1 != Ears::default());
        merge(&mut self.memory.ears, &self.newly_dosed, |entry| entry.0);
    }

    /// Keeps the grid within its limits, at the cost of the sounds that listeners would miss least.
    pub fn cut_to_limits(&mut self, placed: &[Placed], grid: &mut Grid<MapTerrain>) {
        let (Self { memory, heard, .. }, mut ears) = (self, None);
        let sorted_ears = || {
            let squares = placed.iter().filter_map(|placed| placed.occupant.hearing.and(placed.ears));
            Vec::from_iter(squares.map(|[x, y, _]| [x, y]).collect::<BTreeSet<_>>())
        };
        grid.cut_to_limits(
            &mut |id| {
                memory
                    .sounds
                    .get(id)
                    .map_or(0, |sound| sound.remoteness(ears.get_or_insert_with(sorted_ears)))
            },
            &mut |tag| heard.push(Heard::CutShort { tag }),
        );
    }

    pub fn forget_ended(&mut self, grid: &Grid<MapTerrain>) {
        let live = &mut self.numbers;
        live.clear();
        live.extend(grid.sounds().map(|sound| sound.0));
        live.sort_unstable();
        self.memory.noticed.retain(|(_, sound)| live.binary_search(&sound.0).is_ok());
        self.memory.sounds.end_step(live);
        if let Some((oldest, _)) = self.memory.sounds.metered {
            self.memory.meters.forget_before(oldest);
        }
    }

    fn mix_in(&self, square: Cell) -> Mix {
        self.mixes[self.squares.partition_point(|other| *other < square)]
    }

    fn mark(&mut self, grid: &mut Grid<MapTerrain>) {
        self.newly_marked.clear();
        for asking @ &Asking { thing, level, notices, .. } in
            self.asking.iter().filter(|asking| asking.is_marked)
        {
            let share = self.mix_in(asking.square).loudest;
            let Some(sound) = share.sound.and_then(|id| self.memory.sounds.get(id)) else { continue };
            let (from, is_mixed) =
                (direction(grid, asking, sound, share), share.thousandths < level.thousandths().into());
            let peak = Peak { level, heard: notices, from, tag: share.tag, is_mixed };
            insert(&mut self.newly_marked, Mark { thing, newest: self.memory.sounds.newest, peak }, |mark| {
                mark.thing
            });
        }
        merge(&mut self.memory.meters.0, &self.newly_marked, |mark| mark.thing);
        self.memory.meters.drop_outdone();
    }

    fn find_loudest(&mut self, grid: &mut Grid<MapTerrain>) {
        // As numbers that sort in the same order. A listener without a square is at -1.
        let number = |square: Cell| square.iter().fold(0, |number, &at| number << 20 | (at + 1) as u64);
        let numbers = &mut self.numbers;
        numbers.clear();
        numbers.extend(self.asking.iter().map(|asking| number(asking.square)));
        numbers.sort_unstable();
        numbers.dedup();
        self.squares.clear();
        self.squares.extend(
            numbers.iter().map(|number| [40, 20, 0].map(|shift| (number >> shift & 0xf_ffff) as i32 - 1)),
        );
        self.mixes.clear();
        self.mixes.resize(self.squares.len(), Default::default());
        grid.for_each_part_in(&self.squares, |index, part| {
            let Mix { current, loudest, blast } = &mut self.mixes[index];
            if current.sound != Some(part.sound) {
                *blast = blast.saturating_add(current.blast());
                *current = Share { sound: Some(part.sound), tag: part.tag, ..Share::default() };
            }
            current.part = current.part.max((part.level, !part.echo, part.heading));
            current.thousandths = current.thousandths.saturating_add(part.level.thousandths().into());
            *loudest = (*current).max(*loudest);
        });
    }

    fn report(&mut self, grid: &mut Grid<MapTerrain>) {
        self.newly_noticed.clear();
        for asking @ &Asking { thing, square, level, notices, change, .. } in &self.asking {
            let share @ Share { sound, tag, .. } = self.mix_in(square).loudest;
            if let Some(sound) = sound.filter(|_| notices)
                && self.memory.noticed.binary_search(&(thing, sound)).is_err()
                && insert(&mut self.newly_noticed, (thing, sound), |&entry| entry)
            {
                let from =
                    self.memory.sounds.get(sound).map_or(0.0, |sound| direction(grid, asking, sound, share));
                self.heard.push(Heard::Noticed { thing, level: level.rounded(), from: from as u16, tag });
            }
            if let Some(condition) = change {
                let tag = sound.filter(|_| condition != Condition::Normal).map(|_| tag);
                self.heard.push(Heard::Ears { thing, state: condition.into(), tag });
            }
        }
        self.asking.clear();
        merge(&mut self.memory.noticed, &self.newly_noticed, |&entry| entry);
    }
}
