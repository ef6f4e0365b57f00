//! Drawing, editing and undo.

mod building;
mod draw;
mod editing;
mod previewing;
mod random;
mod story;
mod tiles;
mod undoing;
mod wiring;

#[path = "../../../world/tests/world/support.rs"]
mod support;
