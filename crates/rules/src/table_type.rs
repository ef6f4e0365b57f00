//! The part of an actor type that only Doom's state tables use.

use noisebox_map::Fixed;

use crate::StateId;

/// A type's place in Doom's own table, from 0. Rules that name a type keep its number through any patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TypeNumber(pub u32);

impl TypeNumber {
    pub const PLAYER: Self = Self(0);
    pub const ARCH_VILE: Self = Self(3);
    pub const VILE_FIRE: Self = Self(4);
    pub const REVENANT_MISSILE: Self = Self(6);
    pub const SMOKE: Self = Self(7);
    pub const MANCUBUS_FIREBALL: Self = Self(9);
    pub const BARON: Self = Self(15);
    pub const BARON_BALL: Self = Self(16);
    pub const LOST_SOUL: Self = Self(18);
    pub const CYBERDEMON: Self = Self(21);
    pub const PAIN_ELEMENTAL: Self = Self(22);
    pub const BOSS_SPAWN_SPOT: Self = Self(27);
    pub const BOSS_CUBE: Self = Self(28);
    pub const SPAWN_FIRE: Self = Self(29);
    pub const IMP_BALL: Self = Self(31);
    pub const CACODEMON_BALL: Self = Self(32);
    pub const ROCKET: Self = Self(33);
    pub const PLASMA: Self = Self(34);
    pub const BFG_BALL: Self = Self(35);
    pub const ARACHNOTRON_PLASMA: Self = Self(36);
    pub const PUFF: Self = Self(37);
    pub const BLOOD: Self = Self(38);
    pub const TELEPORT_FOG: Self = Self(39);
    pub const BFG_FLASH: Self = Self(42);
    pub const DOG: Self = Self(139);
    pub const BETA_PLASMA: [Self; 2] = [Self(140), Self(141)];
    pub const MUSIC_CHANGER: Self = Self(144);

    /// Patches count types from 1, and 0 is none.
    pub fn from_patch(number: i32) -> Option<Self> {
        (number > 0).then(|| Self(number as u32 - 1))
    }
}

/// MBF21: the types that a type's missiles cannot hurt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ProjectileGroup {
    #[default]
    OwnType,
    /// The baron and the hell knight.
    Knights,
    Nobody,
    Numbered(i32),
}

/// Each state is [`StateId::NONE`] where the type has none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableType {
    pub spawn: StateId,
    pub see: StateId,
    pub pain: StateId,
    pub melee: StateId,
    pub missile: StateId,
    pub death: StateId,
    pub gib: StateId,
    pub raise: StateId,
    /// Whole units for a step, and 65536ths for a missile.
    pub speed: i32,
    pub fast_speed: Option<i32>,
    pub mass: i32,
    pub damage: i32,
    pub pain_chance: i32,
    pub melee_range: Fixed,
    /// Some sounds have variants, and choosing one draws a random number.
    pub see_sound: i32,
    pub death_sound: i32,
    pub active_sound: i32,
    pub drops: Option<TypeNumber>,
    pub infighting_group: Option<i32>,
    pub projectile_group: ProjectileGroup,
    pub splash_group: Option<i32>,
}

impl TableType {
    pub(crate) fn states(&self) -> [StateId; 8] {
        [self.spawn, self.see, self.pain, self.melee, self.missile, self.death, self.gib, self.raise]
    }

    /// Sets a numeric field; `None` if there is no such field.
    pub(crate) fn set_number(&mut self, key: &str, value: i32) -> Option<()> {
        let state = StateId(value as u32);
        match key {
            "spawn" => self.spawn = state,
            "see" => self.see = state,
            "pain" => self.pain = state,
            "melee-state" => self.melee = state,
            "missile-state" => self.missile = state,
            "death" => self.death = state,
            "gib" => self.gib = state,
            "rise" => self.raise = state,
            "move" => self.speed = value,
            "fast-move" => self.fast_speed = (value != -1).then_some(value),
            "mass" => self.mass = value,
            "damage" => self.damage = value,
            "pain-chance" => self.pain_chance = value,
            "melee-range" => self.melee_range = Fixed(value),
            "see-sound" => self.see_sound = value,
            "death-sound" => self.death_sound = value,
            "active-sound" => self.active_sound = value,
            "drops" => self.drops = TypeNumber::from_patch(value),
            "infighting-group" => self.infighting_group = Some(value),
            "projectile-group" if value < 0 => self.projectile_group = ProjectileGroup::Nobody,
            "projectile-group" => self.projectile_group = ProjectileGroup::Numbered(value),
            "splash-group" => self.splash_group = Some(value),
            _ => return None,
        }
        Some(())
    }
}
