//! Boxes, and whether a view can see them.

use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn is_empty(&self) -> bool {
        self.min.x > self.max.x
    }

    pub fn with_point(self, point: Vec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn padded(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn half_size(&self) -> Vec3 {
        (self.max - self.min) / 2.0
    }

    /// The box around this one after an affine transform.
    pub fn transformed(self, matrix: &Mat4) -> Self {
        if self.is_empty() {
            return self;
        }
        let centre = matrix.transform_point3(self.centre());
        let half = matrix.abs().transform_vector3(self.half_size());
        Self { min: centre - half, max: centre + half }
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        point.distance(point.max(self.min).min(self.max))
    }

    pub fn farthest_from(&self, point: Vec3) -> f32 {
        ((point - self.centre()).abs() + self.half_size()).length()
    }

    /// The part of a viewport, from -1 to 1, that the box covers. All of it when the box reaches behind the eye.
    pub fn projected(&self, to_clip: &Mat4) -> Self {
        let mut covered = Self::EMPTY;
        for corner in 0..8 {
            let high = glam::BVec3::new(corner & 1 != 0, corner & 2 != 0, corner & 4 != 0);
            let clip = *to_clip * Vec3::select(high, self.max, self.min).extend(1.0);
            if clip.w <= 1e-6 {
                return Self { min: Vec3::NEG_ONE, max: Vec3::ONE };
            }
            covered = covered.with_point(clip.xyz() / clip.w);
        }
        covered
    }
}

pub(crate) struct Frustum([Vec4; 7]);

impl Frustum {
    pub fn new(to_clip: &Mat4) -> Self {
        Self::part(to_clip, Vec2::NEG_ONE, Vec2::ONE)
    }

    /// What shows between two corners of a viewport that runs from -1 to 1.
    pub fn part(to_clip: &Mat4, min: Vec2, max: Vec2) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        Self([x - w * min.x, w * max.x - x, y - w * min.y, w * max.y - y, w + z, w - z, Vec4::W])
    }

    /// Without what is on a plane's negative side.
    pub fn cut(mut self, plane: Vec4) -> Self {
        self.0[6] = plane;
        self
    }

    pub fn meets(&self, bounds: &Bounds) -> bool {
        let (centre, half) = (bounds.centre().extend(1.0), bounds.half_size());
        !bounds.is_empty() && self.0.iter().all(|plane| plane.dot(centre) + plane.xyz().abs().dot(half) >= 0.0)
    }
}
