//! Replays every recording under `tests/reference/`, or under `$NOISEBOX_REFERENCE` when that is set.

mod goldsrc;
mod grid;
mod report;
