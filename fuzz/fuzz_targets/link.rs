//! A share link.
#![no_main]

use noisebox_world::Scenario;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(scenario) = Scenario::read(text) {
        Scenario::read(&scenario.to_link()).expect("a link that was written can be read");
        noisebox_fuzz::play(scenario, 5);
    }
});
