//! What a sector's type does.

use noisebox_map::{Angle, Fixed, Point, Sector};

use crate::sectors::SectorTypes;
use crate::{FRICTION_FLAG, LightEffect, PUSH_FLAG, Rules, SECRET_FLAG, SectorEffect, SectorScroller};

/// The raw thrust of one unit of Heretic's and Hexen's intensity, and of Strife's strength.
const INTENSITY: i32 = 2048;
const STRENGTH: i32 = 4096;
const INTENSITIES: [i32; 5] = [5, 10, 25, 30, 35];
/// Eighths of a turn, in the order of the types.
const HERETIC_DIRECTIONS: [i32; 4] = [0, 2, 6, 4];
const HEXEN_DIRECTIONS: [i32; 8] = [2, 0, 6, 4, 3, 1, 7, 5];
const COMPASS: [&str; 8] =
    ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

/// ZDoom has Boom's bits this many places higher.
const ZDOOM_SHIFT: u32 = 3;
const ZDOOM_ICE: i32 = 79;

impl Rules {
    /// A sector's type in Boom's numbering, as far as that goes. The rest is in [`Self::sector_effect`].
    pub fn boom_sector_type(&self, special: i32) -> i32 {
        let bits = special >> ZDOOM_SHIFT & !31;
        match special & 255 {
            _ if self.sector_types != SectorTypes::Zdoom => special,
            // Boom's plain types hurt only without its bits, so those that have a bit of their own take it.
            71 => bits | 32,
            69 => bits | 64,
            80 => bits | 96,
            75 => 11,
            ZDOOM_ICE => bits | FRICTION_FLAG,
            doom @ (65..=68 | 72 | 74 | 76..=78 | 81) => bits | (doom - 64),
            _ => bits,
        }
    }

    /// [`PUSH_FLAG`] or another of Boom's bits, as this game numbers it.
    pub fn sector_flag(&self, flag: i32) -> i32 {
        flag << if self.sector_types == SectorTypes::Zdoom { ZDOOM_SHIFT } else { 0 }
    }

    /// Whether a sector's type makes it icy as a friction line would.
    pub fn has_icy_type(&self, sector: &Sector) -> bool {
        self.sector_types == SectorTypes::Zdoom && sector.special & 255 == ZDOOM_ICE
    }

    /// The scroller that a sector has in UDMF's fields.
    pub fn sector_scroller(&self, sector: &Sector) -> Option<SectorScroller> {
        let mode = if self.zdoom_specials { sector.extra.number("scrollfloormode") as i32 } else { 0 };
        let part = |key| Fixed::from_f64(32.0 * sector.extra.number(key)).unwrap_or_default();
        let vector = (mode & 15 != 0).then(|| Point::new(part("xscrollfloor"), part("yscrollfloor")))?;
        let (moves_flat, carries) = (mode & 1 != 0, [2, 4, 8].map(|bit| mode & bit != 0));
        (vector != Point::ZERO).then_some(SectorScroller { vector, moves_flat, carries })
    }

    /// What a sector of this type and tag does; `None` if it is nothing that is simulated.
    pub fn sector_effect(&self, special: i32, tag: i32) -> Option<SectorEffect> {
        use SectorTypes::{Boom, Doom, Heretic, Hexen, Strife, Zdoom};
        let hurts = |amount, period| Some(SectorEffect::Hurts { amount, period });
        let (game, special) = match (self.sector_types, special & 255) {
            (Boom, _) => (Boom, special & 31),
            (Zdoom, 1..=4 | 87 | 197..=200) => return Some(SectorEffect::Appearance),
            (Zdoom, kind @ (40..=51 | 201..=224)) => (Hexen, kind),
            (Zdoom, ZDOOM_ICE) => return Some(SectorEffect::Ice),
            (Zdoom, kind @ 65..=81) => (Doom, kind - 64),
            (Zdoom, 84) => (Heretic, 4),
            (Zdoom, 118) => (Strife, 18),
            (Zdoom, kind @ 225..=244) => (Heretic, kind - 205),
            // The other games' players have no health to lose here.
            (Zdoom, _) if !self.has_state_tables() => return None,
            (Zdoom, 82) => return hurts(5, 16),
            (Zdoom, 83) => return hurts(8, 16),
            (Zdoom, 85) => return hurts(4, 32),
            (Zdoom, 104) => return hurts(5, 32),
            (Zdoom, 115) => return hurts(999, 1),
            (Zdoom, 196) => return hurts(-1, 32),
            (Zdoom, kind @ (105 | 116)) => {
                return Some(SectorEffect::Poisons { dose: if kind == 105 { 2 } else { 4 } });
            }
            (Zdoom, _) => return None,
            (game, _) => (game, special),
        };
        let decode = |first: i32, levels: i32, directions: &[i32]| {
            let (direction, level) =
                (directions[((special - first) / levels) as usize], (special - first) % levels);
            (
                Angle::eighths(direction),
                Fixed(INTENSITIES[level as usize] * INTENSITY),
                Fixed(1 << (15 + level)),
            )
        };
        Some(match (game, special) {
            (Heretic, 4) => {
                let thrust = Fixed(28 * INTENSITY);
                SectorEffect::Scroll { angle: Angle::EAST, thrust, flat: Point::units(4, 0), lava: true }
            }
            (Heretic, 15) => SectorEffect::Ice,
            (Heretic, 20..=39) => {
                let (angle, thrust, flat_speed) = decode(20, 5, &HERETIC_DIRECTIONS);
                let flat =
                    if angle == Angle::EAST { Point::new(flat_speed, Fixed::ZERO) } else { Point::ZERO };
                SectorEffect::Scroll { angle, thrust, flat, lava: false }
            }
            (Heretic | Hexen, 40..=51) => {
                let (angle, thrust, _) = decode(40, 3, &HERETIC_DIRECTIONS);
                SectorEffect::Wind { angle, thrust }
            }
            (Hexen, 201..=224) => {
                let (angle, thrust, flat_speed) = decode(201, 3, &HEXEN_DIRECTIONS);
                let along = |part: Fixed| Fixed((part.0 / 0x8000).signum() * flat_speed.0);
                let flat = Point::new(along(angle.cos()), along(angle.sin()));
                SectorEffect::Scroll { angle, thrust, flat, lava: false }
            }
            (Hexen, _) => return None,
            (Strife, 18) => {
                let digits = tag.wrapping_sub(100);
                SectorEffect::Current {
                    angle: Angle::eighths(digits / 10),
                    thrust: Fixed(digits % 10 * STRENGTH),
                }
            }
            (Doom | Boom, 1) => SectorEffect::Light(LightEffect::Flicker),
            (Doom | Boom, kind @ (2..=4 | 12 | 13)) => {
                let dark_tics = if matches!(kind, 3 | 12) { 35 } else { 15 };
                SectorEffect::Light(LightEffect::Strobe { dark_tics, is_in_step: kind >= 12 })
            }
            (Doom | Boom, 8) => SectorEffect::Light(LightEffect::Glow),
            (Doom | Boom, 17) => SectorEffect::Light(LightEffect::Fire),
            (_, 10) => SectorEffect::DoorClosesAfter30Seconds,
            (_, 14) => SectorEffect::DoorOpensAfter5Minutes,
            _ => return None,
        })
    }

    /// Whether the game has Boom's control lines and [`PUSH_FLAG`].
    pub fn has_control_lines(&self) -> bool {
        matches!(self.sector_types, SectorTypes::Boom | SectorTypes::Zdoom)
    }

    /// The sector types that are simulated, ascending.
    pub fn sector_types(&self) -> Vec<i32> {
        let last = if matches!(self.sector_types, SectorTypes::Doom | SectorTypes::Boom) { 31 } else { 255 };
        let flags = [FRICTION_FLAG, PUSH_FLAG].into_iter().filter(|_| self.has_control_lines());
        let plain = (1..=last).filter(|&special| self.simulates_sector_type(special, 0));
        plain.chain(flags.map(|flag| self.sector_flag(flag))).collect()
    }

    pub fn simulates_sector_type(&self, special: i32, tag: i32) -> bool {
        self.sector_effect(special, tag).is_some() || !self.sector_traits(special).is_empty()
    }

    /// What one of Doom's sector types does to those in it, in words.
    fn sector_traits(&self, special: i32) -> Vec<&'static str> {
        let special = self.boom_sector_type(special);
        let has = |bits: i32| special & bits == bits;
        let kills = self.is_mbf21() && has(4096);
        let harm = match (special, special >> 5 & 3) {
            _ if !self.has_state_tables() => "",
            (11, _) => "hurts by 20, and ends the level",
            (_, 0) if kills => "kills an unprotected player",
            (_, 1) if kills => "kills the player",
            _ if kills => "kills the player, and ends the level",
            (7, _) | (_, 1) => "hurts by 5",
            (5, _) | (_, 2) => "hurts by 10",
            (4 | 16, _) | (_, 3) => "hurts by 20",
            _ => "",
        };
        let traits = [
            (!harm.is_empty(), harm),
            (self.has_state_tables() && (special == 9 || has(SECRET_FLAG)), "secret"),
            (self.has_control_lines() && has(FRICTION_FLAG), "lets friction work"),
            (self.has_control_lines() && has(PUSH_FLAG), "lets wind, currents and point forces work"),
            (self.is_mbf21() && has(8192), "kills monsters on its floor"),
        ];
        traits.into_iter().filter(|entry| entry.0).map(|entry| entry.1).collect()
    }

    /// A sector's type in words, simulated or not; `None` if it has none.
    pub fn describe_sector(&self, sector: &Sector) -> Option<String> {
        let special = sector.special;
        let push = |noun: &str, angle: Angle, scale: &str, size: i32| {
            format!("{noun} {}, {scale} {size}", COMPASS[(angle.0 >> 29) as usize])
        };
        let words: String = match self.sector_effect(special, sector.tag) {
            Some(SectorEffect::Scroll { angle, thrust, lava, .. }) => {
                push(if lava { "Lava flowing" } else { "Scroller" }, angle, "intensity", thrust.0 / INTENSITY)
            }
            Some(SectorEffect::Wind { angle, thrust }) => {
                push("Wind", angle, "intensity", thrust.0 / INTENSITY)
            }
            Some(SectorEffect::Current { angle, thrust }) => {
                push("Current", angle, "strength", thrust.0 / STRENGTH)
            }
            Some(SectorEffect::Ice) => "Ice".into(),
            Some(SectorEffect::DoorClosesAfter30Seconds) => "Door, closes after 30 seconds".into(),
            Some(SectorEffect::DoorOpensAfter5Minutes) => "Door, opens after 5 minutes".into(),
            Some(SectorEffect::Light(_)) => "Changing light".into(),
            Some(SectorEffect::Hurts { amount: ..0, .. }) => "Heals".into(),
            Some(SectorEffect::Hurts { amount, .. }) => format!("Hurts by {amount}"),
            Some(SectorEffect::Poisons { .. }) => "Poisons".into(),
            Some(SectorEffect::Appearance) => "Visual effect".into(),
            None => String::new(),
        };
        let parts = [words.as_str()].into_iter().chain(self.sector_traits(special));
        let mut words = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("; ");
        let Some(first) = words.get_mut(..1) else {
            return (special != 0).then(|| format!("Type {special}: not simulated"));
        };
        first.make_ascii_uppercase();
        Some(format!("{words} (type {special})"))
    }
}
