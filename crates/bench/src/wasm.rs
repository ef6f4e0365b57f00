//! The benchmarks' wasm bindings.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[wasm_bindgen]
pub fn names() -> Vec<String> {
    crate::BENCHMARKS.iter().map(|benchmark| benchmark.0.to_owned()).collect()
}

/// One benchmark's table.
#[wasm_bindgen]
pub fn run(name: &str) -> Option<String> {
    crate::BENCHMARKS.iter().find(|benchmark| benchmark.0 == name).map(|benchmark| benchmark.1(&now))
}
