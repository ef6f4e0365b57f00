//! The level that is exported for `noisebox/grid`.
#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};

fuzz_target!(|text: &str| noisebox_fuzz::levels::exported(text));

fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    noisebox_fuzz::json::mutate_in_place(data, size, max_size, seed)
});
