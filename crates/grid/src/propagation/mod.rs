//! The inner loops of a step, and the storage that is laid out for them.

pub mod bit_front;
mod echo;
mod front;
pub mod parts;
pub mod sheet;
pub mod step;
pub mod sums;
mod survey;
mod sweep;
