//! UMAPINFO, OPTIONS and the other lumps that change play or name the game.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| noisebox_fuzz::patches::game_lumps(bytes));
