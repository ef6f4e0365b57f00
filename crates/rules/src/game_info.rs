//! Everything that a level reads about its game.

use std::ops::{Index, IndexMut};

use crate::{
    ActorType, ActorTypeId, Amounts, Rules, State, StateId, TypeNumber, Weapon, actor_types, states, weapons,
};

/// A game's rules and tables. `RuleSet::patched` makes a changed copy.
#[derive(Clone)]
pub struct GameInfo {
    pub rules: Rules,
    /// By id. The last stands in for every type that the game lacks.
    pub(crate) actor_types: Vec<ActorType>,
    /// The last is the custom weapon.
    pub(crate) weapons: Vec<Weapon>,
    /// Empty in a game without state tables.
    pub(crate) states: Vec<State>,
    pub(crate) types_by_number: Vec<Option<ActorTypeId>>,
    pub(crate) has_patched_things: bool,
    pub amounts: Amounts,
    /// The type that takes the dog's place as the player's helper.
    pub helper: Option<TypeNumber>,
    /// What replaces the map's usual boss deaths, if anything does.
    pub boss_actions: Option<Vec<BossAction>>,
    /// In lower case. `-` is the game's first texture, and a height of 0 stands for that one too.
    pub texture_heights: Vec<(String, i32)>,
}

/// UMAPINFO: the line special that runs when the last monster of a type dies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossAction {
    pub boss: TypeNumber,
    pub special: i32,
    pub tag: i32,
}

impl GameInfo {
    pub(crate) fn read(rules: Rules) -> Self {
        let mut info = Self {
            rules,
            actor_types: actor_types::read(rules.tables.things, rules.zdoom_specials),
            weapons: weapons::read(rules.tables.weapons),
            states: states::read(rules.tables.states),
            types_by_number: Vec::new(),
            has_patched_things: false,
            amounts: Amounts::default(),
            helper: None,
            boss_actions: None,
            texture_heights: Vec::new(),
        };
        (0..info.actor_types.len()).for_each(|place| info.index_type(place));
        info.complete_tables().expect("the game's own tables name only their own states");
        info
    }

    /// Whether its things and their actions are the game's own, of which more is known than the tables say.
    pub fn is_stock(&self) -> bool {
        !self.has_patched_things
    }

    /// The type with a number in Doom's own table.
    #[inline]
    pub fn of_type(&self, number: TypeNumber) -> Option<&ActorType> {
        self.types_by_number.get(number.0 as usize)?.map(|id| &self[id])
    }

    /// The state that an action's parameter names, if the table has it.
    pub fn state_numbered(&self, number: i32) -> Option<StateId> {
        ((number as u32 as usize) < self.states.len()).then_some(StateId(number as u32))
    }
}

impl Index<StateId> for GameInfo {
    type Output = State;

    #[inline]
    fn index(&self, id: StateId) -> &State {
        &self.states[id.0 as usize]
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
