//! The player's turn (`P_PlayerThink`).

mod firing;
mod floors;
mod hands;

pub use firing::spray;
pub use hands::{draw_weapon, drop_weapon};

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::player::{feel_sector_type, follow_command, update_view, use_on_press};
use noisebox_engine::state::Power;
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::{ActorFlag, WeaponSlot};

use crate::pickups::give_weapon;

/// The forward input with which a chainsaw that has bitten pulls the player along.
const CHAINSAW_PULL: i8 = 100;
/// 5°: how far a dead player turns toward its killer in a tic.
const DEAD_TURN: Angle = Angle(59_652_323);
const DEAD_VIEW_HEIGHT: Fixed = Fixed::units(6);

/// Gives a new player what it starts with. A demo raises the weapon as the game does; otherwise it is ready.
pub fn arm_player(ctx: &mut TicContext, thing: ThingId) {
    let player = &mut ctx.state.player;
    player.is_dead = false;
    let Some(demo) = &ctx.data.demo else {
        if let Some(slot) = player.weapon.slot {
            if !player.inventory.owns(slot) {
                give_weapon(ctx, slot, false);
            }
            draw_weapon(ctx, slot);
        }
        return;
    };
    player.hands.ready = WeaponSlot::Pistol;
    if let Some(carried) = demo.carried.as_ref().filter(|carried| carried.health > 0) {
        let inventory = &mut player.inventory;
        (inventory.health, inventory.armour, inventory.armour_class) =
            (carried.health, carried.armour, carried.armour_class);
        (inventory.ammo, inventory.weapons, inventory.has_backpack) =
            (carried.ammo, carried.weapons, carried.backpack);
        inventory.max_ammo = ctx.data.info.amounts.max_ammo.map(|most| most << u32::from(carried.backpack));
        player.hands.ready =
            WeaponSlot::ALL.get(usize::from(carried.weapon)).copied().unwrap_or(WeaponSlot::Pistol);
        [player.hands.is_attack_held, player.use_down] = carried.held;
        ctx.state.things[thing].health = carried.health;
    }
    hands::bring_up(ctx, thing);
}

pub fn run_player(ctx: &mut TicContext, thing: ThingId) {
    // Only the cheat gives the player this flag. A patch cannot.
    ctx.state.things[thing].flags -= ActorFlag::NoClip;
    if ctx.state.things[thing].flags.remove(ActorFlag::JustAttacked) {
        let command = &mut ctx.state.player.command;
        (command.forward_move, command.side_move, command.angle_turn) = (CHAINSAW_PULL, 0, 0);
    }
    if ctx.state.player.is_dead {
        return lie_dead(ctx, thing);
    }
    follow_command(ctx, thing);
    floors::feel_floor(ctx, thing);
    feel_sector_type(ctx, thing);
    if let Some(number) = ctx.state.player.command.weapon {
        ask_for_weapon(ctx, number);
    }
    use_on_press(ctx, thing);
    hands::run_layers(ctx, thing);
    for power in [Power::Invulnerability, Power::Invisibility, Power::Suit, Power::Visor] {
        let tics = &mut ctx.state.player.inventory.powers[power as usize];
        if *tics == 1 && power == Power::Invisibility {
            ctx.state.things[thing].flags -= ActorFlag::Shadow;
        }
        *tics -= i32::from(*tics > 0);
    }
}

fn ask_for_weapon(ctx: &mut TicContext, number: u8) {
    use WeaponSlot::{Chainsaw, Fist, Shotgun, SuperShotgun};
    let (player, is_boom) = (&mut ctx.state.player, ctx.rules.is_boom());
    let (inventory, ready) = (&player.inventory, player.hands.ready);
    let Some(&asked) = WeaponSlot::ALL.get(usize::from(if is_boom { number } else { number & 7 })) else {
        return;
    };
    // Doom has one key for two weapons. Boom chooses between them before it records the command.
    let wanted = match asked {
        _ if is_boom => asked,
        Fist if inventory.owns(Chainsaw) && !(ready == Chainsaw && inventory.has(Power::Berserk)) => Chainsaw,
        Shotgun if ctx.data.is_doom2() && inventory.owns(SuperShotgun) && ready != SuperShotgun => {
            SuperShotgun
        }
        _ => asked,
    };
    if inventory.owns(wanted) && wanted != ready {
        player.hands.pending = Some(wanted);
    }
}

/// `P_DeathThink`.
fn lie_dead(ctx: &mut TicContext, thing: ThingId) {
    ctx.state.player.weapon_timer = Default::default();
    hands::run_layers(ctx, thing);
    let (actor, player) = (&ctx.state.things[thing], &mut ctx.state.player);
    (player.view_height, player.view_speed) =
        ((player.view_height - Fixed::ONE).max(DEAD_VIEW_HEIGHT), Fixed::ZERO);
    player.is_on_ground = actor.z <= actor.floor;
    player.wants_restart = player.command.use_lines;
    if let Some(killer) = player.attacker.filter(|&killer| killer != thing) {
        let turn = (ctx.state.things[killer].at - actor.at).bearing() - actor.angle;
        ctx.state.things[thing].angle +=
            if turn < Angle::WEST { turn.min(DEAD_TURN) } else { turn.max(Angle::EAST - DEAD_TURN) };
    }
    update_view(ctx, thing);
}
