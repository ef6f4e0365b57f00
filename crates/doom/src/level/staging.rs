//! Setting a level up as the recordings of the real engines were. Only the replays need it.

use enumset::EnumSet;
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, ActorTypeId};

use super::Level;
use crate::simplified::life::{make_corpse, set_type};
use noisebox_engine::context::TicContext;
use noisebox_engine::physics::movement::put_on_floor;
use noisebox_engine::physics::position::check_heights;
use noisebox_engine::physics::spawn::spawn;
use noisebox_engine::state::{Target, ThingCursor};

/// A thing's whole starting state. Placing it runs no collision test.
#[derive(Clone, Debug, Default)]
pub struct Staged {
    pub at: Point,
    /// On the floor if `None`.
    pub z: Option<Fixed>,
    pub angle: Angle,
    pub momentum: Point,
    pub momentum_z: Fixed,
    /// Radius and height, if not its type's.
    pub size: Option<(Fixed, Fixed)>,
    /// Moves the real player, gives it this type, and spawns nothing.
    pub is_player: bool,
    pub fired_by_player: bool,
    pub corpse: bool,
    /// Takes its floor and ceiling from all that lies under its box, not from its centre alone.
    pub straddles: bool,
    pub flags: EnumSet<ActorFlag>,
    /// Tics left in its first frame. Without any its animation is frozen.
    pub timer: Option<u32>,
}

impl Level {
    pub fn stage(&mut self, kind: ActorTypeId, staged: &Staged) -> Option<ThingId> {
        self.run_untracked(|ctx| stage(ctx, kind, staged))
    }

    /// Stops the animation of every thing now in play, and has every refusal recorded.
    pub fn freeze(&mut self) {
        let mut cursor = ThingCursor::default();
        while let Some(thing) = cursor.next(&self.state.things) {
            self.state.things[thing].frozen = true;
        }
        self.state.records_every_refusal = true;
    }
}

fn stage(ctx: &mut TicContext, kind: ActorTypeId, staged: &Staged) -> Option<ThingId> {
    let kind = &ctx.data.info[kind];
    let thing = if staged.is_player { ctx.state.player_thing()?.id } else { spawn(ctx, kind, staged.at)? };
    if kind.type_number.is_none() {
        set_type(ctx, thing, kind);
    }
    put_on_floor(ctx, thing, staged.at);
    if staged.straddles {
        check_heights(ctx, thing, staged.at);
        ctx.state.check.apply_heights(&mut ctx.state.things[thing]);
    }
    if staged.corpse {
        make_corpse(ctx, thing);
    }
    let actor = &mut ctx.state.things[thing];
    (actor.z, actor.angle) = (staged.z.unwrap_or(actor.z), staged.angle);
    (actor.momentum, actor.momentum_z) = (staged.momentum, staged.momentum_z);
    (actor.radius, actor.height) = staged.size.unwrap_or((actor.radius, actor.height));
    actor.flags |= staged.flags;
    actor.target = ctx.state.player.id.filter(|_| staged.fired_by_player).map(Target::Thing);
    (actor.frozen, actor.timer) = (staged.timer.is_none(), staged.timer.unwrap_or(0));
    if let Some(tics) = staged.timer.filter(|_| actor.is_on_tables) {
        (actor.animation.tics, actor.ai.skips_first_sight) = (tics as i32, false);
    }
    Some(thing)
}
