//! Bindings for playing a scenario. `wasm-player` is this alone, and `wasm-editor` adds to it.

pub mod convert;
mod drawing;
mod simulation;

use wasm_bindgen::prelude::*;

pub use simulation::{SharedSession, Simulation};

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
