//! What a player of Doom carries.

use noisebox_rules::{Amounts, WeaponSlot};

/// In the order of [`Inventory::powers`].
#[derive(Clone, Copy, PartialEq)]
pub enum Power {
    Invulnerability,
    Berserk,
    Invisibility,
    Suit,
    Map,
    Visor,
}

#[derive(Clone, Debug, Default)]
pub struct Inventory {
    /// The player's own count, which a voodoo doll's injuries lower too. It stops at 0.
    pub health: i32,
    pub armour: i32,
    pub armour_class: i32,
    pub ammo: [i32; 4],
    pub max_ammo: [i32; 4],
    pub has_backpack: bool,
    /// A bit for each weapon slot.
    pub weapons: u16,
    /// A bit for each key, as in `Lock`.
    pub keys: u8,
    /// Tics left; berserk and the map do not run out.
    pub powers: [i32; 6],
    pub kills: u32,
    pub items: u32,
    pub secrets: u32,
}

impl Inventory {
    /// A new player's. Unless it is limited, it holds every weapon and key, and all the ammunition that fits.
    pub(super) fn new(amounts: &Amounts, is_limited: bool) -> Self {
        Self {
            health: amounts.initial_health,
            ammo: if is_limited { [amounts.initial_bullets, 0, 0, 0] } else { amounts.max_ammo },
            max_ammo: amounts.max_ammo,
            weapons: if is_limited { 0b11 } else { 0b1_1111_1111 },
            keys: if is_limited { 0 } else { 0b11_1111 },
            ..Self::default()
        }
    }

    pub fn owns(&self, weapon: WeaponSlot) -> bool {
        self.weapons >> weapon as u32 & 1 == 1
    }

    pub fn has(&self, power: Power) -> bool {
        self.powers[power as usize] != 0
    }
}
