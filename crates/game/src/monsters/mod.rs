//! What monsters do.

pub mod attacks;
pub mod bosses;
pub mod chasing;
mod heading;
pub mod looking;
pub mod raising;
mod searching;
pub mod souls;
mod stepping;

pub use bosses::find_boss_spots;
pub use looking::send_to_sleep;
pub use raising::resurrect;
