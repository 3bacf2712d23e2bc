//! A setup's camera on a screen of a given size.

use glam::{Mat4, Quat, UVec2, Vec2, Vec3};

use crate::Setup;

pub(crate) struct View {
    pub position: Vec3,
    pub rotation: Quat,
    pub near: f32,
    pub far: f32,
    /// Tangents of half the field of view.
    pub slopes: Vec2,
    /// Pixels in the picture, without any black bars.
    pub size: UVec2,
}

impl View {
    pub fn new(setup: &Setup, screen: UVec2) -> Self {
        let screen = screen.max(UVec2::ONE).as_vec2();
        let picture = setup.framing.picture(screen.x / screen.y, &setup.lens);
        let exact = screen * picture.size;
        // Bars of whole and equal size keep the picture's centre on the screen's.
        let size = (screen - 2.0 * ((screen - exact) / 2.0).round()).max(Vec2::ONE);
        let near = setup.lens.near.max(1e-6);
        Self {
            position: setup.position,
            rotation: setup.rotation.normalize(),
            near,
            far: setup.lens.far.max(near * 1.001),
            slopes: size * ((picture.vertical_fov / 2.0).tan() / exact.y),
            size: size.as_uvec2(),
        }
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// From the world to clip space, with the picture moved by `jitter` pixels.
    pub fn matrix(&self, jitter: Vec2) -> Mat4 {
        let shift = Mat4::from_translation((2.0 * jitter / self.size.as_vec2()).extend(0.0));
        let projection =
            Mat4::perspective_rh_gl(2.0 * self.slopes.y.atan(), self.slopes.x / self.slopes.y, self.near, self.far);
        shift * projection * Mat4::from_quat(self.rotation.inverse()) * Mat4::from_translation(-self.position)
    }
}
