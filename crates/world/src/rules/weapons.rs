//! The player's weapons. Times are tics from the press that a ready weapon accepts.

use noisebox_map::Fixed;

use super::Rules;
use super::table::{entry, length, number, numbers, rows, same_name};
use crate::scenario::CustomWeapon;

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
    pub rays: u32,
    pub range: Fixed,
    /// The names of the missiles in each shot, from left to right.
    pub missiles: Vec<&'static str>,
    /// Where attacks after the first are timed differently: the first gap, and their shots.
    pub(crate) held: Option<(u32, Vec<u32>)>,
    /// When ready, it reads the button once in this many tics.
    pub(crate) polls: u32,
    pub(crate) needs_fresh_press: bool,
    /// The opening shots of a burst do not spread.
    pub(crate) first_shot_true: bool,
    pub(crate) spreads_wide: bool,
    /// Strife's dagger, which wakes the guards that see it used.
    pub(crate) stabs: bool,
}

impl Weapon {
    pub const CUSTOM: &str = "custom";

    fn read(words: &[&'static str], label: &'static str) -> Self {
        let mut weapon = Self { name: words[0], label, alerts: true, polls: 1, ..Self::default() };
        let (mut first_repeat, mut fan) = (0, 1);
        for (key, value) in words[1..].iter().map(|word| entry(word)) {
            let count = || number(value) as u32;
            match key {
                "volume" => weapon.volume = count() as u8,
                "idle" => weapon.idle_volume = count() as u8,
                "shots" => weapon.shots = numbers(value),
                "repeat" => weapon.repeat = count(),
                "first-repeat" => first_repeat = count(),
                "held" => weapon.held = Some((first_repeat, numbers(value))),
                "rays" => weapon.rays = count(),
                "range" => weapon.range = length(value),
                "fan" => fan = count() as usize,
                "fires" => weapon.missiles = value.split(',').collect::<Vec<_>>().repeat(fan),
                "polls" => weapon.polls = count(),
                "silent" => weapon.alerts = false,
                "fresh-press" => weapon.needs_fresh_press = true,
                "first-true" => weapon.first_shot_true = true,
                "wide" => weapon.spreads_wide = true,
                "stabs" => weapon.stabs = true,
                _ => panic!("{key} is not a weapon's figure"),
            }
        }
        weapon
    }

    /// The user's own weapon. One whose missile the game lacks is a hitscan.
    pub fn custom(custom: &CustomWeapon, rules: &Rules) -> Self {
        let missile = rules.missile(&custom.missile).filter(|_| !custom.missile.is_empty());
        let mut weapon = rules.weapons()[rules.weapons().len() - 1].clone();
        weapon.alerts = !custom.silent;
        weapon.volume = custom.volume.min(20);
        weapon.shots = vec![custom.wind_up.into()];
        // An attack that began again before its shot would never fire.
        weapon.repeat = u32::from(custom.repeat).max(u32::from(custom.wind_up) + 1);
        weapon.rays = missile.is_none().into();
        weapon.missiles = missile.iter().map(|kind| kind.name).collect();
        weapon
    }
}

/// A game's weapons, then the custom one.
pub(super) fn read(table: &'static str) -> Vec<Weapon> {
    let custom = "custom volume=12 shots=4 repeat=14 rays=1 range=2048 first-true | custom weapon";
    rows(table).chain(rows(custom)).map(|(words, label)| Weapon::read(&words, label)).collect()
}

impl Rules {
    /// The game's weapons. The last is the custom one, with its default figures.
    pub fn weapons(&self) -> &'static [Weapon] {
        &self.cast.weapons
    }

    /// The named weapon; the usual one for an empty name.
    pub fn weapon(&self, name: &str) -> Option<&'static Weapon> {
        let name = if name.is_empty() { self.usual_weapon } else { name };
        self.weapons().iter().find(|weapon| same_name(name, weapon.name))
    }
}
