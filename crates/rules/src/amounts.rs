//! Doom's amounts of health, armour and ammunition, which a patch may change.

/// Bullets, shells, cells and rockets.
pub const AMMO_NAMES: [&str; 4] = ["bullets", "shells", "cells", "rockets"];

#[derive(Clone, Debug, PartialEq)]
pub struct Amounts {
    pub max_ammo: [i32; 4],
    /// What the smallest pickup of each kind holds.
    pub ammo_load: [i32; 4],
    pub initial_health: i32,
    pub initial_bullets: i32,
    /// Doom reads it as the health bonus's limit, and Boom as the medikit's.
    pub max_health: Option<i32>,
    pub max_armour: i32,
    pub green_armour_class: i32,
    pub blue_armour_class: i32,
    pub max_soulsphere: i32,
    pub soulsphere_health: i32,
    pub megasphere_health: i32,
    pub bfg_cells: i32,
    /// Missiles hurt their shooter's own species.
    pub species_infight: bool,
}

impl Default for Amounts {
    fn default() -> Self {
        Self {
            max_ammo: [200, 50, 300, 50],
            ammo_load: [10, 4, 20, 1],
            initial_health: 100,
            initial_bullets: 50,
            max_health: None,
            max_armour: 200,
            green_armour_class: 1,
            blue_armour_class: 2,
            max_soulsphere: 200,
            soulsphere_health: 100,
            megasphere_health: 200,
            bfg_cells: 40,
            species_infight: false,
        }
    }
}

impl Amounts {
    /// Sets a field of DeHackEd's `Misc`; `None` if there is no such field.
    pub(crate) fn set_number(&mut self, key: &str, value: i32) -> Option<()> {
        match key {
            "initial-health" => self.initial_health = value,
            "initial-bullets" => self.initial_bullets = value,
            "max-health" => self.max_health = Some(value),
            "max-armor" => self.max_armour = value,
            "green-armor-class" => self.green_armour_class = value,
            "blue-armor-class" => self.blue_armour_class = value,
            "max-soulsphere" => self.max_soulsphere = value,
            "soulsphere-health" => self.soulsphere_health = value,
            "megasphere-health" => self.megasphere_health = value,
            "bfg-cells" => self.bfg_cells = value,
            "species-infight" => self.species_infight = value != 0,
            _ => return None,
        }
        Some(())
    }
}
