//! The sound grid on maps of lines and sectors.

mod geometry;
mod listeners;
mod openings;
mod real_maps;
mod rig;
mod settings;
mod views;
