//! A zip or a PK3.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| noisebox_fuzz::open(bytes.to_vec()));
