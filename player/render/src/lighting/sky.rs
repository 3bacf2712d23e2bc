//! The sky as a backdrop and as a light.

use glam::{Vec3, Vec4};

/// Radiance by height, in linear RGB. The default is black.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sky {
    pub(crate) zenith: Vec3,
    pub(crate) horizon: Vec3,
    pub(crate) ground: Vec3,
}

impl Sky {
    pub fn uniform(radiance: Vec3) -> Self {
        Self::gradient(radiance, radiance, radiance)
    }

    pub fn gradient(zenith: Vec3, horizon: Vec3, ground: Vec3) -> Self {
        Self { zenith, horizon, ground }
    }

    /// Looking along a direction whose y is `rise`. `skyRadiance` in lighting.glsl is the same function.
    fn radiance(&self, rise: f32) -> Vec3 {
        let below = (-rise / 0.15).clamp(0.0, 1.0);
        let sky = self.zenith.lerp(self.horizon, (1.0 - rise.max(0.0)).powi(4));
        sky.lerp(self.ground, below * below * (3.0 - 2.0 * below))
    }

    /// Irradiance over pi, as a quadratic in the y of a surface's normal: the sky's first three Legendre terms, each
    /// scaled by that term of the clamped cosine (1, 2/3 and 1/4).
    pub(crate) fn light_terms(&self) -> [Vec4; 3] {
        const BANDS: usize = 128;
        let rises = (0..BANDS).map(|band| (2 * band + 1) as f32 / BANDS as f32 - 1.0);
        let mean =
            |weight: fn(f32) -> f32| rises.clone().map(|y| self.radiance(y) * weight(y)).sum::<Vec3>() / BANDS as f32;
        let second = mean(|y| 1.5 * y * y - 0.5) * (5.0 / 4.0);
        [mean(|_| 1.0) - 0.5 * second, mean(|y| y) * 2.0, 1.5 * second].map(|term| term.extend(0.0))
    }
}
