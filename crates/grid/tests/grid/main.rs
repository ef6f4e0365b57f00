//! The grid through its public interface.

mod behaviour;
mod hearing;
mod model;
mod properties;
mod scene;
mod text;
