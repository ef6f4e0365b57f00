//! Guards the runner as the world uses it: on small maps, under a pilot or live controls.

mod controls;
mod figures;
mod pilot;
mod random_play;
mod refusals;
mod scene;
mod terrain;
