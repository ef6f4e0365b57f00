//! What a map holds that is not simulated, by what it is.

use std::collections::BTreeSet;

use noisebox_map::{Line, LineId, Map, SectorId, ThingId, ThingKind};

use crate::{GameInfo, Rules};

/// Why a part of a map does nothing here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Omission {
    /// The game has no such line type, so it does nothing there either.
    NotInGame,
    Script,
    Polyobject,
    Floor3d,
    Slope,
    /// Sound passes a linked one, but nothing else does.
    Portal,
    /// A thing that the game lacks. DECORATE or ZScript may define it.
    UnknownThing,
    Other,
}

impl Omission {
    /// A few words, to mark it on the map.
    pub fn label(self) -> &'static str {
        [
            "not in this game",
            "ACS script",
            "polyobject",
            "3D floor",
            "slope",
            "portal",
            "unknown thing",
            "special",
        ][self as usize]
    }

    pub(crate) fn describe(self, rules: &Rules) -> String {
        match self {
            Self::NotInGame => format!("does nothing in {}", rules.label),
            Self::Portal => "portal, simulated only for sound".into(),
            Self::Other => "not simulated".into(),
            _ => format!("{}, not simulated", self.label()),
        }
    }
}

impl Rules {
    /// `None` for a line that has no special, or one that is simulated.
    pub fn omission(&self, line: &Line) -> Option<Omission> {
        if line.special == 0 || self.special(line).is_some() {
            return None;
        }
        Some(match (line.activation.is_some(), line.special) {
            (true, _) if !self.reads_hexen_specials() => Omission::NotInGame,
            (true, 80..=85 | 226) => Omission::Script,
            (true, 1..=8 | 59 | 86..=93 | 283) => Omission::Polyobject,
            (true, 160) => Omission::Floor3d,
            (true, 118 | 181) => Omission::Slope,
            (true, 57 | 107 | 156 | 301) => Omission::Portal,
            (true, _) => Omission::Other,
            // ZDoom adds types of its own to Doom's, and Strife's table is not complete here.
            (false, 281 | 300..=306) if self.zdoom_specials => Omission::Floor3d,
            (false, 340..=347) if self.zdoom_specials => Omission::Slope,
            (false, _) if self.zdoom_specials => Omission::Other,
            (false, ..=235) if self.redefines_doom_line_types => Omission::Other,
            (false, _) => Omission::NotInGame,
        })
    }
}

/// The parts of a map that would do more in its game than they do here.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Omissions {
    pub lines: Vec<(LineId, Omission)>,
    /// Those that hold a 3D floor.
    pub sectors: Vec<(SectorId, Omission)>,
    pub things: Vec<(ThingId, Omission)>,
}

pub fn omissions(map: &Map, info: &GameInfo) -> Omissions {
    let (rules, mut found) = (&info.rules, Omissions::default());
    let lines = map.line_ids().filter_map(|line| Some((line, rules.omission(&map[line])?)));
    found.lines.extend(lines.filter(|line| line.1 != Omission::NotInGame));
    let floors = found.lines.iter().filter(|line| line.1 == Omission::Floor3d).map(|line| &map[line.0]);
    let tags: BTreeSet<_> =
        floors.map(|line| if line.activation.is_some() { line.args[0] } else { line.tag }).collect();
    let sectors =
        map.sector_ids().filter(|&sector| map[sector].tags().any(|tag| tag != 0 && tags.contains(&tag)));
    found.sectors.extend(sectors.map(|sector| (sector, Omission::Floor3d)));
    for id in map.thing_ids().filter(|_| rules.reads_hexen_specials()) {
        let (thing, kind) = (&map[id], info.kind(&map[id].kind));
        let omission = match thing.kind {
            _ if kind.is_some_and(|kind| kind.name.starts_with("polyobject")) => Omission::Polyobject,
            ThingKind::Number(9300..=9303) => Omission::Polyobject,
            ThingKind::Number(1500 | 1501 | 1504 | 1505 | 9500..=9503 | 9510 | 9511) => Omission::Slope,
            // Sounds, music, sky boxes, lights and an editor's camera.
            ThingKind::Number(1400..=1411 | 9077..=9083 | 9800..=9899 | 14_001..=14_165 | 32_000) => continue,
            _ => match thing.extra.number("special") as i32 {
                80..=85 | 226 => Omission::Script,
                0 if kind.is_some() => continue,
                0 => Omission::UnknownThing,
                _ => Omission::Other,
            },
        };
        found.things.push((id, omission));
    }
    found
}
