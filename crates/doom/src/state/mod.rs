//! What changes while a map is played.

mod actor;
mod carrier;
mod line;
mod mover;
mod player;
mod random;
pub mod simplified;
mod things;
mod thinkers;

pub use actor::{Activity, Actor, Ride, Target};
pub use carrier::{CarrierState, PointSource};
pub use line::{LastRefusal, LineStates};
pub use mover::Mover;
pub use player::{Player, TicCommand};
pub use random::{Random, RandomCaller};
pub use things::{ThingCursor, Things};
pub use thinkers::Thinker;

use std::sync::Arc;

use enumset::EnumSet;
use noisebox_events::{EventId, Limit};
use noisebox_map::{Heights, SectorId, ThingId};
use noisebox_scenario::limits;

use crate::data::LevelData;
use simplified::LookCache;

/// The part of a level that a snapshot copies.
#[derive(Clone)]
pub struct LevelState {
    /// How many tics have run: the engines' `leveltime`.
    pub tic: u32,
    pub random: Random,
    /// In the order in which they run.
    pub thinkers: Vec<Thinker>,
    pub things: Things,
    pub movers: Vec<Mover>,
    /// One for each of the level's carriers.
    pub carriers: Vec<CarrierState>,
    pub player: Player,
    /// Those whom monsters look for: the player, then the runners.
    pub players: Vec<ThingId>,
    pub heights: Vec<Heights>,
    /// One for each sector. Snapshots share them until the next alert.
    pub sound_targets: Arc<Vec<Option<Heard>>>,
    pub lines: LineStates,
    pub look_cache: LookCache,
    /// What is left of this tic's work budget, between calls.
    pub work_left: u32,
    pub limits_reached: EnumSet<Limit>,
    /// Turns off the suppression of repeated refusals.
    #[cfg(feature = "staging")]
    pub records_every_refusal: bool,
}

/// The last alert that reached a sector.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heard {
    pub target: Target,
    /// 1 if it came freely, 2 if across one block line.
    pub mark: u8,
    pub alert: EventId,
}

impl LevelState {
    /// The state before anything is spawned.
    pub fn new(data: &LevelData, seed: u32) -> Self {
        Self {
            tic: 0,
            random: Random::new(seed),
            thinkers: Vec::new(),
            things: Things::new(data.map.things.len()),
            movers: Vec::new(),
            carriers: Vec::new(),
            player: Player::new(data),
            players: Vec::new(),
            heights: data.map.sectors.iter().map(|sector| sector.heights()).collect(),
            sound_targets: Arc::new(vec![None; data.map.sectors.len()]),
            lines: LineStates::new(data),
            look_cache: LookCache::default(),
            work_left: limits::MAX_WORK,
            limits_reached: EnumSet::empty(),
            #[cfg(feature = "staging")]
            records_every_refusal: false,
        }
    }

    pub fn sound_target(&self, sector: SectorId) -> Option<Heard> {
        *self.sound_targets.get(sector.index())?
    }

    /// The player's thing, if it is in play.
    pub fn player_thing(&self) -> Option<&Actor> {
        self.things.get(self.player.id?)
    }

    /// About how much memory a clone holds.
    pub fn bytes(&self) -> usize {
        self.things.bytes()
            + size_of_val(&self.thinkers[..])
            + size_of_val(&self.heights[..])
            + size_of_val(&self.sound_targets[..])
            + size_of_val(self.lines.all())
            + size_of_val(&self.movers[..])
            + size_of_val(&self.carriers[..])
    }

    pub fn digest(&self, feed: &mut dyn FnMut(u32)) {
        feed(self.tic);
        self.random.digest(feed);
        self.things.iter().for_each(|thing| thing.digest(feed));
        for (heights, heard) in self.heights.iter().zip(self.sound_targets.iter()) {
            feed(heights.floor.0 as u32);
            feed(heights.ceiling.0 as u32);
            feed(heard.map_or(0, |heard| heard.mark.into()));
        }
        self.lines.all().iter().for_each(|line| feed(u32::from(line.used_up) | u32::from(line.broken) << 1));
        self.movers.iter().for_each(|mover| mover.digest(feed));
        self.carriers.iter().for_each(|carrier| carrier.digest(feed));
        self.player.digest(feed);
    }
}
