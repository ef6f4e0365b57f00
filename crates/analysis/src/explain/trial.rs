//! One shot on a fresh map, as the recordings of the real engines were made.

use std::sync::Arc;

use noisebox_doom::{Activity, Flood, Level};
use noisebox_events::Log;
use noisebox_map::{Heights, LineId, Map, Point, SectorId, Space, Thing, ThingId};
use noisebox_rules::{ActorFlag, Category};
use noisebox_scenario::{Action, Scenario, Settings, WakeBy};

use super::unknowns::{monsters_outside, outside, stopped, unknown_kind, unknown_listeners, waking_caveats};
use super::waking::deafness;
use super::{Hearing, Note, Openings, Parts, Spot, Travel, Unsealable};

/// By then every monster has looked twice, so the random tic of its first look no longer matters.
const TICS: u32 = 35;

/// A scenario's map without its script, and with monsters that wake by the flood and stay where they are.
pub struct Trial {
    map: Arc<Map>,
    space: Arc<Space>,
    level: Level,
    log: Log,
    /// As the map starts, which is when the shot is fired.
    heights: Vec<Heights>,
    source: Option<Spot>,
    wakes_by_grid: bool,
}

impl Trial {
    /// Takes a validated scenario. `open_doors` is as [`noisebox_doom::open_doors`].
    pub fn new(scenario: &Scenario, open_doors: bool) -> Self {
        let mut map = scenario.map.clone();
        if open_doors {
            let heights: Vec<_> = map.sectors.iter().map(|sector| sector.heights()).collect();
            for (sector, open) in
                Arc::make_mut(&mut map).sectors.iter_mut().zip(noisebox_doom::open_doors(&heights))
            {
                sector.ceiling = open.ceiling;
            }
        }
        let space = Arc::new(Space::new(&map));
        let settings = Settings {
            wake_by: WakeBy::Flood,
            chase: false,
            attack: false,
            damage: false,
            ..scenario.settings.clone()
        };
        let mut log = Log::default();
        let level =
            Level::new(map.clone(), space.clone(), scenario.info(), &settings, scenario.seed, &mut log);
        Self {
            heights: level.heights().to_vec(),
            map,
            space,
            level,
            log,
            source: None,
            wakes_by_grid: scenario.settings.wake_by == WakeBy::Grid,
        }
    }

    /// Whether a point is within the box around the map. The engines give every such point a sector.
    pub fn is_on_map(&self, at: Point) -> bool {
        self.map.bounds().contains(at)
    }

    /// Puts the player on the floor at a point, raises the alert, and runs for a second.
    pub fn shoot_from(&mut self, at: Point) {
        if self.level.player().is_none() {
            let player = Thing { kind: "player".into(), at, ..Thing::default() };
            self.level.act(&Action::Spawn(Box::new(player)), &mut self.log);
        }
        self.level.put_player(at);
        self.source = self.level.player().map(Spot::of);
        self.level.alert_from_player(&mut self.log);
        (0..TICS).for_each(|_| self.level.tic(&mut self.log));
    }

    /// Says so if the scenario wakes its monsters by the grid, which a trial sets aside.
    fn grid_caveat(&self) -> Option<Note> {
        let caveat = "This scenario wakes its monsters by the sound grid. This answer is for the noise alert instead; \
            `noisebox hear` answers for the grid.";
        self.wakes_by_grid.then(|| Note::caveat(caveat))
    }

    fn shot_caveats(&self) -> impl Iterator<Item = Note> {
        let in_void = self.source.and_then(|source| outside(&self.map, &self.space, "the shot", source.at));
        [in_void, stopped(&self.level), self.grid_caveat()].into_iter().flatten()
    }

    /// What a flood from a sector, and the list of those that it wakes, may have wrong.
    pub fn flood_caveats(&self, from: SectorId) -> Vec<Note> {
        let mut caveats = Vec::from_iter(self.with_openings(|openings| openings.portal_caveat(from, None)));
        if self.source.is_some() {
            let marks = self.flood(from).marks;
            caveats.extend(unknown_listeners(&self.map, &self.level, |sector| marks[sector.index()] != 0));
            caveats.extend(monsters_outside(&self.map, &self.space, &self.level));
        }
        caveats.extend(self.shot_caveats());
        caveats
    }

    /// The sector of the shot.
    pub fn source(&self) -> Option<SectorId> {
        self.source.map(|source| source.sector)
    }

    /// The flood from a sector, with the heights that the map starts with.
    pub fn flood(&self, from: SectorId) -> Flood {
        noisebox_doom::flood(&self.map, &self.space, &self.heights, from)
    }

    /// Whether a thing's sector hears the shot, and whether the thing woke. `None` before a shot, or if the
    /// map has no such thing.
    pub fn hearing(&self, id: ThingId) -> Option<Hearing> {
        let mut hearing =
            self.with_openings(|openings| Some(openings.hearing(self.source?, self.spot_of(id)?)))?;
        let woke = self.level.thing(id).map(|actor| (actor, actor.activity != Activity::Idle));
        let outcome = match (woke, hearing.reach.hears()) {
            (None, _) => Some("It is not in a single-player game on this skill."),
            (Some((_, true)), false) => Some("It wakes all the same, because it sees the player."),
            _ if self.level.is_doll(id) => Some(
                "It is a voodoo doll, which never listens. Ask without --at for what holds it and where it goes.",
            ),
            (Some((actor, true)), true) => {
                actor.is_ambush().then_some("It lies in ambush, but sees the player and wakes.")
            }
            (Some((actor, false)), true) => deafness(&self.level, actor),
            (Some((_, false)), false) => None,
        };
        hearing.notes.extend(outcome.map(|outcome| Note::new(outcome).things([id])));
        if let Some((actor, is_awake)) = woke {
            let is_by_sight = if hearing.reach.hears() { actor.is_ambush() } else { is_awake };
            hearing.notes.extend(waking_caveats(
                &self.map,
                &self.space,
                &self.level,
                actor,
                hearing.route.as_ref(),
                is_by_sight,
            ));
        }
        hearing.notes.extend(unknown_kind(&self.map, self.level.info(), id));
        let thing = format!("thing {id}");
        hearing
            .notes
            .extend(outside(&self.map, &self.space, &thing, self.map[id].at).map(|note| note.things([id])));
        hearing.notes.extend(self.shot_caveats());
        Some(hearing)
    }

    /// As [`Openings::seal`], from the shot to a thing.
    pub fn seal(&self, id: ThingId) -> Option<Result<Vec<LineId>, Unsealable>> {
        self.with_openings(|openings| {
            Some(openings.seal(self.source?.sector, self.spot_of(id)?.sector, false))
        })
    }

    fn spot_of(&self, id: ThingId) -> Option<Spot> {
        let at = self.map.things.get(id.index())?.at;
        Some(Spot { at, sector: self.space.sector_at(&self.map, at)? })
    }

    fn with_openings<T>(&self, ask: impl FnOnce(Openings) -> T) -> T {
        let travel = Travel::of(&self.map, self.level.info());
        ask(Openings::new(&self.map, &self.space, &self.heights, &travel, &Parts::of(&self.map)))
    }

    /// The monsters that have left their idle state, ascending. The boss shooter, which has no body, is left out.
    pub fn awake(&self) -> Vec<ThingId> {
        let monsters =
            self.level.things().filter(|thing| self.level.type_of(thing).category == Category::Monster);
        let awake =
            monsters.filter(|thing| thing.activity != Activity::Idle && thing.is(ActorFlag::Shootable));
        awake.map(|thing| thing.id).collect()
    }
}
