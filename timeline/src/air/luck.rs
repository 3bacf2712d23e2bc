//! Seeded random numbers that are the same on every platform and in every release.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

/// SplitMix64.
#[derive(Clone, Debug)]
pub struct Luck(pub u64);

impl Luck {
    /// The numbers of one of many things, such as a particle, whatever the others draw.
    pub fn new(seed: u64, thing: u64) -> Self {
        Self(Self(Self(seed).draw() ^ thing).draw())
    }

    pub fn draw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        (self.draw() >> 40) as f32 / (1 << 24) as f32
    }

    /// Each from 0 up to 1.
    pub fn shares(&mut self) -> Vec3 {
        Vec3::new(self.share(), self.share(), self.share())
    }

    /// Evenly over the directions that are within `spread` radians of +Z.
    pub fn direction(&mut self, spread: f32) -> Vec3 {
        let ahead = 1.0 - self.share() * (1.0 - spread.cos());
        (Vec2::from_angle(TAU * self.share()) * (1.0 - ahead * ahead).max(0.0).sqrt()).extend(ahead)
    }
}
