//! The grid's text notation, alone and as a map.
#![no_main]

use noisebox_world::{RuleSet, Scenario};

libfuzzer_sys::fuzz_target!(|text: &str| {
    noisebox_grid::text::frames(text).into_iter().flatten().take(4).for_each(drop);
    if let Ok((map, grid)) = noisebox_acoustics::from_text(text) {
        let mut scenario = Scenario::new(map, RuleSet::default());
        scenario.grid = grid;
        noisebox_fuzz::play(scenario, 8);
    }
});
