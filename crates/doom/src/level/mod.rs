//! The play simulation: things, lines, planes, carriers and hearing, one tic at a time.
//!
//! Within a tic, things are named by their place in the list, which only grows until the tic ends. Anything
//! that lasts longer holds a [`ThingId`].

mod actions;
mod actor;
mod carriers;
mod chase;
mod collide;
mod command;
mod forces;
mod hearing;
mod layout;
mod life;
mod missiles;
mod motion;
mod movers;
mod plans;
mod player;
mod random;
mod shots;
mod sight;
mod slide;
#[cfg(feature = "staging")]
mod staging;
mod teleport;
mod things;
mod triggers;
mod work;

pub use actor::{Activity, Actor, Target};
pub use command::TicCommand;
pub use forces::{Fault, Force, ForceKind};
pub use hearing::Heard;
#[cfg(feature = "staging")]
pub use staging::Staged;
pub use triggers::LineStatus;

use std::sync::Arc;

use enumset::EnumSet;
use noisebox_events::{EventId, Limit, Log, SoundSource, Subject, What};
use noisebox_map::{Fixed, Heights, Map, Point, SectorId, Space, Thing, ThingId};
use noisebox_rules::{RuleSet, Rules, Weapon};
use noisebox_scenario::Settings;

use carriers::Belt;
use layout::Layout;
use movers::Mover;
use player::Player;
use random::Random;
use things::Things;
use triggers::LineState;
use work::Work;

/// A map being played under one rule set. Cloning shares everything that does not change.
#[derive(Clone)]
pub struct Level {
    layout: Arc<Layout>,
    rules: &'static Rules,
    settings: Arc<Settings>,
    /// The caller's log, on loan for the length of a call.
    log: Log,
    /// How many tics have run.
    clock: u32,
    random: Random,
    things: Things,
    player: Player,
    /// The player and the runners: those whom monsters look for.
    prey: Vec<ThingId>,
    heights: Vec<Heights>,
    heard: Arc<Vec<Option<Heard>>>,
    /// One for each special line.
    lines: Vec<LineState>,
    movers: Vec<Mover>,
    /// One for each carrier.
    belts: Vec<Belt>,
    /// Changes whenever a look could come out differently, so that a still scene costs no sight checks.
    view: u32,
    /// Records every refusal, however repetitive.
    #[cfg(feature = "staging")]
    verbose: bool,
    work: Work,
    limits_reached: EnumSet<Limit>,
}

impl Level {
    /// Starts a validated map, given its index.
    pub fn new(
        map: Arc<Map>,
        space: Arc<Space>,
        rules: RuleSet,
        settings: &Settings,
        seed: u32,
        log: &mut Log,
    ) -> Self {
        let rules = rules.rules();
        let layout = Arc::new(Layout::new(map, space, rules));
        let mut level = Self {
            rules,
            settings: Arc::new(settings.clone()),
            log: Log::default(),
            clock: 0,
            random: Random::new(seed),
            things: Things::default(),
            player: Player::new(rules, settings),
            prey: Vec::new(),
            heights: layout.map.sectors.iter().map(|sector| sector.heights()).collect(),
            heard: Arc::new(vec![None; layout.map.sectors.len()]),
            lines: vec![LineState::default(); layout.specials.len()],
            movers: Vec::new(),
            belts: Vec::new(),
            view: 1,
            #[cfg(feature = "staging")]
            verbose: false,
            work: Work::default(),
            limits_reached: EnumSet::empty(),
            layout,
        };
        level.logging(log, |level| {
            level.spawn_map_things();
            level.start_sector_doors();
            level.start_carriers();
        });
        level
    }

    /// Runs one tic (`P_Ticker`).
    pub fn tic(&mut self, log: &mut Log) {
        if self.has_stopped() {
            return;
        }
        self.work = Work::default();
        self.logging(log, |level| {
            level.player_think();
            level.run_thinkers();
            level.things.sweep(level.layout.map.things.len());
            level.movers.retain(|mover| !mover.finished);
            level.clock += 1;
        });
    }

    /// The map's things, its timed doors, its carriers, then all that was made later, oldest first.
    fn run_thinkers(&mut self) {
        let mut thing = self.layout.map.things.len();
        (0..thing).for_each(|thing| self.think(thing));
        let mut mover = self.movers.iter().take_while(|mover| mover.before.is_none()).count();
        (0..mover).for_each(|mover| self.run_mover(mover));
        self.run_carriers();
        loop {
            let next_thing = self.things.get(thing).map(|thing| thing.id);
            if self.movers.get(mover).is_some_and(|mover| next_thing.is_none() || mover.before <= next_thing)
            {
                self.run_mover(mover);
                mover += 1;
            } else if next_thing.is_some() {
                self.think(thing);
                thing += 1;
            } else {
                return;
            }
        }
    }

    /// How many tics have run.
    pub fn tics(&self) -> u32 {
        self.clock
    }

    pub fn rules(&self) -> &'static Rules {
        self.rules
    }

    /// The things in play, by ascending id.
    pub fn things(&self) -> impl Iterator<Item = &Actor> {
        self.things.iter().filter(|thing| !thing.gone)
    }

    pub fn thing(&self, id: ThingId) -> Option<&Actor> {
        self.things.find(id).map(|thing| &self.things[thing])
    }

    /// What a thing was made from: its entry in the map, or the one that spawned it. A missile has none.
    pub fn source<'a>(&'a self, thing: &'a Actor) -> Option<&'a Thing> {
        thing.spawned_from.as_deref().or_else(|| self.layout.map.things.get(thing.id.index()))
    }

    pub fn player(&self) -> Option<&Actor> {
        self.thing(self.player.id?)
    }

    /// The weapon in the player's hand.
    pub fn weapon(&self) -> &Weapon {
        &self.player.weapon
    }

    /// Each sector's floor and ceiling now.
    pub fn heights(&self) -> &[Heights] {
        &self.heights[..self.layout.sector_count]
    }

    /// About how much memory a clone holds.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.things[..])
            + size_of_val(&self.heights[..])
            + size_of_val(&self.heard[..])
            + size_of_val(&self.lines[..])
            + size_of_val(&self.movers[..])
            + size_of_val(&self.belts[..])
    }

    /// Feeds the whole state to a hash.
    pub fn digest(&self, feed: &mut impl FnMut(u32)) {
        let feed: &mut dyn FnMut(u32) = feed;
        feed(self.clock);
        feed(self.random.state());
        self.things().for_each(|thing| thing.digest(feed));
        for (heights, heard) in self.heights.iter().zip(self.heard.iter()) {
            feed(heights.floor.0 as u32);
            feed(heights.ceiling.0 as u32);
            feed(heard.map_or(0, |heard| heard.mark.into()));
        }
        self.lines.iter().for_each(|line| feed(u32::from(line.used_up) | u32::from(line.broken) << 1));
        self.movers.iter().for_each(|mover| mover.digest(feed));
        self.belts.iter().for_each(|belt| belt.digest(feed));
        self.player.digest(feed);
    }

    fn about(&self, thing: usize) -> Subject {
        let thing = &self.things[thing];
        let sector = Some(thing.sector).filter(|_| self.layout.sector_count > 0);
        Subject { thing: Some(thing.id), line: None, sector, at: Some(thing.at) }
    }

    /// Records an event about a thing, given that thing's label.
    fn tell(
        &mut self,
        thing: usize,
        cause: Option<EventId>,
        what: impl FnOnce(&'static str) -> What,
    ) -> EventId {
        self.work.spend(work::EVENT);
        self.log.record(what(self.things[thing].kind.label), self.about(thing), cause)
    }

    /// A sound from the middle of a thing. A volume of 0 is no sound.
    fn sound(
        &mut self,
        thing: usize,
        source: SoundSource,
        volume: u8,
        cause: Option<EventId>,
    ) -> Option<EventId> {
        let z = self.things[thing].z + (self.things[thing].height >> 1);
        self.sound_at(self.about(thing), z, source, volume, cause)
    }

    fn sound_at(
        &mut self,
        subject: Subject,
        z: Fixed,
        source: SoundSource,
        volume: u8,
        cause: Option<EventId>,
    ) -> Option<EventId> {
        self.work.spend(work::EVENT);
        (volume > 0)
            .then(|| self.log.record(What::Sound { source, volume: volume.min(20), z }, subject, cause))
    }

    fn about_place(&self, at: Point) -> Subject {
        let sector = Some(self.sector_at(at)).filter(|_| self.layout.sector_count > 0);
        Subject { sector, at: Some(at), ..Subject::default() }
    }

    fn sector_at(&self, at: Point) -> SectorId {
        let (Layout { map, space, .. }, mut steps) = (&*self.layout, 0);
        let sector = self.work.spend(0).then(|| space.sector_at_counting(map, at, &mut steps));
        self.work.spend(steps);
        sector.flatten().unwrap_or_default()
    }

    fn change_view(&mut self) {
        self.view = self.view.wrapping_add(1);
    }

    fn is_nightmare(&self) -> bool {
        self.settings.skill >= 5
    }
}

/// Volumes on the grid, from 0 to 20. They are noisebox's choice: the games have none.
mod volume {
    pub const DOOR: u8 = 8;
    pub const LIFT: u8 = 7;
    pub const TELEPORT: u8 = 10;
    pub const IMPACT: u8 = 9;
    pub const MONSTER_STEP: u8 = 4;
    pub const MONSTER_SHOT: u8 = 10;
}
