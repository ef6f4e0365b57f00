//! Which bit means what in each game's binary maps.

use noisebox_map::{Activation, EnumSet, Line, LineFlag, ThingFlag};

use crate::Game;
use crate::map_lumps::Format;

pub(crate) const TWO_SIDED: u16 = 4;
pub(crate) const ACTIVATION_SHIFT: u32 = 10;
pub(crate) const ACTIVATION_MASK: u16 = 7 << ACTIVATION_SHIFT;
/// The activation kinds, by number. ZDoom's two are one of Hexen's with a flag.
pub(crate) const ACTIVATIONS: [(Activation, Option<LineFlag>); 8] = [
    (Activation::PlayerCross, None),
    (Activation::Use, None),
    (Activation::MonsterCross, None),
    (Activation::Impact, None),
    (Activation::Push, None),
    (Activation::ProjectileCross, None),
    (Activation::Use, Some(LineFlag::PassUse)),
    (Activation::Impact, Some(LineFlag::ProjectileCross)),
];

/// The kind that holds the most of a line's activations in Hexen's format, and the flags that it stands for.
pub(crate) fn activation_kind(line: &Line) -> Option<(u16, EnumSet<LineFlag>)> {
    let has = line.activations() | line.flags & LineFlag::PassUse;
    let kinds = (0..8).zip(ACTIVATIONS).map(|(kind, (first, second))| {
        (kind, first.flag().into_iter().chain(second).collect::<EnumSet<_>>())
    });
    kinds.filter(|(_, flags)| flags.is_subset(has)).rev().max_by_key(|(_, flags)| flags.len())
}

/// The flags that a thing has when its bit is clear.
fn inverted(format: Format) -> EnumSet<ThingFlag> {
    use ThingFlag::*;
    let skills = NotEasy | NotMedium | NotHard;
    match format {
        Format::Doom => skills,
        _ => skills | NotSingle | NotCoop | NotDeathmatch | NotFighter | NotCleric | NotMage,
    }
}

/// A binary format as one game reads it.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub format: Format,
    pub game: Game,
}

impl Dialect {
    pub fn new(format: Format, game: Game) -> Self {
        // ZDoom reads Doom's format as Boom does.
        Self { format, game: if game == Game::Zdoom { Game::Boom } else { game } }
    }

    pub fn line_bit(self, flag: LineFlag) -> Option<u16> {
        let doom_format = |game| self.format == Format::Doom && self.game == game;
        match flag {
            LineFlag::Impassable => Some(1),
            LineFlag::BlockMonsters => Some(2),
            LineFlag::UpperUnpegged => Some(8),
            LineFlag::LowerUnpegged => Some(0x10),
            LineFlag::Secret => Some(0x20),
            LineFlag::BlockSound => Some(0x40),
            LineFlag::NeverOnAutomap => Some(0x80),
            LineFlag::AlwaysOnAutomap => Some(0x100),
            LineFlag::Repeatable if self.format == Format::Hexen => Some(0x200),
            LineFlag::MonsterActivate if self.format == Format::Hexen => Some(0x2000),
            LineFlag::BlockPlayers if self.format == Format::Hexen => Some(0x4000),
            LineFlag::BlockEverything if self.format == Format::Hexen => Some(0x8000),
            LineFlag::PassUse if doom_format(Game::Boom) => Some(0x200),
            LineFlag::BlockLandMonsters if doom_format(Game::Boom) => Some(0x1000),
            LineFlag::BlockPlayers if doom_format(Game::Boom) => Some(0x2000),
            LineFlag::Railing if doom_format(Game::Strife) => Some(0x200),
            LineFlag::BlockFloaters if doom_format(Game::Strife) => Some(0x400),
            _ => None,
        }
    }

    pub fn thing_bit(self, flag: ThingFlag) -> Option<u16> {
        use ThingFlag::*;
        match (flag, self.format, self.game) {
            (NotEasy, ..) => Some(1),
            (NotMedium, ..) => Some(2),
            (NotHard, ..) => Some(4),
            (StandsStill, Format::Doom, Game::Strife) => Some(8),
            (Ambush, Format::Doom, Game::Strife) => Some(0x20),
            (Ally, Format::Doom, Game::Strife) => Some(0x40),
            (Ambush, ..) => Some(8),
            (NotSingle, Format::Doom, _) => Some(0x10),
            (NotDeathmatch, Format::Doom, Game::Boom) => Some(0x20),
            (NotCoop, Format::Doom, Game::Boom) => Some(0x40),
            (Ally, Format::Doom, Game::Boom) => Some(0x80),
            (Dormant, Format::Hexen, _) => Some(0x10),
            (NotFighter, Format::Hexen, Game::Hexen) => Some(0x20),
            (NotCleric, Format::Hexen, Game::Hexen) => Some(0x40),
            (NotMage, Format::Hexen, Game::Hexen) => Some(0x80),
            (NotSingle, Format::Hexen, _) => Some(0x100),
            (NotCoop, Format::Hexen, _) => Some(0x200),
            (NotDeathmatch, Format::Hexen, _) => Some(0x400),
            _ => None,
        }
    }

    pub fn thing_bits(self, flags: EnumSet<ThingFlag>) -> u16 {
        let set = (flags ^ inverted(self.format)).iter().filter_map(|flag| self.thing_bit(flag));
        set.fold(0, |bits, bit| bits | bit)
    }

    /// The named flags, and the bits left over.
    pub fn line_flags(self, mut bits: u16) -> (EnumSet<LineFlag>, u16) {
        let mut flags = EnumSet::new();
        for flag in EnumSet::all() {
            if let Some(bit) = self.line_bit(flag).filter(|bit| bits & bit != 0) {
                flags |= flag;
                bits &= !bit;
            }
        }
        (flags, bits)
    }

    /// The named flags, and the bits left over.
    pub fn thing_flags(mut self, mut bits: u16) -> (EnumSet<ThingFlag>, u16) {
        // Some old editors set every unused bit, so MBF ignores the new ones if it finds this one set.
        if self.format == Format::Doom && self.game == Game::Boom && bits & 0x100 != 0 {
            self.game = Game::Doom;
        }
        let mut flags = EnumSet::new();
        for flag in EnumSet::all() {
            let Some(bit) = self.thing_bit(flag) else { continue };
            if (bits & bit != 0) != inverted(self.format).contains(flag) {
                flags |= flag;
            }
            bits &= !bit;
        }
        (flags, bits)
    }
}
