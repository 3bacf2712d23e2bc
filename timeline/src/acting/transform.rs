//! A place, a turn and a size.

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

/// Scales, then turns, then moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transform {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    #[inline]
    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    /// Shear is dropped, and a mirror becomes a negative X scale. A flattened matrix has no turn.
    pub fn from_affine(matrix: &Affine3A) -> Self {
        let axes = matrix.matrix3;
        let lengths = Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length());
        let translation = matrix.translation.into();
        if axes.determinant().is_normal() {
            let (scale, rotation, _) = matrix.to_scale_rotation_translation();
            if rotation.length_squared().is_normal() {
                return Self { translation, rotation: rotation.normalize(), scale };
            }
        }
        Self { translation, rotation: Quat::IDENTITY, scale: lengths }
    }

    #[inline]
    pub fn transform_point(&self, point: Vec3) -> Vec3 {
        self.translation + self.rotation * (self.scale * point)
    }

    /// `inner` is given in this one's space. Shear is left out.
    #[doc(hidden)]
    #[inline]
    pub fn holding(&self, inner: &Self) -> Self {
        let (rotation, scale) = (self.rotation * inner.rotation, self.scale * inner.scale);
        Self { translation: self.transform_point(inner.translation), rotation, scale }
    }

    #[doc(hidden)]
    pub fn is_finite(&self) -> bool {
        self.translation.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }
}
