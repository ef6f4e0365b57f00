//! The play simulation beyond its recordings: each behaviour on a tiny map, and real maps at large.

mod carriers;
mod hearing;
mod lines;
mod patching;
mod robustness;
mod scene;
mod thinkers;
