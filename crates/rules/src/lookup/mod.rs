//! Looking things up in one game's tables.

mod actor_types;
mod lines;
mod rule_sets;
mod sectors;
mod weapons;
