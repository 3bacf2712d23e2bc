//! Between the world and the pixels of one view.

use backlot_timeline::{Framing, Lens};
use glam::{Quat, Vec2, Vec3};

/// Metres in front of the eye at which lines are cut off.
const NEAREST: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub position: Vec3,
    pub rotation: Quat,
    centre: Vec2,
    /// Pixels for one metre, seen from one metre away.
    focal: f32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ray {
    pub origin: Vec3,
    /// Of unit length.
    pub direction: Vec3,
}

impl Eye {
    /// The camera of a picture on a screen of `size` pixels around `centre`.
    pub(crate) fn new(position: Vec3, rotation: Quat, lens: &Lens, framing: Framing, centre: Vec2, size: Vec2) -> Self {
        let size = size.max(Vec2::ONE);
        let picture = framing.picture(size.x / size.y, lens);
        Self { position, rotation, centre, focal: size.y * picture.size.y / 2.0 / (picture.vertical_fov / 2.0).tan() }
    }

    pub(crate) fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// Metres along the view.
    pub(crate) fn depth(&self, point: Vec3) -> f32 {
        (point - self.position).dot(self.forward())
    }

    /// The pixel that shows a point. `None` behind the eye.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.rotation.inverse() * (point - self.position);
        (-seen.z >= NEAREST).then(|| self.centre + Vec2::new(seen.x, -seen.y) * self.focal / -seen.z)
    }

    /// The part of a line that is in front of the eye.
    pub(crate) fn project_line(&self, from: Vec3, to: Vec3) -> Option<[Vec2; 2]> {
        let [a, b] = [from, to].map(|end| self.depth(end) - 2.0 * NEAREST);
        let crossing = || from.lerp(to, a / (a - b));
        let ends = match (a >= 0.0, b >= 0.0) {
            (true, true) => [from, to],
            (true, false) => [from, crossing()],
            (false, true) => [crossing(), to],
            (false, false) => return None,
        };
        Some([self.project(ends[0])?, self.project(ends[1])?])
    }

    pub(crate) fn ray(&self, pixel: Vec2) -> Ray {
        let offset = (pixel - self.centre) / self.focal;
        Ray { origin: self.position, direction: self.rotation * Vec3::new(offset.x, -offset.y, -1.0).normalize() }
    }

    /// The metres that one pixel spans at a point.
    pub(crate) fn pixel_at(&self, point: Vec3) -> f32 {
        self.depth(point).max(NEAREST) / self.focal
    }
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// `None` where the plane is behind, or so nearly edge-on that a pixel would span kilometres.
    pub fn meet_plane(&self, through: Vec3, normal: Vec3) -> Option<Vec3> {
        let slant = self.direction.dot(normal);
        let distance = (through - self.origin).dot(normal) / slant;
        (slant.abs() > 0.01 && distance > 0.0).then(|| self.at(distance))
    }
}

/// The pixels from a point to a line, and the share of the line at which it is nearest.
pub(crate) fn nearest_on_line(point: Vec2, [from, to]: [Vec2; 2]) -> (f32, f32) {
    let along = to - from;
    let share = ((point - from).dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
    (point.distance(from + along * share), share)
}
