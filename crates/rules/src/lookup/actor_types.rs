//! Actor types, by name and by editor number.

use noisebox_map::{Map, Thing, ThingKind};

use crate::actor_types::PLAYER;
use crate::table::same_name;
use crate::{ActorFlag, ActorType, Category, GameInfo, Rules, TELEPORT_DESTINATION};

impl Rules {
    /// Which way into a hub's map a player start is for. Only those of one way are spawned.
    pub fn arrival_of(&self, start: &Thing) -> i32 {
        if self.parameterized_specials { start.extra.number("arg0") as i32 } else { 0 }
    }
}

impl GameInfo {
    /// The way by which a map is entered: 0, or if it has no start for that, the lowest that it has.
    pub fn first_arrival(&self, map: &Map) -> i32 {
        let arrivals = map.things.iter().filter(|thing| {
            self.rules.parameterized_specials && self.kind_or_inert(&thing.kind).category == Category::Player
        });
        arrivals.map(|start| self.rules.arrival_of(start)).min_by_key(|&arrival| arrival as u32).unwrap_or(0)
    }

    /// Every kind that a scenario can name.
    pub fn kinds(&self) -> &[ActorType] {
        &self.actor_types[..self.actor_types.len() - 1]
    }

    /// The projectiles worth offering in a picker. The first is the default.
    pub fn missiles(&self) -> impl Iterator<Item = &ActorType> {
        self.kinds().iter().filter(|kind| kind.category == Category::Missile)
    }

    pub fn kind_named(&self, name: &str) -> Option<&ActorType> {
        if same_name(name, "player") {
            self.kind_numbered(PLAYER)
        } else if same_name(name, "teleport-destination") {
            self.kind_numbered(TELEPORT_DESTINATION)
        } else {
            self.kinds().iter().find(|kind| same_name(name, kind.name))
        }
    }

    pub fn kind_numbered(&self, number: i32) -> Option<&ActorType> {
        self.kinds().iter().find(|kind| kind.number == Some(number))
    }

    /// What a map's thing is in this game, if it is anything.
    pub fn kind(&self, kind: &ThingKind) -> Option<&ActorType> {
        match kind {
            ThingKind::Name(name) => self.kind_named(name),
            ThingKind::Number(number) => self.kind_numbered(*number),
        }
    }

    /// As [`GameInfo::kind`], with an inert, intangible kind for one that the game lacks.
    pub fn kind_or_inert(&self, kind: &ThingKind) -> &ActorType {
        self.kind(kind).unwrap_or(&self.actor_types[self.kinds().len()])
    }

    /// The named projectile; the first for an empty name.
    pub fn missile(&self, name: &str) -> Option<&ActorType> {
        if name.is_empty() {
            return self.missiles().next();
        }
        self.kind_named(name).filter(|kind| kind.is(ActorFlag::Missile))
    }
}
