//! A level's state after a tic, as one row of the table by which demos are compared with a real engine.

use std::fmt::Write;

use noisebox_engine::state::{Actor, Inventory};
use noisebox_map::ThingId;
use noisebox_rules::StateAction;

use super::Level;

/// Makes the rows of a trace, one for each tic.
#[derive(Default)]
pub struct Tracer {
    /// The things that were in a state that looks, at the last row.
    looking: Vec<ThingId>,
}

/// FNV-1a, over each value's four bytes from the lowest.
fn hash(values: impl Iterator<Item = i32>) -> u32 {
    values
        .flat_map(i32::to_le_bytes)
        .fold(2_166_136_261, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(16_777_619))
}

impl Tracer {
    pub const HEADER: &str =
        "tic,rng,x,y,z,angle,health,things,things_hash,sectors_hash,lights_hash,inventory_hash,woke";

    pub fn row(&mut self, level: &Level) -> String {
        let (state, info) = (&level.state, level.info());
        let things = || state.things.iter().filter(|actor| actor.is_on_tables);
        let of_thing = |actor: &Actor| {
            let (kind, Actor { at, z, momentum, momentum_z, angle, health, animation, .. }) =
                (&info[actor.kind], actor);
            let (kind, state) = (kind.type_number.unwrap_or_default().0 as i32, animation.state.0 as i32);
            [
                kind,
                at.x.0,
                at.y.0,
                z.0,
                momentum.x.0,
                momentum.y.0,
                momentum_z.0,
                angle.0 as i32,
                *health,
                state,
                animation.tics,
            ]
        };
        let sectors = state.heights.iter().zip(state.sound_targets.iter());
        let Inventory { health, armour, armour_class, ammo, weapons, keys, powers, secrets, .. } =
            state.player.inventory;
        let powers = (0..).zip(powers).map(|(bit, tics)| i32::from(tics != 0) << bit).sum();
        let carried = [state.player.hands.ready as i32, weapons.into(), keys.into(), powers, secrets as i32];
        let (at, z, angle) =
            level.player().map(|player| (player.at, player.z, player.angle)).unwrap_or_default();
        let mut row = format!(
            "{},{},{},{},{},{},{health},{},{:08x},{:08x},{:08x},{:08x},",
            state.tic,
            state.random.draws,
            at.x.0,
            at.y.0,
            z.0,
            angle.0,
            things().count(),
            hash(things().flat_map(of_thing)),
            hash(sectors.flat_map(|(heights, heard)| [
                heights.floor.0,
                heights.ceiling.0,
                heard.is_some().into()
            ])),
            hash(state.sectors.iter().map(|sector| sector.light)),
            hash([armour, armour_class].into_iter().chain(ammo).chain(carried)),
        );
        let looks = |actor: &&Actor| info[actor.animation.state].action == Some(StateAction::Look);
        let woken = self.looking.iter().filter_map(|&id| state.things.get(id)).filter(|actor| !looks(actor));
        for (index, actor) in woken.enumerate() {
            _ = write!(row, "{}{}", if index == 0 { "" } else { " " }, actor.animation.serial);
        }
        self.looking = things().filter(looks).map(|actor| actor.id).collect();
        row
    }
}
