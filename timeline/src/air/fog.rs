//! Fog that thins with height.

use backlot_camera_tracks::Curve;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::are_valid;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fog {
    /// Extinction a metre, at `height`.
    pub density: f32,
    pub height: f32,
    /// Metres of climb over which it thins by e.
    pub falloff: f32,
    /// The share of light that it scatters, in linear RGB.
    pub color: Vec3,
    /// Radiance of its own.
    pub glow: Vec3,
    /// The mean cosine of the angle through which it turns light.
    pub forward: f32,
    /// Multiplies what it scatters of the lights.
    pub scattering: f32,
    /// Whether lamps and shadows show in it.
    pub shafts: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FogTrack {
    pub density: Curve<f32>,
    pub height: Curve<f32>,
    pub falloff: Curve<f32>,
    pub color: Curve<Vec3>,
    pub glow: Curve<Vec3>,
    pub forward: Curve<f32>,
    pub scattering: Curve<f32>,
    pub shafts: bool,
}

impl FogTrack {
    pub(super) fn evaluate(&self, seconds: f64) -> Option<Fog> {
        let density = self.density.sample(seconds);
        (density > 0.0).then(|| Fog {
            density,
            height: self.height.sample(seconds),
            falloff: self.falloff.sample(seconds).max(1e-3),
            color: self.color.sample(seconds).max(Vec3::ZERO),
            glow: self.glow.sample(seconds).max(Vec3::ZERO),
            forward: self.forward.sample(seconds).clamp(-0.95, 0.95),
            scattering: self.scattering.sample(seconds).max(0.0),
            shafts: self.shafts,
        })
    }

    pub(super) fn is_valid(&self) -> bool {
        are_valid([&self.density, &self.height, &self.falloff, &self.forward, &self.scattering])
            && are_valid([&self.color, &self.glow])
    }
}
