//! Growing Doom's tables for a patch, and working out what follows from them.

use noisebox_map::Fixed;

use crate::patch::MAX_TABLE_NUMBER;
use crate::{ActorFlag, ActorType, ActorTypeId, Category, GameInfo, State, StateAction, StateId, TypeNumber};

/// How far an animation is followed in search of an action.
const MAX_FRAMES: usize = 64;

impl GameInfo {
    pub(crate) fn add_states_to(&mut self, last: u32) {
        self.states.extend((self.states.len() as u32..=last).map(|id| State::blank(StateId(id))));
    }

    /// Adds a blank type, unless the number has one. The inert type stays last.
    pub(crate) fn add_type(&mut self, number: TypeNumber) {
        if self.of_type(number).is_some() {
            return;
        }
        let place = self.actor_types.len() - 1;
        self.actor_types.insert(place, ActorType::blank(ActorTypeId(place as u32), number));
        self.actor_types[place + 1].id = ActorTypeId(place as u32 + 1);
        self.index_type(place);
    }

    pub(crate) fn index_type(&mut self, place: usize) {
        let Some(TypeNumber(number)) = self.actor_types[place].type_number else { return };
        self.types_by_number.resize(self.types_by_number.len().max(number as usize + 1), None);
        self.types_by_number[number as usize] = Some(ActorTypeId(place as u32));
    }

    /// Adds the states that are named but missing, and derives each type's summary from its states.
    pub(crate) fn complete_tables(&mut self) -> Result<(), String> {
        let of_types = self.actor_types.iter().flat_map(|kind| kind.table.states());
        let of_weapons = self.weapons.iter().flat_map(|weapon| weapon.table.states());
        let named = self.states.iter().map(|state| state.next).chain(of_types).chain(of_weapons);
        let last = named.map(|state| state.0).max().unwrap_or(0);
        if last > MAX_TABLE_NUMBER {
            return Err(format!(
                "it names state {}, and states run from 0 to {MAX_TABLE_NUMBER}",
                last as i32
            ));
        }
        self.add_states_to(last);
        let mut numbers = std::collections::BTreeSet::new();
        // Of two types with one editor number, the later has it.
        for id in self.types_by_number.clone().into_iter().rev().flatten() {
            self[id].number = self[id].number.filter(|&number| numbers.insert(number));
            self.summarise(id);
        }
        Ok(())
    }

    fn animation(&self, first: StateId) -> impl Iterator<Item = &State> {
        let ids = std::iter::successors(Some(first), |&id| Some(self[id].next));
        ids.take_while(|id| id.exists()).take(MAX_FRAMES).map(|id| &self[id])
    }

    fn summarise(&mut self, id: ActorTypeId) {
        let table = &self[id].table;
        let period = |first, is_wanted: fn(StateAction) -> bool| {
            let state = self.animation(first).find(|state| state.action.is_some_and(is_wanted));
            state.map_or(0, |state| state.tics.max(1) as u32)
        };
        let look_period = period(table.spawn, |action| action == StateAction::Look);
        let chase_period = period(table.see, StateAction::is_chase);
        let attack = if table.missile.exists() { table.missile } else { table.see };
        let fires = self.animation(attack).find_map(missile_of).and_then(|number| self.of_type(number));
        let fires = fires.map(|missile| missile.name);
        let kind = &mut self[id];
        (kind.look_period, kind.chase_period, kind.fires) = (look_period, chase_period, fires);
        let is_missile = kind.is(ActorFlag::Missile);
        kind.speed = if is_missile { Fixed(kind.table.speed) } else { Fixed::units(kind.table.speed) };
        kind.category = match kind.category {
            Category::Player | Category::Effect => kind.category,
            _ if kind.is(ActorFlag::CountsAsKill) || chase_period > 0 => Category::Monster,
            Category::Debris if is_missile => Category::Debris,
            _ if is_missile => Category::Missile,
            Category::Key if kind.is(ActorFlag::Touchable) => Category::Key,
            _ if kind.is(ActorFlag::Touchable) => Category::Pickup,
            Category::Monster | Category::Marker => kind.category,
            _ => Category::Scenery,
        };
    }
}

/// The missile that a monster's state fires.
fn missile_of(state: &State) -> Option<TypeNumber> {
    Some(match state.action? {
        StateAction::TroopAttack => TypeNumber::IMP_BALL,
        StateAction::HeadAttack => TypeNumber::CACODEMON_BALL,
        StateAction::BruisAttack => TypeNumber::BARON_BALL,
        StateAction::CyberAttack => TypeNumber::ROCKET,
        StateAction::BspiAttack => TypeNumber::ARACHNOTRON_PLASMA,
        StateAction::SkelMissile => TypeNumber::REVENANT_MISSILE,
        StateAction::FatAttack1 | StateAction::FatAttack2 | StateAction::FatAttack3 => {
            TypeNumber::MANCUBUS_FIREBALL
        }
        StateAction::BrainSpit => TypeNumber::BOSS_CUBE,
        StateAction::MonsterProjectile => TypeNumber::from_patch(state.args_or([0])[0])?,
        _ => return None,
    })
}
