//! What changes while a map is played.

mod actor;
mod animation;
mod carrier;
mod check;
mod inventory;
mod line;
mod mover;
mod player;
mod random;
mod sector;
mod sides;
pub mod simplified;
mod things;
mod thinkers;

pub use actor::{Activity, Actor, Contact, Ride, Target};
pub use animation::Animation;
pub use carrier::{CarrierState, PointSource};
pub use check::{Obstacle, PositionCheck};
pub use inventory::{Inventory, Power};
pub use line::{LastRefusal, LineStates};
pub use mover::{Mover, Stride, Surface};
pub use player::{Hands, Player, TicCommand, VIEW_HEIGHT, WeaponLayer};
pub use random::{Random, RandomCaller};
pub use sector::{Light, SectorState, SectorType};
pub use sides::{Side, SideLink};
pub use things::{ThingCursor, Things};
pub use thinkers::Thinker;

use std::sync::Arc;

use enumset::EnumSet;
use noisebox_events::{EventId, Limit};
use noisebox_map::{Fixed, Heights, SectorId, ThingId};
use noisebox_rules::{Plane, SectorEffect};
use noisebox_scenario::limits;

use crate::data::LevelData;
use crate::geometry::{ChangedFlags, Geometry};
use crate::work::WorkBudget;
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
    pub sectors: Vec<SectorState>,
    pub lights: Vec<Light>,
    pub check: PositionCheck,
    /// The range of the latest aim or shot by anyone, which decides how a puff looks.
    pub attack_range: Fixed,
    /// What the latest aim by anyone found. It holds only within a tic.
    pub aim_target: Option<ThingId>,
    pub blast: Blast,
    pub brain: Brain,
    /// How the level ended, if it has.
    pub exit: Option<Exit>,
    /// How many of these there have been, for numbering the next.
    pub serial_count: u32,
    pub contact_count: u32,
    pub flight_count: u32,
    /// One for each sector. Snapshots share them until the next alert.
    pub sound_targets: Arc<Vec<Option<Heard>>>,
    pub lines: LineStates,
    pub changed_flags: ChangedFlags,
    pub look_cache: LookCache,
    /// What is left of this tic's work budget, between calls.
    pub work_left: u32,
    /// How many steps of monsters have sounded in this tic.
    pub step_sounds: usize,
    pub limits_reached: EnumSet<Limit>,
    /// Turns off the suppression of repeated refusals.
    #[cfg(feature = "staging")]
    pub records_every_refusal: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit {
    /// The level's time as that tic began.
    pub tic: u32,
    pub secret: bool,
}

/// The blast in progress. One that begins inside another replaces it for the rest of that one's cells.
#[derive(Clone, Copy, Default)]
pub struct Blast {
    pub spot: ThingId,
    pub source: Option<ThingId>,
    pub damage: i32,
    /// In whole units.
    pub radius: i32,
    pub cause: Option<EventId>,
}

/// Where Doom II's last boss sends its cubes.
#[derive(Clone, Default)]
pub struct Brain {
    pub spots: Vec<ThingId>,
    pub next_spot: usize,
    /// On the easy skills it spits only every other time.
    pub is_odd_turn: bool,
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
        let mut random = Random::new(&data.info.rules, seed);
        if let Some(carried) = data.demo.as_ref().and_then(|demo| demo.carried.as_ref()) {
            random.resume(&carried.random);
            (random.clock, random.draws) = (carried.clock, carried.draws);
        }
        Self {
            tic: 0,
            random,
            sectors: data
                .map
                .sector_ids()
                .map(|id| SectorState::new(id, &data.map[id], &data.info.rules))
                .collect(),
            lights: Vec::new(),
            check: PositionCheck::default(),
            attack_range: Fixed::ZERO,
            aim_target: None,
            blast: Blast::default(),
            brain: Brain::default(),
            exit: None,
            serial_count: 0,
            contact_count: 0,
            flight_count: 0,
            thinkers: Vec::new(),
            things: Things::new(data.map.things.len(), data.blockmap().size()),
            movers: Vec::new(),
            carriers: Vec::new(),
            player: Player::new(data),
            players: Vec::new(),
            heights: data.map.sectors.iter().map(|sector| sector.heights()).collect(),
            sound_targets: Arc::new(vec![None; data.map.sectors.len()]),
            lines: LineStates::new(data),
            changed_flags: ChangedFlags::new(),
            look_cache: LookCache::default(),
            work_left: limits::MAX_WORK,
            step_sounds: 0,
            limits_reached: EnumSet::empty(),
            #[cfg(feature = "staging")]
            records_every_refusal: false,
        }
    }

    #[inline]
    pub fn geometry<'a>(&'a self, data: &'a LevelData, work: &'a WorkBudget) -> Geometry<'a> {
        Geometry { data, heights: &self.heights, changed_flags: &self.changed_flags, work }
    }

    pub fn sound_target(&self, sector: SectorId) -> Option<Heard> {
        *self.sound_targets.get(sector.index())?
    }

    /// What the type that a sector has now does.
    pub fn sector_effect(&self, data: &LevelData, sector: SectorId) -> Option<SectorEffect> {
        data.sector_effects[self.sectors[sector.index()].sector_type.first_in?.index()]
    }

    pub fn has_sky(&self, data: &LevelData, sector: SectorId) -> bool {
        let flat = &data.map[self.sectors[sector.index()].flats_of[Plane::Ceiling as usize]].ceiling_flat;
        flat.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("F_SKY"))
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
            + size_of_val(&self.sectors[..])
            + size_of_val(&self.lights[..])
            + size_of_val(&self.sound_targets[..])
            + size_of_val(self.lines.all())
            + size_of_val(&self.movers[..])
            + size_of_val(&self.carriers[..])
    }

    pub fn digest(&self, feed: &mut dyn FnMut(u32)) {
        feed(self.tic);
        self.random.words().iter().for_each(|&word| feed(word));
        self.things.iter().for_each(|thing| thing.digest(feed));
        for (heights, heard) in self.heights.iter().zip(self.sound_targets.iter()) {
            feed(heights.floor.0 as u32);
            feed(heights.ceiling.0 as u32);
            feed(heard.map_or(0, |heard| heard.mark.into()));
        }
        self.lines.all().iter().for_each(|line| feed(u32::from(line.used_up) | u32::from(line.broken) << 1));
        self.changed_flags
            .iter()
            .for_each(|(line, flags)| [line.0, flags.as_u32()].into_iter().for_each(&mut *feed));
        self.movers.iter().for_each(|mover| mover.digest(feed));
        self.carriers.iter().for_each(|carrier| carrier.digest(feed));
        self.player.digest(feed);
    }
}
