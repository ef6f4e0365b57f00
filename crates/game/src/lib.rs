//! Doom's monsters, weapons and pickups, on its state tables, from Doom 1.2 to MBF21.
//!
//! This crate is a part of `noisebox-world`, which re-exports what is stable. The rest may change in any release.

mod blast;
mod harm;
mod meeting;
mod missiles;
mod monsters;
mod patch_actions;
mod pickups;
mod player;
mod shots;
mod targets;
mod thinking;

pub use harm::{damage, graze, kill_outright, squeeze, thrust};
pub use meeting::meet;
pub use missiles::explode;
pub use monsters::{find_boss_spots, resurrect, send_to_sleep};
pub use player::{arm_player, draw_weapon, drop_weapon, run_player};
pub use targets::wake;
pub use thinking::{enter_state, run_thing};
