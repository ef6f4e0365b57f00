//! Guards, thrown objects, the player's footsteps and named sounds in the world.

use std::sync::Arc;

use noisebox_doom::{Activity, Level};
use noisebox_events::{EventId, Log, Names, SoundSource, Subject, What, guard_title};
use noisebox_guards::{Duty, Flight, Ground, Sentry};
use noisebox_map::{Angle, Fixed, Point, SectorId, ThingId};
use noisebox_rules::{Mover, movers};
use noisebox_scenario::{Action, NamedSound, Noise, Scenario, Throw};

use super::{State, World};

/// The height above the floor of a step or a landing.
const ANKLE: Fixed = Fixed::units(8);
/// How far the player walks for each footstep, in map units.
const STRIDE: f64 = 64.0;
/// The steps of work for each square of a guard's search.
const WORK_PER_SQUARE: usize = 100;

#[derive(Clone, Default)]
pub(super) struct Stealth {
    /// By ascending id.
    guards: Vec<(ThingId, Sentry)>,
    /// For each sector, whether it is a door. Empty until there is a guard.
    doors: Arc<[bool]>,
    /// The doors that guards have opened, and whether each is still to be shut.
    worked_doors: Vec<(SectorId, bool)>,
    /// Each with its sound's name, and the event of its throw.
    flights: Vec<(Flight, String, EventId)>,
    /// Where the player was a tic ago, and how far it had walked since its last footstep.
    walked: Option<(Point, f64)>,
}

impl Stealth {
    /// Takes on the guards that have come into play.
    pub fn enlist(&mut self, scenario: &Scenario, level: &Level) {
        let last = self.guards.last().map(|guard| guard.0);
        let new = level.things().filter(|actor| Some(actor.id) > last);
        self.guards.extend(new.filter_map(|actor| Some((actor.id, Sentry::new(level.source(actor)?)?))));
        if !self.guards.is_empty() && self.doors.is_empty() {
            let movers = movers(&scenario.map, level.rules());
            self.doors = movers.into_iter().map(|mover| mover == Some(Mover::Door)).collect();
        }
    }

    fn find(&self, thing: ThingId) -> Option<usize> {
        self.guards.binary_search_by_key(&thing, |guard| guard.0).ok()
    }

    /// Whether a guard is working a door, whose sound then alarms no guard.
    pub fn works(&self, door: SectorId) -> bool {
        self.worked_doors.iter().any(|worked| worked.0 == door)
    }

    pub fn is_guard(&self, thing: ThingId) -> bool {
        self.find(thing).is_some()
    }

    /// Lets a guard answer a sound that it has noticed in the event `cause`.
    pub fn notice(&mut self, subject: Subject, source: Point, from: u16, cause: EventId, log: &mut Log) {
        let Some(index) = subject.thing.and_then(|thing| self.find(thing)) else { return };
        let sentry = &mut self.guards[index].1;
        if let Some(change) = sentry.notice(source, from) {
            sentry.cause = Some(log.record(What::Guard(change), subject, Some(cause)));
        }
    }

    /// Gives the fresh events about guards their names.
    pub fn name_guards(&self, log: &mut Log) {
        for event in &mut log.fresh {
            if let Some(index) = event.subject.thing.and_then(|thing| self.find(thing)) {
                Arc::make_mut(event.names.get_or_insert_default()).guard =
                    Some(self.guards[index].1.name().into());
            }
        }
    }
}

/// Says which named sound the fresh event at an index is about.
pub(super) fn name_sound(log: &mut Log, index: usize, name: &str) {
    log.fresh[index].names = Some(Arc::new(Names { sound: Some(name.into()), ..Names::default() }));
}

impl World {
    /// Runs what follows the level's own tic, whose events are the log's fresh ones.
    pub(super) fn run_stealth(&mut self) {
        if !self.state.level.has_stopped() {
            self.name_emissions();
            self.run_guards();
            self.land_flights();
            self.make_footsteps();
        }
    }

    /// Performs an action, with its part in guards and named sounds.
    pub(super) fn act(&mut self, action: &Action) {
        let State { level, log, stealth, .. } = &mut self.state;
        match action {
            Action::Throw(throw) => self.throw(throw),
            Action::Noise(noise) => {
                let Some(sound) = self.scenario.grid.sound(&noise.sound) else {
                    return level.act(action, log);
                };
                let floor =
                    self.space.sector_at(&self.scenario.map, noise.at).map(|id| &self.scenario.map[id]);
                let first = log.fresh.len();
                level.act(
                    &Action::Noise(Noise { volume: sound.loudness(floor).volume, ..noise.clone() }),
                    log,
                );
                if log.fresh.get(first).is_some_and(|event| matches!(event.what, What::Sound { .. })) {
                    name_sound(log, first, &sound.name);
                }
            }
            Action::Spawn(_) => {
                level.act(action, log);
                stealth.enlist(&self.scenario, level);
            }
            _ => level.act(action, log),
        }
    }

    fn name_emissions(&mut self) {
        let (State { level, log, .. }, Scenario { grid, map, .. }) = (&mut self.state, &*self.scenario);
        for index in 0..log.fresh.len() {
            let event = &mut log.fresh[index];
            if let What::Sound { source: SoundSource::Emitter, volume, .. } = &mut event.what
                && let Some(actor) = event.subject.thing.and_then(|thing| level.thing(thing))
                && let Some(sound) =
                    level.source(actor).and_then(|thing| grid.sound(&thing.emits.as_ref()?.sound))
            {
                *volume = sound.loudness(map.sectors.get(actor.sector.index())).volume;
                name_sound(log, index, &sound.name);
            }
        }
    }

    fn run_guards(&mut self) {
        let (State { level, log, stealth, .. }, map) = (&mut self.state, &*self.scenario.map);
        let Stealth { guards, doors, worked_doors, .. } = stealth;
        let square = i32::from(self.scenario.grid.square).clamp(32, 64);
        worked_doors.retain(|&(door, is_open)| is_open || !level.heights()[door.index()].is_shut());
        for (thing, sentry) in guards {
            let Some(actor) = level.thing(*thing).filter(|actor| actor.activity != Activity::Dead) else {
                continue;
            };
            let (from, z) = (actor.at, actor.z);
            let step = sentry
                .tic(from, &Ground { map, space: &self.space, heights: level.heights(), doors, square });
            if !level.spend_work(1 + step.work * WORK_PER_SQUARE, log) {
                return;
            }
            let sector = self.space.sector_at(map, step.to);
            let z =
                sector.filter(|_| step.to != from).map_or(z, |sector| level.heights()[sector.index()].floor);
            level.place(*thing, step.to, z, Angle::from_degrees(Fixed::units(step.facing)), log);
            if let Some(change) = step.change {
                let subject = Subject { thing: Some(*thing), sector, at: Some(step.to), line: None };
                log.record(What::Guard(change), subject, sentry.cause);
            }
            // A guard asks in every tic that it waits, so an opening door is told again only if it has been shut.
            let is_shut = |door: SectorId| level.heights()[door.index()].is_shut();
            let opens = step.opens.filter(|&door| is_shut(door) || !worked_doors.contains(&(door, true)));
            let shuts = step.shuts.filter(|&door| !is_shut(door));
            for (door, is_open) in
                opens.map(|door| (door, true)).into_iter().chain(shuts.map(|door| (door, false)))
            {
                worked_doors.retain(|worked| worked.0 != door);
                worked_doors.push((door, is_open));
                level.act(&if is_open { Action::Open(door) } else { Action::Shut(door) }, log);
            }
        }
    }

    fn throw(&mut self, throw: &Throw) {
        let (State { level, log, stealth, .. }, map) = (&mut self.state, &*self.scenario.map);
        let thrower = level.player().filter(|_| throw.from.is_none());
        let Some(from) = throw.from.or(thrower.map(|player| player.at)) else {
            log.record(What::ActionFailed { why: "the map has no player" }, Subject::default(), None);
            return;
        };
        let ground = Ground { map, space: &self.space, heights: level.heights(), doors: &[], square: 0 };
        let flight = Flight::new(from, throw.to, log.now, &ground);
        let sector = self.space.sector_at(map, from);
        let subject = Subject { thing: thrower.map(|player| player.id), sector, at: Some(from), line: None };
        let thrown = log.record(What::Thrown { to: flight.to }, subject, None);
        name_sound(log, log.fresh.len() - 1, &throw.sound);
        stealth.flights.push((flight, throw.sound.clone(), thrown));
    }

    fn land_flights(&mut self) {
        let now = self.now();
        let landed: Vec<_> =
            self.state.stealth.flights.extract_if(.., |(flight, ..)| flight.at(now) == flight.to).collect();
        for (flight, name, thrown) in landed {
            self.sound_on_floor(&name, SoundSource::Impact, flight.to, None, Some(thrown));
        }
    }

    fn make_footsteps(&mut self) {
        let State { level, stealth, .. } = &mut self.state;
        let Some(player) =
            level.player().filter(|_| self.scenario.grid.sound(NamedSound::FOOTSTEP).is_some())
        else {
            return;
        };
        let (thing, at) = (player.id, player.at);
        let (before, walked) = stealth.walked.unwrap_or((at, 0.0));
        // Anything further in one tic is a teleport.
        let walked =
            walked + Some(at.distance_to_segment([before; 2])).filter(|&moved| moved < STRIDE).unwrap_or(0.0);
        stealth.walked = Some((at, walked % STRIDE));
        if walked >= STRIDE {
            self.sound_on_floor(NamedSound::FOOTSTEP, SoundSource::Footstep, at, Some(thing), None);
        }
    }

    fn sound_on_floor(
        &mut self,
        name: &str,
        source: SoundSource,
        at: Point,
        thing: Option<ThingId>,
        cause: Option<EventId>,
    ) {
        let (State { level, log, .. }, Scenario { grid, map, .. }) = (&mut self.state, &*self.scenario);
        let (Some(sound), Some(sector)) = (grid.sound(name), self.space.sector_at(map, at)) else { return };
        let (volume, z) =
            (sound.loudness(Some(&map[sector])).volume, level.heights()[sector.index()].floor + ANKLE);
        if volume > 0 {
            log.record(
                What::Sound { source, volume, z },
                Subject { thing, sector: Some(sector), at: Some(at), line: None },
                cause,
            );
            name_sound(log, log.fresh.len() - 1, name);
        }
    }
}

#[doc(hidden)]
impl World {
    /// A guard's name, which may be empty, and what it is doing. `None` for any other thing.
    pub fn guard(&self, thing: ThingId) -> Option<(&str, Duty)> {
        let sentry = &self.state.stealth.guards[self.state.stealth.find(thing)?].1;
        Some((sentry.name(), sentry.duty()))
    }

    /// A guard's name, or a thing's label and number.
    pub fn title_of(&self, thing: ThingId) -> String {
        let level = &self.state.level;
        let label = || match level.thing(thing) {
            _ if level.is_doll(thing) => "voodoo doll",
            actor => actor.map_or("thing", |actor| level.type_of(actor).label),
        };
        self.guard(thing).map_or_else(|| format!("{} {thing}", label()), |(name, _)| guard_title(name, thing))
    }

    /// Each thrown object that has not landed: the event of its throw, and where it is.
    pub fn flights(&self) -> impl Iterator<Item = (EventId, Point)> {
        self.state.stealth.flights.iter().map(|(flight, _, thrown)| (*thrown, flight.at(self.now())))
    }
}
