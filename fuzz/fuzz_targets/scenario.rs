//! A scenario's JSON.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use noisebox_world::Scenario;

fuzz_target!(|text: &str| {
    if let Ok(scenario) = Scenario::read(text) {
        noisebox_fuzz::play(scenario, 45);
    }
});

// A quarter of the time it changes bytes, to try the reader itself.
fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    match noisebox_fuzz::json::mutate(&data[..size], seed) {
        Some(json) if !seed.is_multiple_of(4) && json.len() <= max_size => {
            data[..json.len()].copy_from_slice(&json);
            json.len()
        }
        _ => fuzzer_mutate(data, size, max_size),
    }
});
