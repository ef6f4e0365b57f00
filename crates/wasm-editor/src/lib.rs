//! The wasm module that also edits, explains and checks. Its classes share one `Simulation`'s scenario.

mod analysis;
mod editor;

pub use analysis::Analysis;
pub use editor::Editor;
pub use noisebox_wasm::Simulation;
