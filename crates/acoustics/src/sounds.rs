//! The live sounds: where each was made, and which of them the meters still answer for.

use noisebox_grid::{Cell, SoundId};
use noisebox_map::{Point, ThingId};

#[derive(Clone, Copy)]
pub struct Sound {
    pub id: SoundId,
    pub tag: u32,
    pub at: Point,
    pub square: Cell,
    pub volume: u8,
    /// The thing that will make it again.
    pub repeater: Option<ThingId>,
}

impl Sound {
    /// How far the nearest of some sorted ears is for its volume: the further, the less it is missed.
    pub fn remoteness(&self, ears: &[[i32; 2]]) -> u32 {
        let ([x, y, _], mut least) = (self.square, u32::from(u16::MAX));
        let (west, east) = ears.split_at(ears.partition_point(|ear| ear[0] < x));
        for side in [&mut west.iter().rev() as &mut dyn Iterator<Item = _>, &mut east.iter()] {
            for &[column, row] in side {
                if column.abs_diff(x) >= least {
                    break;
                }
                least = least.min(column.abs_diff(x).max(row.abs_diff(y)));
            }
        }
        if ears.is_empty() { 0 } else { least * 1000 / u32::from(self.volume.max(1)) }
    }
}

/// A thing that keeps sounding. Until its next sound has ended, no other sound's end lowers a meter.
#[derive(Clone, Copy)]
struct Repeater {
    thing: ThingId,
    /// Its latest sound that has ended, or else its first.
    kept: (SoundId, u32),
    /// After these steps without a sound, it has stopped.
    steps_left: u32,
}

#[derive(Clone, Default)]
pub struct Sounds {
    /// Oldest first.
    pub live: Vec<Sound>,
    /// The id of the newest, live or not.
    pub newest: Option<SoundId>,
    /// The id and tag of the sound since whose start the meters show the loudest.
    pub metered: Option<(SoundId, u32)>,
    newest_ended: Option<(SoundId, u32)>,
    /// Sorted by thing.
    repeaters: Vec<Repeater>,
}

impl Sounds {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.live[..]) + size_of_val(&self.repeaters[..])
    }

    pub fn get(&self, id: SoundId) -> Option<&Sound> {
        self.live.binary_search_by_key(&id, |sound| sound.id).ok().map(|found| &self.live[found])
    }

    pub fn add(&mut self, sound: Sound) {
        self.newest = Some(sound.id);
        self.live.push(sound);
    }

    /// Notes that a thing will make the newest sound again within some steps.
    pub fn repeat_newest(&mut self, thing: ThingId, steps_left: u32) {
        let Some(sound) = self.live.last_mut() else { return };
        sound.repeater = Some(thing);
        match self.repeaters.binary_search_by_key(&thing, |repeater| repeater.thing) {
            Ok(found) => self.repeaters[found].steps_left = steps_left,
            Err(place) => {
                self.repeaters.insert(place, Repeater { thing, kept: (sound.id, sound.tag), steps_left })
            }
        }
    }

    /// Forgets the sounds that are not among some ascending ids.
    pub fn end_step(&mut self, live: &[u64]) {
        let Self { repeaters, newest_ended, .. } = self;
        self.live.retain(|sound| {
            let (is_live, ended) = (live.binary_search(&sound.id.0).is_ok(), (sound.id, sound.tag));
            if !is_live {
                *newest_ended = Some(ended).max(*newest_ended);
                let find = |thing| repeaters.binary_search_by_key(&thing, |repeater| repeater.thing).ok();
                if let Some(found) = sound.repeater.and_then(find) {
                    repeaters[found].kept = repeaters[found].kept.max(ended);
                }
            }
            is_live
        });
        repeaters.retain(|repeater| repeater.steps_left > 0);
        repeaters.iter_mut().for_each(|repeater| repeater.steps_left -= 1);
        let oldest_wanted =
            repeaters.iter().map(|repeater| Some(repeater.kept)).fold(*newest_ended, Option::min);
        self.metered = self.metered.max(oldest_wanted);
    }
}
