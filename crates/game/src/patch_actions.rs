//! The actions that MBF and MBF21 added for patches to give to things.

use enumset::EnumSet;
use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::lines::run_special;
use noisebox_engine::physics::movement::set_position;
use noisebox_engine::physics::noise::noise_alert;
use noisebox_engine::physics::spawn::spawn_type;
use noisebox_engine::state::{RandomCaller, Target};
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::{
    ActorFlag, DOOM_BITS, GameOption, MBF21_BITS, State, StateAction, TypeNumber, flags_of_bits,
};

use crate::blast::explode_around;
use crate::meeting::impact_damage;
use crate::missiles::{adjust, bend, climb, fire_at, speed_of, turn_of};
use crate::monsters::attacks::{sound_shot, strike};
use crate::monsters::chasing::is_in_reach;
use crate::monsters::raising::heal_or_chase;
use crate::shots::{BULLET_RANGE, aim, arc, fire_bullets};
use crate::targets::{
    Quarry, distance_to, enter, face_target, is_friend, motive, owner_of, sees, take_side, target_of,
    tracer_of,
};

/// Returns `None` where an action has nothing to act on.
pub fn run_mbf_action(
    ctx: &mut TicContext,
    thing: ThingId,
    action: StateAction,
    state: &State,
) -> Option<()> {
    let (table, [first, second]) = (&ctx.type_of(thing).table, state.misc);
    let degrees = Angle((((i64::from(first) as u64) << 32) / 360) as u32);
    let actor = &mut ctx.state.things[thing];
    match action {
        StateAction::Die => {
            let health = actor.health;
            ctx.behaviour.damage(ctx, Damage::blameless(thing, health, motive(ctx, thing)));
        }
        StateAction::Stop => actor.stop(),
        StateAction::Detonate => explode_around(ctx, thing, table.damage, table.damage),
        StateAction::Mushroom => mushroom(ctx, thing, state.misc),
        StateAction::Spawn => {
            let (at, z) = (actor.at, actor.z + Fixed::units(second));
            let spawned = spawn_child(ctx, thing, first, at, z)?;
            if ctx.rules.has(GameOption::CompFriendlySpawn) {
                take_side(ctx, spawned, thing);
            }
        }
        StateAction::Turn => actor.angle += degrees,
        StateAction::Face => actor.angle = degrees,
        StateAction::Scratch => {
            let quarry = face_target(ctx, thing)
                .filter(|&quarry| is_in_reach(ctx, thing, quarry, table.melee_range))?;
            strike(ctx, thing, quarry, first);
        }
        StateAction::RandomJump if ctx.state.random.roll(RandomCaller::RandomJump) < second => {
            jump(ctx, thing, first)
        }
        StateAction::LineEffect if !actor.animation.has_spent_line => {
            let is_spent =
                run_special(ctx, thing, (first as i16).into(), (second as i16).into(), motive(ctx, thing));
            ctx.state.things[thing].animation.has_spent_line = is_spent;
        }
        StateAction::BetaSkullAttack => {
            let is_soul = |id| ctx.type_of(id).type_number == Some(TypeNumber::LOST_SOUL);
            target_of(ctx, thing).filter(|quarry| !quarry.thing.is_some_and(is_soul))?;
            let (quarry, amount) =
                (face_target(ctx, thing)?, impact_damage(ctx, thing, RandomCaller::ChargeDamage));
            strike(ctx, thing, quarry, amount);
        }
        _ => {}
    }
    Some(())
}

/// Returns `None` where an action has nothing to act on, or its condition fails.
pub fn run_mbf21_action(
    ctx: &mut TicContext,
    thing: ThingId,
    action: StateAction,
    state: &State,
) -> Option<()> {
    use StateAction::*;
    let [first, second, third] = state.args_or([0; 3]);
    let flags = |doom, mbf21| flags_of_bits(&DOOM_BITS, doom) | flags_of_bits(&MBF21_BITS, mbf21);
    let own_flags = ctx.state.things[thing].flags;
    match action {
        SpawnObject => spawn_object(ctx, thing, state.args_or([0; 8]))?,
        MonsterProjectile => {
            let [_, offsets @ ..] = state.args_or([0; 5]);
            let (kind, quarry) = (TypeNumber::from_patch(first)?, face_target(ctx, thing)?);
            sound_shot(ctx, thing);
            let missile = fire_at(ctx, thing, quarry, kind)?;
            adjust(ctx, missile, thing, offsets);
            ctx.state.things[missile].animation.tracer = ctx.state.things[thing].target;
        }
        MonsterBulletAttack => {
            face_target(ctx, thing)?;
            sound_shot(ctx, thing);
            let slope = aim(ctx, thing, ctx.state.things[thing].angle, BULLET_RANGE, false);
            fire_bullets(ctx, thing, slope, state.args_or([0, 0, 1, 3, 5]), motive(ctx, thing));
        }
        MonsterMeleeAttack => {
            let [base, faces, _, range] = state.args_or([3, 8, 0, 0]);
            let range = if range == 0 { ctx.type_of(thing).table.melee_range } else { Fixed(range) };
            let quarry = face_target(ctx, thing).filter(|&quarry| is_in_reach(ctx, thing, quarry, range))?;
            let amount = ctx.state.random.die(RandomCaller::Mbf21, faces).wrapping_mul(base);
            strike(ctx, thing, quarry, amount);
        }
        RadiusDamage => explode_around(ctx, thing, first, second),
        NoiseAlert => {
            noise_alert(ctx, ctx.state.things[thing].target?, ctx.subject(thing), motive(ctx, thing))
        }
        HealChase => {
            heal_or_chase(ctx, thing, ctx.type_of(thing).radius, ctx.data.info.state_numbered(first)?)
        }
        SeekTracer => seek(ctx, thing, arc(first), arc(second))?,
        FindTracer if ctx.state.things[thing].animation.tracer.is_none() => {
            let [view, cells] = state.args_or([0, 10]);
            ctx.state.things[thing].animation.tracer =
                find_tracer(ctx, thing, view, cells).map(Target::Thing);
        }
        ClearTracer => ctx.state.things[thing].animation.tracer = None,
        JumpIfHealthBelow if ctx.state.things[thing].health < second => jump(ctx, thing, first),
        JumpIfTargetInSight if is_in_view(ctx, thing, target_of(ctx, thing)?, second) => {
            jump(ctx, thing, first)
        }
        JumpIfTracerInSight if is_in_view(ctx, thing, tracer_of(ctx, thing)?, second) => {
            jump(ctx, thing, first)
        }
        JumpIfTargetCloser if distance_to(ctx, thing, target_of(ctx, thing)?.body).0 < second => {
            jump(ctx, thing, first)
        }
        JumpIfTracerCloser if distance_to(ctx, thing, tracer_of(ctx, thing)?.body).0 < second => {
            jump(ctx, thing, first)
        }
        JumpIfFlagsSet if own_flags.is_superset(flags(second, third)) => jump(ctx, thing, first),
        AddFlags => set_flags(ctx, thing, own_flags | flags(first, second)),
        RemoveFlags => set_flags(ctx, thing, own_flags - flags(first, second)),
        _ => {}
    }
    Some(())
}

fn jump(ctx: &mut TicContext, thing: ThingId, state: i32) {
    if let Some(state) = ctx.data.info.state_numbered(state) {
        enter(ctx, thing, state);
    }
}

fn set_flags(ctx: &mut TicContext, thing: ThingId, flags: EnumSet<ActorFlag>) {
    let actor = &mut ctx.state.things[thing];
    let (changed, at) = (std::mem::replace(&mut actor.flags, flags) ^ flags, actor.at);
    if !changed.is_disjoint(ActorFlag::NoBlockmap | ActorFlag::NoSector) {
        set_position(ctx, thing, at);
    }
}

fn spawn_child(ctx: &mut TicContext, parent: ThingId, kind: i32, at: Point, z: Fixed) -> Option<ThingId> {
    let child = spawn_type(ctx, TypeNumber::from_patch(kind)?, at, z)?;
    ctx.state.things[child].spawn_event = motive(ctx, parent);
    Some(child)
}

/// An explosion, and a dome of fireballs that fall back.
fn mushroom(ctx: &mut TicContext, thing: ThingId, [steepness, speed]: [i32; 2]) {
    let or = |value: i32, default: Fixed| if value == 0 { default } else { Fixed(value) };
    let (steepness, speed) = (or(steepness, Fixed::units(4)), or(speed, Fixed::ONE >> 1));
    explode_around(ctx, thing, 128, 128);
    let reach = ctx.type_of(thing).table.damage.clamp(-1, 32_767);
    let offsets = || (-reach..=reach).step_by(8);
    for (x, y) in offsets().flat_map(|x| offsets().map(move |y| (x, y))) {
        let mut aim = Quarry::of(ctx, Target::Thing(thing));
        aim.body.at += Point::units(x, y);
        aim.body.z += Fixed(Point::new(Fixed(x), Fixed(y)).rough_length().0.wrapping_mul(steepness.0));
        let Some(fireball) = fire_at(ctx, thing, aim, TypeNumber::MANCUBUS_FIREBALL) else { return };
        let actor = &mut ctx.state.things[fireball];
        (actor.momentum, actor.momentum_z) = (actor.momentum.times(speed), actor.momentum_z.times(speed));
        actor.flags -= ActorFlag::NoGravity;
    }
}

fn spawn_object(ctx: &mut TicContext, parent: ThingId, arguments: [i32; 8]) -> Option<()> {
    let ([kind, turn, rest @ ..], actor) = (arguments, &ctx.state.things[parent]);
    let ([x, y, z, forward, left, up], angle) = (rest.map(Fixed), actor.angle + turn_of(turn));
    let is_missile = |id| !ctx.type_of(id).flags.is_disjoint(ActorFlag::Missile | ActorFlag::Bounces);
    let aims = match is_missile(parent) {
        true => (actor.target, actor.animation.tracer),
        false => (Some(Target::Thing(parent)), actor.target),
    };
    let child = spawn_child(ctx, parent, kind, actor.at + Point::new(x, y).rotated(angle), actor.z + z)?;
    let actor = &mut ctx.state.things[child];
    (actor.angle, actor.momentum, actor.momentum_z) = (angle, Point::new(forward, left).rotated(angle), up);
    if !ctx.data.info[actor.kind].flags.is_disjoint(ActorFlag::Missile | ActorFlag::Bounces) {
        (actor.target, actor.animation.tracer) = aims;
    }
    Some(())
}

/// Turns a missile toward its tracer: all the way within `threshold`, and otherwise by half, up to `most`.
fn seek(ctx: &mut TicContext, missile: ThingId, threshold: Angle, most: Angle) -> Option<()> {
    let (quarry, actor) = (tracer_of(ctx, missile)?, &mut ctx.state.things[missile]);
    if !quarry.is(ActorFlag::Shootable) {
        actor.animation.tracer = None;
        return None;
    }
    let (gap, z) = (quarry.body.at - actor.at, actor.z);
    let (wanted, apart) = (gap.bearing(), Angle(gap.bearing().0.abs_diff(actor.angle.0)));
    let wraps = apart > Angle::WEST;
    let (is_left, apart) = ((wanted > actor.angle) != wraps, if wraps { Angle(!apart.0) } else { apart });
    let turn = if apart > threshold { Angle(apart.0 >> 1).min(most) } else { apart };
    bend(ctx, missile, if is_left { turn } else { Angle::EAST - turn });
    let rise = quarry.body.z + Fixed(quarry.body.height.0 / 2) - z;
    ctx.state.things[missile].momentum_z = climb(gap, rise, speed_of(ctx, missile));
    Some(())
}

/// Whether a target is in sight, and within a field of view unless that is 0.
fn is_in_view(ctx: &TicContext, thing: ThingId, quarry: Quarry, degrees: i32) -> bool {
    let (actor, half) = (&ctx.state.things[thing], Angle(arc(degrees).0 / 2));
    let from_edge = (quarry.body.at - actor.at).bearing() - (actor.angle - half);
    (arc(degrees) == Angle::EAST || from_edge <= half + half) && sees(ctx, thing, quarry.body)
}

/// The first enemy in view, in the missile's own cell and then in rings around it.
fn find_tracer(ctx: &TicContext, missile: ThingId, view: i32, cells: i32) -> Option<ThingId> {
    let (blockmap, owner) = (ctx.data.blockmap(), owner_of(ctx, missile));
    let ([column, row], [columns, rows]) = (blockmap.cell_of(ctx.state.things[missile].at), blockmap.size());
    let ring = |far: i32| {
        let [west, east] = [column - far, column + far].map(|edge| edge.clamp(0, columns - 1));
        let [south, north] = [row - far, row + far].map(|edge| edge.clamp(0, rows - 1));
        let there = (west..=east).map(move |x| [x, south]).chain((south + 1..=north).map(move |y| [east, y]));
        there
            .chain((west..east).rev().map(move |x| [x, north]))
            .chain((south + 1..north).rev().map(move |y| [west, y]))
    };
    let rings =
        (1..=cells.min(columns.max(rows))).filter(|far| column + far >= 0 && row + far >= 0).flat_map(ring);
    let is_enemy = |other: ThingId| {
        owner.is_none_or(|owner| {
            other != owner
                && (is_friend(ctx, other) != is_friend(ctx, owner) || owner_of(ctx, owner) == Some(other))
        })
    };
    let things =
        [[column, row]].into_iter().chain(rings).flat_map(|cell| ctx.state.things.in_cell(cell, ctx.work));
    let mut candidates = things.filter(|other| other.is(ActorFlag::Shootable)).map(|other| other.id);
    candidates.find(|&other| {
        is_enemy(other) && is_in_view(ctx, missile, Quarry::of(ctx, Target::Thing(other)), view)
    })
}
