//! A setup's camera on a screen of a given size.

use fyrox::graphics::ScissorBox;
use fyrox::graphics::framebuffer::ResourceBinding;
use fyrox::graphics::server::GraphicsServer;
use glam::{Mat4, Quat, UVec2, Vec2, Vec3, Vec4};

use crate::area::Area;
use crate::bounds::Frustum;
use crate::gpu::{Plate, unit};
use crate::screen::Screen;
use crate::vista::Window;
use crate::{Sample, Setup};

#[derive(Clone, Copy)]
pub(crate) struct View {
    pub position: Vec3,
    pub rotation: Quat,
    pub near: f32,
    pub far: f32,
    /// Tangents of half the field of view.
    pub slopes: Vec2,
    /// Pixels in the picture, without any black bars.
    pub size: UVec2,
    /// Pixels that this sample's picture is moved by.
    pub jitter: Vec2,
    /// What it is kept to, if it is seen in a mirror, water or a portal.
    pub window: Option<Window>,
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
            jitter: Vec2::ZERO,
            window: None,
        }
    }

    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }

    /// The ray through the picture's centre, then its change to the right edge and to the top.
    pub fn rays(&self) -> [Vec3; 3] {
        [Vec3::NEG_Z, Vec3::X * self.slopes.x, Vec3::Y * self.slopes.y].map(|axis| self.rotation * axis)
    }

    /// The slopes, and then z and w such that 1 / distance = z + w * (1 - depth).
    pub fn lens(&self) -> Vec4 {
        self.slopes.extend(1.0 / self.far).extend(1.0 / self.near - 1.0 / self.far)
    }

    /// The pixels that it draws.
    pub fn area(&self) -> Area {
        self.window.map_or(Area::whole(self.size), |window| window.area)
    }

    pub fn scissor(&self) -> Option<ScissorBox> {
        self.window.map(|window| window.area.scissor())
    }

    pub fn frustum(&self) -> Frustum {
        let (to_clip, to_unit) = (self.matrix(self.jitter), |pixel: Vec2| 2.0 * pixel / self.size.as_vec2() - 1.0);
        match self.window {
            Some(Window { area, plane, .. }) => {
                Frustum::part(&to_clip, to_unit(area.min), to_unit(area.max)).cut(plane)
            }
            None => Frustum::new(&to_clip),
        }
    }

    /// From the world to clip space, with the picture moved by `jitter` pixels.
    pub fn matrix(&self, jitter: Vec2) -> Mat4 {
        let shift = Mat4::from_translation((2.0 * jitter / self.size.as_vec2()).extend(0.0));
        let projection =
            Mat4::perspective_rh_gl(2.0 * self.slopes.y.atan(), self.slopes.x / self.slopes.y, self.near, self.far);
        shift * projection * Mat4::from_quat(self.rotation.inverse()) * Mat4::from_translation(-self.position)
    }
}

/// One sample of one view as it is being drawn: what nearly every pass needs.
#[derive(Clone, Copy)]
pub(crate) struct Viewing<'a> {
    pub server: &'a dyn GraphicsServer,
    pub screen: &'a Screen,
    pub plate: &'a Plate,
    /// That of the world which it sees.
    pub setup: &'a Setup,
    pub view: &'a View,
    pub sample: Sample,
}

impl Viewing<'_> {
    /// Binds the plate's depth as `viewDepth`.
    pub fn depth(&self) -> ResourceBinding {
        ResourceBinding::texture(&self.plate.depth.texture, &self.screen.nearest, unit::VIEW_DEPTH)
    }
}
