#![doc = include_str!("../README.md")]

mod boxes;
mod input;
mod player;
mod sound;
mod terrain;
mod vec3;
mod weapon;

pub use boxes::{Block, Boxes};
pub use input::{Buttons, Input};
pub use player::{Duck, Outcome, Player, TakeOff, WaterLevel};
pub use sound::{Cause, Family, Foot, HopPair, SILENT_SPEED, Sound, Surface};
pub use terrain::{Plane, Sweep, Terrain};
pub use vec3::Vec3;
pub use weapon::Weapon;
