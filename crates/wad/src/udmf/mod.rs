//! UDMF, the text format, and the keys that stand for each flag.

mod range;
mod read;
pub(crate) mod syntax;
pub(crate) mod write;

use noisebox_map::{ExtraValue, LineFlag, Map, ThingFlag};
pub(crate) use read::read;

use crate::Game;
use crate::map_lumps::Format;

pub(crate) const NAMESPACE: &str = "namespace";
/// A vertex has no `extra`, so its other fields go to the map's, as `vertex.7.zfloor`.
pub(crate) const VERTEX_PREFIX: &str = "vertex.";
/// Skills that the model folds into a neighbour. One that differs from it stays in `extra`.
const TWIN_SKILLS: [(&str, ThingFlag); 2] = [("skill1", ThingFlag::NotEasy), ("skill5", ThingFlag::NotHard)];

/// A UDMF map's namespace in lower case; empty for other maps.
pub(crate) fn namespace(map: &Map) -> String {
    match map.extra.get(NAMESPACE) {
        Some(ExtraValue::Text(name)) => name.to_ascii_lowercase(),
        _ => String::new(),
    }
}

/// A namespace as one game reads it.
#[derive(Clone, Copy)]
pub(crate) struct Keys {
    hexen_specials: bool,
    game: Game,
}

impl Keys {
    pub fn new(namespace: &str, game: Game) -> Self {
        Self { hexen_specials: Format::Udmf.has_hexen_specials(namespace), game }
    }

    pub fn line_flag(flag: LineFlag) -> Option<&'static str> {
        Some(match flag {
            LineFlag::Impassable => "blocking",
            LineFlag::BlockMonsters => "blockmonsters",
            LineFlag::BlockSound => "blocksound",
            LineFlag::UpperUnpegged => "dontpegtop",
            LineFlag::LowerUnpegged => "dontpegbottom",
            LineFlag::Secret => "secret",
            LineFlag::NeverOnAutomap => "dontdraw",
            LineFlag::AlwaysOnAutomap => "mapped",
            LineFlag::PassUse => "passuse",
            LineFlag::Repeatable => "repeatspecial",
            LineFlag::Railing => "jumpover",
            LineFlag::BlockFloaters => "blockfloaters",
            LineFlag::BlockLandMonsters => "blocklandmonsters",
            LineFlag::BlockPlayers => "blockplayers",
            LineFlag::BlockEverything => "blockeverything",
            LineFlag::BlockProjectiles => "blockprojectiles",
            LineFlag::BlockHitscan => "blockhitscan",
            LineFlag::BlockUse => "blockuse",
            LineFlag::BlockSight => "blocksight",
            LineFlag::PlayerCross => "playercross",
            LineFlag::PlayerUse => "playeruse",
            LineFlag::MonsterCross => "monstercross",
            LineFlag::Impact => "impact",
            LineFlag::PlayerPush => "playerpush",
            LineFlag::ProjectileCross => "missilecross",
            LineFlag::PlayerUseBack => "playeruseback",
            LineFlag::MonsterUse => "monsteruse",
            LineFlag::MonsterPush => "monsterpush",
            LineFlag::AnyCross => "anycross",
            LineFlag::MonsterActivate => "monsteractivate",
            LineFlag::FirstSideOnly => "firstsideonly",
            _ => return None,
        })
    }

    /// The key, and the value at which a thing has the flag.
    pub fn thing_flag(self, flag: ThingFlag) -> Option<(&'static str, bool)> {
        Some(match (flag, self.game) {
            (ThingFlag::Ambush, _) => ("ambush", true),
            (ThingFlag::NotEasy, _) => ("skill2", false),
            (ThingFlag::NotMedium, _) => ("skill3", false),
            (ThingFlag::NotHard, _) => ("skill4", false),
            (ThingFlag::NotSingle, _) => ("single", false),
            (ThingFlag::NotCoop, _) => ("coop", false),
            (ThingFlag::NotDeathmatch, _) => ("dm", false),
            (ThingFlag::NotFighter, Game::Hexen) => ("class1", false),
            (ThingFlag::NotCleric, Game::Hexen) => ("class2", false),
            (ThingFlag::NotMage, Game::Hexen) => ("class3", false),
            (ThingFlag::Dormant, _) => ("dormant", true),
            (ThingFlag::StandsStill, _) => ("standing", true),
            (ThingFlag::Ally, Game::Strife) => ("strifeally", true),
            (ThingFlag::Ally, _) => ("friend", true),
            _ => return None,
        })
    }
}

const ARGS: [&str; 5] = ["arg0", "arg1", "arg2", "arg3", "arg4"];
