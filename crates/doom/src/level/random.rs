//! The seeded generator. The odds are the engines'; the order of draws is not.

#[derive(Clone)]
pub(super) struct Random(u32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(seed)
    }

    pub fn state(&self) -> u32 {
        self.0
    }

    /// From 0 to 255: a Weyl sequence through MurmurHash3's finalizer.
    pub fn roll(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = (self.0 ^ (self.0 >> 16)).wrapping_mul(0x85eb_ca6b);
        (mixed ^ (mixed >> 13)).wrapping_mul(0xc2b2_ae35) >> 24
    }

    /// From -255 to 255, most often near 0.
    pub fn spread(&mut self) -> i32 {
        self.roll() as i32 - self.roll() as i32
    }
}
