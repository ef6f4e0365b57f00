//! Points and directions.

use std::ops::{Add, Mul, Neg, Sub};

/// A point or a vector in game units, with z up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Vec3 {
    pub const ZERO: Self = Self::new(0.0, 0.0, 0.0);
    pub const EAST: Self = Self::new(1.0, 0.0, 0.0);
    pub const NORTH: Self = Self::new(0.0, 1.0, 0.0);
    pub const UP: Self = Self::new(0.0, 0.0, 1.0);

    pub const fn new(x: f64, y: f64, z: f64) -> Self {
        Self { x, y, z }
    }

    /// The horizontal unit vector `yaw` degrees anticlockwise from east.
    pub fn from_yaw(yaw: f64) -> Self {
        let (sin, cos) = libm::sincos(yaw.to_radians());
        Self::new(cos, sin, 0.0)
    }

    /// Degrees anticlockwise from east, from -180 to 180.
    pub fn yaw(self) -> f64 {
        libm::atan2(self.y, self.x).to_degrees()
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// The same direction with length 1; zero stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self.map(|part| part / length) } else { Self::ZERO }
    }

    /// Without its z.
    pub fn level(self) -> Self {
        Self { z: 0.0, ..self }
    }

    /// The horizontal vector a quarter turn clockwise.
    pub fn right(self) -> Self {
        Self::new(self.y, -self.x, 0.0)
    }

    pub fn abs(self) -> Self {
        self.map(f64::abs)
    }

    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(change(self.x), change(self.y), change(self.z))
    }
}

impl From<[f64; 3]> for Vec3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    fn neg(self) -> Self {
        self.map(|part| -part)
    }
}

impl Mul<f64> for Vec3 {
    type Output = Self;
    fn mul(self, scale: f64) -> Self {
        self.map(|part| part * scale)
    }
}
