//! Kinds of thing, by name and by editor number.

use noisebox_map::ThingKind;

use crate::kinds::PLAYER;
use crate::table::same_name;
use crate::{ActorFlag, ActorType, Category, Rules, TELEPORT_DESTINATION};

impl Rules {
    /// Every kind that a scenario can name.
    pub fn kinds(&self) -> &'static [ActorType] {
        &self.cast.kinds[..self.cast.kinds.len() - 1]
    }

    /// The projectiles worth offering in a picker. The first is the default.
    pub fn missiles(&self) -> impl Iterator<Item = &'static ActorType> + use<> {
        self.kinds().iter().filter(|kind| kind.category == Category::Missile)
    }

    pub fn kind_named(&self, name: &str) -> Option<&'static ActorType> {
        if same_name(name, "player") {
            self.kind_numbered(PLAYER)
        } else if same_name(name, "teleport-destination") {
            self.kind_numbered(TELEPORT_DESTINATION)
        } else {
            self.kinds().iter().find(|kind| same_name(name, kind.name))
        }
    }

    pub fn kind_numbered(&self, number: i32) -> Option<&'static ActorType> {
        self.kinds().iter().find(|kind| kind.number == Some(number))
    }

    /// What a map's thing is in this game, if it is anything.
    pub fn kind(&self, kind: &ThingKind) -> Option<&'static ActorType> {
        match kind {
            ThingKind::Name(name) => self.kind_named(name),
            ThingKind::Number(number) => self.kind_numbered(*number),
        }
    }

    /// As [`Rules::kind`], with an inert, intangible kind for one that the game lacks.
    pub fn kind_or_inert(&self, kind: &ThingKind) -> &'static ActorType {
        self.kind(kind).unwrap_or(&self.cast.kinds[self.kinds().len()])
    }

    /// The named projectile; the first for an empty name.
    pub fn missile(&self, name: &str) -> Option<&'static ActorType> {
        if name.is_empty() {
            return self.missiles().next();
        }
        self.kind_named(name).filter(|kind| kind.is(ActorFlag::Missile))
    }
}
