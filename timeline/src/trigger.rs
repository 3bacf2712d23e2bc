//! The places where a game starts a cutscene.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Transform;

/// A volume in the world. It does not move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trigger {
    pub name: String,
    pub shape: TriggerShape,
    /// The shape is centred on the translation, and the scale is its whole size in metres.
    pub transform: Transform,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TriggerShape {
    Box,
    /// An ellipsoid when its size differs by axis.
    Sphere,
}

impl Trigger {
    #[doc(hidden)]
    pub fn new(name: String, shape: TriggerShape, transform: Transform) -> Self {
        Self { name, shape, transform }
    }

    pub fn contains(&self, point: Vec3) -> bool {
        let Transform { translation, rotation, scale } = self.transform;
        let within = rotation.inverse() * (point - translation) / scale;
        match self.shape {
            TriggerShape::Box => within.abs().cmple(Vec3::splat(0.5)).all(),
            TriggerShape::Sphere => within.length() <= 0.5,
        }
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let is_valid = self.transform.is_finite() && self.transform.rotation.is_normalized();
        is_valid.then_some(()).ok_or_else(|| format!("the trigger `{}` has an impossible place", self.name))
    }
}
