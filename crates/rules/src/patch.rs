//! A scenario's changes to Doom's tables and options.
//!
//! A row is a table's name, an entry's number where it has entries, then `key=value` fields:
//! `thing 12 health=140 mass=40`. Things count from 1, as in DeHackEd.

use std::sync::Arc;

use crate::table::entry;
use crate::{BossAction, GameInfo, RuleSet, StateAction, TypeNumber, WeaponSlot};

/// The highest number of a state or a thing, which keeps a patched table to a few megabytes.
pub const MAX_TABLE_NUMBER: u32 = 200_000;

impl RuleSet {
    /// The game's tables after a patch.
    #[doc(hidden)]
    pub fn patched(self, rows: &[String]) -> Result<Arc<GameInfo>, String> {
        self.info().patched(rows)
    }
}

impl GameInfo {
    /// These tables after a patch. A game without state tables ignores it. An error names the row.
    pub fn patched(self: &Arc<Self>, rows: &[String]) -> Result<Arc<Self>, String> {
        if rows.is_empty() || !self.rules.has_state_tables() {
            return Ok(self.clone());
        }
        let mut info = Self::clone(self);
        for (index, row) in rows.iter().enumerate() {
            info.apply_row(&row.to_ascii_lowercase()).map_err(|cause| format!("row {index}: {cause}"))?;
        }
        info.complete_tables()?;
        Ok(Arc::new(info))
    }

    fn apply_row(&mut self, row: &str) -> Result<(), String> {
        let mut words = row.split_ascii_whitespace();
        let table = words.next().unwrap_or_default();
        let range = match table {
            "thing" | "boss" => Some(1..=MAX_TABLE_NUMBER),
            "state" => Some(0..=MAX_TABLE_NUMBER),
            "weapon" => Some(0..=8),
            "ammo" => Some(0..=3),
            "misc" | "options" | "textures" | "bosses" => None,
            _ => return Err(format!("there is no table named \"{table}\"")),
        };
        let number = match range {
            Some(range) => {
                words.next().and_then(|word| word.parse().ok()).filter(|n| range.contains(n)).ok_or_else(
                    || format!("\"{table}\" needs a number from {} to {}", range.start(), range.end()),
                )?
            }
            None => 0,
        };
        self.has_patched_things |= table == "thing" || row.contains("action=") || row.contains("next=");
        match table {
            "thing" => self.add_type(TypeNumber(number - 1)),
            "state" => self.add_states_to(number),
            "bosses" => self.boss_actions = Some(Vec::new()),
            "boss" => {
                let action = BossAction { boss: TypeNumber(number - 1), special: 0, tag: 0 };
                self.boss_actions.get_or_insert_default().push(action);
            }
            _ => {}
        }
        for (key, value) in words.map(entry) {
            if (table, key) == ("state", "action") {
                let action = StateAction::named(value);
                if action.is_none() && value != "none" {
                    return Err(format!("there is no action named \"{value}\""));
                }
                self.states[number as usize].action = action;
                continue;
            }
            let value = value.parse().map_err(|_| format!("\"{key}\" needs a whole number"))?;
            self.set_field(table, number as usize, key, value)
                .ok_or_else(|| format!("\"{table}\" has no field \"{key}\""))?;
        }
        Ok(())
    }

    fn set_field(&mut self, table: &str, number: usize, key: &str, value: i32) -> Option<()> {
        match (table, key) {
            ("thing", _) => {
                let id = self.types_by_number[number - 1]?;
                self[id].set_number(key, value)?;
            }
            ("state", _) => self.states[number].set_number(key, value)?,
            ("weapon", _) => self.weapons[number].table.set_number(key, value)?,
            ("ammo", "max") => self.amounts.max_ammo[number] = value,
            ("ammo", "load") => self.amounts.ammo_load[number] = value,
            ("misc", "helper") => self.helper = TypeNumber::from_patch(value),
            ("misc", _) => {
                self.amounts.set_number(key, value)?;
                if key == "bfg-cells" {
                    self.weapons[WeaponSlot::Bfg as usize].table.ammo_per_shot = value;
                }
            }
            ("options", _) => self.rules.options.set(self.rules.engine, key, value)?,
            ("textures", _) => self.texture_heights.push((key.to_owned(), value)),
            ("boss", "special") => self.boss_actions.as_mut()?.last_mut()?.special = value,
            ("boss", "tag") => self.boss_actions.as_mut()?.last_mut()?.tag = value,
            _ => return None,
        }
        Some(())
    }
}
