//! Special lines: who sets them off, what they do, and the events that record it.

mod activation;
mod by_hand;
mod crossing;
mod effects;
mod teleport;
mod triggers;

pub use by_hand::set_off;
pub use crossing::{cross_lines, record_skipped_lines};
pub use effects::{exit_level, run_special};
pub use teleport::teleport_move;
pub use triggers::{Bump, bump_lines, monster_use_lines, shoot_line, use_lines};
