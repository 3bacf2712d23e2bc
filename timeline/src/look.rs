//! The sky and the picture's treatment, over time.

use backlot_camera_tracks::Curve;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Look, Sky, Tone};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub enum SkyTrack {
    #[default]
    None,
    Uniform {
        intensity: Curve<f32>,
        color: Curve<Vec3>,
    },
    Gradient {
        intensity: Curve<f32>,
        zenith: Curve<Vec3>,
        horizon: Curve<Vec3>,
        ground: Curve<Vec3>,
    },
    Hdri {
        intensity: Curve<f32>,
        file: String,
        /// Degrees about Y.
        rotation: Curve<f32>,
    },
    Atmosphere(Box<crate::air::DaytimeTrack>),
}

impl SkyTrack {
    pub(crate) fn evaluate(&self, seconds: f64) -> Sky {
        let radiance = |color: &Curve<Vec3>, intensity: &Curve<f32>| {
            color.sample(seconds).max(Vec3::ZERO) * intensity.sample(seconds).max(0.0)
        };
        match self {
            Self::None => Sky::None,
            Self::Atmosphere(track) => Sky::Atmosphere(track.evaluate(seconds)),
            Self::Uniform { intensity, color } => Sky::Uniform { color: radiance(color, intensity) },
            Self::Gradient { intensity, zenith, horizon, ground } => Sky::Gradient {
                zenith: radiance(zenith, intensity),
                horizon: radiance(horizon, intensity),
                ground: radiance(ground, intensity),
            },
            Self::Hdri { intensity, rotation, .. } => {
                Sky::Hdri { intensity: intensity.sample(seconds).max(0.0), turn: rotation.sample(seconds).to_radians() }
            }
        }
    }

    pub(crate) fn rebase(&mut self, change: &dyn Fn(&str) -> String) {
        if let Self::Hdri { file, .. } = self {
            *file = change(file);
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let (intensity, colors) = match self {
            Self::None => return Ok(()),
            Self::Atmosphere(track) => return track.validate(),
            Self::Uniform { intensity, color } => (intensity, vec![color]),
            Self::Gradient { intensity, zenith, horizon, ground } => (intensity, vec![zenith, horizon, ground]),
            Self::Hdri { intensity, rotation, .. } => {
                rotation.validate().map_err(|error| format!("the sky: {error}"))?;
                (intensity, Vec::new())
            }
        };
        let checked = intensity.validate().and_then(|()| colors.into_iter().try_for_each(Curve::validate));
        checked.map_err(|error| format!("the sky: {error}"))
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LookTrack {
    pub exposure: Curve<f32>,
    pub tone: Tone,
    pub gi: bool,
    pub shutter_angle: Curve<f32>,
    pub gi_detail: f32,
}

impl crate::Cutscene {
    /// Whether light bounces, in which case its export has a `.gi` file beside it.
    #[doc(hidden)]
    pub fn has_bounce(&self) -> bool {
        self.parts().look.gi
    }
}

impl LookTrack {
    pub(crate) fn evaluate(&self, seconds: f64) -> Look {
        let shutter_angle = self.shutter_angle.sample(seconds).clamp(0.0, 360.0);
        Look { exposure: self.exposure.sample(seconds), tone: self.tone, gi: self.gi, shutter_angle }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        if !self.gi_detail.is_finite() {
            return Err("the bounce light's detail is not a number".into());
        }
        self.shutter_angle.validate().map_err(|error| format!("the shutter angle: {error}"))?;
        self.exposure.validate().map_err(|error| format!("the exposure: {error}"))
    }
}
