//! What the death of the last boss sets off, and Doom II's monster spawner.

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::lines::{exit_level, run_special, teleport_move};
use noisebox_engine::physics::spawn::{spawn_type, update_side};
use noisebox_engine::state::{Brain, RandomCaller, Target};
use noisebox_events::What;
use noisebox_map::{Fixed, Point, ThingId};
use noisebox_rules::{ActorFlag, ActorTypeId, StateId, TypeNumber};

use super::searching::find_target;
use crate::missiles::fire_at;
use crate::targets::{Quarry, enter, motive, take_side, target_of};

const BOSS_TAG: i32 = 666;
/// The line types that bosses act as.
const OPEN_DOOR: i32 = 2;
const OPEN_FAST_DOOR: i32 = 109;
const LOWER_FLOOR: i32 = 38;
const RAISE_FLOOR: i32 = 30;
const EXIT: i32 = 52;
const BRAIN_EXPLOSION: StateId = StateId(799);
/// The type that a cube brings for each roll below a number.
const CUBE_MONSTERS: [(i32, u32); 11] = [
    (50, 11),
    (90, 12),
    (120, 13),
    (130, 22),
    (160, 14),
    (162, 3),
    (172, 5),
    (192, 20),
    (222, 8),
    (246, 17),
    (256, 15),
];

fn is_last_of_its_type(ctx: &TicContext, thing: ThingId) -> bool {
    let (things, kind) = (&ctx.state.things, ctx.state.things[thing].kind);
    ctx.work.spend(things.count())
        && !things.iter().any(|other| other.kind == kind && other.id != thing && other.health > 0)
}

/// The line types and tags that this map gives a boss.
fn boss_actions(ctx: &TicContext, boss: ThingId) -> Vec<(i32, i32)> {
    use ActorFlag::{E1M8Boss, E2M8Boss, E3M8Boss, E4M6Boss, E4M8Boss, Map07Boss1, Map07Boss2};
    if let Some(actions) = &ctx.data.info.boss_actions {
        let own = actions.iter().filter(|action| Some(action.boss) == ctx.type_of(boss).type_number);
        return own.map(|action| (action.special, action.tag)).collect();
    }
    let is = |flag| ctx.state.things[boss].is(flag);
    // Doom II's program does not ask which boss it is, except that barons count only in the first episode.
    let is_lax = ctx.data.complevel() == 2;
    let is_boss = |flag| if is_lax { flag == E1M8Boss || !is(E1M8Boss) } else { is(flag) };
    Vec::from_iter(match ctx.data.slot {
        [0, 7] if is(Map07Boss1) => Some((LOWER_FLOOR, BOSS_TAG)),
        [0, 7] if is(Map07Boss2) => Some((RAISE_FLOOR, BOSS_TAG + 1)),
        [1, 8] if is_boss(E1M8Boss) => Some((LOWER_FLOOR, BOSS_TAG)),
        [2, 8] if is_boss(E2M8Boss) => Some((EXIT, 0)),
        [3, 8] if is_boss(E3M8Boss) => Some((EXIT, 0)),
        [4, 6] if is(E4M6Boss) => Some((OPEN_FAST_DOOR, BOSS_TAG)),
        [4, 8] if is(E4M8Boss) => Some((LOWER_FLOOR, BOSS_TAG)),
        [5..=255, 8] => Some((EXIT, 0)),
        _ => None,
    })
}

/// `A_BossDeath`.
pub fn boss_death(ctx: &mut TicContext, boss: ThingId) {
    let actions = boss_actions(ctx, boss);
    if !actions.is_empty() && ctx.state.player.inventory.health > 0 && is_last_of_its_type(ctx, boss) {
        actions
            .into_iter()
            .for_each(|(special, tag)| _ = run_special(ctx, boss, special, tag, motive(ctx, boss)));
    }
}

/// The rest of `A_KeenDie`, on any map.
pub fn keen_death(ctx: &mut TicContext, keen: ThingId) {
    if is_last_of_its_type(ctx, keen) {
        run_special(ctx, keen, OPEN_DOOR, BOSS_TAG, motive(ctx, keen));
    }
}

pub fn find_boss_spots(ctx: &mut TicContext) {
    let is_spot = |kind: ActorTypeId| ctx.data.info[kind].type_number == Some(TypeNumber::BOSS_SPAWN_SPOT);
    ctx.work.spend(ctx.state.things.count());
    let spots = ctx.state.things.iter().filter(|actor| is_spot(actor.kind)).map(|actor| actor.id).collect();
    ctx.state.brain = Brain { spots, ..Brain::default() };
}

/// `A_BrainSpit`.
pub fn spit_cube(ctx: &mut TicContext, spitter: ThingId) {
    let brain = &mut ctx.state.brain;
    let Some(&spot) = brain.spots.get(brain.next_spot).filter(|_| ctx.data.settings.attack) else { return };
    brain.is_odd_turn ^= true;
    if ctx.data.settings.skill <= 2 && !brain.is_odd_turn {
        return;
    }
    brain.next_spot = (brain.next_spot + 1) % brain.spots.len();
    let quarry = Quarry::of(ctx, Target::Thing(spot));
    let Some(cube) = fire_at(ctx, spitter, quarry, TypeNumber::BOSS_CUBE) else { return };
    let way = quarry.body.at.y - ctx.state.things[spitter].at.y;
    let actor = &mut ctx.state.things[cube];
    let tics = way.0.checked_div(actor.momentum.y.0);
    let frames = tics.and_then(|tics| tics.checked_div(ctx.data.info[actor.animation.state].tics));
    (actor.target, actor.ai.reaction_time) = (Some(Target::Thing(spot)), (frames.unwrap_or(0) as i16).into());
    take_side(ctx, cube, spitter);
}

/// `A_SpawnFly`.
pub fn fly_cube(ctx: &mut TicContext, cube: ThingId) {
    let frames_left = &mut ctx.state.things[cube].ai.reaction_time;
    *frames_left = frames_left.wrapping_sub(1);
    if *frames_left != 0 {
        return;
    }
    let Some(Quarry { body: spot, .. }) = target_of(ctx, cube) else { return };
    spawn_type(ctx, TypeNumber::SPAWN_FIRE, spot.at, spot.z);
    let roll = ctx.state.random.roll(RandomCaller::CubeMonster);
    let kind = CUBE_MONSTERS.iter().find(|entry| roll < entry.0).map(|entry| TypeNumber(entry.1));
    if let Some(monster) = kind.and_then(|kind| spawn_type(ctx, kind, spot.at, spot.z)) {
        let spawned = Some(ctx.record_event(monster, motive(ctx, cube), |kind| What::Spawned { kind }));
        ctx.state.things[monster].spawn_event = spawned;
        take_side(ctx, monster, cube);
        update_side(ctx, monster);
        if find_target(ctx, monster, true) {
            enter(ctx, monster, ctx.type_of(monster).table.see);
        }
        teleport_move(ctx, monster, ctx.state.things[monster].at, spawned);
    }
    ctx.state.things.remove(cube);
}

fn burst(ctx: &mut TicContext, at: Point, caller: RandomCaller) {
    let z = Fixed(128) + Fixed::units(2 * ctx.state.random.roll(caller));
    let Some(rocket) = spawn_type(ctx, TypeNumber::ROCKET, at, z) else { return };
    ctx.state.things[rocket].momentum_z = Fixed(512 * ctx.state.random.roll(caller));
    enter(ctx, rocket, BRAIN_EXPLOSION);
    let tics = &mut ctx.state.things[rocket].animation.tics;
    *tics = tics.saturating_sub(ctx.state.random.roll(caller) & 7).max(1);
}

/// `A_BrainScream`: a row of explosions along the wall.
pub fn brain_scream(ctx: &mut TicContext, brain: ThingId) {
    for x in (-196..320).step_by(8) {
        burst(ctx, ctx.state.things[brain].at + Point::units(x, -320), RandomCaller::BrainDeath);
    }
}

/// `A_BrainExplode`.
pub fn brain_explode(ctx: &mut TicContext, rocket: ThingId) {
    let aside = Fixed(2048 * ctx.state.random.spread(RandomCaller::BrainExplosion));
    burst(ctx, ctx.state.things[rocket].at + Point::new(aside, Fixed::ZERO), RandomCaller::BrainExplosion);
}

/// `A_BrainDie`.
pub fn brain_die(ctx: &mut TicContext, brain: ThingId) {
    exit_level(ctx, brain, false, motive(ctx, brain));
}
