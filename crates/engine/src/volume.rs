//! Volumes on the grid, from 0 to 20. They are noisebox's choice: the games have none.

pub const DOOR: u8 = 8;
pub const LIFT: u8 = 7;
pub const TELEPORT: u8 = 10;
pub const IMPACT: u8 = 9;
pub const MONSTER_STEP: u8 = 4;
pub const MONSTER_SHOT: u8 = 10;
pub const BLAST: u8 = 17;
