//! What is released: the command line, the libraries that it is built from, and their shape.

mod answers;
mod beside_dsda_doom;
mod commands;
mod demos;
mod hear;
mod libraries;
mod specials;
mod structure;
mod tiles;
