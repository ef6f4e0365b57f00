//! The settings of a grid.

use crate::Level;

/// How sound behaves. Start from `Settings::default()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// What every part of a sound loses each step; above 0. Default: 1.
    pub loss: Level,
    /// Whether walls reflect. Default: they do.
    pub echo: bool,
    /// Whether a diagonal step loses more, by its length, so that a sound reaches about as far in every direction.
    /// It takes one step all the same. Default: no, and a sound reaches a square.
    pub round: bool,
    /// Whether to keep the loudest level so far in each square. Default: no.
    pub coverage: bool,
    /// The most sounds that can be live at once. Default: 65,536.
    pub max_sounds: u32,
    /// The most squares that live sounds may hold or remember together, which bounds time and memory. Beyond
    /// it the largest are cut short. Default: 64 million.
    pub max_squares: u32,
    /// Of those, the most that may be front squares and echoes, which cost most. Default: no limit of its own.
    pub max_parts: u32,
    /// The most squares of terrain that live sounds may be spread over, in blocks of 16 by 16. Default: no limit of
    /// its own.
    pub max_area: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            loss: Level::new(1),
            echo: true,
            round: false,
            coverage: false,
            max_sounds: 1 << 16,
            max_squares: 64_000_000,
            max_parts: u32::MAX,
            max_area: u32::MAX,
        }
    }
}
