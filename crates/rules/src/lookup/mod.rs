//! Looking things up in one game's tables.

mod kinds;
mod lines;
mod rule_sets;
mod sectors;
mod weapons;
