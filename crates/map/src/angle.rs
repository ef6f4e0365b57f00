//! The engines' angles, and the tables that turn them into vectors and back.

use std::ops::{Add, AddAssign, Sub};
use std::sync::LazyLock;

use crate::{Fixed, Point};

/// A direction: 2³² to a turn, anticlockwise from east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Angle(pub u32);

const TURN: f64 = 4_294_967_296.0;
/// The tables were made with this slightly wrong π, and in single precision.
const TABLE_TURN: f64 = 6.283_185_314;

static SINES: LazyLock<Vec<i32>> = LazyLock::new(|| {
    let radians = |step: i32| ((f64::from(step) + 0.5) * TABLE_TURN / 8192.0) as f32;
    (0..10240).map(|step| (65536.0 * libm::sin(radians(step).into())) as i32).collect()
});

static ARCTANGENTS: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let turns = |step: i32| (libm::atan(f64::from(step) / 2048.0) / TABLE_TURN) as f32;
    (0..=2048).map(|step| (TURN * f64::from(turns(step))) as u32).collect()
});

static TANGENTS: LazyLock<Vec<i32>> = LazyLock::new(|| {
    let radians = |step: i32| ((f64::from(step - 2048) + 0.5) * TABLE_TURN / 8192.0) as f32;
    // From the sine and cosine, which a figure's module holds already.
    let tangent = |radians: f64| libm::sin(radians) / libm::cos(radians);
    (0..4096).map(|step| (65536.0 * tangent(radians(step).into())) as f32 as i32).collect()
});

impl Angle {
    /// The slope of a line of fire that is this far below the horizon, within a quarter turn either way.
    #[doc(hidden)]
    pub fn slope_below(self) -> Fixed {
        let step = ((1 << 30) - i64::from(self.0 as i32)) >> 19;
        Fixed(TANGENTS[step.clamp(0, 4095) as usize])
    }

    pub const EAST: Self = Self(0);
    pub const NORTH: Self = Self::eighths(2);
    pub const WEST: Self = Self::eighths(4);
    pub const SOUTH: Self = Self::eighths(6);

    /// A multiple of 45°.
    pub const fn eighths(eighths: i32) -> Self {
        Self((eighths as u32) << 29)
    }

    pub const fn from_degrees(degrees: Fixed) -> Self {
        Self((((degrees.0 as i64) << 16).div_euclid(360)) as u32)
    }

    /// From 0 up to 360.
    pub fn degrees(self) -> f64 {
        f64::from(self.0) * 360.0 / TURN
    }

    /// The table is half a step off, so the sine of east is not quite 0.
    pub fn sin(self) -> Fixed {
        Fixed(SINES[(self.0 >> 19) as usize])
    }

    pub fn cos(self) -> Fixed {
        Fixed(SINES[(self.0 >> 19) as usize + 2048])
    }

    /// The angle whose tangent is `step` 2048ths, at most 45°.
    pub fn of_slope(step: u32) -> Self {
        Self(ARCTANGENTS[step.min(2048) as usize])
    }

    /// The vector of this direction and a length.
    pub fn times(self, length: Fixed) -> Point {
        Point::new(length.times(self.cos()), length.times(self.sin()))
    }
}

impl Add for Angle {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Angle {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

#[doc(hidden)]
impl Point {
    /// `R_PointToAngle`: the direction of this vector.
    pub fn bearing(self) -> Angle {
        if self == Self::ZERO {
            return Angle::EAST;
        }
        let (x, y) = (self.x.0.unsigned_abs(), self.y.0.unsigned_abs());
        let (long, short) = (x.max(y), x.min(y));
        let lean = Angle::of_slope(if long < 512 { 2048 } else { (short << 3) / (long >> 8) });
        match (x > y, self.x.0 < 0, self.y.0 < 0) {
            (true, false, false) => lean,
            (true, true, false) => Angle::WEST - Angle(1) - lean,
            (true, true, true) => Angle::WEST + lean,
            (true, false, true) => Angle::EAST - lean,
            (false, false, false) => Angle::NORTH - Angle(1) - lean,
            (false, true, false) => Angle::NORTH + lean,
            (false, true, true) => Angle::SOUTH - Angle(1) - lean,
            (false, false, true) => Angle::SOUTH + lean,
        }
    }

    /// `P_AproxDistance`: the engines' length of this vector, up to 12% too long.
    pub fn rough_length(self) -> Fixed {
        let (x, y) = (self.x.abs(), self.y.abs());
        x + y - (x.min(y) >> 1)
    }

    /// Each component times a factor.
    pub fn times(self, factor: Fixed) -> Self {
        Self::new(self.x.times(factor), self.y.times(factor))
    }

    pub fn rotated(self, angle: Angle) -> Self {
        let (sin, cos) = (angle.sin(), angle.cos());
        Self::new(self.x.times(cos) - self.y.times(sin), self.y.times(cos) + self.x.times(sin))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn crc32(words: impl Iterator<Item = u32>) -> u32 {
        !words.fold(!0, |crc, word| (0..32).fold(crc ^ word, |crc, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1))))
    }

    #[test]
    fn the_generated_tables_have_the_engines_checksums() {
        assert_eq!(crc32(SINES.iter().map(|&sine| sine as u32)), 0x2fe0_55da);
        assert_eq!(crc32(ARCTANGENTS.iter().copied()), 0xee42_ab92);
        assert_eq!(crc32(TANGENTS.iter().map(|&tangent| tangent as u32)), 0x35f9_664b);
    }

    #[test]
    fn a_bearing_finds_its_angle_again_in_every_octant() {
        for degrees in (-355..720).step_by(15) {
            let found = Angle::from_degrees(Fixed::units(degrees)).times(Fixed::units(900)).bearing();
            assert!((found.degrees() - f64::from(degrees.rem_euclid(360))).abs() < 0.1, "{degrees}");
        }
    }
}
