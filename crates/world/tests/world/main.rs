//! Whole scenarios running: the lessons, saved files, limits, seeking and recording.

mod lessons;
mod limits;
mod recording;
mod replaying;
mod runners;
mod saved;
mod support;

#[expect(dead_code, reason = "only its maps are needed here")]
#[path = "../../../runner/tests/runner/scene.rs"]
mod scene;
