//! Users' shaders, with their parameters.

use std::sync::Arc;

use backlot_camera_tracks::Curve;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Clocks;

/// As many as `backlot_assets` lets a shader declare.
pub const MOST_PARAMETERS: usize = 24;

/// A shader travels inside the cutscene, so that an export looks the same whatever is built in later.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ShaderText {
    /// As the source names it.
    pub name: String,
    /// For messages.
    pub file: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    pub shader: Arc<ShaderText>,
    pub image: Option<Arc<str>>,
    /// In the order that the shader declares them.
    pub values: [Vec3; MOST_PARAMETERS],
    /// From 0 to 1.
    pub weight: f32,
    /// Seconds, which run on through holds.
    pub time: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EffectTrack {
    pub shader: Arc<ShaderText>,
    pub image: Option<Arc<str>>,
    pub values: Vec<Curve<Vec3>>,
    pub weight: Curve<f32>,
}

impl EffectTrack {
    pub(super) fn sample(&self, action: Clocks, is_active: bool) -> Effect {
        let seconds = action.playhead.seconds();
        Effect {
            shader: self.shader.clone(),
            image: self.image.clone(),
            values: std::array::from_fn(|index| self.values.get(index).map_or(Vec3::ZERO, |it| it.sample(seconds))),
            weight: if is_active { self.weight.sample(seconds).clamp(0.0, 1.0) } else { 0.0 },
            time: action.ambient().seconds() as f32,
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.weight.validate().is_ok() && self.values.iter().all(|value| value.validate().is_ok())
    }
}
