//! Movement, collision, lines, planes, carriers and the noise alert, for every game and behaviour.
//!
//! These routines call each other in a cycle, as the engines' do: a move crosses a line, which teleports the
//! thing or starts a lift, which checks the positions of things.

pub mod carriers;
pub mod cells;
pub mod friction;
pub mod hitscan;
pub mod lights;
pub mod lines;
pub mod missiles;
pub mod momentum;
pub mod movement;
pub mod noise;
pub mod planes;
pub mod player;
pub mod position;
mod slide;
pub mod spawn;
pub mod targets;
mod torque;
mod traverse;
mod vertical;
