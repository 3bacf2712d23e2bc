//! Seeded random numbers that are the same on every platform and in every release.

use std::f32::consts::TAU;

use glam::Vec3;

/// SplitMix64.
pub struct Dice(u64);

impl Dice {
    /// Each extra has its own, so adding one leaves the others' luck as it was.
    pub fn new(group: &str, seed: u64, member: usize) -> Self {
        let mut dice = Self(0);
        for part in group.bytes().map(u64::from).chain([seed, member as u64]) {
            dice.0 = dice.next() ^ part;
        }
        dice
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        (self.next() >> 40) as f32 / (1 << 24) as f32
    }

    /// 1, give or take `spread`.
    pub fn around_one(&mut self, spread: f32) -> f32 {
        1.0 + spread * (2.0 * self.share() - 1.0)
    }

    /// Evenly over a level disc.
    pub fn within(&mut self, radius: f32) -> Vec3 {
        let (sine, cosine) = (TAU * self.share()).sin_cos();
        Vec3::new(sine, 0.0, cosine) * radius * self.share().sqrt()
    }
}
