//! Guards that no damaged file panics anything, and that whatever is accepted is valid.

use noisebox_wad::{File, Game, export};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::support::{Lumps, rooms};
use crate::{archives, udmf};

fn originals() -> [Vec<u8>; 4] {
    let [doom, hexen] = [Game::Doom, Game::Hexen].map(|game| Lumps::of(&rooms(3), game).wad());
    [archives::zip(&[("a.wad", &doom)]), doom, hexen, udmf::lumps(udmf::TRIANGLE).wad()]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_valid_map(
        damage in prop::collection::vec((any::<Index>(), prop_oneof![any::<u8>(), 0..4_u8, Just(0xff), Just(0x80)]), 1..8),
    ) {
        for mut bytes in originals() {
            for (at, byte) in &damage {
                *at.get_mut(&mut bytes) = *byte;
            }
            let Ok(file) = File::open(bytes) else { continue };
            for summary in file.maps() {
                let Ok(guess) = file.guess(&summary.name) else { continue };
                let mut map = file.map(&summary.name, guess.game).unwrap().map;
                prop_assert_eq!(map.validate(), Ok(()));
                map.things.push(crate::support::thing(1, 8, 8));
                for original in [Some(&file), None] {
                    if let Ok(exported) = export(&map, guess.game, original) {
                        let again = File::open(exported.bytes).unwrap().maps();
                        prop_assert!(again.iter().any(|each| each.things == map.things.len()));
                    }
                }
            }
        }
    }
}
