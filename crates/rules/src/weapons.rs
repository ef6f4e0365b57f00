//! The player's weapons. Times are tics from the press that a ready weapon accepts.

use noisebox_map::Fixed;

use crate::StateId;
use crate::table::{entry, length, number, numbers, rows};

/// One weapon, or one mode of it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Weapon {
    pub name: &'static str,
    pub label: &'static str,
    /// Whether beginning an attack raises the noise alert.
    pub alerts: bool,
    /// The volume of a shot on the grid, from 0 to 20. It is noisebox's choice: the games have none.
    pub volume: u8,
    /// Its volume while it is only held.
    pub idle_volume: u8,
    /// When one attack strikes or fires.
    pub shots: Vec<u32>,
    /// Tics between attacks while fire is held.
    pub repeat: u32,
    /// Hitscans in each shot, and their reach.
    pub hitscans: u32,
    pub range: Fixed,
    /// The names of the missiles in each shot, from left to right.
    pub missiles: Vec<&'static str>,
    pub refire: Option<Refire>,
    /// When ready, it reads the button once in this many tics.
    pub poll_period: u32,
    pub needs_fresh_press: bool,
    /// The opening shots of a burst do not spread.
    pub first_shot_accurate: bool,
    pub spreads_wide: bool,
    /// Strife's dagger, which wakes the guards that see it used.
    pub stabs: bool,
    /// Strife: holding it sets off the alarm lines that look for a weapon.
    pub trips_weapon_alarms: bool,
    /// `None` for a weapon that runs on the simplified timer, which alone reads the times and shots above.
    pub slot: Option<WeaponSlot>,
    pub table: TableWeapon,
}

/// Doom's weapons, in the order of its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WeaponSlot {
    Fist,
    Pistol,
    Shotgun,
    Chaingun,
    RocketLauncher,
    PlasmaGun,
    Bfg,
    Chainsaw,
    SuperShotgun,
}

impl WeaponSlot {
    pub const ALL: [Self; 9] = {
        use WeaponSlot::*;
        [Fist, Pistol, Shotgun, Chaingun, RocketLauncher, PlasmaGun, Bfg, Chainsaw, SuperShotgun]
    };
}

/// MBF21's flags of a weapon, from bit 0.
#[derive(Clone, Copy)]
pub enum WeaponFlag {
    NoThrust,
    Silent,
    NoAutoFire,
    /// Monsters that back away keep further from it.
    FleeMelee,
    AutoSwitchFrom,
    NoAutoSwitchTo,
}

/// The part of a weapon that only Doom's state tables use.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableWeapon {
    /// An index into the kinds of ammunition.
    pub ammo: Option<usize>,
    pub ammo_per_shot: i32,
    /// Under MBF21, Doom's own attacks spend `ammo_per_shot` only if a patch gave it.
    pub is_ammo_per_shot_patched: bool,
    pub raise: StateId,
    pub lower: StateId,
    pub ready: StateId,
    pub attack: StateId,
    pub flash: StateId,
    bits: i32,
}

impl TableWeapon {
    pub fn is(&self, flag: WeaponFlag) -> bool {
        self.bits >> flag as u32 & 1 == 1
    }

    pub(crate) fn states(&self) -> [StateId; 5] {
        [self.raise, self.lower, self.ready, self.attack, self.flash]
    }

    /// Sets a field; `None` if there is no such field.
    pub(crate) fn set_number(&mut self, key: &str, value: i32) -> Option<()> {
        let state = StateId(value as u32);
        match key {
            "ammo" => self.ammo = (0..4).contains(&value).then_some(value as usize),
            "ammo-per-shot" => (self.ammo_per_shot, self.is_ammo_per_shot_patched) = (value, true),
            "raise" => self.raise = state,
            "lower" => self.lower = state,
            "ready" => self.ready = state,
            "attack" => self.attack = state,
            "flash" => self.flash = state,
            "bits" => self.bits = value,
            _ => return None,
        }
        Some(())
    }
}

/// The timing of a weapon whose later attacks, with fire held, differ from its first.
#[derive(Clone, Debug, PartialEq)]
pub struct Refire {
    /// Tics from the first attack to the second.
    pub first_repeat: u32,
    /// When each later attack strikes or fires.
    pub shots: Vec<u32>,
}

impl Weapon {
    pub const CUSTOM: &str = "custom";

    fn read(words: &[&'static str], label: &'static str) -> Self {
        let mut weapon = Self { name: words[0], label, alerts: true, poll_period: 1, ..Self::default() };
        let (mut first_repeat, mut fan) = (0, 1);
        for (key, value) in words[1..].iter().map(|word| entry(word)) {
            let count = || number(value) as u32;
            match key {
                "volume" => weapon.volume = count() as u8,
                "idle" => weapon.idle_volume = count() as u8,
                "shots" => weapon.shots = numbers(value),
                "repeat" => weapon.repeat = count(),
                "first-repeat" => first_repeat = count(),
                "held" => weapon.refire = Some(Refire { first_repeat, shots: numbers(value) }),
                "hitscans" => weapon.hitscans = count(),
                "range" => weapon.range = length(value),
                "fan" => fan = count() as usize,
                "fires" => weapon.missiles = value.split(',').collect::<Vec<_>>().repeat(fan),
                "polls" => weapon.poll_period = count(),
                "silent" => weapon.alerts = false,
                "fresh-press" => weapon.needs_fresh_press = true,
                "first-accurate" => weapon.first_shot_accurate = true,
                "wide" => weapon.spreads_wide = true,
                "stabs" => weapon.stabs = true,
                "trips-alarms" => weapon.trips_weapon_alarms = true,
                "slot" => weapon.slot = Some(WeaponSlot::ALL[count() as usize]),
                "uses" => weapon.table.ammo_per_shot = number(value),
                _ => weapon.table.set_number(key, number(value)).expect("a weapon's field"),
            }
        }
        weapon
    }
}

/// A game's weapons, then the custom one.
pub(crate) fn read(table: &'static str) -> Vec<Weapon> {
    let custom = "custom volume=12 shots=4 repeat=14 hitscans=1 range=2048 first-accurate | custom weapon";
    rows(table).chain(rows(custom)).map(|(words, label)| Weapon::read(&words, label)).collect()
}
