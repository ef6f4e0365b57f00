//! What a sector's type does.

use noisebox_map::{Angle, Fixed, Point, Sector};

use crate::sectors::SectorTypes;
use crate::{PUSH_FLAG, Rules, SectorEffect};

/// The raw thrust of one unit of Heretic's and Hexen's intensity, and of Strife's strength.
const INTENSITY: i32 = 2048;
const STRENGTH: i32 = 4096;
const INTENSITIES: [i32; 5] = [5, 10, 25, 30, 35];
/// Eighths of a turn, in the order of the types.
const HERETIC_DIRECTIONS: [i32; 4] = [0, 2, 6, 4];
const HEXEN_DIRECTIONS: [i32; 8] = [2, 0, 6, 4, 3, 1, 7, 5];
const COMPASS: [&str; 8] =
    ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

impl Rules {
    /// What a sector of this type and tag does; `None` if it is nothing that is simulated.
    pub fn sector_effect(&self, special: i32, tag: i32) -> Option<SectorEffect> {
        use SectorTypes::{Boom, Heretic, Hexen, Strife};
        let decode = |first: i32, levels: i32, directions: &[i32]| {
            let (direction, level) =
                (directions[((special - first) / levels) as usize], (special - first) % levels);
            (
                Angle::eighths(direction),
                Fixed(INTENSITIES[level as usize] * INTENSITY),
                Fixed(1 << (15 + level)),
            )
        };
        Some(match (self.sector_types, if self.sector_types == Boom { special & 31 } else { special }) {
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
            (_, 10) => SectorEffect::DoorClosesAfter30Seconds,
            (_, 14) => SectorEffect::DoorOpensAfter5Minutes,
            _ => return None,
        })
    }

    /// Whether the game has Boom's control lines and [`PUSH_FLAG`].
    pub fn has_control_lines(&self) -> bool {
        self.sector_types == SectorTypes::Boom
    }

    /// The sector types that are simulated, ascending.
    pub fn sector_types(&self) -> Vec<i32> {
        let last = if self.has_control_lines() { 31 } else { 255 };
        let flag = self.has_control_lines().then_some(PUSH_FLAG);
        (1..=last).filter(|&special| self.sector_effect(special, 0).is_some()).chain(flag).collect()
    }

    /// A sector's type in words, simulated or not; `None` if it has none.
    pub fn describe_sector(&self, sector: &Sector) -> Option<String> {
        let special = sector.special;
        let push = |noun: &str, angle: Angle, scale: &str, size: i32| {
            format!("{noun} {}, {scale} {size}", COMPASS[(angle.0 >> 29) as usize])
        };
        let words = match self.sector_effect(special, sector.tag) {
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
            None if self.has_control_lines() && special & PUSH_FLAG != 0 => {
                "Lets wind, currents and point forces work".into()
            }
            None => return (special != 0).then(|| format!("Type {special}: not simulated")),
        };
        Some(format!("{words} (type {special})"))
    }
}
