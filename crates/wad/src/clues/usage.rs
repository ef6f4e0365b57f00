//! The distinct numbers and names that a map uses.

use std::collections::BTreeSet;

use noisebox_map::{ExtraValue, Line, LineFlag, ThingFlag, ThingKind};

use crate::binary::FLAG_BITS;
use crate::draft::Draft;
use crate::udmf;

/// The textures of about this many sides, evenly spread, stand for those of a large map.
const SAMPLED_SIDES: usize = 1000;
const HEXENS_LAST_SPECIAL: i32 = 140;

#[derive(Default)]
pub(crate) struct Usage {
    pub things: BTreeSet<i32>,
    /// Doom-style types only.
    pub lines: BTreeSet<i32>,
    pub sectors: BTreeSet<i32>,
    /// Flats and wall textures, in upper case.
    pub textures: BTreeSet<String>,
    /// Strife's, whose tag gives its direction and strength.
    pub has_current: bool,
    pub has_friend: bool,
    pub has_mbf21_flag: bool,
    pub has_zdoom_special: bool,
    pub namespace: String,
}

impl Usage {
    pub fn of(Draft { map, lines, sides }: &Draft) -> Self {
        let mut usage = Self { namespace: udmf::namespace(map), ..Self::default() };
        for thing in &map.things {
            if let ThingKind::Number(number) = thing.kind {
                usage.things.insert(number);
            }
            usage.has_friend |= thing.flags.contains(ThingFlag::Ally);
        }
        // An editor that sets bit 2048 has filled the bits above it with rubbish.
        let is_careless = |line: &Line| matches!(line.extra.get(FLAG_BITS), Some(ExtraValue::Int(bits)) if bits & 0x800 != 0);
        for line in lines.iter().map(|each| &each.line) {
            match line.activation {
                None => drop(usage.lines.insert(line.special)),
                Some(_) => usage.has_zdoom_special |= line.special > HEXENS_LAST_SPECIAL,
            }
            usage.has_mbf21_flag |=
                !line.flags.is_disjoint(LineFlag::BlockPlayers | LineFlag::BlockLandMonsters)
                    && !is_careless(line);
        }
        let mut names = BTreeSet::new();
        for sector in &map.sectors {
            usage.sectors.insert(sector.special);
            usage.has_current |= sector.special == 18 && (100..180).contains(&sector.tag);
            names.extend([&sector.floor_flat, &sector.ceiling_flat]);
        }
        for side in sides.iter().step_by(sides.len() / SAMPLED_SIDES + 1).map(|each| &each.side) {
            names.extend([&side.upper, &side.middle, &side.lower]);
        }
        usage.textures = names.into_iter().map(|name| name.to_ascii_uppercase()).collect();
        usage
    }
}
