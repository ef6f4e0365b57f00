//! The one clock that Doom tics, GoldSrc frames and grid steps share.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A moment or a duration in 7000ths of a second, so that a tic and a millisecond are both whole.
/// Files hold seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Time(#[cfg_attr(feature = "schema", schemars(with = "f64"))] pub u32);

impl Time {
    pub const ZERO: Self = Self(0);
    pub const MILLISECOND: Self = Self(7);
    pub const TIC: Self = Self(200);
    pub const SECOND: Self = Self(7000);
    /// One day: small enough that two times can be added.
    pub const MAX: Self = Self(86_400 * Self::SECOND.0);

    /// The nearest time, or `None` if it is negative or more than a day.
    pub fn from_seconds(seconds: f64) -> Option<Self> {
        let ticks = libm::round(seconds * f64::from(Self::SECOND.0));
        (0.0..=f64::from(Self::MAX.0)).contains(&ticks).then_some(Self(ticks as u32))
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(Self::SECOND.0)
    }

    /// How many tics have run by this time.
    pub const fn tic(self) -> u32 {
        self.0 / Self::TIC.0
    }
}

impl std::ops::Add for Time {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Serialize for Time {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0.is_multiple_of(Self::SECOND.0) {
            return to.serialize_u32(self.0 / Self::SECOND.0);
        }
        // Four decimals distinguish any two times.
        to.serialize_f64(libm::round(self.seconds() * 1e4) / 1e4)
    }
}

impl<'de> Deserialize<'de> for Time {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let seconds = f64::deserialize(from)?;
        Self::from_seconds(seconds)
            .ok_or_else(|| de::Error::custom(format_args!("{seconds} is not a time from 0 to 86400 seconds")))
    }
}

/// Seconds, to a thousandth.
impl std::fmt::Display for Time {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        (libm::round(self.seconds() * 1e3) / 1e3).fmt(f)
    }
}
