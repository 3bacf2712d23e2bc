//! One view of the air: what all its passes need to know.

use backlot_assets::{Atmosphere, LightKind, Sky};
use backlot_timeline::Air;
use fyrox::graphics::framebuffer::{Attachment, GpuFrameBuffer, ResourceBinding};
use fyrox::graphics::server::GraphicsServer;
use fyrox::graphics::{BlendFactor, BlendFunc, BlendParameters, ScissorBox};
use glam::{Mat4, UVec2, Vec2, Vec3, Vec3Swizzles};

use super::Hooks;
use super::clouds::{MAX_TILES, Volume};
use crate::bounds::{Bounds, Frustum};
use crate::film::Plate;
use crate::gpu::{Result, unit};
use crate::screen::Screen;
use crate::view::View;
use crate::{Lamp, Sample, Setup};

static NO_AIR: Air = Air::NONE;

pub(crate) struct Sitting<'a> {
    pub hooks: Hooks,
    pub(super) screen: &'a Screen,
    pub(super) setup: &'a Setup,
    /// Empty in a draft.
    pub(super) air: &'a Air,
    pub(super) view: &'a View,
    pub(super) plate: &'a Plate,
    pub(super) sample: Sample,
    /// How many of the lights, from the first, have shadows.
    pub(super) shadowed: usize,
    pub(super) sun: Sun,
    /// From the farthest to the nearest.
    pub(super) volumes: Vec<Volume<'a>>,
}

/// The one that lights the clouds.
#[derive(Clone, Copy)]
pub(super) struct Sun {
    pub toward: Vec3,
    /// On the level.
    pub lux: Vec3,
    /// Whether it shines through the atmosphere.
    pub is_filtered: bool,
}

/// Part of the picture, in pixels.
#[derive(Clone, Copy)]
pub(super) struct Area([Vec2; 2]);

impl<'a> Sitting<'a> {
    pub fn new(
        (screen, plate): (&'a Screen, &'a Plate),
        setup: &'a Setup,
        view: &'a View,
        (lamps, shadowed): (&[Lamp], usize),
        sample: Sample,
    ) -> Self {
        let air = if setup.is_plain() { &NO_AIR } else { &setup.air };
        let sun = Sun::among(lamps, atmosphere_of(setup), air);
        let mut volumes: Vec<_> = air.clouds.iter().map(Volume::new).collect();
        volumes.sort_by(|a, b| b.remoteness(view.position).total_cmp(&a.remoteness(view.position)));
        let casters = volumes.iter().filter(|volume| volume.cloud.shadow > 0.0 && sun.lux != Vec3::ZERO).count();
        let hooks = Hooks::new(air, casters.min(MAX_TILES), !lamps.is_empty());
        Self { hooks, screen, setup, air, view, plate, sample, shadowed, sun, volumes }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.air.is_empty() && self.atmosphere().is_none()
    }

    pub fn atmosphere(&self) -> Option<&'a Atmosphere> {
        atmosphere_of(self.setup)
    }

    /// The clouds that have a tile of shadow, in the tiles' order.
    pub(super) fn casters(&self) -> impl Iterator<Item = &Volume<'a>> {
        self.volumes.iter().rev().filter(|volume| volume.cloud.shadow > 0.0).take(self.hooks.cloud_tiles)
    }

    /// The side of the square of pixels that shares a ray, so that the picture has about this many rows of them.
    pub(super) fn block(&self, rows: u32) -> u32 {
        ((self.view.size.y + rows / 2) / rows).max(1)
    }

    pub(super) fn blocks(&self, block: u32) -> UVec2 {
        (self.view.size + block - 1) / block
    }

    pub(super) fn area(&self) -> Area {
        Area(self.view.window.map_or([Vec2::ZERO, self.view.size.as_vec2()], |window| [window.min, window.max]))
    }

    /// What a box from -1 to 1 covers, if any of it is seen. The far plane does not cut it.
    pub(super) fn area_of(&self, to_world: Mat4) -> Option<Area> {
        let cube = Bounds { min: Vec3::NEG_ONE, max: Vec3::ONE };
        let Vec2 { x, y } = self.view.slopes;
        let to_eye = Mat4::from_rotation_translation(self.view.rotation, self.view.position).inverse();
        let to_clip = Mat4::perspective_infinite_rh(2.0 * y.atan(), x / y, self.view.near) * to_eye * to_world;
        let (covered, Area([least, most])) = (cube.projected(&to_clip), self.area());
        let pixel = |corner: Vec3| (corner.xy() + 1.0) / 2.0 * self.view.size.as_vec2();
        let (min, max) = ((pixel(covered.min) - 2.0).max(least), (pixel(covered.max) + 2.0).min(most));
        (Frustum::new(&to_clip).meets(&cube) && min.cmplt(max).all()).then_some(Area([min, max]))
    }

    pub(super) fn depth(&self) -> ResourceBinding {
        ResourceBinding::texture(&self.plate.depth.texture, &self.screen.nearest, unit::VIEW_DEPTH)
    }

    /// The picture without its depth buffer, for a pass that reads that.
    pub(super) fn canvas(&self, server: &dyn GraphicsServer) -> Result<GpuFrameBuffer> {
        server.create_frame_buffer(None, vec![Attachment::color(self.plate.radiance.texture.clone())])
    }
}

fn atmosphere_of(setup: &Setup) -> Option<&Atmosphere> {
    match &setup.sky {
        Sky::Atmosphere(atmosphere) => Some(atmosphere),
        _ => None,
    }
}

impl Sun {
    /// The brightest at the clouds' height, where the atmosphere's is still up after it has set for the level.
    fn among(lamps: &[Lamp], atmosphere: Option<&Atmosphere>, air: &Air) -> Self {
        let daylight = atmosphere.map(Atmosphere::daylight);
        let own =
            daylight.map(|daylight| Self { toward: daylight.to_sun, lux: daylight.sunlight(0.0), is_filtered: true });
        let is_other = |lamp: &&Lamp| {
            lamp.light.kind == LightKind::Sun && own.is_none_or(|own| own.toward.distance(-lamp.direction) > 1e-3)
        };
        let other = |lamp: &Lamp| Self {
            toward: -lamp.direction,
            lux: lamp.light.color * lamp.light.intensity,
            is_filtered: false,
        };
        let suns = lamps.iter().filter(is_other).map(other).chain(own);
        let height = air.clouds.iter().map(|cloud| Volume::new(cloud).heights()[1]).fold(0.0, f32::max);
        let strength = |sun: &Self| sun.lux_at(height, atmosphere).element_sum();
        let none = Self { toward: Vec3::Y, lux: Vec3::ZERO, is_filtered: false };
        suns.max_by(|a, b| strength(a).total_cmp(&strength(b))).unwrap_or(none)
    }

    pub fn lux_at(&self, height: f32, atmosphere: Option<&Atmosphere>) -> Vec3 {
        atmosphere.filter(|_| self.is_filtered).map_or(self.lux, |atmosphere| atmosphere.daylight().sunlight(height))
    }
}

impl Area {
    /// In a target with one texel to a block, with a margin of texels.
    pub fn scissor(self, block: u32, margin: u32) -> Option<ScissorBox> {
        let [min, max] = self.0.map(|corner| corner / block as f32);
        let min = (min.floor() - margin as f32).max(Vec2::ZERO);
        let size = max.ceil() + margin as f32 - min;
        Some(ScissorBox { x: min.x as i32, y: min.y as i32, width: size.x as i32, height: size.y as i32 })
    }
}

/// For a shader that gives the light which it adds, and as alpha the share of the picture that it keeps.
pub(super) fn veiling() -> Option<BlendParameters> {
    let func = BlendFunc::new_separate(BlendFactor::One, BlendFactor::SrcAlpha, BlendFactor::Zero, BlendFactor::One);
    Some(BlendParameters { func, ..Default::default() })
}
