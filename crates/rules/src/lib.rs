//! Rule sets: every difference between the games, as data.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod actor_types;
mod aim;
mod custom_weapon;
mod differences;
mod game_info;
mod games;
mod landmarks;
mod line_types;
mod lookup;
mod meaning;
mod recipes;
mod refusal;
mod rule_set;
mod rules;
mod sectors;
mod special;
mod table;
mod trigger_choice;
mod weapons;

pub use actor_types::{ActorFlag, ActorType, ActorTypeId, AttackFrames, Category, TELEPORT_DESTINATION};
pub use aim::Aim;
pub use custom_weapon::CustomWeapon;
pub use differences::{Difference, differences};
pub use game_info::GameInfo;
pub use landmarks::{Mover, deep_water_line, deep_water_lines, movers};
pub use meaning::{Notice, without_meaning};
pub use recipes::{CarrierRecipe, CarrierStyle, LineRecipe, Purpose};
pub use refusal::Refusal;
pub use rule_set::RuleSet;
pub use rules::{Ice, MissileImpacts, Morphs, Rules, Sight, StepHeights, Stomping};
pub use sectors::{PUSH_FLAG, SectorEffect};
pub use special::*;
pub use trigger_choice::{SetOff, TriggerAction};
pub use weapons::{Refire, Weapon};
