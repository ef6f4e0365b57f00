//! Everything that a level reads about its game.

use std::ops::{Index, IndexMut};

use crate::{ActorType, ActorTypeId, Rules, Weapon, actor_types, weapons};

/// A game's rules and tables. To patch them, clone the rule set's own and change the copy.
#[derive(Clone)]
pub struct GameInfo {
    pub rules: Rules,
    /// By id. The last stands in for every type that the game lacks.
    pub(crate) actor_types: Vec<ActorType>,
    /// The last is the custom weapon.
    pub(crate) weapons: Vec<Weapon>,
}

impl GameInfo {
    pub(crate) fn read(rules: Rules) -> Self {
        Self {
            rules,
            actor_types: actor_types::read(rules.tables.things),
            weapons: weapons::read(rules.tables.weapons),
        }
    }
}

impl Index<ActorTypeId> for GameInfo {
    type Output = ActorType;

    #[inline]
    fn index(&self, id: ActorTypeId) -> &ActorType {
        &self.actor_types[id.0 as usize]
    }
}

impl IndexMut<ActorTypeId> for GameInfo {
    fn index_mut(&mut self, id: ActorTypeId) -> &mut ActorType {
        &mut self.actor_types[id.0 as usize]
    }
}
