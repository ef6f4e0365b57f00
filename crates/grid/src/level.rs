//! Loudness, and what a square does to it.

/// A loudness from 0 to 20, in thousandths, so that sums are exact in any order. One level is 8 dB.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u16);

impl Level {
    pub const SILENT: Self = Self(0);
    pub const MAX: Self = Self(20_000);

    /// A whole level, capped at 20.
    pub const fn new(level: u8) -> Self {
        Self::from_thousandths(level as u32 * 1000)
    }

    /// Capped at 20.
    pub const fn from_thousandths(thousandths: u32) -> Self {
        if thousandths > Self::MAX.0 as u32 { Self::MAX } else { Self(thousandths as u16) }
    }

    pub const fn thousandths(self) -> u16 {
        self.0
    }

    /// The level as it is shown: halves round up.
    pub const fn rounded(self) -> u8 {
        ((self.0 + 500) / 1000) as u8
    }

    /// Rounded down, so that it reaches a whole or half level only when the level does.
    pub const fn tenths(self) -> u8 {
        (self.0 / 100) as u8
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }
}

/// How loud a sound starts, and how fast it fades. A bare volume converts to one that fades as the grid's settings say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loudness {
    /// Above 20 counts as 20.
    pub volume: u8,
    loss: Option<Level>,
}

impl Loudness {
    /// A sound that fades to nothing over some squares of open air.
    pub fn reaching(volume: u8, squares: u16) -> Self {
        let loss = u32::from(Level::new(volume).0).div_ceil(squares.max(1).into());
        Self { volume, loss: Some(Level::from_thousandths(loss.max(1))) }
    }

    /// One that fades as fast from another volume, and so reaches further if that is louder.
    pub fn with_volume(self, volume: u8) -> Self {
        Self { volume, ..self }
    }

    /// What it loses each step, on a grid whose own loss is `usual`.
    pub fn loss(self, usual: Level) -> Level {
        self.loss.unwrap_or(usual)
    }
}

impl From<u8> for Loudness {
    fn from(volume: u8) -> Self {
        Self { volume, loss: None }
    }
}

/// What one sound loses in a step along none, one, two and three axes at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Losses([Level; 4]);

impl Losses {
    pub fn new(loss: Level, is_round: bool) -> Self {
        let lengths = if is_round { [1000, 1000, 1414, 1732] } else { [1000; 4] };
        Self(lengths.map(|length| Level::from_thousandths(u32::from(loss.0) * length / 1000)))
    }

    #[inline(always)]
    pub fn straight(self) -> Level {
        self.0[1]
    }

    #[inline(always)]
    pub fn along(&self, axes: u8) -> Level {
        self.0[usize::from(axes & 3)]
    }
}

/// What a square, or something in it, does to each part of a sound that enters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Effect {
    /// From 0 to 100 percent.
    pub dampening: u8,
    /// In percent. A part, with all that descends from it, is amplified at most once.
    pub amplification: u16,
}

impl Effect {
    pub const NONE: Self = Self { dampening: 0, amplification: 0 };

    pub const fn dampen(percent: u8) -> Self {
        Self { dampening: percent, amplification: 0 }
    }

    pub const fn amplify(percent: u16) -> Self {
        Self { dampening: 0, amplification: percent }
    }

    /// Both in one square: each dampens what the other lets through, and amplifications add up.
    pub fn and(self, other: Self) -> Self {
        Self {
            dampening: 100 - ((self.kept() * other.kept() + 50) / 100) as u8,
            amplification: self.amplification.saturating_add(other.amplification),
        }
    }

    fn kept(self) -> u32 {
        100u32.saturating_sub(self.dampening.into())
    }
}

/// A part's level times two, plus one while it can still be amplified, so that one comparison picks the stronger.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strength(pub u16);

impl Strength {
    pub fn fresh(level: Level) -> Self {
        Self(level.0 << 1 | 1)
    }

    pub fn level(self) -> Level {
        Level(self.0 >> 1)
    }

    pub fn is_gone(self) -> bool {
        self.0 < 2
    }

    pub fn is_fresh(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn less(self, loss: Level) -> Self {
        Self(self.0.saturating_sub(loss.0 << 1))
    }

    /// `percent` is at most 100.
    pub fn share(self, percent: u8) -> Self {
        Self(((u32::from(self.0 >> 1) * u32::from(percent) / 100) as u16) << 1 | self.0 & 1)
    }

    pub fn under(self, effect: Effect) -> Self {
        let dampened = self.share(effect.kept() as u8);
        if effect.amplification == 0 || !self.is_fresh() {
            return dampened;
        }
        let amplified = u32::from(dampened.level().0) * (100 + u32::from(effect.amplification)) / 100;
        Self(Level::from_thousandths(amplified).0 << 1)
    }
}
