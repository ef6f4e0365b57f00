//! The play simulation beyond its recordings: each behaviour on a tiny map, and real maps at large.

mod carriers;
mod dsda_doom;
mod hearing;
mod lines;
mod other_games;
mod patching;
mod robustness;
mod scene;
mod thinkers;
mod zdoom;
