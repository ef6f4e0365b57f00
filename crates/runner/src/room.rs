//! Keeping a runner's box out of solids that it did not walk into: lifts, doors, and a careless start.

use noisebox_footsteps::{Duck, Player, Sweep, Terrain, Vec3};
use noisebox_map::Heights;

use crate::Collider;

/// How far aside a runner that does not fit is moved at most, in units.
const MAX_NUDGE: u8 = 48;

/// A floor carries whoever stands on it, and picks up whoever it rises past.
pub(crate) fn ride(player: &mut Player, before: Heights, now: Heights) {
    let (feet, floor) = (player.feet(), now.floor.to_f64());
    let standing = player.on_ground && !player.on_ladder;
    if now.floor != before.floor && (standing || feet.z < floor) {
        player.set_feet(Vec3 { z: floor, ..feet });
    }
}

/// Moves a box that is in a solid to the nearest place where it is not, ducking it if need be. Failing
/// that it stays stuck until the floor or the ceiling moves.
pub(crate) fn unstick(player: &mut Player, terrain: &Collider) {
    let is_free =
        |player: &Player| !terrain.sweep(player.origin, player.origin, player.duck.half()).started_inside();
    if is_free(player) {
        return;
    }
    let feet = player.feet();
    let sides = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
    let offsets = (1..=MAX_NUDGE)
        .flat_map(|distance| sides.map(|(x, y)| Vec3::new(x.into(), y.into(), 0.0) * f64::from(distance)));
    for place in [Vec3::ZERO].into_iter().chain(offsets).map(|offset| feet + offset) {
        let room = terrain.room_around(place);
        let floor = room.floor.to_f64();
        if floor > feet.z + Player::STEP_HEIGHT {
            continue;
        }
        for duck in [player.duck, Duck::Ducked] {
            let highest = room.ceiling.to_f64() - 2.0 * (duck.half().z + Sweep::GAP);
            let mut moved = player.clone();
            moved.duck = duck;
            moved.set_feet(Vec3 { z: feet.z.min(highest).max(floor), ..place });
            if is_free(&moved) && terrain.is_same_side_of_walls(feet, place) {
                *player = moved;
                return;
            }
        }
    }
}
