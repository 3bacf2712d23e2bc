//! Seeded random numbers that are the same on every platform and in every release.

use std::f32::consts::TAU;

use backlot_timeline::compiled::air::Luck;
use glam::Vec3;

pub struct Dice(Luck);

impl Dice {
    /// Each extra has its own, so adding one leaves the others' luck as it was.
    pub fn new(group: &str, seed: u64, member: usize) -> Self {
        let parts = group.bytes().map(u64::from).chain([seed, member as u64]);
        Self(parts.fold(Luck(0), |mut luck, part| Luck(luck.draw() ^ part)))
    }

    /// From 0 up to 1.
    pub fn share(&mut self) -> f32 {
        self.0.share()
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
