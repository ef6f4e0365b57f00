//! One tic's input.

/// The player's controls in the engines' own units.
#[derive(Clone, Copy, Debug, Default)]
pub struct TicCommand {
    pub forward: i32,
    pub side: i32,
    pub turn: i32,
    pub fire: bool,
    pub using: bool,
    pub jump: bool,
}
