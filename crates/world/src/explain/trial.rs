//! One shot on a fresh map, as the recordings of the real engines were made.

use std::sync::Arc;

use noisebox_map::{Map, Point, SectorId, Space, Thing, ThingId};

use crate::event::Log;
use crate::play::{self, Flood, Level, Staged, State};
use crate::rules::{Category, Trait};
use crate::scenario::{Action, Scenario, Settings, WakeBy};

/// By then every monster has looked twice, so the random tic of its first look no longer matters.
const TICS: u32 = 35;

/// A scenario's map without its script, and with monsters that wake by the flood and stay where they are.
pub struct Trial {
    map: Arc<Map>,
    space: Arc<Space>,
    level: Level,
    log: Log,
    source: Option<SectorId>,
}

impl Trial {
    /// Takes a validated scenario. `open_doors` is as [`play::open_doors`].
    pub fn new(scenario: &Scenario, open_doors: bool) -> Self {
        let mut map = scenario.map.clone();
        if open_doors {
            let heights: Vec<_> = map.sectors.iter().map(|sector| sector.heights()).collect();
            for (sector, open) in Arc::make_mut(&mut map).sectors.iter_mut().zip(play::open_doors(&heights)) {
                sector.ceiling = open.ceiling;
            }
        }
        let space = Arc::new(Space::new(&map));
        let settings =
            Settings { wake_by: WakeBy::Flood, chase: false, attack: false, ..scenario.settings.clone() };
        let mut log = Log::default();
        let level =
            Level::new(map.clone(), space.clone(), scenario.rules, &settings, scenario.seed, &mut log);
        Self { map, space, level, log, source: None }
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
        let Some((kind, angle)) = self.level.player().map(|player| (player.kind, player.angle)) else {
            return;
        };
        self.level.stage(kind, &Staged { at, angle, is_player: true, ..Staged::default() });
        self.source = self.level.player().map(|player| player.sector);
        self.level.alert_from_player(&mut self.log);
        (0..TICS).for_each(|_| self.level.tic(&mut self.log));
    }

    /// The sector of the shot.
    pub fn source(&self) -> Option<SectorId> {
        self.source
    }

    /// The flood from a sector, with the heights that the map starts with.
    pub fn flood(&self, from: SectorId) -> Flood {
        let heights: Vec<_> = self.map.sectors.iter().map(|sector| sector.heights()).collect();
        play::flood(&self.map, &self.space, &heights, from)
    }

    /// The monsters that have left their idle state, ascending. The boss shooter, which has no body, is none.
    pub fn awake(&self) -> Vec<ThingId> {
        let monsters = self.level.things().filter(|thing| thing.kind.category == Category::Monster);
        let awake = monsters.filter(|thing| thing.state != State::Idle && thing.is(Trait::Shootable));
        awake.map(|thing| thing.id).collect()
    }
}
