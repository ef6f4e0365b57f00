//! The player's controls, the sector underfoot and the use key.

use noisebox_map::{Angle, Fixed, SectorId, ThingId};
use noisebox_rules::{Ice, SectorEffect};

use super::carriers::{ForceKind, carry, ride_event};
use super::lines::use_lines;
use super::momentum::is_icy;
use crate::context::TicContext;
use crate::data::LevelData;

const VIEW_HEIGHT: Fixed = Fixed::units(41);
const LAVA_DAMAGE: i32 = 5;

/// `P_PlayerThink` for a living player, up to the weapon.
pub fn player_think(ctx: &mut TicContext, player: ThingId) {
    match ctx.state.player.reaction_time {
        0 => move_player(ctx, player),
        _ => ctx.state.player.reaction_time -= 1,
    }
    let actor = &ctx.state.things[player];
    ctx.state.player.view_z = (actor.z + VIEW_HEIGHT).min(actor.ceiling - Fixed::units(4));
    player_in_special_sector(ctx, player);
    let is_down = ctx.state.player.command.use_lines;
    let was_down = std::mem::replace(&mut ctx.state.player.use_down, is_down);
    if is_down && !was_down {
        use_lines(ctx, player);
    }
}

/// `P_MovePlayer`.
fn move_player(ctx: &mut TicContext, player: ThingId) {
    let (command, kind) = (ctx.state.player.command, ctx.type_of(player));
    let actor = &mut ctx.state.things[player];
    let shift = ice_thrust_shift(ctx.data, actor.sector);
    actor.angle += Angle((i32::from(command.angle_turn) << 16) as u32);
    let on_ground = actor.z <= actor.floor || actor.on_thing;
    let inputs = [(command.forward_move, Angle::EAST), (command.side_move, Angle::SOUTH)];
    for ((input, turn), air_thrust) in inputs.into_iter().zip(ctx.rules.air_thrust) {
        let (turn, thrust) =
            if on_ground { (turn, i32::from(input) * kind.thrust) } else { (Angle::EAST, air_thrust) };
        if input != 0 {
            actor.momentum += (actor.angle + turn).times(Fixed(thrust) >> shift);
        }
    }
    if let Some(jump) = ctx.rules.jump.filter(|_| command.jump && on_ground) {
        actor.momentum_z += jump;
    }
}

/// How many times a sector's ice halves any thrust on the player.
fn ice_thrust_shift(data: &LevelData, sector: SectorId) -> u32 {
    match data.info.rules.ice {
        _ if !is_icy(data, sector) => 0,
        Ice::SectorType => 2,
        _ => 1,
    }
}

/// `P_PlayerInSpecialSector`.
fn player_in_special_sector(ctx: &mut TicContext, player: ThingId) {
    let (z, sector) = (ctx.state.things[player].z, ctx.state.things[player].sector);
    if z != ctx.state.heights[sector.index()].floor {
        return;
    }
    match ctx.data.sector_effects[sector.index()] {
        Some(SectorEffect::Scroll { angle, thrust, lava, .. }) => {
            let push = angle.times(thrust >> ice_thrust_shift(ctx.data, sector));
            carry(ctx, player, push, ForceKind::Belt, sector, None);
            if lava && ctx.state.tic.is_multiple_of(16) {
                ctx.behaviour.damage(ctx, player, LAVA_DAMAGE, ride_event(ctx.state, player));
            }
        }
        Some(SectorEffect::Current { angle, thrust }) => {
            carry(ctx, player, angle.times(thrust), ForceKind::Current, sector, None);
        }
        _ => {}
    }
}
