//! The engines' 16.16 numbers, and points and boxes made of them.

use std::fmt;
use std::ops::{Add, AddAssign, Neg, Shr, Sub, SubAssign};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A length in 65536ths of a map unit. It wraps on overflow, as the engines' do. Files hold map units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "ts", derive(tsify::Tsify))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Fixed(#[cfg_attr(feature = "schema", schemars(with = "f64"))] pub i32);

impl Fixed {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1 << 16);
    pub const MIN: Self = Self(i32::MIN);
    pub const MAX: Self = Self(i32::MAX);

    pub const fn units(units: i32) -> Self {
        Self(units.wrapping_shl(16))
    }

    /// The nearest value, or `None` outside -32768..32768.
    pub fn from_f64(units: f64) -> Option<Self> {
        let raw = libm::round(units * 65536.0);
        (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&raw).then_some(Self(raw as i32))
    }

    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 65536.0
    }

    /// Whole units, rounded down.
    pub const fn floor(self) -> i32 {
        self.0 >> 16
    }

    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// `FixedMul`: rounds down.
    pub const fn times(self, other: Self) -> Self {
        Self(((self.0 as i64 * other.0 as i64) >> 16) as i32)
    }

    /// `FixedDiv`: rounds toward zero, and saturates a little before the quotient would overflow.
    pub const fn over(self, other: Self) -> Self {
        if self.0.unsigned_abs() >> 14 >= other.0.unsigned_abs() {
            return if (self.0 ^ other.0) < 0 { Self::MIN } else { Self::MAX };
        }
        Self((((self.0 as i64) << 16) / other.0 as i64) as i32)
    }
}

impl Add for Fixed {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Fixed {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Shr<u32> for Fixed {
    type Output = Self;
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

impl AddAssign for Fixed {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Adding zero turns -0 into 0.
        (libm::round(self.to_f64() * 100.0) / 100.0 + 0.0).fmt(f)
    }
}

impl Serialize for Fixed {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0 & 0xffff == 0 {
            return to.serialize_i32(self.floor());
        }
        // Five decimals distinguish any two values.
        to.serialize_f64(libm::round(self.to_f64() * 1e5) / 1e5)
    }
}

impl<'de> Deserialize<'de> for Fixed {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let units = f64::deserialize(from)?;
        Self::from_f64(units).ok_or_else(|| {
            de::Error::custom(format_args!("{units} is outside the map's range, -32768 to 32767"))
        })
    }
}

/// A place on the map: x grows east and y north. Files hold `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(from = "[Fixed; 2]", into = "[Fixed; 2]")]
pub struct Point {
    pub x: Fixed,
    pub y: Fixed,
}

impl Point {
    pub const ZERO: Self = Self::units(0, 0);

    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    pub const fn units(x: i32, y: i32) -> Self {
        Self::new(Fixed::units(x), Fixed::units(y))
    }

    pub fn to_f64(self) -> [f64; 2] {
        [self.x.to_f64(), self.y.to_f64()]
    }
}

impl From<[Fixed; 2]> for Point {
    fn from([x, y]: [Fixed; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [Fixed; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Point {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Shr<u32> for Point {
    type Output = Self;
    fn shr(self, bits: u32) -> Self {
        Self::new(self.x >> bits, self.y >> bits)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// An upright box, edges included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// The smallest box that holds the points; the origin if there are none.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(Self::union).unwrap_or_default()
    }

    /// The square reaching `radius` from the centre, cut off at the edge of the map's range.
    pub fn around(centre: Point, radius: Fixed) -> Self {
        let shifted =
            |by: i32| Point::new(Fixed(centre.x.0.saturating_add(by)), Fixed(centre.y.0.saturating_add(by)));
        Self { min: shifted(radius.0.saturating_neg()), max: shifted(radius.0) }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Point::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }
}
