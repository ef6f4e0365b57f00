//! Drawing, editing and undo.

mod draw;
mod editing;
mod random;
mod undoing;

#[path = "../../../world/tests/world/support.rs"]
mod support;
