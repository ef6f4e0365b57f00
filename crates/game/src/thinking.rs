//! A thing's turn, its states, and what each of Doom's own actions does.

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::momentum::{is_at_rest, move_thing};
use noisebox_engine::state::RandomCaller;
use noisebox_map::{Angle, ThingId};
use noisebox_rules::{ActorFlag, GameOption, State, StateAction, StateId, TypeNumber};

use crate::blast::explode_around;
use crate::harm::TELEFRAG;
use crate::missiles::home;
use crate::monsters::attacks::{self, Blow, FIREBALL_SPREAD, fire_fireballs, fire_gun, strike_or_fire};
use crate::monsters::raising::{VILE_HEALING, count_to_respawn, heal_or_chase};
use crate::monsters::{bosses, chasing, looking, souls};
use crate::patch_actions::{run_mbf_action, run_mbf21_action};
use crate::player::spray;
use crate::targets::face_target;

/// MBF21: the bit of a sector's type that kills monsters on its floor.
const KILLS_MONSTERS: i32 = 8192;
/// The death cries of the former humans and the imp, which come in several variants.
const VARIED_DEATH_SOUNDS: std::ops::RangeInclusive<i32> = 59..=63;

/// `P_MobjThinker`.
#[inline]
pub fn run_thing(ctx: &mut TicContext, thing: ThingId) {
    let mut actor = &mut ctx.state.things[thing];
    if !is_at_rest(!ctx.rules.has(GameOption::CompFalloff), actor) {
        move_thing(ctx, thing);
        actor = &mut ctx.state.things[thing];
    }
    if ctx.rules.is_mbf21()
        && actor.is(ActorFlag::Shootable)
        && ctx.state.sectors[actor.sector.index()].has(KILLS_MONSTERS)
        && actor.z == actor.floor
        && actor.flags.is_disjoint(ActorFlag::Player | ActorFlag::Floats)
    {
        ctx.behaviour.damage(ctx, Damage::blameless(thing, TELEFRAG, None));
        actor = &mut ctx.state.things[thing];
    }
    #[cfg(feature = "staging")]
    if actor.frozen {
        return;
    }
    if actor.removed {
        return;
    }
    if actor.animation.tics != -1 {
        actor.animation.tics = actor.animation.tics.wrapping_sub(1);
        if actor.animation.tics == 0 {
            let next = ctx.data.info[actor.animation.state].next;
            enter_state(ctx, thing, next);
        }
    } else if actor.is(ActorFlag::CountsAsKill)
        && (ctx.data.is_nightmare() || ctx.rules.has(GameOption::Respawn))
    {
        count_to_respawn(ctx, thing);
    }
}

/// `P_SetMobjState`. A chain of states with no tics stops where it would come round again.
pub fn enter_state(ctx: &mut TicContext, thing: ThingId, mut id: StateId) {
    let mut passed = Vec::new();
    loop {
        let (state, actor) = (&ctx.data.info[id], &mut ctx.state.things[thing]);
        if !id.exists() {
            if ctx.rules.is_mbf() {
                (actor.target, actor.animation.tracer, actor.animation.last_enemy) = (None, None, None);
            }
            return ctx.state.things.remove(thing);
        }
        (actor.animation.state, actor.animation.tics) = (id, ctx.data.tics_of(state));
        if let Some(action) = state.action {
            ctx.nested(|ctx| run_action(ctx, thing, action, state));
        }
        if ctx.state.things[thing].animation.tics != 0 {
            return;
        }
        passed.push(id);
        id = state.next;
        if !ctx.work.spend(passed.len()) || passed.contains(&id) {
            return;
        }
    }
}

fn run_action(ctx: &mut TicContext, thing: ThingId, action: StateAction, state: &State) {
    use StateAction::*;
    let blow = |faces, base, caller| Some(Blow { faces, base, caller });
    let mut attack = |blow, missile| {
        if face_target(ctx, thing).is_some() {
            strike_or_fire(ctx, thing, blow, missile);
        }
    };
    match action {
        Look => looking::look(ctx, thing),
        Chase | Hoof | Metal | BabyMetal => chasing::chase(ctx, thing),
        FaceTarget | SkelWhoosh | FatRaise => _ = face_target(ctx, thing),
        PosAttack => fire_gun(ctx, thing, 1, RandomCaller::ZombieShot),
        SPosAttack => fire_gun(ctx, thing, 3, RandomCaller::ShotgunnerShot),
        CPosAttack => fire_gun(ctx, thing, 1, RandomCaller::ChaingunnerShot),
        CPosRefire | SpidRefire => attacks::refire(ctx, thing, action == SpidRefire),
        TroopAttack => attack(blow(8, 3, RandomCaller::ImpClaw), Some(TypeNumber::IMP_BALL)),
        HeadAttack => attack(blow(6, 10, RandomCaller::CacodemonBite), Some(TypeNumber::CACODEMON_BALL)),
        SargAttack => attack(blow(10, 4, RandomCaller::DemonBite), None),
        SkelFist => attack(blow(10, 6, RandomCaller::RevenantPunch), None),
        CyberAttack => attack(None, Some(TypeNumber::ROCKET)),
        BspiAttack => attack(None, Some(TypeNumber::ARACHNOTRON_PLASMA)),
        BruisAttack => {
            strike_or_fire(ctx, thing, blow(8, 10, RandomCaller::BaronClaw), Some(TypeNumber::BARON_BALL))
        }
        SkelMissile => attacks::fire_homing_missile(ctx, thing),
        Tracer => home(ctx, thing),
        FatAttack1 => fire_fireballs(ctx, thing, FIREBALL_SPREAD, [None, Some(FIREBALL_SPREAD)]),
        FatAttack2 => fire_fireballs(ctx, thing, -FIREBALL_SPREAD, [None, Some(-2 * FIREBALL_SPREAD)]),
        FatAttack3 => fire_fireballs(ctx, thing, 0, [Some(-FIREBALL_SPREAD / 2), Some(FIREBALL_SPREAD / 2)]),
        SkullAttack => souls::charge(ctx, thing),
        PainAttack if face_target(ctx, thing).is_some() => souls::spit(ctx, thing, Angle::EAST),
        VileChase => {
            let radius = ctx.data.info.of_type(TypeNumber::ARCH_VILE).map(|kind| kind.radius);
            heal_or_chase(ctx, thing, radius.unwrap_or_default(), VILE_HEALING);
        }
        VileTarget => attacks::light_fire(ctx, thing),
        VileAttack => attacks::burn(ctx, thing),
        StartFire | Fire | FireCrackle => attacks::follow_victim(ctx, thing),
        Explode => explode_around(ctx, thing, 128, 128),
        BFGSpray => spray(ctx, thing),
        Scream if VARIED_DEATH_SOUNDS.contains(&ctx.type_of(thing).table.death_sound) => {
            ctx.state.random.roll(RandomCaller::DeathVoice);
        }
        Fall | PainDie | KeenDie => {
            ctx.state.things[thing].flags -= ActorFlag::Solid;
            match action {
                PainDie => [Angle::NORTH, Angle::WEST, Angle::SOUTH]
                    .into_iter()
                    .for_each(|turn| souls::spit(ctx, thing, turn)),
                KeenDie => bosses::keen_death(ctx, thing),
                _ => {}
            }
        }
        BossDeath => bosses::boss_death(ctx, thing),
        BrainAwake if !ctx.rules.is_boom() => bosses::find_boss_spots(ctx),
        BrainSpit => bosses::spit_cube(ctx, thing),
        SpawnSound | SpawnFly => bosses::fly_cube(ctx, thing),
        BrainScream => bosses::brain_scream(ctx, thing),
        BrainExplode => bosses::brain_explode(ctx, thing),
        BrainDie => bosses::brain_die(ctx, thing),
        _ if action.needs_mbf21() && ctx.rules.is_mbf21() => _ = run_mbf21_action(ctx, thing, action, state),
        _ if action.needs_mbf() && ctx.rules.is_mbf() => _ = run_mbf_action(ctx, thing, action, state),
        // The rest only make sounds, or are for weapons.
        _ => {}
    }
}
