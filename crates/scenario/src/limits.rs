//! The limits that a scenario can reach while it runs. Those on its size are constants of its types.

/// The most things that may be alive at once beyond the map's own.
pub const MAX_SPAWNED: usize = 4096;
/// How many times as many a demo may have.
pub const DEMO_ALLOWANCE: usize = 16;
/// The most doors, lifts and floors that may move at once.
pub const MAX_MOVERS: usize = 2048;
/// The most pairs of a control line and a tagged sector that are simulated.
pub const MAX_CARRIERS: usize = 16_384;
/// The most steps of work from the start of one tic to the start of the next.
pub const MAX_WORK: u32 = 50_000_000;
/// The most steps of Doom's monsters that sound on the grid in one tic.
pub const MAX_STEP_SOUNDS: usize = 64;
/// The most sounds that can be live at once.
pub const MAX_SOUNDS: u32 = 16_384;
/// The most squares that live sounds may hold or remember together.
pub const MAX_SQUARES: u32 = 64_000_000;
/// Of those, the most that are front squares and echoes.
pub const MAX_PARTS: u32 = 16_000_000;
/// The most squares of the map that live sounds may be spread over.
pub const MAX_AREA: u32 = 4_000_000;
/// The most squares that bodies fill together.
pub const MAX_BODY_SQUARES: usize = 500_000;
