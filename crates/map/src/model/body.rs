//! A thing's properties on the sound grid.

use crate::Time;

crate::options! {
    /// A sound that a thing makes on a timer.
    pub struct Emission {
        /// From 1 to 20.
        volume: u8 = 12,
        /// One of the grid's named sounds, in place of the volume.
        sound: String = String::new(),
        /// Seconds until the first sound.
        start: Time = Time::ZERO,
        /// Seconds between sounds; 0 sounds once.
        every: Time = Time::ZERO,
        /// Whether it also raises Doom's noise alert.
        alerts: bool = false,
    }
}

crate::options! {
    /// A thing's ears, and what it does to sound that passes through its square.
    pub struct Body {
        /// The lowest level that it notices, from 1 to 20.
        hearing: u8 = 3,
        /// The loudness that it bears without harm, in decibels. One level is 8 dB.
        tolerance: u16 = 112,
        /// The material of its ear protection. Empty: none.
        ear_protection: String = String::new(),
        /// What it is made of, which with its size decides how much it dampens. Empty: flesh.
        material: String = String::new(),
        /// The dampening of an item that it carries, from 0 to 100 percent.
        dampening: u8 = 0,
        /// The amplification of an item that it carries, in percent.
        amplification: u16 = 0,
    }
}
