//! The explanations and the map check.

mod check;
mod closets;
mod comparing;
mod crowds;
mod dolls;
mod grid;
mod hearing;
mod joining;
mod real_maps;
mod sealing;
mod targets;
mod why;
mod zdoom;

#[expect(dead_code, reason = "only its maps are needed here")]
#[path = "../../../doom/tests/doom/scene.rs"]
mod scene;
mod summary;
mod support;
