//! A Tiled map, as XML or JSON.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| noisebox_fuzz::levels::import(text));
