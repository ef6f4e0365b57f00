//! The four games that have things and textures of their own, and what marks each.

use std::fmt;

use crustywad::Wad;

use crate::Game;
use crate::map_lumps::{Format, is_named};

/// A game, whatever the port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    Doom,
    Heretic,
    Hexen,
    Strife,
}

impl fmt::Display for Base {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, out)
    }
}

impl Base {
    pub const ALL: [Self; 4] = [Self::Doom, Self::Heretic, Self::Hexen, Self::Strife];

    pub fn of_rules(rules: &str) -> Self {
        match Game::of_rules(rules) {
            Some(Game::Heretic) => Self::Heretic,
            Some(Game::Hexen) => Self::Hexen,
            Some(Game::Strife) => Self::Strife,
            _ => Self::Doom,
        }
    }

    /// Other than Doom's, these are the names of UDMF namespaces too.
    pub fn rules(self) -> &'static str {
        ["doom-1.9", "heretic", "hexen", "strife"][self as usize]
    }

    pub fn iwad_name(self, is_episodic: bool) -> &'static str {
        [if is_episodic { "doom.wad" } else { "doom2.wad" }, "heretic.wad", "hexen.wad", "strife1.wad"]
            [self as usize]
    }

    /// By a lower-case path or name, with or without its extension.
    pub fn of_iwad_name(path: &str) -> Option<Self> {
        let name = path.rsplit(['/', '\\']).next()?;
        let starts: [&[&str]; 4] = [
            &["doom", "freedoom", "freedm", "tnt", "plutonia", "hacx", "chex"],
            &["heretic", "blasphem"],
            &["hexen", "hexdd"],
            &["strife", "sve"],
        ];
        Self::ALL.into_iter().find(|&base| starts[base as usize].iter().any(|start| name.starts_with(start)))
    }

    pub fn of_iwad(wad: &Wad) -> Option<Self> {
        let has = |name: &&str| wad.lumps().iter().any(|lump| is_named(lump, name));
        Self::ALL.into_iter().rev().find(|base| base.lumps().iter().any(has))
    }

    /// Hexen has no maps in Doom's format.
    pub fn reads(self, format: Format) -> bool {
        (self, format) != (Self::Hexen, Format::Doom)
    }

    /// Lumps that the game has, or that only its ports read.
    pub(super) fn lumps(self) -> &'static [&'static str] {
        match self {
            Self::Doom => &["COMPLVL", "DEHACKED", "D_RUNNIN", "D_E1M1"],
            Self::Heretic => &["ENDTEXT", "MUS_E1M1", "MUS_TITL"],
            Self::Hexen => &["WINNOWR", "CLUS1MSG"],
            Self::Strife => &["ENDSTRF", "XLATAB", "SCRIPT##"],
        }
    }

    /// Without the starts, teleport destination, map spots and sound sequences that ZDoom gives every game.
    pub(super) fn has_thing(self, n: i32) -> bool {
        match self {
            Self::Doom => {
                matches!(n, 5..=89 | 2001..=2008 | 2010..=2015 | 2018 | 2019 | 2022..=2026 | 2028 | 2035 | 2045..=2049 | 3001..=3006)
            }
            Self::Heretic => {
                matches!(n, 5..=56 | 64..=66 | 68..=70 | 73..=76 | 79..=87 | 90 | 92 | 94..=96 | 1200..=1209 | 2001..=2005 | 2035)
            }
            Self::Hexen => {
                matches!(n, 5..=7 | 9..=34 | 36..=42 | 44..=69 | 71..=74 | 76..=84 | 86..=111 | 113..=124 | 140 | 254 | 3000..=3002 | 8000..=8010 | 8020 | 8030..=8052 | 8060..=8080 | 8100..=8104 | 8200 | 8500..=8509 | 10000..=10003 | 10011 | 10030 | 10040 | 10060 | 10080 | 10090 | 10091 | 10100..=10102 | 10110 | 10120 | 10200 | 10225 | 10500..=10503)
            }
            Self::Strife => {
                matches!(n, 5..=48 | 50..=83 | 85 | 86 | 90..=170 | 172..=236 | 2001..=2007 | 2010..=2012 | 2014 | 2018 | 2019 | 2024..=2028 | 2046..=2048 | 3001..=3006)
            }
        }
    }

    /// Its usual monsters, weapons, ammunition, health and keys. One game's ammunition is another's rare scenery.
    pub(super) fn is_usual_thing(self, n: i32) -> bool {
        match self {
            Self::Doom => {
                matches!(n, 5..=9 | 13 | 16 | 17 | 38..=40 | 58 | 64..=69 | 71 | 82 | 2001..=2008 | 2010..=2015 | 2018 | 2019 | 2035 | 2046..=2049 | 3001..=3006)
            }
            Self::Heretic => {
                matches!(n, 5 | 6 | 9 | 10 | 12 | 13 | 15 | 16 | 18..=23 | 45 | 46 | 53..=55 | 64..=66 | 68..=70 | 73 | 79..=82 | 85 | 90 | 92 | 2001..=2005)
            }
            Self::Hexen => matches!(
                n,
                31 | 34 | 81 | 82 | 107 | 114 | 115 | 120
                    ..=122 | 124 | 8000 | 8004 | 8020 | 8080 | 10030 | 10060
            ),
            Self::Strife => {
                matches!(n, 9 | 16 | 17 | 27 | 93 | 114 | 115 | 138..=140 | 142 | 143 | 146..=148 | 2001..=2007 | 2010..=2012 | 2018 | 2019 | 2046..=2048 | 3001..=3006)
            }
        }
    }

    /// Its flats, and its commoner wall textures.
    pub(super) fn textures(self) -> &'static str {
        match self {
            Self::Doom => {
                "CEIL#_# FLOOR#_# FLAT# FLAT## FLAT#_# CONS1_# CRATOP# DEM1_# FWATER# NUKAGE# RROCK## SLIME## MFLR8_# \
                 SFLR#_# TLITE6_# GATE# GRASS# GRNROCK STARTAN# STARG# STARGR# BROWN# BROWN96 BROWNGRN BIGDOOR# \
                 COMPTALL TEKWALL# SUPPORT# DOORTRAK GSTONE# MARBLE# METAL METAL# STONE STONE# GRAY# SHAWN# BRICK# WOOD#"
            }
            Self::Heretic => {
                "FLOOR## FLAT5## FLTWAWA# FLTLAVA# FLTSLUD# FLTFLWW# FLTTELE# FLATHUH# GRSTNPB GRSTNPB@ CSTLRCK \
                 CSTLMOSS BRWNRCKS LOOSERCK METL# MOSSRCK# SANDSQ# SNDBLCKS SNDCHNKS SNDPLAIN SQPEB# TMBSTON# TRISTON# \
                 CTYST@@# GRNBLOK# GRSKULL# DOORSTON DOORWOOD WOODWL"
            }
            Self::Hexen => "F_### X_### F_SKY FOREST## CASTLE## CAVE## MONK## PRTL## SEWER## SWAMP## TOMB##",
            Self::Strife => "F_@@@@* F_SKY001 BRKGRY## BRKBRN## CONCRT##",
        }
    }
}

/// In a pattern, `#` is a digit, `@` a letter, and a last `*` anything. The name may be in any letter case.
pub(super) fn fits(name: &str, pattern: &str) -> bool {
    let start = pattern.trim_end_matches('*');
    let is_same = |(letter, wanted): (u8, u8)| match wanted {
        b'#' => letter.is_ascii_digit(),
        b'@' => letter.is_ascii_alphabetic(),
        _ => letter.eq_ignore_ascii_case(&wanted),
    };
    (name.len() == start.len() || name.len() > start.len() && start != pattern)
        && name.bytes().zip(start.bytes()).all(is_same)
}
