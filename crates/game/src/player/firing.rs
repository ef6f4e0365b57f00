//! The attacks of the player's weapons.

use noisebox_engine::context::{Damage, TicContext};
use noisebox_engine::physics::missiles::start_flight;
use noisebox_engine::physics::spawn::spawn_type;
use noisebox_engine::state::{Power, RandomCaller, Target};
use noisebox_events::SoundSource;
use noisebox_map::{Angle, Fixed, ThingId};
use noisebox_rules::{ActorFlag, GameOption, State, StateAction, StateId, TypeNumber};

use super::hands::{FIRING_STATE, FLASH, set_layer, weapon_in_hand};
use crate::missiles::{adjust, load, speed_of, steer};
use crate::pickups::SHELLS;
use crate::shots::{AUTOAIM_RANGE, BULLET_RANGE, MELEE_RANGE, Volley, aim, aim_past_friends, fire_bullets};
use crate::targets::{enter, motive, owner_of, random_turn};

/// 5.6°: how far to each side autoaim looks.
const SWEEP: Angle = Angle(1 << 26);
/// Boom's recoil for each weapon, in units of the player's input.
const RECOIL: [i32; 9] = [10, 10, 30, 10, 100, 20, 100, 0, 80];
const FIRST_CHAINGUN_SHOT: i32 = 52;
/// The chainsaw drags the player round by this at a time, and overshoots by that.
const SAW_TURN: Angle = Angle(53_687_091);
const SAW_OVERSHOOT: Angle = Angle(51_130_563);

pub fn run_attack(ctx: &mut TicContext, player: ThingId, action: StateAction, state: &State, layer: usize) {
    use StateAction::*;
    let (hands, has_berserk) = (&ctx.state.player.hands, ctx.state.player.inventory.has(Power::Berserk));
    let (is_first_shot, frame) = (hands.refires == 0, hands.layers[layer].state.0 as i32);
    let reach = if ctx.rules.is_mbf21() { ctx.type_of(player).table.melee_range } else { MELEE_RANGE };
    match action {
        GunFlash => {
            enter(ctx, player, FIRING_STATE);
            flash(ctx, player, 0);
        }
        Punch => {
            let damage =
                ctx.state.random.die(RandomCaller::PunchDamage, 10) * if has_berserk { 20 } else { 2 };
            punch(ctx, player, RandomCaller::PunchAngle, reach, damage);
        }
        // One raw unit further, so that its puff has a spark.
        Saw => saw(ctx, player, reach + Fixed(1)),
        FirePistol => fire_gun(ctx, player, 0, 1, is_first_shot),
        FireShotgun => fire_gun(ctx, player, 0, 7, false),
        FireCGun if *rounds(ctx) != 0 => fire_gun(ctx, player, frame - FIRST_CHAINGUN_SHOT, 1, is_first_shot),
        FireShotgun2 => fire_both_barrels(ctx, player),
        FireMissile | FireBFG => {
            let is_bfg = action == FireBFG;
            spend_shot(ctx, if is_bfg { ctx.data.info.amounts.bfg_cells } else { 1 });
            launch(ctx, player, if is_bfg { TypeNumber::BFG_BALL } else { TypeNumber::ROCKET });
        }
        FirePlasma => {
            spend_shot(ctx, 1);
            let frame = ctx.state.random.roll(RandomCaller::PlasmaFlash) & 1;
            flash(ctx, player, frame);
            launch(ctx, player, TypeNumber::PLASMA);
        }
        FireOldBFG => fire_beta_plasma(ctx, player),
        WeaponProjectile => {
            let [kind, offsets @ ..] = state.args_or([0; 5]);
            if let Some(missile) = TypeNumber::from_patch(kind).and_then(|kind| launch(ctx, player, kind)) {
                adjust(ctx, missile, player, offsets);
                ctx.state.things[missile].animation.tracer = ctx.state.aim_target.map(Target::Thing);
            }
        }
        WeaponBulletAttack => {
            let slope = aim_bullets(ctx, player);
            fire_bullets(ctx, player, slope, state.args_or([0, 0, 1, 5, 3]), ctx.state.player.hands.attack);
        }
        WeaponMeleeAttack => {
            let [base, faces, berserk, _, range] = state.args_or([2, 10, Fixed::ONE.0, 0, 0]);
            let damage = ctx.state.random.die(RandomCaller::Mbf21, faces).wrapping_mul(base);
            let damage = if has_berserk { damage.wrapping_mul(berserk) >> 16 } else { damage };
            punch(ctx, player, RandomCaller::Mbf21, if range == 0 { reach } else { Fixed(range) }, damage);
        }
        // The rest only make light or sounds, or are for things.
        _ => {}
    }
}

fn sound_shot(ctx: &mut TicContext, player: ThingId) {
    ctx.start_sound(
        player,
        SoundSource::Weapon,
        ctx.state.player.weapon.volume,
        ctx.state.player.hands.attack,
    );
}

/// The count that the weapon in hand spends from. Doom takes a weapon without ammunition past the end of its
/// list, to the most shells that the player can hold.
fn rounds<'a>(ctx: &'a mut TicContext) -> &'a mut i32 {
    let (kind, inventory) = (weapon_in_hand(ctx).ammo, &mut ctx.state.player.inventory);
    match kind {
        Some(kind) => &mut inventory.ammo[kind],
        None => &mut inventory.max_ammo[SHELLS],
    }
}

pub fn spend(ctx: &mut TicContext, amount: i32) {
    let is_mbf21 = ctx.rules.is_mbf21();
    if ctx.data.settings.inventory && (!is_mbf21 || weapon_in_hand(ctx).ammo.is_some()) {
        let rounds = rounds(ctx);
        *rounds = rounds.wrapping_sub(amount).max(if is_mbf21 { 0 } else { i32::MIN });
    }
}

fn spend_shot(ctx: &mut TicContext, usual: i32) {
    let weapon = weapon_in_hand(ctx);
    spend(
        ctx,
        if ctx.rules.is_mbf21() && weapon.is_ammo_per_shot_patched { weapon.ammo_per_shot } else { usual },
    );
}

fn recoil(ctx: &mut TicContext, player: ThingId, input: i32) {
    let actor = &mut ctx.state.things[player];
    if ctx.rules.has(GameOption::WeaponRecoil) && !actor.is(ActorFlag::NoClip) {
        actor.momentum += (actor.angle + Angle::WEST).times(Fixed(2048 * input));
    }
}

/// Starts the flash this many states on from its first.
fn flash(ctx: &mut TicContext, player: ThingId, frame: i32) {
    let state = ctx.data.info.state_numbered(weapon_in_hand(ctx).flash.0 as i32 + frame);
    set_layer(ctx, player, FLASH, state.unwrap_or(StateId::NONE));
    recoil(ctx, player, RECOIL[ctx.state.player.hands.ready as usize]);
}

/// A short hitscan, a little aside. Returns the bearing of what it was aimed at.
fn swing(
    ctx: &mut TicContext,
    player: ThingId,
    caller: RandomCaller,
    range: Fixed,
    damage: i32,
) -> Option<Angle> {
    sound_shot(ctx, player);
    let angle = ctx.state.things[player].angle + random_turn(ctx, caller, 18);
    let slope = aim_past_friends(ctx, player, angle, range);
    Volley::new(player, range, ctx.state.player.hands.attack).fire(ctx, angle, slope, damage);
    Some((ctx.state.things[ctx.state.aim_target?].at - ctx.state.things[player].at).bearing())
}

fn punch(ctx: &mut TicContext, player: ThingId, caller: RandomCaller, range: Fixed, damage: i32) {
    if let Some(bearing) = swing(ctx, player, caller, range, damage) {
        ctx.state.things[player].angle = bearing;
    }
}

fn saw(ctx: &mut TicContext, player: ThingId, range: Fixed) {
    let damage = 2 * ctx.state.random.die(RandomCaller::Saw, 10);
    let Some(bearing) = swing(ctx, player, RandomCaller::Saw, range, damage) else { return };
    let actor = &mut ctx.state.things[player];
    let turn = bearing - actor.angle;
    actor.angle = match turn > Angle::WEST {
        true if turn < Angle::EAST - SAW_TURN => bearing + SAW_OVERSHOOT,
        true => actor.angle - SAW_TURN,
        false if turn > SAW_TURN => bearing - SAW_OVERSHOOT,
        false => actor.angle + SAW_TURN,
    };
    actor.flags |= ActorFlag::JustAttacked;
}

/// Looks along an angle and to each side of it, and returns the first angle and slope that find a thing.
fn sweep(ctx: &mut TicContext, player: ThingId, middle: Angle, is_careful: bool) -> Option<(Angle, Fixed)> {
    [middle, middle + SWEEP, middle - SWEEP].into_iter().find_map(|angle| {
        let slope = aim(ctx, player, angle, AUTOAIM_RANGE, is_careful);
        ctx.state.aim_target.map(|_| (angle, slope))
    })
}

/// Under MBF it looks first past friends, and then again from `second_middle`.
fn autoaim(ctx: &mut TicContext, player: ThingId, second_middle: Angle) -> (Angle, Fixed) {
    let (facing, is_mbf) = (ctx.state.things[player].angle, ctx.rules.is_mbf());
    let found = sweep(ctx, player, facing, is_mbf);
    let found = found.or_else(|| is_mbf.then(|| sweep(ctx, player, facing + second_middle, false)).flatten());
    found.unwrap_or((facing, Fixed::ZERO))
}

/// `P_BulletSlope`, which in MBF forgets to turn back before its second sweep.
fn aim_bullets(ctx: &mut TicContext, player: ThingId) -> Fixed {
    sound_shot(ctx, player);
    autoaim(ctx, player, Angle::EAST - SWEEP).1
}

/// Spends, flashes and aims, and returns the volley with its slope.
fn discharge(ctx: &mut TicContext, player: ThingId, rounds: i32, flash_frame: i32) -> (Volley, Fixed) {
    enter(ctx, player, FIRING_STATE);
    spend_shot(ctx, rounds);
    flash(ctx, player, flash_frame);
    (Volley::new(player, BULLET_RANGE, ctx.state.player.hands.attack), aim_bullets(ctx, player))
}

fn fire_gun(ctx: &mut TicContext, player: ThingId, flash_frame: i32, pellets: u32, is_exact: bool) {
    let (mut volley, slope) = discharge(ctx, player, 1, flash_frame);
    for _ in 0..pellets {
        let damage = 5 * ctx.state.random.die(RandomCaller::BulletDamage, 3);
        let error = if is_exact { Angle::EAST } else { random_turn(ctx, RandomCaller::BulletSpread, 18) };
        volley.fire(ctx, ctx.state.things[player].angle + error, slope, damage);
    }
}

fn fire_both_barrels(ctx: &mut TicContext, player: ThingId) {
    let (mut volley, slope) = discharge(ctx, player, 2, 0);
    for _ in 0..20 {
        let damage = 5 * ctx.state.random.die(RandomCaller::SuperShotgun, 3);
        let angle = ctx.state.things[player].angle + random_turn(ctx, RandomCaller::SuperShotgun, 19);
        let slope = slope + Fixed(ctx.state.random.spread(RandomCaller::SuperShotgun) << 5);
        volley.fire(ctx, angle, slope, damage);
    }
}

/// `P_SpawnPlayerMissile`; `None` if it burst at once.
fn launch(ctx: &mut TicContext, player: ThingId, kind: TypeNumber) -> Option<ThingId> {
    sound_shot(ctx, player);
    let (angle, slope) = autoaim(ctx, player, Angle::EAST);
    let missile = load(ctx, player, kind)?;
    steer(ctx, missile, angle);
    ctx.state.things[missile].momentum_z = speed_of(ctx, missile).times(slope);
    start_flight(ctx, missile, ctx.state.player.hands.attack).then_some(missile)
}

/// `A_FireOldBFG`.
fn fire_beta_plasma(ctx: &mut TicContext, player: ThingId) {
    const SPEED: Fixed = Fixed::units(25);
    sound_shot(ctx, player);
    recoil(ctx, player, 5);
    spend_shot(ctx, 1);
    for kind in TypeNumber::BETA_PLASMA {
        let [turn, rise] =
            [1_398_101, 1_677_721].map(|step| ((ctx.state.random.roll(RandomCaller::Bfg) & 127) - 64) * step);
        let actor = &ctx.state.things[player];
        let (angle, z) =
            (actor.angle + Angle(turn as u32), actor.z + Fixed::units(62) - ctx.state.player.hands.drop);
        let Some(missile) = spawn_type(ctx, kind, actor.at, z) else { return };
        let actor = &mut ctx.state.things[missile];
        (actor.target, actor.angle, actor.momentum) =
            (Some(Target::Thing(player)), angle, angle.times(SPEED));
        actor.momentum_z = SPEED.times(Angle(-rise as u32).slope_below());
        start_flight(ctx, missile, ctx.state.player.hands.attack);
    }
}

/// `A_BFGSpray`: 40 rays from the shooter, fanned about the way that the ball flew.
pub fn spray(ctx: &mut TicContext, ball: ThingId) {
    let Some(shooter) = owner_of(ctx, ball).filter(|_| ctx.data.settings.damage) else { return };
    for ray in 0..40 {
        let angle = ctx.state.things[ball].angle - Angle::eighths(1) + Angle(ray * 26_843_545);
        aim_past_friends(ctx, shooter, angle, AUTOAIM_RANGE);
        let Some(victim) = ctx.state.aim_target else { continue };
        let actor = &ctx.state.things[victim];
        spawn_type(ctx, TypeNumber::BFG_FLASH, actor.at, actor.z + (actor.height >> 2));
        let amount = (0..15).map(|_| ctx.state.random.die(RandomCaller::Bfg, 8)).sum();
        ctx.behaviour.damage(ctx, Damage::by(shooter, victim, amount, motive(ctx, ball)));
    }
}
