//! Where a target is.

use noisebox_map::Fixed;

use crate::context::TicContext;
use crate::sight::SightBody;
use crate::state::Target;

/// A noise that no thing made has a stand-in as big as a player, with the noise this far above its feet.
const STAND_IN_RADIUS: Fixed = Fixed::units(16);
const STAND_IN_HEIGHT: Fixed = Fixed::units(56);
const STAND_IN_NOISE_HEIGHT: Fixed = Fixed::units(32);

/// A target's body, unless it is dead or removed.
pub fn target_body(ctx: &TicContext, target: Target) -> Option<SightBody> {
    let is_gone =
        target.thing().is_some_and(|id| ctx.state.things.get(id).is_none_or(|actor| !actor.is_alive()));
    (!is_gone).then(|| target_position(ctx, target))
}

/// A target's body, or what it was when it was removed.
#[inline]
pub fn target_position(ctx: &TicContext, target: Target) -> SightBody {
    match target {
        Target::Thing(id) => ctx.state.things[id].sight_body(),
        Target::Place { at, z } => {
            let place = ctx.geometry().locate(at);
            SightBody {
                at,
                z: z - STAND_IN_NOISE_HEIGHT,
                radius: STAND_IN_RADIUS,
                height: STAND_IN_HEIGHT,
                sector: place.sector,
                subsector: place.subsector,
            }
        }
    }
}
