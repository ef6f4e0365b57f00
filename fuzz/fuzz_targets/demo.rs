//! A demo.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| noisebox_fuzz::patches::demo(bytes));
