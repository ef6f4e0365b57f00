//! Replays every recording under `tests/reference/`, or under `$NOISEBOX_REFERENCE` when that is set.

mod demos;
mod doom;
mod goldsrc;
mod grid;
mod raven_strife;
mod report;
mod stage;
