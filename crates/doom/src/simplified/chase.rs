//! How a woken monster moves.

use noisebox_events::SoundSource;
use noisebox_map::{Angle, Fixed, Point, ThingId};
use noisebox_rules::ActorFlag;

use super::attack::try_attack;
use super::look::{go_to_sleep, look, look_for_players};
use noisebox_engine::context::TicContext;
use noisebox_engine::physics::lines::{Bump, monster_use_lines};
use noisebox_engine::physics::movement::{MoveKind, try_move};
use noisebox_engine::physics::targets::target_body;
use noisebox_engine::state::{Obstacle, RandomCaller};
use noisebox_engine::volume;

/// The share of a diagonal step that lies along each axis.
const DIAGONAL: Fixed = Fixed(47000);
const STEPS_PER_SOUND: u8 = 6;

fn step(move_dir: u8, speed: Fixed) -> Point {
    const DIRECTIONS: [(i32, i32); 8] =
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let (x, y) = DIRECTIONS[usize::from(move_dir)];
    Point::units(x, y).times(if move_dir % 2 == 1 { speed.times(DIAGONAL) } else { speed })
}

/// `A_Chase`.
pub fn chase(ctx: &mut TicContext, monster: ThingId) {
    let (chases, attacks) = (ctx.data.settings.chase, ctx.data.settings.attack);
    let actor = &mut ctx.state.things[monster];
    let kind = &ctx.data.info[actor.kind];
    actor.timer = if chases || attacks { kind.chase_period } else { 0 };
    if actor.timer == 0 {
        return;
    }
    actor.ai.reaction_time = (actor.ai.reaction_time - 1).max(0);
    if let Some(move_dir) = actor.ai.move_dir.filter(|_| chases) {
        let facing = Angle(actor.angle.0 & 7 << 29);
        let turn = (Angle::eighths(move_dir.into()) - facing).0 as i32;
        actor.angle = facing + Angle::eighths(turn.signum());
    }
    let Some(target) = actor.target.and_then(|target| target_body(ctx, target)) else {
        return find_new_target(ctx, monster);
    };
    if std::mem::take(&mut ctx.state.things[monster].ai.just_attacked) {
        if !ctx.data.is_nightmare() {
            new_chase_dir(ctx, monster, target.at);
        }
        return;
    }
    if attacks && try_attack(ctx, monster, target) {
        return;
    }
    let ai = &mut ctx.state.things[monster].ai;
    ai.move_count -= 1;
    if ai.move_count < 0 || !try_walk(ctx, monster) {
        new_chase_dir(ctx, monster, target.at);
    }
}

/// A monster without a live target takes any player in sight, or else goes idle and looks at once.
fn find_new_target(ctx: &mut TicContext, monster: ThingId) {
    let target = look_for_players(ctx, monster, true);
    ctx.state.things[monster].target = target;
    if target.is_none() {
        go_to_sleep(ctx, monster);
        look(ctx, monster);
    }
}

/// `P_NewChaseDir`: each direction is tested by really stepping.
fn new_chase_dir(ctx: &mut TicContext, monster: ThingId, goal: Point) {
    let actor = &ctx.state.things[monster];
    let (gap, old) = (goal - actor.at, actor.ai.move_dir);
    let turnaround = old.map(|move_dir| (move_dir + 4) % 8);
    let toward = |gap: Fixed, positive, negative| {
        (gap.abs() > Fixed::units(10)).then_some(if gap.0 > 0 { positive } else { negative })
    };
    let mut axes = [toward(gap.x, 0, 4), toward(gap.y, 2, 6)];
    let diagonal = axes[0].zip(axes[1]).map(|(x, y)| if (x, y) == (0, 6) { 7 } else { (x + y) / 2 });
    if ctx.state.random.roll(RandomCaller::DirectionSwap) > 200 || gap.y.abs() > gap.x.abs() {
        axes.reverse();
    }
    let mut search = [0, 1, 2, 3, 4, 5, 6, 7];
    if ctx.state.random.roll(RandomCaller::DirectionOrder) & 1 == 0 {
        search.reverse();
    }
    let candidates = [diagonal, axes[0], axes[1], old].into_iter().flatten().chain(search);
    for move_dir in candidates.filter(|&move_dir| Some(move_dir) != turnaround).chain(turnaround) {
        ctx.state.things[monster].ai.move_dir = Some(move_dir);
        if try_walk(ctx, monster) {
            ctx.state.things[monster].ai.move_count = ctx.state.random.roll(RandomCaller::Walk) & 15;
            return;
        }
    }
    ctx.state.things[monster].ai.move_dir = None;
}

/// `P_Move`. A monster that may not walk succeeds without moving, so that it still fires at the usual rate.
fn try_walk(ctx: &mut TicContext, monster: ThingId) -> bool {
    let actor = &ctx.state.things[monster];
    let speed = ctx.data.info[actor.kind].speed;
    let Some(move_dir) = actor.ai.move_dir else { return false };
    if !ctx.data.settings.chase || actor.is(ActorFlag::StandsStill) || speed == Fixed::ZERO {
        return true;
    }
    let has_moved = try_move(ctx, monster, actor.at + step(move_dir, speed), MoveKind::Step);
    let (actor, check) = (&mut ctx.state.things[monster], &ctx.state.check);
    match has_moved {
        true if actor.is(ActorFlag::Floats) => {}
        true => {
            actor.z = actor.floor;
            actor.ai.steps_since_sound = (actor.ai.steps_since_sound + 1) % STEPS_PER_SOUND;
            if actor.ai.steps_since_sound == 0 {
                let cause = actor.woke;
                ctx.start_sound(monster, SoundSource::Monster, volume::MONSTER_STEP, cause);
            }
        }
        false if actor.is(ActorFlag::Floats) && check.obstacle == Some(Obstacle::WrongHeight) => {
            actor.z += if actor.z < check.floor { ctx.rules.float_speed } else { -ctx.rules.float_speed };
        }
        false if check.special_lines.is_empty() => return false,
        false => {
            actor.ai.move_dir = None;
            return monster_use_lines(ctx, monster) >= Bump::Accepted;
        }
    }
    true
}
