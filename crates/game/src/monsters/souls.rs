//! Lost souls, and the pain elemental that spits them.

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::movement::{MoveKind, try_move};
use noisebox_engine::physics::spawn::{spawn_type, update_side};
use noisebox_engine::state::Activity;
use noisebox_events::What;
use noisebox_map::{Angle, Bounds, Fixed, LineFlag, Point, ThingId};
use noisebox_rules::{ActorFlag, GameOption, TypeNumber};

use crate::harm::{TELEFRAG, damage};
use crate::missiles::climb;
use crate::targets::{face_target, motive, take_side};

const CHARGE_SPEED: Fixed = Fixed::units(20);
/// Doom's pain elementals spit nothing while there are more lost souls than this.
const MAX_SOULS: usize = 20;

/// `A_SkullAttack`.
pub fn charge(ctx: &mut TicContext, soul: ThingId) {
    let Some(quarry) = face_target(ctx, soul) else { return };
    let (actor, body) = (&mut ctx.state.things[soul], quarry.body);
    actor.flags |= ActorFlag::Charging;
    actor.activity = if actor.is_alive() { Activity::Attacking } else { actor.activity };
    actor.momentum = actor.angle.times(CHARGE_SPEED);
    actor.momentum_z = climb(body.at - actor.at, body.z + (body.height >> 1) - actor.z, CHARGE_SPEED);
}

/// `A_PainShootSkull`, at a turn from the way that it faces.
pub fn spit(ctx: &mut TicContext, spitter: ThingId, turn: Angle) {
    let Some(kind) = ctx.data.info.of_type(TypeNumber::LOST_SOUL).filter(|_| ctx.data.settings.attack) else {
        return;
    };
    let (things, checks_room) = (&ctx.state.things, !ctx.rules.has(GameOption::CompSkull));
    let is_crowded = || {
        ctx.work.spend(things.count())
            && things.iter().filter(|actor| actor.kind == kind.id).count() > MAX_SOULS
    };
    let reach = Fixed::units(4) + Fixed((ctx.type_of(spitter).radius + kind.radius).0.wrapping_mul(3) / 2);
    let actor = &things[spitter];
    let (at, z) = (actor.at + (actor.angle + turn).times(reach), actor.z + Fixed::units(8));
    if ctx.rules.has(GameOption::CompPain) && is_crowded() || checks_room && crosses_wall(ctx, actor.at, at) {
        return;
    }
    let Some(soul) = spawn_type(ctx, TypeNumber::LOST_SOUL, at, z) else { return };
    let spawned = Some(ctx.record_event(soul, motive(ctx, spitter), |kind| What::Spawned { kind }));
    let actor = &mut ctx.state.things[soul];
    actor.spawn_event = spawned;
    if !(checks_room && (z > actor.ceiling - actor.height || z < actor.floor)) {
        take_side(ctx, soul, spitter);
        update_side(ctx, soul);
        if try_move(ctx, soul, at, MoveKind::Step) {
            ctx.state.things[soul].target = ctx.state.things[spitter].target;
            return charge(ctx, soul);
        }
    }
    damage(ctx, Damage::by(spitter, soul, TELEFRAG, spawned));
}

/// Boom's `Check_Sides`.
fn crosses_wall(ctx: &TicContext, from: Point, to: Point) -> bool {
    let bounds = Bounds::of([from, to]);
    ctx.data.lines_near(bounds, ctx.work).map(|line| ctx.data.line(line)).any(|line| {
        (line.two_sided_back().is_none()
            || !line.flags.is_disjoint(LineFlag::Impassable | LineFlag::BlockMonsters))
            && line.bounds.overlaps(bounds)
            && line.ray.has_behind(from) != line.ray.has_behind(to)
    })
}
