//! A creature's ears: what they notice, and what loud sound does to them.

use crate::{Effect, Level, level::Strength};

const DECIBELS_PER_LEVEL: u32 = 8;
// A dose is thousandths of a decibel above the tolerance, times milliseconds.
const DECIBEL_SECOND: u64 = 1_000_000;
const RECOVERED: u64 = 3 * DECIBEL_SECOND;
const DULLED: u64 = 6 * DECIBEL_SECOND;
const DEAFENED: u64 = 18 * DECIBEL_SECOND;
const BURST: u64 = 60 * DECIBEL_SECOND;
/// The dose recovered in each millisecond at or below the tolerance: a decibel-second a second.
const REST: u64 = 1000;
/// This far above the tolerance, in thousandths of a decibel, one blast is enough.
const BLAST: u32 = 48_000;
/// How many levels louder a sound must be for dulled ears to notice it.
const DULLING: u8 = 4;

/// What a creature's ears are like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hearing {
    /// The lowest level that it notices.
    pub threshold: u8,
    /// The loudness that it bears without harm, in decibels.
    pub tolerance: u16,
    /// The share of every level that its ear protection takes away, in percent.
    pub protection: u8,
}

impl Default for Hearing {
    fn default() -> Self {
        Self { threshold: 3, tolerance: 112, protection: 0 }
    }
}

impl Hearing {
    /// What gets past the ear protection.
    pub fn heard(self, level: Level) -> Level {
        Strength::fresh(level).under(Effect::dampen(self.protection)).level()
    }
}

/// How well ears work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Condition {
    #[default]
    Normal,
    Dulled,
    /// Until the dose has worn off.
    Deaf,
    /// Permanent.
    Burst,
}

/// The accumulated dose and condition of one pair of ears.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ears {
    dose: u64,
    condition: Condition,
}

impl Ears {
    /// Exposes the ears to a level for some time. Returns the new condition if it changed.
    pub fn expose(&mut self, hearing: Hearing, level: Level, milliseconds: u32) -> Option<Condition> {
        self.expose_with_blast(hearing, level, level, milliseconds)
    }

    /// As [`expose`](Self::expose), when only `sharp` of the level strikes at once and can count as a blast.
    pub fn expose_with_blast(
        &mut self,
        hearing: Hearing,
        level: Level,
        sharp: Level,
        milliseconds: u32,
    ) -> Option<Condition> {
        if self.condition == Condition::Burst {
            return None;
        }
        let excess = |level| {
            let decibels = u32::from(hearing.heard(level).thousandths()) * DECIBELS_PER_LEVEL;
            decibels.saturating_sub(u32::from(hearing.tolerance) * 1000)
        };
        self.dose = match excess(level) {
            0 => self.dose.saturating_sub(REST * u64::from(milliseconds)),
            BLAST.. if excess(sharp) >= BLAST => BURST,
            excess => BURST.min(self.dose + u64::from(excess) * u64::from(milliseconds)),
        };
        let condition = match self.dose {
            BURST.. => Condition::Burst,
            DEAFENED.. => Condition::Deaf,
            DULLED.. if self.condition == Condition::Normal => Condition::Dulled,
            ..RECOVERED => Condition::Normal,
            _ => self.condition,
        };
        (std::mem::replace(&mut self.condition, condition) != condition).then_some(condition)
    }

    pub fn condition(self) -> Condition {
        self.condition
    }

    /// From 0 to 1. Hearing dulls at 0.1, goes at 0.3 and is back below 0.05; at 1 the eardrums burst.
    pub fn dose(self) -> f64 {
        self.dose as f64 / BURST as f64
    }

    /// The lowest level that they notice now, behind any protection; `None` while they are deaf.
    pub fn threshold(self, hearing: Hearing) -> Option<u8> {
        match self.condition {
            Condition::Normal => Some(hearing.threshold.max(1)),
            Condition::Dulled => Some(hearing.threshold.max(1).saturating_add(DULLING)),
            Condition::Deaf | Condition::Burst => None,
        }
    }

    /// The lowest level in a square that they notice, in thousandths, which protection may put beyond 20.
    /// `None` while they are deaf, or if the protection passes nothing.
    pub fn needs(self, hearing: Hearing) -> Option<u32> {
        let passed = 100u32.checked_sub(hearing.protection.into()).filter(|&passed| passed > 0)?;
        Some((u32::from(self.threshold(hearing)?) * 100_000).div_ceil(passed))
    }

    /// Whether they notice a square's level.
    pub fn notice(self, hearing: Hearing, level: Level) -> bool {
        let heard = u32::from(hearing.heard(level).thousandths());
        self.threshold(hearing).is_some_and(|threshold| heard >= u32::from(threshold) * 1000)
    }
}
