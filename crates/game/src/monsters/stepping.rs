//! A monster's step (`P_Move`), and what MBF minds around it.

use noisebox_engine::context::TicContext;
use noisebox_engine::data::Friction;
use noisebox_engine::physics::friction::footing;
use noisebox_engine::physics::lines::{Bump, monster_use_lines};
use noisebox_engine::physics::movement::{MoveKind, try_move};
use noisebox_engine::state::RandomCaller;
use noisebox_engine::volume;
use noisebox_events::{Limit, SoundSource};
use noisebox_map::{Fixed, Point, SectorId, ThingId};
use noisebox_rules::{ActorFlag, GameOption, MoverKind, Plane, TypeNumber};
use noisebox_scenario::limits;

use crate::targets::{distance_to, is_friend, target_of};

const STEPS_PER_SOUND: u8 = 6;
/// A dog jumps down after a master who is this near.
const JUMP_RANGE: Fixed = Fixed::units(144);
/// The line types that make MBF take a tagged sector for a lift.
const LIFT_TYPES: [u8; 34] = [
    10, 14, 15, 20, 21, 22, 47, 53, 62, 66, 67, 68, 87, 88, 95, 120, 121, 122, 123, 143, 144, 148, 149, 162,
    163, 181, 182, 211, 227, 228, 231, 232, 235, 236,
];

/// A step of this many whole units, along a heading in eighths of a turn.
pub fn stride(heading: u8, speed: i32) -> Point {
    const EAST_SHARES: [i32; 8] = [65_536, 47_000, 0, -47_000, -65_536, -47_000, 0, 47_000];
    Point::from(
        [heading, heading + 6]
            .map(|heading| Fixed(EAST_SHARES[usize::from(heading % 8)].wrapping_mul(speed))),
    )
}

pub fn is_lift(ctx: &TicContext, sector: SectorId) -> bool {
    let (map, mover) = (&ctx.data.map, ctx.state.sectors[sector.index()].mover(Plane::Floor));
    let tag = map[sector].tag;
    let works_it = |&(line, _): &(_, _)| {
        let line: &noisebox_map::Line = &map[line];
        line.tag == tag && u8::try_from(line.special).is_ok_and(|special| LIFT_TYPES.contains(&special))
    };
    let is_live = |entry: &&(_, _)| works_it(entry) && !ctx.state.lines.is_used_up(ctx.data.line(entry.0));
    mover.is_some_and(|index| ctx.state.movers[index].motion.mover == MoverKind::Lift)
        || tag != 0 && ctx.work.scan(&ctx.data.specials).iter().any(|entry| is_live(&entry))
}

/// Whether a ceiling over the thing is coming down; `None` if none is moving.
pub fn ceiling_threat(ctx: &TicContext, thing: ThingId) -> Option<bool> {
    let sectors =
        ctx.state.things[thing].contacts.iter().map(|contact| &ctx.state.sectors[contact.sector.index()]);
    let movers =
        sectors.filter_map(|sector| sector.mover(Plane::Ceiling)).map(|index| &ctx.state.movers[index]);
    movers
        .filter(|mover| mover.motion.mover == MoverKind::Ceiling && !mover.is_stopped)
        .map(|mover| !mover.rising)
        .max()
}

/// `P_SmartMove`. A monster that may not walk succeeds without moving, so that it still fires at the usual rate.
pub fn step(ctx: &mut TicContext, thing: ThingId) -> bool {
    if !ctx.data.settings.chase {
        return ctx.state.things[thing].ai.move_dir.is_some();
    }
    if !ctx.rules.is_mbf() {
        return walk(ctx, thing, MoveKind::Step);
    }
    let (rules, map, quarry) = (ctx.rules, &ctx.data.map, target_of(ctx, thing));
    let sector = ctx.state.things[thing].sector;
    let shares_a_lift = !rules.has(GameOption::CompStayLift)
        && quarry.is_some_and(|quarry| quarry.is_alive && map[quarry.body.sector].tag == map[sector].tag)
        && is_lift(ctx, sector);
    let minds_ceilings = rules.has(GameOption::AvoidHazards) && ceiling_threat(ctx, thing).is_none();
    let number = ctx.type_of(thing).type_number;
    let jumps = (number == Some(TypeNumber::DOG) || number == ctx.data.info.helper && is_friend(ctx, thing))
        && rules.has(GameOption::DogJumping)
        && quarry.is_some_and(|quarry| {
            quarry.is(ActorFlag::Ally) == is_friend(ctx, thing)
                && distance_to(ctx, thing, quarry.body) < JUMP_RANGE
        })
        && ctx.state.random.roll(RandomCaller::DogJump) < 235;
    if !walk(ctx, thing, if jumps { MoveKind::Jump } else { MoveKind::Step }) {
        return false;
    }
    let has_left_lift = shares_a_lift
        && ctx.state.random.roll(RandomCaller::StayOnLift) < 230
        && !is_lift(ctx, ctx.state.things[thing].sector);
    let threat = ceiling_threat(ctx, thing).filter(|_| minds_ceilings);
    if has_left_lift
        || threat.is_some_and(|sinks| sinks || ctx.state.random.roll(RandomCaller::AvoidCrusher) < 200)
    {
        ctx.state.things[thing].ai.move_dir = None;
    }
    true
}

fn walk(ctx: &mut TicContext, thing: ThingId, kind: MoveKind) -> bool {
    let actor = &ctx.state.things[thing];
    let (from, mut speed) = (actor.at, ctx.data.table_speed(&ctx.data.info[actor.kind]));
    let Some(heading) = actor.ai.move_dir else { return false };
    let friction =
        if ctx.rules.has(GameOption::MonsterFriction) { footing(ctx, thing) } else { Friction::NORMAL };
    if !friction.is_normal() && !friction.is_ice() {
        let slowed = (2048 - (2048 - friction.thrust) / 2).wrapping_mul(speed) / 2048;
        speed = if slowed == 0 { 1 } else { slowed };
    }
    let by = stride(heading, speed);
    if !try_move(ctx, thing, from + by, kind) {
        return get_past(ctx, thing);
    }
    let actor = &mut ctx.state.things[thing];
    if friction.is_ice() {
        actor.at = from;
        actor.momentum += by.times(Fixed(8 * friction.thrust));
    }
    actor.flags -= ActorFlag::InFloat;
    if !actor.is(ActorFlag::Floats) {
        actor.z = if ctx.state.check.fell_down && ctx.rules.is_mbf() { actor.z } else { actor.floor };
        actor.ai.steps_since_sound = (actor.ai.steps_since_sound + 1) % STEPS_PER_SOUND;
        if actor.ai.steps_since_sound == 0 {
            sound_step(ctx, thing);
        }
    }
    true
}

fn sound_step(ctx: &mut TicContext, thing: ThingId) {
    if ctx.state.step_sounds == limits::MAX_STEP_SOUNDS {
        return ctx.report_limit(Limit::StepSounds);
    }
    ctx.state.step_sounds += 1;
    ctx.start_sound(thing, SoundSource::Monster, volume::MONSTER_STEP, ctx.state.things[thing].woke);
}

/// After a failed step, a floater changes height, and anything uses the lines that it touched. Returns whether
/// that counts as its step.
fn get_past(ctx: &mut TicContext, thing: ThingId) -> bool {
    let (actor, check) = (&mut ctx.state.things[thing], &ctx.state.check);
    if actor.is(ActorFlag::Floats) && check.has_headroom {
        actor.z += if actor.z < check.floor { ctx.rules.float_speed } else { -ctx.rules.float_speed };
        actor.flags |= ActorFlag::InFloat;
        return true;
    }
    let bump = monster_use_lines(ctx, thing);
    if bump != Bump::NoLine {
        ctx.state.things[thing].ai.move_dir = None;
    }
    match bump {
        Bump::NoLine | Bump::Refused => false,
        _ if ctx.rules.has(GameOption::CompDoorStuck) => true,
        _ if !ctx.rules.is_mbf() => ctx.state.random.roll(RandomCaller::Walk) & 3 != 0,
        _ => (ctx.state.random.roll(RandomCaller::BlockedByDoor) < 230) == (bump == Bump::AcceptedByBlocker),
    }
}
