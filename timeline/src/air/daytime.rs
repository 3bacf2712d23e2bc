//! The state of the atmosphere.

use backlot_camera_tracks::Curve;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::are_valid;
use crate::{Light, LightFrame, LightKind};

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Daytime {
    /// The light that the sky follows, by its index: the first sun that is on.
    pub sun: Option<usize>,
    /// That sun's lux above the air. A player dims and reddens the light itself by the air that it crosses.
    pub sunlight: Vec3,
    /// The radius of its disc, in radians.
    pub disc: f32,
    /// 1 on a clear day, and 0 for pure air.
    pub haze: f32,
    /// The albedo of the land below the horizon.
    pub ground: Vec3,
    /// The radiance that is left when the sun has gone.
    pub night: Vec3,
    pub intensity: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DaytimeTrack {
    /// Degrees across.
    pub disc: Curve<f32>,
    pub haze: Curve<f32>,
    pub ground: Curve<Vec3>,
    pub night: Curve<Vec3>,
    pub intensity: Curve<f32>,
}

impl Daytime {
    pub(super) fn find_sun(&mut self, lights: &[Light], frames: &[LightFrame]) {
        self.sun =
            lights.iter().zip(frames).position(|(light, now)| light.kind == LightKind::Sun && now.intensity > 0.0);
        self.sunlight = self.sun.map_or(Vec3::ZERO, |sun| frames[sun].color * frames[sun].intensity);
    }
}

impl DaytimeTrack {
    pub const HAZIEST: f32 = 100.0;

    pub(crate) fn evaluate(&self, seconds: f64) -> Daytime {
        Daytime {
            sun: None,
            sunlight: Vec3::ZERO,
            disc: self.disc.sample(seconds).max(0.0).to_radians() / 2.0,
            haze: self.haze.sample(seconds).clamp(0.0, Self::HAZIEST),
            ground: self.ground.sample(seconds).clamp(Vec3::ZERO, Vec3::ONE),
            night: self.night.sample(seconds).max(Vec3::ZERO),
            intensity: self.intensity.sample(seconds).max(0.0),
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let is_valid = are_valid([&self.disc, &self.haze, &self.intensity]) && are_valid([&self.ground, &self.night]);
        is_valid.then_some(()).ok_or_else(|| "the atmosphere is out of range".into())
    }
}
