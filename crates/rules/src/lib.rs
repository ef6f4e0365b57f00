//! Rule sets: every difference between the games, as data.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod actor_types;
mod aim;
mod amounts;
mod completion;
mod custom_weapon;
mod differences;
mod game_info;
mod games;
mod landmarks;
mod line_types;
mod lookup;
mod meaning;
mod omission;
mod options;
mod parameterized;
mod patch;
mod recipes;
mod refusal;
mod rule_set;
mod rules;
mod sectors;
mod special;
mod states;
mod table;
mod table_type;
mod trigger_choice;
mod weapons;

pub use actor_types::{
    ActorFlag, ActorType, ActorTypeId, AttackFrames, Category, DOOM_BITS, MBF21_BITS, TELEPORT_DESTINATION,
    flags_of_bits,
};
pub use aim::Aim;
pub use amounts::{AMMO_NAMES, Amounts};
pub use custom_weapon::CustomWeapon;
pub use differences::{Difference, differences};
pub use game_info::{BossAction, GameInfo};
pub use landmarks::{Mover, deep_water_line, deep_water_lines, movers};
pub use meaning::{Notice, without_meaning};
pub use omission::{Omission, Omissions, omissions};
pub use options::{Engine, GameOption, Options};
pub use patch::MAX_TABLE_NUMBER;
pub use recipes::{CarrierRecipe, CarrierStyle, LineRecipe, Purpose};
pub use refusal::Refusal;
pub use rule_set::RuleSet;
pub use rules::{Ice, Jump, MissileImpacts, Morphs, Rules, Sight, StepHeights, Stomping};
pub use sectors::{FRICTION_FLAG, LightEffect, PUSH_FLAG, SECRET_FLAG, SectorEffect, SectorScroller};
pub use special::*;
pub use states::{State, StateAction, StateId};
pub use table_type::{ProjectileGroup, TableType, TypeNumber};
pub use trigger_choice::{SetOff, TriggerAction};
pub use weapons::{Refire, TableWeapon, Weapon, WeaponFlag, WeaponSlot};
