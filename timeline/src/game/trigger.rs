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

/// What fills a trigger's size.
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

    /// The point is in the cutscene's space.
    pub fn contains(&self, point: Vec3) -> bool {
        let within = self.within(point);
        match self.shape {
            TriggerShape::Box => within.abs().cmple(Vec3::splat(0.5)).all(),
            TriggerShape::Sphere => within.length() <= 0.5,
        }
    }

    /// Whether any of the straight way between two points is in it.
    pub(crate) fn is_crossed(&self, from: Vec3, to: Vec3) -> bool {
        let start = self.within(from);
        let way = self.within(to) - start;
        if self.shape == TriggerShape::Sphere {
            let nearest = (-start.dot(way) / way.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
            return (start + way * nearest).length() <= 0.5;
        }
        let [a, b] = [-0.5, 0.5].map(|side| (side - start) / way);
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(1.0));
        self.contains(to) || (start.is_finite() && way.is_finite() && enter < leave)
    }

    /// In the space where the shape is one unit across.
    fn within(&self, point: Vec3) -> Vec3 {
        let Transform { translation, rotation, scale } = self.transform;
        rotation.inverse() * (point - translation) / scale
    }

    pub(crate) fn validate(&self) -> Result<(), String> {
        let is_valid = self.transform.is_finite() && self.transform.rotation.is_normalized();
        is_valid.then_some(()).ok_or_else(|| format!("the trigger `{}` has an impossible place", self.name))
    }
}
