//! Scenarios of Doom-engine hearing, triggers and carriers, grid sound and footsteps, run deterministically.

pub mod acoustics;

pub mod event;

pub mod play;

pub mod rules;

pub mod runner;

pub mod scenario;
