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
}

/// How a sector's light changes by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightEffect {
    Flicker,
    Strobe { dark_tics: i32, is_in_step: bool },
    Glow,
    Fire,
}
