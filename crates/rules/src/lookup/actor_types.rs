//! Actor types, by name and by editor number.

use noisebox_map::ThingKind;

use crate::actor_types::PLAYER;
use crate::table::same_name;
use crate::{ActorFlag, ActorType, Category, GameInfo, TELEPORT_DESTINATION};

impl GameInfo {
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
