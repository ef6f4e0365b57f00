//! The weapon's animation: raising, lowering, being ready, and beginning an attack.

use noisebox_engine::context::TicContext;
use noisebox_engine::physics::noise::noise_alert_from;
use noisebox_engine::physics::player::STANDING_STATE;
use noisebox_engine::state::{RandomCaller, WeaponLayer};
use noisebox_events::{SoundSource, What};
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::{State, StateAction, StateId, TableWeapon, WeaponFlag, WeaponSlot};

use super::firing::{run_attack, spend};
use crate::pickups::{BULLETS, CELLS, ROCKETS, SHELLS};
use crate::targets::enter;

/// The two layers.
const WEAPON: usize = 0;
pub const FLASH: usize = 1;
/// The player's own states, aiming and lit by the flash.
const AIMING_STATE: StateId = StateId(154);
pub const FIRING_STATE: StateId = StateId(155);
const TOP: Fixed = Fixed::units(32);
const BOTTOM: Fixed = Fixed::units(128);
const RAISE_SPEED: Fixed = Fixed::units(6);
const IDLE_SOUND_TICS: u32 = 16;

pub fn weapon_in_hand<'a>(ctx: &TicContext<'a>) -> &'a TableWeapon {
    &ctx.data.info.weapons()[ctx.state.player.hands.ready as usize].table
}

fn take_in_hand(ctx: &mut TicContext, slot: WeaponSlot) {
    let player = &mut ctx.state.player;
    // A press that a script made while the weapon was changing is for the new one.
    let timer = player.weapon_timer.clone();
    player.select_weapon(&ctx.data.info.weapons()[slot as usize], ctx.data);
    (player.hands.ready, player.hands.pending, player.weapon_timer) = (slot, None, timer);
}

/// Changes weapon as a script does: at once, dropping any attack in progress.
pub fn draw_weapon(ctx: &mut TicContext, slot: WeaponSlot) {
    take_in_hand(ctx, slot);
    make_ready(ctx);
    let player = &mut ctx.state.player;
    (player.hands.is_attack_held, player.hands.layers[FLASH]) = (player.input.attack, WeaponLayer::default());
}

/// Makes the weapon read the button in the next tic.
fn make_ready(ctx: &mut TicContext) {
    let (state, hands) = (weapon_in_hand(ctx).ready, &mut ctx.state.player.hands);
    (hands.layers[WEAPON], hands.drop) = (WeaponLayer { state, tics: 1 }, TOP);
    (hands.refires, hands.idle_tics, hands.is_recovering) = (0, 0, false);
}

/// `P_BringUpWeapon`.
pub fn bring_up(ctx: &mut TicContext, player: ThingId) {
    let hands = &ctx.state.player.hands;
    take_in_hand(ctx, hands.pending.unwrap_or(hands.ready));
    ctx.state.player.hands.drop = BOTTOM + Fixed::units(if ctx.rules.is_mbf() { 2 } else { 0 });
    set_layer(ctx, player, WEAPON, weapon_in_hand(ctx).raise);
}

/// `P_DropWeapon`.
pub fn drop_weapon(ctx: &mut TicContext) {
    if let Some(player) = ctx.state.player.id.filter(|_| ctx.state.player.weapon.slot.is_some()) {
        lower(ctx, player);
    }
}

fn lower(ctx: &mut TicContext, player: ThingId) {
    ctx.state.player.hands.is_recovering = false;
    set_layer(ctx, player, WEAPON, weapon_in_hand(ctx).lower);
}

/// `P_MovePsprites`.
pub fn run_layers(ctx: &mut TicContext, player: ThingId) {
    let state = &ctx.state.player;
    if state.weapon.slot.is_none() {
        return;
    }
    // A script's press is taken from the weapon's repeat time on, without waiting for it to settle.
    let is_pressed = state.weapon_timer.fire_queued || state.command.attack && state.next_command.is_none();
    if is_pressed && state.hands.is_recovering && ctx.data.demo.is_none() {
        make_ready(ctx);
    }
    for layer in [WEAPON, FLASH] {
        let WeaponLayer { state, tics } = &mut ctx.state.player.hands.layers[layer];
        if state.exists() && *tics != -1 {
            *tics = tics.wrapping_sub(1);
            if *tics == 0 {
                let next = ctx.data.info[*state].next;
                set_layer(ctx, player, layer, next);
            }
        }
    }
}

/// `P_SetPsprite`. A layer with no tics goes on from whatever state its action has left it in.
pub fn set_layer(ctx: &mut TicContext, player: ThingId, layer: usize, mut id: StateId) {
    while ctx.work.spend(1) {
        let (state, hands) = (&ctx.data.info[id], &mut ctx.state.player.hands);
        hands.layers[layer] = WeaponLayer { state: id, tics: ctx.data.tics_of(state) };
        if !id.exists() {
            return;
        }
        if state.misc[0] != 0 && layer == WEAPON {
            hands.drop = Fixed::units(state.misc[1]);
        }
        if let Some(action) = state.action {
            ctx.nested(|ctx| run_action(ctx, player, layer, action, state));
        }
        let now = ctx.state.player.hands.layers[layer];
        if now.tics != 0 || !now.state.exists() {
            return;
        }
        id = ctx.data.info[now.state].next;
    }
}

fn run_action(ctx: &mut TicContext, player: ThingId, layer: usize, action: StateAction, state: &State) {
    use StateAction::*;
    if action.needs_mbf21() && !ctx.rules.is_mbf21() || action.needs_mbf() && !ctx.rules.is_mbf() {
        return;
    }
    let ([first, second], weapon) = (state.args_or([0; 2]), weapon_in_hand(ctx));
    let or_one_shot = |amount: i32| if amount == 0 { weapon.ammo_per_shot } else { amount };
    let jump = |ctx: &mut TicContext, layer| {
        ctx.data
            .info
            .state_numbered(first)
            .into_iter()
            .for_each(|state| set_layer(ctx, player, layer, state));
    };
    let (hands, ammo) = (&mut ctx.state.player.hands, ctx.state.player.inventory.ammo);
    match action {
        Raise => {
            hands.drop = (hands.drop - RAISE_SPEED).max(TOP);
            if hands.drop == TOP {
                set_layer(ctx, player, WEAPON, weapon.ready);
            }
        }
        Lower => sink(ctx, player),
        WeaponReady => be_ready(ctx, player, state.tics),
        ReFire | CloseShotgun2 => refire(ctx, player),
        CheckReload if !check_ammo(ctx, player) && ctx.rules.is_mbf21() => lower(ctx, player),
        WeaponAlert => noise_alert_from(ctx, player, player, ctx.state.player.hands.attack),
        WeaponJump if ctx.state.random.roll(RandomCaller::Mbf21) < second => jump(ctx, layer),
        ConsumeAmmo => spend(ctx, or_one_shot(first)),
        CheckAmmo if weapon.ammo.is_some_and(|kind| ammo[kind] < or_one_shot(second)) => jump(ctx, layer),
        RefireTo if (second != 0 || check_ammo(ctx, player)) && goes_on_firing(ctx) => jump(ctx, layer),
        GunFlashTo => {
            if second == 0 {
                enter(ctx, player, FIRING_STATE);
            }
            jump(ctx, FLASH);
        }
        _ => run_attack(ctx, player, action, state, layer),
    }
}

/// `A_Lower`.
fn sink(ctx: &mut TicContext, thing: ThingId) {
    let player = &mut ctx.state.player;
    player.hands.drop += RAISE_SPEED;
    if player.hands.drop < BOTTOM {
    } else if player.is_dead {
        player.hands.drop = BOTTOM;
    } else if player.inventory.health == 0 {
        player.hands.layers[WEAPON] = WeaponLayer::default();
    } else {
        bring_up(ctx, thing);
    }
}

/// `A_WeaponReady`, in a state that lasts this long.
fn be_ready(ctx: &mut TicContext, thing: ThingId, tics: i32) {
    if [AIMING_STATE, FIRING_STATE].contains(&ctx.state.things[thing].animation.state) {
        enter(ctx, thing, STANDING_STATE);
    }
    let needs_fresh_press = weapon_in_hand(ctx).is(WeaponFlag::NoAutoFire);
    let player = &mut ctx.state.player;
    let (hands, is_queued) = (&mut player.hands, player.weapon_timer.fire_queued);
    hands.is_recovering = false;
    if hands.pending.is_some() || player.inventory.health == 0 {
        return lower(ctx, thing);
    }
    let is_fresh = is_queued || !hands.is_attack_held;
    hands.is_attack_held = is_queued || player.command.attack;
    if hands.is_attack_held && (is_fresh || !needs_fresh_press) {
        return begin_attack(ctx, thing, is_fresh);
    }
    hands.drop = TOP + player.bob.times(Angle((ctx.state.tic % 32) << 26).sin());
    let (idle_tics, volume) = (hands.idle_tics, player.weapon.idle_volume);
    hands.idle_tics = idle_tics.wrapping_add(tics as u32);
    if volume > 0 && idle_tics.is_multiple_of(IDLE_SOUND_TICS) {
        ctx.start_sound(thing, SoundSource::Weapon, volume, None);
    }
}

fn goes_on_firing(ctx: &TicContext) -> bool {
    let player = &ctx.state.player;
    (player.command.attack || player.weapon_timer.fire_queued)
        && player.hands.pending.is_none()
        && player.inventory.health != 0
}

/// `A_ReFire`. A script's single press is a new attack, and so as accurate as the first.
fn refire(ctx: &mut TicContext, thing: ThingId) {
    let fires = goes_on_firing(ctx);
    let player = &mut ctx.state.player;
    player.hands.refires =
        if fires && player.command.attack { player.hands.refires.saturating_add(1) } else { 0 };
    player.hands.is_recovering = !fires;
    if fires {
        begin_attack(ctx, thing, true);
    } else {
        check_ammo(ctx, thing);
    }
}

/// `P_FireWeapon`. Only a weapon that has ammunition raises the alert.
fn begin_attack(ctx: &mut TicContext, thing: ThingId, is_fresh_press: bool) {
    let (weapon, label) = (weapon_in_hand(ctx), ctx.state.player.weapon.label);
    ctx.state.player.weapon_timer.fire_queued = false;
    if !check_ammo(ctx, thing) {
        if is_fresh_press {
            ctx.record_event(thing, None, |_| What::OutOfAmmo { weapon: label });
        }
        return;
    }
    let alerts = !weapon.is(WeaponFlag::Silent);
    let attack = Some(ctx.record_event(thing, None, |_| What::Attack { weapon: label, alerts }));
    (ctx.state.player.hands.attack, ctx.state.player.hands.idle_tics) = (attack, 0);
    enter(ctx, thing, AIMING_STATE);
    set_layer(ctx, thing, WEAPON, weapon.attack);
    if alerts {
        noise_alert_from(ctx, thing, thing, attack);
    }
}

/// `P_CheckAmmo`. Doom changes weapon when it fails; Boom leaves that to the player's next command.
fn check_ammo(ctx: &mut TicContext, thing: ThingId) -> bool {
    use WeaponSlot::*;
    let (weapon, player) = (weapon_in_hand(ctx), &mut ctx.state.player);
    let (inventory, ready) = (&player.inventory, player.hands.ready);
    let needed = match ready {
        _ if ctx.rules.is_mbf21() => weapon.ammo_per_shot,
        Bfg => ctx.data.info.amounts.bfg_cells,
        SuperShotgun => 2,
        _ => 1,
    };
    if !ctx.data.settings.inventory || weapon.ammo.is_none_or(|kind| inventory.ammo[kind] >= needed) {
        return true;
    }
    if !ctx.rules.is_boom() {
        let has = |kind: usize| inventory.ammo[kind] != 0;
        let choices = [
            (PlasmaGun, has(CELLS)),
            (SuperShotgun, inventory.ammo[SHELLS] > 2 && ctx.data.is_doom2()),
            (Chaingun, has(BULLETS)),
            (Shotgun, has(SHELLS)),
            (Pistol, has(BULLETS)),
            (Chainsaw, true),
            (RocketLauncher, has(ROCKETS)),
            (Bfg, inventory.ammo[CELLS] > 40),
        ];
        let choice =
            choices.into_iter().find(|&(slot, is_loaded)| is_loaded && slot != ready && inventory.owns(slot));
        player.hands.pending = Some(choice.map_or(Fist, |choice| choice.0));
        lower(ctx, thing);
    }
    false
}
