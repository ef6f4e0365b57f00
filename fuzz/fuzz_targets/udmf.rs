//! A TEXTMAP.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| noisebox_fuzz::open(noisebox_fuzz::udmf_wad(text)));
