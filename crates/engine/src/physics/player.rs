//! The player's controls, the sector underfoot and the use key.

use noisebox_map::{Angle, Fixed, SectorId, ThingId};
use noisebox_rules::{ActorFlag, Engine, GameOption, Ice, SectorEffect, StateId};

use super::carriers::{ForceKind, carry, ride_event};
use super::friction::{footing, is_icy};
use super::lines::use_lines;
use crate::context::{Damage, TicContext};
use crate::data::Friction;
use crate::state::{Power, VIEW_HEIGHT};

const LAVA_DAMAGE: i32 = 5;
const HARMFUL_DOSE: u32 = 560;
const FULL_HEALTH: i32 = 100;
const MAX_BOB: Fixed = Fixed::units(16);
/// The states of Doom's player.
pub const STANDING_STATE: StateId = StateId(149);
pub const RUNNING_STATES: std::ops::Range<u32> = 150..154;

/// Turns and pushes the player, unless a teleport has frozen it, and then places its eye.
pub fn follow_command(ctx: &mut TicContext, player: ThingId) {
    match ctx.state.player.reaction_time {
        0 => move_player(ctx, player),
        _ => ctx.state.player.reaction_time -= 1,
    }
    update_view(ctx, player);
}

pub fn use_on_press(ctx: &mut TicContext, player: ThingId) {
    let is_down = ctx.state.player.command.use_lines;
    let was_down = std::mem::replace(&mut ctx.state.player.use_down, is_down);
    if is_down && !was_down {
        use_lines(ctx, player);
    }
}

/// `P_MovePlayer`.
fn move_player(ctx: &mut TicContext, player: ThingId) {
    let (command, kind, rules) = (ctx.state.player.command, ctx.type_of(player), ctx.rules);
    let shift = ice_thrust_shift(ctx, ctx.state.things[player].sector);
    let actor = &mut ctx.state.things[player];
    actor.angle += Angle((i32::from(command.angle_turn) << 16) as u32);
    let on_ground = actor.z <= actor.floor || actor.on_thing;
    let has_grip = on_ground || actor.is(ActorFlag::Bounces);
    ctx.state.player.is_on_ground = on_ground;
    if let Some(jump) =
        rules.jump.filter(|_| command.jump && on_ground && ctx.state.tic >= ctx.state.player.next_jump)
        && !(jump.needs_steady_eye && ctx.state.player.view_speed != Fixed::ZERO)
    {
        let is_morphed = rules.morphs.is_some_and(|morphs| morphs.player == kind.name);
        actor.momentum_z += if is_morphed { jump.morphed_speed } else { jump.speed };
        ctx.state.player.next_jump = ctx.state.tic + jump.period;
    }
    // Boom goes through the motions even without input.
    if !ctx.state.player.is_walking() && rules.engine != Engine::Boom {
        return;
    }
    let friction = if has_grip { footing(ctx, player) } else { Friction::NORMAL };
    let grip = if friction.is_normal() { kind.thrust } else { friction.thrust };
    let bob_grip = if friction.is_ice() { kind.thrust } else { grip };
    let actor = &mut ctx.state.things[player];
    let inputs = [(command.forward_move, Angle::EAST), (command.side_move, Angle::SOUTH)];
    for ((input, turn), air_thrust) in
        inputs.into_iter().zip(rules.air_thrust).filter(|((input, _), _)| *input != 0)
    {
        let thrust = |grip: i32| (actor.angle + turn).times(Fixed(grip.wrapping_mul(input.into())) >> shift);
        if has_grip {
            ctx.state.player.bob_momentum += thrust(bob_grip);
            actor.momentum += thrust(grip);
        } else {
            actor.momentum += actor.angle.times(Fixed(air_thrust) >> shift);
        }
    }
    if actor.animation.state == STANDING_STATE {
        ctx.behaviour.enter_state(ctx, player, StateId(RUNNING_STATES.start));
    }
}

/// `P_CalcHeight`. The bob decides how long a weapon takes to lower, and the eye whether wind is felt in water.
pub fn update_view(ctx: &mut TicContext, thing: ThingId) {
    let (actor, player, rules) = (&ctx.state.things[thing], &mut ctx.state.player, ctx.rules);
    let speed = if rules.is_mbf() { player.bob_momentum } else { actor.momentum };
    let most = match actor.animation.friction.is_ice() {
        _ if !rules.has(GameOption::PlayerBobbing) => Fixed::ZERO,
        true => MAX_BOB >> 2,
        false => MAX_BOB,
    };
    player.bob = ((speed.x.times(speed.x) + speed.y.times(speed.y)) >> 2).min(most);
    let mut eye = VIEW_HEIGHT;
    if player.is_on_ground {
        if !player.is_dead {
            player.view_height += player.view_speed;
            if player.view_height > VIEW_HEIGHT {
                (player.view_height, player.view_speed) = (VIEW_HEIGHT, Fixed::ZERO);
            } else if player.view_height < VIEW_HEIGHT >> 1 {
                (player.view_height, player.view_speed) = (VIEW_HEIGHT >> 1, player.view_speed.max(Fixed(1)));
            }
            if player.view_speed != Fixed::ZERO {
                let faster = player.view_speed + (Fixed::ONE >> 2);
                player.view_speed = if faster == Fixed::ZERO { Fixed(1) } else { faster };
            }
        }
        eye = player.view_height
            + Fixed(player.bob.0 / 2).times(Angle(ctx.state.tic.wrapping_mul(409) << 19).sin());
    }
    player.view_z = (actor.z + eye).min(actor.ceiling - Fixed::units(4));
}

/// How many times a sector's ice halves any thrust on the player.
fn ice_thrust_shift(ctx: &TicContext, sector: SectorId) -> u32 {
    match ctx.rules.ice {
        _ if !is_icy(ctx.data, ctx.state, sector) => 0,
        Ice::SectorType => 2,
        _ => 1,
    }
}

/// `P_PlayerInSpecialSector` of Heretic, Hexen and Strife, whose types ZDoom has too.
pub fn feel_sector_type(ctx: &mut TicContext, player: ThingId) {
    let hurt = |ctx: &mut TicContext, amount, period| {
        if ctx.state.tic.is_multiple_of(period) {
            ctx.behaviour.damage(ctx, Damage::blameless(player, amount, ride_event(ctx.state, player)));
        }
    };
    ctx.state.player.poison = ctx.state.player.poison.saturating_sub(1);
    if ctx.state.player.poison > HARMFUL_DOSE {
        hurt(ctx, LAVA_DAMAGE, 32);
    }
    let (z, sector) = (ctx.state.things[player].z, ctx.state.things[player].sector);
    if z != ctx.state.heights[sector.index()].floor {
        return;
    }
    match ctx.state.sector_effect(ctx.data, sector) {
        Some(SectorEffect::Scroll { angle, thrust, lava, .. }) => {
            let push = angle.times(thrust >> ice_thrust_shift(ctx, sector));
            carry(ctx, player, push, ForceKind::Belt, sector, None);
            if lava {
                hurt(ctx, LAVA_DAMAGE, 16);
            }
        }
        Some(SectorEffect::Hurts { amount: amount @ 0.., period }) => hurt(ctx, amount, period),
        Some(SectorEffect::Hurts { amount, period }) if ctx.state.tic.is_multiple_of(period) => {
            let health = &mut ctx.state.player.inventory.health;
            *health = (*health - amount).min(FULL_HEALTH).max(*health);
            ctx.state.things[player].health = *health;
        }
        Some(SectorEffect::Poisons { dose }) if !ctx.state.player.inventory.has(Power::Suit) => {
            ctx.state.player.poison += dose
        }
        Some(SectorEffect::Current { angle, thrust }) => {
            carry(ctx, player, angle.times(thrust), ForceKind::Current, sector, None);
        }
        _ => {}
    }
}
