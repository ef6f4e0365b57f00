//! Guards the lessons: what each caption claims happens, and what it says to try works.

mod carriers;
mod files;
mod footsteps;
mod grid;
mod hearing;
mod lesson;
mod opening;
mod triggers;
mod whole_game;
