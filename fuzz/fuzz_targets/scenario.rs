//! A scenario's JSON.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use noisebox_world::Scenario;

fuzz_target!(|text: &str| {
    if let Ok(scenario) = Scenario::read(text) {
        noisebox_fuzz::play(scenario, 45);
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    noisebox_fuzz::json::mutate_in_place(data, size, max_size, seed)
});
