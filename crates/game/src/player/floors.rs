//! What a sector's type does to the player on its floor (`P_PlayerInSpecialSector`).

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::lines::exit_level;
use noisebox_engine::state::{Power, RandomCaller};
use noisebox_map::ThingId;
use noisebox_rules::SECRET_FLAG;

use crate::harm::{EXIT_SECTOR, TELEFRAG};

const SECRET: i32 = 9;
/// A type of this or more is made of Boom's bits.
const FIRST_BIT: i32 = 32;
/// MBF21: the damage bits kill instead.
const KILLS_PLAYER: i32 = 4096;

pub fn feel_floor(ctx: &mut TicContext, player: ThingId) {
    let actor = &ctx.state.things[player];
    let sector = actor.sector.index();
    let special = ctx.state.sectors[sector].sector_type.special;
    if special == 0 || actor.z != ctx.state.heights[sector].floor {
        return;
    }
    let (inventory, strength) = (&ctx.state.player.inventory, special >> 5 & 3);
    let (has_suit, is_invulnerable) = (inventory.has(Power::Suit), inventory.has(Power::Invulnerability));
    let hurt =
        |ctx: &mut TicContext, amount| ctx.behaviour.damage(ctx, Damage::blameless(player, amount, None));
    if ctx.rules.is_mbf21() && special & KILLS_PLAYER != 0 {
        if strength > 0 || !has_suit && !is_invulnerable {
            hurt(ctx, TELEFRAG);
        }
        if strength >= 2 {
            exit_level(ctx, player, strength == 3, None);
        }
    } else {
        let amount = match (special, strength) {
            (EXIT_SECTOR, _) => 20,
            (7, _) | (_, 1) if !has_suit => 5,
            (5, _) | (_, 2) if !has_suit => 10,
            (4 | 16, _) | (_, 3) if !has_suit || ctx.state.random.roll(RandomCaller::SuitLeak) < 5 => 20,
            _ => 0,
        };
        if amount > 0 && ctx.state.tic.is_multiple_of(32) {
            hurt(ctx, amount);
        }
    }
    if special == EXIT_SECTOR && ctx.state.player.inventory.health <= 10 {
        exit_level(ctx, player, false, None);
    }
    if special == SECRET || special & SECRET_FLAG != 0 {
        let rest = special & !SECRET_FLAG;
        ctx.state.sectors[sector].sector_type.special = if rest < FIRST_BIT { 0 } else { rest };
        ctx.state.player.inventory.secrets += 1;
    }
}
