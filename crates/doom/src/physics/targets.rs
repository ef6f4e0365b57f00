//! Where a target is.

use noisebox_map::Fixed;

use crate::context::TicContext;
use crate::sight::SightBody;
use crate::state::{Actor, Target};

/// A noise that no thing made has a stand-in as big as a player, with the noise this far above its feet.
const STAND_IN_RADIUS: Fixed = Fixed::units(16);
const STAND_IN_HEIGHT: Fixed = Fixed::units(56);
const STAND_IN_NOISE_HEIGHT: Fixed = Fixed::units(32);

/// A target's body, unless it is dead or removed.
pub fn target_body(ctx: &TicContext, target: Target) -> Option<SightBody> {
    match target {
        Target::Thing(id) => ctx.state.things.get(id).filter(|actor| actor.is_alive()).map(Actor::sight_body),
        Target::Place { at, z } => Some(SightBody {
            at,
            z: z - STAND_IN_NOISE_HEIGHT,
            radius: STAND_IN_RADIUS,
            height: STAND_IN_HEIGHT,
            sector: ctx.geometry().sector_at(at),
        }),
    }
}
