//! What the player gets from each pickup.

use noisebox_engine::context::TicContext;
use noisebox_engine::state::Power;
use noisebox_events::What;
use noisebox_map::{Fixed, ThingId};
use noisebox_rules::WeaponSlot::{self, *};
use noisebox_rules::{ActorFlag, WeaponFlag};

pub const BULLETS: usize = 0;
pub const SHELLS: usize = 1;
pub const CELLS: usize = 2;
pub const ROCKETS: usize = 3;

#[derive(Clone, Copy)]
enum Gift {
    GreenArmour,
    BlueArmour,
    HealthBonus,
    ArmourBonus,
    Key(u8),
    Medicine(i32),
    Soulsphere,
    Megasphere,
    /// With the tics that it lasts.
    Power(Power, i32),
    /// The kind, and how many loads.
    Ammo(usize, i32),
    Backpack,
    Weapon(WeaponSlot),
    Nothing,
}

/// A pickup's effect goes by the number of the sprite that it shows.
fn gift_of(sprite: i32) -> Gift {
    match sprite {
        55 => Gift::GreenArmour,
        56 => Gift::BlueArmour,
        60 => Gift::HealthBonus,
        61 => Gift::ArmourBonus,
        62..=67 => Gift::Key([0, 2, 1, 3, 5, 4][sprite as usize - 62]),
        68 => Gift::Medicine(10),
        69 => Gift::Medicine(25),
        70 => Gift::Soulsphere,
        71 => Gift::Power(Power::Invulnerability, 1050),
        72 => Gift::Power(Power::Berserk, 1),
        73 => Gift::Power(Power::Invisibility, 2100),
        74 => Gift::Megasphere,
        75 => Gift::Power(Power::Suit, 2100),
        76 => Gift::Power(Power::Map, 1),
        77 => Gift::Power(Power::Visor, 4200),
        78..=85 => Gift::Ammo(
            [BULLETS, ROCKETS, CELLS, SHELLS][(sprite as usize - 78) / 2],
            [1, 5][sprite as usize % 2],
        ),
        86 => Gift::Backpack,
        87..=93 => Gift::Weapon(
            [Bfg, Chaingun, Chainsaw, RocketLauncher, PlasmaGun, Shotgun, SuperShotgun][sprite as usize - 87],
        ),
        _ => Gift::Nothing,
    }
}

/// `P_TouchSpecialThing`. A voodoo doll collects for the player.
pub fn touch(ctx: &mut TicContext, item: ThingId, toucher: ThingId) {
    let (pickup, actor) = (&ctx.state.things[item], &ctx.state.things[toucher]);
    let (rise, flags) = (pickup.z - actor.z, pickup.flags);
    let gift = gift_of(ctx.data.info[pickup.animation.state].sprite);
    if rise > actor.height || rise < Fixed::units(-8) || actor.health <= 0 {
        return;
    }
    if give(ctx, gift, flags.contains(ActorFlag::Dropped)) {
        let item_name = (ctx.type_of(item).label, item);
        ctx.record_event(toucher, None, |kind| What::PickedUp { kind, item: item_name });
        ctx.state.player.inventory.items += u32::from(flags.contains(ActorFlag::CountsAsItem));
        ctx.state.things.remove(item);
    }
}

/// Returns whether the gift was taken.
fn give(ctx: &mut TicContext, gift: Gift, is_dropped: bool) -> bool {
    let (amounts, is_boom) = (&ctx.data.info.amounts, ctx.rules.is_boom());
    let inventory = &mut ctx.state.player.inventory;
    let (health, medicine_limit) = (inventory.health, amounts.max_health.filter(|_| is_boom).unwrap_or(100));
    match gift {
        Gift::GreenArmour => return give_armour(ctx, amounts.green_armour_class),
        Gift::BlueArmour => return give_armour(ctx, amounts.blue_armour_class),
        Gift::HealthBonus => {
            let limit =
                if is_boom { medicine_limit.wrapping_mul(2) } else { amounts.max_health.unwrap_or(200) };
            set_health(ctx, health.saturating_add(1).min(limit));
        }
        Gift::ArmourBonus => {
            inventory.armour = inventory.armour.saturating_add(1).min(amounts.max_armour);
            if inventory.armour_class == 0 {
                inventory.armour_class = if is_boom { amounts.green_armour_class } else { 1 };
            }
        }
        Gift::Key(bit) => inventory.keys |= 1 << bit,
        Gift::Medicine(_) if health >= medicine_limit => return false,
        Gift::Medicine(amount) => set_health(ctx, health.saturating_add(amount).min(medicine_limit)),
        Gift::Soulsphere => {
            set_health(ctx, health.saturating_add(amounts.soulsphere_health).min(amounts.max_soulsphere))
        }
        Gift::Megasphere if !ctx.data.is_doom2() => return false,
        Gift::Megasphere => {
            set_health(ctx, amounts.megasphere_health);
            give_armour(ctx, if is_boom { amounts.blue_armour_class } else { 2 });
        }
        Gift::Power(Power::Map, _) if inventory.has(Power::Map) => return false,
        Gift::Power(power, tics) => give_power(ctx, power, tics),
        Gift::Ammo(BULLETS, 1) if is_dropped => return give_ammo(ctx, BULLETS, 0),
        Gift::Ammo(kind, loads) => return give_ammo(ctx, kind, loads),
        Gift::Backpack => {
            if !std::mem::replace(&mut inventory.has_backpack, true) {
                inventory.max_ammo = inventory.max_ammo.map(|most| most.wrapping_mul(2));
            }
            (0..4).for_each(|kind| _ = give_ammo(ctx, kind, 1));
        }
        Gift::Weapon(slot) => {
            return give_weapon(ctx, slot, is_dropped && matches!(slot, Shotgun | SuperShotgun | Chaingun));
        }
        Gift::Nothing => {}
    }
    true
}

fn set_health(ctx: &mut TicContext, health: i32) {
    ctx.state.player.inventory.health = health;
    if let Some(player) = ctx.state.player.id {
        ctx.state.things[player].health = health;
    }
}

fn give_armour(ctx: &mut TicContext, class: i32) -> bool {
    let (inventory, points) = (&mut ctx.state.player.inventory, class.wrapping_mul(100));
    let is_better = inventory.armour < points;
    if is_better {
        (inventory.armour, inventory.armour_class) = (points, class);
    }
    is_better
}

fn give_power(ctx: &mut TicContext, power: Power, tics: i32) {
    let player = &mut ctx.state.player;
    player.inventory.powers[power as usize] = tics;
    if power == Power::Berserk {
        if player.hands.ready != Fist {
            player.hands.pending = Some(Fist);
        }
        give(ctx, Gift::Medicine(100), false);
    } else if let Some(player) = player.id.filter(|_| power == Power::Invisibility) {
        ctx.state.things[player].flags |= ActorFlag::Shadow;
    }
}

pub fn give_weapon(ctx: &mut TicContext, slot: WeaponSlot, is_dropped: bool) -> bool {
    let ammo = ctx.data.info.weapons()[slot as usize].table.ammo;
    let took_ammo = ammo.is_some_and(|kind| give_ammo(ctx, kind, if is_dropped { 1 } else { 2 }));
    let player = &mut ctx.state.player;
    let is_new = !player.inventory.owns(slot);
    if is_new {
        player.inventory.weapons |= 1 << slot as u32;
        player.hands.pending = Some(slot);
    }
    is_new || took_ammo
}

/// 0 loads is half of one. New ammunition may bring out a weapon for it.
fn give_ammo(ctx: &mut TicContext, kind: usize, loads: i32) -> bool {
    let (info, player) = (&ctx.data.info, &mut ctx.state.player);
    let (inventory, ready, load) = (&mut player.inventory, player.hands.ready, info.amounts.ammo_load[kind]);
    let before = inventory.ammo[kind];
    if before == inventory.max_ammo[kind] {
        return false;
    }
    let amount = if loads == 0 { load / 2 } else { load.wrapping_mul(loads) };
    let amount = amount << u32::from(matches!(ctx.data.settings.skill, 1 | 5));
    let after = before.wrapping_add(amount).min(inventory.max_ammo[kind]);
    inventory.ammo[kind] = after;
    let table = |slot: WeaponSlot| &info.weapons()[slot as usize].table;
    let better = if ctx.rules.is_mbf21() {
        let may_switch = table(ready).is(WeaponFlag::AutoSwitchFrom) && table(ready).ammo != Some(kind);
        WeaponSlot::ALL.into_iter().rev().take_while(|&slot| may_switch && slot > ready).find(|&slot| {
            let weapon = table(slot);
            inventory.owns(slot)
                && !weapon.is(WeaponFlag::NoAutoSwitchTo)
                && weapon.ammo == Some(kind)
                && before < weapon.ammo_per_shot
                && weapon.ammo_per_shot <= after
        })
    } else {
        match (kind, ready) {
            _ if before != 0 => None,
            (BULLETS, Fist) => Some(if inventory.owns(Chaingun) { Chaingun } else { Pistol }),
            (SHELLS, Fist | Pistol) => Some(Shotgun),
            (CELLS, Fist | Pistol) => Some(PlasmaGun),
            (ROCKETS, Fist) => Some(RocketLauncher),
            _ => None,
        }
    };
    player.hands.pending = better.filter(|&slot| inventory.owns(slot)).or(player.hands.pending);
    true
}
