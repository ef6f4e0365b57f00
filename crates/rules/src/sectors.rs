//! The games' sector types.

use noisebox_map::{Angle, Fixed, Point};

/// Boom: the bit of a sector's type without which wind, currents and point sources do nothing.
pub const PUSH_FLAG: i32 = 512;
/// Boom: the bit without which a friction line does nothing.
pub const FRICTION_FLAG: i32 = 256;
pub const SECRET_FLAG: i32 = 128;

/// Whose numbering of sector types applies.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SectorTypes {
    Doom,
    Boom,
    Heretic,
    Hexen,
    Strife,
    Zdoom,
}

/// A floor scroller that UDMF gives a sector without a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SectorScroller {
    /// As a Boom control line's: 32 times the flat's speed.
    pub vector: Point,
    pub moves_flat: bool,
    /// Whether it carries objects, players and monsters.
    pub carries: [bool; 3],
}

/// What a sector's type does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum SectorEffect {
    /// Thrusts the player on its floor each tic. `flat` is how far the flat moves in a tic. Lava also
    /// hurts and blinks.
    Scroll {
        angle: Angle,
        thrust: Fixed,
        flat: Point,
        lava: bool,
    },
    /// Thrusts flagged things that are already moving.
    Wind {
        angle: Angle,
        thrust: Fixed,
    },
    /// Strife: thrusts the player, zombies and practice targets, as the tag says.
    Current {
        angle: Angle,
        thrust: Fixed,
    },
    Ice,
    DoorClosesAfter30Seconds,
    DoorOpensAfter5Minutes,
    Light(LightEffect),
    /// ZDoom: hurts the player on its floor each time that so many tics have passed, or heals with a negative amount.
    Hurts {
        amount: i32,
        period: u32,
    },
    /// Strife's slime in ZDoom: each tic adds to the player's dose, which hurts while it is high.
    Poisons {
        dose: u32,
    },
    /// ZDoom: a light or a sky that changes nothing in play.
    Appearance,
}

/// How a sector's light changes by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightEffect {
    Flicker,
    Strobe { dark_tics: i32, is_in_step: bool },
    Glow,
    Fire,
}
