//! Images projected onto the set.

use std::sync::Arc;

use backlot_camera_tracks::{Curve, euler_degrees};
use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use super::{are_valid, share};
use crate::Transform;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decal {
    /// A box whose sides are the scale. The image is thrown down its -Y, with its top toward -Z.
    pub transform: Transform,
    /// A path as the cutscene stores it. Without one, the decal is a ragged blot.
    pub image: Option<Arc<str>>,
    /// Multiplies the image: linear RGB and opacity.
    pub color: Vec4,
    /// Multiplies the colour to give the radiance that it emits.
    pub glow: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DecalTrack {
    pub position: Curve<Vec3>,
    /// Pitch, yaw and roll in degrees.
    pub rotation: Curve<Vec3>,
    pub scale: Curve<Vec3>,
    pub image: Option<Arc<str>>,
    pub color: Curve<Vec3>,
    pub opacity: Curve<f32>,
    pub glow: Curve<f32>,
}

impl DecalTrack {
    pub(super) fn evaluate(&self, seconds: f64) -> Option<Decal> {
        let (opacity, scale) = (share(&self.opacity, seconds), self.scale.sample(seconds));
        (opacity > 0.0 && scale.abs().min_element() > 1e-6).then(|| Decal {
            transform: Transform {
                translation: self.position.sample(seconds),
                rotation: euler_degrees(self.rotation.sample(seconds)),
                scale,
            },
            image: self.image.clone(),
            color: self.color.sample(seconds).max(Vec3::ZERO).extend(opacity),
            glow: self.glow.sample(seconds).max(0.0),
        })
    }

    pub(super) fn is_valid(&self) -> bool {
        are_valid([&self.position, &self.rotation, &self.scale, &self.color]) && are_valid([&self.opacity, &self.glow])
    }
}
