//! The wasm module that figures load. It only plays.

pub use noisebox_wasm::Simulation;
